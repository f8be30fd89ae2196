/* Score mana: each player sees five orbs for each kill that it was there for, and none is sent. */
#include "arena.h"

#include "score_mana.h"

static void single_player_gets_five_orbs_and_five_points_once(void **state) {
    (void)state;
    onrep_schema *schema = must_exist(game_schema_create(NULL));
    seat alone = {0};
    game_settings settings = {.players = 2};
    assert_true(game_open(&alone.game, &settings, (onrep_world_desc){.schema = schema}, NULL));
    onrep_world *world = alone.game.world;

    onrep_actor foe = enemy_spawn(world, (vec3){10, 0, 0});
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(onrep_set_time(world, frame / 60.0));
        game_frame(&alone.game);
        if (frame == 30) enemy_hurt(world, foe, ENEMY_FULL_LIFE, seat_character(&alone));
    }
    assert_int_equal(alone.game.score_orbs, 5);
    assert_int_equal(character_at(&alone, seat_character(&alone))->score, 5);
    game_close(&alone.game);
    onrep_schema_destroy(schema);
}

static void host_and_client_get_five_orbs_once(void **state) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true, .round_trip = 0.1});
    seat *ann = arena_join(a, "ann");
    onrep_actor host = seat_character(&a->server);
    onrep_actor foe = stage_enemy(a);
    arena_run(a, 0.5);

    stage_kill(a, foe, host);
    arena_run(a, 0.5);
    stage_kill(a, foe, host); /* a blow to the corpse */
    arena_run(a, 4);
    assert_int_equal(a->server.game.score_orbs, 5);
    assert_int_equal(ann->game.score_orbs, 5);
    assert_int_equal(character_at(&a->server, host)->score, 5);
    assert_int_equal(character_at(ann, host)->score, 5);
}

static void orbs_are_local_and_fly_to_whoever_struck_last(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.1});
    seat *ann = arena_join(a, "ann");
    onrep_actor bob = seat_character(arena_join(a, "bob"));
    onrep_actor foe = stage_enemy(a);
    enemy_hurt(a->server.game.world, foe, 99, seat_character(ann));
    arena_run(a, 0.3);
    enemy_hurt(a->server.game.world, foe, 1, bob);
    ARENA_AWAIT(a, 1, seat_count(ann, CLASS_SCORE_ORB) == 5);

    onrep_actor orb = onrep_next_actor(ann->game.world, CLASS_SCORE_ORB, 0);
    assert_int_equal(onrep_role_of(ann->game.world, orb), ONREP_ROLE_AUTHORITY);
    score_orb last = {.opacity = 0};
    for (int steps = 0; steps < 1000 && onrep_exists(ann->game.world, orb); steps++) {
        last = *(const score_orb *)onrep_read(ann->game.world, orb);
        arena_step(a);
    }
    assert_false(onrep_exists(ann->game.world, orb));
    assert_between(vec3_distance(last.position, character_at(ann, bob)->position), 0, 0.5);
    assert_int_equal(character_at(ann, bob)->score, 5);
    assert_int_equal(character_at(ann, seat_character(ann))->score, 0);
    assert_int_equal(a->server.game.score_orbs, 0);
}

static onrep_world_stats totals(seat *s) {
    return *onrep_get_world_stats(s->game.world);
}

/* A kill also drops life manas, so here the life alone is set, as the kill would set it. */
static onrep_world_stats cost_of_enemy_life(void **state, int32_t life, uint64_t orbs) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true});
    seat *ann = arena_join(a, "ann");
    onrep_actor foe = stage_enemy(a);
    /* Without prey it stands still, so nothing else changes. */
    FOR_EACH_ACTOR(actor, a->server.game.world, CLASS_CHARACTER) {
        character *c = onrep_write(a->server.game.world, actor);
        c->life = 0;
        c->comeback_time = INFINITY;
    }
    arena_run(a, 1);

    onrep_world_stats before = totals(&a->server);
    enemy *e = onrep_write(a->server.game.world, foe);
    e->life = life;
    e->last_damager = seat_character(ann);
    e->vanish_time = INFINITY;
    arena_run(a, 4);
    assert_int_equal(ann->game.score_orbs, orbs);
    assert_int_equal(a->server.game.score_orbs, orbs);

    onrep_world_stats after = totals(&a->server);
    return (onrep_world_stats){.bytes_sent = after.bytes_sent - before.bytes_sent,
                               .spawns_sent = after.spawns_sent - before.spawns_sent,
                               .updates_sent = after.updates_sent - before.updates_sent,
                               .rpcs_sent = after.rpcs_sent - before.rpcs_sent,
                               .rpcs_received = after.rpcs_received - before.rpcs_received};
}

static void orbs_cost_no_more_traffic_than_a_wound(void **state) {
    onrep_world_stats wound = cost_of_enemy_life(state, 1, 0);
    onrep_world_stats death = cost_of_enemy_life(state, 0, 5);
    assert_int_equal(death.spawns_sent, 0);
    assert_int_equal(death.rpcs_sent, 0);
    assert_int_equal(death.rpcs_received, 0);
    assert_int_equal(death.updates_sent, wound.updates_sent);
    assert_near(death.bytes_sent, wound.bytes_sent, 2);
}

static void a_kill_sends_no_rpc_and_spawns_only_the_life_manas(void **state) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true});
    seat *ann = arena_join(a, "ann");
    onrep_actor foe = stage_enemy(a);
    arena_run(a, 0.5);

    onrep_world_stats before = totals(&a->server);
    stage_kill(a, foe, seat_character(ann));
    arena_run(a, 4);
    assert_int_equal(ann->game.score_orbs, 5);
    assert_int_equal(totals(&a->server).rpcs_sent, before.rpcs_sent);
    assert_int_equal(totals(&a->server).spawns_sent - before.spawns_sent, LIFE_MANAS_PER_KILL);
}

static void a_late_joiner_gets_no_orbs_from_a_corpse(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.05});
    seat *ann = arena_join(a, "ann");
    onrep_actor foe = stage_enemy(a);
    arena_run(a, 0.3);
    stage_kill(a, foe, seat_character(ann));
    arena_run(a, 0.1);

    seat *late = arena_join(a, "late");
    ARENA_AWAIT(a, 1, onrep_exists(late->game.world, foe));
    arena_run(a, 3);
    assert_int_equal(late->game.score_orbs, 0);
    assert_int_equal(ann->game.score_orbs, 5);
}

static void an_enemy_destroyed_in_the_tick_that_kills_it_gives_orbs(void **state) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true, .round_trip = 0.1, .loss = 0.2});
    seat *ann = arena_join(a, "ann");
    onrep_actor foe = stage_enemy(a);
    ARENA_AWAIT(a, 3, onrep_exists(ann->game.world, foe));

    stage_kill(a, foe, seat_character(ann));
    assert_ok(onrep_destroy(a->server.game.world, foe));
    arena_run(a, 3);
    assert_false(onrep_exists(ann->game.world, foe));
    assert_int_equal(ann->game.score_orbs, 5);
    assert_int_equal(a->server.game.score_orbs, 5);
}

static void an_enemy_that_dies_before_its_lost_spawn_is_resent_gives_orbs(void **state) {
    /* The longer outage outlasts the corpse too. */
    const double outages[] = {0.3, 3};
    for (size_t i = 0; i < ONREP_COUNT(outages); i++) {
        arena *a = arena_open(state, (arena_desc){.round_trip = 0.1});
        seat *ann = arena_join(a, "ann");
        arena_cut_downlink(a, ann, true);
        onrep_actor foe = stage_enemy(a);
        arena_run(a, 0.1);
        stage_kill(a, foe, seat_character(ann));
        arena_run(a, outages[i]);
        assert_false(onrep_exists(ann->game.world, foe));

        arena_cut_downlink(a, ann, false);
        arena_run(a, 4);
        assert_int_equal(ann->game.score_orbs, 5);
    }
}

static void an_enemy_that_is_dead_in_its_first_tick_gives_orbs(void **state) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true, .round_trip = 0.1});
    seat *ann = arena_join(a, "ann");
    stage_kill(a, stage_enemy(a), seat_character(ann));
    arena_run(a, 1);
    assert_int_equal(ann->game.score_orbs, 5);
    assert_int_equal(a->server.game.score_orbs, 5);
}

static bool has_fading_orb(seat *s) {
    FOR_EACH_ACTOR(actor, s->game.world, CLASS_SCORE_ORB) {
        const score_orb *orb = onrep_read(s->game.world, actor);
        if (orb->opacity < 0.5F) return true;
    }
    return false;
}

static void assert_orbs_fade(arena *a, seat *s) {
    ARENA_AWAIT(a, 3, has_fading_orb(s));
    ARENA_AWAIT(a, 1, seat_count(s, CLASS_SCORE_ORB) == 0);
    assert_int_equal(s->game.score_orbs, 5);
}

static void orbs_fade_if_the_killer_has_left(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.05});
    seat *ann = arena_join(a, "ann");
    seat *bob = arena_join(a, "bob");
    onrep_actor killer = seat_character(bob);
    onrep_actor foe = stage_enemy(a);
    game_end(&bob->game, NULL);
    ARENA_AWAIT(a, 1, !onrep_exists(a->server.game.world, killer));
    stage_kill(a, foe, killer);
    assert_orbs_fade(a, ann);
}

static void orbs_fade_if_the_killer_leaves_while_they_fly(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.05});
    seat *ann = arena_join(a, "ann");
    seat *bob = arena_join(a, "bob");
    stage_kill(a, stage_enemy(a), seat_character(bob));
    arena_run(a, 1.2);
    assert_false(has_fading_orb(ann));
    game_end(&bob->game, NULL);
    assert_orbs_fade(a, ann);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(single_player_gets_five_orbs_and_five_points_once),
        ARENA_TEST(host_and_client_get_five_orbs_once),
        ARENA_TEST(orbs_are_local_and_fly_to_whoever_struck_last),
        ARENA_TEST(orbs_cost_no_more_traffic_than_a_wound),
        ARENA_TEST(a_kill_sends_no_rpc_and_spawns_only_the_life_manas),
        ARENA_TEST(a_late_joiner_gets_no_orbs_from_a_corpse),
        ARENA_TEST(an_enemy_destroyed_in_the_tick_that_kills_it_gives_orbs),
        ARENA_TEST(an_enemy_that_dies_before_its_lost_spawn_is_resent_gives_orbs),
        ARENA_TEST(an_enemy_that_is_dead_in_its_first_tick_gives_orbs),
        ARENA_TEST(orbs_fade_if_the_killer_has_left),
        ARENA_TEST(orbs_fade_if_the_killer_leaves_while_they_fly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

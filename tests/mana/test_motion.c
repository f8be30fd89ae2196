/* Characters move by predicted input, enemies glide, and hits are judged as they were seen. */
#include "arena.h"

#include "sword.h"

static const double TICK = 1.0 / 30;

static seat *join_from_afar(void **state, double round_trip, double loss) {
    arena *a = arena_open(state, (arena_desc){.round_trip = round_trip, .loss = loss, .seed = 3});
    seat *ann = arena_join(a, "ann");
    character *c = must_exist(onrep_write(a->server.game.world, seat_character(ann)));
    c->position = (vec3){0, 0, 0};
    arena_run(a, 3);
    return ann;
}

static vec3 place_of(seat *s, onrep_actor actor) {
    return character_at(s, actor)->position;
}

static vec3 enemy_drawn_by(seat *s, onrep_actor actor) {
    const enemy *e = must_exist((void *)onrep_view(s->game.world, actor));
    return e->position;
}

static void a_character_walks_on_the_tick_of_the_key_and_the_server_follows(void **state) {
    seat *ann = join_from_afar(state, 0.15, 0);
    arena *a = *state;
    onrep_actor me = seat_character(ann);
    uint64_t corrections = onrep_get_motion_stats(ann->game.world)->corrections;

    ann->stick = (move_input){0, STICK_MAX};
    ARENA_AWAIT(a, 1.2 * TICK, place_of(ann, me).y > 0.1F);
    assert_near(character_at(ann, me)->facing, FULL_TURN / 4, 0.02);
    assert_near(place_of(&a->server, me).y, 0, 0.001);

    arena_run(a, 1);
    ann->stick = (move_input){0, 0};
    arena_run(a, 1);
    assert_between(place_of(ann, me).y, 3.8, 4.3);
    assert_near(vec3_distance(place_of(ann, me), place_of(&a->server, me)), 0, 0.001);
    assert_int_equal(onrep_get_motion_stats(ann->game.world)->corrections, corrections);
}

static void without_prediction_a_character_waits_for_the_round_trip(void **state) {
    seat *ann = join_from_afar(state, 0.15, 0);
    arena *a = *state;
    ann->game.settings.waits_for_server = true;
    ann->stick = (move_input){STICK_MAX, 0};
    arena_run(a, 0.15);
    assert_near(place_of(ann, seat_character(ann)).x, 0, 0.001);
    ARENA_AWAIT(a, 0.2, place_of(ann, seat_character(ann)).x > 0.1F);
}

static void a_character_whose_player_falls_silent_stops(void **state) {
    seat *ann = join_from_afar(state, 0.05, 0);
    arena *a = *state;
    onrep_actor me = seat_character(ann);
    ann->stick = (move_input){STICK_MAX, 0};
    ARENA_AWAIT(a, 1, place_of(&a->server, me).x > 1);
    ann->next_frame_time = INFINITY;
    arena_run(a, 3);
    assert_between(place_of(&a->server, me).x, 1, 3.5);
}

static void an_enemy_glides_between_ticks_and_over_lost_datagrams(void **state) {
    seat *ann = join_from_afar(state, 0.15, 0.1);
    arena *a = *state;
    onrep_actor foe = stage_enemy(a);
    arena_run(a, 1);
    vec3 last = enemy_drawn_by(ann, foe);
    /* It walks 8 cm in a tick. In a quarter of one it neither stands, nor goes half as far. */
    for (int frame = 0; frame < 120; frame++) {
        arena_run(a, TICK / 4);
        vec3 drawn = enemy_drawn_by(ann, foe);
        assert_between(vec3_distance(last, drawn), 0.005, 0.04);
        last = drawn;
    }
}

/* Ann strikes when she sees the enemy at `distance`. The server carries it along a line, at a speed
 * that puts it over a metre further on by the time that the server hears of the attack. */
static bool hits_a_passing_enemy(void **state, float start, float speed, float distance) {
    seat *ann = join_from_afar(state, 0.15, 0);
    arena *a = *state;
    onrep_world *server = a->server.game.world;
    onrep_actor foe = stage_enemy(a);
    double start_time = game_time(server);
    while (a->server.heard[NEWS_SWUNG] == 0) {
        assert_true(game_time(server) < start_time + 5);
        enemy *e = must_exist(onrep_write(server, foe));
        e->position = (vec3){start + speed * (float)(game_time(server) - start_time), 0, 0};
        arena_step(a);
        if (!onrep_exists(ann->game.world, foe)) continue;
        bool has_come = (enemy_drawn_by(ann, foe).x - distance) * speed >= 0;
        if (has_come) sword_request_attack(ann->game.world, seat_character(ann));
    }
    const enemy *e = onrep_read(server, foe);
    assert_true(fabsf(e->position.x - distance) > 1);
    return e->life < ENEMY_FULL_LIFE;
}

static void a_hit_counts_if_the_attacker_saw_the_enemy_in_reach(void **state) {
    assert_true(hits_a_passing_enemy(state, -8, 6, SWORD_REACH - 0.2F));
}

static void a_hit_fails_if_the_attacker_saw_the_enemy_out_of_reach(void **state) {
    assert_false(hits_a_passing_enemy(state, 11, -6, SWORD_REACH + 0.2F));
}

static void a_held_key_loses_no_attack_to_jitter(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.15, .jitter = 0.04, .loss = 0.1});
    seat *ann = arena_join(a, "ann");
    while (ann->heard[NEWS_SWUNG] < 40) {
        sword_request_attack(ann->game.world, seat_character(ann));
        arena_step(a);
    }
    ARENA_AWAIT(a, 1, a->server.heard[NEWS_SWUNG] == 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_character_walks_on_the_tick_of_the_key_and_the_server_follows),
        ARENA_TEST(without_prediction_a_character_waits_for_the_round_trip),
        ARENA_TEST(a_character_whose_player_falls_silent_stops),
        ARENA_TEST(an_enemy_glides_between_ticks_and_over_lost_datagrams),
        ARENA_TEST(a_hit_counts_if_the_attacker_saw_the_enemy_in_reach),
        ARENA_TEST(a_hit_fails_if_the_attacker_saw_the_enemy_out_of_reach),
        ARENA_TEST(a_held_key_loses_no_attack_to_jitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

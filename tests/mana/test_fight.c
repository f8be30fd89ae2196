/* The fight, and whole matches between bots on a bad network. */
#include "arena.h"

#include "referee.h"
#include "report.h"
#include "sword.h"

static bool is_closed(arena *a) {
    for (int i = 0; i < a->client_count; i++) {
        if (onrep_world_status(a->clients[i].game.world) != ONREP_STATUS_CLOSED) return false;
    }
    return onrep_world_status(a->server.game.world) == ONREP_STATUS_CLOSED;
}

static void assert_final_view(arena *a, seat *client) {
    const char *difference = report_difference(a->server.game.world, client->game.world);
    if (difference) fail_msg("seed %d: disagree on %s", (int)a->desc.seed, difference);
    assert_int_equal(client->game.failure, ONREP_REASON_NONE);
    assert_int_equal(client->game.score_orbs, 5 * a->desc.kills);

    uint32_t scores = 0;
    FOR_EACH_ACTOR(actor, client->game.world, CLASS_CHARACTER) {
        scores += character_at(client, actor)->score;
    }
    assert_int_equal(scores, 5 * a->desc.kills);
    assert_int_equal(report_life_mana_left(client->game.world) + a->server.game.life_drained,
                     500 * a->desc.kills);
}

/* SEEDS in the environment asks for a longer run. */
static void three_bots_make_ten_kills_and_agree_under_any_seed(void **state) {
    const char *asked = getenv("SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 12;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        print_message("seed %d\n", (int)seed);
        arena *a = arena_open(state, (arena_desc){.has_bots = true,
                                                  .players = 3,
                                                  .kills = 10,
                                                  .seed = seed,
                                                  .sends_seeds = seed % 2 == 0,
                                                  .round_trip = 0.1,
                                                  .jitter = 0.02,
                                                  .loss = seed % 3 ? 0.2 : 0});
        for (int i = 0; i < 3; i++) arena_join(a, "bot");
        double start = arena_time(a);
        ARENA_AWAIT(a, 25, a->server.game.is_over);
        assert_between(arena_time(a) - start, 13, 25);
        ARENA_AWAIT(a, 5, is_closed(a));

        assert_true(a->server.game.life_drained > 0);
        for (int i = 0; i < 3; i++) {
            assert_int_equal(seat_count(&a->clients[i], CLASS_CHARACTER), 3);
            assert_final_view(a, &a->clients[i]);
        }
    }
}

static void the_last_to_hear_of_the_end_still_sees_every_player(void **state) {
    arena *a = arena_open(state, (arena_desc){.has_bots = true, .players = 2, .kills = 1});
    seat *ann = arena_join(a, "ann");
    seat *slow = arena_join(a, "slow");
    ARENA_AWAIT(a, 10, ann->game.score_orbs == 5);
    arena_cut_downlink(a, slow, true);
    ARENA_AWAIT(a, 3.5, ann->game.is_over);
    arena_run(a, 0.5);
    arena_cut_downlink(a, slow, false);
    ARENA_AWAIT(a, 10, is_closed(a));
    assert_int_equal(seat_count(slow, CLASS_CHARACTER), 2);
    assert_final_view(a, slow);
}

static void no_enemy_comes_until_enough_players_have_entered(void **state) {
    arena *a = arena_open(state, (arena_desc){.players = 2});
    arena_join(a, "ann");
    arena_run(a, 3);
    assert_int_equal(seat_count(&a->server, CLASS_ENEMY), 0);
    arena_join(a, "bob");
    ARENA_AWAIT(a, 0.1, seat_count(&a->server, CLASS_ENEMY) == 1);
}

static void an_endless_match_keeps_a_bounded_number_of_manas(void **state) {
    arena *a = arena_open(state, (arena_desc){.has_bots = true, .players = 3});
    for (int i = 0; i < 3; i++) arena_join(a, "bot");
    arena_run(a, 90);
    assert_false(a->server.game.is_over);
    assert_true(a->server.heard[NEWS_KILLED_ENEMY] * LIFE_MANAS_PER_KILL > 2 * REFEREE_MAX_MANAS);
    assert_between(seat_count(&a->clients[0], CLASS_LIFE_MANA), 5, REFEREE_MAX_MANAS + 15);
}

static void a_fallen_character_cannot_strike_and_comes_back(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    seat *ann = arena_join(a, "ann");
    onrep_actor me = seat_character(ann);
    stage_enemy(a);
    ARENA_AWAIT(a, 30, character_at(ann, me)->life == 0);
    assert_ok(onrep_call(ann->game.world, me, RPC_ATTACK, NULL));
    arena_run(a, 2);
    assert_int_equal(a->server.heard[NEWS_SWUNG], 0);
    ARENA_AWAIT(a, 2, character_at(ann, me)->life > 900);
}

static void a_flurry_of_attacks_strikes_once_and_all_see_the_swing(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    seat *ann = arena_join(a, "ann");
    seat *bob = arena_join(a, "bob");
    onrep_actor me = seat_character(ann);
    onrep_actor foe = enemy_spawn(a->server.game.world, character_at(&a->server, me)->position);
    sword_request_attack(ann->game.world, me);
    assert_int_equal(ann->heard[NEWS_SWUNG], 1);
    for (int i = 0; i < 10; i++) assert_ok(onrep_call(ann->game.world, me, RPC_ATTACK, NULL));
    arena_run(a, 0.3);
    const enemy *e = onrep_read(bob->game.world, foe);
    assert_int_equal(e->life, ENEMY_FULL_LIFE - SWORD_DAMAGE);
    assert_int_equal(e->last_damager, me);
    assert_int_equal(ann->heard[NEWS_SWUNG], 1);
    assert_int_equal(bob->heard[NEWS_SWUNG], 1);
}

static void a_diagonal_is_no_faster(void **state) {
    (void)state;
    vec3 start = {0, 0, 0};
    assert_near(vec3_length(movement_step(start, (move_input){STICK_MAX, 0}, 4, 0.5F)), 2, 0.001);
    move_input diagonal = {STICK_MAX, STICK_MAX};
    assert_near(vec3_length(movement_step(start, diagonal, 4, 0.5F)), 2, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(three_bots_make_ten_kills_and_agree_under_any_seed),
        ARENA_TEST(the_last_to_hear_of_the_end_still_sees_every_player),
        ARENA_TEST(no_enemy_comes_until_enough_players_have_entered),
        ARENA_TEST(an_endless_match_keeps_a_bounded_number_of_manas),
        ARENA_TEST(a_fallen_character_cannot_strike_and_comes_back),
        ARENA_TEST(a_flurry_of_attacks_strikes_once_and_all_see_the_swing),
        ARENA_TEST(a_diagonal_is_no_faster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

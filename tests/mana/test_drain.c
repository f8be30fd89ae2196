/* Draining: the server moves the life, and the owner's guess never outlasts its answer. */
#include "arena.h"

#include "drain.h"
#include "report.h"

static void press(seat *player, onrep_actor mana) {
    drain_request(player->game.world, seat_character(player), mana);
    game_frame(&player->game);
}

static const character *seen_by(seat *viewer, seat *player) {
    return character_at(viewer, seat_character(player));
}

static void the_effect_starts_on_the_key_press_and_shows_to_every_player(void **state) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true, .round_trip = 0.1});
    seat *ann = arena_join(a, "ann");
    seat *bob = arena_join(a, "bob");
    onrep_actor mana = stage_resting_mana(a);
    stage_drinker(a, ann, mana, 500);
    uint64_t calls = onrep_get_world_stats(ann->game.world)->rpcs_sent;

    press(ann, mana);
    assert_true(seen_by(ann, ann)->shows_drain);
    assert_false(seen_by(&a->server, ann)->shows_drain);
    arena_run(a, 0.4);
    assert_true(seen_by(&a->server, ann)->shows_drain);
    assert_true(seen_by(bob, ann)->shows_drain);
    assert_int_equal(ann->heard[NEWS_DRAINING], 1);

    press(ann, 0);
    assert_false(seen_by(ann, ann)->shows_drain);
    arena_run(a, 0.4);
    assert_false(seen_by(&a->server, ann)->shows_drain);
    assert_false(seen_by(bob, ann)->shows_drain);
    assert_between(seen_by(bob, ann)->life, 535, 545);
    assert_int_equal(onrep_get_world_stats(ann->game.world)->rpcs_sent - calls, 2);
}

static void a_host_drains_by_the_same_code(void **state) {
    arena *a = arena_open(state, (arena_desc){.is_hosted = true});
    seat *host = &a->server;
    onrep_actor mana = stage_resting_mana(a);
    stage_drinker(a, host, mana, 500);
    press(host, mana);
    assert_true(seen_by(host, host)->shows_drain);
    arena_run(a, 1.5);
    assert_false(seen_by(host, host)->shows_drain);
    assert_int_equal(seen_by(host, host)->life, 600);
    assert_int_equal(host->heard[NEWS_DRAIN_ENDED], 1);
}

static void a_drain_cancelled_in_its_first_tick_ends_the_predicted_effect(void **state) {
    /* At each moment within a tick. */
    for (int phase = 0; phase < 8; phase++) {
        arena *a = arena_open(state, (arena_desc){.round_trip = 0.1, .tick_rate = 30});
        seat *ann = arena_join(a, "ann");
        seat *bob = arena_join(a, "bob");
        onrep_actor mana = stage_resting_mana(a);
        stage_drinker(a, ann, mana, CHARACTER_FULL_LIFE);
        arena_run(a, phase / 240.0);

        press(ann, mana);
        assert_true(seen_by(ann, ann)->shows_drain);
        ARENA_AWAIT(a, 0.1 + 2.0 / 30, !seen_by(ann, ann)->shows_drain);
        arena_run(a, 0.5);
        assert_int_equal(ann->last_drain_end, DRAIN_LIFE_FULL);
        assert_int_equal(bob->heard[NEWS_DRAINING], 0); /* the field never changed */
    }
}

static void the_same_life_moves_each_second_at_any_tick_rate(void **state) {
    const uint32_t tick_rates[] = {20, 30, 240, 1000};
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        arena *a = arena_open(state, (arena_desc){.is_hosted = true, .tick_rate = tick_rates[i]});
        onrep_actor mana = stage_resting_mana(a);
        stage_drinker(a, &a->server, mana, 500);
        press(&a->server, mana);
        arena_run(a, 0.8);
        assert_near(a->server.game.life_drained, 0.8 * DRAIN_PER_SECOND, 1);
    }
}

static void assert_refused(arena *a, seat *player, onrep_actor target) {
    uint64_t dropped = onrep_get_world_stats(a->server.game.world)->rpcs_dropped;
    assert_true(onrep_exists(player->game.world, target));
    press(player, target);
    arena_run(a, 0.3);
    assert_int_equal(onrep_get_world_stats(a->server.game.world)->rpcs_dropped, dropped + 1);
    assert_int_equal(a->server.game.life_drained, 0);
    assert_int_equal(seen_by(&a->server, player)->handled_mana, 0);
    assert_false(seen_by(player, player)->shows_drain);
}

static void a_mana_across_the_map_and_an_enemy_are_refused(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.1});
    seat *ann = arena_join(a, "ann");
    onrep_actor far = stage_manas(a, (vec3){-11, -11, 0});
    stage_drinker(a, ann, stage_resting_mana(a), 500);
    assert_refused(a, ann, far);

    onrep_actor foe = enemy_spawn(a->server.game.world, seen_by(&a->server, ann)->position);
    arena_run(a, 0.2);
    assert_refused(a, ann, foe);
    assert_refused(a, ann, seat_character(ann));
}

static void players_who_share_a_mana_create_and_lose_no_life(void **state) {
    const int32_t lives[] = {500, 993, 701};
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.1, .loss = 0.1});
    for (size_t i = 0; i < ONREP_COUNT(lives); i++) arena_join(a, "ann");
    onrep_actor mana = stage_resting_mana(a);
    for (size_t i = 0; i < ONREP_COUNT(lives); i++) {
        stage_drinker(a, &a->clients[i], mana, lives[i]);
        press(&a->clients[i], mana);
    }
    while (arena_time(a) < 12) {
        arena_step(a);
        int64_t total = (int64_t)report_life_mana_left(a->server.game.world);
        for (size_t i = 0; i < ONREP_COUNT(lives); i++) {
            total += seen_by(&a->server, &a->clients[i])->life - lives[i];
        }
        assert_int_equal(total, LIFE_MANAS_PER_KILL * LIFE_PER_MANA);
    }
    assert_int_equal(a->server.game.life_drained, LIFE_PER_MANA);
    for (size_t i = 0; i < ONREP_COUNT(lives); i++) {
        assert_true(seen_by(&a->server, &a->clients[i])->life > lives[i]);
    }
}

static void assert_drain_ends(arena *a, seat *player, drain_end why) {
    ARENA_AWAIT(a, 2, player->heard[NEWS_DRAIN_ENDED] == 1);
    arena_run(a, 0.3);
    assert_int_equal(player->heard[NEWS_DRAIN_ENDED], 1);
    assert_int_equal(player->last_drain_end, why);
    assert_false(seen_by(player, player)->shows_drain);
    player->heard[NEWS_DRAIN_ENDED] = 0;
}

static void the_owner_is_told_why_its_drain_ended(void **state) {
    arena *a = arena_open(state, (arena_desc){.round_trip = 0.05});
    seat *ann = arena_join(a, "ann");
    onrep_actor mana = stage_resting_mana(a);

    stage_drinker(a, ann, mana, 995);
    press(ann, mana);
    assert_drain_ends(a, ann, DRAIN_LIFE_FULL);

    stage_drinker(a, ann, mana, 500);
    press(ann, mana);
    arena_run(a, 0.1);
    character *c = onrep_write(a->server.game.world, seat_character(ann));
    c->position.x += DRAIN_RANGE + 1;
    assert_drain_ends(a, ann, DRAIN_OUT_OF_RANGE);

    stage_drinker(a, ann, mana, 500);
    press(ann, mana);
    arena_run(a, 0.1);
    character_hurt(a->server.game.world, seat_character(ann), CHARACTER_FULL_LIFE);
    assert_drain_ends(a, ann, DRAIN_FELL);

    stage_drinker(a, ann, mana, 500);
    press(ann, mana);
    assert_drain_ends(a, ann, DRAIN_MANA_EMPTY);
    assert_int_equal(a->server.heard[NEWS_DRAIN_ENDED], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_effect_starts_on_the_key_press_and_shows_to_every_player),
        ARENA_TEST(a_host_drains_by_the_same_code),
        ARENA_TEST(a_drain_cancelled_in_its_first_tick_ends_the_predicted_effect),
        ARENA_TEST(the_same_life_moves_each_second_at_any_tick_rate),
        ARENA_TEST(a_mana_across_the_map_and_an_enemy_are_refused),
        ARENA_TEST(players_who_share_a_mana_create_and_lose_no_life),
        ARENA_TEST(the_owner_is_told_why_its_drain_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

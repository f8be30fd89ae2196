/* A player who stands still costs little, and loses nothing by it. */
#include <math.h>

#include "motion/yard.h"

static uint64_t bytes_from(const seat *whose) {
    return onrep_get_world_stats(whose->world)->bytes_sent;
}

static void player_who_stands_still_costs_few_bytes(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(yard_tick_rates); i++) {
        rig *r = yard_start(state, &lossy_line, yard_tick_rates[i], 0);
        yard_spawn(r, WALKER, r->player, (body){0});
        the_yard.pressed = (pedals){.speed = 1.3F};
        rig_run(r, 1);
        the_yard.pressed.speed = 0;
        rig_run(r, 2);
        uint64_t down = bytes_from(r->server);
        uint64_t up = bytes_from(r->player);
        uint64_t missed = stats_of(r->server).inputs_missed;
        assert_int_equal(corrections_in(r, 10), 0);
        assert_between(bytes_from(r->server) - down, 1, 15 * 300);
        assert_between(bytes_from(r->player) - up, 1, 20 * 300);
        assert_int_equal(stats_of(r->server).inputs_missed, missed);
    }
}

static struct { double steps, aimless_steps; } the;

static void note_aim(onrep_world *world, const onrep_event *step) {
    if (!onrep_is_server(world)) return;
    the.steps++;
    the.aimless_steps += ((const controls *)step->data)->aim == 0;
}

static rig *stand_and_aim(void **state, rig_desc desc) {
    rig *r = rig_start(state, desc);
    r->player->input = (controls){.aim = 2.5F, .lift = 1};
    r->player->has_steady_input = true;
    rig_spawn(r, PAWN, r->player);
    r->player->input.lift = 0; /* and friction does the rest */
    rig_run(r, 10);
    r->server->on_step = note_aim;
    memset(&the, 0, sizeof the);
    return r;
}

static void player_who_stands_and_aims_costs_few_bytes(void **state) {
    for (uint64_t i = 0; i < 3 * ONREP_COUNT(yard_tick_rates); i++) {
        onrep_faults line = lossy_line;
        line.loss = 0.02 * (double)(i % 3);
        rig *r = stand_and_aim(
            state,
            (rig_desc){.line = &line, .seed = i, .server.tick_rate = yard_tick_rates[i / 3]});
        uint64_t down = bytes_from(r->server);
        uint64_t up = bytes_from(r->player);
        onrep_motion_stats before = stats_of(r->player);
        rig_run(r, 30);
        assert_between(bytes_from(r->server) - down, 1, 15 * 900);
        assert_between(bytes_from(r->player) - up, 1, 20 * 900);
        assert_int_equal(stats_of(r->player).corrections, before.corrections);
        assert_true(the.steps > 800 && the.aimless_steps == 0);
    }
}

static void aim_is_kept_on_a_line_that_loses_runs_of_packets(void **state) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        onrep_faults line = lossy_line;
        line.loss = seed % 2 ? 0.2 : 0.05;
        line.burst = seed % 2 ? 0 : 2;
        rig_run(stand_and_aim(state, (rig_desc){.line = &line, .seed = seed}), 60);
        assert_true(the.steps > 1700 && the.aimless_steps == 0);
    }
}

/* Returns the steps for which the server still aims, and sees that it does again afterwards. */
static double fall_silent(rig *r) {
    memset(&the, 0, sizeof the);
    stall(r->player, 2);
    rig_run(r, 1.9);
    double aimed = the.steps - the.aimless_steps;
    rig_run(r, 0.5);
    memset(&the, 0, sizeof the);
    rig_run(r, 2);
    assert_true(the.steps > 0 && the.aimless_steps == 0);
    return aimed;
}

static void held_aim_outlasts_its_owner_no_longer_than_any_input(void **state) {
    for (uint64_t i = 0; i < 4 * ONREP_COUNT(yard_tick_rates); i++) {
        uint32_t rate = yard_tick_rates[i / 4];
        double aimed[2];
        for (int is_held = 0; is_held < 2; is_held++) {
            rig *r = stand_and_aim(state, (rig_desc){.seed = i, .server.tick_rate = rate});
            r->player->has_steady_input = is_held;
            rig_run(r, 1 + 0.02 * (double)(i % 4));
            aimed[is_held] = fall_silent(r);
        }
        assert_between(aimed[1], 0.15 * rate, aimed[0]);
    }
}

static void views_keep_their_pace_while_pings_are_seldom(void **state) {
    rig *r = stand_and_aim(state, (rig_desc){.line = &lossy_line});
    for (int frame = 0; frame < 1200; frame++) {
        double before = onrep_view_time(r->player->world);
        rig_frame(r, r->player);
        assert_near((onrep_view_time(r->player->world) - before) * 60, 1, 0.1);
    }
}

static void tap_after_a_rest_is_not_lost(void **state) {
    enum { TAPS = 40 };
    onrep_faults line = lossy_line;
    line.loss = 0.2;
    rig *r = yard_start(state, &line, 30, 0);
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
    rig_run(r, 2);
    for (int tap = 0; tap < TAPS; tap++) {
        the_yard.pressed.speed = 30;
        rig_tick(r, r->player);
        the_yard.pressed.speed = 0;
        rig_run(r, 2);
    }
    assert_near(body_of(r->server->world, walker)->x, TAPS, 0.01);
}

static void resting_player_is_corrected_without_delay(void **state) {
    rig *r = yard_start(state, &steady_line, 30, 0);
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
    for (int shove = 1; shove <= 5; shove++) {
        rig_run(r, 2.03);
        edit_body(r->server->world, walker)->x = (float)shove;
        assert_int_equal(corrections_in(r, 0.075 + 3.0 / 30), 1);
        assert_near(body_of(r->player->world, walker)->x, shove, 0);
    }
}

static void resting_player_sees_an_added_actor_corrected_without_delay(void **state) {
    rig *r = yard_start(state, &steady_line, 30, 0);
    yard_spawn(r, WALKER, r->player, (body){0});
    onrep_actor puck = yard_spawn(r, PUCK, NULL, (body){0});
    rig_run(r, 1);
    assert_ok(onrep_set_predicted(r->player->world, puck, 1));
    for (int shove = 1; shove <= 10; shove++) {
        rig_run(r, 2.03);
        edit_body(r->server->world, puck)->x = (float)shove;
        rig_run(r, 0.075 + 3.0 / 30);
        assert_near(body_of(r->player->world, puck)->x, shove, 0);
    }
}

static bool server_saw_mounts;

static void note_mounts(onrep_world *world, const onrep_event *step) {
    if (onrep_is_server(world)) server_saw_mounts = ((const pedals *)step->data)->mounts;
}

static void steady_input_outlasts_its_owner_by_a_quarter_second(void **state) {
    rig *r = yard_start(state, &steady_line, 30, 0);
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
    the_yard.pressed.mounts = 1;
    the_yard.spy = note_mounts;
    rig_run(r, 3);
    stall(r->player, 3);
    rig_run(r, 0.25);
    assert_true(server_saw_mounts);
    rig_run(r, 0.075 + 4.0 / 30); /* what was on its way, and in the buffer */
    assert_false(server_saw_mounts);

    the_yard.pressed.speed = 1;
    rig_run(r, 2.55 + 0.4);
    assert_true(server_saw_mounts);
    assert_true(body_of(r->server->world, walker)->x > 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(player_who_stands_still_costs_few_bytes),
        AS_CLIENT(player_who_stands_and_aims_costs_few_bytes),
        AS_CLIENT(aim_is_kept_on_a_line_that_loses_runs_of_packets),
        AS_CLIENT(held_aim_outlasts_its_owner_no_longer_than_any_input),
        AS_CLIENT(views_keep_their_pace_while_pings_are_seldom),
        AS_CLIENT(tap_after_a_rest_is_not_lost),
        AS_CLIENT(resting_player_is_corrected_without_delay),
        AS_CLIENT(steady_input_outlasts_its_owner_by_a_quarter_second),
        AS_CLIENT(resting_player_sees_an_added_actor_corrected_without_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

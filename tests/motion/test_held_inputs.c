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
        AS_CLIENT(tap_after_a_rest_is_not_lost),
        AS_CLIENT(resting_player_is_corrected_without_delay),
        AS_CLIENT(steady_input_outlasts_its_owner_by_a_quarter_second),
        AS_CLIENT(resting_player_sees_an_added_actor_corrected_without_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

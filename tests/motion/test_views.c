/* Interpolated fields glide, in every mode, and their delay adapts. */
#include <math.h>
#include <string.h>

#include "motion/rig.h"

#define TURN 6.283185307179586
#define ROUNDING 0.006 /* half a step of a position */

static void assert_even(const trail *t) {
    assert_true(t->frames > 0 && t->slowest >= 0);
    assert_between(t->uneven_frames / t->frames, 0, 0.01);
}

static double delay_in(rig *r, onrep_actor runner, double seconds) {
    watch(r->player, runner);
    rig_run(r, seconds);
    return r->player->trail.sum_of_delays / r->player->trail.frames;
}

static void view_glides_at_any_frame_rate_and_tick_rate(void **state) {
    static const struct {
        uint32_t tick_rate;
        double hz;
    } cases[] = {{30, 144}, {30, 47}, {30, 24}, {10, 60}, {60, 60}, {120, 240}};
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        rig *r = rig_start(state, (rig_desc){.line = &lossy_line,
                                             .seed = i,
                                             .hz = cases[i].hz,
                                             .server.tick_rate = cases[i].tick_rate});
        watch(r->player, rig_spawn_running(r, RUNNER));
        rig_run(r, 20);
        assert_even(&r->player->trail);
    }
}

static void view_lags_the_state_in_its_smooth_fields_alone(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_world *world = r->player->world;
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    edit(r->server->world, runner)->life = 7;
    while (state_of(world, runner)->life != 7) rig_frame(r, r->player);

    assert_int_equal(view_of(world, runner)->life, 7);
    assert_between(x_of(world, runner) - drawn_x(world, runner), 0.01, 0.6);
    double first = drawn_x(world, runner);
    assert_near(drawn_x(world, runner), first, 0);
    double behind = (double)onrep_current_tick(r->server->world) / 30 - onrep_view_time(world);
    assert_near(first, x_of(r->server->world, runner) - behind * SPEED, 0.02);
}

static void copy_has_each_actors_view_or_state_in_the_rows_that_fit(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_world *world = r->player->world;
    onrep_actor runners[] = {rig_spawn_running(r, RUNNER), rig_spawn_running(r, RUNNER)};
    enum { START = sizeof(onrep_actor), ROW = START + sizeof *view_of(world, 0) };
    uint8_t rows[3][ROW], untouched[ROW] = {0};
    uint32_t count;
    assert_ok(onrep_copy_actors(world, RUNNER, 1, ROW, NULL, sizeof rows, &count));
    assert_int_equal(count, 2);

    for (uint32_t fitting = 0; fitting <= 2; fitting++) {
        int32_t is_view = fitting == 2;
        memset(rows, 0, sizeof rows);
        assert_ok(onrep_copy_actors(world, RUNNER, is_view, ROW, rows, fitting * ROW + 9, &count));
        assert_int_equal(count, 2);
        for (uint32_t i = 0; i < fitting; i++) {
            assert_memory_equal(rows[i], &runners[i], START);
            assert_memory_equal(rows[i] + START,
                                (is_view ? onrep_view : onrep_read)(world, runners[i]),
                                ROW - START);
        }
        assert_memory_equal(rows[fitting], untouched, ROW);
    }
}

static void view_of_a_class_without_motion_is_its_state(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor stone = rig_spawn_running(r, STONE);
    assert_true(x_of(r->player->world, stone) > 1);
    assert_near(drawn_x(r->player->world, stone), x_of(r->player->world, stone), 0);
}

static void local_actor_glides_too(void **state) {
    rig *r = rig_start(state, (rig_desc){.hz = 144});
    mover moving = {.velocity = {(float)SPEED}, .orientation = {0, 0, 0, 1}};
    onrep_actor runner =
        onrep_spawn(r->player->world, RUNNER,
                    ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL, .state = &moving));
    rig_run(r, 0.2);
    watch(r->player, runner);
    rig_run(r, 3);
    assert_even(&r->player->trail);
}

static void bound_actor_glides_too(void **state) {
    static mover own;
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    own = *state_of(r->player->world, runner);
    assert_ok(onrep_bind(r->player->world, runner, &own));
    watch(r->player, runner);
    rig_run(r, 3);
    assert_even(&r->player->trail);
}

static void delay_adapts_to_jitter_and_to_loss(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    const onrep_faults *lines[] = {
        &steady_line, ONREP_DESC(onrep_faults, .delay = 0.075, .jitter = 0.05),
        ONREP_DESC(onrep_faults, .delay = 0.075, .loss = 0.2), &steady_line};
    double delays[ONREP_COUNT(lines)];
    for (size_t i = 0; i < ONREP_COUNT(lines); i++) {
        rig_set_line(r, lines[i], &steady_line);
        rig_run(r, 30);
        delays[i] = delay_in(r, runner, 20);
        assert_even(&r->player->trail);
    }
    assert_between(delays[0], 0.075 + 1.0 / 30, 0.14);
    assert_between(delays[1] - delays[0], 0.02, 0.13);
    assert_between(delays[2] - delays[0], 0.03, 0.1);
    assert_near(delays[3], delays[0], 0.005);
}

static void stall_of_the_client_adds_no_delay(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    double before = delay_in(r, runner, 2);
    stall(r->player, 0.9);
    rig_run(r, 1);
    assert_near(delay_in(r, runner, 1), before, 0.01);
}

static void class_with_a_lower_rate_waits_for_its_updates_and_no_longer(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_actor plodder = rig_spawn_running(r, PLODDER);
    rig_run(r, 20);
    double alone = delay_in(r, plodder, 5);
    assert_even(&r->player->trail);
    assert_near(alone, delay_in(r, rig_spawn_running(r, RUNNER), 5) + 2.0 / 30, 0.01);

    rig_set_line(r, &lossy_line, &lossy_line);
    delay_in(r, plodder, 60);
    assert_even(&r->player->trail);
}

static void actors_that_a_short_budget_starves_still_glide(void **state) {
    rig *r =
        rig_start(state, (rig_desc){.line = &steady_line, .server.send_bytes_per_second = 4000});
    mover moving = {.velocity = {(float)SPEED, 1}, .orientation = {0, 0, 0, 1}};
    onrep_actor last = 0;
    for (int i = 0; i < 150; i++)
        last =
            onrep_spawn(r->server->world, RUNNER, ONREP_DESC(onrep_spawn_desc, .state = &moving));
    rig_run(r, 10);
    delay_in(r, last, 5);
    delay_in(r, last, 10);
    assert_true(onrep_get_world_stats(r->server->world)->updates_deferred > 10000);
    assert_between(r->player->trail.slowest, SPEED * 0.4, SPEED);
    assert_between(r->player->trail.fastest, SPEED, SPEED * 1.5);
}

static void view_never_moves_backwards(void **state) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        rig *r = rig_start(state, (rig_desc){.line = &lossy_line, .seed = seed, .hz = 144});
        watch(r->player, rig_spawn_running(r, seed % 2 ? RUNNER : PLODDER));
        for (int change = 0; change < 40; change++) {
            onrep_faults line = bad_network;
            line.delay = 0.2 + 0.17 * rig_random();
            line.burst = 3 + 2 * rig_random();
            rig_set_line(r, change % 7 == 3 ? &dead_line : &line, &line);
            if (change % 5 == 1) stall(change % 2 ? r->server : r->player, 0.6 + rig_random() / 2);
            rig_run(r, 1.2 + rig_random());
        }
        assert_between(r->player->trail.slowest, -0.01, SPEED); /* the last bit of a float */
    }
}

static void extrapolation_is_brief_and_its_error_fades(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_world *world = r->player->world;
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    watch(r->player, runner);
    rig_set_line(r, &dead_line, &steady_line);
    edit(r->server->world, runner)->velocity[0] = 0;
    rig_run(r, 0.3);
    assert_near(drawn_x(world, runner) - x_of(world, runner), 0.1 * SPEED, 0.02);

    rig_set_line(r, &steady_line, &steady_line);
    rig_run(r, 2);
    assert_between(r->player->trail.slowest, -SPEED, -0.1);
    assert_near(drawn_x(world, runner), x_of(r->server->world, runner), ROUNDING);
}

static void view_comes_to_rest_where_the_actor_does(void **state) {
    const onrep_faults *lines[] = {NULL, ONREP_DESC(onrep_faults, .loss = 0.3), &bad_network};
    for (size_t i = 0; i < 2 * ONREP_COUNT(lines); i++) {
        rig *r = rig_start(state, (rig_desc){.line = lines[i / 2], .seed = i, .hz = 200});
        onrep_actor runner = rig_spawn(r, i % 2 ? RUNNER : PLODDER, NULL);
        watch(r->player, runner);
        for (int stop = 0; stop < 12; stop++) {
            edit(r->server->world, runner)->velocity[0] = (float)SPEED;
            rig_run(r, 0.5 + rig_random() / 4);
            edit(r->server->world, runner)->velocity[0] = 0;
            rig_run(r, 2);
            assert_near(drawn_x(r->player->world, runner), x_of(r->server->world, runner),
                        ROUNDING);
        }
        uint64_t updates = onrep_get_world_stats(r->server->world)->updates_sent;
        rig_run(r, 1);
        assert_int_equal(onrep_get_world_stats(r->server->world)->updates_sent, updates);
    }
}

static void actor_that_was_at_rest_starts_from_rest(void **state) {
    static const double rests[] = {0.2, 0.7, 5};
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .hz = 144});
    onrep_actor runner = rig_spawn(r, RUNNER, NULL);
    watch(r->player, runner);
    for (size_t i = 0; i < ONREP_COUNT(rests); i++) {
        edit(r->server->world, runner)->velocity[0] = (float)SPEED;
        rig_run(r, 1);
        edit(r->server->world, runner)->velocity[0] = 0;
        rig_run(r, rests[i]);
    }
    edit(r->server->world, runner)->velocity[0] = (float)SPEED;
    rig_run(r, 1);
    assert_between(r->player->trail.slowest, -0.1, 0);
    assert_between(r->player->trail.fastest, SPEED * 0.9, SPEED * 1.1);
}

static void placed_actor_starts_from_its_place(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .hz = 144});
    mover placed = {.position = {40}, .orientation = {0, 0, 0, 1}};
    onrep_placement_desc lift = {sizeof lift, RUNNER, 1, &placed, NULL};
    onrep_level_desc level = {sizeof level, 1, "tower", &lift};
    assert_ok(onrep_load_level(r->server->world, &level));
    if (r->player != r->server) assert_ok(onrep_load_level(r->player->world, &level));
    rig_run(r, 3);
    onrep_actor runner = onrep_find_placed(r->player->world, 1);
    assert_near(drawn_x(r->player->world, runner), 40, ROUNDING);

    watch(r->player, runner);
    edit(r->server->world, runner)->velocity[0] = (float)SPEED;
    rig_run(r, 1);
    assert_between(r->player->trail.slowest, -0.1, 0);
    assert_between(r->player->trail.fastest, SPEED * 0.9, SPEED * 1.1);
}

static void placed_actor_that_moved_unseen_does_not_glide_from_its_place(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line, .hz = 144});
    onrep_world *server = r->server->world, *client = r->player->world;
    mover placed = {.position = {40}, .orientation = {0, 0, 0, 1}};
    onrep_placement_desc lift = {sizeof lift, RUNNER, 1, &placed, NULL};
    onrep_level_desc level = {sizeof level, 1, "tower", &lift};
    assert_ok(onrep_load_level(server, &level));
    assert_ok(onrep_load_level(client, &level));
    rig_run(r, 1);
    onrep_actor runner = onrep_find_placed(server, 1);
    onrep_peer peer = onrep_local_peer(client);
    assert_ok(onrep_set_override(server, runner, peer, ONREP_OVERRIDE_HIDE));
    edit(server, runner)->position[0] = 140;
    rig_run(r, 5);

    assert_ok(onrep_set_override(server, runner, peer, ONREP_OVERRIDE_SHOW));
    edit(server, runner)->position[0] = 141;
    for (int frame = 0; frame < 144; frame++) {
        rig_frame(r, r->player);
        double x = drawn_x(client, runner);
        assert_near(x, x < 90 ? 40 : 141, 1);
    }
    assert_near(drawn_x(client, runner), 141, ROUNDING);
}

static void teleport_is_not_glided_across(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &lossy_line, .hz = 144});
    for (uint32_t class_id = RUNNER; class_id <= PLODDER; class_id++) {
        onrep_actor runner = rig_spawn_running(r, class_id);
        for (int jump = 0; jump < 20; jump++) {
            edit(r->server->world, runner)->position[1] += 100;
            assert_ok(onrep_teleport(r->server->world, runner));
            for (int frame = 0; frame < 100; frame++) {
                rig_frame(r, r->player);
                assert_near(remainder(view_of(r->player->world, runner)->position[1], 100), 0,
                            0.01);
            }
        }
        assert_near(view_of(r->player->world, runner)->position[1], 2000, 0.01);
    }
}

/* Writes `to` in one tick, and returns the view from about halfway there, by x from 0 to 1. */
static mover halfway(void **state, mover from, mover to) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line, .hz = 240});
    onrep_actor runner = rig_spawn(r, RUNNER, NULL);
    *edit(r->server->world, runner) = from;
    rig_run(r, 1);
    to.position[0] = 1;
    *edit(r->server->world, runner) = to;
    while (drawn_x(r->player->world, runner) < 0.25) rig_frame(r, r->player);
    assert_between(drawn_x(r->player->world, runner), 0.25, 0.45);
    return *view_of(r->player->world, runner);
}

static void each_kind_of_real_glides_its_own_way(void **state) {
    /* From no turn to 120 degrees about z, given by the quaternion on the far side. */
    mover view = halfway(state, (mover){.heading = 6.2F, .orientation = {0, 0, 0, 1}, .fuel = 0.2},
                         (mover){.heading = 0.5F,
                                 .orientation = {0, 0, -0.8660254F, -0.5F},
                                 .fuel = 0.8,
                                 .limbs = {{0}, {.bend = -8, .pose = 200}}});
    double share = view.position[0];
    assert_near(view.heading, share * (0.5 + TURN - 6.2) + 6.2 - TURN, 0.001);
    assert_near(fabs((double)view.orientation[3]), cos(share * TURN / 6), 0.003);
    assert_near(view.orientation[2] / view.orientation[3], tan(share * TURN / 6), 0.005);
    assert_near(view.fuel, 0.2 + 0.6 * share, 0.001);
    assert_near(view.limbs[1].bend, -8 * share, 0.001);
    assert_int_equal(view.limbs[1].pose, 0);
}

static void infinite_value_is_not_glided_to(void **state) {
    mover view = halfway(state, (mover){.orientation = {0, 0, 0, 1}},
                         (mover){.orientation = {0, 0, 0, 1}, .limbs = {{.bend = INFINITY}}});
    assert_near(view.limbs[0].bend, 0, 0);
}

static void burn_fuel(onrep_world *world) {
    mover *runner = edit(world, onrep_next_actor(world, RUNNER, 0));
    runner->fuel = fmin(runner->fuel + 0.25, 1);
}

static void extrapolation_stays_within_the_range(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_actor runner = rig_spawn(r, RUNNER, NULL);
    r->server->on_tick = burn_fuel;
    while (state_of(r->server->world, runner)->fuel < 0.7) rig_tick(r, r->server);
    rig_set_line(r, &dead_line, &dead_line);
    rig_run(r, 1);
    assert_near(state_of(r->player->world, runner)->fuel, 0.75, 0.001);
    assert_near(view_of(r->player->world, runner)->fuel, 1, 0);
}

static void actor_that_returns_to_sight_does_not_glide_from_where_it_left(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_world *world = r->player->world;
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->hz = 10; /* so that its return comes with the updates after it */
    assert_ok(onrep_set_viewpoint(r->server->world, r->player->peer, 0, pawn));
    onrep_actor scout = rig_spawn_running(r, SCOUT);
    watch(r->player, scout);
    rig_run(r, 4);
    assert_int_equal(count_events(world, ONREP_EVENT_RELEVANCY, scout), 1);
    assert_near(drawn_x(world, scout), x_of(world, scout), ROUNDING);
    assert_true(r->player->trail.slowest >= 0);

    edit(r->server->world, scout)->position[0] = -20;
    while (count_events(world, ONREP_EVENT_RELEVANCY, scout) < 2) rig_frame(r, r->player);
    assert_near(drawn_x(world, scout), -20, 0.7);
    watch(r->player, scout);
    rig_run(r, 2);
    assert_between(r->player->trail.slowest, 0, SPEED);
    assert_between(r->player->trail.fastest, SPEED * 0.9, SPEED * 1.1);
}

static void torn_off_actor_glides_on(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    watch(r->player, runner);
    assert_ok(onrep_tear_off(r->server->world, runner));
    while (!count_events(r->player->world, ONREP_EVENT_ROLE, runner)) rig_frame(r, r->player);
    edit(r->player->world, runner)->velocity[0] = (float)SPEED;
    rig_run(r, 3);
    assert_between(r->player->trail.slowest, 0, SPEED);
    assert_between(r->player->trail.fastest, SPEED * 0.9, SPEED * 1.5);
    watch(r->player, runner);
    rig_run(r, 1);
    assert_even(&r->player->trail);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EVERYONE(view_glides_at_any_frame_rate_and_tick_rate),
        AS_EVERYONE(view_lags_the_state_in_its_smooth_fields_alone),
        AS_EVERYONE(copy_has_each_actors_view_or_state_in_the_rows_that_fit),
        AS_EVERYONE(view_of_a_class_without_motion_is_its_state),
        AS_EVERYONE(local_actor_glides_too),
        AS_EVERYONE(bound_actor_glides_too),
        AS_CLIENT(delay_adapts_to_jitter_and_to_loss),
        AS_CLIENT(stall_of_the_client_adds_no_delay),
        AS_CLIENT(class_with_a_lower_rate_waits_for_its_updates_and_no_longer),
        AS_CLIENT(actors_that_a_short_budget_starves_still_glide),
        AS_CLIENT(view_never_moves_backwards),
        AS_HOST(view_never_moves_backwards),
        AS_CLIENT(extrapolation_is_brief_and_its_error_fades),
        AS_CLIENT(view_comes_to_rest_where_the_actor_does),
        AS_EVERYONE(actor_that_was_at_rest_starts_from_rest),
        AS_EVERYONE(placed_actor_starts_from_its_place),
        AS_EVERYONE(teleport_is_not_glided_across),
        AS_EVERYONE(each_kind_of_real_glides_its_own_way),
        AS_EVERYONE(infinite_value_is_not_glided_to),
        AS_CLIENT(extrapolation_stays_within_the_range),
        AS_EACH_CLIENT(actor_that_returns_to_sight_does_not_glide_from_where_it_left),
        AS_EACH_CLIENT(placed_actor_that_moved_unseen_does_not_glide_from_its_place),
        AS_EVERYONE(torn_off_actor_glides_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

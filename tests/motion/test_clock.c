/* A client's estimate of the server's time. Every test also checks that it never runs backwards. */
#include <math.h>

#include "motion/rig.h"

static struct {
    rig *rig;
    double server_time, view_time, worst_error;
} seen;

static void read_clock(onrep_world *world) {
    double time = onrep_server_time(world);
    assert_true(time >= seen.server_time && onrep_view_time(world) >= seen.view_time);
    assert_near(onrep_server_tick(world), time / onrep_tick_seconds(world) - 0.5, 0.501);
    seen.server_time = time;
    seen.view_time = onrep_view_time(world);
    seen.worst_error = fmax(seen.worst_error, fabs(time - true_server_time(seen.rig)));
}

static rig *start(void **state, rig_desc desc) {
    rig *r = rig_start(state, desc);
    memset(&seen, 0, sizeof seen);
    seen.rig = r;
    r->player->on_frame = read_clock;
    rig_run(r, 10);
    return r;
}

static double worst_error_in(rig *r, double seconds) {
    seen.worst_error = 0;
    rig_run(r, seconds);
    return seen.worst_error;
}

static void clock_is_within_6_ms_on_a_bad_line(void **state) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        rig *r = start(state, (rig_desc){.line = &lossy_line, .seed = seed});
        assert_between(worst_error_in(r, 30), 0, 0.006);
    }
}

static void clock_is_as_good_at_any_tick_rate(void **state) {
    static const uint32_t rates[] = {1, 7, 64, 240};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r = start(state, (rig_desc){.line = &lossy_line, .server.tick_rate = rates[i]});
        assert_between(worst_error_in(r, 10), 0, 0.006);
    }
}

static void clock_allows_for_the_wait_for_a_frame(void **state) {
    static const double rates[][2] = {{30, 60}, {60, 30}, {30, 144}, {60, 20}, {20, 144}, {20, 60}};
    for (size_t i = 0; i < ONREP_COUNT(rates) * 4; i++) {
        const double *hz = rates[i / 4];
        rig_desc desc = {.line = &lossy_line, .seed = i, .server_hz = hz[0], .hz = hz[1]};
        assert_between(worst_error_in(start(state, desc), 30), 0, 0.006);
    }
}

static void clock_allows_no_wait_for_a_server_that_datagrams_wake(void **state) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        rig *r = start(state, (rig_desc){.line = &lossy_line,
                                         .seed = seed,
                                         .hz = 144,
                                         .server_hz = 30,
                                         .wakes_server = true});
        assert_between(worst_error_in(r, 30), 0, 0.003);
    }
}

static void clock_follows_drift(void **state) {
    static const double rates[] = {1.0002, 0.9998, 1.01, 0.99};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r = start(state, (rig_desc){.line = &lossy_line, .seed = i});
        r->player->clock_rate = rates[i];
        rig_run(r, 60);
        assert_between(worst_error_in(r, 60), 0, 0.006);
    }
}

static void clock_holds_through_a_change_of_route(void **state) {
    static const double delays[] = {0.2, 0.03};
    rig *r = start(state, (rig_desc){.line = &lossy_line});
    for (size_t i = 0; i < ONREP_COUNT(delays); i++) {
        onrep_faults route = lossy_line;
        route.delay = delays[i];
        rig_set_line(r, &route, &route);
        assert_between(worst_error_in(r, 20), 0, 0.006);
        assert_between(seen.server_time - seen.view_time, delays[i], delays[i] + 0.1);
    }
}

static void queue_in_one_direction_does_not_sway_the_clock(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line});
    rig_set_line(r, ONREP_DESC(onrep_faults, .delay = 0.4), &lossy_line);
    assert_between(worst_error_in(r, 3), 0, 0.006);
    rig_set_line(r, &lossy_line, &lossy_line);
    assert_between(worst_error_in(r, 10), 0, 0.006);
}

static void clock_runs_on_through_an_outage_and_a_stall_of_its_own(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line});
    rig_set_line(r, &dead_line, &dead_line);
    assert_between(worst_error_in(r, 5), 0, 0.006);
    rig_set_line(r, &lossy_line, &lossy_line);
    rig_run(r, 1);
    stall(r->player, 4);
    assert_between(worst_error_in(r, 10), 0, 0.006);
}

/* The ticks that a server skips are time that never was. */
static void clock_waits_for_a_server_that_has_stalled(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line});
    stall(r->server, 3);
    rig_run(r, 5);
    assert_between(true_server_time(r) - seen.view_time, 0.075, 0.25);
    rig_run(r, 10);
    assert_between(worst_error_in(r, 10), 0, 0.006);
}

static void first_call_starts_the_clock_of_a_game_without_motion(void **state) {
    const onrep_class_desc classes[] = {ONREP_CLASS("flag")};
    rig *r = start(state, (rig_desc){.line = &lossy_line, .schema = ONREP_SCHEMA(classes)});
    assert_between(worst_error_in(r, 10), 0, 0.006);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EVERYONE(clock_is_within_6_ms_on_a_bad_line),
        AS_CLIENT(clock_is_as_good_at_any_tick_rate),
        AS_CLIENT(clock_allows_for_the_wait_for_a_frame),
        AS_CLIENT(clock_allows_no_wait_for_a_server_that_datagrams_wake),
        AS_CLIENT(clock_follows_drift),
        AS_CLIENT(clock_holds_through_a_change_of_route),
        AS_CLIENT(queue_in_one_direction_does_not_sway_the_clock),
        AS_CLIENT(clock_runs_on_through_an_outage_and_a_stall_of_its_own),
        AS_CLIENT(clock_waits_for_a_server_that_has_stalled),
        AS_CLIENT(first_call_starts_the_clock_of_a_game_without_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

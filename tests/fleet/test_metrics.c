/* The figures in a world's Prometheus text, on the simulator. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fleet/metrics.h"
#include "support/pawns.h"

static void note_event(onrep_world *world, const onrep_event *event) {
    if (onrep_is_server(world)) metrics_note_event(match_of(world)->user, event);
}

static match *watched_match(void **state, onrep_world_desc server) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema, .server = server});
    m->user = must_exist(metrics_create(m->server, "test"));
    m->on_event = note_event;
    return m;
}

static double value_in(const char *text, const char *series) {
    char start[128];
    snprintf(start, sizeof start, "\n%s ", series);
    const char *line = strstr(text, start);
    if (!line) fail_msg("no %s in:\n%s", series, text);
    return line ? strtod(line + strlen(start), NULL) : 0;
}

static double value_of(const match *m, const char *series) {
    return value_in(metrics_report(m->user), series);
}

static void keep_writing(match *m, int32_t ticks) {
    for (int32_t n = 0; n < ticks; n++) {
        for (onrep_actor at = 0; (at = onrep_next_actor(m->server, PAWN, at)) != 0;)
            write_pawn(m->server, at)->score = (n * 7919 + (int32_t)at % 100) % 1000;
        match_step(m);
    }
}

static void peers_and_refusals_are_counted_by_reason(void **state) {
    match *m = watched_match(state, (onrep_world_desc){.password = "sesame", .max_peers = 1});
    const onrep_world_desc knowing = {.password = "sesame"};
    match_add_client(m, &knowing);
    match_run(m, 1);
    match_add_client(m, &knowing);
    match_add_client(m, NULL);
    match_add_client(m, NULL);
    const uint8_t later_hello[128] = {1, 'o', 'n', 'r', 'p', 0xFF, 0xFF, 1};
    onrep_receive(m->server, &(onrep_address){{9}}, later_hello, sizeof later_hello);
    match_run(m, 3);
    assert_near(value_of(m, "onrep_peers"), 1, 0);
    assert_near(value_of(m, "onrep_refusals_total{reason=\"wrong password\"}"), 2, 0);
    assert_near(value_of(m, "onrep_refusals_total{reason=\"server full\"}"), 1, 0);
    assert_near(value_of(m, "onrep_refusals_total{reason=\"different protocol version\"}"), 1, 0);
    assert_near(value_of(m, "onrep_refusals_total{reason=\"bad ticket\"}"), 0, 0);

    match_unplug(m, m->clients[0]);
    match_run(m, 11);
    assert_near(value_of(m, "onrep_peers"), 0, 0);
    assert_near(value_of(m, "onrep_joins_total"), 1, 0);
    assert_near(value_of(m, "onrep_departures_total{reason=\"timed out\"}"), 1, 0);
    metrics_destroy(m->user);
}

static void round_trips_and_loss_are_those_of_the_line(void **state) {
    match *m = watched_match(state, (onrep_world_desc){0});
    match_join(m);
    spawn_owned(m, PAWN, 0);
    match_set_faults(m, NULL, ONREP_DESC(onrep_faults, .delay = 0.1, .loss = 0.2),
                     ONREP_DESC(onrep_faults, .delay = 0.1));
    keep_writing(m, 600);
    const char *text = metrics_report(m->user);
    assert_near(value_in(text, "onrep_round_trip_seconds_count"), 1, 0);
    assert_near(value_in(text, "onrep_round_trip_seconds_bucket{le=\"0.15\"}"), 0, 0);
    assert_near(value_in(text, "onrep_round_trip_seconds_bucket{le=\"0.3\"}"), 1, 0);
    assert_near(value_in(text, "onrep_loss_ratio_sum"), 0.2, 0.15);
    assert_near(value_in(text, "onrep_lost_datagrams_total") /
                    value_in(text, "onrep_sent_datagrams_total"),
                0.2, 0.06);
    metrics_destroy(m->user);
}

static void a_short_budget_shows_in_bytes_by_class_and_deferred_updates(void **state) {
    match *m = watched_match(state, (onrep_world_desc){0});
    match_join(m);
    for (int i = 0; i < 300; i++) spawn_owned(m, PAWN, 0);
    settle(m);
    double spawns = value_of(m, "onrep_class_sent_bytes_total{class=\"pawn\",kind=\"spawns\"}");
    assert_true(spawns >= 300 && spawns < value_of(m, "onrep_sent_bytes_total"));
    assert_near(value_of(m, "onrep_class_sent_bytes_total{class=\"pawn\",kind=\"fields\"}"), 0, 0);
    assert_near(value_of(m, "onrep_deferred_updates_total"), 0, 0);

    assert_ok(onrep_set_budget(m->server, m->peers[0], 4000));
    keep_writing(m, 60);
    assert_true(value_of(m, "onrep_class_sent_bytes_total{class=\"pawn\",kind=\"fields\"}") > 1000);
    assert_true(value_of(m, "onrep_deferred_updates_total") > 1000);
    metrics_destroy(m->user);
}

static void a_ticks_time_includes_the_frames_before_it(void **state) {
    match *m = watched_match(state, (onrep_world_desc){0});
    settle(m);
    metrics_note_frame(m->user, 0);
    double before = value_of(m, "onrep_tick_duration_seconds_count");
    metrics_note_frame(m->user, 0.003);
    match_step(m);
    metrics_note_frame(m->user, 0.003);
    match_steps(m, 2);
    metrics_note_frame(m->user, 2);
    const char *text = metrics_report(m->user);
    assert_near(value_in(text, "onrep_tick_duration_seconds_bucket{le=\"0.004\"}"), before, 0);
    assert_near(value_in(text, "onrep_tick_duration_seconds_bucket{le=\"0.008\"}"), before + 1, 0);
    assert_near(value_in(text, "onrep_tick_duration_seconds_bucket{le=\"0.5\"}"), before + 1, 0);
    assert_near(value_in(text, "onrep_tick_duration_seconds_bucket{le=\"+Inf\"}"), before + 3, 0);
    assert_near(value_in(text, "onrep_tick_duration_seconds_sum"), 2.006, 1e-9);
    metrics_destroy(m->user);
}

enum { TEXT_SIZE = 16384 };

/* Also that the series stay the same, line for line. */
static void assert_no_counter_fell(const match *m, char before[TEXT_SIZE]) {
    const char *text = metrics_report(m->user);
    const char *now = text;
    for (const char *was = before; *was; was = strchr(was, '\n') + 1, now = strchr(now, '\n') + 1) {
        size_t name = strcspn(was, "\n");
        while (was[name] != ' ') name--;
        assert_memory_equal(was, now, name);
        bool is_gauge = !strncmp(was, "onrep_peers ", 12) || !strncmp(was, "onrep_actors ", 13);
        if (!is_gauge && strtod(now + name, NULL) < strtod(was + name, NULL))
            fail_msg("%.*s fell", (int)name, was);
    }
    assert_true(snprintf(before, TEXT_SIZE, "%s", text) < TEXT_SIZE);
}

static void no_counter_falls_as_peers_come_and_go(void **state) {
    match *m = watched_match(state, (onrep_world_desc){.send_bytes_per_second = 4000});
    char before[TEXT_SIZE] = "";
    for (int i = 0; i < 200; i++) spawn_owned(m, PAWN, 0);
    for (uint32_t round = 0; round < 4; round++) {
        onrep_world *client = match_add_client(m, NULL);
        for (int step = 0; step < 150; step++) {
            if (step == 120) assert_ok(onrep_close(client, NULL));
            keep_writing(m, 1);
            assert_no_counter_fell(m, before);
        }
    }
    assert_true(value_in(before, "onrep_departures_total{reason=\"closed\"}") >= 3);
    assert_true(value_in(before, "onrep_lost_datagrams_total") > 0);
    metrics_destroy(m->user);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(peers_and_refusals_are_counted_by_reason),
        ON_BOTH(round_trips_and_loss_are_those_of_the_line),
        ON_DEDICATED(a_short_budget_shows_in_bytes_by_class_and_deferred_updates),
        ON_DEDICATED(a_ticks_time_includes_the_frames_before_it),
        ON_BAD_NETWORK(no_counter_falls_as_peers_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

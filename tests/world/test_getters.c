/* What a game has set, it can read back. */
#include "support/match.h"

typedef struct lamp {
    float position[2];
    int32_t glow, hue;
} lamp;

static const onrep_field_desc lamp_fields[] = {
    ONREP_FIELD(lamp, position, ONREP_VEC2, .flags = ONREP_POSITION),
    ONREP_FIELD(lamp, glow, ONREP_I32, .condition = ONREP_COND_CUSTOM),
    ONREP_FIELD(lamp, hue, ONREP_I32, .condition = ONREP_COND_CUSTOM)};
static const onrep_class_desc classes[] = {ONREP_CLASS(
    "lamp", ONREP_STATE(lamp, lamp_fields), .relevancy = ONREP_RELEVANT_NEARBY, .radius = 40)};

static match *start(void **state) {
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes),
                                            .clients = 2,
                                            .server.send_bytes_per_second = 50000});
}

static void an_actors_settings_come_back(void **state) {
    match *m = start(state);
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    const onrep_actor_settings *settings = onrep_get_actor_settings(m->server, actor, 0);
    assert_near(settings->radius, 40, 0);
    assert_near(settings->priority, 1, 0);
    assert_int_equal(settings->inactive_count, 0);

    assert_ok(onrep_set_radius(m->server, actor, 7.5));
    assert_ok(onrep_set_priority(m->server, actor, 3));
    assert_ok(onrep_set_field_active(m->server, actor, 2, 0));
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_SHOW));
    settings = onrep_get_actor_settings(m->server, actor, m->peers[0]);
    assert_near(settings->radius, 7.5, 0);
    assert_near(settings->priority, 3, 0);
    assert_int_equal(settings->inactive_count, 1);
    assert_int_equal(settings->inactive_fields[0], 2);
    assert_int_equal(settings->override_mode, ONREP_OVERRIDE_SHOW);
    assert_int_equal(onrep_get_actor_settings(m->server, actor, m->peers[1])->override_mode,
                     ONREP_OVERRIDE_NONE);

    settle(m);
    assert_near(onrep_get_actor_settings(m->clients[0], actor, 0)->priority, 0, 0);
    assert_null(onrep_get_actor_settings(m->server, actor, 12345));
    assert_last_error(m->server, ONREP_ERROR_STALE);
}

static void a_peers_settings_come_back(void **state) {
    match *m = start(state);
    onrep_actor camera = onrep_spawn(m->server, 0, NULL);
    assert_ok(onrep_set_viewpoint(m->server, m->peers[0], 3, camera));
    assert_ok(onrep_set_budget(m->server, m->peers[0], 9000));
    assert_ok(onrep_set_budget(m->clients[0], m->peers[0], 4000));
    const onrep_peer_settings *settings = onrep_get_peer_settings(m->server, m->peers[0]);
    assert_int_equal(settings->budget, 9000);
    assert_int_equal(settings->viewpoints[0], 0);
    assert_int_equal(settings->viewpoints[3], camera);
    assert_int_equal(onrep_get_peer_settings(m->server, m->peers[1])->budget, 50000);
    assert_int_equal(onrep_get_peer_settings(m->clients[0], m->peers[0])->budget, 4000);
    assert_ok(onrep_destroy(m->server, camera));
    assert_int_equal(onrep_get_peer_settings(m->server, m->peers[0])->viewpoints[3], 0);
    assert_null(onrep_get_peer_settings(m->server, 0));
}

enum { LIFT, FAST_LIFT };

static void leave_in_place(onrep_world *world, const onrep_event *step) {
    (void)world;
    (void)step;
}

static match *start_with_lifts(void **state) {
    static const onrep_field_desc fields[] = {
        ONREP_FIELD(lamp, position, ONREP_VEC2, .flags = ONREP_PREDICTED),
        ONREP_FIELD(lamp, glow, ONREP_I32)};
    const onrep_class_desc lifts[] = {
        ONREP_CLASS("lift", ONREP_STATE(lamp, fields), .on_step = leave_in_place),
        ONREP_CLASS("fast_lift", .base = "lift")};
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(lifts), .clients = 1});
}

static void tolerances_come_back(void **state) {
    onrep_world *client = start_with_lifts(state)->clients[0];
    assert_near(onrep_get_tolerance(client, LIFT, 0), 0, 0);
    assert_ok(onrep_set_tolerance(client, LIFT, 0, 0.25));
    assert_near(onrep_get_tolerance(client, FAST_LIFT, 0), 0.25, 0);
    assert_ok(onrep_set_tolerance(client, FAST_LIFT, 0, 2));
    assert_near(onrep_get_tolerance(client, LIFT, 0), 0.25, 0);
    assert_near(onrep_get_tolerance(client, FAST_LIFT, 0), 2, 0);

    assert_near(onrep_get_tolerance(client, LIFT, 1), -1, 0);
    assert_contains(onrep_last_error(client)->message, "not ONREP_PREDICTED");
    assert_near(onrep_get_tolerance(client, LIFT, 2), -1, 0);
    assert_near(onrep_get_tolerance(client, FAST_LIFT + 1, 0), -1, 0);
    assert_near(onrep_get_tolerance(NULL, LIFT, 0), -1, 0);
}

static void a_wish_to_predict_comes_back_while_it_waits(void **state) {
    match *m = start_with_lifts(state);
    onrep_world *client = m->clients[0];
    onrep_actor other = onrep_spawn(m->server, LIFT, NULL);
    onrep_actor lift = onrep_spawn(m->server, LIFT, NULL);
    settle(m);
    assert_ok(onrep_set_predicted(client, lift, 1));
    settle(m);
    assert_false(onrep_is_moved_here(client, lift));
    assert_true(onrep_get_actor_settings(client, lift, 0)->is_predicted);
    assert_false(onrep_get_actor_settings(client, other, 0)->is_predicted);
    assert_ok(onrep_set_predicted(client, lift, 0));
    assert_false(onrep_get_actor_settings(client, lift, 0)->is_predicted);
}

static void the_number_of_threads_comes_back(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = ONREP_SCHEMA(classes)});
    assert_int_equal(onrep_get_world_stats(m->server)->threads, 1);
    onrep_udp *udp =
        must_exist(onrep_udp_create(m->server, ONREP_DESC(onrep_udp_desc, .threads = 3)));
    assert_int_equal(onrep_get_world_stats(m->server)->threads, 3);
    assert_ok(onrep_set_jobs(m->server, NULL));
    assert_int_equal(onrep_get_world_stats(m->server)->threads, 1);
    onrep_udp_destroy(udp);
}

static void the_wall_clock_comes_back(void **state) {
    match *m = start(state);
    assert_near(onrep_get_world_stats(m->server)->unix_time, 0, 0);
    assert_ok(onrep_set_unix_time(m->server, 1.8e9));
    match_run(m, 2);
    assert_near(onrep_get_world_stats(m->server)->unix_time, 1.8e9 + 2, 0.1);
}

static void faults_come_back(void **state) {
    match *m = start(state);
    match_set_faults(m, m->clients[0], ONREP_DESC(onrep_faults, .loss = 0.25),
                     ONREP_DESC(onrep_faults, .delay = 0.5));
    assert_near(onrep_simulator_faults(m->simulator, m->clients[0], 0, NULL)->loss, 0.25, 0);
    assert_near(onrep_simulator_faults(m->simulator, m->clients[0], 1, NULL)->delay, 0.5, 0);
    assert_near(onrep_simulator_faults(m->simulator, NULL, 1, NULL)->delay, 0, 0);
    onrep_error error;
    assert_null(onrep_simulator_faults(m->simulator, m->server, 0, &error));
    assert_contains(error.message, "no client");
}

static void a_sockets_faults_come_back(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = ONREP_SCHEMA(classes)});
    onrep_udp *udp = must_exist(onrep_udp_create(m->server, NULL));
    assert_near(onrep_udp_faults(udp)->jitter, 0, 0);
    assert_ok(onrep_udp_set_faults(udp, ONREP_DESC(onrep_faults, .jitter = 0.125)));
    assert_near(onrep_udp_faults(udp)->jitter, 0.125, 0);
    onrep_udp_destroy(udp);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_actors_settings_come_back),
        ON_BOTH(a_peers_settings_come_back),
        ON_DEDICATED(the_wall_clock_comes_back),
        ON_DEDICATED(faults_come_back),
        ON_DEDICATED(a_sockets_faults_come_back),
        ON_DEDICATED(tolerances_come_back),
        ON_DEDICATED(a_wish_to_predict_comes_back_while_it_waits),
        ON_DEDICATED(the_number_of_threads_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A client's own recording plays as smoothly as the client drew it, and with the same promises. */
#include <math.h>

#include "cinema.h"

/* It goes one unit in each tick in which it moves. */
typedef struct runner {
    float x;
    uint32_t tick;
    char words[8];
} runner;

typedef struct cry {
    uint32_t tick;
    onrep_actor other;
} cry;

static const onrep_field_desc runner_fields[] = {
    ONREP_FIELD(runner, x, ONREP_F32, .max = 1 << 20, .step = 0.125, .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(runner, tick, ONREP_U32), ONREP_FIELD(runner, words, ONREP_STRING)};
static const onrep_field_desc cry_fields[] = {ONREP_FIELD(cry, tick, ONREP_U32),
                                              ONREP_FIELD(cry, other, ONREP_ACTOR)};
static const onrep_rpc_desc runner_rpcs[] = {
    ONREP_RPC("cry", ONREP_RPC_MULTICAST, ONREP_ARGS(cry, cry_fields))};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("runner", ONREP_STATE(runner, runner_fields), ONREP_RPCS(runner_rpcs))};
static const onrep_schema_desc *const schema = ONREP_SCHEMA(classes);

enum { JUMP = 1000 };

typedef struct race {
    match *m;
    onrep_world *client;
    onrep_actor own, other;
    uint32_t recording;
    double keyframe_interval;
    uint32_t played_flags;
    uint32_t jump_period, rest_period, cry_period; /* in ticks; 0 is never */
} race;

static const runner *runner_in(onrep_world *world, onrep_actor actor) {
    return must_exist((void *)onrep_read(world, actor));
}

static void move_runners(onrep_world *world) {
    const race *r = match_of(world)->user;
    uint32_t tick = (uint32_t)onrep_current_tick(world);
    if (!onrep_is_server(world) || onrep_world_status(world) != ONREP_STATUS_ONLINE) return;
    if (r->rest_period && tick / r->rest_period % 2) return;
    for (onrep_actor a = 0; (a = onrep_next_actor(world, 0, a)) != 0;) {
        runner *self = onrep_write(world, a);
        self->x++;
        self->tick = tick;
        if (!r->jump_period || tick % r->jump_period) continue;
        self->x += JUMP;
        assert_ok(onrep_teleport(world, a));
    }
    if (!r->cry_period || tick % r->cry_period || !onrep_exists(world, r->own)) return;
    bool is_own = tick / r->cry_period % 2;
    ((runner *)onrep_write(world, r->own))->words[0] = (char)('a' + tick % 26);
    assert_ok(
        onrep_call(world, is_own ? r->own : r->other, 0, &(cry){tick, is_own ? r->other : r->own}));
}

static void start_race(void **state, race *r, uint32_t flags, const onrep_faults *line) {
    r->m = match_start(state, &(match_desc){.schema = schema, .clients = 1, .client.flags = flags});
    r->client = r->m->clients[0];
    r->own = onrep_spawn(r->m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = r->m->peers[0]));
    r->other = onrep_spawn(r->m->server, 0, NULL);
    r->m->user = r;
    r->m->on_tick = move_runners;
    match_set_faults(r->m, NULL, line, line);
    match_run(r->m, 5);
    r->recording = onrep_start_recording(
        r->client, ONREP_DESC(onrep_recording_desc, .keyframe_interval = r->keyframe_interval));
    assert_true(r->recording);
}

static onrep_world *replay_race(race *r) {
    file recording = {0};
    take_parts(r->client, r->recording, &recording);
    onrep_world *played = play(r->m, recording, &(onrep_world_desc){.flags = r->played_flags});
    free(recording.data);
    r->m->on_event = NULL;
    return played;
}

static double drawn(onrep_world *world, onrep_actor actor) {
    return ((const runner *)must_exist((void *)onrep_view(world, actor)))->x;
}

/* The share of so many ticks in which the view's step is far from one unit. */
static double uneven_share(const race *r, onrep_world *world, onrep_actor actor, uint32_t ticks) {
    uint32_t uneven = 0;
    for (uint32_t i = 0; i < ticks; i++) {
        double before = drawn(world, actor);
        match_step(r->m);
        uneven += fabs(drawn(world, actor) - before - 1) > 0.4;
    }
    return (double)uneven / ticks;
}

static void check_ticks_of_states(void **state, uint32_t played_flags) {
    race r = {.played_flags = played_flags};
    start_race(state, &r, ONREP_WORLD_TIMELINE,
               ONREP_DESC(onrep_faults, .delay = 0.05, .jitter = 0.015));
    match_run(r.m, 5);
    onrep_world *played = replay_race(&r);
    match_steps(r.m, 10);
    for (int i = 0; i < 120; i++, match_step(r.m)) {
        assert_int_equal(runner_in(played, r.other)->tick, shown_tick(played));
        assert_in_range(runner_in(played, r.own)->tick - shown_tick(played), 1, 8);
        assert_true(drawn(played, r.own) == drawn(played, r.other));
    }
}

static void on_a_timeline_each_state_keeps_its_tick(void **state) {
    check_ticks_of_states(state, 0);
    check_ticks_of_states(state, ONREP_WORLD_TIMELINE);
}

static void a_seek_finds_an_own_actors_view_at_its_tick(void **state) {
    race r = {.keyframe_interval = 0.5};
    start_race(state, &r, ONREP_WORLD_TIMELINE, ONREP_DESC(onrep_faults, .delay = 0.05));
    match_run(r.m, 5);
    onrep_world *played = replay_race(&r);
    for (uint64_t tick = shown_tick(played) + 20, last = tick + 20; tick < last; tick++) {
        show_tick(played, tick);
        match_steps(r.m, 8);
        for (int i = 0; i < 10; i++, match_step(r.m))
            assert_true(drawn(played, r.own) == drawn(played, r.other));
    }
}

static void what_was_applied_is_in_the_parts_of_any_frame(void **state) {
    race r = {.cry_period = 3};
    file recording = {0};
    start_race(state, &r, ONREP_WORLD_TIMELINE, &bad_network);
    for (int i = 0; i < 40; i++) {
        match_step(r.m);
        take_parts(r.client, r.recording, &recording);
        onrep_world *played = play(r.m, recording, NULL);
        show_tick(played, UINT64_MAX);
        assert_memory_equal(runner_in(played, r.own), runner_in(r.client, r.own), sizeof(runner));
        assert_int_equal(runner_in(played, r.other)->tick, runner_in(r.client, r.other)->tick);
    }
    free(recording.data);
}

static void check_cry(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC) return;
    const cry *args = event->data;
    assert_true(runner_in(world, event->actor)->tick >= args->tick);
    assert_true(runner_in(world, args->other)->tick >= args->tick);
}

static void a_call_finds_its_actors_current_through_loss_and_a_close(void **state) {
    race r = {.cry_period = 3};
    start_race(state, &r, ONREP_WORLD_TIMELINE, &bad_network);
    forget_events(r.m);
    match_run(r.m, 20);
    assert_ok(onrep_close(r.m->server, NULL));
    match_run(r.m, 5);
    onrep_world *played = replay_race(&r);
    r.m->on_event = check_cry;
    match_run(r.m, 26);
    assert_true(count_rpcs(played, 0, 0) > 190);
    assert_int_equal(count_rpcs(played, 0, 0), count_rpcs(r.client, 0, 0));
    assert_memory_equal(runner_in(played, r.own), runner_in(r.client, r.own), sizeof(runner));
}

static void an_own_actors_last_state_comes_before_its_end(void **state) {
    race r = {0};
    start_race(state, &r, ONREP_WORLD_TIMELINE, ONREP_DESC(onrep_faults, .delay = 0.05));
    match_run(r.m, 1);
    uint32_t last = runner_in(r.m->server, r.own)->tick;
    assert_ok(onrep_destroy(r.m->server, r.own));
    match_run(r.m, 1);
    onrep_world *played = replay_race(&r);
    match_run(r.m, 2);
    const runner *ended = only_event(played, ONREP_EVENT_DESPAWN, r.own)->state;
    assert_int_equal(ended->tick, last);
}

static void an_own_actors_last_state_is_there_though_an_event_waits(void **state) {
    race r = {0};
    start_race(state, &r, ONREP_WORLD_TIMELINE, ONREP_DESC(onrep_faults, .delay = 0.05));
    r.m->on_tick = NULL;
    match_run(r.m, 1);
    ((runner *)onrep_write(r.m->server, r.own))->tick = 12345;
    match_run(r.m, 1);
    assert_true(onrep_spawn(r.client, 0, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL)));
    onrep_world *played = replay_race(&r);
    match_run(r.m, 3);
    assert_int_equal(runner_in(played, r.own)->tick, 12345);
}

static void views_glide_across_lost_updates(void **state) {
    for (uint32_t flags = 0; flags <= ONREP_WORLD_TIMELINE; flags += ONREP_WORLD_TIMELINE) {
        race r = {0};
        start_race(state, &r, flags, ONREP_DESC(onrep_faults, .delay = 0.05, .loss = 0.2));
        match_run(r.m, 25);
        onrep_world *played = replay_race(&r);
        match_run(r.m, 2);
        assert_true(uneven_share(&r, played, r.other, 300) < 0.1);
        assert_true(uneven_share(&r, played, r.own, 300) < 0.1);
    }
}

static void views_glide_under_a_short_budget(void **state) {
    race r = {0};
    start_race(state, &r, ONREP_WORLD_TIMELINE, NULL);
    for (int i = 0; i < 150; i++) assert_true(onrep_spawn(r.m->server, 0, NULL));
    assert_ok(onrep_set_budget(r.m->server, r.m->peers[0], 2400));
    match_run(r.m, 20);
    onrep_world *played = replay_race(&r);
    match_run(r.m, 10);
    uint32_t updates = 0;
    for (int i = 0; i < 60; i++) {
        uint32_t before = runner_in(played, r.other)->tick;
        match_step(r.m);
        updates += runner_in(played, r.other)->tick != before;
    }
    assert_in_range(updates, 4, 30);
    assert_true(uneven_share(&r, played, r.other, 200) < 0.03);
}

static void a_rest_is_not_taken_for_lost_updates(void **state) {
    race r = {.rest_period = 8};
    start_race(state, &r, 0, NULL);
    match_run(r.m, 5);
    onrep_world *played = replay_race(&r);
    for (int i = 0; i < 120; i++, match_step(r.m))
        assert_true(drawn(played, r.other) == runner_in(played, r.other)->x);
}

static void no_view_glides_across_a_teleport_whose_update_was_lost(void **state) {
    race r = {.jump_period = 10};
    start_race(state, &r, 0, ONREP_DESC(onrep_faults, .delay = 0.05, .loss = 0.3));
    match_run(r.m, 20);
    onrep_world *played = replay_race(&r);
    assert_ok(onrep_set_playback_speed(played, 0.6));
    for (int i = 0; i < 900; i++) {
        double before = drawn(played, r.other);
        match_step(r.m);
        double way = drawn(played, r.other) - before;
        assert_true(way < 30 || way > JUMP - 30);
    }
}

static void states_that_are_ahead_survive_a_lack_of_memory(void **state) {
    size_t restarts = 0;
    for (uint64_t nth = 1, failures = 1; failures > 0; nth += 1 + nth / 16) {
        race r = {.cry_period = 2};
        start_race(state, &r, ONREP_WORLD_TIMELINE, ONREP_DESC(onrep_faults, .delay = 0.05));
        counting_allocator *counter = allocator_of(r.client);
        counter->fail_at = counter->requests + nth;
        match_steps(r.m, 300);
        failures = counter->failures;
        counter->fail_at = 0;
        /* Without pools the failure can strike the connection, which then ends. */
        if (onrep_world_status(r.client) != ONREP_STATUS_ONLINE) continue;
        restarts += count_warnings(r.client, ONREP_ERROR_MEMORY);
        onrep_world *played = replay_race(&r);
        for (uint32_t newest = 0, i = 0; i < 310; i++, match_step(r.m)) {
            assert_true(runner_in(played, r.own)->tick >= newest);
            newest = runner_in(played, r.own)->tick;
        }
        assert_int_equal(onrep_world_status(played), ONREP_STATUS_ONLINE);
    }
    assert_true(restarts > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(on_a_timeline_each_state_keeps_its_tick),
        ON_DEDICATED(a_seek_finds_an_own_actors_view_at_its_tick),
        ON_DEDICATED(what_was_applied_is_in_the_parts_of_any_frame),
        ON_DEDICATED(a_call_finds_its_actors_current_through_loss_and_a_close),
        ON_DEDICATED(an_own_actors_last_state_comes_before_its_end),
        ON_DEDICATED(an_own_actors_last_state_is_there_though_an_event_waits),
        ON_DEDICATED(views_glide_across_lost_updates),
        ON_DEDICATED(views_glide_under_a_short_budget),
        ON_DEDICATED(a_rest_is_not_taken_for_lost_updates),
        ON_DEDICATED(no_view_glides_across_a_teleport_whose_update_was_lost),
        ON_DEDICATED(states_that_are_ahead_survive_a_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

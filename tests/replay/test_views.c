/* A recording of what one peer sees, made by the server or by that peer's client. */
#include "cinema.h"

typedef struct scene {
    match *m;
    onrep_world *server, *recorder;
    onrep_peer peer;
    uint32_t number;
} scene;

static scene start_scene(void **state, bool is_on_client) {
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    assert_ok(onrep_load_level(m->server, &keep));
    match_listen(m);
    onrep_world *client = match_add_client(m, NULL);
    assert_ok(onrep_load_level(client, &keep));
    settle(m);
    scene s = {m, m->server, is_on_client ? client : m->server, m->peers[0], 0};
    s.number = onrep_start_recording(
        s.recorder, ONREP_DESC(onrep_recording_desc, .peer = s.peer, .keyframe_interval = 1));
    assert_true(s.number);
    return s;
}

static void assert_same_actor(onrep_world *live, onrep_world *played, onrep_actor actor) {
    assert_int_equal(onrep_exists(played, actor), onrep_exists(live, actor));
    if (!onrep_exists(live, actor)) return;
    assert_int_equal(first_unequal_field(read_knight(live, actor), read_knight(played, actor), 0),
                     KNIGHT_FIELDS);
    assert_int_equal(onrep_is_mine(played, actor), onrep_is_mine(live, actor));
    assert_int_equal(onrep_is_relevant(played, actor, onrep_local_peer(played)),
                     onrep_is_relevant(live, actor, onrep_local_peer(live)));
}

static void rewrite(const scene *s, const onrep_actor *actors, int32_t number) {
    for (; *actors; actors++) *write_knight(s->server, *actors) = knight_numbered(number++);
    settle(s->m);
}

static void it_ends_as_the_client_does(void **state, bool is_on_client) {
    scene s = start_scene(state, is_on_client);
    onrep_actor own = spawn_knight(s.server, KNIGHT, 1, s.peer);
    onrep_actor lost = spawn_knight(s.server, SCOUT, 2, s.peer);
    onrep_actor spy = onrep_spawn(s.server, SPY, ONREP_DESC(onrep_spawn_desc, .group = 5));
    onrep_actor gate = onrep_find_placed(s.server, GATE), well = onrep_find_placed(s.server, WELL);
    onrep_actor actors[] = {own, lost, spy, spawn_knight(s.server, KNIGHT, 3, 0), gate, well, 0};
    assert_ok(onrep_set_override(s.server, well, s.peer, ONREP_OVERRIDE_HIDE));
    rewrite(&s, actors, 10);
    assert_ok(onrep_call(s.server, own, WHISPER, &(deed){.number = 1}));
    assert_ok(onrep_call(s.server, spy, PROCLAIM, &(deed){.number = 2}));
    assert_ok(onrep_call(s.server, gate, PROCLAIM, &(deed){.number = 3, .land = spy}));
    settle(s.m);
    assert_ok(onrep_set_owner(s.server, lost, 0));
    assert_ok(onrep_set_field_active(s.server, own, KNIGHT_CREST, 0));
    assert_ok(onrep_destroy(s.server, onrep_find_placed(s.server, TOWER)));
    rewrite(&s, actors, 20);

    file recording = {0};
    take_parts(s.recorder, s.number, &recording);
    onrep_world *live = s.m->clients[0], *played = play(s.m, recording, NULL);
    match_run(s.m, 15);
    assert_int_equal(onrep_local_peer(played), s.peer);
    assert_int_equal(onrep_role_of(played, own), ONREP_ROLE_SIMULATED);
    assert_int_equal(count_events(played, ONREP_EVENT_RPC, 0), 2);
    assert_int_equal(((const deed *)only_event(played, ONREP_EVENT_RPC, gate)->event.data)->land,
                     0);
    for (int pass = 0; pass < 2; pass++) {
        for (const onrep_actor *actor = actors; *actor; actor++)
            assert_same_actor(live, played, *actor);
        assert_int_equal(onrep_placed_status_of(played, TOWER), ONREP_PLACED_GONE);
        show_tick(played, UINT64_MAX);
    }
    free(recording.data);
}

static void a_servers_recording_of_a_peer_ends_as_its_client_does(void **state) {
    it_ends_as_the_client_does(state, false);
}

static void a_clients_recording_ends_as_it_does(void **state) {
    it_ends_as_the_client_does(state, true);
}

static file record_with_secrets(void **state, int32_t secret) {
    scene s = start_scene(state, false);
    onrep_actor seen = spawn_knight(s.server, KNIGHT, 1, 0);
    onrep_actor fading = spawn_knight(s.server, KNIGHT, 2, 0);
    onrep_actor spy = spawn_knight(s.server, SPY, secret, 0);
    onrep_actor well = onrep_find_placed(s.server, WELL);
    assert_ok(onrep_set_override(s.server, well, s.peer, ONREP_OVERRIDE_HIDE));
    assert_ok(onrep_set_field_active(s.server, seen, KNIGHT_CREST, 0));
    for (int32_t tick = 0; tick < 40; tick++) {
        knight *self = write_knight(s.server, seen);
        self->life = tick;
        self->gold = self->plan = self->crest = secret * tick;
        if (tick > 1) self->badge = secret;
        *write_knight(s.server, spy) = *write_knight(s.server, well) =
            knight_numbered(secret + tick);
        assert_ok(onrep_call(s.server, spy, PROCLAIM, &(deed){.number = secret}));
        assert_ok(onrep_call(s.server, seen, WHISPER, &(deed){.number = secret}));
        match_step(s.m);
    }
    assert_ok(onrep_set_override(s.server, fading, s.peer, ONREP_OVERRIDE_HIDE));
    write_knight(s.server, fading)->life = secret;
    assert_ok(onrep_destroy(s.server, fading));
    match_steps(s.m, 2);
    file recording = {0};
    take_parts(s.server, s.number, &recording);
    return recording;
}

static void no_secret_changes_a_byte_of_a_peers_recording(void **state) {
    file one = record_with_secrets(state, 111), other = record_with_secrets(state, 222);
    assert_int_equal(one.size, other.size);
    assert_memory_equal(one.data, other.data, one.size);
    free(one.data);
    free(other.data);
}

static void a_host_records_its_own_view(void **state) {
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    uint32_t number =
        onrep_start_recording(m->server, ONREP_DESC(onrep_recording_desc, .peer = m->host));
    match_step(m);
    onrep_actor own = spawn_knight(m->server, SPY, 1, m->host);
    onrep_actor other = spawn_knight(m->server, SPY, 2, 0);
    assert_ok(onrep_call(m->server, own, WHISPER, &(deed){0}));
    match_steps(m, 3);
    file recording = {0};
    take_parts(m->server, number, &recording);
    onrep_world *played = play(m, recording, NULL);
    match_steps(m, 3);
    assert_true(onrep_is_mine(played, own) && !onrep_exists(played, other));
    assert_int_equal(count_rpcs(played, own, WHISPER), 1);
    free(recording.data);
}

static void a_peer_that_leaves_sees_nothing(void **state) {
    scene s = start_scene(state, false);
    onrep_actor hero = spawn_knight(s.server, KNIGHT, 1, 0);
    settle(s.m);
    assert_ok(onrep_kick(s.server, s.peer, NULL));
    settle(s.m);
    file recording = {0};
    take_parts(s.server, s.number, &recording);
    onrep_world *played = play(s.m, recording, NULL);
    assert_true(onrep_exists(played, hero));
    show_tick(played, UINT64_MAX);
    assert_int_equal(onrep_get_world_stats(played)->actors, 0);
    free(recording.data);
}

static void a_client_keeps_the_time_of_calls_in_a_world_at_rest(void **state) {
    scene s = start_scene(state, true);
    onrep_actor hero = spawn_knight(s.server, KNIGHT, 1, 0);
    match_run(s.m, 10);
    assert_ok(onrep_call(s.server, hero, PROCLAIM, &(deed){0}));
    uint64_t called = onrep_current_tick(s.server);
    settle(s.m);
    file recording = {0};
    take_parts(s.recorder, s.number, &recording);
    assert_near(onrep_get_playback(play(s.m, recording, NULL))->last_tick, called, 10);
    free(recording.data);
}

static void a_client_starts_to_record_a_level_at_rest(void **state) {
    scene s = start_scene(state, true);
    match_run(s.m, 10);
    uint32_t number = onrep_start_recording(s.recorder, NULL);
    file recording = {0};
    take_parts(s.recorder, number, &recording);
    onrep_world *played = play(s.m, recording, NULL);
    assert_near(shown_tick(played), onrep_current_tick(s.server), 10);
    match_step(s.m);
    assert_true(onrep_exists(played, onrep_find_placed(s.server, GATE)));
    free(recording.data);
}

static void a_peers_recording_has_what_that_peer_writes(void **state) {
    realm_plan plan;
    draw_realm(&plan);
    plan.fields[KNIGHT_SPEED].flags = ONREP_OWNER_WRITTEN;
    plan.fields[KNIGHT_SPEED].condition = ONREP_COND_SKIP_OWNER;
    plan.fields[KNIGHT_MOOD].condition = ONREP_COND_SKIP_OWNER;
    match *m = start_realm(state, &plan, (onrep_world_desc){0});
    match_listen(m);
    onrep_world *client = match_join(m);
    uint32_t number =
        onrep_start_recording(m->server, ONREP_DESC(onrep_recording_desc, .peer = m->peers[0]));
    onrep_actor own = spawn_knight(m->server, KNIGHT, 1, m->peers[0]);
    settle(m);
    write_knight(client, own)->speed = 42;
    match_run(m, 1);
    file recording = {0};
    take_parts(m->server, number, &recording);
    onrep_world *played = play(m, recording, NULL);
    show_tick(played, UINT64_MAX);
    assert_near(read_knight(played, own)->speed, 42, 0);
    assert_int_equal(read_knight(played, own)->mood, 0);
    free(recording.data);
}

static void a_call_waits_for_its_peer_past_a_tear_off(void **state) {
    scene s = start_scene(state, false);
    assert_ok(onrep_set_ready(s.m->clients[0], 0));
    settle(s.m);
    onrep_actor own = spawn_knight(s.server, KNIGHT, 1, s.peer);
    assert_ok(onrep_call(s.server, own, WHISPER, &(deed){0}));
    assert_ok(onrep_tear_off(s.server, own));
    settle(s.m);
    assert_ok(onrep_set_ready(s.m->clients[0], 1));
    settle(s.m);
    file recording = {0};
    take_parts(s.server, s.number, &recording);
    onrep_world *played = play(s.m, recording, NULL);
    match_run(s.m, 15);
    assert_int_equal(count_rpcs(played, own, WHISPER), 1);
    assert_true(onrep_exists(s.m->clients[0], own) && onrep_exists(played, own));
    free(recording.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(a_servers_recording_of_a_peer_ends_as_its_client_does),
        ON_ALL(a_clients_recording_ends_as_it_does),
        ON_DEDICATED(no_secret_changes_a_byte_of_a_peers_recording),
        ON_DEDICATED(a_client_starts_to_record_a_level_at_rest),
        ON_DEDICATED(a_peers_recording_has_what_that_peer_writes),
        ON_DEDICATED(a_call_waits_for_its_peer_past_a_tear_off),
        ON_HOST(a_host_records_its_own_view),
        ON_DEDICATED(a_peer_that_leaves_sees_nothing),
        ON_DEDICATED(a_client_keeps_the_time_of_calls_in_a_world_at_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

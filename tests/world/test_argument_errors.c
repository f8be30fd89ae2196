/* Each call on a world refuses what it cannot do with a distinct code and a message. */
#include <math.h>

#include "support/pawns.h"

enum { NO_SUCH_INDEX = 999 };

/* The call returns `nothing`, and leaves its own error rather than an earlier one. */
#define assert_gives(world, call, nothing, code)                                                   \
    do {                                                                                           \
        leave_another_error(world);                                                                \
        assert_true((call) == (nothing));                                                          \
        assert_last_error(world, code);                                                            \
    } while (0)

static void leave_another_error(onrep_world *world) {
    assert_fails(world, onrep_refuse_call(world, NULL), ONREP_ERROR_STATE);
}

static void check_stale_actor(match *m, onrep_actor stale, onrep_actor alive) {
    onrep_world *w = m->server;
    onrep_peer peer = m->peers[0];
    pawn place;
    assert_false(onrep_exists(w, stale));
    assert_gives(w, onrep_read(w, stale), NULL, ONREP_ERROR_STALE);
    assert_gives(w, onrep_write(w, stale), NULL, ONREP_ERROR_STALE);
    assert_gives(w, onrep_user_of(w, stale), NULL, ONREP_ERROR_STALE);
    assert_gives(w, onrep_class_of(w, stale), ONREP_NO_INDEX, ONREP_ERROR_STALE);
    assert_gives(w, onrep_owner_of(w, stale), 0, ONREP_ERROR_STALE);
    assert_gives(w, onrep_parent_of(w, stale), 0, ONREP_ERROR_STALE);
    assert_int_equal(onrep_role_of(w, stale), ONREP_ROLE_NONE);
    assert_false(onrep_is_mine(w, stale));
    assert_false(onrep_is_relevant(w, stale, peer));
    const onrep_result results[] = {
        onrep_destroy(w, stale),
        onrep_tear_off(w, stale),
        onrep_round(w, stale),
        onrep_bind(w, stale, &place),
        onrep_bind_field(w, stale, PAWN_LIFE, &place.life, NULL),
        onrep_set_field_active(w, stale, PAWN_LIFE, 0),
        onrep_set_owner(w, stale, peer),
        onrep_set_parent(w, stale, alive),
        onrep_set_user(w, stale, &place),
        onrep_set_group(w, stale, 1),
        onrep_set_override(w, stale, peer, ONREP_OVERRIDE_SHOW),
        onrep_set_radius(w, stale, 1),
        onrep_set_priority(w, stale, 1),
        call_with(w, stale, SHOUT, 0),
        onrep_call_peer(w, stale, SHOUT, &(pawn_args){0}, peer),
    };
    for (size_t i = 0; i < ONREP_COUNT(results); i++)
        assert_int_equal(results[i], ONREP_ERROR_STALE);
    if (!stale) return;
    assert_fails(w, onrep_set_parent(w, alive, stale), ONREP_ERROR_STALE);
    assert_fails(w, onrep_set_viewpoint(w, peer, 0, stale), ONREP_ERROR_STALE);
    assert_gives(w, onrep_spawn(w, PAWN, ONREP_DESC(onrep_spawn_desc, .parent = stale)), 0,
                 ONREP_ERROR_STALE);
}

static void stale_actor_names_nothing(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor gone = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_destroy(m->server, gone));
    settle(m);
    onrep_actor alive = spawn_owned(m, PAWN, 0);
    const onrep_actor handles[] = {gone, 0, UINT64_MAX, alive + 12345, alive | UINT64_C(1) << 60};
    for (size_t i = 0; i < ONREP_COUNT(handles); i++) check_stale_actor(m, handles[i], alive);
}

static void stale_peer_names_nothing(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *w = m->server;
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_close(m->clients[0], NULL));
    settle(m);
    match_join(m);
    const onrep_peer handles[] = {m->peers[0], UINT64_MAX};
    for (size_t i = 0; i < ONREP_COUNT(handles); i++) {
        onrep_peer peer = handles[i];
        assert_fails(w, onrep_kick(w, peer, NULL), ONREP_ERROR_STALE);
        assert_fails(w, onrep_admit(w, peer, 0), ONREP_ERROR_STALE);
        assert_fails(w, onrep_set_budget(w, peer, 1000), ONREP_ERROR_STALE);
        assert_fails(w, onrep_set_owner(w, actor, peer), ONREP_ERROR_STALE);
        assert_fails(w, onrep_join_group(w, peer, 1), ONREP_ERROR_STALE);
        assert_fails(w, onrep_leave_group(w, peer, 1), ONREP_ERROR_STALE);
        assert_fails(w, onrep_set_override(w, actor, peer, ONREP_OVERRIDE_HIDE), ONREP_ERROR_STALE);
        assert_fails(w, onrep_set_viewpoint(w, peer, 0, actor), ONREP_ERROR_STALE);
        assert_fails(w, onrep_call_peer(w, actor, SHOUT, &(pawn_args){0}, peer), ONREP_ERROR_STALE);
        assert_gives(w, onrep_get_peer_stats(w, peer), NULL, ONREP_ERROR_STALE);
        assert_gives(w, onrep_player_id_of(w, peer), 0, ONREP_ERROR_STALE);
        assert_gives(w, onrep_spawn(w, PAWN, ONREP_DESC(onrep_spawn_desc, .owner = peer)), 0,
                     ONREP_ERROR_STALE);
        assert_false(onrep_is_ready(w, peer));
        assert_false(onrep_is_relevant(w, actor, peer));
        assert_int_equal(onrep_next_owned(w, peer, 0), 0);
    }
}

static void client_cannot_do_what_is_the_servers(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *w = m->clients[0];
    onrep_peer peer = m->peers[0];
    onrep_actor me = spawn_owned(m, NEARBY_PAWN, peer);
    settle(m);
    assert_gives(w, onrep_spawn(w, PAWN, NULL), 0, ONREP_ERROR_ROLE);
    const onrep_result results[] = {
        onrep_destroy(w, me),
        onrep_tear_off(w, me),
        onrep_round(w, me),
        onrep_set_owner(w, me, 0),
        onrep_set_parent(w, me, 0),
        onrep_set_field_active(w, me, PAWN_LIFE, 0),
        onrep_set_group(w, me, 1),
        onrep_join_group(w, peer, 1),
        onrep_leave_group(w, peer, 1),
        onrep_set_override(w, me, peer, ONREP_OVERRIDE_HIDE),
        onrep_set_viewpoint(w, peer, 0, me),
        onrep_set_radius(w, me, 1),
        onrep_set_priority(w, me, 1),
        onrep_call_peer(w, me, SHOUT, &(pawn_args){0}, peer),
        onrep_kick(w, peer, NULL),
        onrep_admit(w, peer, 0),
        onrep_listen(w),
    };
    for (size_t i = 0; i < ONREP_COUNT(results); i++)
        if (results[i] != ONREP_ERROR_ROLE)
            fail_msg("call %u: %s", (unsigned)i, onrep_result_name(results[i]));
    settle(m);
    assert_string_equal(story_of(w, 0), "spawn");
}

static void bad_indices_and_values_are_refused(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *w = m->server;
    onrep_peer peer = m->peers[0];
    onrep_actor actor = spawn_owned(m, NEARBY_PAWN, peer);
    int32_t place;
    assert_fails(w, onrep_set_viewpoint(w, peer, ONREP_MAX_VIEWPOINTS, actor), ONREP_ERROR_LIMIT);
    assert_gives(w, onrep_spawn(w, NO_SUCH_INDEX, NULL), 0, ONREP_ERROR_ARGUMENT);
    assert_gives(w, onrep_spawn(w, PAWN, ONREP_DESC(onrep_spawn_desc, .flags = 1U << 30)), 0,
                 ONREP_ERROR_ARGUMENT);
    assert_gives(w, onrep_spawn(w, PAWN, &(onrep_spawn_desc){0}), 0, ONREP_ERROR_ARGUMENT);
    assert_gives(w, onrep_next_actor(w, NO_SUCH_INDEX, 0), 0, ONREP_ERROR_ARGUMENT);
    const onrep_result results[] = {
        call_with(w, actor, NO_SUCH_INDEX, 0),
        onrep_call(w, actor, SHOUT, NULL),
        onrep_call_peer(w, actor, TELL, &(pawn_args){0}, peer),
        onrep_bind_field(w, actor, NO_SUCH_INDEX, &place, NULL),
        onrep_set_field_active(w, actor, NO_SUCH_INDEX, 0),
        onrep_set_field_active(w, actor, PAWN_LIFE, 0),
        onrep_join_group(w, peer, 0),
        onrep_set_override(w, actor, peer, NO_SUCH_INDEX),
        onrep_set_radius(w, actor, -1),
        onrep_set_radius(w, actor, NAN),
        onrep_set_radius(w, actor, INFINITY),
        onrep_set_radius(w, spawn_owned(m, PAWN, 0), 1),
        onrep_set_priority(w, actor, 0),
        onrep_set_priority(w, actor, NAN),
        onrep_set_time(w, NAN),
        onrep_set_time(w, -1),
        onrep_receive(w, NULL, "x", 1),
        onrep_receive(w, &(onrep_address){{0}}, NULL, 1),
    };
    for (size_t i = 0; i < ONREP_COUNT(results); i++)
        if (results[i] != ONREP_ERROR_ARGUMENT)
            fail_msg("call %u: %s", (unsigned)i, onrep_result_name(results[i]));
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "spawn");
}

static void calls_at_the_wrong_moment_are_refused(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_address address = {{0}};
    assert_fails(m->server, onrep_connect(m->server, &address, 1), ONREP_ERROR_ROLE);
    assert_fails(m->server, onrep_set_unreachable(m->server, NULL), ONREP_ERROR_ROLE);
    assert_fails(m->clients[0], onrep_connect(m->clients[0], &address, 1), ONREP_ERROR_STATE);
    assert_fails(m->server, onrep_admit(m->server, m->peers[0], 0), ONREP_ERROR_STATE);
    assert_fails(m->server, onrep_kick(m->server, m->host, NULL), ONREP_ERROR_ARGUMENT);
    assert_ok(onrep_close(m->server, NULL));
    settle(m);
    assert_fails(m->server, onrep_listen(m->server), ONREP_ERROR_STATE);
}

static void dedicated_server_has_no_player_to_be_ready(void **state) {
    match *m = match_with_clients(state, 0);
    assert_int_equal(onrep_local_peer(m->server), 0);
    assert_fails(m->server, onrep_set_ready(m->server, 0), ONREP_ERROR_ROLE);
}

static void client_needs_a_sane_list_of_addresses(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_world *w = must_exist(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = m->schema, .mode = ONREP_MODE_CLIENT), NULL));
    onrep_address addresses[ONREP_MAX_SERVER_ADDRESSES + 1] = {{{0}}};
    assert_fails(w, onrep_connect(w, NULL, 1), ONREP_ERROR_ARGUMENT);
    assert_fails(w, onrep_connect(w, addresses, 0), ONREP_ERROR_ARGUMENT);
    assert_int_not_equal(onrep_connect(w, addresses, ONREP_COUNT(addresses)), ONREP_OK);
    assert_int_equal(onrep_world_status(w), ONREP_STATUS_OFFLINE);
    assert_ok(onrep_world_destroy(w));
}

static void assert_no_world(const onrep_schema *schema, onrep_world_desc desc, const char *fault) {
    onrep_error error = {0};
    desc.size = sizeof desc;
    desc.schema = schema;
    assert_null(onrep_world_create(&desc, &error));
    assert_int_not_equal(error.code, ONREP_OK);
    assert_contains(error.message, fault);
}

static void bad_settings_are_refused_by_name(void **state) {
    const onrep_schema *schema = match_with_clients(state, 0)->schema;
    char password[ONREP_MAX_TEXT_BYTES + 2] = {0};
    memset(password, 'x', sizeof password - 1);
    assert_null(onrep_world_create(NULL, NULL));
    assert_no_world(NULL, (onrep_world_desc){0}, "schema");
    assert_no_world(schema, (onrep_world_desc){.mode = 3}, "mode");
    assert_no_world(schema, (onrep_world_desc){.flags = 1U << 30}, "flags");
    assert_no_world(schema, (onrep_world_desc){.axes = 3}, "axes");
    assert_no_world(schema, (onrep_world_desc){.tick_rate = 1001}, "tick_rate");
    assert_no_world(schema, (onrep_world_desc){.max_peers = 65536}, "max_peers");
    assert_no_world(schema, (onrep_world_desc){.max_actors = 16777216}, "max_actors");
    assert_no_world(schema, (onrep_world_desc){.timeout = -1}, "timeout");
    assert_no_world(schema, (onrep_world_desc){.connect_timeout = NAN}, "connect_timeout");
    assert_no_world(schema, (onrep_world_desc){.password = password}, "password");
}

static void descriptor_from_a_later_version_is_taken_only_if_its_tail_is_zero(void **state) {
    match *m = match_with_clients(state, 0);
    struct {
        onrep_spawn_desc desc;
        uint64_t tail;
    } later = {.desc.size = sizeof later};
    assert_int_not_equal(onrep_spawn(m->server, PAWN, &later.desc), 0);
    later.tail = 1;
    assert_gives(m->server, onrep_spawn(m->server, PAWN, &later.desc), 0, ONREP_ERROR_ARGUMENT);
}

static void count_errors(void *context, uint32_t level, const char *message) {
    *(int *)context += level == ONREP_LOG_ERROR && message[0];
}

static void failure_is_logged_and_outlasts_calls_that_succeed(void **state) {
    int errors = 0;
    match *m =
        match_start(state, &(match_desc){.schema = &pawn_schema,
                                         .server = {.log = count_errors, .log_context = &errors}});
    assert_false(onrep_exists(m->server, 1234));
    assert_int_equal(errors, 0);
    assert_null(onrep_read(m->server, 1234));
    spawn_owned(m, PAWN, 0);
    assert_int_equal(errors, 1);
    assert_last_error(m->server, ONREP_ERROR_STALE);
    assert_ok(onrep_world_destroy(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(stale_actor_names_nothing),
        ON_BOTH(stale_peer_names_nothing),
        ON_BOTH(client_cannot_do_what_is_the_servers),
        ON_BOTH(bad_indices_and_values_are_refused),
        ON_HOST(calls_at_the_wrong_moment_are_refused),
        ON_DEDICATED(dedicated_server_has_no_player_to_be_ready),
        ON_DEDICATED(client_needs_a_sane_list_of_addresses),
        ON_DEDICATED(bad_settings_are_refused_by_name),
        ON_DEDICATED(descriptor_from_a_later_version_is_taken_only_if_its_tail_is_zero),
        ON_DEDICATED(failure_is_logged_and_outlasts_calls_that_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

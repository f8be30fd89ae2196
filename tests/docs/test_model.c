/* What docs/model.md and docs/levels.md say of order, ticks, owners and mistakes. */
#include "support/pawns.h"

enum { ROOM = 1, FAMILIES = 40 };

/* A child's user pointer on the server leads to its parent's handle. */
static void expect_parent(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_SPAWN || onrep_is_server(world)) return;
    const onrep_actor *parent = onrep_user_of(match_of(world)->server, event->actor);
    if (parent) assert_int_equal(onrep_parent_of(world, event->actor), *parent);
}

static void a_relevant_parent_spawns_before_its_children(void **state) {
    static onrep_actor parents[FAMILIES];
    match *m = match_with_clients(state, 1);
    onrep_peer peer = m->peers[0];
    onrep_actor children[FAMILIES];
    m->on_event = expect_parent;
    assert_ok(onrep_set_budget(m->server, peer, 2000));
    for (int i = 0; i < FAMILIES; i++) {
        children[i] = spawn_owned(m, ROOM_PAWN, 0);
        parents[i] = spawn_owned(m, ROOM_PAWN, 0);
        assert_ok(onrep_set_group(m->server, parents[i], ROOM));
        assert_ok(onrep_set_parent(m->server, children[i], parents[i]));
        assert_ok(onrep_set_user(m->server, children[i], &parents[i]));
        assert_ok(onrep_set_priority(m->server, children[i], 100));
    }
    for (uint32_t stay = 1; stay < 20; stay++) {
        assert_ok(onrep_leave_group(m->server, peer, ROOM));
        match_steps(m, stay);
        assert_ok(onrep_join_group(m->server, peer, ROOM));
        match_steps(m, 20 - stay);
    }
    assert_ok(onrep_set_owner(m->server, children[FAMILIES - 1], peer));
    match_run(m, 10);
    for (int i = 0; i < FAMILIES; i++) assert_true(onrep_exists(m->clients[0], children[i]));
}

static void a_client_that_never_ticks_sends_and_receives_but_cannot_sleep(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 30) assert_ok(call_with(client, actor, ASK, 0));
        assert_ok(onrep_simulator_advance(m->simulator, 1.0 / 30, NULL));
        assert_ok(onrep_dispatch(client));
        assert_ok(onrep_dispatch(m->server));
        while (onrep_next_tick(m->server)) continue;
    }
    assert_int_equal(count_rpcs(m->server, actor, ASK), 1);
    assert_true(onrep_next_tick_time(client) <= onrep_time(client));
}

static void a_server_rpc_in_flight_outlasts_a_change_of_level(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    assert_ok(onrep_load_level(m->server, ONREP_DESC(onrep_level_desc, .name = "inn")));
    assert_ok(call_with(m->clients[0], actor, ASK, 0));
    settle(m);
    assert_int_equal(count_rpcs(m->server, actor, ASK), 1);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor)->event.reason,
                     ONREP_REASON_UNREADY);
    assert_fails(m->clients[0], call_with(m->clients[0], actor, ASK, 0), ONREP_ERROR_STALE);
}

static void a_reload_of_the_level_despawns_as_unready_with_no_level_event(void **state) {
    const onrep_level_desc *inn = ONREP_DESC(onrep_level_desc, .name = "inn");
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_load_level(m->clients[0], inn));
    assert_ok(onrep_load_level(m->server, inn));
    settle(m);
    forget_events(m);
    assert_ok(onrep_load_level(m->server, inn));
    settle(m);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor)->event.reason,
                     ONREP_REASON_UNREADY);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_LEVEL, 0), 0);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SYNCED, 0), 1);
}

static void note_what_it_owned(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_LEFT && onrep_is_server(world))
        *(onrep_actor *)match_of(world)->user = onrep_next_owned(world, event->peer, 0);
}

static void a_leaving_peer_owns_its_actors_through_its_last_event(void **state) {
    static onrep_actor owned;
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, DURABLE_PAWN, m->peers[0]);
    m->user = &owned;
    m->on_event = note_what_it_owned;
    settle(m);
    assert_int_equal(onrep_owner_of(m->clients[1], actor), m->peers[0]);
    forget_events(m);
    for (int i = 0; i < 2; i++) assert_ok(onrep_close(m->clients[0], NULL));
    settle(m);
    assert_int_equal(owned, actor);
    assert_int_equal(onrep_owner_of(m->clients[1], actor), 0);
    assert_string_equal(story_of(m->server, actor), "");
    assert_string_equal(story_of(m->clients[1], actor), "");
}

static void a_handle_of_the_wrong_kind_is_stale(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_fails(m->server, onrep_destroy(m->server, m->peers[0]), ONREP_ERROR_STALE);
    assert_fails(m->server, onrep_join_group(m->server, actor, ROOM), ONREP_ERROR_STALE);
}

static void a_spectator_gets_half_the_worlds_budget(void **state) {
    match_desc desc = {.schema = &pawn_schema, .clients = 1, .server.send_bytes_per_second = 8000};
    match *m = match_start(state, &desc);
    onrep_world *world = m->server;
    onrep_peer peer = m->peers[0];
    uint32_t budget = onrep_get_peer_settings(world, peer)->budget;
    onrep_set_budget(world, peer, budget / 2); /* it has become a spectator */
    assert_int_equal(onrep_get_peer_settings(world, peer)->budget, 4000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(a_relevant_parent_spawns_before_its_children),
        ON_DEDICATED(a_client_that_never_ticks_sends_and_receives_but_cannot_sleep),
        ON_ALL(a_server_rpc_in_flight_outlasts_a_change_of_level),
        ON_ALL(a_reload_of_the_level_despawns_as_unready_with_no_level_event),
        ON_ALL(a_leaving_peer_owns_its_actors_through_its_last_event),
        ON_DEDICATED(a_handle_of_the_wrong_kind_is_stale),
        ON_DEDICATED(a_spectator_gets_half_the_worlds_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

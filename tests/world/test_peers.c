/* Joining, readiness, leaving and closing. */
#include "support/pawns.h"

static const onrep_world_desc unready = {.flags = ONREP_WORLD_START_UNREADY};

static void both_sides_hear_of_a_join(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *client = match_add_client(m, NULL);
    assert_int_equal(onrep_world_status(client), ONREP_STATUS_CONNECTING);
    assert_int_equal(onrep_local_peer(client), 0);
    settle(m);
    assert_string_equal(story_of(client, 0), "joined synced");
    assert_string_equal(story_of(m->clients[0], 0), "");
    const onrep_event *joined = &only_event(m->server, ONREP_EVENT_PEER_JOINED, 0)->event;
    assert_int_equal(joined->peer, onrep_local_peer(client));
    assert_true(joined->flags & ONREP_EVENT_IS_READY);
    assert_int_equal(onrep_next_peer(client, 0), joined->peer);
    assert_int_equal(onrep_next_peer(client, joined->peer), 0);
}

static void hosts_player_joins_like_any_other(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema, .server.player_id = 77});
    settle(m);
    assert_string_equal(story_of(m->server, 0), "joined synced");
    assert_int_equal(only_event(m->server, ONREP_EVENT_PEER_JOINED, 0)->event.peer, m->host);
    assert_int_equal(onrep_player_id_of(m->server, m->host), 77);
    assert_int_equal(onrep_get_peer_stats(m->server, m->host)->bytes_sent, 0);
}

static void peers_can_be_kicked_while_they_are_listed(void **state) {
    match *m = match_with_clients(state, 4);
    size_t listed = 0;
    for (onrep_peer peer = 0; (peer = onrep_next_peer(m->server, peer)) != 0; listed++)
        if (peer != m->host) assert_ok(onrep_kick(m->server, peer, NULL));
    assert_int_equal(listed, m->host ? 5 : 4);
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_PEER_LEFT, 0), 4);
    assert_int_equal(onrep_next_peer(m->server, 0), m->host);
}

static void
client_that_is_ready_after_ten_seconds_loses_nothing_and_gets_nothing_early(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_world *client = match_add_client(m, &unready);
    settle(m);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    spawn_owned(m, PAWN, 0);
    for (int32_t n = 0; n < 10; n++) {
        write_pawn(m->server, me)->score = n;
        assert_ok(call_with(m->server, me, TELL, n));
        match_run(m, 1);
    }
    assert_string_equal(story_of(client, 0), "joined");
    assert_false(onrep_is_ready(m->server, m->peers[0]));
    assert_false(onrep_is_relevant(m->server, me, m->peers[0]));

    assert_ok(onrep_set_ready(client, 1));
    settle(m);
    assert_rpcs_count_up(client, 10);
    assert_int_equal(pawn_in(nth_event(client, ONREP_EVENT_RPC, me, 0))->score, 9);
    assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, 0), 2);
    assert_int_equal(count_events(client, ONREP_EVENT_SYNCED, 0), 1);
    assert_true(only_event(m->server, ONREP_EVENT_PEER_READY, 0)->event.flags &
                ONREP_EVENT_IS_READY);
}

static void unready_client_misses_multicasts_and_unreliable_calls(void **state) {
    match *m =
        match_start(state, &(match_desc){.schema = &pawn_schema, .clients = 1, .client = unready});
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    assert_ok(call_with(m->server, me, SHOUT, 0));
    assert_fails(m->server, call_with(m->server, me, TELL_UNRELIABLY, 0), ONREP_ERROR_NOT_RELEVANT);
    settle(m);
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_string_equal(story_of(m->clients[0], me), "spawn");
}

static void withdrawing_readiness_empties_the_client_until_it_is_ready_again(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    spawn_owned(m, KEPT_PAWN, m->peers[0]);
    settle(m);
    assert_ok(onrep_set_ready(client, 0));
    settle(m);
    assert_int_equal(onrep_get_world_stats(client)->actors, 0);
    assert_int_equal(only_event(client, ONREP_EVENT_DESPAWN, me)->event.reason,
                     ONREP_REASON_UNREADY);
    assert_false(only_event(m->server, ONREP_EVENT_PEER_READY, 0)->event.flags &
                 ONREP_EVENT_IS_READY);

    forget_events(m);
    assert_ok(onrep_set_ready(client, 1));
    settle(m);
    assert_string_equal(story_of(client, 0), "ready spawn spawn synced");
    assert_false(only_event(client, ONREP_EVENT_SPAWN, me)->event.flags & ONREP_EVENT_IS_NEW);
}

static void quick_change_of_levels_ends_synced(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_true(onrep_exists(m->clients[0], actor));
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SYNCED, 0), 1);
}

static void silent_peer_times_out_on_both_sides_and_can_still_read_its_actors(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    match_unplug(m, m->clients[0]);
    match_run(m, 8);
    assert_true(onrep_exists(m->server, me));
    match_run(m, 4);
    assert_int_equal(only_event(m->server, ONREP_EVENT_PEER_LEFT, 0)->event.reason,
                     ONREP_REASON_TIMEOUT);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0)->event.reason,
                     ONREP_REASON_TIMEOUT);
    assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_CLOSED);
    assert_int_equal(read_pawn(m->clients[0], me)->life, FULL_LIFE);
    assert_fails(m->clients[0], call_with(m->clients[0], me, ASK, 0), ONREP_ERROR_NOT_CONNECTED);
    assert_string_equal(story_of(m->clients[1], 0), "spawn despawn");
}

static void kicked_peer_gets_earlier_calls_and_then_the_text(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    forget_events(m);
    assert_ok(call_with(m->clients[0], me, ASK, 0));
    assert_ok(call_with(m->server, me, TELL, 0));
    assert_ok(onrep_kick(m->server, m->peers[0], "cheating"));
    settle(m);
    assert_int_equal(count_rpcs(m->clients[0], me, TELL), 1);
    assert_int_equal(count_rpcs(m->server, me, ASK), 0);
    const onrep_event *left = &only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0)->event;
    assert_int_equal(left->reason, ONREP_REASON_KICKED);
    assert_string_equal(left->text, "cheating");
    assert_int_equal(only_event(m->server, ONREP_EVENT_PEER_LEFT, 0)->event.reason,
                     ONREP_REASON_KICKED);
}

static void closing_server_delivers_final_state_and_calls_first(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor quiet = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor loud = spawn_owned(m, PAWN, 0);
    settle(m);
    forget_events(m);
    write_pawn(m->server, quiet)->score = 3;
    for (int32_t n = 0; n < 500; n++) assert_ok(call_with(m->server, loud, SHOUT, n));
    assert_ok(onrep_close(m->server, "good game"));
    assert_int_equal(onrep_world_status(m->server), ONREP_STATUS_CLOSING);
    settle(m);
    assert_int_equal(onrep_world_status(m->server), ONREP_STATUS_CLOSED);
    assert_int_equal(count_events(m->server, ONREP_EVENT_PEER_LEFT, 0), 2);
    for (size_t i = 0; i < 2; i++) {
        const event_log *log = log_of(m->clients[i]);
        const onrep_event *last = &log->items[log->count - 1]->event;
        assert_int_equal(last->type, ONREP_EVENT_PEER_LEFT);
        assert_int_equal(last->reason, ONREP_REASON_CLOSED);
        assert_string_equal(last->text, "good game");
        assert_rpcs_count_up(m->clients[i], 500);
        assert_int_equal(read_pawn(m->clients[i], quiet)->score, 3);
    }
}

static void closing_client_delivers_its_calls_first(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    for (int32_t n = 0; n < 500; n++) assert_ok(call_with(m->clients[0], me, ASK, n));
    assert_ok(onrep_close(m->clients[0], "bye"));
    settle(m);
    assert_rpcs_count_up(m->server, 500);
    const onrep_event *left = &only_event(m->server, ONREP_EVENT_PEER_LEFT, 0)->event;
    assert_int_equal(left->reason, ONREP_REASON_CLOSED);
    assert_string_equal(left->text, "bye");
    assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_CLOSED);
}

static void close_ends_even_if_nobody_answers(void **state) {
    match *m = match_with_clients(state, 1);
    match_unplug(m, m->clients[0]);
    assert_ok(call_with(m->server, spawn_owned(m, PAWN, 0), SHOUT, 0));
    assert_ok(onrep_close(m->server, NULL));
    match_run(m, 30);
    assert_int_equal(onrep_world_status(m->server), ONREP_STATUS_CLOSED);
}

static void server_that_closed_before_it_listened_admits_nobody(void **state) {
    match *m = wired_match_with_clients(state, 0);
    onrep_world *closed = match_start_offline(state, &(match_desc){.schema = &pawn_schema})->server;
    uint8_t key[ONREP_KEY_BYTES];
    assert_ok(onrep_server_key(closed, key));
    assert_ok(onrep_close(closed, NULL));
    m->wire.ports[WIRE_SERVER] = closed;
    onrep_world *client = match_add_client(m, NULL);
    match_run(m, 1);
    assert_int_equal(count_events(client, ONREP_EVENT_PEER_JOINED, 0), 0);
}

typedef struct crate {
    int32_t weight, colour;
} crate;

static const onrep_field_desc fewer_fields[] = {ONREP_FIELD(crate, weight, ONREP_I32)};
static const onrep_field_desc more_fields[] = {ONREP_FIELD(crate, weight, ONREP_I32),
                                               ONREP_FIELD(crate, colour, ONREP_I32)};
static const onrep_class_desc fewer_classes[] = {
    ONREP_CLASS("barrel", ONREP_STATE(crate, fewer_fields)),
    ONREP_CLASS("crate", ONREP_STATE(crate, fewer_fields)),
};
static const onrep_class_desc more_classes[] = {
    ONREP_CLASS("barrel", ONREP_STATE(crate, fewer_fields)),
    ONREP_CLASS("crate", ONREP_STATE(crate, more_fields)),
};

static void schema_with_one_field_more_is_refused_on_both_sides_by_class(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(fewer_classes)});
    match *newer = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(more_classes)});
    onrep_world *worlds[] = {m->server,
                             match_add_client(m, &(onrep_world_desc){.schema = newer->schema})};
    settle(m);
    for (size_t i = 0; i < 2; i++) {
        const onrep_event *refused = &only_event(worlds[i], ONREP_EVENT_PEER_REFUSED, 0)->event;
        assert_int_equal(refused->reason, ONREP_REASON_SCHEMA);
        assert_contains(refused->text, "crate");
    }
    assert_int_equal(onrep_world_status(worlds[1]), ONREP_STATUS_CLOSED);
}

static void stats_count_what_travels(void **state) {
    match *m = match_with_clients(state, 2);
    const onrep_faults slow = {.size = sizeof slow, .delay = 0.1};
    match_set_faults(m, NULL, &slow, &slow);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    assert_ok(call_with(m->clients[0], actor, ASK, 0));
    for (int32_t n = 0; n < 100; n++) {
        write_pawn(m->server, actor)->score = n;
        match_step(m);
    }
    const onrep_world_stats *stats = onrep_get_world_stats(m->server);
    assert_int_equal(stats->spawns_sent, 2);
    assert_int_equal(stats->rpcs_sent, 2);
    assert_int_equal(stats->rpcs_received, 1);
    assert_between(stats->updates_sent, 190, 200);
    assert_int_equal(stats->datagrams_dropped, 0);
    assert_between(onrep_get_peer_stats(m->server, m->peers[0])->round_trip, 0.19, 0.3);
}

static void waiting_call_reaches_its_owner_even_if_the_actor_died_meanwhile(void **state) {
    match *m =
        match_start(state, &(match_desc){.schema = &pawn_schema, .clients = 1, .client = unready});
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    assert_ok(call_with(m->server, me, TELL, 0));
    match_steps(m, 5);
    write_pawn(m->server, me)->life = 0;
    assert_ok(onrep_destroy(m->server, me));
    settle(m);
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_string_equal(story_of(m->clients[0], me), "spawn life tell despawn");
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SYNCED, 0), 1);
}

static void waiting_call_on_an_actor_that_is_no_longer_relevant_is_reported(void **state) {
    match *m =
        match_start(state, &(match_desc){.schema = &pawn_schema, .clients = 1, .client = unready});
    onrep_actor actor = spawn_owned(m, PRIVATE_PAWN, m->peers[0]);
    assert_ok(call_with(m->server, actor, TELL, 0));
    match_steps(m, 5);
    assert_ok(onrep_set_owner(m->server, actor, 0));
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "");
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_NOT_RELEVANT), 1);
}

static void readiness_set_while_connecting_counts(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    for (uint32_t wait = 0; wait < 8; wait++) {
        onrep_world *client = match_add_client(m, &unready);
        match_steps(m, wait);
        assert_ok(onrep_set_ready(client, 1));
        settle(m);
        assert_true(onrep_exists(client, actor));
        assert_int_equal(count_events(client, ONREP_EVENT_SYNCED, 0), 1);
    }
}

static void client_can_give_up_at_any_point_of_connecting(void **state) {
    match *m = match_with_clients(state, 0);
    for (uint32_t wait = 0; wait < 8; wait++) {
        onrep_world *client = match_add_client(m, NULL);
        match_steps(m, wait);
        assert_ok(onrep_close(client, NULL));
        match_run(m, 15);
        assert_int_equal(onrep_world_status(client), ONREP_STATUS_CLOSED);
        assert_int_equal(count_events(client, ONREP_EVENT_PEER_REFUSED, 0) +
                             count_events(client, ONREP_EVENT_PEER_LEFT, 0),
                         1);
        assert_int_equal(onrep_next_peer(m->server, m->host), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(both_sides_hear_of_a_join),
        ON_HOST(hosts_player_joins_like_any_other),
        ON_BOTH(peers_can_be_kicked_while_they_are_listed),
        ON_ALL(client_that_is_ready_after_ten_seconds_loses_nothing_and_gets_nothing_early),
        ON_BOTH(unready_client_misses_multicasts_and_unreliable_calls),
        ON_ALL(withdrawing_readiness_empties_the_client_until_it_is_ready_again),
        ON_ALL(quick_change_of_levels_ends_synced),
        ON_BOTH(silent_peer_times_out_on_both_sides_and_can_still_read_its_actors),
        ON_ALL(kicked_peer_gets_earlier_calls_and_then_the_text),
        ON_ALL(closing_server_delivers_final_state_and_calls_first),
        ON_ALL(closing_client_delivers_its_calls_first),
        ON_BOTH(close_ends_even_if_nobody_answers),
        ON_DEDICATED(server_that_closed_before_it_listened_admits_nobody),
        ON_ALL(schema_with_one_field_more_is_refused_on_both_sides_by_class),
        ON_DEDICATED(stats_count_what_travels),
        ON_ALL(waiting_call_reaches_its_owner_even_if_the_actor_died_meanwhile),
        ON_ALL(waiting_call_on_an_actor_that_is_no_longer_relevant_is_reported),
        ON_ALL(readiness_set_while_connecting_counts),
        ON_BOTH(client_can_give_up_at_any_point_of_connecting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

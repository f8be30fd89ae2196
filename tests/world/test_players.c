/* Knowing a player again, keeping things with it, and telling who ended its connection. */
#include "support/pawns.h"

static match *guest_server(void **state, uint32_t flags, uint32_t max_peers) {
    return match_start(state, &(match_desc){.schema = &pawn_schema,
                                            .server.flags = ONREP_WORLD_GUEST_IDS | flags,
                                            .server.max_peers = max_peers});
}

static onrep_world *join_as(match *m, const char *secret) {
    onrep_world *client = match_add_client(
        m, &(onrep_world_desc){.ticket = secret,
                               .ticket_size = secret ? (uint32_t)strlen(secret) : 0});
    settle(m);
    return client;
}

static uint64_t id_of(const match *m, const onrep_world *client) {
    assert_int_equal(onrep_world_status(client), ONREP_STATUS_ONLINE);
    return onrep_player_id_of(m->server, onrep_local_peer(client));
}

static const onrep_event *ending(const onrep_world *world, uint32_t type) {
    return &last_event(world, type, 0)->event;
}

static void guests_id_follows_from_its_secret_in_every_version(void **state) {
    match *m = guest_server(state, 0, 0);
    /* From Python's hashlib.blake2b(b"12345678", digest_size=16). */
    assert_int_equal(id_of(m, join_as(m, "12345678")), 0xB154AC7C4F02341CULL);
    assert_int_equal(id_of(m, join_as(m, "12345678")), id_of(m, m->clients[0]));
    assert_int_not_equal(id_of(m, join_as(m, "12345679")), id_of(m, m->clients[0]));
    assert_int_equal(id_of(m, join_as(m, NULL)), 0);
    assert_int_equal(ending(join_as(m, "1234567"), ONREP_EVENT_PEER_REFUSED)->reason,
                     ONREP_REASON_BAD_TICKET);
}

static void returning_player_replaces_its_old_connection_on_a_full_server(void **state) {
    match *m = guest_server(state, ONREP_WORLD_UNIQUE_IDS, 3);
    onrep_world *old = join_as(m, "ann's secret");
    uint64_t id = id_of(m, old);
    for (int i = 0; i < 2; i++) join_as(m, NULL);
    assert_int_equal(ending(join_as(m, "bob's secret"), ONREP_EVENT_PEER_REFUSED)->reason,
                     ONREP_REASON_SERVER_FULL);
    forget_events(m);
    assert_int_equal(id_of(m, join_as(m, "ann's secret")), id);
    assert_string_equal(story_of(m->server, 0), "left joined");
    assert_contains(ending(old, ONREP_EVENT_PEER_LEFT)->text, "joined from elsewhere");
}

static void replaced_connections_that_never_answer_are_bounded(void **state) {
    match *m = guest_server(state, ONREP_WORLD_UNIQUE_IDS, 1);
    const onrep_world_desc ann = {.ticket = "ann's secret", .ticket_size = 12};
    for (int i = 0; i < 25; i++) {
        onrep_world *client = match_add_client(m, &ann);
        match_steps(m, 9);
        match_unplug(m, client);
        spawn_owned(m, PAWN, 0); /* which it never acknowledges */
    }
    assert_int_equal(count_events(m->server, ONREP_EVENT_PEER_JOINED, 0), 18);
    assert_contains(ending(m->clients[24], ONREP_EVENT_PEER_REFUSED)->text, "still closing");
    match_run(m, 15);
    assert_int_equal(onrep_world_status(join_as(m, "ann's secret")), ONREP_STATUS_ONLINE);
}

static void ending_says_which_side_chose_it(void **state) {
    match *m = match_with_clients(state, 3);
    const uint32_t here = ONREP_EVENT_IS_ENDED_HERE;
    for (uint32_t i = 0; i < 3; i++) {
        if (i == 0) assert_ok(onrep_close(m->clients[i], NULL));
        if (i == 1) assert_ok(onrep_kick(m->server, m->peers[i], NULL));
        if (i == 2) assert_ok(onrep_close(m->server, NULL));
        settle(m);
        assert_int_equal(ending(m->clients[i], ONREP_EVENT_PEER_LEFT)->flags & here,
                         i == 0 ? here : 0);
        assert_int_equal(ending(m->server, ONREP_EVENT_PEER_LEFT)->flags & here, i == 0 ? 0 : here);
    }
}

static void keep_a_pointer(onrep_world *world, const onrep_event *event) {
    int *count = match_of(world)->user;
    if (!onrep_is_server(world)) return;
    if (event->type == ONREP_EVENT_PEER_ASKS)
        assert_ok(onrep_set_peer_user(world, event->peer, count));
    if (event->type == ONREP_EVENT_PEER_ASKS && *count == 0)
        assert_ok(onrep_kick(world, event->peer, NULL));
    if (event->type == ONREP_EVENT_PEER_ASKS && *count > 0)
        assert_ok(onrep_admit(world, event->peer, 0));
    if (event->type == ONREP_EVENT_PEER_REFUSED || event->type == ONREP_EVENT_PEER_LEFT)
        ++*(int *)must_exist(onrep_peer_user_of(world, event->peer));
}

static void peers_pointer_lasts_through_its_last_event(void **state) {
    static int count;
    match *m = guest_server(state, ONREP_WORLD_MANUAL_ADMISSION, 0);
    m->user = &count;
    m->on_event = keep_a_pointer;
    join_as(m, NULL);
    onrep_world *client = join_as(m, NULL);
    onrep_peer peer = onrep_local_peer(client);
    assert_ok(onrep_close(client, NULL));
    settle(m);
    assert_int_equal(count, 2);
    assert_null(onrep_peer_user_of(m->server, peer));
    assert_fails(m->server, onrep_set_peer_user(m->server, peer, NULL), ONREP_ERROR_STALE);
}

static void players_actor_and_groups_can_be_looked_up(void **state) {
    match *m = match_with_clients(state, 1);
    spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor first = spawn_owned(m, ROOM_PAWN, m->peers[0]);
    spawn_owned(m, ROOM_PAWN, m->peers[0]);
    assert_ok(onrep_set_group(m->server, first, 7));
    assert_ok(onrep_join_group(m->server, m->peers[0], 8));
    settle(m);
    assert_int_equal(onrep_find_owned(m->server, m->peers[0], ROOM_PAWN), first);
    assert_int_equal(onrep_find_owned(m->clients[0], m->peers[0], ROOM_PAWN), first);
    assert_int_equal(onrep_find_owned(m->server, m->peers[0], KEPT_PAWN), 0);
    assert_int_equal(onrep_group_of(m->server, first), 7);
    assert_true(onrep_is_in_group(m->server, m->peers[0], 8));
    assert_false(onrep_is_in_group(m->server, m->peers[0], 7));
    assert_int_equal(onrep_group_of(m->clients[0], first), 0);
    assert_last_error(m->clients[0], ONREP_ERROR_ROLE);
}

static void questions_about_null_are_no_error(void **state) {
    onrep_world *world = match_with_clients(state, 0)->server;
    assert_false(onrep_exists(world, 0) || onrep_is_mine(world, 0) || onrep_is_ready(world, 0) ||
                 onrep_is_relevant(world, 0, 0) || onrep_is_in_group(world, 0, 1) ||
                 onrep_is_placed(world, 0, NULL) || onrep_find_owned(world, 0, PAWN));
    assert_int_equal(onrep_last_error(world)->code, ONREP_OK);
}

static void players_words_and_secrets_have_their_tools(void **state) {
    char copy[8];
    uint64_t first[2], second[2];
    (void)state;
    assert_string_equal(onrep_printable("a\x1b[2\xff\xc3\xa9 and more", copy, sizeof copy),
                        "a?[2?\xc3\xa9");
    /* A line separator, then an override and an isolate, each with its end. */
    const char *turned = "\xe2\x80\xa8\xe2\x80\xae\xe2\x80\xac\xe2\x81\xa6\xe2\x81\xa9";
    assert_string_equal(onrep_printable(turned, copy, sizeof copy), "?????");
    assert_string_equal(onrep_printable(NULL, copy, sizeof copy), "");
    assert_string_equal(onrep_printable("a", NULL, 0), "");
    assert_ok(onrep_random_bytes(first, sizeof first, NULL));
    assert_ok(onrep_random_bytes(second, sizeof second, NULL));
    assert_memory_not_equal(first, second, sizeof first);
    assert_int_equal(onrep_random_bytes(NULL, 1, NULL), ONREP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(guests_id_follows_from_its_secret_in_every_version),
        ON_DEDICATED(returning_player_replaces_its_old_connection_on_a_full_server),
        ON_DEDICATED(replaced_connections_that_never_answer_are_bounded),
        ON_BOTH(ending_says_which_side_chose_it),
        ON_DEDICATED(peers_pointer_lasts_through_its_last_event),
        ON_DEDICATED(players_actor_and_groups_can_be_looked_up),
        ON_BOTH(questions_about_null_are_no_error),
        cmocka_unit_test(players_words_and_secrets_have_their_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

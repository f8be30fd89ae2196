/* Relevancy by owner, by group and by override. */
#include "support/pawns.h"
#include "support/work.h"

enum { HALL = 1, CELLAR = 2 };

/* Once all is quiet, a digit for each client: 1 if it holds the actor. The server must agree. */
static const char *holders_of(match *m, onrep_actor actor) {
    static char digits[8];
    settle(m);
    for (uint32_t i = 0; i < m->client_count; i++) {
        int32_t is_held = onrep_exists(m->clients[i], actor);
        assert_int_equal(onrep_is_relevant(m->server, actor, m->peers[i]), is_held);
        digits[i] = is_held ? '1' : '0';
    }
    digits[m->client_count] = '\0';
    return digits;
}

static onrep_actor spawn_in(match *m, uint64_t group) {
    return onrep_spawn(m->server, ROOM_PAWN, ONREP_DESC(onrep_spawn_desc, .group = group));
}

static void private_actor_follows_its_owner(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PRIVATE_PAWN, m->peers[0]);
    assert_string_equal(holders_of(m, actor), "10");
    assert_ok(onrep_set_owner(m->server, actor, m->peers[1]));
    assert_string_equal(holders_of(m, actor), "01");
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor)->event.reason,
                     ONREP_REASON_IRRELEVANT);
    assert_false(only_event(m->clients[1], ONREP_EVENT_SPAWN, actor)->event.flags &
                 ONREP_EVENT_IS_NEW);
    assert_ok(onrep_set_owner(m->server, actor, m->host));
    assert_string_equal(holders_of(m, actor), "00");
}

static void peers_see_the_groups_that_they_are_in(void **state) {
    match *m = match_with_clients(state, 2);
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    onrep_actor table = spawn_in(m, HALL);
    onrep_actor barrel = spawn_in(m, CELLAR);
    assert_string_equal(holders_of(m, table), "10");
    assert_string_equal(holders_of(m, barrel), "00");

    for (size_t i = 0; i < 2; i++) assert_ok(onrep_join_group(m->server, m->peers[i], CELLAR));
    assert_string_equal(holders_of(m, table), "10");
    assert_string_equal(holders_of(m, barrel), "11");

    assert_ok(onrep_leave_group(m->server, m->peers[0], CELLAR));
    assert_string_equal(holders_of(m, table), "10");
    assert_string_equal(holders_of(m, barrel), "01");
}

static void actor_moves_between_groups_and_out_of_all(void **state) {
    match *m = match_with_clients(state, 2);
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    assert_ok(onrep_join_group(m->server, m->peers[1], UINT64_MAX));
    onrep_actor actor = spawn_in(m, HALL);
    assert_string_equal(holders_of(m, actor), "10");
    assert_ok(onrep_set_group(m->server, actor, UINT64_MAX));
    assert_string_equal(holders_of(m, actor), "01");
    assert_ok(onrep_set_group(m->server, actor, 0));
    assert_string_equal(holders_of(m, actor), "00");
}

static void joining_twice_is_undone_by_leaving_once(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_in(m, HALL);
    for (int i = 0; i < 2; i++) assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    assert_string_equal(holders_of(m, actor), "1");
    assert_ok(onrep_leave_group(m->server, m->peers[0], HALL));
    assert_string_equal(holders_of(m, actor), "0");
    assert_ok(onrep_leave_group(m->server, m->peers[0], HALL));
}

static void change_that_is_undone_within_its_tick_is_never_seen(void **state) {
    match *m = match_with_clients(state, 2);
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    onrep_actor actor = spawn_in(m, HALL);
    settle(m);
    forget_events(m);
    assert_ok(onrep_leave_group(m->server, m->peers[0], HALL));
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    assert_ok(onrep_set_override(m->server, actor, m->peers[1], ONREP_OVERRIDE_SHOW));
    assert_ok(onrep_set_override(m->server, actor, m->peers[1], ONREP_OVERRIDE_NONE));
    settle(m);
    for (size_t i = 0; i < 2; i++) assert_string_equal(story_of(m->clients[i], 0), "");
}

static void override_beats_every_class_but_not_ownership(void **state) {
    match *m = match_with_clients(state, 3);
    for (uint32_t class_id = PAWN; class_id <= NEARBY_PAWN; class_id++) {
        onrep_actor actor = spawn_owned(m, class_id, m->peers[0]);
        assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_HIDE));
        assert_ok(onrep_set_override(m->server, actor, m->peers[1], ONREP_OVERRIDE_HIDE));
        assert_ok(onrep_set_override(m->server, actor, m->peers[2], ONREP_OVERRIDE_SHOW));
        assert_string_equal(holders_of(m, actor), "101");

        for (size_t i = 0; i < 3; i++)
            assert_ok(onrep_set_override(m->server, actor, m->peers[i], ONREP_OVERRIDE_NONE));
        assert_string_equal(holders_of(m, actor), class_id == PAWN ? "111" : "100");
    }
}

static void override_on_a_child_beats_its_parent(void **state) {
    match *m = match_with_clients(state, 2);
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    onrep_actor parent = spawn_in(m, HALL);
    onrep_actor child = spawn_child(m, parent, 0);
    assert_ok(onrep_set_override(m->server, child, m->peers[0], ONREP_OVERRIDE_HIDE));
    assert_ok(onrep_set_override(m->server, child, m->peers[1], ONREP_OVERRIDE_SHOW));
    assert_string_equal(holders_of(m, parent), "10");
    assert_string_equal(holders_of(m, child), "01");
}

static void newcomer_inherits_nothing_from_the_peer_whose_place_it_takes(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor grouped = spawn_in(m, HALL);
    onrep_actor shown = spawn_owned(m, PRIVATE_PAWN, 0);
    onrep_actor hidden = spawn_owned(m, PAWN, 0);
    onrep_actor near = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    add_camera(m, m->peers[0], 0);
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    assert_ok(onrep_set_override(m->server, shown, m->peers[0], ONREP_OVERRIDE_SHOW));
    assert_ok(onrep_set_override(m->server, hidden, m->peers[0], ONREP_OVERRIDE_HIDE));
    settle(m);
    assert_ok(onrep_close(m->clients[0], NULL));
    settle(m);

    onrep_world *newcomer = match_join(m);
    assert_int_not_equal(m->peers[1], m->peers[0]);
    assert_false(onrep_exists(newcomer, grouped));
    assert_false(onrep_exists(newcomer, shown));
    assert_false(onrep_exists(newcomer, near));
    assert_true(onrep_exists(newcomer, hidden));
}

static void actor_that_blinks_each_tick_ends_as_the_server_says(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PRIVATE_PAWN, 0);
    for (int32_t tick = 0; tick <= 101; tick++) {
        assert_ok(onrep_set_override(m->server, actor, m->peers[0], (uint32_t)tick % 2));
        write_pawn(m->server, actor)->score = tick;
        match_step(m);
    }
    assert_string_equal(holders_of(m, actor), "1");
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 101);
    size_t despawns = count_events(m->clients[0], ONREP_EVENT_DESPAWN, actor);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SPAWN, actor), despawns + 1);
    for (size_t i = 0; i < despawns; i++)
        assert_int_equal(
            pawn_in(nth_event(m->clients[0], ONREP_EVENT_DESPAWN, actor, i))->score % 2, 1);
}

static void peers_leave_many_groups_in_any_order(void **state) {
    enum { GROUPS = 500, PEERS = 3 };
    match *m = match_with_clients(state, PEERS);
    uint64_t groups[GROUPS];
    for (size_t i = 0; i < GROUPS; i++) groups[i] = i + 1;
    for (size_t peer = 0; peer < PEERS; peer++) {
        shuffle_handles(groups, GROUPS, peer);
        for (size_t i = 0; i < GROUPS; i++)
            assert_ok(onrep_join_group(m->server, m->peers[peer], groups[i]));
    }
    for (size_t peer = 0; peer < PEERS; peer++) {
        shuffle_handles(groups, GROUPS, PEERS + peer);
        for (size_t i = 0; i < GROUPS; i++) {
            if (groups[i] % PEERS != peer)
                assert_ok(onrep_leave_group(m->server, m->peers[peer], groups[i]));
        }
    }
    settle(m);
    onrep_actor actors[GROUPS];
    for (size_t i = 0; i < GROUPS; i++)
        actors[i] =
            onrep_spawn(m->server, ROOM_PAWN, ONREP_DESC(onrep_spawn_desc, .group = groups[i]));
    settle(m);
    for (size_t peer = 0; peer < PEERS; peer++) {
        for (size_t i = 0; i < GROUPS; i++) {
            bool is_member = groups[i] % PEERS == peer;
            assert_int_equal(onrep_is_in_group(m->server, m->peers[peer], groups[i]), is_member);
            assert_int_equal(onrep_exists(m->clients[peer], actors[i]), is_member);
        }
    }
}

static void group_that_is_joined_and_left_often_in_a_tick_is_settled_once(void **state) {
    enum { ACTORS = 200, ROOM = 7 };
    match *m = match_with_clients(state, 1);
    for (size_t i = 0; i < ACTORS; i++)
        onrep_spawn(m->server, ROOM_PAWN, ONREP_DESC(onrep_spawn_desc, .group = ROOM));
    settle(m);
    take_work(m->server);
    for (size_t i = 0; i < ACTORS; i++) {
        assert_ok(onrep_leave_group(m->server, m->peers[0], ROOM));
        assert_ok(onrep_join_group(m->server, m->peers[0], ROOM));
    }
    settle(m);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SPAWN, 0), ACTORS);
    assert_between(take_work(m->server), 1, 4 * ACTORS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(private_actor_follows_its_owner),
        ON_ALL(peers_see_the_groups_that_they_are_in),
        ON_ALL(actor_moves_between_groups_and_out_of_all),
        ON_BOTH(joining_twice_is_undone_by_leaving_once),
        ON_BOTH(change_that_is_undone_within_its_tick_is_never_seen),
        ON_ALL(override_beats_every_class_but_not_ownership),
        ON_BOTH(override_on_a_child_beats_its_parent),
        ON_BOTH(newcomer_inherits_nothing_from_the_peer_whose_place_it_takes),
        ON_ALL(actor_that_blinks_each_tick_ends_as_the_server_says),
        ON_DEDICATED(peers_leave_many_groups_in_any_order),
        ON_DEDICATED(group_that_is_joined_and_left_often_in_a_tick_is_settled_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

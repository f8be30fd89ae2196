/* The totals that no event and no present peer can tell a server. */
#include "support/pawns.h"

static onrep_world_stats stats_of(const match *m) {
    return *onrep_get_world_stats(m->server);
}

static void losses_stay_counted_after_their_peer_has_left(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_int_equal(stats_of(m).datagrams_lost, 0);

    match_set_faults(m, NULL, ONREP_DESC(onrep_faults, .loss = 0.25), NULL);
    for (int32_t n = 0; n < 400; n++) {
        write_pawn(m->server, actor)->score = n;
        match_step(m);
    }
    match_mend(m);
    settle(m);
    uint64_t lost = onrep_get_peer_stats(m->server, m->peers[0])->datagrams_lost;
    assert_between(lost, 70, 140);
    assert_int_equal(stats_of(m).datagrams_lost, lost);

    assert_ok(onrep_close(m->clients[0], NULL));
    settle(m);
    assert_int_equal(onrep_next_peer(m->server, 0), 0);
    assert_int_equal(stats_of(m).datagrams_lost, lost);
}

static void refusals_without_an_event_are_counted_by_reason(void **state) {
    match *m = match_with_clients(state, 1);
    const uint8_t later_hello[128] = {1, 'o', 'n', 'r', 'p', 0xFF, 0xFF, 1};
    onrep_receive(m->server, &(onrep_address){{9}}, later_hello, sizeof later_hello);
    assert_int_equal(stats_of(m).refused_version, 1);
    assert_int_equal(stats_of(m).refused_encryption, 0);

    match_add_client(m, &(onrep_world_desc){.flags = ONREP_WORLD_NO_ENCRYPTION});
    match_run(m, 2);
    assert_true(stats_of(m).refused_encryption > 0);
    assert_int_equal(stats_of(m).refused_closing, 0);

    match_unplug(m, m->clients[0]); /* so that closing takes a while */
    assert_ok(onrep_close(m->server, NULL));
    match_add_client(m, NULL);
    match_run(m, 0.5);
    assert_true(stats_of(m).refused_closing > 0);
    assert_int_equal(stats_of(m).refused_version, 1);
    assert_int_equal(stats_of(m).refused_crowded, 0);
}

static void a_client_that_finds_no_room_to_wait_is_counted(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema,
                                                .server.flags = ONREP_WORLD_MANUAL_ADMISSION,
                                                .server.max_pending_peers = 1});
    match_add_client(m, NULL);
    match_run(m, 1);
    match_add_client(m, NULL);
    match_run(m, 8);
    assert_int_equal(stats_of(m).refused_crowded, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(losses_stay_counted_after_their_peer_has_left),
        ON_DEDICATED(refusals_without_an_event_are_counted_by_reason),
        ON_DEDICATED(a_client_that_finds_no_room_to_wait_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

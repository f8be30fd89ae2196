/* What it takes of a server when many clients leave, and what it means to those that stay. */
#include "support/work.h"
#include "valley.h"

enum { PEERS = 120 };

static match *start_crowd(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &valley_schema,
                                                .clients = PEERS,
                                                .server.max_peers = PEERS,
                                                .is_wired = true});
    m->is_unlogged = true;
    return m;
}

static void mass_kick_takes_work_in_proportion(void **state) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        match *m = start_crowd(state);
        if (seed) shuffle_handles(m->peers, PEERS, seed);
        take_work(m->server);
        for (size_t i = 0; i < PEERS; i++) assert_ok(onrep_kick(m->server, m->peers[i], "bye"));
        settle(m);
        assert_int_equal(onrep_next_peer(m->server, 0), 0);
        assert_between(take_work(m->server), PEERS, 4 * PEERS);
    }
}

static bool stays(size_t client) {
    return client % 3 != 1;
}

/* The server has forgotten every third client, just after the end of a tick. */
static void lose_a_third(match *m) {
    for (size_t i = 0; i < PEERS; i++)
        if (!stays(i)) assert_ok(onrep_close(m->clients[i], NULL));
    for (int round = 0; round < 2; round++) wire_advance(&m->wire, onrep_tick_seconds(m->server));
    while (onrep_next_tick(m->server)) continue;
    assert_ok(onrep_dispatch(m->server));
    for (size_t i = 0; i < PEERS; i++)
        assert_int_equal(onrep_get_peer_stats(m->server, m->peers[i]) != NULL, stays(i));
}

static void calls_and_state_reach_those_that_stay_from_the_moment_that_others_left(void **state) {
    match *m = start_crowd(state);
    onrep_actor bell = spawn_in_valley(m, WALKER, 0, 0);
    settle(m);
    m->is_unlogged = false;
    lose_a_third(m);
    assert_ok(call_stamped(m, bell, RING));
    for (int round = 0; round < 4; round++) wire_advance(&m->wire, onrep_tick_seconds(m->server));
    write_walker(m, bell)->stamp = 7;
    settle(m);
    for (size_t i = 0; i < PEERS; i++) {
        assert_int_equal(count_rpcs(m->clients[i], bell, RING), stays(i));
        if (stays(i)) assert_int_equal(((const walker *)onrep_read(m->clients[i], bell))->stamp, 7);
    }
}

static void profile_lists_only_those_that_stay(void **state) {
    match *m = start_crowd(state);
    assert_ok(onrep_start_profile(m->server));
    match_steps(m, 3);
    lose_a_third(m);
    const char *line = onrep_format_profile(m->server, 0);
    size_t listed = 0;
    for (; (line = strstr(line, " peer ")) != NULL; line++) listed++;
    assert_int_equal(listed, 2 * PEERS / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(mass_kick_takes_work_in_proportion),
        ON_DEDICATED(calls_and_state_reach_those_that_stay_from_the_moment_that_others_left),
        ON_DEDICATED(profile_lists_only_those_that_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

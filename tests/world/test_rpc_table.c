/* Every cell of the RPC table, reliable and unreliable, on a dedicated and on a listen server. */
#include "support/pawns.h"

/* The machines of a match with two clients, as bits. */
enum { NOWHERE = 0, SERVER = 1, FIRST = 2, SECOND = 4 };

static uint32_t unreliable(uint32_t rpc) {
    return rpc + ASK_UNRELIABLY;
}

static void assert_ran_on(match *m, onrep_actor actor, uint32_t rpc, unsigned machines) {
    onrep_world *worlds[] = {m->server, m->clients[0], m->clients[1]};
    settle(m);
    for (unsigned i = 0; i < ONREP_COUNT(worlds); i++) {
        unsigned expected = machines >> i & 1U;
        assert_int_equal(count_events(worlds[i], ONREP_EVENT_RPC, 0), expected);
        assert_int_equal(count_rpcs(worlds[i], actor, rpc), expected);
        if (expected)
            assert_int_equal(args_in(only_event(worlds[i], ONREP_EVENT_RPC, 0))->number, 7);
    }
}

static void check_cell(match *m, onrep_world *caller, onrep_peer owner, uint32_t rpc,
                       unsigned machines, onrep_result result) {
    onrep_actor actor = spawn_owned(m, PAWN, owner);
    settle(m);
    const uint32_t both[] = {rpc, unreliable(rpc)};
    for (size_t i = 0; i < ONREP_COUNT(both); i++) {
        forget_events(m);
        assert_int_equal(call_with(caller, actor, both[i], 7), result);
        assert_ran_on(m, actor, both[i], machines);
    }
}

static void server_rpc_on_authority_runs_here(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, m->peers[0], ASK, SERVER, ONREP_OK);
    check_cell(m, m->server, 0, ASK, SERVER, ONREP_OK);
    assert_int_equal(only_event(m->server, ONREP_EVENT_RPC, 0)->event.peer, m->host);
}

static void server_rpc_on_autonomous_runs_on_the_authority(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->clients[0], m->peers[0], ASK, SERVER, ONREP_OK);
    assert_int_equal(only_event(m->server, ONREP_EVENT_RPC, 0)->event.peer, m->peers[0]);
}

static void server_rpc_on_simulated_is_dropped(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->clients[1], m->peers[0], ASK, NOWHERE, ONREP_ERROR_ROLE);
    check_cell(m, m->clients[1], 0, ASK, NOWHERE, ONREP_ERROR_ROLE);
    assert_contains(onrep_last_error(m->clients[1])->message, "ask");
}

static void client_rpc_on_authority_runs_on_the_owner(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, m->peers[0], TELL, FIRST, ONREP_OK);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_RPC, 0)->event.peer, 0);
}

static void client_rpc_on_authority_runs_here_if_there_is_no_owner(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, 0, TELL, SERVER, ONREP_OK);
}

static void client_rpc_on_authority_runs_here_if_the_owner_is_local(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, m->host, TELL, SERVER, ONREP_OK);
}

static void client_rpc_on_autonomous_runs_here(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->clients[0], m->peers[0], TELL, FIRST, ONREP_OK);
}

static void client_rpc_on_simulated_is_dropped(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->clients[1], m->peers[0], TELL, NOWHERE, ONREP_ERROR_ROLE);
}

static void multicast_on_authority_runs_everywhere(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, m->peers[0], SHOUT, SERVER | FIRST | SECOND, ONREP_OK);
    check_cell(m, m->server, m->host, SHOUT, SERVER | FIRST | SECOND, ONREP_OK);
}

static void multicast_on_autonomous_runs_here(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->clients[0], m->peers[0], SHOUT, FIRST, ONREP_OK);
}

static void multicast_on_simulated_runs_here(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->clients[1], m->peers[0], SHOUT, SECOND, ONREP_OK);
}

static void multicast_reaches_only_the_clients_that_the_actor_is_relevant_to(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PRIVATE_PAWN, m->peers[1]);
    settle(m);
    assert_ok(call_with(m->server, actor, SHOUT, 7));
    assert_ran_on(m, actor, SHOUT, SERVER | SECOND);

    forget_events(m);
    assert_ok(call_with(m->server, actor, SHOUT_UNRELIABLY, 7));
    assert_ran_on(m, actor, SHOUT_UNRELIABLY, SERVER | SECOND);
}

static void multicast_can_skip_a_remote_owner(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, m->peers[0], SHOUT_TO_OTHERS, SERVER | SECOND, ONREP_OK);
    check_cell(m, m->server, 0, SHOUT_TO_OTHERS, SERVER | FIRST | SECOND, ONREP_OK);
}

static void multicast_can_skip_a_local_owner(void **state) {
    match *m = match_with_clients(state, 2);
    check_cell(m, m->server, m->host, SHOUT_TO_OTHERS, FIRST | SECOND, ONREP_OK);
}

static void check_one_peer(match *m, onrep_peer peer, unsigned machines) {
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    const uint32_t both[] = {SHOUT, SHOUT_UNRELIABLY};
    for (size_t i = 0; i < ONREP_COUNT(both); i++) {
        forget_events(m);
        assert_ok(onrep_call_peer(m->server, actor, both[i], &(pawn_args){.number = 7}, peer));
        assert_ran_on(m, actor, both[i], machines);
    }
}

static void multicast_can_name_a_remote_peer(void **state) {
    match *m = match_with_clients(state, 2);
    check_one_peer(m, m->peers[1], SECOND);
}

static void multicast_can_name_the_local_peer(void **state) {
    match *m = match_with_clients(state, 2);
    check_one_peer(m, m->host, SERVER);
}

static void multicast_cannot_name_a_peer_that_the_actor_is_not_relevant_to(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PRIVATE_PAWN, m->peers[0]);
    settle(m);
    assert_fails(m->server, onrep_call_peer(m->server, actor, SHOUT, &(pawn_args){0}, m->peers[1]),
                 ONREP_ERROR_NOT_RELEVANT);
    assert_ran_on(m, actor, SHOUT, NOWHERE);
}

static void every_rpc_of_a_local_actor_runs_here_alone(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor on_server = spawn_local(m->server, PAWN);
    onrep_actor on_client = spawn_local(m->clients[0], PAWN);
    for (uint32_t rpc = ASK; rpc <= SHOUT_UNORDERED; rpc++) {
        forget_events(m);
        assert_ok(call_with(m->server, on_server, rpc, 7));
        assert_ran_on(m, on_server, rpc, SERVER);

        forget_events(m);
        assert_ok(call_with(m->clients[0], on_client, rpc, 7));
        assert_ran_on(m, on_client, rpc, FIRST);
    }
}

static void host_runs_each_kind_once_on_its_own_character(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->host);
    for (uint32_t rpc = ASK; rpc <= SHOUT; rpc++) assert_ok(call_with(m->server, me, rpc, 0));
    settle(m);
    assert_string_equal(story_of(m->server, me), "spawn ask tell shout");
    assert_string_equal(story_of(m->clients[0], me), "spawn shout");
}

static void call_from_a_client_leaves_between_ticks(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    uint64_t tick = onrep_current_tick(m->clients[0]);
    assert_ok(call_with(m->clients[0], me, ASK, 0));
    assert_ok(call_with(m->clients[0], me, ASK_UNRELIABLY, 0));
    assert_ok(onrep_simulator_advance(m->simulator, 0.001, NULL));
    assert_ok(onrep_dispatch(m->server));
    assert_int_equal(onrep_current_tick(m->clients[0]), tick);
    assert_int_equal(count_events(m->server, ONREP_EVENT_RPC, me), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(server_rpc_on_authority_runs_here),
        ON_BOTH(server_rpc_on_autonomous_runs_on_the_authority),
        ON_BOTH(server_rpc_on_simulated_is_dropped),
        ON_BOTH(client_rpc_on_authority_runs_on_the_owner),
        ON_BOTH(client_rpc_on_authority_runs_here_if_there_is_no_owner),
        ON_HOST(client_rpc_on_authority_runs_here_if_the_owner_is_local),
        ON_BOTH(client_rpc_on_autonomous_runs_here),
        ON_BOTH(client_rpc_on_simulated_is_dropped),
        ON_BOTH(multicast_on_authority_runs_everywhere),
        ON_BOTH(multicast_on_autonomous_runs_here),
        ON_BOTH(multicast_on_simulated_runs_here),
        ON_BOTH(multicast_reaches_only_the_clients_that_the_actor_is_relevant_to),
        ON_BOTH(multicast_can_skip_a_remote_owner),
        ON_HOST(multicast_can_skip_a_local_owner),
        ON_BOTH(multicast_can_name_a_remote_peer),
        ON_HOST(multicast_can_name_the_local_peer),
        ON_BOTH(multicast_cannot_name_a_peer_that_the_actor_is_not_relevant_to),
        ON_BOTH(every_rpc_of_a_local_actor_runs_here_alone),
        ON_HOST(host_runs_each_kind_once_on_its_own_character),
        ON_BOTH(call_from_a_client_leaves_between_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

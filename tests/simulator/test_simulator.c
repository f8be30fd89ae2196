/* The simulator carries worlds, repeats exactly, and keeps each client's faults its own. */
#include <math.h>

#include "support/pawns.h"

#define FAULTS(...) ONREP_DESC(onrep_faults, __VA_ARGS__)

static uint64_t sent_by(onrep_world *world) {
    return onrep_get_world_stats(world)->datagrams_sent;
}

static uint64_t received_by(onrep_world *world) {
    return onrep_get_world_stats(world)->datagrams_received;
}

static void advance(match *m, double seconds) {
    assert_ok(onrep_simulator_advance(m->simulator, seconds, NULL));
}

static void without_delay_a_datagram_arrives_within_the_advance(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_world *client = match_add_client(m, NULL);
    advance(m, 0);
    assert_true(sent_by(client) > 0);
    assert_int_equal(received_by(m->server), sent_by(client));
}

static void a_delayed_datagram_arrives_when_it_is_due(void **state) {
    match *m = match_with_clients(state, 0);
    match_set_faults(m, NULL, NULL, FAULTS(.delay = 0.05));
    match_add_client(m, NULL);
    double start = onrep_simulator_time(m->simulator);
    advance(m, 0.049);
    assert_int_equal(received_by(m->server), 0);
    advance(m, 0.001);
    assert_true(received_by(m->server) > 0);
    assert_near(onrep_simulator_time(m->simulator) - start, 0.05, 1e-9);
}

static void faults_belong_to_one_client_and_one_direction(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    match_set_faults(m, m->clients[0], FAULTS(.loss = 1), NULL);
    write_pawn(m->server, actor)->score = 5;
    assert_ok(call_with(m->clients[0], actor, ASK, 0));
    match_run(m, 1);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 0);
    assert_int_equal(read_pawn(m->clients[1], actor)->score, 5);
    assert_int_equal(count_rpcs(m->server, actor, ASK), 1);
}

/* Returns a digest of when each write reached the first client. */
static uint64_t play(void **state, uint64_t seed, uint32_t clients) {
    match *m =
        match_start(state, &(match_desc){.schema = &pawn_schema, .clients = clients, .seed = seed});
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    match_set_faults(m, NULL, &bad_network, &bad_network);
    uint64_t digest = 0;
    for (int32_t i = 0; i < 300; i++) {
        write_pawn(m->server, actor)->score = i;
        match_step(m);
        digest = digest * 31 + (uint64_t)read_pawn(m->clients[0], actor)->score;
    }
    return digest;
}

static void a_seed_repeats_its_run(void **state) {
    uint64_t digest = play(state, 1, 3);
    assert_int_equal(play(state, 1, 3), digest);
    assert_int_not_equal(play(state, 2, 3), digest);
}

static void another_client_does_not_change_a_clients_luck(void **state) {
    assert_int_equal(play(state, 1, 1), play(state, 1, 2));
}

static void a_client_that_is_plugged_back_in_carries_on(void **state) {
    match *m = match_with_clients(state, 1);
    assert_ok(onrep_simulator_remove(m->simulator, m->clients[0], NULL));
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    match_run(m, 1);
    assert_false(onrep_exists(m->clients[0], actor));

    assert_ok(onrep_simulator_add(m->simulator, m->clients[0], NULL));
    match_run(m, 3);
    assert_true(onrep_exists(m->clients[0], actor));
    assert_int_equal(count_events(m->server, ONREP_EVENT_PEER_LEFT, 0), 0);
}

static void a_world_whose_clock_is_ahead_can_be_added(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    assert_ok(onrep_set_time(m->server, 5000));
    while (onrep_next_tick(m->server)) continue;
    uint64_t tick = onrep_current_tick(m->server);
    onrep_simulator *simulator = must_exist(onrep_simulator_create(NULL, NULL));
    assert_ok(onrep_simulator_add(simulator, m->server, NULL));
    assert_ok(onrep_simulator_advance(simulator, 0.1, NULL));
    while (onrep_next_tick(m->server)) continue;
    assert_int_equal(onrep_current_tick(m->server), tick + 3);
    onrep_simulator_destroy(simulator);
}

static void a_day_of_steps_adds_up(void **state) {
    (void)state;
    onrep_simulator *simulator = must_exist(onrep_simulator_create(NULL, NULL));
    for (int i = 0; i < 24 * 3600 * 30; i++) onrep_simulator_advance(simulator, 1.0 / 30, NULL);
    assert_near(onrep_simulator_time(simulator), 24 * 3600, 1e-9);
    onrep_simulator_destroy(simulator);
}

static void two_thousand_clients_join(void **state) {
    enum { CLIENTS = 2000 };
    onrep_world_desc plain = {
        .flags = ONREP_WORLD_NO_ENCRYPTION, .max_peers = CLIENTS, .max_pending_peers = CLIENTS};
    match *m =
        match_start(state, &(match_desc){.schema = &pawn_schema, .server = plain, .client = plain});
    m->is_unlogged = true;
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    for (int i = 0; i < CLIENTS; i++) match_add_client(m, NULL);
    match_run(m, 2);
    for (int i = 0; i < CLIENTS; i++) assert_true(onrep_exists(m->clients[i], actor));
}

static void misuse_is_an_error_that_changes_nothing(void **state) {
    match *m = match_with_clients(state, 1), *other = match_with_clients(state, 0);
    onrep_simulator *simulator = m->simulator;
    onrep_error error;
    assert_int_equal(onrep_simulator_add(simulator, m->clients[0], &error), ONREP_ERROR_STATE);
    assert_int_equal(onrep_simulator_add(simulator, other->server, &error), ONREP_ERROR_STATE);
    assert_contains(error.message, "has a server");
    assert_int_equal(onrep_simulator_add(simulator, NULL, &error), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_simulator_remove(simulator, other->server, &error),
                     ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_simulator_advance(simulator, -1, &error), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_simulator_advance(simulator, NAN, &error), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_simulator_advance(NULL, 1, &error), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_simulator_set_faults(simulator, m->server, NULL, NULL, &error),
                     ONREP_ERROR_ARGUMENT);
    assert_int_equal(
        onrep_simulator_set_faults(simulator, NULL, FAULTS(.loss = 1), FAULTS(.loss = 2), &error),
        ONREP_ERROR_ARGUMENT);
    assert_null(onrep_simulator_create(
        ONREP_DESC(onrep_simulator_desc, .faults = FAULTS(.delay = -1)), &error));
    assert_contains(error.message, "delay");

    onrep_actor actor = spawn_owned(m, PAWN, 0);
    match_steps(m, 5);
    assert_true(onrep_exists(m->clients[0], actor));
}

/* Makes a call again if it ran out of memory. */
#define RETRY(call) assert_true((call) == ONREP_OK || (call) == ONREP_OK)

/* Returns whether the simulator asked for as many allocations as `fail_at`. */
static bool join_with_a_failure(const onrep_schema *schema, uint64_t fail_at) {
    counting_allocator memory;
    counting_allocator_init(&memory);
    memory.fail_at = fail_at;
    const onrep_simulator_desc *desc = ONREP_DESC(
        onrep_simulator_desc, .allocator = &memory.allocator, .faults = FAULTS(.delay = 0.05));
    onrep_simulator *simulator = onrep_simulator_create(desc, NULL);
    if (!simulator) simulator = must_exist(onrep_simulator_create(desc, NULL));
    onrep_world *worlds[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t mode = i == 0 ? ONREP_MODE_DEDICATED : ONREP_MODE_CLIENT;
        worlds[i] =
            onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema, .mode = mode), NULL);
        RETRY(onrep_simulator_add(simulator, worlds[i], NULL));
    }
    for (int step = 0; step < 100 && !onrep_local_peer(worlds[1]); step++) {
        RETRY(onrep_simulator_advance(simulator, 1.0 / 30, NULL));
        for (uint32_t i = 0; i < 2; i++) {
            onrep_dispatch(worlds[i]);
            while (onrep_next_tick(worlds[i])) continue;
        }
    }
    assert_int_not_equal(onrep_local_peer(worlds[1]), 0);
    onrep_simulator_destroy(simulator);
    for (uint32_t i = 0; i < 2; i++) onrep_world_destroy(worlds[i]);
    assert_int_equal(memory.live_blocks, 0);
    return memory.failures > 0;
}

static void each_failed_allocation_is_survived(void **state) {
    (void)state;
    onrep_schema *schema = must_exist(onrep_schema_create(&pawn_schema, NULL));
    uint64_t fail_at = 1;
    while (join_with_a_failure(schema, fail_at)) fail_at++;
    assert_true(fail_at > 2);
    onrep_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(without_delay_a_datagram_arrives_within_the_advance),
        ON_DEDICATED(a_delayed_datagram_arrives_when_it_is_due),
        ON_DEDICATED(faults_belong_to_one_client_and_one_direction),
        ON_DEDICATED(a_seed_repeats_its_run),
        ON_DEDICATED(another_client_does_not_change_a_clients_luck),
        ON_DEDICATED(a_client_that_is_plugged_back_in_carries_on),
        ON_DEDICATED(a_world_whose_clock_is_ahead_can_be_added),
        ON_DEDICATED(a_day_of_steps_adds_up),
        ON_DEDICATED(two_thousand_clients_join),
        ON_DEDICATED(misuse_is_an_error_that_changes_nothing),
        ON_DEDICATED(each_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

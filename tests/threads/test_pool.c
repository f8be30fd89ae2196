/* The driver's ready pool, on real sockets; and what the calls for threads refuse. */
#include "support/pawns.h"
#include "threads/job_systems.h"

enum { CLIENTS = 100, PATIENCE_SECONDS = 120 };

typedef struct party {
    onrep_schema *schema;
    counting_allocator memory;
    onrep_world *server, *clients[CLIENTS];
    onrep_udp *socket, *second_socket, *client_sockets[CLIENTS];
} party;

static int open_party(void **state) {
    party *p = *state = must_exist(calloc(1, sizeof *p));
    counting_allocator_init(&p->memory);
    p->schema = must_exist(onrep_schema_create(&pawn_schema, NULL));
    p->server = must_exist(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED, .schema = p->schema,
                   .allocator = &p->memory.allocator, .max_peers = CLIENTS, .timeout = 100),
        NULL));
    return 0;
}

static int close_party(void **state) {
    party *p = *state;
    /* The world goes first, while its pool still runs. */
    onrep_world_destroy(p->server);
    onrep_udp_destroy(p->socket);
    onrep_udp_destroy(p->second_socket);
    for (int i = 0; i < CLIENTS; i++) {
        onrep_udp_destroy(p->client_sockets[i]);
        onrep_world_destroy(p->clients[i]);
    }
    assert_int_equal(p->memory.live_blocks, 0);
    onrep_schema_destroy(p->schema);
    free(p);
    return 0;
}

static void add_clients(party *p) {
    for (int i = 0; i < CLIENTS; i++) {
        p->clients[i] = must_exist(onrep_world_create(
            ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = p->schema,
                       .timeout = 100, .connect_timeout = 100),
            NULL));
        uint32_t port = onrep_udp_port(p->second_socket && i % 3 ? p->second_socket : p->socket);
        p->client_sockets[i] =
            must_exist(onrep_udp_create(p->clients[i], ONREP_DESC(onrep_udp_desc, .port = port)));
    }
}

static void run_frame(onrep_world *world, onrep_udp *socket) {
    assert_ok(onrep_udp_receive(socket));
    while (onrep_poll(world)) continue;
    while (onrep_next_tick(world)) continue;
    assert_ok(onrep_udp_send(socket));
}

static void assert_all_hear_of(party *p, onrep_actor actor, int32_t score) {
    uint64_t deadline = uv_hrtime() + (uint64_t)PATIENCE_SECONDS * 1000000000;
    write_pawn(p->server, actor)->score = score;
    for (int heard = 0; heard < CLIENTS; uv_sleep(2)) {
        assert_true(uv_hrtime() < deadline);
        run_frame(p->server, p->socket);
        if (p->second_socket) run_frame(p->server, p->second_socket);
        heard = 0;
        for (int i = 0; i < CLIENTS; i++) {
            run_frame(p->clients[i], p->client_sockets[i]);
            heard += onrep_exists(p->clients[i], actor) &&
                     read_pawn(p->clients[i], actor)->score == score;
        }
    }
}

static void a_server_plays_on_a_pool_and_then_without_it(void **state) {
    party *p = *state;
    onrep_actor actor = onrep_spawn(p->server, PAWN, NULL);
    p->socket = must_exist(onrep_udp_create(p->server, ONREP_DESC(onrep_udp_desc, .threads = 4)));
    uint32_t port = onrep_udp_port(p->socket);
    add_clients(p);
    for (int32_t score = 1; score <= 10; score++) assert_all_hear_of(p, actor, score);
    onrep_udp_destroy(p->socket);
    p->socket = must_exist(onrep_udp_create(p->server, ONREP_DESC(onrep_udp_desc, .port = port)));
    assert_all_hear_of(p, actor, 11);
}

static void a_games_job_system_outlasts_the_pool_that_it_replaced(void **state) {
    party *p = *state;
    job_system own = {.style = JOBS_ON_THREADS};
    onrep_jobs_desc jobs = describe_jobs(&own, 2);
    onrep_udp *first =
        must_exist(onrep_udp_create(p->server, ONREP_DESC(onrep_udp_desc, .threads = 2)));
    p->socket = must_exist(onrep_udp_create(p->server, NULL));
    assert_ok(onrep_set_jobs(p->server, &jobs));
    onrep_udp_destroy(first);
    add_clients(p);
    assert_all_hear_of(p, onrep_spawn(p->server, PAWN, NULL), 1);
    assert_true(own.starts > 0);
}

/* As a server for both native players and browsers has. */
static void two_transports_share_one_pool(void **state) {
    party *p = *state;
    onrep_actor actor = onrep_spawn(p->server, PAWN, NULL);
    p->socket = must_exist(onrep_udp_create(p->server, ONREP_DESC(onrep_udp_desc, .threads = 4)));
    p->second_socket = must_exist(onrep_udp_create(p->server, NULL));
    add_clients(p);
    for (int32_t score = 1; score <= 10; score++) assert_all_hear_of(p, actor, score);
}

static void wrong_settings_are_refused_by_name(void **state) {
    party *p = *state;
    job_system own = {0};
    onrep_jobs_desc jobs = describe_jobs(&own, ONREP_MAX_THREADS + 1);
    assert_fails(p->server, onrep_set_jobs(p->server, &jobs), ONREP_ERROR_ARGUMENT);
    assert_contains(onrep_last_error(p->server)->message, "threads 65 is above 64");
    jobs.threads = 2;
    jobs.finish = NULL;
    assert_fails(p->server, onrep_set_jobs(p->server, &jobs), ONREP_ERROR_ARGUMENT);
    assert_contains(onrep_last_error(p->server)->message, "start and finish");
    assert_int_equal(onrep_set_jobs(NULL, NULL), ONREP_ERROR_ARGUMENT);
    assert_null(onrep_udp_create(p->server, ONREP_DESC(onrep_udp_desc, .threads = 65)));
    assert_contains(onrep_last_error(p->server)->message, "threads 65 is above 64");
    p->socket = must_exist(onrep_udp_create(p->server, ONREP_DESC(onrep_udp_desc, .threads = 64)));
}

static void strays_among_many_datagrams_are_dropped_and_counted(void **state) {
    enum { COUNT = 2500 };
    static const uint32_t lengths[] = {0, 3, 40, ONREP_MAX_DATAGRAM_BYTES + 1};
    static onrep_address from[COUNT];
    static uint32_t sizes[COUNT];
    static uint8_t data[COUNT * 400];
    party *p = *state;
    job_system own = {.style = JOBS_ON_THREADS};
    onrep_transport *transport = must_exist(onrep_transport_create(p->server));
    assert_ok(onrep_listen(p->server));
    memset(data, 0x80, sizeof data);
    for (uint32_t i = 0; i < COUNT; i++) sizes[i] = lengths[i % ONREP_COUNT(lengths)];
    for (uint32_t threads = 1; threads <= 2; threads++) {
        onrep_jobs_desc jobs = describe_jobs(&own, threads);
        assert_ok(onrep_set_jobs(p->server, &jobs));
        assert_fails(p->server, onrep_transport_receive_many(transport, from, data, sizes, COUNT),
                     ONREP_ERROR_DATAGRAM);
        assert_int_equal(onrep_get_world_stats(p->server)->datagrams_dropped, threads * COUNT);
    }
    assert_ok(onrep_transport_receive_many(transport, NULL, NULL, NULL, 0));
    assert_fails(p->server, onrep_transport_receive_many(transport, from, data, NULL, 1),
                 ONREP_ERROR_ARGUMENT);
    onrep_transport_destroy(transport);
}

#define AT_PARTY(test) cmocka_unit_test_setup_teardown(test, open_party, close_party)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_PARTY(a_server_plays_on_a_pool_and_then_without_it),
        AT_PARTY(a_games_job_system_outlasts_the_pool_that_it_replaced),
        AT_PARTY(two_transports_share_one_pool),
        AT_PARTY(wrong_settings_are_refused_by_name),
        AT_PARTY(strays_among_many_datagrams_are_dropped_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

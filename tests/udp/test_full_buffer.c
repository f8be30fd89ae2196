/* The driver on a system that takes only some of what it is given. Loopback never fills a send
 * buffer, so this program has its own sendmmsg, which only Linux has. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "loopback.h"

#ifdef __linux__

#include <errno.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CROWD = 100, FRAMES = 40, UNLIMITED = 1 << 30 };

static uint32_t server_port, refuse_every, warnings;
static atomic_int room, calls, offered; /* the first two are the server's */

static bool is_servers(int socket) {
    struct sockaddr_in own = {0};
    socklen_t size = sizeof own;
    return getsockname(socket, (struct sockaddr *)&own, &size) == 0 &&
           ntohs(own.sin_port) == server_port;
}

static int refusal(bool is_server) {
    static const int errors[] = {EAGAIN, ENETUNREACH, ENOBUFS};
    if (is_server && room-- <= 0) return EAGAIN;
    uint32_t number = (uint32_t)++offered;
    return refuse_every && number % refuse_every == 0 ? errors[number / refuse_every % 3] : 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int sendmmsg(int socket, struct mmsghdr *messages, unsigned count, int flags) {
    bool is_server = is_servers(socket);
    calls += is_server;
    for (unsigned i = 0; i < count; i++) {
        int error = refusal(is_server);
        if (!error && syscall(SYS_sendmmsg, socket, messages + i, 1, flags) == 1) continue;
        if (error) errno = error;
        return i > 0 ? (int)i : -1;
    }
    return (int)count;
}

static void take_log(void *context, uint32_t level, const char *message) {
    (void)context;
    warnings += level == ONREP_LOG_WARNING && strstr(message, "net.core.wmem_max");
}

static node *start_server(loopback *net, uint32_t threads) {
    node *server = add_node(
        net, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED, .max_peers = CROWD, .log = take_log});
    open_node(server, UDP(.threads = threads));
    server_port = onrep_udp_port(server->udp);
    room = UNLIMITED;
    refuse_every = warnings = 0;
    return server;
}

/* Returns an actor that all of them hold. */
static onrep_actor gather_crowd(loopback *net, uint32_t threads) {
    node *server = start_server(net, threads);
    onrep_actor actor = onrep_spawn(server->world, PAWN, NULL);
    for (int i = 0; i < CROWD; i++) add_client(net, NULL);
    for (int i = 1; i <= CROWD; i++) RUN_UNTIL(net, onrep_exists(net->nodes[i].world, actor));
    return actor;
}

/* Gives the server something to send to everyone. */
static void tick_server(const node *server, onrep_actor actor) {
    for (bool has_ticked = false; !has_ticked; uv_sleep(1)) {
        assert_ok(onrep_udp_receive(server->udp));
        for (; onrep_next_tick(server->world); has_ticked = true)
            write_pawn(server->world, actor)->score++;
    }
}

static void run_clients(loopback *net) {
    onrep_udp *servers = net->nodes[0].udp;
    net->nodes[0].udp = NULL;
    step_nodes(net);
    net->nodes[0].udp = servers;
}

static void share_a_short_buffer(loopback *net, uint32_t threads) {
    enum { ROOM = CROWD * 6 / 10 };
    onrep_actor actor = gather_crowd(net, threads);
    uint64_t before[CROWD];
    run_clients(net);
    for (int i = 0; i < CROWD; i++) before[i] = datagrams_received(&net->nodes[i + 1]);
    assert_int_equal(warnings, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        tick_server(&net->nodes[0], actor);
        room = ROOM;
        assert_ok(onrep_udp_send(net->nodes[0].udp));
        run_clients(net);
    }
    for (int i = 0; i < CROWD; i++) {
        assert_near(datagrams_received(&net->nodes[i + 1]) - before[i],
                    FRAMES * (double)ROOM / CROWD, FRAMES / 8.0);
    }
    assert_int_equal(warnings, 1);
}

static void a_short_buffer_is_shared_evenly_and_named_in_the_log(void **state) {
    share_a_short_buffer(*state, 1);
}

static void a_short_buffer_is_shared_evenly_by_workers(void **state) {
    share_a_short_buffer(*state, 3);
}

static void a_wait_sends_the_rest_as_the_buffer_empties(void **state) {
    loopback *net = *state;
    onrep_actor actor = gather_crowd(net, 1);
    const node *server = &net->nodes[0];
    tick_server(server, actor);
    room = 10;
    assert_ok(onrep_udp_send(server->udp));
    room = UNLIMITED;
    assert_ok(onrep_udp_wait(server->udp, 0));
    int32_t score = read_pawn(server->world, actor)->score;
    for (int i = 1; i <= CROWD; i++) {
        while (read_pawn(net->nodes[i].world, actor)->score != score) {
            assert_true(uv_hrtime() < net->deadline);
            run_clients(net);
        }
    }
}

static void a_ticks_datagrams_take_few_calls(void **state) {
    loopback *net = *state;
    tick_server(&net->nodes[0], gather_crowd(net, 1));
    room = UNLIMITED;
    calls = 0;
    assert_ok(onrep_udp_send(net->nodes[0].udp));
    assert_true(UNLIMITED - room >= CROWD);
    assert_between(calls, 1, CROWD / 16.0);
}

static void a_refused_send_counts_as_lost(void **state) {
    start_server(*state, 1);
    offered = 0;
    refuse_every = 3;
    assert_can_play(*state, add_client(*state, NULL));
    assert_true(offered >= 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_LOOPBACK(a_short_buffer_is_shared_evenly_and_named_in_the_log),
        ON_LOOPBACK(a_short_buffer_is_shared_evenly_by_workers),
        ON_LOOPBACK(a_wait_sends_the_rest_as_the_buffer_empties),
        ON_LOOPBACK(a_ticks_datagrams_take_few_calls),
        ON_LOOPBACK(a_refused_send_counts_as_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    return 0;
}

#endif

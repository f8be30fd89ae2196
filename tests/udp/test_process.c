/* The driver at the start of a process, and in a forked one. The order of the tests matters. */
#include "loopback.h"
#include "udp/lookup.h"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

/* Nothing has called libuv yet, so on Windows nothing has started Winsock. The host is a number,
 * for which no name server is asked. */
static void a_host_resolves_before_any_socket_exists(void **state) {
    onr_destination place = {.host = "127.0.0.1"};
    (void)state;
    assert_ok(onr_resolve_host(&place, NULL));
    assert_true(onr_address_is_loopback(&place.addresses[0]));
}

#ifndef _WIN32

/* Returns the child's exit status: 0 once its server has seen a client come and go. */
static int serve_one_client(node *server, int pipe_to_parent) {
    onrep_udp *udp = onrep_udp_create(server->world, NULL);
    uint32_t port = onrep_udp_port(udp);
    if (write(pipe_to_parent, &port, sizeof port) != sizeof port || !udp) return 1;
    for (double end = onrep_time(server->world) + 60;
         !server->ended && onrep_time(server->world) < end;) {
        onrep_udp_wait(udp, 1);
        onrep_udp_receive(udp);
        onrep_dispatch(server->world);
        while (onrep_next_tick(server->world)) continue;
        onrep_udp_send(udp);
    }
    return server->joined == 1 && server->ended == 1 ? 0 : 1;
}

static void a_child_serves_an_offline_world_with_keys_of_its_own(void **state) {
    loopback *net = *state;
    add_server(net, NULL);
    node *player = add_client(net, NULL);
    assert_can_play(net, player);
    node *inherited = add_node(net, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED});
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) _exit(serve_one_client(inherited, ends[1]));

    uint32_t port;
    close(ends[1]);
    assert_int_equal(read(ends[0], &port, sizeof port), sizeof port);
    close(ends[0]);
    node *visitor = add_node(net, (onrep_world_desc){.mode = ONREP_MODE_CLIENT});
    open_node(visitor, UDP(.port = port));
    RUN_UNTIL(net, visitor->joined || visitor->ended);
    uint8_t childs[ONREP_KEY_BYTES], parents[ONREP_KEY_BYTES];
    assert_ok(onrep_server_key(visitor->world, childs));
    assert_ok(onrep_server_key(inherited->world, parents));
    assert_memory_not_equal(childs, parents, sizeof childs);
    assert_ok(onrep_close(visitor->world, NULL));
    RUN_UNTIL(net, visitor->ended);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_can_play(net, player);
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_resolves_before_any_socket_exists),
#ifndef _WIN32
        ON_LOOPBACK(a_child_serves_an_offline_world_with_keys_of_its_own),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The driver on real loopback sockets. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "loopback.h"

static const onrep_world_desc a_server = {.mode = ONREP_MODE_DEDICATED};
static const onrep_world_desc a_client = {.mode = ONREP_MODE_CLIENT};

/* Sends zeros to a node's socket from one that belongs to no world. */
static void send_zeros(const node *to, size_t size, int count) {
    static char zeros[2000] = {0};
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", (int)onrep_udp_port(to->udp), &address);
    plain_socket plain;
    assert_int_equal(open_plain_socket(&plain, AF_INET), 0);
    uv_buf_t bytes = uv_buf_init(zeros, (unsigned)size);
    for (int i = 0; i < count; i++) {
        assert_int_equal(send_now(&plain.handle, bytes, (struct sockaddr *)&address), size);
    }
    close_plain_socket(&plain);
}

static void a_game_plays_and_closes_over_ipv4(void **state) {
    node *server = add_server(*state, NULL);
    node *client = add_client(*state, NULL);
    assert_can_play(*state, client);
    assert_ok(onrep_close(server->world, "good night"));
    RUN_UNTIL(*state, client->ended);
    assert_int_equal(client->reason, ONREP_REASON_CLOSED);
    assert_string_equal(client->text, "good night");
}

static void a_game_plays_over_ipv6(void **state) {
    need_ipv6();
    char address[32];
    snprintf(address, sizeof address, " [::1]:%u ", onrep_udp_port(add_server(*state, "::1")->udp));
    node *client = add_node(*state, a_client);
    open_node(client, UDP(.address = address));
    assert_can_play(*state, client);
}

static void one_server_takes_both_families(void **state) {
    need_ipv6();
    add_server(*state, "*");
    assert_can_play(*state, add_client(*state, "127.0.0.1"));
    assert_can_play(*state, add_client(*state, "::1"));
}

static void localhost_finds_a_server_on_ipv4_alone(void **state) {
    add_server(*state, "127.0.0.1");
    assert_can_play(*state, add_client(*state, "localhost"));
}

static void localhost_finds_a_server_on_ipv6_alone(void **state) {
    need_ipv6();
    add_server(*state, "::1");
    assert_can_play(*state, add_client(*state, "LOCALHOST"));
}

static void a_vanished_client_times_out_and_disturbs_nobody(void **state) {
    node *server = add_node(*state, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED, .timeout = 1});
    open_node(server, NULL);
    node *stayer = add_client(*state, NULL), *leaver = add_client(*state, NULL);
    assert_can_play(*state, leaver);
    close_node(leaver);
    assert_can_play(*state, stayer);
    RUN_UNTIL(*state, server->ended);
    assert_int_equal(server->reason, ONREP_REASON_TIMEOUT);
    assert_int_equal(stayer->ended, 0);
}

static void a_closed_port_is_unreachable(void **state) {
    node *server = add_server(*state, NULL);
    node *client =
        add_node(*state, (onrep_world_desc){.mode = ONREP_MODE_CLIENT, .connect_timeout = 0.2});
    open_node(client, UDP(.port = onrep_udp_port(server->udp)));
    close_node(server);
    RUN_UNTIL(*state, client->ended);
    assert_int_equal(client->reason, ONREP_REASON_UNREACHABLE);
}

static void a_client_carries_on_from_a_new_socket(void **state) {
    node *server = add_server(*state, NULL);
    node *client = add_client(*state, NULL);
    assert_can_play(*state, client);
    close_node(client);
    open_node(client, UDP(.port = onrep_udp_port(server->udp)));
    assert_can_play(*state, client);
    assert_int_equal(server->joined, 1);
}

static void single_player_opens_up_whatever_clock_it_kept(void **state) {
    node *host = add_node(*state, (onrep_world_desc){.mode = ONREP_MODE_HOST});
    assert_ok(onrep_set_time(host->world, 1.8e9));
    while (onrep_next_tick(host->world)) continue;
    assert_ok(onrep_set_time(host->world, 1.8e9 + 0.1));
    open_node(host, NULL);
    assert_near(onrep_time(host->world), 1.8e9 + 0.1, 1e-6);
    assert_can_play(*state, add_client(*state, NULL));
}

static void one_receive_takes_a_whole_burst_and_skips_the_oversized(void **state) {
    node *server = add_server(*state, NULL);
    send_zeros(server, ONREP_MAX_DATAGRAM_BYTES + 1, 1);
    send_zeros(server, 0, 1);
    send_zeros(server, ONREP_MAX_DATAGRAM_BYTES, 149);
    uv_sleep(20);
    assert_ok(onrep_udp_receive(server->udp));
    assert_int_equal(datagrams_received(server), 150);
}

static void faults_apply_to_each_direction(void **state) {
    node *server = add_server(*state, NULL);
    node *client = add_client(*state, NULL);
    assert_ok(onrep_udp_set_faults(client->udp, ONREP_DESC(onrep_faults, .loss = 1)));
    send_zeros(client, 10, 1);
    for (int i = 0; i < 20; i++) run_frame(*state);
    assert_true(onrep_get_world_stats(client->world)->datagrams_sent > 0);
    assert_int_equal(datagrams_received(server) + datagrams_received(client), 0);

    assert_ok(onrep_udp_set_faults(client->udp, NULL));
    assert_can_play(*state, client);
    const onrep_faults *bad = ONREP_DESC(onrep_faults, .delay = 0.02, .loss = 0.2, .jitter = 0.01);
    assert_ok(onrep_udp_set_faults(client->udp, bad));
    assert_can_play(*state, client);
}

/* One tick a second, with none due now. */
static node *add_slow_server(loopback *net, const onrep_udp_desc *desc) {
    node *server = add_node(net, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED, .tick_rate = 1});
    open_node(server, desc);
    step_nodes(net);
    return server;
}

static void a_wait_ends_when_the_next_tick_is_due(void **state) {
    node *server = add_server(*state, NULL);
    for (int i = 0; i < 5; i++) {
        while (onrep_next_tick(server->world)) continue;
        assert_ok(onrep_udp_wait(server->udp, INFINITY));
        assert_ok(onrep_udp_receive(server->udp));
        assert_true(onrep_next_tick(server->world));
    }
}

static void a_wait_ends_when_a_delayed_datagram_is_due(void **state) {
    node *server = add_slow_server(*state, UDP(.faults = ONREP_DESC(onrep_faults, .delay = 0.02)));
    assert_ok(onrep_udp_wait(server->udp, 0.0025));
    send_zeros(server, 10, 1);
    assert_ok(onrep_udp_wait(server->udp, 10));
    assert_ok(onrep_udp_receive(server->udp));
    assert_int_equal(datagrams_received(server), 1);
    assert_false(onrep_next_tick(server->world));
}

static void delayed_datagrams_leave_during_a_wait_and_at_a_close(void **state) {
    node *server = add_server(*state, NULL);
    node *client = add_client(*state, NULL);
    assert_ok(onrep_udp_set_faults(client->udp, ONREP_DESC(onrep_faults, .delay = 0.001)));
    step_nodes(*state);
    assert_ok(onrep_udp_wait(client->udp, 0.02));
    close_node(client);
    RUN_UNTIL(*state, datagrams_received(server) > 0);

    client = add_client(*state, NULL);
    assert_can_play(*state, client);
    assert_ok(onrep_udp_set_faults(client->udp, ONREP_DESC(onrep_faults, .delay = 100)));
    uint64_t sent = onrep_get_world_stats(client->world)->datagrams_sent;
    RUN_UNTIL(*state, onrep_get_world_stats(client->world)->datagrams_sent > sent);
    uint64_t received = datagrams_received(server);
    close_node(client);
    RUN_UNTIL(*state, datagrams_received(server) > received);
}

static void two_hundred_clients_share_a_loop(void **state) {
    loopback *net = *state;
    node *server =
        add_node(net, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED, .max_peers = 200});
    open_node(server, UDP(.loop = &net->loop));
    while (net->count < MAX_NODES) {
        open_node(add_node(net, a_client),
                  UDP(.loop = &net->loop, .port = onrep_udp_port(server->udp)));
        uv_run(&net->loop, UV_RUN_NOWAIT);
    }
    RUN_UNTIL(net, server->joined == 200);
    assert_can_play(net, &net->nodes[200]);
}

static void running_a_shared_loop_gives_a_world_nothing(void **state) {
    loopback *net = *state;
    node *server = add_slow_server(net, UDP(.loop = &net->loop));
    send_zeros(server, ONREP_MAX_DATAGRAM_BYTES + 500, 1);
    send_zeros(server, 10, 3);
    uv_sleep(20);
    uv_run(&net->loop, UV_RUN_ONCE);
    assert_int_equal(datagrams_received(server), 0);
    assert_ok(onrep_udp_receive(server->udp));
    assert_int_equal(datagrams_received(server), 3);
}

static void play_until_joined(uv_timer_t *timer) {
    loopback *net = timer->data;
    run_frame(net);
    if (!net->nodes[1].joined) return;
    close_node(&net->nodes[0]);
    close_node(&net->nodes[1]);
    uv_close((uv_handle_t *)timer, NULL);
}

static void frames_and_closes_may_run_within_the_loops_callbacks(void **state) {
    loopback *net = *state;
    node *server = add_slow_server(net, UDP(.loop = &net->loop));
    node *client = add_node(net, a_client);
    open_node(client, UDP(.loop = &net->loop, .port = onrep_udp_port(server->udp)));
    uv_timer_t timer = {.data = net};
    uv_timer_init(&net->loop, &timer);
    uv_timer_start(&timer, play_until_joined, 1, 1);
    while (server->udp) assert_ok(onrep_udp_wait(server->udp, 1));
    uv_run(&net->loop, UV_RUN_DEFAULT);
    assert_int_equal(client->joined, 1);
}

static void assert_refused(node *n, const onrep_udp_desc *desc, onrep_result code,
                           const char *words) {
    assert_null(onrep_udp_create(n->world, desc));
    assert_last_error(n->world, code);
    assert_contains(onrep_last_error(n->world)->message, words);
    assert_int_equal(onrep_world_status(n->world), ONREP_STATUS_OFFLINE);
}

static void a_socket_that_cannot_open_says_why(void **state) {
    loopback *net = *state;
    uint32_t port = onrep_udp_port(add_server(net, NULL)->udp);
    node *server = add_node(net, a_server), *client = add_node(net, a_client);
    assert_refused(server, UDP(.port = port), ONREP_ERROR_SYSTEM, "try another port");
    assert_refused(server, UDP(.port = port, .loop = &net->loop), ONREP_ERROR_SYSTEM, "in use");
    assert_refused(server, UDP(.port = 65536), ONREP_ERROR_ADDRESS, "above 65535");
    assert_refused(server, UDP(.address = "[::1"), ONREP_ERROR_ADDRESS, "has no ]");
    assert_refused(server, UDP(.flags = 2), ONREP_ERROR_ARGUMENT, "flags");
    assert_refused(server, UDP(.faults = ONREP_DESC(onrep_faults, .loss = 2)), ONREP_ERROR_ARGUMENT,
                   "loss");
    assert_refused(client, NULL, ONREP_ERROR_ADDRESS, "needs the port");
    assert_refused(client, UDP(.address = "*", .port = port), ONREP_ERROR_ADDRESS, "every");

    client->memory.is_exhausted = true;
    assert_refused(client, UDP(.port = port), ONREP_ERROR_MEMORY, "memory");
    client->memory.is_exhausted = false;
    open_node(client, UDP(.port = port));
    assert_can_play(net, client);
}

static void no_encryption_needs_the_flag(void **state) {
    onrep_world_desc desc = {.mode = ONREP_MODE_DEDICATED, .flags = ONREP_WORLD_NO_ENCRYPTION};
    node *server = add_node(*state, desc);
    assert_refused(server, NULL, ONREP_ERROR_ARGUMENT, "ONREP_UDP_ALLOW_UNENCRYPTED");
    open_node(server, UDP(.flags = ONREP_UDP_ALLOW_UNENCRYPTED));
    desc.mode = ONREP_MODE_CLIENT;
    node *client = add_node(*state, desc);
    open_node(client,
              UDP(.flags = ONREP_UDP_ALLOW_UNENCRYPTED, .port = onrep_udp_port(server->udp)));
    assert_can_play(*state, client);
}

static void world_and_schema_may_be_destroyed_before_what_holds_them(void **state) {
    const onrep_class_desc classes[] = {ONREP_CLASS("rock")};
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    onrep_world *world = onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema), NULL);
    onrep_udp *udp = must_exist(onrep_udp_create(world, NULL));
    onrep_simulator *simulator = must_exist(onrep_simulator_create(NULL, NULL));
    (void)state;
    assert_ok(onrep_simulator_add(simulator, world, NULL));
    onrep_schema_destroy(schema);
    assert_contains(onrep_explain(world, onrep_spawn(world, 0, NULL), ONREP_NO_INDEX, 0), "rock");
    assert_ok(onrep_world_destroy(world));
    assert_ok(onrep_simulator_advance(simulator, 1, NULL));
    assert_int_equal(onrep_udp_receive(udp), ONREP_ERROR_STATE);
    assert_int_equal(onrep_udp_send(udp), ONREP_ERROR_STATE);
    assert_int_equal(onrep_udp_wait(udp, 1), ONREP_ERROR_STATE);
    onrep_udp_destroy(udp);
    onrep_simulator_destroy(simulator);
}

static void send_from_callback(onrep_world *world, const onrep_event *event) {
    node *n = onrep_world_user(world);
    n->joined += event->type == ONREP_EVENT_PEER_JOINED;
    assert_int_equal(onrep_udp_send(n->udp), ONREP_ERROR_STATE);
    assert_contains(onrep_last_error(world)->message, "onrep_udp_send");
}

static void sending_from_a_worlds_callback_is_refused(void **state) {
    const loopback *net = *state;
    node host = {0};
    host.world =
        must_exist(onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = net->schema,
                                                 .user = &host, .on_event = send_from_callback),
                                      NULL));
    open_node(&host, NULL);
    assert_ok(onrep_dispatch(host.world));
    assert_int_equal(host.joined, 1);
    onrep_udp_destroy(host.udp);
    assert_ok(onrep_world_destroy(host.world));
}

static void bad_arguments_are_errors(void **state) {
    assert_int_equal(onrep_udp_wait(add_server(*state, NULL)->udp, NAN), ONREP_ERROR_ARGUMENT);
    assert_null(onrep_udp_create(NULL, NULL));
    assert_int_equal(onrep_udp_receive(NULL), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_udp_send(NULL), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_udp_wait(NULL, 0), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_udp_set_faults(NULL, NULL), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_udp_port(NULL), 0);
}

static void two_sockets_serve_one_world_on_one_clock(void **state) {
    loopback *net = *state;
    node *server = add_server(net, NULL);
    node *first = add_client(net, NULL);
    assert_can_play(net, first);
    uv_sleep(20);
    /* A second node with the same world. */
    node *twin = &net->nodes[net->count++];
    twin->world = server->world;
    open_node(twin, NULL);
    node *second = add_node(net, (onrep_world_desc){.mode = ONREP_MODE_CLIENT});
    open_node(second, UDP(.port = onrep_udp_port(twin->udp)));
    assert_can_play(net, second);
    assert_can_play(net, first);
    assert_true(onrep_time(server->world) <= (double)uv_hrtime() / 1e9 + 1e-5);
    close_node(server);
    assert_can_play(net, second);
    assert_int_equal(server->joined, 2);
    close_node(twin);
    twin->world = NULL;
}

static void a_server_carries_on_from_a_new_socket(void **state) {
    node *server = add_server(*state, NULL);
    node *client = add_client(*state, NULL);
    assert_can_play(*state, client);
    uint32_t port = onrep_udp_port(server->udp);
    close_node(server);
    open_node(server, UDP(.port = port));
    assert_can_play(*state, client);
    assert_int_equal(server->joined, 1);
}

static node *add_ticket_holder(loopback *net, const uint8_t *secret, double expires_at) {
    uint8_t ticket[ONREP_SIGNED_TICKET_BYTES];
    uint32_t size;
    assert_ok(onrep_ticket_issue(
        ONREP_DESC(onrep_ticket_desc, .secret_key = secret, .expires_at = expires_at), ticket,
        sizeof ticket, &size, NULL));
    node *n = add_node(
        net, (onrep_world_desc){.mode = ONREP_MODE_CLIENT, .ticket = ticket, .ticket_size = size});
    open_node(n, UDP(.port = onrep_udp_port(net->nodes[0].udp)));
    return n;
}

static void the_driver_gives_the_wall_clock_in_every_frame(void **state) {
    uint8_t secret[ONREP_KEY_BYTES], issuer[ONREP_KEY_BYTES];
    assert_ok(onrep_key_generate(ONREP_KEY_ISSUER_SECRET, secret, issuer, NULL));
    node *server =
        add_node(*state, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED, .issuer_key = issuer});
    open_node(server, NULL);
    double now = (double)time(NULL);
    /* As if the machine had slept for an hour since the last frame. */
    assert_ok(onrep_set_unix_time(server->world, now - 3600));
    node *late = add_ticket_holder(*state, secret, now - 1);
    RUN_UNTIL(*state, late->joined || late->ended);
    assert_contains(late->text, "expired");
    assert_can_play(*state, add_ticket_holder(*state, secret, now + 600));
}

/* A connected socket, like a NAT, takes datagrams only from the address that it writes to. */
static void join_through_a_connected_socket(loopback *net, const char *ip, bool runs_the_loop) {
    struct sockaddr_in address;
    uv_ip4_addr(ip, (int)onrep_udp_port(net->nodes[0].udp), &address);
    plain_socket plain;
    uv_os_fd_t descriptor;
    assert_int_equal(open_plain_socket(&plain, AF_INET), 0);
    assert_int_equal(uv_udp_connect(&plain.handle, (struct sockaddr *)&address), 0);
    uv_fileno((uv_handle_t *)&plain.handle, &descriptor);
    node *client = add_node(net, a_client);
    const onrep_address server = {{0}};
    assert_ok(onrep_connect(client->world, &server, 1));
    while (!client->joined && !client->ended) {
        char bytes[ONREP_MAX_DATAGRAM_BYTES];
        onrep_set_time(client->world, (double)uv_hrtime() / 1e9);
        for (int size; (size = (int)recv((uv_os_sock_t)descriptor, bytes, sizeof bytes, 0)) > 0;)
            onrep_receive(client->world, &server, bytes, (uint32_t)size);
        onrep_dispatch(client->world);
        for (const onrep_datagram *d; (d = onrep_next_datagram(client->world));)
            send((uv_os_sock_t)descriptor, (const char *)d->data, (uint16_t)d->data_size, 0);
        if (runs_the_loop) uv_run(&net->loop, UV_RUN_NOWAIT);
        run_frame(net);
    }
    close_plain_socket(&plain);
    assert_string_equal(client->text, "");
}

static void answers_come_from_the_address_written_to(loopback *net, const char *wildcard) {
#ifdef __APPLE__
    skip(); /* its loopback has one address */
#elif defined(_WIN32)
    /* Wine reports the local address, but does not send from it. */
    if (GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version")) skip();
#endif
    open_node(add_node(net, a_server), UDP(.address = wildcard, .loop = &net->loop));
    join_through_a_connected_socket(net, "127.0.0.2", false);
    join_through_a_connected_socket(net, "127.0.0.3", true);
    join_through_a_connected_socket(net, "127.0.0.1", true);
}

static void a_server_on_every_interface_answers_from_the_address_written_to(void **state) {
    answers_come_from_the_address_written_to(*state, "*");
}

static void so_does_one_on_every_ipv4_interface(void **state) {
    answers_come_from_the_address_written_to(*state, "0.0.0.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_LOOPBACK(a_game_plays_and_closes_over_ipv4),
        ON_LOOPBACK(a_game_plays_over_ipv6),
        ON_LOOPBACK(one_server_takes_both_families),
        ON_LOOPBACK(localhost_finds_a_server_on_ipv4_alone),
        ON_LOOPBACK(localhost_finds_a_server_on_ipv6_alone),
        ON_LOOPBACK(a_vanished_client_times_out_and_disturbs_nobody),
        ON_LOOPBACK(a_closed_port_is_unreachable),
        ON_LOOPBACK(a_client_carries_on_from_a_new_socket),
        ON_LOOPBACK(single_player_opens_up_whatever_clock_it_kept),
        ON_LOOPBACK(one_receive_takes_a_whole_burst_and_skips_the_oversized),
        ON_LOOPBACK(faults_apply_to_each_direction),
        ON_LOOPBACK(a_wait_ends_when_the_next_tick_is_due),
        ON_LOOPBACK(a_wait_ends_when_a_delayed_datagram_is_due),
        ON_LOOPBACK(delayed_datagrams_leave_during_a_wait_and_at_a_close),
        ON_LOOPBACK(two_hundred_clients_share_a_loop),
        ON_LOOPBACK(running_a_shared_loop_gives_a_world_nothing),
        ON_LOOPBACK(frames_and_closes_may_run_within_the_loops_callbacks),
        ON_LOOPBACK(a_socket_that_cannot_open_says_why),
        ON_LOOPBACK(no_encryption_needs_the_flag),
        ON_LOOPBACK(sending_from_a_worlds_callback_is_refused),
        ON_LOOPBACK(bad_arguments_are_errors),
        cmocka_unit_test(world_and_schema_may_be_destroyed_before_what_holds_them),
        ON_LOOPBACK(two_sockets_serve_one_world_on_one_clock),
        ON_LOOPBACK(a_server_carries_on_from_a_new_socket),
        ON_LOOPBACK(the_driver_gives_the_wall_clock_in_every_frame),
        ON_LOOPBACK(a_server_on_every_interface_answers_from_the_address_written_to),
        ON_LOOPBACK(so_does_one_on_every_ipv4_interface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

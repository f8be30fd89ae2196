/* Worlds on real sockets, all on this machine. */
#include "loopback.h"

#include <stdio.h>

enum { PATIENCE_SECONDS = 60 };

int create_loopback(void **state) {
    loopback *net = must_exist(calloc(1, sizeof *net));
    *state = net;
    net->schema = must_exist(onrep_schema_create(&pawn_schema, NULL));
    net->deadline = uv_hrtime() + (uint64_t)PATIENCE_SECONDS * 1000000000;
    return uv_loop_init(&net->loop);
}

int destroy_loopback(void **state) {
    loopback *net = *state;
    for (uint32_t i = 0; i < net->count; i++) {
        close_node(&net->nodes[i]);
        onrep_world_destroy(net->nodes[i].world);
    }
    /* On Windows a close waits for its cancelled read, which can take more than one turn. */
    while (uv_run(&net->loop, UV_RUN_NOWAIT) && uv_hrtime() < net->deadline) uv_sleep(1);
    assert_int_equal(uv_loop_close(&net->loop), 0);
    for (uint32_t i = 0; i < net->count; i++) assert_int_equal(net->nodes[i].memory.live_blocks, 0);
    onrep_schema_destroy(net->schema);
    free(net);
    return 0;
}

static void on_event(onrep_world *world, const onrep_event *event) {
    node *n = onrep_world_user(world);
    if (event->type == ONREP_EVENT_PEER_JOINED) n->joined++;
    if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED) {
        n->ended++;
        n->reason = event->reason;
        snprintf(n->text, sizeof n->text, "%s", event->text);
    }
    if (event->type == ONREP_EVENT_RPC) {
        const pawn_args *args = event->data;
        assert_int_equal(args->number, write_pawn(world, event->actor)->score++);
    }
}

node *add_node(loopback *net, onrep_world_desc desc) {
    node *n = &net->nodes[net->count++];
    counting_allocator_init(&n->memory);
    desc.size = sizeof desc;
    desc.schema = net->schema;
    desc.allocator = &n->memory.allocator;
    desc.on_event = on_event;
    desc.user = n;
    n->world = must_exist(onrep_world_create(&desc, NULL));
    return n;
}

void open_node(node *n, const onrep_udp_desc *desc) {
    n->udp = onrep_udp_create(n->world, desc);
    if (!n->udp) fail_msg("%s", onrep_last_error(n->world)->message);
}

node *add_server(loopback *net, const char *address) {
    node *n = add_node(net, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED});
    open_node(n, ONREP_DESC(onrep_udp_desc, .address = address));
    return n;
}

node *add_client(loopback *net, const char *address) {
    node *n = add_node(net, (onrep_world_desc){.mode = ONREP_MODE_CLIENT});
    uint32_t port = onrep_udp_port(net->nodes[0].udp);
    open_node(n, ONREP_DESC(onrep_udp_desc, .address = address, .port = port));
    return n;
}

void close_node(node *n) {
    onrep_udp_destroy(n->udp);
    n->udp = NULL;
}

void step_nodes(loopback *net) {
    for (node *n = net->nodes; n < net->nodes + net->count; n++) {
        if (!n->udp) continue;
        assert_ok(onrep_udp_receive(n->udp));
        assert_ok(onrep_dispatch(n->world));
        while (onrep_next_tick(n->world)) continue;
        assert_ok(onrep_udp_send(n->udp));
    }
}

void run_frame(loopback *net) {
    if (uv_hrtime() > net->deadline) fail_msg("still waiting after %d s", PATIENCE_SECONDS);
    step_nodes(net);
    uv_sleep(1);
}

void assert_can_play(loopback *net, node *client) {
    enum { CALLS = 20 };
    RUN_UNTIL(net, client->joined || client->ended);
    if (client->ended) fail_msg("%s: %s", onrep_reason_name(client->reason), client->text);
    onrep_actor actor =
        onrep_spawn(net->nodes[0].world, PAWN,
                    ONREP_DESC(onrep_spawn_desc, .owner = onrep_local_peer(client->world)));
    assert_int_not_equal(actor, 0);
    RUN_UNTIL(net, onrep_exists(client->world, actor));
    for (int32_t i = 0; i < CALLS; i++) {
        assert_ok(call_with(client->world, actor, ASK, i));
        run_frame(net);
    }
    RUN_UNTIL(net, read_pawn(client->world, actor)->score == CALLS);
}

uint64_t datagrams_received(const node *n) {
    return onrep_get_world_stats(n->world)->datagrams_received;
}

int send_now(const uv_udp_t *handle, uv_buf_t bytes, const struct sockaddr *to) {
    uv_os_fd_t descriptor;
    uv_fileno((const uv_handle_t *)handle, &descriptor);
    socklen_t size =
        to->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    return (int)sendto((uv_os_sock_t)descriptor, bytes.base, (uint16_t)bytes.len, 0, to, size);
}

int open_plain_socket(plain_socket *plain, unsigned family) {
    assert_int_equal(uv_loop_init(&plain->loop), 0);
    int status = uv_udp_init_ex(&plain->loop, &plain->handle, family);
    if (status != 0) uv_loop_close(&plain->loop);
    return status;
}

void close_plain_socket(plain_socket *plain) {
    uv_close((uv_handle_t *)&plain->handle, NULL);
    uv_run(&plain->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&plain->loop), 0);
}

void need_ipv6(void) {
    struct sockaddr_in6 address;
    uv_ip6_addr("::1", 0, &address);
    plain_socket probe;
    if (open_plain_socket(&probe, AF_INET6) != 0) skip();
    int status = uv_udp_bind(&probe.handle, (struct sockaddr *)&address, 0);
    close_plain_socket(&probe);
    if (status != 0) skip();
}

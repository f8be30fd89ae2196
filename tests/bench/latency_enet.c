/* ENet at the ends of the line, with its default settings but for the timeout. It owns its sockets,
 * so both hosts talk to a relay on the loopback interface, and its clock is set before every call.
 * It may also send as soon as a datagram arrives, which onrep here does not. */
#include "latency.h"

#ifdef ONREP_BENCH_ENET
#include <enet/enet.h>

enum { MESSAGES = 10000, PATIENCE_MS = 3600000 };

typedef struct pair {
    ENetHost *hosts[2];
    ENetAddress addresses[2];
    ENetSocket relay;
    ENetPeer *peer; /* the sender's */
} pair;

static bool is_ready(void *context) {
    return ((pair *)context)->peer->state == ENET_PEER_STATE_CONNECTED;
}

static void set_clock(int64_t now) {
    enet_time_set((enet_uint32)(now / 1000 + 1));
}

static void service(pair *both, line *wire, int side) {
    for (ENetEvent event; enet_host_service(both->hosts[side], &event, 0) > 0;) {
        /* By default, one message that is lost several times in a row ends its connection. */
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            enet_peer_timeout(event.peer, 0, PATIENCE_MS, PATIENCE_MS);
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) give_up("ENet's connection ended");
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        line_deliver(wire, event.packet->data);
        enet_packet_destroy(event.packet);
    }
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress from;
    for (int size; (size = enet_socket_receive(both->relay, &from, &buffer, 1)) > 0;) {
        int origin = from.port == both->addresses[SENDER].port ? SENDER : RECEIVER;
        line_send(wire, origin, data, (uint32_t)size);
    }
}

static void frame(void *context, line *wire, int side, int64_t now, const uint8_t *message) {
    pair *both = context;
    set_clock(now);
    if (message) {
        ENetPacket *packet = enet_packet_create(message, MESSAGE_BYTES, ENET_PACKET_FLAG_RELIABLE);
        if (!packet || enet_peer_send(both->peer, 0, packet) != 0) give_up("ENet cannot send");
    }
    service(both, wire, side);
}

static void arrive(void *context, line *wire, int side, int64_t now, const uint8_t *data,
                   uint32_t size) {
    pair *both = context;
    ENetBuffer buffer = {.data = (void *)data, .dataLength = size};
    set_clock(now);
    if (enet_socket_send(both->relay, &both->addresses[side], &buffer, 1) != (int)size) {
        give_up("cannot relay ENet's datagrams on the loopback interface");
    }
    service(both, wire, side);
}

static bool open_pair(pair *both) {
    ENetAddress any_port = {0}, relay;
    if (enet_initialize() != 0 || enet_address_set_host_ip(&any_port, "127.0.0.1") != 0) {
        return false;
    }
    both->relay = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (enet_socket_bind(both->relay, &any_port) != 0 ||
        enet_socket_set_option(both->relay, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_get_address(both->relay, &relay) != 0) {
        return false;
    }
    for (int side = SENDER; side <= RECEIVER; side++) {
        both->hosts[side] = enet_host_create(&any_port, 1, 1, 0, 0);
        if (!both->hosts[side]) return false;
        both->addresses[side] = both->hosts[side]->address;
    }
    both->peer = enet_host_connect(both->hosts[SENDER], &relay, 1, 0);
    return both->peer != NULL;
}

latency latency_of_enet(int32_t hz, uint64_t seed) {
    pair both = {0};
    if (!open_pair(&both)) give_up("cannot open ENet's sockets on the loopback interface");
    latency result = line_measure(&(line_ends){&both, is_ready, frame, arrive}, hz, MESSAGES, seed);
    enet_host_destroy(both.hosts[SENDER]);
    enet_host_destroy(both.hosts[RECEIVER]);
    enet_socket_destroy(both.relay);
    enet_deinitialize();
    return result;
}
#endif

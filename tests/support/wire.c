/* A perfect network on which a test decides the fate of each datagram. */
#include "support/wire.h"

static onrep_address address_of(uint32_t port) {
    onrep_address address = {{0}};
    memcpy(address.bytes, &port, sizeof port);
    address.bytes[sizeof port] = 1;
    return address;
}

static void enqueue(wire_queue *queue, const wire_datagram *datagram) {
    if (queue->count == queue->capacity) {
        queue->capacity = queue->capacity * 2 + 16;
        queue->items = must_exist(realloc(queue->items, queue->capacity * sizeof *datagram));
    }
    queue->items[queue->count++] = *datagram;
}

static void deliver_all(test_wire *wire, wire_queue *queue) {
    for (size_t i = 0; i < queue->count; i++) wire_deliver(wire, &queue->items[i]);
    queue->count = 0;
}

static void collect(test_wire *wire, uint32_t port) {
    const onrep_datagram *sent;
    while ((sent = onrep_next_datagram(wire->ports[port])) != NULL) {
        assert_between(sent->data_size, 1, ONREP_MAX_DATAGRAM_BYTES);
        wire_datagram datagram = {.from = port, .size = sent->data_size};
        memcpy(&datagram.to, sent->to->bytes, sizeof datagram.to);
        memcpy(datagram.bytes, sent->data, sent->data_size);
        wire_fate fate = wire->tap ? wire->tap(wire->tap_context, &datagram) : WIRE_PASS;
        if (fate != WIRE_DROP) enqueue(fate == WIRE_HOLD ? &wire->held : &wire->passing, &datagram);
    }
}

void wire_free(test_wire *wire) {
    free((void *)wire->ports);
    free(wire->passing.items);
    free(wire->held.items);
    *wire = (test_wire){0};
}

onrep_result wire_plug(test_wire *wire, onrep_world *world) {
    uint32_t port = wire->port_count++;
    wire->ports = must_exist(realloc((void *)wire->ports, wire->port_count * sizeof(void *)));
    wire->ports[port] = world;
    onrep_address server = address_of(WIRE_SERVER);
    return port == WIRE_SERVER ? onrep_listen(world) : onrep_connect(world, &server, 1);
}

void wire_advance(test_wire *wire, double seconds) {
    for (uint32_t port = 0; port < wire->port_count; port++)
        if (wire->ports[port]) collect(wire, port);
    wire->now += seconds;
    for (uint32_t port = 0; port < wire->port_count; port++)
        if (wire->ports[port]) assert_ok(onrep_set_time(wire->ports[port], wire->now));
    deliver_all(wire, &wire->passing);
}

void wire_release(test_wire *wire) {
    deliver_all(wire, &wire->held);
}

onrep_result wire_deliver(test_wire *wire, const wire_datagram *datagram) {
    if (datagram->to >= wire->port_count || !wire->ports[datagram->to])
        return ONREP_ERROR_NOT_CONNECTED;
    onrep_address from = address_of(datagram->from);
    return onrep_receive(wire->ports[datagram->to], &from, datagram->bytes, datagram->size);
}

static unsigned bit_at(const uint8_t *bytes, size_t bit) {
    return (unsigned)bytes[bit / 8] >> bit % 8 & 1U;
}

bool wire_carries(const wire_datagram *datagram, const void *bytes, size_t size) {
    for (size_t start = 0; start + size * 8 <= (size_t)datagram->size * 8; start++) {
        size_t same = 0;
        while (same < size * 8 && bit_at(datagram->bytes, start + same) == bit_at(bytes, same))
            same++;
        if (same == size * 8) return true;
    }
    return false;
}

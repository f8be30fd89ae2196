/* A perfect network on which a test can look at, drop or hold back any single datagram, which the
 * simulator does not offer. */
#ifndef ONREP_TESTS_SUPPORT_WIRE_H
#define ONREP_TESTS_SUPPORT_WIRE_H

#include "support/test.h"

/* Ports count from the server's, in the order of wire_plug. */
enum { WIRE_SERVER = 0 };

typedef struct wire_datagram {
    uint32_t from, to; /* ports */
    uint32_t size;
    uint8_t bytes[ONREP_MAX_DATAGRAM_BYTES];
} wire_datagram;

typedef enum wire_fate { WIRE_PASS, WIRE_DROP, WIRE_HOLD } wire_fate;

typedef wire_fate wire_tap_fn(void *context, const wire_datagram *datagram);

typedef struct wire_queue {
    wire_datagram *items;
    size_t count, capacity;
} wire_queue;

/* All zeros is an empty wire. */
typedef struct test_wire {
    wire_tap_fn *tap; /* sees each datagram as it is sent; NULL passes all */
    void *tap_context;
    onrep_world **ports; /* set one to NULL to pull its cable */
    uint32_t port_count;
    double now;
    wire_queue passing, held;
} test_wire;

void wire_free(test_wire *wire);

/* The first world listens, and each later one connects to it. */
onrep_result wire_plug(test_wire *wire, onrep_world *world);

/* Like onrep_simulator_advance. */
void wire_advance(test_wire *wire, double seconds);

/* Delivers the held datagrams now, oldest first. */
void wire_release(test_wire *wire);

/* Hands any datagram to the world at its `to`, and returns what onrep_receive does. */
onrep_result wire_deliver(test_wire *wire, const wire_datagram *datagram);

/* Whether the bytes appear in the datagram, starting at any bit. */
bool wire_carries(const wire_datagram *datagram, const void *bytes, size_t size);

#endif

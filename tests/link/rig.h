/* A server's endpoint and a client's, with the simulator's faults between them in memory. It plays
 * the part of the layers above: it sends numbered messages and payloads, and checks what comes. */
#ifndef ONREP_TESTS_LINK_RIG_H
#define ONREP_TESTS_LINK_RIG_H

#include "base/faults.h"
#include "link/link.h"
#include "support/counting_allocator.h"

enum { SERVER_PORT = 1, CLIENT_PORT = 2, RIG_MAX_MESSAGE = 64 << 20, FED_BYTES = 1000 };

typedef struct datagram {
    uint8_t bytes[ONREP_MAX_DATAGRAM_BYTES];
    uint32_t size, to;
} datagram;

typedef struct side {
    counting_allocator allocator;
    onr_heap *heap;
    onr_endpoint *endpoint;
    onr_link *link; /* the first that connected, until it closes */
    onr_path path;  /* away from this side */
    onr_transit inbox;

    /* A test may set these at any time. */
    uint32_t port;
    uint32_t offer;   /* payload bytes that each pass wants to send */
    uint32_t to_feed; /* messages of FED_BYTES, each queued only in a pass that has room for it */
    bool is_stalled, is_full, refuses_payloads, stays_pending;
    bool is_unchecked; /* takes any bytes */

    uint32_t connects, closes, reason;
    char text[256];
    uint32_t messages_sent, messages;
    uint64_t message_bytes, payload_bytes, payloads_sent, payloads, deliveries;
    uint64_t passes, held_passes, bytes_sent, datagrams_sent, drops;
    uint64_t trace; /* a hash of the time and size of all that it sent */
    datagram last;  /* that it sent */
    uint8_t *marks; /* what became of each of its packets */
    size_t mark_count;
    struct side *other;
} side;

typedef struct rig_desc {
    uint64_t seed;
    onrep_faults faults;
    double hz; /* default 30 */
    bool is_plain;
    /* The rig fills in the handlers, the mode and whatever limit is zero. */
    onr_endpoint_config server, client;
    bool has_own_modes; /* leaves `is_encrypted` as given */
    bool is_idle;       /* the client does not start connecting */
} rig_desc;

typedef struct rig {
    side server, client;
    onr_heap *network_heap;
    double now, step;
    /* Sees each datagram as it is sent. False loses it. */
    bool (*tap)(struct rig *r, side *from, const datagram *sent);
    void *user;
} rig;

/* The faults of a round trip of 100 ms, and those with all else that can go wrong. */
extern const onrep_faults clean_faults, wild_faults;

onrep_address address_of(uint32_t port);

rig *rig_create(const rig_desc *desc);

/* Creates a rig, and runs it until both sides are connected. */
rig *rig_connect(const rig_desc *desc);

/* Fails the test if anything leaked. */
void rig_destroy(rig *r);

/* A third side, for a test to drive itself. */
void side_create(side *s, onr_endpoint_config config, uint32_t port);
void side_destroy(side *s);

/* A frame: both sides make their pass, the clock moves on, and what is due arrives. */
void rig_step(rig *r);
void rig_pass(rig *r, side *s);
void rig_advance(rig *r, double seconds);
void rig_run(rig *r, double seconds);

/* Runs until all of `from`'s messages have been fed and have come, and returns the seconds that it
 * took. Fails the test after `most` seconds. */
double rig_deliver(rig *r, side *from, double most);

void rig_set_faults(rig *r, const onrep_faults *faults);

/* The seconds that a datagram sent now would wait behind others. */
double queueing(const rig *r, const side *from);

/* Queues the next numbered message. False if the link had no memory. */
bool try_message(side *s, size_t size, onr_urgency urgency);
void send_message(side *s, size_t size, onr_urgency urgency);

/* Hands `to` a datagram at once, and returns why it was dropped, or NULL. */
const char *inject(side *to, uint32_t from_port, const datagram *sent);

/* Takes the next datagram that waits at an endpoint. */
bool take_datagram(side *s, datagram *sent);

onrep_peer_stats stats_of(const side *s);

#endif

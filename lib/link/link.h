/* Connections: the handshake, packets, acks, one reliable stream of messages each way, congestion
 * control and timeouts. Knows nothing of what it carries.
 *
 * A packet can also carry a payload, which is never sent again, and whose delivery is reported. */
#ifndef ONR_LINK_LINK_H
#define ONR_LINK_LINK_H

#include "base/jobs.h"
#include "base/payload_size.h"
#include "base/time.h"
#include "link/route.h"
#include "onrep/stats.h"

enum { ONR_PROTOCOL_VERSION = 2 };

/* A server's port, or a client's. */
typedef struct onr_endpoint onr_endpoint;
typedef struct onr_link onr_link;

/* Handlers run only within onr_endpoint_receive and onr_endpoint_set_time. They may send, close and
 * change settings. `user` is the link's, from onr_link_set_user. */
typedef struct onr_link_handlers {
    /* The keys stand, and the other side has proved its address. False: out of memory, and the link
     * goes with no call of `closed`. */
    bool (*connected)(void *context, onr_link *link);
    /* Asked of a packet that holds new stream bytes. False leaves the packet unacknowledged and its
     * stream bytes and payload unread, though its acks count and it shows that the peer lives. */
    bool (*has_room)(void *user);
    /* Whole messages, once each, in order, and before the payload of the packet that ends them. */
    void (*message)(void *user, const uint8_t *bytes, size_t size);
    /* At most once for a packet. False leaves the packet unacknowledged. */
    bool (*payload)(void *user, uint64_t packet, const uint8_t *bytes, size_t size);
    /* The packet with a payload that onr_link_open numbered so was acknowledged. At most once. */
    void (*delivered)(void *user, uint64_t packet);
    /* The last word on a link, which is gone when this returns. `user` is NULL if a client never
     * connected. After onr_link_close it repeats that reason and text. `text` is printable. */
    void (*closed)(void *context, void *user, uint32_t reason, const char *text);
} onr_link_handlers;

typedef struct onr_endpoint_config {
    const onr_link_handlers *handlers;
    void *context;
    bool is_server, is_encrypted;
    const uint8_t *secret_key; /* server; NULL makes one; copied */
    const uint8_t *pinned_key; /* client; may be NULL; copied */
    onr_time timeout, connect_timeout;
    uint32_t max_pending; /* links before onr_link_admit; a newcomer may displace a silent one */
    uint32_t receive_bytes_per_second; /* for each link; 0 is no limit */
    uint32_t max_message_bytes;        /* incoming, until onr_link_admit */
} onr_endpoint_config;

/* NULL when memory runs out or libsodium does not start. */
onr_endpoint *onr_endpoint_create(onr_heap *heap, const onr_endpoint_config *config, onr_time now);

/* Frees every link, and calls no handler. */
void onr_endpoint_destroy(onr_endpoint *endpoint);

/* A client starts trying its server's addresses. False when memory runs out. */
bool onr_endpoint_connect(onr_endpoint *endpoint, const onrep_address *addresses, uint32_t count);

/* Takes no more connections: a client stops trying, with no handler, and a server refuses. */
void onr_endpoint_stop(onr_endpoint *endpoint);

/* Runs timeouts, and ends the links that have finished closing. A stall of this side counts as at
 * most one second of the other's silence. */
void onr_endpoint_set_time(onr_endpoint *endpoint, onr_time now);

/* Returns NULL if the datagram was taken, or else a static text that says why it was dropped. */
const char *onr_endpoint_receive(onr_endpoint *endpoint, const onr_route *from,
                                 const uint8_t *bytes, size_t size);

enum { ONR_MOST_RECEIVED_AT_ONCE = 2048 };

/* Both arrays have `count` items, which is at most ONR_MOST_RECEIVED_AT_ONCE. */
typedef struct onr_datagrams {
    const onrep_address *from;
    const uint32_t *sizes;
    const uint8_t *data; /* the datagrams, one after another */
    size_t total_size;
    uint32_t count, transport;
} onr_datagrams;

/* As onr_endpoint_receive for each in turn, but `delivered` may run on a worker. Returns how many
 * were dropped. */
uint32_t onr_endpoint_receive_many(onr_endpoint *endpoint, const onr_jobs *jobs,
                                   const onr_datagrams *datagrams, const char **last_fault);

/* Takes the oldest datagram that waits, or returns NULL. It lasts until the next call on the
 * endpoint. Handshakes and whatever else belongs to no link's pass come out here too. `transport`,
 * unless NULL, gets that of its route. */
const onrep_datagram *onr_endpoint_next_datagram(onr_endpoint *endpoint, uint32_t *transport);

/* The server's public key: its own, or the one that it proved to this client. Else NULL. */
const uint8_t *onr_endpoint_server_key(const onr_endpoint *endpoint);

/* Fills in the losses, as of the last onr_endpoint_set_time, and the refusals without a link. */
void onr_endpoint_stats(const onr_endpoint *endpoint, onrep_world_stats *stats);

void onr_link_set_user(onr_link *link, void *user);

/* Of the route that the peer last proved. */
uint32_t onr_link_transport(const onr_link *link);

/* The link is no longer pending, and may bring messages of up to this size. */
void onr_link_admit(onr_link *link, uint32_t max_message_bytes);

void onr_link_set_timeout(onr_link *link, onr_time timeout);

/* Whole datagrams count against it. 0 leaves the rate to congestion control. */
void onr_link_set_budget(onr_link *link, uint32_t bytes_per_second);
uint32_t onr_link_budget(const onr_link *link);

typedef enum onr_urgency {
    ONR_BULK,   /* sent again when it is lost */
    ONR_PROMPT, /* if small, also repeated in the next packets while the budget allows */
    ONR_VITAL   /* as prompt, and its pass sends extra copies: this side may fall silent now */
} onr_urgency;

/* Queues a message of at least one byte. False when memory runs out, and then nothing changed. The
 * caller bounds the queue. */
bool onr_link_send(onr_link *link, const uint8_t *bytes, size_t size, onr_urgency urgency);

/* Positions in the outgoing stream. Every message that ends at or before `acked` has been given to
 * the other side's `message` handler. */
uint64_t onr_link_queued(const onr_link *link);
uint64_t onr_link_acked(const onr_link *link);

/* What a pass can carry beyond the stream bytes that already wait, with room left for headers. */
typedef struct onr_allowance {
    uint32_t bytes;
    uint32_t stream_bytes;     /* how many of them may be new messages */
    bool is_limited_by_budget; /* or else by congestion control */
} onr_allowance;

/* A pass over one link, made for each link whenever the game sends:
 *
 *     allowance = onr_link_begin(link, is_bulk);
 *     for each message that is to go now: onr_link_send
 *     granted = onr_link_grant(link, wanted, has_more);
 *     for each payload: onr_link_open, write it, onr_link_seal
 *     onr_link_end(link);
 *
 * `is_bulk` says that the caller has messages to fill any room, and `has_more` that it has held
 * something back for want of room.
 *
 * `grant` shares out the room: when the stream and `wanted` payload bytes do not both fit, each can
 * have half. It returns the payload bytes granted. The caller may overrun its room by one payload,
 * and later passes pay for that. The stream's share leaves in the earliest packets. `end` sends
 * what remains: stream bytes, acks, a keep-alive, the goodbye. A packet that cannot be allocated
 * counts as lost. */
onr_allowance onr_link_begin(onr_link *link, bool is_bulk);
uint32_t onr_link_grant(onr_link *link, uint32_t wanted, bool has_more);

/* Returns where to write a payload, with `*room` for at least `least` bytes; never NULL. */
uint8_t *onr_link_open(onr_link *link, uint32_t least, uint32_t *room, uint64_t *packet);
void onr_link_seal(onr_link *link, uint32_t used);
void onr_link_end(onr_link *link);

/* Says goodbye with an onrep_reason and a text, after the queued stream has been acknowledged if
 * `should_drain`, and otherwise at once. Never fails, and ends in bounded time with `closed`, which
 * is the only handler to run from now on. A second call can only stop the draining. */
void onr_link_close(onr_link *link, uint32_t reason, const char *text, bool should_drain);

/* Hints of what is about to be used: its stream's positions; all of it; and later its queues. */
void onr_link_prefetch_stream(const onr_link *link);
void onr_link_prefetch(const onr_link *link);
void onr_link_prefetch_queues(const onr_link *link);

/* Whether the link's next pass should come before the other links'. A shallow queue drops the end
 * of what a server sends at once, so links that overflow one take their turns in an order of
 * chance. */
bool onr_link_wants_first_turn(const onr_link *link);

/* Whether clearly more than this share of its recent losses came right after another. */
bool onr_link_loses_runs(const onr_link *link, float share);

/* Fills in all but `size`. */
void onr_link_stats(const onr_link *link, onrep_peer_stats *stats);

#endif

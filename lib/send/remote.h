/* One client, as the sender keeps it: a struct for each mechanism, and what ties them together. */
#ifndef ONR_SEND_REMOTE_H
#define ONR_SEND_REMOTE_H

#include "connection/connection.h"
#include "send/agenda.h"
#include "send/baselines.h"
#include "send/call_queue.h"
#include "send/chosen.h"
#include "send/notices.h"
#include "send/receipts.h"
#include "send/slots.h"
#include "send/transfers.h"
#include "send/waits.h"

/* An actor that a server replicates, with all that the sender keeps of it. The members along its
 * chain are so ordered that a move reads few lines of the cache: measure before adding one. */
typedef struct onr_served {
    onr_observed observed;
    /* Its Multicasts of this tick, for the clients that it comes into sight of: one more than
     * their places among the sender's, or 0. */
    uint32_t first_multicast, last_multicast;
    onrep_peer caller; /* whose RPC spawned it, if its class has ONREP_PREDICTED_SPAWN */
    uint64_t call;     /* that RPC's number */
} onr_served;

/* What held back the client's last pass. */
typedef enum onr_limit {
    ONR_NO_LIMIT,
    ONR_LIMITED_BY_BUDGET,
    ONR_LIMITED_BY_PATH,   /* congestion control */
    ONR_LIMITED_BY_BACKLOG /* the client has yet to acknowledge much of its stream */
} onr_limit;

/* Where a client stands with the level. */
typedef struct onr_client_level {
    uint64_t hash;             /* of the one that it has */
    bool is_told;              /* that the server has another */
    bool is_open;              /* its present watch has the placed actors */
    ONR_VECTOR(uint32_t) gone; /* ranks that have ended, and that it has yet to be told of */
} onr_client_level;

/* Where a client stands with its watches. */
typedef struct onr_client_watch {
    uint64_t ready_count;   /* of its changes of readiness, so far */
    uint64_t started_count; /* and when its present watch began */
    uint64_t stopped_tick;  /* in which its last watch ended */
    uint64_t uncounted_end; /* the stream up to here does not count against max_queued_bytes */
    uint32_t next_stale;    /* the slot from which that watch's observers may still be stale */
    bool has_stale;
    bool awaits_synced;
    bool has_held_slots; /* some were passed over, since their watch was not open yet */
} onr_client_watch;

/* Any peer of a server. The host has no connection, and is never served. */
typedef struct onr_remote {
    onr_watcher watcher;
    onr_connection connection;
    onr_tracker acks;
    onr_client_baselines baselines;
    /* For each slot that is not young: the key of its records in the cache, and a bit that is set
     * if its class has a lower update rate. */
    ONR_VECTOR(uint32_t) cache_keys;
    ONR_VECTOR(uint64_t) slow_slots;
    uint8_t gap_orders[ONR_MAX_LISTS]; /* one more than each list of its batches last had, or 0 */
    onr_limit limit;
    bool has_bulk;      /* its last pass left messages that would have filled any room */
    uint64_t base_tick; /* of the last snapshot that went whole; the next is written against it */
    uint64_t date;      /* the last that it was sent */
    bool wants_dates;   /* for its timeline */
    onr_slots slots;
    onr_client_watch watch;
    onr_call_queue calls;
    onr_receipts receipts;
    onr_notices notices;
    onr_transfers transfers;
    onr_client_level level;
    uint64_t parting_call; /* the first after its kick */
    bool is_parting;       /* it is kicked, and gets no new calls */
    onr_agenda agenda;
    onr_waits waits;
} onr_remote;

static inline onr_served *onr_as_served(const onr_actor *actor) {
    return ONR_CONTAINER(onr_as_observed(actor), onr_served, observed);
}

static inline onr_remote *onr_remote_of(const onr_watcher *watcher) {
    return ONR_CONTAINER(watcher, onr_remote, watcher);
}

/* Takes NULL. */
static inline onr_remote *onr_as_remote(const onr_registry *registry, const onr_peer *peer) {
    ONR_ASSERT(registry->is_server);
    return peer ? ONR_CONTAINER(peer, onr_remote, watcher.viewer.peer) : NULL;
}

static inline onrep_peer onr_peer_of(const onr_remote *remote) {
    return remote->watcher.viewer.peer.handle;
}

/* These drop the client when memory runs out. */

/* Tells the scheduler that the slot has something to send. */
void onr_note_slot(onr_heap *heap, onr_remote *remote, uint32_t index);
void onr_need_anchor(onr_heap *heap, onr_remote *remote, uint32_t index);
void onr_need_streaming(onr_heap *heap, onr_remote *remote, uint32_t index);
void onr_unpin_slot(onr_heap *heap, onr_remote *remote, uint32_t index);

/* Nothing more will be sent of the slot. It changes only the client's own data. */
void onr_finish_slot(onr_remote *remote, uint32_t index);

/* Closes a finished slot, and takes its observer away. */
void onr_remove_slot(onr_registry *registry, onr_remote *remote, uint32_t index);

/* The tick as of which the client is sure to have the slot's inline lanes when the stream's next
 * message reaches it, or ONR_NEVER. `now` is the committed tick. */
uint64_t onr_assured_tick(const onr_remote *remote, uint32_t index, uint64_t now);

/* Whether the client will have the slot's actor, and in sight, once it has read the stream so far.
 */
bool onr_has_arrived(const onr_remote *remote, uint32_t index);

/* Whether the client has been sent the actor, and not yet its despawn. */
bool onr_was_shown(const onr_actor *actor, const onr_remote *remote);

/* All that must reach the client and has not been acknowledged: what max_queued_bytes limits. */
size_t onr_queued_bytes(const onr_remote *remote);
void onr_drop_if_too_slow(const onr_workspace *work, onr_remote *remote);

/* Frees all that it holds. */
void onr_release_remote(onr_workspace *work, onr_remote *remote);

/* Asserts that its slots, its observers, its acks and its queues agree. */
void onr_validate_remote(const onr_remote *remote);

#endif

/* A client's replication: decodes the server's messages and batches as they arrive, and queues what
 * they change, to be applied as the game polls. It knows no link, so a recording can feed it. */
#ifndef ONR_RECEIVE_RECEIVER_H
#define ONR_RECEIVE_RECEIVER_H

#include "actors/mirror.h"
#include "codec/coder.h"
#include "codec/history.h"
#include "connection/workspace.h"
#include "receive/stand_ins.h"
#include "schema/elements.h"
#include "wire/gliding.h"
#include "wire/part.h"

/* An arrival in the server's schema, where that is not the client's. Messages are decoded against
 * this, and then translated, so nothing that reads the arrival itself can tell. */
typedef struct onr_original {
    const onr_class_pair *pair;
    onr_history history;
    size_t excess;               /* the bytes that it takes beyond what the arrival does */
    bool is_translated;          /* it has been, at least once */
    onr_blob **translated_blobs; /* held: `blobs` as they stood then */
    onr_blob *blobs[];
} onr_original;

/* One slot's actor as far as it has arrived, which is ahead of what the game has polled. */
typedef struct onr_arrival {
    onrep_actor handle;
    const onr_class *type;
    onr_history history;
    uint64_t anchor_tick;
    struct onr_update *waiting; /* its last update, while a newer one may replace it */
    onr_original *original;     /* NULL unless the server's schema differs */
    uint32_t slot, audience;
    bool is_away;
    bool has_returned;   /* its last anchor brought it back into sight */
    bool is_projectile;  /* it replaces a stand-in, and glides even for its owner */
    bool lacks_streamed; /* see onr_always_streams */
    /* Where its last update found them. They may be gone, so these are only for prefetching. */
    const void *likely_actor, *likely_mirror;
    onr_jumps jumps;
    onr_blob *blobs[];
} onr_arrival;

/* A batch that arrived, by which a later one's short tick can be placed. */
typedef struct onr_landmark {
    uint64_t packet, tick;
} onr_landmark;

/* Why the receiver can take no more. Whoever feeds it looks at this after each message, each batch
 * and each poll. */
typedef struct onr_receive_fault {
    uint32_t reason; /* an onrep_reason, or 0 while all is well */
    onrep_error text;
} onr_receive_fault;

/* The parts of a message so far. */
typedef struct onr_channel {
    onr_writer bytes;
    uint64_t base_tick; /* as it stood at the first */
} onr_channel;

typedef struct onr_receiver {
    onr_workspace *work;
    onr_receive_fault fault;
    struct onr_timeline *timeline; /* or NULL */
    uint32_t unpolled_spawns;
    size_t unpolled_bytes;   /* of the tasks that it has queued */
    onr_element_quota quota; /* for its arrivals and their originals */
    onr_coder *coder;
    onrep_peer peer;
    ONR_VECTOR(onr_arrival *) slots;
    ONR_VECTOR(onr_extra_delay) delays; /* by slot, as far as any has had one */
    uint32_t window;
    uint64_t stream_tick; /* of the newest snapshot */
    uint64_t base_tick;   /* of the last that came whole; the next is written against it */
    uint64_t date;        /* the last DATE's, or 0 */
    uint64_t heard_tick;  /* the newest that a batch, a snapshot or a level has named */
    onr_time heard_at;
    uint64_t message_count;
    onr_landmark newest, recent, older;
    onr_channel channels[ONR_CHANNELS];
    onr_writer assembled;    /* the last message that came in parts */
    onr_task *first_despawn; /* of those that the present datagram brought */

    uint64_t predictions, receipts; /* asked for, and polled */
    onr_stand_ins stand_ins;
    uint64_t ready_count;       /* of this client's changes of readiness */
    uint64_t level_ready_count; /* as it stood once the present level was loaded */

    size_t excess_bytes;      /* of all originals */
    onrep_actor first_placed; /* of the last level whose opening has arrived */
} onr_receiver;

/* Close it even if this fails for want of memory. */
bool onr_receiver_open(onr_receiver *receiver, onr_workspace *work);

/* From now on what arrives is in the translator's other schema. Comes before any message, and takes
 * over the translator. False when memory runs out. */
bool onr_receive_through(onr_receiver *receiver, onr_translator *translator);

/* After the events have closed. */
void onr_receiver_close(onr_receiver *receiver);

static inline void onr_hear_tick(onr_receiver *receiver, uint64_t tick) {
    if (tick <= receiver->heard_tick) return;
    receiver->heard_tick = tick;
    receiver->heard_at = receiver->work->now;
}

static inline onr_arrival *onr_arrival_at(const onr_receiver *receiver, uint64_t slot) {
    return slot < receiver->slots.count ? receiver->slots.items[slot] : NULL;
}

static inline uint32_t onr_arrivals_window(const onr_receiver *receiver,
                                           const onr_arrival *arrival) {
    return onr_history_window(arrival->type, receiver->window, receiver->work->tick_rate);
}

/* These four give what a message is decoded with, whether or not the schemas differ. */
static inline const onrep_schema *onr_coded_schema(const onr_receiver *receiver) {
    const onr_translator *translator = receiver->work->translator;
    return translator ? translator->theirs : receiver->work->registry->schema;
}

static inline const onr_class *onr_coded_type(const onr_arrival *arrival) {
    return arrival->original ? arrival->original->pair->type[ONR_THEIRS] : arrival->type;
}

static inline const onr_history *onr_coded_history(const onr_arrival *arrival) {
    return arrival->original ? &arrival->original->history : &arrival->history;
}

static inline onr_blob **onr_coded_blobs(onr_arrival *arrival) {
    return arrival->original ? arrival->original->blobs : arrival->blobs;
}

/* An actor of a class that the client lacks is decoded, and goes no further. */
static inline bool onr_is_skipped(const onr_arrival *arrival) {
    return arrival->original && !arrival->original->pair->type[ONR_OURS];
}

/* Copies a history's newest lanes to the workspace's, to be changed there. */
uint32_t *onr_newest_lanes(const onr_receiver *receiver, const onr_history *history);

/* `coded` is a class of the coded schema. NULL when memory runs out. */
onr_arrival *onr_add_arrival(onr_receiver *receiver, uint32_t slot, const onr_class *coded);

/* Takes an empty slot too. Its queued update must have been sealed. */
void onr_free_arrival(onr_receiver *receiver, uint64_t slot);

/* For one that has been taken out of its slot. */
void onr_destroy_arrival(onr_receiver *receiver, onr_arrival *arrival);

/* Only the first fault is kept. */
void onr_set_fault(onr_receiver *receiver, uint32_t reason, const char *format, ...)
    ONR_PRINTF(3, 4);
void onr_fault_for_memory(onr_receiver *receiver);
void onr_fault_for_room(onr_receiver *receiver); /* memory, or else the quota */
void onr_fault_malformed(onr_receiver *receiver, onr_kind kind);
void onr_fault_for_actors(onr_receiver *receiver);

#endif

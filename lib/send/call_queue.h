/* One client's calls, from when they are made until they are in its stream. They keep their order
 * across actors, and across unreadiness.
 *
 * A call waits until its tick is committed and the client is ready. Then it is bound to the slots
 * of the actors that it names, whose state must go before it. */
#ifndef ONR_SEND_CALL_QUEUE_H
#define ONR_SEND_CALL_QUEUE_H

#include "connection/unreliable.h"

typedef struct onr_outgoing {
    onr_call *call;    /* held */
    uint64_t serial;   /* the server's count of its calls */
    bool awaits_ready; /* it was made while the client was unready */
} onr_outgoing;

typedef struct onr_bound_call {
    onr_call *call;      /* held */
    uint64_t tick;       /* its actors' state must be no older */
    uint32_t slot_count; /* its share of `slots` */
} onr_bound_call;

/* All zeros is an empty one. */
typedef struct onr_call_queue {
    size_t unsent_bytes; /* of the bound calls */
    size_t waiting_bytes;
    ONR_QUEUE(onr_bound_call) bound; /* reliable ones */
    uint32_t sent;                   /* of the first of them; they wait to be let go */
    uint32_t fresh_slots;            /* of the next one's, those whose state has gone */
    onr_unreliable unreliable;       /* each tagged with its actor's slot */
    ONR_QUEUE(onr_outgoing) waiting;
    ONR_VECTOR(onr_outgoing) of_tick; /* they wait for the end of this tick */
    bool is_unsorted;                 /* `of_tick` is not in the order of the calls */
    ONR_QUEUE(uint32_t) slots;
} onr_call_queue;

void onr_release_call_queue(onr_workspace *work, onr_call_queue *queue);

/* What a call counts for against max_queued_bytes until it is bound. */
size_t onr_call_weight(const onr_call *call);

/* Holds the call. One of this tick may come in any order, and twice. False when memory runs out. */
bool onr_add_outgoing(onr_heap *heap, onr_call_queue *queue, onr_outgoing item, bool is_of_tick);

/* Puts this tick's calls behind those that wait, in order. False when memory runs out. */
bool onr_queue_ticks_calls(onr_workspace *work, onr_call_queue *queue);

static inline const onr_outgoing *onr_first_waiting(const onr_call_queue *queue) {
    return queue->waiting.count > 0 ? &ONR_QUEUE_AT(&queue->waiting, 0) : NULL;
}

void onr_drop_first_waiting(onr_workspace *work, onr_call_queue *queue);

/* Holds the call, and makes room for a slot for each of its actors, which the second function then
 * adds. False when memory runs out. */
bool onr_bind_call(onr_heap *heap, onr_call_queue *queue, onr_call *call, uint64_t tick);
void onr_bind_slot(onr_call_queue *queue, uint32_t slot);

/* The first that is unsent, or NULL. Its slots are the first of `slots`. */
static inline const onr_bound_call *onr_next_bound(const onr_call_queue *queue) {
    return queue->sent < queue->bound.count ? &ONR_QUEUE_AT(&queue->bound, queue->sent) : NULL;
}

/* So many more bytes of that call are in the stream. */
static inline void onr_note_call_bytes(onr_call_queue *queue, size_t bytes) {
    queue->unsent_bytes -= bytes;
}

static inline void onr_note_fresh_slot(onr_call_queue *queue) {
    queue->fresh_slots++;
}

/* All of it is. */
void onr_note_call_sent(onr_call_queue *queue);

/* After a pass: counts the calls that it sent, warns of those that it dropped, and lets go. */
void onr_retire_calls(onr_workspace *work, onr_call_queue *queue, onr_tally *tally,
                      onrep_peer peer);

#endif

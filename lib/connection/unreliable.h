/* Unreliable calls and notes that wait for a payload.
 *
 * A pass decides the fate of each in turn, and packs those that go. That changes nothing but the
 * queue. Retiring them afterwards lets go of the calls, and counts or warns. */
#ifndef ONR_CONNECTION_UNRELIABLE_H
#define ONR_CONNECTION_UNRELIABLE_H

#include "connection/call.h"
#include "connection/packer.h"

typedef enum onr_fate { ONR_PACKED, ONR_NO_ROOM, ONR_NO_ACTOR } onr_fate;

typedef struct onr_unreliable_call {
    onr_call *call; /* held */
    uint32_t tag;   /* the caller's own */
    onr_fate fate;  /* once it is decided */
} onr_unreliable_call;

/* All zeros is an empty one. */
typedef struct onr_unreliable {
    ONR_QUEUE(onr_unreliable_call) calls;
    uint32_t decided;       /* of the first of them */
    uint32_t waiting_bytes; /* that the others would take in a payload */
} onr_unreliable;

void onr_release_unreliable(onr_workspace *work, onr_unreliable *queue);

bool onr_has_unreliable_room(const onr_unreliable *queue, const onr_call *call);

/* Holds the call. If the queue is full, the oldest are dropped with a warning. False when memory
 * runs out. */
bool onr_queue_unreliable(onr_workspace *work, onr_unreliable *queue, onr_call *call, uint32_t tag);

/* The oldest that is undecided and still worth its bytes, or NULL. */
const onr_unreliable_call *onr_next_unreliable(onr_unreliable *queue, onr_time now);

/* For that one. Returns the bytes that it will take. */
uint32_t onr_decide_unreliable(onr_unreliable *queue, onr_fate fate);

void onr_pack_unreliable(const onr_unreliable *queue, onr_packer *packer);

/* `peer` is named in warnings, and may be null. */
void onr_retire_unreliable(onr_workspace *work, onr_unreliable *queue, onr_tally *tally,
                           onrep_peer peer);

#endif

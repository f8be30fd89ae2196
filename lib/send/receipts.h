/* One client's requests for receipts, until they are answered. Each answer goes behind its actor's
 * state, in the order of the requests, and waits for no call. */
#ifndef ONR_SEND_RECEIPTS_H
#define ONR_SEND_RECEIPTS_H

#include "base/vector.h"
#include "wire/receipt.h"

typedef struct onr_due_receipt {
    onr_receipt receipt;
    uint64_t tick; /* the slot's state must be no older */
    uint32_t slot; /* pinned; or ONREP_NO_INDEX */
    /* Only the slot is sent. It is a predicted spawn, which must come before the receipt that would
     * end its stand-in. */
    bool is_spawn_only;
} onr_due_receipt;

/* All zeros is an empty one. */
typedef struct onr_receipts {
    ONR_QUEUE(onr_due_receipt) due;
    ONR_VECTOR(onrep_actor) asked; /* in this tick */
    uint64_t answered;
} onr_receipts;

/* About what they will take in the stream. */
static inline size_t onr_receipts_bytes(const onr_receipts *receipts) {
    return ((size_t)receipts->due.count + receipts->asked.count) * 8;
}

static inline const onr_due_receipt *onr_next_receipt(const onr_receipts *receipts) {
    return receipts->due.count > 0 ? &ONR_QUEUE_AT(&receipts->due, 0) : NULL;
}

static inline void onr_note_receipt_sent(onr_receipts *receipts) {
    receipts->answered += !ONR_QUEUE_AT(&receipts->due, 0).is_spawn_only;
    ONR_DEQUEUE(&receipts->due, 1);
}

static inline void onr_release_receipts(onr_heap *heap, onr_receipts *receipts) {
    ONR_RELEASE(heap, &receipts->due);
    ONR_RELEASE(heap, &receipts->asked);
}

#endif

/* Where one client's records are on their way into batches, and the steps that their writers share.
 */
#ifndef ONR_SEND_BATCHER_H
#define ONR_SEND_BATCHER_H

#include "base/pen.h"
#include "send/serving.h"

typedef struct onr_batcher {
    onr_serving *serving;
    onr_packer *packer;
    onr_batch_header header;
    bool is_open; /* the open payload has a batch */
    /* The list that is being written, and how many of its records are left. */
    uint32_t list, left;
    onr_section_header section;
    bool is_last_section;
    bool has_begun;     /* the open batch has records of that list */
    uint32_t next_slot; /* the one that a gap of 0 names */
    uint32_t gap_order; /* of a section's next gap */
    uint32_t word;      /* of slots, and those of it that the batch has carried so far */
    uint64_t carried;
} onr_batcher;

static inline void onr_note_word(onr_batcher *batch, uint32_t next_word) {
    onr_note_carried(&batch->serving->remote->acks, batch->word, batch->carried);
    batch->word = next_word;
    batch->carried = 0;
}

static inline void onr_carry_slots(onr_batcher *batch, uint32_t word, uint64_t slots) {
    if (word != batch->word) onr_note_word(batch, word);
    batch->carried |= slots;
}

static ONR_ALWAYS_INLINE void onr_put_packed(onr_pen *pen, const onr_serving *serving,
                                             onr_packed record) {
    uint32_t bits = onr_packed_bits(record);
    if (bits <= ONR_MAX_PACKED_BITS) {
        onr_pen_put(pen, record >> ONR_LENGTH_BITS, bits);
        return;
    }
    onr_pen_copy(pen,
                 record >> ONR_MARK_SHIFT ? onr_long_cached_record(serving->commit, record)
                                          : onr_long_record(&serving->worker->encoder, record),
                 bits);
}

#endif

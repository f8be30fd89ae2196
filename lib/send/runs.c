/* Three loops, for records that follow each other closely, with short gaps, or in any other way. */
#include "send/runs.h"

/* A section's records, on their way into the open batch. */
typedef struct record_run {
    const onr_packed *records;                    /* by slot */
    const uint32_t *gaps, *close_gaps, *far_gaps; /* the worker's short ones, by their orders */
    const uint8_t *limit;                         /* the pen stays before it */
    size_t next;                                  /* the slot that a gap of 0 names */
    onr_pen pen;
} record_run;

/* Writes records for as long as each fits in a word with its gap, and returns the slots that are
 * left. It is the loop that a server goes round most often. */
static ONR_ALWAYS_INLINE uint64_t put_short_records(record_run *of, size_t first, uint64_t slots) {
    const onr_packed *records = of->records + first;
    size_t next = of->next - first; /* it wraps if it lies in an earlier word */
    for (; slots && of->pen.at < of->limit; slots &= slots - 1) {
        size_t index = onr_lowest_bit(slots);
        uint64_t gap = of->gaps[index - next];
        uint32_t length = onr_packed_bits(records[index] + gap);
        if (length > ONR_MAX_PACKED_BITS) break;
        onr_pen_put(&of->pen,
                    records[index] >> ONR_LENGTH_BITS << (gap & 63) | gap >> ONR_LENGTH_BITS,
                    length);
        of->gaps = onr_is_close_gap(index - next) ? of->close_gaps : of->far_gaps;
        next = index + 1;
    }
    of->next = next + first;
    return slots;
}

/* Takes any gap and any body. False if they may not fit. */
static ONR_ALWAYS_INLINE bool put_any_record(record_run *of, const onr_batcher *batch,
                                             size_t slot) {
    uint32_t order = of->gaps == of->close_gaps ? 0 : batch->section.gap_order;
    onr_code_word gap = onr_golomb_word(slot - of->next, order);
    if (of->limit - of->pen.at <= (ptrdiff_t)(onr_packed_bits(of->records[slot]) + gap.length) / 8)
        return false;
    onr_pen_put(&of->pen, gap.bits, gap.length);
    onr_put_packed(&of->pen, batch->serving, of->records[slot]);
    of->gaps = onr_is_close_gap(slot - of->next) ? of->close_gaps : of->far_gaps;
    of->next = slot + 1;
    return true;
}

/* The same as put_short_records, for those that follow a close one with no gap: a set bit each. */
static ONR_ALWAYS_INLINE uint64_t put_neighbours(record_run *of, size_t first, uint64_t slots) {
    size_t start = of->next - first;
    if (!slots || of->gaps != of->close_gaps || start >= 64) return slots;
    size_t count = onr_lowest_bit(~(slots >> start) | (uint64_t)1 << 63);
    size_t room = (size_t)ONR_MAX(of->limit - of->pen.at, 0) / sizeof(onr_packed);
    const onr_packed *record = of->records + of->next, *end = record + ONR_MIN(count, room);
    for (; record < end && onr_packed_bits(*record) <= ONR_MAX_PACKED_BITS; record++)
        onr_pen_put(&of->pen, *record >> (ONR_LENGTH_BITS - 1) | 1, onr_packed_bits(*record) + 1);
    of->next = (size_t)(record - of->records);
    return slots ^ onr_low_bits(slots >> start, (uint32_t)(of->next - first - start)) << start;
}

/* Returns the slots of the word that do not fit. */
static ONR_ALWAYS_INLINE uint64_t put_word(record_run *of, const onr_batcher *batch, size_t first,
                                           uint64_t slots) {
    bool is_crowded =
        onr_count_bits(slots & slots >> 1) > 4 * onr_count_bits(slots & ~(slots >> 1));
    for (;; slots &= slots - 1) {
        if (is_crowded) {
            slots = put_neighbours(of, first, slots);
        } else if (slots && first + onr_lowest_bit(slots) - of->next < ONR_SHORT_GAPS) {
            slots = put_short_records(of, first, slots);
        }
        if (!slots || !put_any_record(of, batch, first + onr_lowest_bit(slots))) return slots;
    }
}

static ONR_ALWAYS_INLINE void put_run(onr_batcher *batch, onr_list_place *at) {
    const onr_worker *worker = batch->serving->worker;
    onr_writer *payload = batch->packer->payload;
    record_run of = {worker->chosen.records.items,
                     worker->short_gaps[batch->gap_order],
                     worker->short_gaps[0],
                     worker->short_gaps[batch->section.gap_order],
                     payload->bytes + batch->packer->room - ONR_MIN(batch->packer->room, 8),
                     batch->next_slot,
                     onr_pen_take(payload)};
    for (uint64_t left = 0; !left && onr_find_chosen(at); at->slots = left) {
        left = put_word(&of, batch, (size_t)at->word * 64, at->slots);
        batch->left -= onr_count_bits(at->slots ^ left);
        onr_carry_slots(batch, at->word, at->slots ^ left);
    }
    batch->gap_order = of.gaps == of.close_gaps ? 0 : batch->section.gap_order;
    batch->next_slot = (uint32_t)of.next;
    onr_pen_return(of.pen, payload);
}

static ONR_NEVER_INLINE ONR_SIMD void put_run_quickly(onr_batcher *batch, onr_list_place *at) {
    put_run(batch, at);
}

static ONR_NEVER_INLINE void put_run_portably(onr_batcher *batch, onr_list_place *at) {
    put_run(batch, at);
}

void onr_put_run(onr_batcher *batch, onr_list_place *at) {
    (onr_can_use_simd() ? put_run_quickly : put_run_portably)(batch, at);
}

/* Writes batches, and tells the acks which slots each one carries. */
#include "send/batches.h"

#include "base/pen.h"
#include "commit/describe.h"
#include "wire/payload.h"

enum { GAP_REVIEW_TICKS = 16, FEW_RECORDS = 16, MOST_GAP_ORDER = (1 << ONR_GAP_ORDER_BITS) - 1 };

typedef struct batcher {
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
} batcher;

/* From the mean length of the gaps that it applies to, which a few long ones do not sway. */
static uint32_t choose_gap_order(const onr_chosen *chosen, uint32_t list) {
    uint32_t lengths = 0, next_slot = 0, count = 0;
    bool applies = true;
    ONR_EACH_CHOSEN_WORD(at, chosen, list) {
        for (uint64_t bits = *onr_chosen_word(chosen, list, at); bits; bits &= bits - 1) {
            uint32_t slot = at * 64 + onr_lowest_bit(bits);
            lengths += applies * onr_bit_length(slot - next_slot);
            count += applies;
            applies = list == ONR_ODD_LIST || !onr_is_close_gap(slot - next_slot);
            next_slot = slot + 1;
        }
    }
    return ONR_MIN((lengths - ONR_MIN(lengths, count / 4)) / ONR_MAX(count, 1), MOST_GAP_ORDER);
}

/* The gaps of a long list are much alike from tick to tick. */
static uint32_t gap_order_of(const onr_serving *serving, uint32_t list) {
    const onr_chosen *chosen = &serving->worker->chosen;
    uint8_t *order = &serving->remote->gap_orders[list];
    if (*order == 0 || chosen->lists[list].count < FEW_RECORDS ||
        serving->commit->tick % GAP_REVIEW_TICKS == 0) {
        *order = (uint8_t)(choose_gap_order(chosen, list) + 1);
    }
    return *order - 1U;
}

/* ---- Batches ---- */

static inline void note_word(batcher *batch, uint32_t next_word) {
    onr_note_carried(&batch->serving->remote->acks, batch->word, batch->carried);
    batch->word = next_word;
    batch->carried = 0;
}

static inline void carry_slots(batcher *batch, uint32_t word, uint64_t slots) {
    if (word != batch->word) note_word(batch, word);
    batch->carried |= slots;
}

static void end_list(batcher *batch) {
    if (batch->list == ONR_ODD_LIST && batch->has_begun)
        onr_put_has_odd_record(batch->packer->payload, false);
    batch->has_begun = false;
    batch->next_slot = 0;
}

static void close_batch(batcher *batch) {
    if (!batch->is_open) return;
    end_list(batch);
    note_word(batch, 0);
    onr_seal_payload(batch->packer);
    batch->is_open = false;
}

/* With room for so many bits of the list at hand. False when memory runs out. */
static bool open_batch(batcher *batch, size_t bits) {
    onr_tracker *acks = &batch->serving->remote->acks;
    const onr_worker *worker = batch->serving->worker;
    close_batch(batch);
    onr_make_room(batch->packer, ONR_MAX_BATCH_HEADER_BITS + bits);
    /* Each of its lists passes through the words once. */
    uint32_t most_words =
        ONR_MIN((worker->chosen.section_count + 1) * acks->words.count, worker->chosen.count);
    if (!onr_note_batch(worker->heap, acks, batch->packer->packet, most_words)) return false;
    onr_end_payload_calls(batch->packer->payload);
    batch->header.has_odd_records = batch->list == ONR_ODD_LIST;
    onr_put_batch_header(batch->packer->payload, &batch->header);
    return batch->is_open = true;
}

static inline bool make_batch_room(batcher *batch, size_t bits) {
    return (batch->is_open && onr_fits(batch->packer, bits)) || open_batch(batch, bits);
}

/* ---- Records ---- */

/* Measuring it again keeps the cache free of anything that only a profile needs. */
static void profile_record(const onr_serving *serving, uint32_t index, onr_ages ages, size_t bits) {
    onr_profiler *profiler = serving->work->profiler;
    onr_remote *remote = serving->remote;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_replica *replica = onr_slot_replica(slot);
    onr_clear_field_bits(profiler, onr_class_of(replica));
    if (ages.age == 0) {
        onr_field_set fields;
        onr_find_changed_fields(replica, slot->audience, ONR_NEVER, fields);
        onr_put_absolute(onr_new_message(serving), onr_class_of(replica), fields,
                         onr_history_entry(&replica->history, 0), profiler->field_bits);
    } else {
        onr_record_key key = {replica, slot->audience, {ages, remote->baselines.edition}};
        onr_measure_record(&serving->worker->encoder, &key, profiler->lane_bits);
        onr_gather_lane_bits(profiler, onr_class_of(replica));
    }
    onr_count_update(profiler, &remote->connection.tally, onr_class_of(replica), bits);
}

static ONR_ALWAYS_INLINE void put_packed(onr_pen *pen, const onr_serving *serving,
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

/* Ends a record whose header began at bit `start`. */
static inline void put_body(batcher *batch, uint32_t slot, onr_ages ages, size_t start) {
    const onr_serving *serving = batch->serving;
    onr_writer *payload = batch->packer->payload;
    onr_pen pen = onr_pen_take(payload);
    put_packed(&pen, serving, serving->worker->chosen.records.items[slot]);
    onr_pen_return(pen, payload);
    if (serving->work->profiler) profile_record(serving, slot, ages, payload->bits - start);
    batch->has_begun = true;
    batch->next_slot = slot + 1;
}

static bool put_odd_record(batcher *batch, uint32_t slot) {
    const onr_tracker *acks = &batch->serving->remote->acks;
    const onr_chosen *chosen = &batch->serving->worker->chosen;
    onr_writer *payload = batch->packer->payload;
    onr_oddity odd = chosen->oddities.items[slot];
    uint32_t bits = onr_packed_bits(chosen->records.items[slot]);
    if (!make_batch_room(batch, bits + ONR_MAX_ODD_HEADER_BITS)) return false;
    size_t start = payload->bits;
    onr_odd_header header = {.gap = slot - batch->next_slot,
                             .ages = odd.ages,
                             .names_anchor = odd.names_anchor,
                             .bits = bits};
    if (odd.names_anchor) header.anchor_age = acks->tick - acks->slots.items[slot].anchor_tick;
    if (batch->has_begun) onr_put_has_odd_record(payload, true);
    onr_put_odd_header(payload, batch->header.odd_gap_order, &header);
    put_body(batch, slot, odd.ages, start);
    /* Where the client may skip it, the batch's ack does not say that it has it. */
    if (!odd.names_anchor) carry_slots(batch, slot / 64, onr_slot_bit(slot));
    return true;
}

static bool put_section_record(batcher *batch, uint32_t slot) {
    onr_writer *payload = batch->packer->payload;
    size_t bits = onr_packed_bits(batch->serving->worker->chosen.records.items[slot]);
    /* The exact length, so that a datagram ends at the same record with runs and without. */
    uint32_t gap_bits = onr_golomb_word(slot - batch->next_slot, batch->gap_order).length;
    if (!batch->has_begun || !onr_fits(batch->packer, gap_bits + bits)) {
        if (!make_batch_room(batch, ONR_MAX_SECTION_HEADER_BITS + ONR_MAX_GAP_BITS + bits))
            return false;
        batch->section.count = batch->is_last_section ? 0 : batch->left;
        onr_put_section_header(payload, &batch->section);
        batch->gap_order = batch->section.gap_order;
    }
    size_t start = payload->bits;
    onr_put_golomb(payload, slot - batch->next_slot, batch->gap_order);
    batch->gap_order = onr_order_after(&batch->section, slot - batch->next_slot);
    put_body(batch, slot, batch->section.ages, start);
    carry_slots(batch, slot / 64, onr_slot_bit(slot));
    batch->left--;
    return true;
}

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
static ONR_ALWAYS_INLINE bool put_any_record(record_run *of, const batcher *batch, size_t slot) {
    uint32_t order = of->gaps == of->close_gaps ? 0 : batch->section.gap_order;
    onr_code_word gap = onr_golomb_word(slot - of->next, order);
    if (of->limit - of->pen.at <= (ptrdiff_t)(onr_packed_bits(of->records[slot]) + gap.length) / 8)
        return false;
    onr_pen_put(&of->pen, gap.bits, gap.length);
    put_packed(&of->pen, batch->serving, of->records[slot]);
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
static ONR_ALWAYS_INLINE uint64_t put_word(record_run *of, const batcher *batch, size_t first,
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

/* Does what put_section_record does, for as long as the records fit in the open batch. */
static ONR_ALWAYS_INLINE void put_run(batcher *batch, onr_list_place *at) {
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
        carry_slots(batch, at->word, at->slots ^ left);
    }
    batch->gap_order = of.gaps == of.close_gaps ? 0 : batch->section.gap_order;
    batch->next_slot = (uint32_t)of.next;
    onr_pen_return(of.pen, payload);
}

static ONR_NEVER_INLINE ONR_SIMD void put_run_quickly(batcher *batch, onr_list_place *at) {
    put_run(batch, at);
}

static ONR_NEVER_INLINE void put_run_portably(batcher *batch, onr_list_place *at) {
    put_run(batch, at);
}

/* ---- Lists ---- */

static bool put_odd_list(batcher *batch) {
    const onr_serving *serving = batch->serving;
    batch->header.odd_gap_order = gap_order_of(serving, ONR_ODD_LIST);
    ONR_EACH_CHOSEN_WORD(at, &serving->worker->chosen, ONR_ODD_LIST) {
        uint64_t slots = *onr_chosen_word(&serving->worker->chosen, ONR_ODD_LIST, at);
        for (; slots; slots &= slots - 1) {
            if (!put_odd_record(batch, at * 64 + onr_lowest_bit(slots))) return false;
        }
    }
    return true;
}

static bool put_section(batcher *batch) {
    const onr_serving *serving = batch->serving;
    const onr_chosen *chosen = &serving->worker->chosen;
    batch->section.ages = chosen->lists[batch->list].ages;
    batch->section.gap_order = gap_order_of(serving, batch->list);
    for (onr_list_place at = {.chosen = chosen, .list = batch->list}; onr_find_chosen(&at);) {
        if (!put_section_record(batch, at.word * 64 + onr_lowest_bit(at.slots))) return false;
        at.slots &= at.slots - 1;
        if (!serving->work->profiler)
            (onr_can_use_simd() ? put_run_quickly : put_run_portably)(batch, &at);
    }
    return true;
}

static bool put_lists(batcher *batch) {
    const onr_chosen *chosen = &batch->serving->worker->chosen;
    for (uint32_t left = chosen->count; left > 0; batch->list++) {
        batch->left = chosen->lists[batch->list].count;
        if (batch->left == 0) continue;
        left -= batch->left;
        batch->is_last_section = left == 0;
        if (!(batch->list == ONR_ODD_LIST ? put_odd_list(batch) : put_section(batch))) return false;
        end_list(batch);
    }
    return true;
}

void onr_send_batches(onr_serving *serving, onr_packer *packer) {
    onr_remote *remote = serving->remote;
    onr_chosen *chosen = &serving->worker->chosen;
    uint64_t tick = serving->commit->tick;
    if (chosen->count == 0) return;
    onr_gather_odd_records(chosen);
    batcher batch = {
        .serving = serving,
        .packer = packer,
        .header = {.tick = tick,
                   .is_tick_short = tick - remote->acks.acked.newest < 1U << ONR_SHORT_TICK_BITS,
                   .has_edition = remote->baselines.edition != 0,
                   .edition = remote->baselines.edition}};
    if (put_lists(&batch)) serving->worker->updates_sent += chosen->count;
    close_batch(&batch);
}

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
    uint32_t word;      /* of slots, and those of it that the batch has carried so far */
    uint64_t carried;
} batcher;

/* From the mean length of the gaps, which a few long ones do not sway. */
static uint32_t choose_gap_order(const onr_chosen *chosen, uint32_t list) {
    uint32_t lengths = 0, next_slot = 0, count = chosen->lists[list].count;
    ONR_EACH_CHOSEN_WORD(at, chosen, list) {
        for (uint64_t bits = *onr_chosen_word(chosen, list, at); bits; bits &= bits - 1) {
            uint32_t slot = at * 64 + onr_lowest_bit(bits);
            lengths += onr_bit_length(slot - next_slot);
            next_slot = slot + 1;
        }
    }
    return ONR_MIN((lengths - ONR_MIN(lengths, count / 4)) / count, MOST_GAP_ORDER);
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

static void note_word(batcher *batch, uint32_t next_word) {
    onr_note_carried(&batch->serving->remote->acks, batch->word, batch->carried);
    batch->word = next_word;
    batch->carried = 0;
}

static void carry_slots(batcher *batch, uint32_t word, uint64_t slots) {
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

static inline void put_packed(onr_pen *pen, const onr_serving *serving, onr_packed record) {
    uint32_t bits = onr_packed_bits(record);
    if (bits <= ONR_MAX_PACKED_BITS) {
        onr_pen_put(pen, record >> ONR_LENGTH_BITS, bits);
    } else if (record >> ONR_MARK_SHIFT) {
        onr_pen_copy(pen, onr_long_cached_record(serving->commit, record), bits);
    } else {
        onr_pen_copy(pen, onr_long_record(&serving->worker->encoder, record), bits);
    }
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
    size_t bits =
        onr_packed_bits(batch->serving->worker->chosen.records.items[slot]) + ONR_MAX_GAP_BITS;
    if (!batch->has_begun || !onr_fits(batch->packer, bits)) {
        if (!make_batch_room(batch, bits + ONR_MAX_SECTION_HEADER_BITS)) return false;
        batch->section.count = batch->is_last_section ? 0 : batch->left;
        onr_put_section_header(payload, &batch->section);
    }
    size_t start = payload->bits;
    onr_put_golomb(payload, slot - batch->next_slot, batch->section.gap_order);
    put_body(batch, slot, batch->section.ages, start);
    carry_slots(batch, slot / 64, onr_slot_bit(slot));
    batch->left--;
    return true;
}

/* The records of one word of slots, on their way into a section. */
typedef struct record_run {
    const onr_packed *records;
    const uint32_t *gaps; /* the worker's short ones, of the section's order */
    const uint8_t *limit; /* the pen stays before it */
    size_t next; /* the slot that a gap of 0 names: it wraps if it lies in an earlier word */
    onr_pen pen;
} record_run;

/* Writes records for as long as each fits in a word with its gap, and returns the slots that are
 * left. It is the loop that a server goes round most often, and has the registers to itself. */
static ONR_ALWAYS_INLINE uint64_t put_short_records(record_run *of, uint64_t slots) {
    const onr_packed *records = of->records;
    const uint32_t *gaps = of->gaps;
    const uint8_t *limit = of->limit;
    size_t next = of->next;
    onr_pen pen = of->pen;
    for (; slots && pen.at < limit; slots &= slots - 1) {
        size_t index = onr_lowest_bit(slots);
        uint64_t gap = gaps[index - next];
        uint32_t length = onr_packed_bits(records[index] + gap);
        if (length > ONR_MAX_PACKED_BITS) break;
        onr_pen_put(&pen, records[index] >> ONR_LENGTH_BITS << (gap & 63) | gap >> ONR_LENGTH_BITS,
                    length);
        next = index + 1;
    }
    of->next = next;
    of->pen = pen;
    return slots;
}

static ONR_NEVER_INLINE ONR_SIMD uint64_t put_short_records_quickly(record_run *of,
                                                                    uint64_t slots) {
    return put_short_records(of, slots);
}

static ONR_NEVER_INLINE uint64_t put_short_records_portably(record_run *of, uint64_t slots) {
    return put_short_records(of, slots);
}

/* Does what put_section_record does, for the slots of one word for as long as they fit in the open
 * batch. Returns the slots that are left. */
static uint64_t put_run_of_records(batcher *batch, uint32_t word, uint64_t slots) {
    const onr_serving *serving = batch->serving;
    onr_writer *payload = batch->packer->payload;
    size_t first = (size_t)word * 64;
    if (!batch->has_begun || serving->work->profiler ||
        first + onr_lowest_bit(slots) - batch->next_slot >= ONR_SHORT_GAPS) {
        return slots;
    }
    record_run of = {serving->worker->chosen.records.items + first,
                     serving->worker->short_gaps[batch->section.gap_order],
                     payload->bytes + batch->packer->room - ONR_MIN(batch->packer->room, 8),
                     batch->next_slot - first, onr_pen_take(payload)};
    uint64_t left = slots;
    uint64_t (*put_short)(record_run *, uint64_t) =
        onr_can_use_simd() ? put_short_records_quickly : put_short_records_portably;
    for (; (left = put_short(&of, left)) != 0; left &= left - 1) {
        size_t index = onr_lowest_bit(left);
        uint32_t gap = of.gaps[index - of.next];
        if (of.limit - of.pen.at <=
            (ptrdiff_t)(onr_packed_bits(of.records[index]) + (uint8_t)gap) / 8)
            break;
        onr_pen_put(&of.pen, gap >> ONR_LENGTH_BITS, (uint8_t)gap);
        put_packed(&of.pen, serving, of.records[index]);
        of.next = index + 1;
    }
    onr_pen_return(of.pen, payload);
    batch->next_slot = (uint32_t)(first + of.next);
    if (!batch->is_last_section) batch->left -= onr_count_bits(slots ^ left);
    carry_slots(batch, word, slots ^ left);
    return left;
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
    ONR_EACH_CHOSEN_WORD(at, chosen, batch->list) {
        uint64_t slots = *onr_chosen_word(chosen, batch->list, at);
        for (; slots && (slots = put_run_of_records(batch, at, slots)) != 0; slots &= slots - 1) {
            if (!put_section_record(batch, at * 64 + onr_lowest_bit(slots))) return false;
        }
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

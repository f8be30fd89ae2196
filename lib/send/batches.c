/* Writes batches, and tells the acks which slots each one carries. */
#include "send/batches.h"

#include <stdlib.h>

#include "base/pen.h"
#include "commit/describe.h"
#include "send/records.h"
#include "wire/payload.h"

enum { GAP_REVIEW_TICKS = 16, FEW_RECORDS = 16 };

typedef struct batcher {
    onr_serving *serving;
    onr_packer *packer;
    onr_batch_header header;
    bool is_open;       /* the open payload has a batch */
    bool is_in_odd;     /* which is still in its list of odd records */
    uint32_t next_slot; /* the one that a gap of 0 names */
    uint32_t word;      /* of slots, and those of it that the batch has carried so far */
    uint64_t carried;
} batcher;

/* ---- Arranging the records ---- */

static int compare_slots(const void *left, const void *right) {
    const onr_odd_record *a = left, *b = right;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

static void sort_odd_records(onr_chosen *chosen) {
    onr_odd_record *odd = chosen->odd.items;
    uint32_t sorted = 1;
    while (sorted < chosen->odd.count && odd[sorted - 1].slot < odd[sorted].slot) sorted++;
    if (sorted < chosen->odd.count) qsort(odd, chosen->odd.count, sizeof *odd, compare_slots);
}

static bool could_be_plain(const onr_odd_record *record, onr_ages ages) {
    return !record->names_anchor && onr_same_ages(record->ages, ages);
}

/* The ages that most odd records have, by a running majority, and in `count` how many do. */
static onr_ages elect_ages(const onr_chosen *chosen, uint32_t *count) {
    const onr_odd_record *odd = chosen->odd.items;
    onr_ages elected = {0, 0};
    uint32_t lead = 0;
    for (uint32_t i = 0; i < chosen->odd.count; i++) {
        if (odd[i].names_anchor) continue;
        if (lead == 0) elected = odd[i].ages;
        lead = onr_same_ages(odd[i].ages, elected) ? lead + 1 : lead - 1;
    }
    *count = 0;
    for (uint32_t i = 0; i < chosen->odd.count; i++) *count += could_be_plain(&odd[i], elected);
    return elected;
}

/* Returns the ages of the plain records, after exchanging those for others if that saves bits. */
static onr_ages arrange_records(const onr_serving *serving) {
    onr_chosen *chosen = &serving->worker->chosen;
    onr_ages ages = onr_plain_ages(serving->remote);
    uint32_t count = 0, kept = 0;
    onr_ages elected = chosen->odd.count > chosen->plain_count ? elect_ages(chosen, &count) : ages;
    if (count <= chosen->plain_count ||
        !ONR_RESERVE(serving->worker->heap, &chosen->odd, onr_chosen_count(chosen))) {
        return chosen->plain_count > 0 ? ages : (onr_ages){0, 0};
    }
    ONR_EACH_ACTIVE_WORD(at, &serving->remote->acks) {
        for (uint64_t *bits = &chosen->words.items[at]; *bits; *bits &= *bits - 1) {
            uint32_t slot = at * 64 + onr_lowest_bit(*bits);
            chosen->odd.items[chosen->odd.count++] =
                (onr_odd_record){chosen->by_slot.items[slot], slot, ages, false};
        }
    }
    chosen->plain_count = 0;
    for (uint32_t i = 0; i < chosen->odd.count; i++) {
        onr_odd_record record = chosen->odd.items[i];
        if (could_be_plain(&record, elected)) {
            onr_choose_plain(chosen, record.slot, record.packed);
        } else {
            chosen->odd.items[kept++] = record;
        }
    }
    chosen->odd.count = kept;
    return elected;
}

/* From the mean length of the gaps, which a few long ones do not sway. */
static uint32_t choose_gap_order(const onr_chosen *chosen, const onr_tracker *acks) {
    uint32_t lengths = 0, next_slot = 0, count = chosen->plain_count;
    ONR_EACH_ACTIVE_WORD(at, acks) {
        for (uint64_t bits = chosen->words.items[at]; bits; bits &= bits - 1) {
            uint32_t slot = at * 64 + onr_lowest_bit(bits);
            lengths += onr_bit_length(slot - next_slot);
            next_slot = slot + 1;
        }
    }
    uint32_t order = count ? (lengths - ONR_MIN(lengths, count / 4)) / count : 0;
    return ONR_MIN(order, (1U << ONR_GAP_ORDER_BITS) - 1);
}

/* ---- Writing them ---- */

static void note_word(batcher *batch, uint32_t next_word) {
    onr_note_carried(&batch->serving->remote->acks, batch->word, batch->carried);
    batch->word = next_word;
    batch->carried = 0;
}

static void carry_slots(batcher *batch, uint32_t word, uint64_t slots) {
    if (word != batch->word) note_word(batch, word);
    batch->carried |= slots;
}

static void end_odd_list(batcher *batch) {
    if (!batch->is_in_odd) return;
    onr_end_odd_records(batch->packer->payload);
    batch->is_in_odd = false;
    batch->next_slot = 0;
}

static void close_batch(batcher *batch) {
    if (!batch->is_open) return;
    end_odd_list(batch);
    note_word(batch, 0);
    onr_seal_payload(batch->packer);
    batch->is_open = false;
}

/* Sees to an open batch with room for so many bits. False when memory runs out. */
static bool make_batch_room(batcher *batch, size_t bits) {
    onr_tracker *acks = &batch->serving->remote->acks;
    const onr_worker *worker = batch->serving->worker;
    if (batch->is_open && onr_fits(batch->packer, bits)) return true;
    close_batch(batch);
    onr_make_room(batch->packer, ONR_MAX_BATCH_HEADER_BITS + bits);
    /* Each of its two lists passes through the words once. */
    uint32_t most_words = ONR_MIN(2 * acks->words.count, onr_chosen_count(&worker->chosen));
    if (!onr_note_batch(worker->heap, acks, batch->packer->packet, most_words)) return false;
    onr_end_payload_calls(batch->packer->payload);
    onr_put_batch_header(batch->packer->payload, &batch->header);
    batch->is_open = batch->is_in_odd = true;
    batch->next_slot = 0;
    return true;
}

/* Measuring it again keeps the cache free of anything that only a profile needs. */
static void profile_record(const onr_serving *serving, const onr_odd_record *record, size_t bits) {
    onr_profiler *profiler = serving->work->profiler;
    onr_remote *remote = serving->remote;
    const onr_slot *slot = onr_slot_at(&remote->slots, record->slot);
    const onr_replica *replica = onr_slot_replica(slot);
    onr_clear_field_bits(profiler, onr_class_of(replica));
    if (record->ages.age == 0) {
        onr_field_set fields;
        onr_find_changed_fields(replica, slot->audience, ONR_NEVER, fields);
        onr_put_absolute(onr_new_message(serving), onr_class_of(replica), fields,
                         onr_history_entry(&replica->history, 0), profiler->field_bits);
    } else {
        onr_record_key key = {replica, slot->audience, {record->ages, remote->baselines.edition}};
        onr_measure_record(&serving->worker->encoder, &key, profiler->lane_bits);
        onr_gather_lane_bits(profiler, onr_class_of(replica));
    }
    onr_count_update(profiler, &remote->connection.tally, onr_class_of(replica), bits);
}

/* Ends a record whose header began at bit `start`. */
static void put_body(batcher *batch, const onr_odd_record *record, size_t start) {
    const onr_serving *serving = batch->serving;
    onr_writer *payload = batch->packer->payload;
    uint32_t bits = onr_packed_bits(record->packed);
    if (bits <= ONR_MAX_PACKED_BITS) {
        onr_put(payload, record->packed >> ONR_LENGTH_BITS, bits);
    } else {
        const uint8_t *bytes = record->packed >> ONR_MARK_SHIFT
                                   ? onr_long_cached_record(serving->commit, record->packed)
                                   : onr_long_record(&serving->worker->encoder, record->packed);
        onr_put_copy(payload, &(onr_writer){.bytes = (uint8_t *)bytes}, 0, bits);
    }
    if (serving->work->profiler) profile_record(serving, record, payload->bits - start);
    /* Where the client may skip it, the batch's ack does not say that it has it. */
    if (!record->names_anchor) carry_slots(batch, record->slot / 64, onr_slot_bit(record->slot));
    batch->next_slot = record->slot + 1;
}

static bool put_odd_record(batcher *batch, const onr_odd_record *record) {
    const onr_tracker *acks = &batch->serving->remote->acks;
    uint32_t bits = onr_packed_bits(record->packed);
    if (!make_batch_room(batch, bits + ONR_MAX_ODD_HEADER_BITS)) return false;
    size_t start = batch->packer->payload->bits;
    onr_odd_header header = {.gap = record->slot - batch->next_slot,
                             .ages = record->ages,
                             .names_anchor = record->names_anchor,
                             .bits = bits};
    if (header.names_anchor)
        header.anchor_age = acks->tick - acks->slots.items[record->slot].anchor_tick;
    onr_put_odd_header(batch->packer->payload, &header);
    put_body(batch, record, start);
    return true;
}

static bool put_plain_record(batcher *batch, uint32_t slot) {
    onr_odd_record record = {batch->serving->worker->chosen.by_slot.items[slot], slot,
                             batch->header.ages, false};
    if (!make_batch_room(batch, onr_packed_bits(record.packed) + ONR_MAX_GAP_BITS)) return false;
    end_odd_list(batch);
    size_t start = batch->packer->payload->bits;
    onr_put_golomb(batch->packer->payload, slot - batch->next_slot, batch->header.gap_order);
    put_body(batch, &record, start);
    return true;
}

/* Does what put_plain_record does, with no call, for the slots of one word for as long as each fits
 * in 64 bits with its gap, and in the open batch. Returns the slots that are left. */
static uint64_t put_short_records(batcher *batch, uint32_t word, uint64_t slots) {
    const onr_worker *worker = batch->serving->worker;
    onr_writer *payload = batch->packer->payload;
    /* The slot that a gap of 0 names, counted from the word's first: it wraps if it lies before. */
    size_t next = batch->next_slot - (size_t)word * 64;
    if (!batch->is_open || batch->is_in_odd || batch->serving->work->profiler ||
        onr_lowest_bit(slots) - next >= ONR_SHORT_GAPS) {
        return slots;
    }
    const onr_packed *by_slot = worker->chosen.by_slot.items + (size_t)word * 64;
    const uint8_t *limit = payload->bytes + batch->packer->room - ONR_MIN(batch->packer->room, 8);
    const uint32_t *gaps = worker->short_gaps[batch->header.gap_order];
    onr_pen pen = onr_pen_take(payload);
    uint64_t left = slots;
    for (; left && pen.at < limit; left &= left - 1) {
        size_t index = onr_lowest_bit(left);
        uint32_t gap = gaps[index - next], length = onr_packed_bits(by_slot[index]) + (uint8_t)gap;
        if (length > ONR_MAX_PACKED_BITS) break;
        onr_pen_put(&pen, by_slot[index] >> ONR_LENGTH_BITS << (uint8_t)gap | gap >> 8, length);
        next = index + 1;
    }
    onr_pen_return(pen, payload);
    batch->next_slot = (uint32_t)((size_t)word * 64 + next);
    carry_slots(batch, word, slots ^ left);
    return left;
}

static bool put_records(batcher *batch) {
    const onr_chosen *chosen = &batch->serving->worker->chosen;
    for (uint32_t i = 0; i < chosen->odd.count; i++) {
        if (!put_odd_record(batch, &chosen->odd.items[i])) return false;
    }
    ONR_EACH_ACTIVE_WORD(at, &batch->serving->remote->acks) {
        uint64_t slots = chosen->words.items[at];
        for (; slots && (slots = put_short_records(batch, at, slots)) != 0; slots &= slots - 1) {
            if (!put_plain_record(batch, at * 64 + onr_lowest_bit(slots))) return false;
        }
    }
    return true;
}

void onr_send_batches(onr_serving *serving, onr_packer *packer) {
    onr_remote *remote = serving->remote;
    onr_chosen *chosen = &serving->worker->chosen;
    uint64_t tick = serving->commit->tick;
    if (onr_chosen_count(chosen) == 0) return;
    onr_ages ages = arrange_records(serving);
    sort_odd_records(chosen);
    /* The gaps of a big batch are much alike from tick to tick. */
    if (chosen->plain_count < FEW_RECORDS || tick % GAP_REVIEW_TICKS == 0)
        remote->gap_order = choose_gap_order(chosen, &remote->acks);
    batcher batch = {
        .serving = serving,
        .packer = packer,
        .header = {.tick = tick,
                   .is_tick_short = tick - remote->acks.acked.newest < 1U << ONR_SHORT_TICK_BITS,
                   .has_edition = remote->baselines.edition != 0,
                   .edition = remote->baselines.edition,
                   .ages = ages,
                   .gap_order = remote->gap_order}};
    if (put_records(&batch)) serving->worker->updates_sent += onr_chosen_count(chosen);
    close_batch(&batch);
}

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
    const onr_record *a = left, *b = right;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

static void sort_by_slot(onr_records *records) {
    uint32_t sorted = 1;
    while (sorted < records->count && records->items[sorted - 1].slot < records->items[sorted].slot)
        sorted++;
    if (sorted < records->count)
        qsort(records->items, records->count, sizeof *records->items, compare_slots);
}

static bool could_be_plain(const onr_record *record, onr_ages ages) {
    return !record->names_anchor && onr_same_ages(record->ages, ages);
}

/* The ages that most odd records have, by a running majority, and in `count` how many do. */
static onr_ages elect_ages(const onr_records *odd, uint32_t *count) {
    onr_ages elected = {0, 0};
    uint32_t lead = 0;
    for (uint32_t i = 0; i < odd->count; i++) {
        if (odd->items[i].names_anchor) continue;
        if (lead == 0) elected = odd->items[i].ages;
        lead = onr_same_ages(odd->items[i].ages, elected) ? lead + 1 : lead - 1;
    }
    *count = 0;
    for (uint32_t i = 0; i < odd->count; i++) *count += could_be_plain(&odd->items[i], elected);
    return elected;
}

/* Returns the ages of the plain records, after exchanging those for others if that saves bits. */
static onr_ages arrange_records(onr_worker *worker, onr_ages ages) {
    onr_records *plain = &worker->plain, *odd = &worker->odd;
    uint32_t count = 0, kept = 0;
    onr_ages elected = odd->count > plain->count ? elect_ages(odd, &count) : ages;
    if (count <= plain->count || !ONR_RESERVE(worker->heap, odd, odd->count + plain->count) ||
        !ONR_RESERVE(worker->heap, plain, odd->count + plain->count)) {
        return plain->count > 0 ? ages : (onr_ages){0, 0};
    }
    while (plain->count > 0) odd->items[odd->count++] = plain->items[--plain->count];
    for (uint32_t i = 0; i < odd->count; i++) {
        if (could_be_plain(&odd->items[i], elected)) {
            plain->items[plain->count++] = odd->items[i];
        } else {
            odd->items[kept++] = odd->items[i];
        }
    }
    odd->count = kept;
    sort_by_slot(plain);
    return elected;
}

/* From the mean length of the gaps, which a few long ones do not sway. */
static uint32_t choose_gap_order(const onr_records *plain) {
    uint32_t lengths = 0, next_slot = 0, count = plain->count;
    for (uint32_t i = 0; i < count; i++) {
        lengths += onr_bit_length(plain->items[i].slot - next_slot);
        next_slot = plain->items[i].slot + 1U;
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

static void carry_slot(batcher *batch, uint32_t slot) {
    if (slot / 64 != batch->word) note_word(batch, slot / 64);
    batch->carried |= onr_slot_bit(slot);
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
    uint32_t most_words = ONR_MIN(2 * acks->words.count, worker->plain.count + worker->odd.count);
    if (!onr_note_batch(worker->heap, acks, batch->packer->packet, most_words)) return false;
    onr_end_payload_calls(batch->packer->payload);
    onr_put_batch_header(batch->packer->payload, &batch->header);
    batch->is_open = batch->is_in_odd = true;
    batch->next_slot = 0;
    return true;
}

/* Measuring it again keeps the cache free of anything that only a profile needs. */
static void profile_record(const onr_serving *serving, const onr_record *record, size_t bits) {
    onr_profiler *profiler = serving->work->profiler;
    onr_remote *remote = serving->remote;
    const onr_slot *slot = onr_slot_at(&remote->slots, record->slot);
    const onr_replica *replica = onr_slot_replica(slot);
    onr_clear_field_bits(profiler, onr_class_of(replica));
    if (record->ages.age == 0) {
        onr_field_set fields = onr_fields_changed_since(replica, slot->view, ONR_NEVER);
        onr_put_absolute(onr_new_message(serving), onr_class_of(replica), &fields,
                         onr_history_frame(&replica->history, 0), profiler->field_bits);
    } else {
        onr_record_key key = {replica, slot->view, {record->ages, remote->baselines.edition}};
        onr_measure_record(&serving->worker->encoder, &key, profiler->lane_bits);
        onr_gather_lane_bits(profiler, onr_class_of(replica));
    }
    onr_count_update(profiler, &remote->connection.tally, onr_class_of(replica), bits);
}

/* Ends a record whose header began at bit `start`. */
static void put_body(batcher *batch, const onr_record *record, size_t start) {
    const onr_serving *serving = batch->serving;
    onr_writer *payload = batch->packer->payload;
    onr_put_packed(payload,
                   record->is_private ? &serving->worker->encoder : &serving->commit->cache.encoder,
                   record->packed);
    if (serving->work->profiler) profile_record(serving, record, payload->bits - start);
    /* Where the client may skip it, the batch's ack does not say that it has it. */
    if (!record->names_anchor) carry_slot(batch, record->slot);
    batch->next_slot = record->slot + 1U;
}

static bool put_odd_record(batcher *batch, const onr_record *record) {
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

static bool put_plain_record(batcher *batch, const onr_record *record) {
    if (!make_batch_room(batch, onr_packed_bits(record->packed) + ONR_MAX_GAP_BITS)) return false;
    end_odd_list(batch);
    size_t start = batch->packer->payload->bits;
    onr_put_golomb(batch->packer->payload, record->slot - batch->next_slot,
                   batch->header.gap_order);
    put_body(batch, record, start);
    return true;
}

/* Does what put_plain_record has just done, with no call, for as long as each record fits in one
 * word with its gap, and in the open batch. Returns the first that is left. */
static const onr_record *put_short_records(batcher *batch, const onr_record *record,
                                           const onr_record *end) {
    onr_writer *payload = batch->packer->payload;
    const uint8_t *limit = payload->bytes + batch->packer->room - ONR_MIN(batch->packer->room, 8);
    const uint32_t *gaps = batch->serving->worker->short_gaps[batch->header.gap_order];
    uint32_t next = batch->next_slot, word_end = (batch->word + 1) * 64;
    uint64_t carried = batch->carried;
    onr_pen pen = onr_pen_take(payload);
    for (; record < end && pen.at < limit; record++) {
        uint32_t slot = record->slot;
        if (slot - next >= ONR_SHORT_GAPS) break;
        uint32_t gap = gaps[slot - next], length = onr_packed_bits(record->packed) + (uint8_t)gap;
        if (length > ONR_MAX_PACKED_BITS) break;
        onr_pen_put(&pen, record->packed >> ONR_LENGTH_BITS << (uint8_t)gap | gap >> 8, length);
        if (slot >= word_end) {
            batch->carried = carried;
            note_word(batch, slot / 64);
            word_end = (batch->word + 1) * 64;
            carried = 0;
        }
        carried |= onr_slot_bit(slot);
        next = slot + 1;
    }
    onr_pen_return(pen, payload);
    batch->next_slot = next;
    batch->carried = carried;
    return record;
}

static void put_records(batcher *batch) {
    onr_worker *worker = batch->serving->worker;
    for (uint32_t i = 0; i < worker->odd.count; i++) {
        if (!put_odd_record(batch, &worker->odd.items[i])) return;
    }
    worker->updates_sent += worker->odd.count;
    if (worker->plain.count == 0) return;
    const onr_record *end = worker->plain.items + worker->plain.count;
    for (const onr_record *record = worker->plain.items; record < end;) {
        if (!put_plain_record(batch, record++)) return;
        if (!batch->serving->work->profiler) record = put_short_records(batch, record, end);
    }
    worker->updates_sent += worker->plain.count;
}

void onr_send_batches(onr_serving *serving, onr_packer *packer) {
    onr_remote *remote = serving->remote;
    onr_worker *worker = serving->worker;
    uint64_t tick = serving->commit->tick;
    if (worker->plain.count + worker->odd.count == 0) return;
    if (serving->has_ranked_records) sort_by_slot(&worker->plain);
    onr_ages ages = arrange_records(worker, onr_plain_ages(remote));
    sort_by_slot(&worker->odd);
    /* The gaps of a big batch are much alike from tick to tick. */
    if (worker->plain.count < FEW_RECORDS || tick % GAP_REVIEW_TICKS == 0)
        remote->gap_order = choose_gap_order(&worker->plain);
    batcher batch = {
        .serving = serving,
        .packer = packer,
        .header = {.tick = tick,
                   .is_tick_short = tick - remote->acks.acked.newest < 1U << ONR_SHORT_TICK_BITS,
                   .has_edition = remote->baselines.edition != 0,
                   .edition = remote->baselines.edition,
                   .ages = ages,
                   .gap_order = remote->gap_order}};
    put_records(&batch);
    close_batch(&batch);
    worker->plain.count = worker->odd.count = 0;
}

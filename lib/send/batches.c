/* Writes batches, and tells the acks which slots each one carries. */
#include "send/batches.h"

#include "commit/describe.h"
#include "send/runs.h"
#include "wire/payload.h"

enum { GAP_REVIEW_TICKS = 16, FEW_RECORDS = 16, MOST_GAP_ORDER = (1 << ONR_GAP_ORDER_BITS) - 1 };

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

static void end_list(onr_batcher *batch) {
    if (batch->list == ONR_ODD_LIST && batch->has_begun)
        onr_put_has_odd_record(batch->packer->payload, false);
    batch->has_begun = false;
    batch->next_slot = 0;
}

static void close_batch(onr_batcher *batch) {
    if (!batch->is_open) return;
    end_list(batch);
    onr_note_word(batch, 0);
    onr_seal_payload(batch->packer);
    batch->is_open = false;
}

/* With room for so many bits of the list at hand. False when memory runs out. */
static bool open_batch(onr_batcher *batch, size_t bits) {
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

static inline bool make_batch_room(onr_batcher *batch, size_t bits) {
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

/* Ends a record whose header began at bit `start`. */
static inline void put_body(onr_batcher *batch, uint32_t slot, onr_ages ages, size_t start) {
    const onr_serving *serving = batch->serving;
    onr_writer *payload = batch->packer->payload;
    onr_pen pen = onr_pen_take(payload);
    onr_put_packed(&pen, serving, serving->worker->chosen.records.items[slot]);
    onr_pen_return(pen, payload);
    if (serving->work->profiler) profile_record(serving, slot, ages, payload->bits - start);
    batch->has_begun = true;
    batch->next_slot = slot + 1;
}

static bool put_odd_record(onr_batcher *batch, uint32_t slot) {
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
    if (!odd.names_anchor) onr_carry_slots(batch, slot / 64, onr_slot_bit(slot));
    return true;
}

static bool put_section_record(onr_batcher *batch, uint32_t slot) {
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
    onr_carry_slots(batch, slot / 64, onr_slot_bit(slot));
    batch->left--;
    return true;
}

/* ---- Lists ---- */

static bool put_odd_list(onr_batcher *batch) {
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

static bool put_section(onr_batcher *batch) {
    const onr_serving *serving = batch->serving;
    const onr_chosen *chosen = &serving->worker->chosen;
    batch->section.ages = chosen->lists[batch->list].ages;
    batch->section.gap_order = gap_order_of(serving, batch->list);
    for (onr_list_place at = {.chosen = chosen, .list = batch->list}; onr_find_chosen(&at);) {
        if (!put_section_record(batch, at.word * 64 + onr_lowest_bit(at.slots))) return false;
        at.slots &= at.slots - 1;
        if (!serving->work->profiler) onr_put_run(batch, &at);
    }
    return true;
}

static bool put_lists(onr_batcher *batch) {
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
    onr_batcher batch = {
        .serving = serving,
        .packer = packer,
        .header = {.tick = tick,
                   .is_tick_short = tick - remote->acks.acked.newest < 1U << ONR_SHORT_TICK_BITS,
                   .has_edition = remote->baselines.edition != 0,
                   .edition = remote->baselines.edition}};
    if (put_lists(&batch)) serving->worker->updates_sent += chosen->count;
    close_batch(&batch);
}

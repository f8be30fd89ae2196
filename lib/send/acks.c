/* Keeps the rows of bits, and clears them as batches and anchors arrive. */
#include "send/acks.h"

/* A batch is given up once a later one by so many ticks has arrived, or so many are waiting. */
enum { REORDER_TICKS = 8, MAX_SENT_BATCHES = 2048 };

static size_t rows_bytes(const onr_tracker *acks, uint32_t row_words) {
    return ((size_t)acks->window + 1) * row_words * sizeof(uint64_t);
}

void onr_release_tracker(onr_heap *heap, onr_tracker *acks) {
    onr_free(heap, acks->lacking, rows_bytes(acks, acks->row_words));
    ONR_RELEASE(heap, &acks->words);
    ONR_RELEASE(heap, &acks->groups);
    ONR_RELEASE(heap, &acks->batches);
    ONR_RELEASE(heap, &acks->carried);
    ONR_RELEASE(heap, &acks->confirmations);
    ONR_RELEASE(heap, &acks->slots);
}

static bool widen_rows(onr_heap *heap, onr_tracker *acks) {
    uint32_t wider = acks->row_words + acks->row_words / 2 + 2;
    uint64_t *rows = onr_alloc_zeroed(heap, rows_bytes(acks, wider));
    if (!rows) return false;
    for (size_t row = 0; acks->lacking && row <= acks->window; row++)
        memcpy(rows + row * wider, onr_lacking_row(acks, row), acks->row_words * sizeof *rows);
    onr_free(heap, acks->lacking, rows_bytes(acks, acks->row_words));
    acks->lacking = rows;
    acks->row_words = wider;
    return true;
}

static bool add_slot_acks(onr_heap *heap, onr_tracker *acks) {
    uint32_t slot = acks->slots.count;
    return (slot / 64 < acks->row_words || widen_rows(heap, acks)) &&
           (slot / 4096 < acks->groups.count ||
            ONR_PUSH(heap, &acks->groups, (onr_ack_group){0})) &&
           (slot / 64 < acks->words.count || ONR_PUSH(heap, &acks->words, (onr_ack_word){0})) &&
           ONR_PUSH(heap, &acks->slots, (onr_slot_acks){0});
}

bool onr_track_slot(onr_heap *heap, onr_tracker *acks, uint32_t slot) {
    ONR_ASSERT(acks->window > 0 && (acks->window & (acks->window + 1)) == 0);
    while (acks->slots.count <= slot) {
        if (!add_slot_acks(heap, acks)) return false;
    }
    onr_forget_slot(acks, slot);
    return true;
}

void onr_forget_slot(onr_tracker *acks, uint32_t slot) {
    onr_word_of(acks, slot)->dirty &= ~onr_slot_bit(slot);
    onr_pause_slot(acks, slot);
}

static bool has_row(const onr_tracker *acks, uint64_t tick) {
    return acks->tick - tick <= acks->window;
}

/* In the rows from `first` to the newest. */
static void set_lacking(onr_tracker *acks, uint32_t slot, uint64_t first, bool is_lacking) {
    uint64_t bit = onr_slot_bit(slot);
    if (first <= acks->tick && !has_row(acks, first)) first = acks->tick - acks->window;
    for (uint64_t tick = first; tick <= acks->tick; tick++) {
        uint64_t *bits = &onr_lacking_row(acks, tick)[slot / 64];
        *bits = is_lacking ? *bits | bit : *bits & ~bit;
    }
}

void onr_mark_clean(onr_tracker *acks, uint32_t slot, uint64_t known_tick) {
    onr_word_of(acks, slot)->dirty &= ~onr_slot_bit(slot);
    set_lacking(acks, slot, known_tick + 1, false);
}

static void note_old_tick(onr_tracker *acks, uint32_t word, uint64_t bits, uint64_t tick) {
    for (; bits; bits &= bits - 1) {
        onr_slot_acks *slot = &acks->slots.items[word * 64 + onr_lowest_bit(bits)];
        slot->old_tick = ONR_MAX(slot->old_tick, tick);
    }
}

/* The row of `tick` is about to be used again. Remembers it for the dirty slots that no later row
 * will speak for. */
static void keep_expiring(onr_tracker *acks, uint32_t word, uint64_t tick) {
    uint64_t bits = acks->words.items[word].dirty;
    if (acks->whole.newest > tick) bits &= onr_lacking_row(acks, acks->whole.newest)[word];
    if (!bits) return;
    bits &= ~onr_lacking_row(acks, tick)[word] & onr_lacking_row(acks, tick + 1)[word];
    note_old_tick(acks, word, bits, tick);
}

static void add_group_to_row(onr_tracker *acks, uint32_t index, uint64_t tick) {
    onr_ack_group *group = &acks->groups.items[index];
    group->quiet_ticks = group->dirty ? 0 : group->quiet_ticks + 1;
    uint32_t first = index * 64;
    for (uint64_t left = tick > acks->window ? group->dirty : 0; left; left &= left - 1)
        keep_expiring(acks, first + onr_lowest_bit(left), tick - acks->window - 1);
    uint64_t *row = onr_lacking_row(acks, tick) + first, are_clean = 0;
    memset(row, 0, ONR_MIN(acks->words.count - first, 64) * sizeof *row);
    for (uint64_t left = group->dirty; left; left &= left - 1) {
        uint32_t at = onr_lowest_bit(left);
        row[at] = acks->words.items[first + at].dirty;
        are_clean |= (uint64_t)!row[at] << at;
    }
    group->dirty ^= are_clean;
}

static void add_tick_row(onr_tracker *acks) {
    for (uint32_t i = 0; i < acks->groups.count; i++) {
        const onr_ack_group *group = &acks->groups.items[i];
        if (group->dirty || group->quiet_ticks <= acks->window)
            add_group_to_row(acks, i, acks->tick + 1);
    }
    acks->tick++;
}

/* Dirty bits are cleared only after this, so today's are safe for the ticks that were skipped. */
void onr_advance_tracker(onr_tracker *acks, uint64_t tick) {
    for (uint32_t rows = 0; acks->tick < tick && rows <= acks->window; rows++) add_tick_row(acks);
    acks->tick = tick;
}

bool onr_note_anchor(onr_heap *heap, onr_tracker *acks, uint32_t slot, uint64_t anchor_tick,
                     bool is_owed_more, uint64_t position) {
    onr_ack_word *word = onr_word_of(acks, slot);
    onr_slot_acks *own = &acks->slots.items[slot];
    ONR_ASSERT(anchor_tick <= acks->tick);
    own->anchor_tick = own->old_tick = anchor_tick;
    word->paused &= ~onr_slot_bit(slot);
    word->young |= onr_slot_bit(slot);
    onr_mark_clean(acks, slot, anchor_tick - 1);
    if (is_owed_more) {
        onr_mark_dirty(acks, slot);
        set_lacking(acks, slot, anchor_tick + 1, true);
    }
    if (!ONR_ENQUEUE(heap, &acks->confirmations, ((onr_confirmation){position, slot, false})))
        return false;
    own->unconfirmed++;
    return true;
}

void onr_take_confirmations(onr_heap *heap, onr_tracker *acks, uint64_t acked_position) {
    while (acks->confirmations.count > 0 &&
           ONR_QUEUE_AT(&acks->confirmations, 0).position <= acked_position) {
        onr_confirmation first = ONR_QUEUE_AT(&acks->confirmations, 0);
        if (!first.is_streamed) acks->slots.items[first.slot].unconfirmed--;
        ONR_DEQUEUE(&acks->confirmations, 1);
    }
    ONR_TRIM_QUEUE(heap, &acks->confirmations);
}

bool onr_note_streamed(onr_heap *heap, onr_tracker *acks, uint32_t slot, uint64_t position) {
    return ONR_ENQUEUE(heap, &acks->confirmations, ((onr_confirmation){position, slot, true}));
}

bool onr_has_unconfirmed_streamed(const onr_tracker *acks, uint32_t slot) {
    for (uint32_t i = 0; i < acks->confirmations.count; i++) {
        onr_confirmation awaited = ONR_QUEUE_AT(&acks->confirmations, i);
        if (awaited.is_streamed && awaited.slot == slot) return true;
    }
    return false;
}

static onr_sent_batch *batch_at(const onr_tracker *acks, uint32_t place) {
    return &ONR_QUEUE_AT(&acks->batches, place);
}

bool onr_note_batch(onr_heap *heap, onr_tracker *acks, uint64_t packet, uint32_t most_words) {
    uint32_t place = acks->batches.count;
    onr_sent_batch batch = {.packet = packet, .tick = acks->tick};
    if (place > 0 && batch_at(acks, place - 1)->tick == acks->tick)
        batch.earlier = batch_at(acks, place - 1)->earlier + 1;
    if (!ONR_QUEUE_RESERVE(heap, &acks->carried, acks->carried.count + most_words) ||
        !ONR_ENQUEUE(heap, &acks->batches, batch)) {
        return false;
    }
    if (batch.earlier <= place) batch_at(acks, place - batch.earlier)->missing++;
    return true;
}

static void add_tick(onr_ticks *ticks, uint64_t tick) {
    if (tick > ticks->newest) {
        ticks->bits = tick - ticks->newest < 64 ? ticks->bits << (tick - ticks->newest) : 0;
        ticks->newest = tick;
    }
    if (ticks->newest - tick < 64) ticks->bits |= (uint64_t)1 << (ticks->newest - tick);
}

void onr_note_no_batch(onr_tracker *acks) {
    add_tick(&acks->whole, acks->tick);
}

/* That of the first batch in this packet or a later one. Usually every packet has a batch. */
static uint32_t place_of_packet(const onr_tracker *acks, uint64_t packet) {
    if (acks->batches.count == 0) return 0;
    uint64_t guess = packet - batch_at(acks, 0)->packet;
    if (guess < acks->batches.count && batch_at(acks, (uint32_t)guess)->packet == packet)
        return (uint32_t)guess;
    uint32_t place;
    ONR_BISECT(&acks->batches, place, batch_at(acks, place)->packet < packet);
    return place;
}

void onr_note_delivery(onr_tracker *acks, uint64_t packet) {
    uint32_t place = place_of_packet(acks, packet);
    if (place == acks->batches.count || batch_at(acks, place)->packet != packet) return;
    onr_sent_batch *batch = batch_at(acks, place);
    batch->is_delivered = acks->has_deliveries = true;
    add_tick(&acks->acked, batch->tick);
    if (batch->earlier <= place && --batch_at(acks, place - batch->earlier)->missing == 0)
        add_tick(&acks->whole, batch->tick);
}

static void count_batch(onr_tracker *acks, onr_sent_batch *batch, uint32_t first) {
    for (uint32_t i = first; i < first + batch->word_count; i++) {
        onr_carried carried = ONR_QUEUE_AT(&acks->carried, i);
        if (has_row(acks, batch->tick)) {
            onr_lacking_row(acks, batch->tick)[carried.word] &= ~carried.bits;
        } else {
            note_old_tick(acks, carried.word, carried.bits, batch->tick);
        }
    }
    batch->is_counted = true;
}

/* The first batch of a tick counts the others, and so stays until they have arrived. */
static bool is_batch_over(const onr_tracker *acks, const onr_sent_batch *batch) {
    return (batch->is_counted && batch->missing == 0) ||
           batch->tick + REORDER_TICKS <= acks->acked.newest ||
           acks->batches.count > MAX_SENT_BATCHES;
}

void onr_count_deliveries(onr_tracker *acks) {
    for (uint32_t place = 0, first = 0; acks->has_deliveries && place < acks->batches.count;
         place++) {
        onr_sent_batch *batch = batch_at(acks, place);
        if (batch->is_delivered && !batch->is_counted) count_batch(acks, batch, first);
        first += batch->word_count;
    }
    acks->has_deliveries = false;
    while (acks->batches.count > 0 && is_batch_over(acks, batch_at(acks, 0))) {
        ONR_DEQUEUE(&acks->carried, batch_at(acks, 0)->word_count);
        ONR_DEQUEUE(&acks->batches, 1);
    }
}

onr_ticks onr_known_ticks(const onr_tracker *acks, uint32_t slot) {
    const onr_slot_acks *own = &acks->slots.items[slot];
    uint32_t most_age = (uint32_t)ONR_MIN(acks->tick - own->anchor_tick, acks->window), age = 0;
    /* It goes back through the ring with no multiplication. */
    const uint64_t *column = acks->lacking + slot / 64, bit = onr_slot_bit(slot);
    size_t step = acks->row_words, last = step * acks->window,
           at = step * (size_t)(acks->tick & acks->window);
    for (; column[at] & bit; at = at ? at - step : last) {
        if (age++ == most_age) return (onr_ticks){own->old_tick, 1};
    }
    onr_ticks known = {acks->tick - age, 1};
    uint32_t best = onr_coder_span(age), most_span = ONR_MIN(most_age - age, ONR_MAX_SPAN);
    for (uint32_t span = 1; span <= most_span && !(known.bits >> best); span++) {
        at = at ? at - step : last;
        known.bits |= (uint64_t) !(column[at] & bit) << span;
    }
    return known;
}

void onr_validate_tracker(const onr_tracker *acks) {
    uint64_t unconfirmed = 0, words = 0;
    for (uint32_t at = 0; at < acks->words.count; at++) {
        if (acks->groups.items[at / 64].dirty & onr_slot_bit(at)) continue;
        ONR_ASSERT(!acks->words.items[at].dirty);
        ONR_ASSERT(!onr_lacking_row(acks, acks->tick)[at]);
    }
    for (uint32_t slot = 0; slot < acks->slots.count; slot++) {
        const onr_slot_acks *own = &acks->slots.items[slot];
        ONR_ASSERT(own->anchor_tick <= own->old_tick && own->old_tick <= acks->tick);
        unconfirmed += own->unconfirmed;
    }
    for (uint32_t place = 0; place < acks->batches.count; place++) {
        ONR_ASSERT(place == 0 || batch_at(acks, place - 1)->packet < batch_at(acks, place)->packet);
        words += batch_at(acks, place)->word_count;
    }
    for (uint32_t i = 0; i < acks->confirmations.count; i++)
        unconfirmed += ONR_QUEUE_AT(&acks->confirmations, i).is_streamed;
    ONR_ASSERT(unconfirmed == acks->confirmations.count && words == acks->carried.count);
    ONR_ASSERT(acks->acked.newest <= acks->tick && acks->whole.newest <= acks->tick);
}

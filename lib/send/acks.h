/* The ticks at which one client is known to have each of its slots, from its acknowledgements.
 *
 * It keeps a bit for each slot in each tick of the last window, so that one operation answers for
 * 64 slots, and a slot that the client is up to date with costs nothing. A slot is dirty from a
 * change until the client is known to have that change. In a tick in which it was not dirty, the
 * client had it without being sent anything. It knows no actor and no link. */
#ifndef ONR_SEND_ACKS_H
#define ONR_SEND_ACKS_H

#include "base/assert.h"
#include "base/vector.h"
#include "wire/batch.h"

/* A bit for each of 64 slots. */
typedef struct onr_ack_word {
    uint64_t dirty;
    uint64_t paused; /* no record is sent until its next anchor, if ever */
    /* Its anchor may be newer than a baseline, or unconfirmed, and so its bits alone prove nothing.
     */
    uint64_t young;
    uint64_t ranked; /* its record waits in the scheduler's ranking */
} onr_ack_word;

/* 64 words. */
typedef struct onr_ack_group {
    uint64_t dirty; /* a bit for each word that has a dirty slot, or had since the last tick */
    uint32_t quiet_ticks; /* since there was any. Past the window, its part of each row is zeros */
} onr_ack_group;

/* What is kept for one slot beside its bits. */
typedef struct onr_slot_acks {
    uint64_t anchor_tick; /* no baseline lies before it */
    uint64_t old_tick;    /* the newest known tick of those that have left the window */
    uint32_t unconfirmed; /* anchors that the client has not acknowledged */
    uint32_t sent_tick;   /* the low half of the tick in which the scheduler last chose it */
} onr_slot_acks;

/* A batch that was sent. */
typedef struct onr_sent_batch {
    uint64_t packet, tick;
    uint32_t word_count; /* its share of `carried` */
    uint32_t earlier;    /* the batches of its tick that were sent before it */
    uint32_t missing;    /* in a tick's first: how many of the tick's have not arrived */
    bool is_delivered, is_counted;
} onr_sent_batch;

/* The slots of one word that a batch had records for. */
typedef struct onr_carried {
    uint64_t bits;
    uint32_t word;
} onr_carried;

typedef struct onr_confirmation {
    uint64_t position; /* the end of an anchor in the stream */
    uint32_t slot;
    bool is_streamed; /* it is the end of the slot's streamed fields instead */
} onr_confirmation;

/* Some recent ticks: bit i stands for `newest` - i. */
typedef struct onr_ticks {
    uint64_t newest, bits;
} onr_ticks;

/* Set `window`, which is one less than a power of two, and leave the rest zero. */
typedef struct onr_tracker {
    uint32_t window;
    uint32_t row_words; /* the room in each row of `lacking` */
    uint64_t tick;      /* the newest that has a row */
    /* A ring with a row for each tick. A bit is set if the client may lack the slot as of then. */
    uint64_t *lacking;
    ONR_VECTOR(onr_ack_word) words;
    ONR_VECTOR(onr_ack_group) groups;
    onr_ticks acked;     /* those of which a batch has arrived */
    onr_ticks whole;     /* those of which every batch has, if there was any */
    bool has_deliveries; /* that are not yet counted in the rows */
    ONR_QUEUE(onr_sent_batch) batches;
    ONR_QUEUE(onr_carried) carried;
    ONR_QUEUE(onr_confirmation) confirmations;
    ONR_VECTOR(onr_slot_acks) slots;
} onr_tracker;

void onr_release_tracker(onr_heap *heap, onr_tracker *acks);

/* Makes room for the slots up to this one, which start as paused. False when memory runs out. */
bool onr_track_slot(onr_heap *heap, onr_tracker *acks, uint32_t slot);

static inline uint64_t onr_slot_bit(uint32_t slot) {
    return (uint64_t)1 << slot % 64;
}

static inline onr_ack_word *onr_word_of(const onr_tracker *acks, uint32_t slot) {
    ONR_ASSERT(slot < acks->slots.count);
    return &acks->words.items[slot / 64];
}

static inline bool onr_is_dirty(const onr_tracker *acks, uint32_t slot) {
    return onr_word_of(acks, slot)->dirty & onr_slot_bit(slot);
}

static inline void onr_mark_dirty(onr_tracker *acks, uint32_t slot) {
    onr_word_of(acks, slot)->dirty |= onr_slot_bit(slot);
    acks->groups.items[slot / 4096].dirty |= onr_slot_bit(slot / 64);
}

static inline void onr_pause_slot(onr_tracker *acks, uint32_t slot) {
    onr_word_of(acks, slot)->paused |= onr_slot_bit(slot);
}

static inline void onr_note_ranked(onr_tracker *acks, uint32_t word, uint64_t slots) {
    acks->words.items[word].ranked |= slots;
}

static inline void onr_note_unranked(onr_tracker *acks, uint32_t slot) {
    onr_word_of(acks, slot)->ranked &= ~onr_slot_bit(slot);
}

/* The ranking has given the slot a record in the newest tick. */
static inline void onr_note_chosen(onr_tracker *acks, uint32_t slot) {
    acks->slots.items[slot].sent_tick = (uint32_t)acks->tick;
}

/* No baseline will reach back before its anchor, which is confirmed. */
static inline void onr_note_mature(onr_tracker *acks, uint32_t slot) {
    onr_word_of(acks, slot)->young &= ~onr_slot_bit(slot);
}

/* Nothing more is asked about the slot until its next anchor. */
void onr_forget_slot(onr_tracker *acks, uint32_t slot);

/* The client had the slot's last change by `known_tick`, and so has had it ever since. */
void onr_mark_clean(onr_tracker *acks, uint32_t slot, uint64_t known_tick);

/* Goes through words in order. `groups` is a vector, and `bits` a member of its items with a bit
 * for each of 64 words. It is two loops, so leave it by a return and not by a break. */
#define ONR_EACH_WORD(at, groups, bits)                                                            \
    for (uint32_t at, group = 0; group < (groups)->count; group++)                                 \
        for (uint64_t words_left = (groups)->items[group].bits;                                    \
             words_left && ((at) = group * 64 + onr_lowest_bit(words_left), true);                 \
             words_left &= words_left - 1)

#define ONR_EACH_DIRTY_WORD(at, acks) ONR_EACH_WORD(at, &(acks)->groups, dirty)

static inline uint64_t *onr_lacking_row(const onr_tracker *acks, uint64_t tick) {
    return acks->lacking + (size_t)(tick & acks->window) * acks->row_words;
}

/* The rows of both ticks of a baseline of the newest tick. They last until a slot is added. */
typedef struct onr_baseline_rows {
    const uint64_t *newer, *older;
} onr_baseline_rows;

static inline onr_baseline_rows onr_rows_of(const onr_tracker *acks, onr_ages ages) {
    uint64_t newer = acks->tick - ages.age;
    return (onr_baseline_rows){onr_lacking_row(acks, newer),
                               onr_lacking_row(acks, newer - ages.span)};
}

/* Those of one word that the client has at both. It proves nothing for the young ones. */
static inline uint64_t onr_slots_with_baseline(onr_baseline_rows rows, uint32_t word) {
    return ~(rows.newer[word] | rows.older[word]);
}

/* Adds the rows up to `tick`, before anything of that tick is sent. */
void onr_advance_tracker(onr_tracker *acks, uint64_t tick);

/* An anchor of `anchor_tick` ends at `position` in the stream, and the slot is paused no more.
 * `is_owed_more`: the anchor does not speak for the ticks since. False when memory runs out. */
bool onr_note_anchor(onr_heap *heap, onr_tracker *acks, uint32_t slot, uint64_t anchor_tick,
                     bool is_owed_more, uint64_t position);
void onr_take_confirmations(onr_heap *heap, onr_tracker *acks, uint64_t acked_position);

/* The slot's streamed fields end at `position` in the stream. False when memory runs out. */
bool onr_note_streamed(onr_heap *heap, onr_tracker *acks, uint32_t slot, uint64_t position);

/* Whether they are yet to be acknowledged. It searches, so it is only for explanations. */
bool onr_has_unconfirmed_streamed(const onr_tracker *acks, uint32_t slot);

/* A batch of the newest tick goes out in `packet`. Reserves room for so many words of slots, which
 * onr_note_carried then adds to it. False when memory runs out. */
bool onr_note_batch(onr_heap *heap, onr_tracker *acks, uint64_t packet, uint32_t most_words);

static inline void onr_note_carried(onr_tracker *acks, uint32_t word, uint64_t bits) {
    if (!bits) return;
    ONR_ASSERT(acks->carried.count < acks->carried.capacity);
    ONR_QUEUE_AT(&acks->carried, acks->carried.count++) = (onr_carried){bits, word};
    ONR_QUEUE_AT(&acks->batches, acks->batches.count - 1).word_count++;
}

/* No record was due in the newest tick, so it is whole without a batch. */
void onr_note_no_batch(onr_tracker *acks);

/* The first is quick, for when the ack arrives. The second then brings the rows up to date. */
void onr_note_delivery(onr_tracker *acks, uint64_t packet);
void onr_count_deliveries(onr_tracker *acks);

/* The ticks at which the client has a dirty slot: the newest, and enough of those before it to
 * choose a baseline from. */
onr_ticks onr_known_ticks(const onr_tracker *acks, uint32_t slot);

/* Whether the client has the slot at both ticks of a baseline of the newest tick. */
static inline bool onr_knows_baseline(const onr_tracker *acks, uint32_t slot, onr_ages ages) {
    uint64_t older = acks->tick - ages.age - ages.span;
    return ages.age > 0 && older >= acks->slots.items[slot].anchor_tick &&
           onr_slots_with_baseline(onr_rows_of(acks, ages), slot / 64) & onr_slot_bit(slot);
}

/* The best baseline for tick `now` among these ticks. Its age is 0 if there is none. */
static inline onr_ages onr_best_ages(onr_ticks ticks, uint64_t now, uint32_t window) {
    if (!ticks.bits) return (onr_ages){0, 0};
    uint64_t age = now - ticks.newest + onr_lowest_bit(ticks.bits);
    if (age == 0 || age > window) return (onr_ages){0, 0};
    uint32_t reach = ONR_MIN(window - (uint32_t)age, ONR_MAX_SPAN);
    uint64_t known = onr_low_bits(ticks.bits >> onr_lowest_bit(ticks.bits), reach + 1);
    uint32_t best = onr_coder_span((uint32_t)age);
    uint32_t span =
        known >> best ? best + onr_lowest_bit(known >> best) : onr_bit_length(known >> 1);
    return (onr_ages){(uint16_t)age, (uint16_t)span};
}

void onr_validate_tracker(const onr_tracker *acks);

#endif

/* One client's slots: the numbers by which it knows its actors, and what is yet to be put in its
 * stream for each.
 *
 * A slot rests on an anchor: a snapshot in the reliable stream. The spawn is the first. Another
 * follows whenever a blob, the owner, the parent or the set of fields that the client receives
 * changes. Between anchors, inline lanes travel as records in batches.
 *
 * Numbers are given out in blocks, each either for lively actors or for still ones. The few that
 * move among much scenery so have neighbouring numbers, which take few bits and few lines of the
 * cache. */
#ifndef ONR_SEND_SLOTS_H
#define ONR_SEND_SLOTS_H

#include "sight/observers.h"
#include "wire/snapshot.h"

typedef enum onr_holding {
    ONR_UNSENT, /* the client does not have the actor */
    ONR_HELD,   /* it does, or will once it has read the stream so far */
    ONR_AWAY    /* it keeps the actor, out of sight */
} onr_holding;

enum {
    ONR_SLOT_NEEDS_ANCHOR = 1 << 0,
    ONR_SLOT_NEEDS_ALL = 1 << 1,       /* that anchor has every field, not only the changed ones */
    ONR_SLOT_NEEDS_STREAMING = 1 << 2, /* a streamed field may differ */
    ONR_SLOT_OWES_RECEIPT = 1 << 3,    /* the client waits for the next STREAMED, news or not */
    ONR_SLOT_SENDS_ANCHOR = 1 << 4,    /* an anchor is under way in parts */
    ONR_SLOT_SENDS_STREAMED = 1 << 5,  /* likewise, its streamed fields */
    ONR_SLOT_IS_LONG = 1 << 6,         /* its anchor has turned out to take more than one turn */
    ONR_SLOT_GOES_AWAY = 1 << 7,       /* the client is to hear that it is out of sight, but kept */
    ONR_SLOT_IS_OWED = 1 << 8,         /* it has ended, and is to be shown even if still unsent */
    ONR_SLOT_IS_BRIEF = 1 << 9,        /* likewise, but only if its turn comes soon */
    ONR_SLOT_IS_NEW = 1 << 10,         /* the actor had only just spawned when it came into sight */
    ONR_SLOT_IS_INITIAL = 1 << 11,     /* SYNCED waits for it */
    ONR_SLOT_IS_PARTED = 1 << 12,      /* its watch has ended, and its observer is gone */
    ONR_SLOT_IS_DONE = 1 << 13,        /* nothing more will be sent; it is about to be closed */
    ONR_SLOT_IS_HIDDEN = 1 << 14,      /* out of sight: nothing but `final` may be sent of it */
    ONR_SLOT_IS_LISTED = 1 << 15       /* in `listed`. This one outlasts the slot's actor */
};

typedef struct onr_slot {
    onr_observed *observed; /* held; NULL if the slot is closed */
    /* The blob versions that the client has. With streamed fields, then those that it is owed. */
    onr_blob **blobs;
    /* Once it is out of sight: the last state that the client may see, unless it has all that. */
    onr_snapshot *final;
    uint64_t snapshot_tick;    /* of its last snapshot in the stream */
    uint32_t pins : 31;        /* the queued calls and receipts that its despawn waits for */
    uint32_t is_predicted : 1; /* the client has added it to what it predicts */
    uint32_t flags : 16;
    uint32_t watch : 8; /* the number of the watch that it belongs to */
    uint32_t audience : 2;
    uint32_t holding : 2;
    uint32_t is_lively : 1; /* its block is. This outlasts the slot's actor */
    uint32_t ending : 3;    /* the despawn that will close it, or ONR_NO_ENDING */
} onr_slot;

/* A closed slot that the client may still be using. */
typedef struct onr_retired_slot {
    uint64_t position; /* in the stream: once that is acknowledged, the number is free */
    uint32_t index;
    bool is_lively;
} onr_retired_slot;

enum { ONR_SLOT_BLOCK = 16 };

/* The free numbers of one kind of block. */
typedef struct onr_spare_slots {
    ONR_VECTOR(uint32_t) numbers; /* has room for `total` */
    uint32_t total;               /* in blocks of this kind, free or not */
} onr_spare_slots;

typedef struct onr_slots {
    ONR_VECTOR(onr_slot) all;
    onr_spare_slots spare[2]; /* by `is_lively` */
    ONR_QUEUE(onr_retired_slot) retired;
    /* Those that have got something to send since the scheduler last looked, and about how many
     * bytes that may take. */
    ONR_VECTOR(uint32_t) listed;
    uint64_t listed_bytes;
    uint32_t initial_count; /* with ONR_SLOT_IS_INITIAL */
    uint32_t owed_count;    /* with ONR_SLOT_IS_OWED */
} onr_slots;

static inline onr_slot *onr_slot_at(const onr_slots *slots, uint32_t index) {
    ONR_ASSERT(index < slots->all.count);
    return &slots->all.items[index];
}

static inline const onr_replica *onr_slot_replica(const onr_slot *slot) {
    return &slot->observed->replica;
}

static inline const onr_class *onr_slot_class(const onr_slot *slot) {
    return onr_class_of(onr_slot_replica(slot));
}

/* All that is left for it is its last state and its despawn. */
static inline bool onr_is_going(const onr_slot *slot) {
    return slot->ending != ONR_NO_ENDING || slot->flags & ONR_SLOT_GOES_AWAY;
}

static inline void onr_clear_slot_flags(onr_slot *slot, uint32_t flags) {
    slot->flags &= (uint16_t)~flags;
}

/* The free numbers that the next such actor gets one of. If there are none, add a block. */
static inline onr_spare_slots *onr_spare_for(onr_slots *slots, bool is_lively) {
    bool is_other_wasted =
        slots->spare[!is_lively].numbers.count > slots->all.count / 2 + ONR_SLOT_BLOCK;
    return &slots->spare[is_lively ^
                         (slots->spare[is_lively].numbers.count == 0 && is_other_wasted)];
}

/* Its numbers follow the last. False when memory runs out. */
bool onr_add_slot_block(onr_heap *heap, onr_slots *slots, bool is_lively);

/* Returns an unsent slot that holds the actor, or ONREP_NO_INDEX when memory runs out. `spare` is
 * not empty. */
uint32_t onr_open_slot(onr_heap *heap, onr_slots *slots, onr_spare_slots *spare,
                       onr_observed *observed);

/* Lets go of the slot's actor. If the client was sent it, the number is used again only once the
 * stream is acknowledged up to `position`; short of memory, never. */
void onr_close_slot(onr_registry *registry, onr_slots *slots, uint32_t index, uint64_t position);
void onr_reuse_slots(onr_slots *slots, uint64_t acked_position);

/* Tells the scheduler of the slot. False when memory runs out. */
bool onr_list_slot(onr_heap *heap, onr_slots *slots, uint32_t index);
void onr_clear_listed(onr_slots *slots);

/* Set and clear ONR_SLOT_IS_INITIAL and ONR_SLOT_IS_OWED, which are counted. */
void onr_set_initial(onr_slots *slots, onr_slot *slot, bool is_initial);
void onr_set_owed(onr_slots *slots, onr_slot *slot, bool is_owed);

/* Every slot is closed. */
void onr_release_slots(onr_heap *heap, onr_slots *slots);

void onr_validate_slots(const onr_slots *slots);

#endif

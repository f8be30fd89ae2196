/* A recording's actors as of its last entry, and what its codes have learnt since the last
 * keyframe. The writer and the reader each keep one, and change it alike. */
#ifndef ONR_REPLAY_CAST_H
#define ONR_REPLAY_CAST_H

#include "save/file.h"
#include "schema/elements.h"

/* A reader refuses what takes more: bytes of memory, and lanes to go over for one seek or tick. */
#define ONR_MAX_CAST_BYTES ((uint64_t)1 << 30)
#define ONR_MAX_CAST_WORK ((uint64_t)1 << 29)

/* A writer adds a keyframe after so much of that work, and playback leaves the rest for later. */
#define ONR_AMPLE_CAST_WORK (ONR_MAX_CAST_WORK / 8)

typedef struct onr_recorded_relations {
    onrep_peer owner;
    onrep_actor parent;
    bool has_own_owner;
} onr_recorded_relations;

typedef struct onr_recorded {
    onrep_actor handle;
    const onr_class *type;
    onr_recorded_relations relations;
    uint64_t spawn_tick;
    uint64_t state_tick; /* in a client's recording, it may be ahead of the part's */
    uint32_t slot;
    uint32_t follower; /* the slot of the entry that came after its last one */
    bool is_away;
    /* These two are for whoever uses the cast, and are in no recording. */
    uint8_t audience;
    uint64_t visit;
    uint32_t *lanes;
    uint32_t *steps;   /* by lane: its change in the actor's last entry */
    onr_blob *blobs[]; /* held; NULL is the field's default */
} onr_recorded;

/* For one lane of a class: about sixteen times the bits that its recent steps took, as they are and
 * less the step before. */
typedef struct onr_lane_costs {
    uint16_t plain, steady;
} onr_lane_costs;

typedef struct onr_recorded_level {
    onrep_actor first; /* 0 without a level */
    uint64_t keys_hash;
    char name[ONREP_MAX_LEVEL_NAME_BYTES + 1];
} onr_recorded_level;

typedef struct onr_cast {
    onr_heap *heap;
    const onrep_schema *schema;
    ONR_VECTOR(onr_recorded *) slots;
    uint32_t count;
    uint32_t next_slot; /* after that of the part's last entry */
    uint32_t leader;    /* the slot of the last part's first entry */
    onr_recorded_level level;
    onr_lane_costs *costs;
    size_t *first_costs; /* by class, and one more */
    uint32_t *scratch;   /* for any struct's lanes */
    uint64_t bytes, work;
} onr_cast;

/* Close it even if this fails for want of memory. */
bool onr_open_cast(onr_cast *cast, onr_heap *heap, const onrep_schema *schema);
void onr_close_cast(onr_cast *cast);

static inline onr_recorded *onr_recorded_at(const onr_cast *cast, uint64_t slot) {
    return slot < cast->slots.count ? cast->slots.items[slot] : NULL;
}

/* Games tend to write their actors in the same order in each tick. Returns where the guess at the
 * next entry's slot is kept, or NULL if the last entry's actor is gone. */
static inline uint32_t *onr_likely_slot(onr_cast *cast) {
    if (cast->next_slot == 0) return &cast->leader;
    onr_recorded *last = onr_recorded_at(cast, cast->next_slot - 1);
    return last ? &last->follower : NULL;
}

/* Fills an empty slot with the class's defaults. NULL when memory runs out. */
onr_recorded *onr_add_recorded(onr_cast *cast, uint32_t slot, const onr_class *type);
void onr_remove_recorded(onr_cast *cast, onr_recorded *recorded);

/* Takes over the hold on `blob`. */
void onr_set_recorded_blob(onr_cast *cast, onr_recorded *recorded, const onr_field *field,
                           onr_blob *blob);

/* At a keyframe: forgets the steps, the costs and the order of entries. */
void onr_forget_steps(onr_cast *cast);

/* Forgets the actors and the level too. */
void onr_clear_cast(onr_cast *cast);

#endif

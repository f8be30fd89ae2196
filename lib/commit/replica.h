/* A replica: an actor as it stood at the end of the last tick, which is all that clients are sent.
 * The game's later writes do not touch it. */
#ifndef ONR_COMMIT_REPLICA_H
#define ONR_COMMIT_REPLICA_H

#include "actors/mirror.h"
#include "base/assert.h"
#include "codec/history.h"
#include "relevancy/relevancy.h"

typedef struct onr_replica {
    onr_subject subject;
    onr_blob **blobs;   /* the newest version of each; NULL is the field's first value */
    uint64_t *inactive; /* the custom fields that are off; NULL if the class has none */
    onrep_peer owner;
    onrep_actor parent;
    uint64_t final_tick; /* the one that destroyed it or tore it off, or 0. It changes no more */
    float priority;      /* from onrep_set_priority */
    bool has_own_owner;

    /* What each move reads. With the observers that follow, it is one line of the cache. */
    onr_history history; /* of its inline lanes */
    /* By audience: the last tick in which a lane changed that the audience receives. NULL if the
     * class has no conditions, and so every audience receives the same. */
    uint64_t *audience_ticks;
    uint32_t cache_key;   /* its first in the cache of records, or 0 until it needs one */
    uint32_t cache_place; /* one more than its place among the cache's active replicas, or 0 */
} onr_replica;

static inline onr_replica *onr_as_replica(const onr_actor *actor) {
    ONR_ASSERT(actor->flags & ONR_ACTOR_REPLICA);
    return ONR_CONTAINER(actor, onr_replica, subject.actor);
}

static inline const onr_class *onr_class_of(const onr_replica *replica) {
    return replica->subject.actor.type;
}

/* The last tick in which a lane changed that this audience receives. */
static inline uint64_t onr_changed_tick(const onr_replica *replica, uint32_t audience) {
    return replica->audience_ticks ? replica->audience_ticks[audience]
                                   : replica->history.newest_tick;
}

static inline size_t onr_filter_bytes(const onr_class *type) {
    return ((size_t)type->state.lane_count + 63) / 64 * 8;
}

/* Only for a class with custom fields. */
static inline uint8_t *onr_own_filter(const onr_replica *replica, uint32_t audience) {
    const onr_class *type = onr_class_of(replica);
    return (uint8_t *)(replica->inactive + onr_set_words(&type->state)) +
           audience * onr_filter_bytes(type);
}

/* A bit for each lane that the audience receives, or NULL for all. */
static inline const uint8_t *onr_filter_of(const onr_replica *replica, uint32_t audience) {
    const onr_class *type = onr_class_of(replica);
    if (!replica->audience_ticks) return NULL;
    if (!replica->inactive) return type->audience_lanes[audience];
    return onr_own_filter(replica, audience);
}

/* Takes over which custom fields are off. */
void onr_switch_fields(onr_replica *replica, const uint64_t *inactive);

/* Only for a class with blobs: the place for a copy of the state as its blobs were last captured.
 * It is NULL until there is one. */
static inline void **onr_captured_state(const onr_replica *replica) {
    return (void **)(replica->blobs + onr_class_of(replica)->state.blob_count);
}

/* A replica's arrays lie at `tail`, behind the struct and whatever higher layers add to it. */
size_t onr_replica_tail_bytes(const onr_class *type);
void onr_replica_open(onr_replica *replica, void *tail);
void onr_replica_close(onr_heap *heap, onr_replica *replica);

/* Asserts that it is consistent, and holds nothing newer than `tick`. */
void onr_validate_replica(const onr_replica *replica, uint64_t tick);

#endif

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
    onr_history history; /* of its inline lanes */
    /* By audience: the last tick in which a lane changed that the audience receives. NULL if the
     * class has no conditions, and so every audience receives the same. */
    uint64_t *audience_ticks;
    uint32_t cache_key;     /* its first in the cache of records, or 0 until it needs one */
    uint32_t cache_place;   /* one more than its place among the cache's active replicas, or 0 */
    onr_blob **blobs;       /* the newest version of each; NULL is the field's first value */
    onr_switches *inactive; /* the custom fields that are off; NULL if the class has none */
    onrep_peer owner;
    onrep_actor parent;
    uint64_t final_tick; /* the one that destroyed it or tore it off, or 0. It changes no more */
    float priority;      /* from onrep_set_priority */
    bool has_own_owner;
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

/* A replica's arrays lie at `tail`, behind the struct and whatever higher layers add to it. */
size_t onr_replica_tail_bytes(const onr_class *type);
void onr_replica_open(onr_replica *replica, void *tail);
void onr_replica_close(onr_heap *heap, onr_replica *replica);

/* Asserts that it is consistent, and holds nothing newer than `tick`. */
void onr_validate_replica(const onr_replica *replica, uint64_t tick);

#endif

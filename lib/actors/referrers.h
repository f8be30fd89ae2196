/* The index from each actor or peer to the references that name it. */
#ifndef ONR_ACTORS_REFERRERS_H
#define ONR_ACTORS_REFERRERS_H

#include "actors/actor.h"
#include "base/map.h"

/* One link in the chain of those that name the same target. */
typedef struct onr_reference {
    struct onr_reference *previous, *next;
    onr_actor *holder;
    uint64_t target;
    uint32_t field, offset; /* where it lies in the holder's state, unless in a collection */
} onr_reference;

/* Puts one that stays where it is into its chain, or takes it out. False when memory runs out. */
bool onr_link_reference(onr_heap *heap, onr_map *referrers, onr_reference *reference);
void onr_unlink_reference(onr_heap *heap, onr_map *referrers, const onr_reference *reference);

/* Replaces the actor's references with copies of these, whose links are ignored. `referrers` maps
 * a target to the first of its chain. False when memory runs out, and then some are missing. */
bool onr_index_references(onr_heap *heap, onr_map *referrers, onr_actor *actor,
                          const onr_reference *references, uint32_t count);

void onr_drop_references(onr_heap *heap, onr_map *referrers, onr_actor *actor);

#endif

/* References between actors, indexed by target so that they can follow its coming and going. */
#ifndef ONR_ACTORS_REFERENCES_H
#define ONR_ACTORS_REFERENCES_H

#include "actors/registry.h"

/* One link in the chain of those that name the same actor or peer. */
typedef struct onr_reference {
    struct onr_reference *previous, *next;
    onr_actor *holder;
    uint64_t target;
} onr_reference;

/* An onr_reference_fn whose context is the registry: null unless the target is here. */
uint64_t onr_resolve(void *context, uint32_t type, uint64_t handle);

/* Nulls the references in the actor's state whose targets are absent, and indexes them. A client
 * indexes the absent ones too, since they may arrive. False if memory ran out for the index. */
bool onr_heal(onr_registry *registry, onr_actor *actor);

/* Has every actor that names this target looked at again. */
void onr_wake_referrers(onr_registry *registry, uint64_t target);

void onr_drop_references(onr_registry *registry, onr_actor *actor);

#endif

/* Healing: a reference is null unless its target is here. */
#ifndef ONR_ACTORS_REFERENCES_H
#define ONR_ACTORS_REFERENCES_H

#include "actors/registry.h"

/* Nulls the references in the actor's state whose targets are absent, and indexes them. A client
 * indexes the absent ones too, since they may arrive. False if memory ran out for the index. */
bool onr_heal(onr_registry *registry, onr_actor *actor);

#endif

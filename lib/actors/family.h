/* Owners and parents. */
#ifndef ONR_ACTORS_FAMILY_H
#define ONR_ACTORS_FAMILY_H

#include "actors/registry.h"

static inline onr_actor *onr_child_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_actor, child_node);
}

/* Null makes the actor follow its parent's owner. Its children follow along. */
void onr_set_owner(onr_registry *registry, onr_actor *actor, onrep_peer owner);

/* ONREP_ERROR_ARGUMENT if the actor would be its own ancestor, and ONREP_ERROR_LIMIT if it or a
 * descendant would have too many. A NULL actor is a new one. */
onrep_result onr_check_parent(onr_registry *registry, onr_actor *actor, const onr_actor *parent);
void onr_set_parent(onr_registry *registry, onr_actor *actor, onr_actor *parent);

/* Takes a dying actor off its owner's and its parent's lists. It still names them. */
void onr_leave_family(onr_registry *registry, onr_actor *actor);

#endif

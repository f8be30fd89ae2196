/* Lists an actor's children by age, alike for an Authority's actors and a client's mirrors.
 *
 * The index is built when it is first asked, so a game that never lists children keeps none. */
#ifndef ONR_ACTORS_CHILDREN_H
#define ONR_ACTORS_CHILDREN_H

#include "actors/registry.h"

/* The handle of the actor's parent, which may be dead or, on a client, absent. */
static inline onrep_actor onr_named_parent(const onr_actor *actor) {
    if (actor->mirror) return actor->mirror->standing.parent;
    return actor->parent ? actor->parent->handle : 0;
}

/* The same, or null unless that parent lives here. */
static inline onrep_actor onr_present_parent(const onr_registry *registry, const onr_actor *actor) {
    onrep_actor parent = onr_named_parent(actor);
    return parent && onr_find(registry, parent) ? parent : 0;
}

/* Call it whenever a living actor's named parent changes. Either handle may be null. */
void onr_move_child(onr_registry *registry, onr_actor *child, onrep_actor from, onrep_actor to);

/* Call it before onr_next_child. False when memory runs out. */
bool onr_index_children(onr_registry *registry);

/* The oldest living child that is younger than `after`, which may be any actor or NULL. */
onr_actor *onr_next_child(const onr_registry *registry, onrep_actor parent, const onr_actor *after);

void onr_release_children(onr_registry *registry);

#endif

/* The actors that each peer owns, oldest first. */
#ifndef ONR_ACTORS_OWNED_H
#define ONR_ACTORS_OWNED_H

#include "actors/registry.h"

/* Put the actor on, and take it off, the list of the peer that `owner` names, if that is here. */
void onr_join_owner(onr_registry *registry, onr_actor *actor);
void onr_leave_owner(onr_registry *registry, onr_actor *actor);

/* The first of the peer's actors that is younger than `after`, which may be NULL or anyone's. */
onr_actor *onr_next_owned(onr_registry *registry, onr_peer *peer, const onr_actor *after);

/* The oldest of the peer's actors of this class or one derived from it, or NULL. */
onr_actor *onr_find_owned(onr_registry *registry, onr_peer *peer, const onr_class *type);

/* Before a world frees its peers. One that leaves earlier owns nothing by then, and so has none. */
void onr_drop_owned_indexes(onr_registry *registry);

#endif

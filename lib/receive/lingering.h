/* Keeps the actors of classes with ONREP_OUTLIVES_LEVEL while their client is unready.
 *
 * The server ends them like any other, and spawns them again. Here the first is put off, and the
 * second cancels it. */
#ifndef ONR_RECEIVE_LINGERING_H
#define ONR_RECEIVE_LINGERING_H

#include "actors/registry.h"

/* In place of a despawn for being unready. False if the actor is not one that lingers. */
bool onr_linger(onr_actor *actor);

/* The server spawns this actor. Returns whether it lingers here, and then readies it for the state
 * that comes. */
bool onr_stop_lingering(onr_registry *registry, onrep_actor handle, const onr_class *type);

/* Whether it outlives levels, and does not linger now. */
bool onr_may_have_returned(const onr_actor *actor);

/* Once the client is synced: despawns those that the server has not sent again. Returns whether
 * there were any. */
bool onr_end_lingering(onr_registry *registry);

#endif

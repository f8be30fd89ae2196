/* Says that an actor's state may have changed, so that a poll or the end of the tick looks at it.
 */
#ifndef ONR_ACTORS_TOUCH_H
#define ONR_ACTORS_TOUCH_H

#include "actors/registry.h"

/* Makes a coming poll look at the actor: at its writes, its references and its OnReps. */
void onr_queue_check(onr_registry *registry, onr_actor *actor);

/* Says that the game may be writing the actor's state. */
static inline void onr_touch(onr_registry *registry, onr_actor *actor) {
    if (!actor->mirror) onr_mark_changed(registry, actor, 0);
    if (actor->flags & ONR_ACTOR_NOTIFIES) onr_queue_check(registry, actor);
}

/* The same for a mirror. The game writes plainly, or for the prediction with this number. */
void onr_mirror_open(onr_registry *registry, onr_actor *actor, uint64_t prediction);

/* This actor or peer has come or gone: has every reference to it resolved anew. */
void onr_wake_referrers(onr_registry *registry, uint64_t target);

#endif

/* OnReps: finding what changed since the game was last told, and telling it. */
#ifndef ONR_ACTORS_REPORT_H
#define ONR_ACTORS_REPORT_H

#include "actors/registry.h"

/* The server tick of the actor's state. */
uint64_t onr_tick_of(const onr_registry *registry, const onr_actor *actor);

/* For a task that runs: the actor's OnReps follow that task's own event, with these event flags. */
void onr_begin_report(onr_registry *registry, onr_actor *actor, uint32_t flags);

/* Gives the next of them, if there is one. */
bool onr_continue_report(onr_registry *registry);

/* Makes a coming poll look at the actor: at its writes, its references and its OnReps. */
void onr_queue_check(onr_registry *registry, onr_actor *actor);

/* Says that the game may be writing the actor's state. */
static inline void onr_touch(onr_registry *registry, onr_actor *actor) {
    if (!actor->mirror) onr_mark_changed(registry, actor, 0);
    if (actor->flags & ONR_ACTOR_NOTIFIES) onr_queue_check(registry, actor);
}

#endif

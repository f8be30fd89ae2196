/* OnReps: finding what changed since the game was last told, and telling it. */
#ifndef ONR_ACTORS_REPORT_H
#define ONR_ACTORS_REPORT_H

#include "actors/registry.h"

/* For a task that runs: the actor's OnReps follow that task's own event, with these event flags. */
void onr_begin_report(onr_registry *registry, onr_actor *actor, uint32_t flags);

/* The same without comparing the state, where only references have changed: name each, in the
 * order of the state, and then begin. Naming returns false when memory runs out, and then all of
 * them are forgotten. */
bool onr_report_patch(onr_registry *registry, onr_actor *actor, onr_patch patch);
void onr_begin_patch_report(onr_registry *registry, onr_actor *actor);

/* Gives the next OnRep, if there is one. */
bool onr_continue_report(onr_registry *registry);

#endif

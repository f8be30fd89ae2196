/* A server's placed actors. Each is dormant, with no observer, until there is something to say of
 * it that the level does not. From then on it is an actor that is kept when irrelevant. */
#ifndef ONR_SIGHT_PLACED_H
#define ONR_SIGHT_PLACED_H

#include "actors/level.h"
#include "connection/workspace.h"

/* Creates one actor of a level that has its handles, with no event. NULL when memory runs out. */
onr_actor *onr_create_placement(onr_registry *registry, const onr_level *level, uint32_t rank);

/* Gives the level its handles and creates its actors, with no events. `placed_before` counts those
 * of all earlier levels, so that no handle repeats. False when memory runs out, and then nothing
 * changed. */
bool onr_create_placed(onr_registry *registry, onr_level *level, uint64_t *placed_before);

/* Does nothing to an actor that is not dormant. */
void onr_wake_placed(onr_registry *registry, onr_actor *actor);

/* Before a tick's sight is settled, so that those that wake find their observers in it. */
void onr_wake_changed(onr_workspace *work);

#endif

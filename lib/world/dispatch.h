/* Calls into the game. */
#ifndef ONR_WORLD_DISPATCH_H
#define ONR_WORLD_DISPATCH_H

#include "world/world.h"

/* Runs one of the game's callbacks. */
void onr_run_callback(onrep_world *world, onrep_event_fn callback, const onrep_event *event);

#endif

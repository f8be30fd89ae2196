/* Finds state that was written without onrep_write. */
#ifndef ONR_WORLD_UNANNOUNCED_H
#define ONR_WORLD_UNANNOUNCED_H

#include "world/world.h"

/* For a mirror or a replica whose state is gathered. */
bool onr_is_unannounced(onrep_world *world, const onr_actor *actor, const onr_field *field);

/* Looks at every actor, before a tick's changes are collected. It warns of each field once, and
 * treats the write as announced. */
void onr_check_writes(onrep_world *world);

#endif

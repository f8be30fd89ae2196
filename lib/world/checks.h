/* The errors of the public functions, and the checks of arguments that they share. */
#ifndef ONR_WORLD_CHECKS_H
#define ONR_WORLD_CHECKS_H

#include "world/world.h"

/* Leaves the error in the world, logs it, and returns its code. */
onrep_result onr_refuse(onrep_world *world, onrep_result code, const char *format, ...)
    ONR_PRINTF(3, 4);
onrep_result onr_refuse_memory(onrep_world *world, const char *function);

/* Logs an error that a lower layer has left in the world. */
onrep_result onr_refused(onrep_world *world);

/* The code of the failure that one of the functions below has just left. */
static inline onrep_result onr_failure(const onrep_world *world) {
    return world ? world->error.code : ONREP_ERROR_ARGUMENT;
}

/* Finds a live actor, or a dead one during its own event. It takes a NULL world. */
onr_actor *onr_find_readable(const onrep_world *world, onrep_actor handle);

/* Each of these takes a NULL world, and returns NULL or false after leaving an error that names
 * `function`. */

/* The caller is not within a callback. */
bool onr_need_no_callback(onrep_world *world, const char *function);
bool onr_need_server(onrep_world *world, const char *function);
const onr_class *onr_need_class(onrep_world *world, uint32_t class_id, const char *function);
onr_actor *onr_need_actor(onrep_world *world, onrep_actor handle, const char *function);

/* A dead actor will do, during its own event. */
onr_actor *onr_need_readable(onrep_world *world, onrep_actor handle, const char *function);
onr_actor *onr_need_authority(onrep_world *world, onrep_actor handle, const char *function);
onr_replica *onr_need_replica(onrep_world *world, onrep_actor handle, const char *function);
const onr_field *onr_need_field(onrep_world *world, const onr_actor *actor, uint32_t index,
                                const char *function);
onr_peer *onr_need_peer(onrep_world *world, onrep_peer handle, const char *function);

/* A server's peer, the local one included. */
onr_remote *onr_need_remote(onrep_world *world, onrep_peer handle, const char *function);

#endif

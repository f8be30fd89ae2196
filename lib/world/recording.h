/* What a world tells its recorders. */
#ifndef ONR_WORLD_RECORDING_H
#define ONR_WORLD_RECORDING_H

#include "world/world.h"

/* On a server: a call that has been sent to one peer, or else to all but `skipped`. */
void onr_record_call(onrep_world *world, const onr_actor *actor, const onr_rpc *rpc,
                     const void *args, onrep_peer only, onrep_peer skipped);

/* On a client: the event that was just polled, or NULL if there was none left. */
void onr_record_event(onrep_world *world, const onrep_event *event);

void onr_stop_all_recordings(onrep_world *world);

#endif

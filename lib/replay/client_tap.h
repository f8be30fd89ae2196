/* Tells a client's recorders of each change from the server, as it is applied. */
#ifndef ONR_REPLAY_CLIENT_TAP_H
#define ONR_REPLAY_CLIENT_TAP_H

#include "motion/state.h"
#include "replay/recorder.h"

/* Records what is due though nothing has been applied: the actors that are there as the recording
 * begins, and the ticks that the timeline has reached of states that were ahead of it. */
void onr_catch_up_client_tap(onr_recorder *recorder, const onr_motion *motion);

/* The server's tick, as far as the client can tell. */
uint64_t onr_tapped_tick(const onr_recorder *recorder);

void onr_record_client_update(onr_recorder *recorder, const onr_motion *motion,
                              const onr_actor *actor);
void onr_record_client_event(onr_recorder *recorder, const onr_motion *motion,
                             const onrep_event *event);

#endif

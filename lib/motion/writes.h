/* Owner-written fields: sampled on the owner whenever it sends, and played out on the server by the
 * times at which they were captured, so that neither jitter nor a rate of their own shows. */
#ifndef ONR_MOTION_WRITES_H
#define ONR_MOTION_WRITES_H

#include "motion/state.h"

void onr_close_writes(onr_heap *heap, onr_actor *actor);

/* The owner's side, for any actor of the local player's. What was written before a tick is dated by
 * its frame, and what was written within it by the tick. A host sends nothing but keeps the sample.
 */
void onr_see_frames_write(onr_motion *motion, onr_actor *actor);
void onr_see_ticks_write(onr_motion *motion, onr_actor *actor);
void onr_send_write(onr_motion *motion, onr_actor *actor);
void onr_take_write_ack(const onr_actor *actor, onr_reader *reader);

/* On a host, onr_see_ticks_write leaves the played-out values in the actor, for the tick's capture.
 * This brings back the latest. */
void onr_restore_hosts_write(onr_motion *motion, onr_actor *actor);

/* The server's side. */
void onr_take_write(onr_motion *motion, onr_actor *actor, onr_reader *reader);
void onr_send_write_ack(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

/* Makes `event` an ONREP_EVENT_WRITE if the owner's fields have new values for this tick. Applying
 * then copies them to the actor. */
void onr_offer_write(onr_motion *motion, onr_actor *actor, onrep_event *event);
void onr_apply_write(onr_motion *motion, onr_actor *actor);

#endif

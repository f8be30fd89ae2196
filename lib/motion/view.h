/* What to draw of an actor, and what a peer drew of it. */
#ifndef ONR_MOTION_VIEW_H
#define ONR_MOTION_VIEW_H

#include "motion/state.h"

/* NULL when memory runs out. */
const void *onr_view(onr_motion *motion, onr_actor *actor);

/* The ticks by which a client draws this actor earlier than the views' time. */
double onr_view_delay(const onr_motion *motion, const onr_arrival *arrival);

/* The replica as the client drew it when its views showed `moment`. NULL stands for the host. No
 * outage that it tells of reaches back before `oldest`. */
const void *onr_rewind(onr_motion *motion, onr_actor *actor, double moment, double oldest,
                       const onr_controller *client);

/* Around a correction and its replays: the difference that they make fades from the view, unless it
 * is a teleport's. Ending does nothing without a beginning. */
void onr_begin_correction(onr_motion *motion, onr_actor *actor, bool has_jumped);
void onr_end_correction(onr_motion *motion, onr_actor *actor);

/* At the end of a tick: the history of viewed actors that do not replicate. */
void onr_record_local_views(onr_motion *motion);

void onr_close_view(onr_heap *heap, onr_actor *actor);

#endif

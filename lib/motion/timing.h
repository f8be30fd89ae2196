/* The server's time as this machine knows it, and the earlier moment that its views show. */
#ifndef ONR_MOTION_TIMING_H
#define ONR_MOTION_TIMING_H

#include "motion/state.h"

/* Whenever the world's time or tick has changed. */
void onr_motion_set_time(onr_motion *motion, double own_moment);

/* On a client: after an update was read. */
void onr_motion_see_update(onr_motion *motion);

/* A host's own call is handled at its next poll, by when its views have moved on. */
static inline void onr_time_own_call(onr_motion *motion) {
    double last_tick = (double)(motion->work->registry->tick - 1);
    motion->called_moment = ONR_MIN(motion->view_moment, last_tick);
}

double onr_server_moment(onr_motion *motion);

/* The share of a tick by which a client should lengthen its next one, to keep the server's buffer
 * of its inputs small. */
double onr_motion_drag(onr_motion *motion);

/* A client asks for the time now and then, or after `quiet_interval` if that is not 0. The server
 * answers. */
void onr_send_ping(onr_motion *motion, onr_time quiet_interval);
void onr_answer_ping(onr_motion *motion, onr_controller *controller, onr_reader *reader);
void onr_take_answer(onr_motion *motion, onr_reader *reader);

#endif

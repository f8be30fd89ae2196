/* The server's word on which input it had applied to an actor by which tick. */
#ifndef ONR_MOTION_OUTCOMES_H
#define ONR_MOTION_OUTCOMES_H

#include "motion/state.h"

/* At the end of a tick: sends one if the owner needs it. */
void onr_send_outcome(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

/* An owner that holds its input gets one for each reminder, with the answer to its ping. */
void onr_answer_reminder(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

void onr_take_outcome(onr_motion *motion, onr_actor *actor, onr_reader *reader);

#endif

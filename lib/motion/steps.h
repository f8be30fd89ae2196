/* One tick's steps, in turn: on the Authority one for each actor that has a step, and on a client
 * the same steps ahead of it, after any replay that the server's state calls for. */
#ifndef ONR_MOTION_STEPS_H
#define ONR_MOTION_STEPS_H

#include "motion/state.h"

void onr_begin_steps(onr_motion *motion);

/* Finishes the last step, and returns the next, or NULL. */
const onrep_event *onr_next_step(onr_motion *motion);

/* Once the game is done with the tick, in which it may have moved actors after their steps. */
void onr_settle_steps(onr_motion *motion);

/* Takes a checked input. False when memory runs out. */
bool onr_give_input(onr_motion *motion, onr_actor *actor, const void *input);

#endif

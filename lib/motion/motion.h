/* Where motion takes part in a world's life: its ticks, its sending and what it receives. */
#ifndef ONR_MOTION_MOTION_H
#define ONR_MOTION_MOTION_H

#include "motion/state.h"

/* Set the first four members. Close it, before the registry, even if memory runs out here. */
bool onr_motion_open(onr_motion *motion);
void onr_motion_close(onr_motion *motion);

/* Before the game's part of a tick, and after it. The second comes before the registry's end. */
void onr_motion_begin_tick(onr_motion *motion);
void onr_motion_settle_tick(onr_motion *motion);

/* Between the two halves of the registry's end of a tick, after the sender's. */
void onr_motion_end_tick(onr_motion *motion);

/* On a client, before a reliable call enters the stream. */
void onr_motion_precede_call(onr_motion *motion);

/* Before a pass over the links. */
void onr_motion_send(onr_motion *motion);

/* Takes an unreliable ONR_NOTE after its kind. `controller` is NULL on a client. */
void onr_motion_take_note(onr_motion *motion, onr_controller *controller, onr_reader *reader);

#endif

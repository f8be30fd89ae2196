/* The server sets an actor's owner-written fields on its owner. Until the owner has said that it
 * took them, what it writes was written from the old place, and is dropped. */
#ifndef ONR_MOTION_MOVES_H
#define ONR_MOTION_MOVES_H

#include "motion/state.h"

/* For an actor that a client owns. False when memory runs out. */
bool onr_begin_move(onr_motion *motion, onr_actor *actor);

/* After the tick's capture. */
void onr_send_move(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

/* Each takes an ONR_MOVE after its kind, and returns false if it is malformed. */
bool onr_take_move(onr_motion *motion, onr_reader *reader);
bool onr_take_move_answer(onr_motion *motion, const onr_controller *controller, onr_reader *reader);

#endif

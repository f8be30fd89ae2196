/* Carries an actor's inputs to the server, each in several notes. */
#ifndef ONR_MOTION_INPUT_NOTES_H
#define ONR_MOTION_INPUT_NOTES_H

#include "motion/state.h"

/* At the end of a client's tick: whether any of its inputs, or what they led to, has changed. */
void onr_count_calm(onr_motion *motion, bool has_changed);

/* Whether all has been calm for so long that the server is only reminded of the held inputs. */
bool onr_is_quiet(const onr_motion *motion);

void onr_send_inputs(onr_motion *motion, onr_actor *actor);

/* Returns whether the note is news of a held input. */
bool onr_take_inputs(onr_motion *motion, onr_actor *actor, onr_controller *controller,
                     onr_reader *reader);

#endif

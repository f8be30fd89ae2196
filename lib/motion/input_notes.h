/* Carries an actor's inputs to the server, each in several notes. */
#ifndef ONR_MOTION_INPUT_NOTES_H
#define ONR_MOTION_INPUT_NOTES_H

#include "motion/state.h"

/* At the end of a client's tick: whether any of its inputs, or what they led to, has changed. */
void onr_count_calm(onr_motion *motion, bool has_changed);

/* Once all has been calm for a while, the server is only reminded of the held inputs. Returns the
 * time between two pings then, or else 0. */
onr_time onr_quiet_interval(const onr_motion *motion);

/* While it is quiet: whether to send a reminder, and perhaps a ping, in this frame. */
bool onr_take_reminders_turn(onr_motion *motion);

void onr_send_inputs(onr_motion *motion, onr_actor *actor);

/* Returns whether the note is a reminder that wants an answer. */
bool onr_take_inputs(onr_motion *motion, onr_actor *actor, onr_controller *controller,
                     onr_reader *reader);

#endif

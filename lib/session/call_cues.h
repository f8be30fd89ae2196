/* Puts the server's calls on a client's timeline, each behind the actors that it names. */
#ifndef ONR_SESSION_CALL_CUES_H
#define ONR_SESSION_CALL_CUES_H

#include "motion/state.h"

/* `message` is the whole call, and `packet` the one that brought it, or NULL if it is reliable.
 * Leaves the call's tick in `tick`. False if the caller must queue the task itself. */
bool onr_cue_call(onr_motion *motion, onr_task *task, size_t task_bytes, onr_reader message,
                  const uint64_t *packet, uint64_t *tick);

#endif

/* An actor's inline lanes, as steps from those of its last entry.
 *
 *   steps = (gap:g1)... 0:g1  residual...
 *
 * The gaps name the lanes that start or stop changing. Each lane that changes then has a residual:
 * its step, or that less its last step, whichever has lately been shorter in its class. */
#ifndef ONR_REPLAY_STEPS_H
#define ONR_REPLAY_STEPS_H

#include "replay/cast.h"

/* Both leave the new lanes in `recorded`. */
void onr_put_steps(onr_writer *writer, onr_cast *cast, onr_recorded *recorded,
                   const uint32_t *lanes);

/* `lane_bits`, unless NULL, gets the bits that each lane took added. */
void onr_get_steps(onr_reader *reader, onr_cast *cast, onr_recorded *recorded, uint64_t *lane_bits);

#endif

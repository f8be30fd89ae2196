/* What playback makes of the ticks in which a recording says nothing of an actor. In a server's,
 * the actor rested. In a client's, updates may have been lost or held back, and the view glides
 * across them as the client's did: by lagging. */
#ifndef ONR_REPLAY_GAPS_H
#define ONR_REPLAY_GAPS_H

#include "motion/state.h"

/* Before the arrival takes its state of this tick. `is_rest` if the recording says so. */
void onr_bridge_gap(onr_motion *motion, onr_arrival *arrival, uint64_t tick, bool is_rest);

#endif

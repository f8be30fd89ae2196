/* A run of lost updates makes a client extrapolate, and then fade the error out. It tells its
 * server of each such outage, so that a rewind can do the same. */
#ifndef ONR_MOTION_OUTAGES_H
#define ONR_MOTION_OUTAGES_H

#include "motion/state.h"

/* On a client: the update of this tick has come, and `lost` before it have not. */
void onr_see_gap(onr_motion *motion, uint64_t tick, double lost);

/* Whether a loss is usually followed by another. */
bool onr_is_bursty(const onr_motion *motion);

void onr_send_outage(onr_motion *motion);
void onr_take_outage(onr_controller *controller, onr_reader *reader);

/* The outage that a client's view of this moment was in or just behind, for an actor that it is
 * sent in every tick. If it has not ended, its `to` is 0. False if there was none. */
bool onr_find_outage(const onr_controller *controller, const onr_observed *observed, double moment,
                     onr_outage *found);

#endif

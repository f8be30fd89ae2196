/* Keeps a client's timeline in step with its views. */
#ifndef ONR_MOTION_CUES_H
#define ONR_MOTION_CUES_H

#include "motion/state.h"

/* Queues what the views have reached. */
void onr_follow_views(onr_motion *motion);

#endif

/* When to show what another machine stamped with its own time: late enough that the next sample has
 * nearly always arrived, and at an even pace. All times are in seconds. */
#ifndef ONR_MOTION_PLAYOUT_H
#define ONR_MOTION_PLAYOUT_H

#include "base/compiler.h"

/* All zeros knows nothing yet. */
typedef struct onr_playout {
    uint32_t samples, outliers;
    double lateness, deviation; /* of our time at arrival less the stamp */
    double shown, shown_at;
    bool is_showing, is_hurried;
} onr_playout;

void onr_playout_sample(onr_playout *playout, double stamp, double now);

/* The stamp to show now, which is never less than before. `wait` is how much longer than for jitter
 * to allow: the time between samples, and more for those that are lost. It stops at `end`. */
double onr_playout_read(onr_playout *playout, double now, double wait, double end);

#endif

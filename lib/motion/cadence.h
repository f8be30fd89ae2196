/* How a machine's frames follow one another. All times are in seconds. */
#ifndef ONR_MOTION_CADENCE_H
#define ONR_MOTION_CADENCE_H

#include "base/compiler.h"

/* All zeros knows nothing yet. */
typedef struct onr_cadence {
    uint32_t frames;
    double time, last_length;
    double length, deviation; /* of recent frames, stalls apart */
    bool has_stalled; /* just before this frame, so what arrives has waited here, not on the way */
} onr_cadence;

void onr_cadence_see(onr_cadence *cadence, double now);

/* How long a datagram has waited for this frame, on average. */
double onr_cadence_wait(const onr_cadence *cadence);

#endif

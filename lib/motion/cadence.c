/* Tells a loop that a display or a timer paces from one that datagrams wake, by its evenness. */
#include "motion/cadence.h"

#include <math.h>

enum { REMEMBERED_FRAMES = 32 };

#define LEAST_STALL (1.0 / 7)

/* Deviations, as shares of a frame. */
#define PACED_DEVIATION 0.15
#define WOKEN_DEVIATION 0.3

void onr_cadence_see(onr_cadence *cadence, double now) {
    double length = now - cadence->time;
    if (length == 0) return;
    cadence->has_stalled = length > fmax(LEAST_STALL, 4 * cadence->last_length);
    cadence->time = now;
    cadence->last_length = length;
    if (cadence->has_stalled) return;
    cadence->frames = ONR_MIN(cadence->frames + 1, REMEMBERED_FRAMES);
    cadence->length += (length - cadence->length) / cadence->frames;
    cadence->deviation += (fabs(length - cadence->length) - cadence->deviation) / cadence->frames;
}

double onr_cadence_wait(const onr_cadence *cadence) {
    double paced = (WOKEN_DEVIATION * cadence->length - cadence->deviation) /
                   (WOKEN_DEVIATION - PACED_DEVIATION);
    return fmax(0, fmin(paced, cadence->length)) / 2;
}

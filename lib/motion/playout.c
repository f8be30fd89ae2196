/* Follows the mean and the deviation of lateness, and changes pace too gently to be seen. */
#include "motion/playout.h"

#include <math.h>

enum { PLAYOUT_SAMPLES = 48, OUTLIERS_TO_RESTART = 8 };

#define FIRST_DEVIATION 0.01
#define DEVIATIONS 2.0
#define OUTLIER_SECONDS 0.25
#define SETTLE_SECONDS 1.0
#define GENTLE_PACE 0.02
#define GENTLE_SECONDS 0.06 /* an error beyond this is worth a pace that shows */
#define CALM_SECONDS 0.01   /* until it is down to this */
#define HURRIED_PACE 0.25
#define PLAYOUT_JUMP_SECONDS 0.5

void onr_playout_sample(onr_playout *playout, double stamp, double now) {
    double error = now - stamp - playout->lateness;
    bool is_outlier = fabs(error) > OUTLIER_SECONDS + 4 * playout->deviation;
    playout->outliers = is_outlier ? playout->outliers + 1 : 0;
    if (playout->samples == 0 || playout->outliers >= OUTLIERS_TO_RESTART) {
        playout->samples = 1;
        playout->outliers = 0;
        playout->lateness = now - stamp;
        playout->deviation = FIRST_DEVIATION;
    } else if (!is_outlier) {
        playout->samples = ONR_MIN(playout->samples + 1, PLAYOUT_SAMPLES);
        playout->lateness += error / playout->samples;
        playout->deviation += (fabs(error) - playout->deviation) / playout->samples;
    }
}

/* The share by which the shown time runs faster than ours. */
static double pace_for(onr_playout *playout, double error) {
    playout->is_hurried = fabs(error) > (playout->is_hurried ? CALM_SECONDS : GENTLE_SECONDS);
    if (error < -OUTLIER_SECONDS) return -1;
    if (playout->is_hurried) return copysign(HURRIED_PACE, error);
    return fmax(-GENTLE_PACE, fmin(GENTLE_PACE, error / SETTLE_SECONDS));
}

double onr_playout_read(onr_playout *playout, double now, double wait, double end) {
    if (playout->samples == 0) return playout->shown;
    double wanted = now - playout->lateness - DEVIATIONS * playout->deviation - wait;
    double elapsed = now - playout->shown_at;
    double error = wanted - (playout->shown + elapsed);
    double shown = wanted;
    if (playout->is_showing && error <= PLAYOUT_JUMP_SECONDS) {
        double change = pace_for(playout, error) * elapsed;
        shown = playout->shown + elapsed + (fabs(change) < fabs(error) ? change : error);
    }
    playout->shown = playout->is_showing ? fmax(playout->shown, fmin(shown, end)) : shown;
    playout->shown_at = now;
    playout->is_showing = true;
    return playout->shown;
}

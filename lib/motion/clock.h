/* A client's estimate of the server's time, from timed round trips. All times are in seconds. */
#ifndef ONR_MOTION_CLOCK_H
#define ONR_MOTION_CLOCK_H

#include "motion/cadence.h"

/* All zeros knows nothing yet. */
typedef struct onr_clock {
    uint32_t samples;
    double sampled_at;
    double offset, drift; /* the server's time less ours at `sampled_at`, and its rate */
    double offset_variance, covariance, drift_variance;
    double noise; /* the variance of one sample */
    double bias;  /* the recent mean of the errors, which shows a change that the filter lags */
    double round_trip, round_trip_deviation;
    uint32_t unusual; /* round trips in a row */
    double shown, shown_at;
} onr_clock;

/* The server read `server_time` somewhere between our `sent` and this frame. */
void onr_clock_sample(onr_clock *clock, double sent, double server_time, const onr_cadence *frames);

/* Never returns less than before. `floor` is a time that the server is known to have reached. */
double onr_clock_read(onr_clock *clock, double now, double floor);

#endif

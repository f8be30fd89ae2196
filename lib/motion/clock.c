/* A Kalman filter over offset and drift. It takes drift to be small, so that it averages jitter
 * away for many seconds, and opens up again when its errors stop looking like noise. */
#include "motion/clock.h"

#include <math.h>

enum { RUN_TO_LENGTHEN = 50, RUN_TO_SHORTEN = 12 };

#define USUAL_DRIFT 1e-4
#define DRIFT_WANDER 2e-6 /* in each root of a second */
#define SURPRISING_DRIFT 1e-3
#define MOST_DRIFT 0.5
#define LEAST_NOISE 1e-3
#define FIRST_NOISE 1e-2
#define BIAS_GAIN (1.0 / 16)
#define BIAS_LIMIT 0.8 /* in deviations of one sample: 4.5 of the bias's own */

/* The shown time closes in on the estimate over this long, within these rates. */
#define SLEW_SECONDS 0.25
#define SLEW_LIMIT 0.5
#define JUMP_SECONDS 0.25

static void take_route(onr_clock *clock, double round_trip) {
    clock->unusual = 0;
    clock->round_trip = round_trip;
    clock->round_trip_deviation = FIRST_NOISE;
}

static void restart(onr_clock *clock, double offset, double round_trip) {
    clock->samples = 1;
    clock->offset = offset;
    clock->drift = clock->covariance = clock->bias = 0;
    clock->offset_variance = clock->noise = FIRST_NOISE * FIRST_NOISE;
    clock->drift_variance = USUAL_DRIFT * USUAL_DRIFT;
    take_route(clock, round_trip);
}

static void predict(onr_clock *clock, double elapsed) {
    clock->offset += clock->drift * elapsed;
    clock->offset_variance += elapsed * (2 * clock->covariance + elapsed * clock->drift_variance);
    clock->covariance += elapsed * clock->drift_variance;
    clock->drift_variance += DRIFT_WANDER * DRIFT_WANDER * elapsed;
}

/* A round trip that met a queue, a stall or a change of route did so in one direction, and says
 * little of the offset. Only a long run of them is a new route. One frame more or less is usual,
 * however seldom: leaving those out would bias the rest. */
static bool is_unusual(onr_clock *clock, double round_trip, double frame) {
    double excess = round_trip - clock->round_trip;
    if (fabs(excess) <= fmax(4 * clock->round_trip_deviation, frame) + LEAST_NOISE) {
        clock->unusual = 0;
        clock->round_trip += excess / 16;
        clock->round_trip_deviation += (fabs(excess) - clock->round_trip_deviation) / 16;
    } else if (++clock->unusual >= (excess > 0 ? RUN_TO_LENGTHEN : RUN_TO_SHORTEN)) {
        take_route(clock, round_trip);
        /* The first samples were the unusual ones. */
        if (clock->samples < RUN_TO_SHORTEN) clock->samples = 0;
    }
    return clock->unusual > 0;
}

static void notice_change(onr_clock *clock, double error) {
    clock->bias += (error - clock->bias) * BIAS_GAIN;
    if (fabs(clock->bias) < BIAS_LIMIT * sqrt(clock->noise)) return;
    clock->offset_variance += 4 * clock->bias * clock->bias;
    clock->drift_variance += SURPRISING_DRIFT * SURPRISING_DRIFT;
    clock->bias = 0;
}

static void correct(onr_clock *clock, double error) {
    double total = clock->offset_variance + clock->noise;
    double offset_gain = clock->offset_variance / total;
    double drift_gain = clock->covariance / total;
    clock->offset += offset_gain * error;
    clock->drift = fmax(-MOST_DRIFT, fmin(MOST_DRIFT, clock->drift + drift_gain * error));
    clock->drift_variance -= drift_gain * clock->covariance;
    clock->covariance *= 1 - offset_gain;
    clock->offset_variance *= 1 - offset_gain;
    clock->samples = ONR_MIN(clock->samples + 1, 64);
    clock->noise += (error * error - clock->noise) / clock->samples;
    clock->noise = fmax(clock->noise, LEAST_NOISE * LEAST_NOISE);
}

void onr_clock_sample(onr_clock *clock, double sent, double server_time,
                      const onr_cadence *frames) {
    double now = frames->time;
    double round_trip = now - sent;
    double arrival = now - onr_cadence_wait(frames);
    double offset = server_time - (sent + arrival) / 2;
    predict(clock, now - clock->sampled_at);
    clock->sampled_at = now;
    double error = offset - clock->offset;
    bool is_usual = clock->samples > 0 && !is_unusual(clock, round_trip, frames->length);
    /* No split of the round trip explains it: the server's time has jumped, as after a stall. */
    if (clock->samples == 0 ||
        fabs(error) > round_trip / 2 + 4 * sqrt(clock->noise) + FIRST_NOISE) {
        restart(clock, offset, round_trip);
    } else if (is_usual) {
        notice_change(clock, error);
        correct(clock, error);
    }
}

double onr_clock_read(onr_clock *clock, double now, double floor) {
    double elapsed = now - clock->shown_at;
    clock->shown_at = now;
    if (clock->samples == 0) {
        clock->shown = fmax(clock->shown, floor);
        return clock->shown;
    }
    double wanted = now + clock->offset + clock->drift * (now - clock->sampled_at);
    double error = wanted - (clock->shown + elapsed);
    double step = error * fmin(elapsed / SLEW_SECONDS, 1);
    bool may_jump = error > JUMP_SECONDS || (error > 0 && clock->samples == 1);
    double limit = elapsed * (error < -JUMP_SECONDS ? 1 : SLEW_LIMIT);
    clock->shown += elapsed + (may_jump ? error : fmax(-limit, fmin(limit, step)));
    return clock->shown;
}

/* Decides how many bytes may be in flight, and how fast they may leave. */
#ifndef ONR_LINK_CONGESTION_H
#define ONR_LINK_CONGESTION_H

#include "link/bucket.h"
#include "link/loss.h"

typedef struct onr_congestion {
    uint32_t window;
    uint32_t rate; /* bytes a second */
    onr_bucket pace;
    onr_time base; /* the usual round trip with no queue */

    /* A round lasts until a packet that was sent in it is acknowledged. */
    onr_time round_start, round_sum;
    uint32_t round_samples, round_target;
    uint32_t passes, held_passes;
    bool was_held; /* in most passes of the last round */

    onr_loss_guard loss;

    /* The test of whether a lasting delay is this link's own queue. */
    uint8_t slow_rounds, test_rounds;
    onr_time tested_at, slow_mean;
} onr_congestion;

/* `round_trip` is at least the path's. */
void onr_congestion_start(onr_congestion *control, onr_time now, onr_time round_trip);

/* Starts a pass, `elapsed` after the last. Returns the bytes that it may send. `silences` counts
 * the timeouts since the last ack. `is_bulk` tells that stream bytes wait to fill any room. */
int64_t onr_congestion_allow(onr_congestion *control, onr_time elapsed, uint32_t in_flight,
                             uint32_t silences, bool is_bulk);

/* Stream bytes wait until there is room for this many, or headers would take too much. */
uint32_t onr_congestion_least_piece(const onr_congestion *control);

/* The pass had more to send than was allowed. */
static inline void onr_congestion_held_back(onr_congestion *control) {
    control->held_passes++;
}

static inline void onr_congestion_sent(onr_congestion *control, uint32_t size) {
    onr_bucket_spend(&control->pace, size, 2400);
}

typedef struct onr_ack_sample {
    onr_time sent_at, round_trip, smoothed;
    uint32_t in_flight; /* once the packet had been sent */
} onr_ack_sample;

void onr_congestion_sample(onr_congestion *control, onr_time now, const onr_ack_sample *sample);

#endif

/* Decides how many bytes may be in flight, and how fast they may leave. */
#ifndef ONR_LINK_CONGESTION_H
#define ONR_LINK_CONGESTION_H

#include "link/bucket.h"
#include "link/loss.h"

/* A round lasts until a packet that was sent in it is acknowledged, and has a few samples. */
typedef struct onr_ack_round {
    onr_time start;
    onr_time total, least; /* of its samples of the round trip */
    uint32_t samples, most_in_flight, arrived_bytes;
    uint32_t passes, held_passes;
} onr_ack_round;

/* How much the round trip zigzags from one sample to the next. A queue only rises and falls. */
typedef struct onr_jitter {
    int32_t mean, last_sample, last_step; /* in microseconds */
    uint8_t samples;
} onr_jitter;

typedef struct onr_congestion {
    uint32_t window;
    uint32_t rate; /* bytes a second */
    onr_bucket pace;
    onr_ack_round round;
    onr_jitter jitter;
    onr_time base;      /* the round trip with no queue */
    onr_time next_base; /* the least since the last back-off, and so the base after the next */
    onr_time least;     /* round trip, of however small a packet */
    onr_time calm;      /* since the last back-off */
    uint32_t share;     /* the rate, outside slow start */
    uint8_t back_offs;  /* at about the same rate, until a bottleneck is certain */
    bool is_in_slow_start;
    bool was_held;      /* the last round had more to send than it might */
    bool was_slow;      /* the last round showed a queue */
    bool has_met_queue; /* ever, on this path */

    /* The last back-off, and what is needed to undo it. */
    onr_time calm_before;
    uint32_t peak_rate;     /* that the path carried then; zero before the first */
    uint32_t peak_arrivals; /* the bytes a second that were acknowledged then */
    onr_time backed_off_at;
    onr_time peak; /* the round trip that caused it; zero once its outcome is known */

    onr_loss_guard loss;
} onr_congestion;

/* `round_trip` is a guess, and had better be too long than too short. */
void onr_congestion_start(onr_congestion *control, onr_time now, onr_time round_trip);

/* Starts a pass, `elapsed` after the last. Returns the bytes that it may send. `silences` counts
 * the timeouts since the last ack. `is_bulk` tells that stream bytes wait to fill any room. */
int64_t onr_congestion_allow(onr_congestion *control, onr_time elapsed, uint32_t in_flight,
                             uint32_t silences, bool is_bulk);

/* The pass had more to send than was allowed. */
static inline void onr_congestion_held_back(onr_congestion *control) {
    control->round.held_passes++;
}

static inline void onr_congestion_sent(onr_congestion *control, uint32_t size) {
    onr_bucket_spend(&control->pace, size, 2400);
}

static inline void onr_congestion_arrived(onr_congestion *control, uint32_t size) {
    control->round.arrived_bytes += size;
}

/* What an ack tells of the newest packet that it names. */
typedef struct onr_ack_sample {
    onr_time sent_at, round_trip, smoothed;
    uint32_t in_flight; /* once the packet had been sent */
} onr_ack_sample;

void onr_congestion_sample(onr_congestion *control, onr_time now, const onr_ack_sample *sample);

#endif

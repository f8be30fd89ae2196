/* Congestion control that follows delay.
 *
 * A packet that left with F bytes in flight and took a round trip of R shows that the path carries
 * F / R. The window is what that rate needs for the round trip with no queue, plus a little slack.
 * While there is no queue the slack makes the window grow, and once there is one it is the size of
 * the queue, so the window never overshoots by more.
 *
 * Both sides see datagrams only at frames, so R jumps by whole frames with no queue at all. Hence
 * the window shrinks only for a delay well beyond the slack, and the base is tested. */
#include "link/congestion.h"

enum {
    PACKET = 1200,
    LEAST_WINDOW = 2 * PACKET,
    MOST_WINDOW = 1 << 20,
    FIRST_WINDOW = 5 * PACKET,
    SLOW_RATE = 32000,   /* the first window must not swamp a path of this rate */
    FIRST_RATE = 48000,  /* enough for a game's ticks from the start */
    MOST_RATE = 8000000, /* a pass's packets must fit the reach of its acks */
    SMALL_WINDOW = 7500, /* up to here, one packet is itself a queue to speak of */
    SPARE_BYTES = 50,
    LEAST_PIECE = 600,
    LEAST_TEST_PIECE = 250,
    SLOW_ROUNDS = 4, /* of delay, before the base is doubted */
    SLOW_HELD_ROUNDS = 2,
    TEST_ROUNDS = 2
};

#define LEAST_SLACK (45 * ONR_MILLISECOND)
#define WIDE_SLACK (70 * ONR_MILLISECOND)  /* what a large window adds */
#define KNOWN_SLACK (30 * ONR_MILLISECOND) /* once a test has shown that the path is full */
#define FRAME_NOISE (35 * ONR_MILLISECOND)
#define TEST_DOUBT (15 * ONR_MILLISECOND)
#define LEVEL_DELAY (15 * ONR_MILLISECOND)
#define TEST_INTERVAL (3 * ONR_SECOND)
#define TICK_BURST (50 * ONR_MILLISECOND)
#define LONGEST_GUESS (300 * ONR_MILLISECOND) /* a handshake's round trip may include retries */

static uint32_t bounded(int64_t window) {
    return (uint32_t)ONR_MAX(ONR_MIN(window, MOST_WINDOW), LEAST_WINDOW);
}

static void set_rate(onr_congestion *control, onr_time round_trip) {
    int64_t rate = control->window * (ONR_SECOND * 9 / 8) / ONR_MAX(round_trip, ONR_MILLISECOND);
    rate = ONR_MIN(rate, ONR_MIN(control->loss.ceiling, MOST_RATE));
    control->rate = (uint32_t)ONR_MAX(rate, PACKET);
}

void onr_congestion_start(onr_congestion *control, onr_time now, onr_time round_trip) {
    onr_time guess = ONR_MIN(round_trip, LONGEST_GUESS);
    *control =
        (onr_congestion){.window = bounded(ONR_MAX(SLOW_RATE * guess / ONR_SECOND, FIRST_WINDOW)),
                         .rate = FIRST_RATE,
                         .pace = {PACKET * ONR_SECOND},
                         .base = round_trip,
                         .round_start = now,
                         .tested_at = now - TEST_INTERVAL};
    onr_loss_start(&control->loss, now);
}

/* A test sends little for one round, and reads the delay of those packets in the next. */
static bool is_easing_off(const onr_congestion *control) {
    return control->test_rounds == TEST_ROUNDS;
}

uint32_t onr_congestion_least_piece(const onr_congestion *control) {
    return is_easing_off(control) ? LEAST_TEST_PIECE : LEAST_PIECE;
}

int64_t onr_congestion_allow(onr_congestion *control, onr_time elapsed, uint32_t in_flight,
                             uint32_t silences, bool is_bulk) {
    bool is_easing = is_easing_off(control);
    uint32_t rate = is_easing ? control->rate / 3 : control->rate;
    /* A tick's state comes all at once, however many passes lie between ticks. */
    int64_t burst = rate * (is_bulk || is_easing ? elapsed : elapsed + TICK_BURST) / ONR_SECOND;
    onr_bucket_fill(&control->pace, rate, elapsed, burst + (is_easing ? PACKET / 4 : PACKET));
    control->passes++;
    uint32_t window = control->window;
    if (is_easing) {
        window /= 2;
    } else if (!is_bulk && !control->was_held) {
        /* Lost acks must not hold up a game. The pace still bounds what it sends. */
        window *= 2;
    }
    if (silences > 1) window = ONR_MAX(window >> ONR_MIN(silences, 16), LEAST_WINDOW);
    return ONR_MIN((int64_t)window - in_flight, onr_bucket_level(&control->pace));
}

static onr_time slack_of(const onr_congestion *control) {
    onr_time wide = ONR_MAX(control->base / 4, WIDE_SLACK);
    return LEAST_SLACK + wide - wide * SMALL_WINDOW / ONR_MAX(control->window, SMALL_WINDOW);
}

/* The slack is there for growth, and gives way as a queue builds. */
static onr_time allowed_round_trip(const onr_congestion *control, onr_time present) {
    onr_time queue = ONR_MAX(present - control->base, 0);
    return control->base + ONR_MAX(slack_of(control) - queue / 2, 0);
}

/* `mean` is the round trip with no queue of this link's. */
static void finish_test(onr_congestion *control, onr_time mean) {
    onr_time found = ONR_MIN(mean, control->slow_mean);
    onr_time rise = found - control->base;
    /* A rise of a frame or two may pass as the frames drift, so it is not taken whole. */
    if (rise > 0 && rise <= 2 * FRAME_NOISE) found -= ONR_MIN(rise, TEST_DOUBT);
    control->base = found;
    if (mean >= control->slow_mean - control->slow_mean / 10) return;
    uint32_t enough = bounded(control->window * (mean + KNOWN_SLACK) / control->slow_mean);
    control->window = ONR_MIN(control->window, enough);
}

/* A longer route, or another's traffic, looks like a queue of this link's. A delay belongs to the
 * base if it stays level while the game sends all that it likes, or stays when this link eases off
 * for a moment. */
static void doubt_base(onr_congestion *control, onr_time now, onr_time mean, bool was_held) {
    if (control->slow_rounds < (was_held ? SLOW_HELD_ROUNDS : SLOW_ROUNDS)) {
        if (control->slow_rounds++ == 0) control->slow_mean = mean;
        return;
    }
    if (now - control->tested_at < TEST_INTERVAL) return;
    control->slow_rounds = 0;
    if (!was_held && mean > control->slow_mean + LEVEL_DELAY) return;
    control->tested_at = now;
    control->slow_mean = mean;
    if (was_held) {
        control->test_rounds = TEST_ROUNDS;
    } else {
        control->base = mean;
    }
}

/* Gently, unless the queue is longer than the path. */
static void shrink(onr_congestion *control, onr_time queue) {
    uint32_t least = control->window - control->window / (queue > control->base ? 3 : 8);
    control->window = ONR_MIN(control->window, bounded(ONR_MAX(control->round_target, least)));
}

static void end_round(onr_congestion *control, onr_time now) {
    onr_time mean = control->round_sum / control->round_samples;
    onr_time queue = mean - control->base;
    /* A game that sends less than it may learns nothing of what the path could carry. */
    bool was_held = control->held_passes * 2 > control->passes;
    control->was_held = was_held;
    if (control->test_rounds > 0) {
        if (--control->test_rounds == 0) finish_test(control, mean);
    } else if (queue > slack_of(control) / 2) {
        if (was_held && queue > slack_of(control) + FRAME_NOISE) shrink(control, queue);
        doubt_base(control, now, mean, was_held);
    } else if (control->slow_rounds > 0) {
        control->slow_rounds--;
    }
    onr_loss_judge(&control->loss, now, was_held);
    control->round_start = now;
    control->round_sum = 0;
    control->round_samples = control->round_target = control->passes = control->held_passes = 0;
}

void onr_congestion_sample(onr_congestion *control, onr_time now, const onr_ack_sample *sample) {
    /* Neither one lucky sample nor an average that lags behind a longer route lowers the base. */
    onr_time present = ONR_MAX(sample->smoothed, sample->round_trip);
    control->base = ONR_MIN(control->base, present);
    control->round_sum += sample->round_trip;
    control->round_samples++;
    onr_time allowed = allowed_round_trip(control, sample->smoothed);
    onr_time taken = ONR_MAX(present, allowed / 2 + 1);
    uint32_t target = bounded(sample->in_flight * allowed / taken + SPARE_BYTES);
    control->round_target = ONR_MAX(control->round_target, target);
    control->window = ONR_MAX(control->window, target);
    if (sample->sent_at >= control->round_start) end_round(control, now);
    set_rate(control, sample->smoothed);
}

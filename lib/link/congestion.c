/* Congestion control that follows delay.
 *
 * A packet that left with F bytes in flight and took a round trip of R shows that the path carries
 * F / R. The window is what that rate needs for the round trip with no queue, plus a little slack.
 * While there is no queue the slack makes the window grow, and once there is one it is the size of
 * the queue, so the window never overshoots by more.
 *
 * A queue too shallow to show as delay shows as loss. Loss that goes on after the window is cut is
 * not this link's doing, and is tolerated from then on. */
#include "link/congestion.h"

#include <math.h>

enum {
    PACKET = 1200,
    LEAST_WINDOW = 2 * PACKET,
    MOST_WINDOW = 1 << 20,
    FIRST_WINDOW = 5 * PACKET,
    FIRST_RATE = 45000,
    MOST_RATE = 8000000, /* a pass's packets must fit the reach of its acks */
    SPARE_BYTES = 600,
    SPELL_PACKETS = 24,
    SLOW_ROUNDS = 4,
    TEST_ROUNDS = 2
};

#define NO_SAMPLE (1000 * ONR_SECOND)
#define LEAST_SLACK (30 * ONR_MILLISECOND)
#define TEST_INTERVAL (5 * ONR_SECOND)
#define BURST_TIME (40 * ONR_MILLISECOND)
#define MOST_RANDOM_LOSS 0.35F

static uint32_t bounded(int64_t window) {
    return (uint32_t)ONR_MAX(ONR_MIN(window, MOST_WINDOW), LEAST_WINDOW);
}

static void set_rate(onr_congestion *control, onr_time round_trip) {
    int64_t rate = control->window * (ONR_SECOND * 5 / 4) / ONR_MAX(round_trip, ONR_MILLISECOND);
    control->rate = (uint32_t)ONR_MAX(ONR_MIN(rate, MOST_RATE), PACKET);
}

void onr_congestion_start(onr_congestion *control, onr_time now, onr_time round_trip) {
    *control = (onr_congestion){
        .window = bounded(ONR_MAX(FIRST_RATE * round_trip / ONR_SECOND, FIRST_WINDOW)),
        .pace = {LEAST_WINDOW * ONR_SECOND},
        .base = NO_SAMPLE,
        .round_start = now,
        .round_least = NO_SAMPLE,
        .spell_start = now,
        .ceiling = MOST_WINDOW,
        .tested_at = now - TEST_INTERVAL};
    set_rate(control, round_trip);
}

int64_t onr_congestion_allow(onr_congestion *control, onr_time elapsed, uint32_t in_flight,
                             uint32_t silences) {
    int64_t burst = control->rate * ONR_MAX(elapsed, BURST_TIME) / ONR_SECOND;
    onr_bucket_fill(&control->pace, control->rate, elapsed, ONR_MAX(burst, LEAST_WINDOW));
    control->passes++;
    uint32_t window = control->window;
    if (control->test_rounds > 0) window /= 2;
    if (silences > 0) window = ONR_MAX(window >> ONR_MIN(silences, 16), LEAST_WINDOW);
    return ONR_MIN((int64_t)window - in_flight, onr_bucket_level(&control->pace));
}

static onr_time slack_of(const onr_congestion *control) {
    return ONR_MAX(control->base / 4, LEAST_SLACK);
}

/* A longer route, or another's traffic, looks like a queue of this link's. So when delay lasts, the
 * window is halved for a moment: if the delay stays, it belongs to the base. */
static void test_base(onr_congestion *control, onr_time now, bool was_held) {
    if (control->test_rounds > 0) {
        if (--control->test_rounds > 0) return;
        if (control->round_least > control->before_test - control->before_test / 10)
            control->base = ONR_MIN(control->round_least, control->before_test);
        return;
    }
    if (!was_held || control->round_least <= control->base + slack_of(control)) {
        control->slow_rounds = 0;
    } else if (control->slow_rounds < SLOW_ROUNDS) {
        control->slow_rounds++;
    } else if (now - control->tested_at >= TEST_INTERVAL) {
        control->before_test = control->round_least;
        control->tested_at = now;
        control->test_rounds = TEST_ROUNDS;
        control->slow_rounds = 0;
    }
}

static void judge_loss(onr_congestion *control, onr_time now, bool was_held) {
    float count = (float)(control->arrived + control->lost);
    float loss = (float)control->lost / count;
    float usual = control->random_loss;
    float noise = 0.02F + 1.5F * sqrtf(usual * (1 - usual) / count);
    bool should_cut = loss > (was_held ? usual + noise : MOST_RANDOM_LOSS + 0.1F);
    if (control->has_just_cut || !should_cut) {
        usual += (loss - usual) * (control->has_just_cut ? 0.5F : 0.125F);
        control->random_loss = ONR_MIN(usual, MOST_RANDOM_LOSS);
    }
    if (should_cut) {
        float kept = 0.9F * (1 - loss) / (1 - control->random_loss);
        control->ceiling = bounded((int64_t)((float)control->window * ONR_MAX(kept, 0.5F)));
        control->window = ONR_MIN(control->window, control->ceiling);
        control->spell_start = now;
    } else {
        control->ceiling = bounded(control->ceiling + control->ceiling / 8);
    }
    control->has_just_cut = should_cut;
    control->arrived = control->lost = 0;
}

static void end_round(onr_congestion *control, onr_time now) {
    /* A game that sends less than it may learns nothing of what the path could carry. */
    bool was_held = control->held_passes * 2 > control->passes;
    if (was_held && control->test_rounds == 0) {
        uint32_t gentle = control->window - control->window / 4;
        control->window = ONR_MIN(control->window, bounded(ONR_MAX(control->round_target, gentle)));
    }
    test_base(control, now, was_held);
    if (control->arrived + control->lost >= SPELL_PACKETS) judge_loss(control, now, was_held);
    control->round_start = now;
    control->round_least = NO_SAMPLE;
    control->round_target = control->passes = control->held_passes = 0;
}

void onr_congestion_sample(onr_congestion *control, onr_time now, const onr_sample *sample) {
    control->base = ONR_MIN(control->base, sample->round_trip);
    control->round_least = ONR_MIN(control->round_least, sample->round_trip);
    onr_time allowed = control->base + slack_of(control);
    onr_time taken = ONR_MAX(sample->round_trip, allowed / 2);
    uint32_t target = bounded(sample->in_flight * allowed / taken + SPARE_BYTES);
    /* The best sample of a round counts, since jitter and frames only ever add delay. */
    control->round_target = ONR_MAX(control->round_target, target);
    control->window = ONR_MAX(control->window, ONR_MIN(target, control->ceiling));
    if (sample->sent_at >= control->round_start) end_round(control, now);
    set_rate(control, sample->smoothed);
}

/* Congestion control that follows delay.
 *
 * The window grows until a round shows a queue, and then backs off to a little under what the path
 * holds without one. So the queue empties in each cycle, and all who share it see the true base.
 *
 * A window favours the link with the shorter round trip. So once several back-offs have shown a
 * bottleneck, the rate gets a limit of its own, the share. Each back-off takes a fifth off it, and
 * it grows back by the clock alone, alike for every link. That draws those on one bottleneck level.
 *
 * Frames, jitter, a longer route and another's traffic all look like a queue. A back-off that does
 * not shorten the round trip is undone, and the delay becomes part of the base. */
#include "link/congestion.h"

#include <stdlib.h>

#include "link/packet.h"

enum {
    PACKET = 1200,
    LEAST_WINDOW = PACKET * 3 / 2,
    SILENT_WINDOW = 2 * PACKET, /* timeouts alone shrink it no further */
    FIRST_WINDOW = 5 * PACKET,
    SMALL_WINDOW = 7500, /* up to here, one packet is itself a queue to speak of */
    MEDIUM_WINDOW = 10000,
    SLOW_RATE = 32000,   /* the first window must not swamp a path of this rate */
    FIRST_RATE = 48000,  /* enough for a game's ticks from the start */
    MOST_RATE = 8000000, /* a pass's packets must fit the reach of its acks */
    SPARE_RATE = 1500,
    BRISK_RATE = 40000, /* above it, a packet or two make no long queue */
    OWN_QUEUE_BYTES = 800,
    SPARE_BYTES = 100,
    ROUND_SAMPLES = 3,
    JITTER_SAMPLES = 20,
    CERTAIN_BACK_OFFS = 3 /* frames alone can cause a couple */
};

#define SHARE_KEPT 0.79
#define SHARE_GROWTH 2600.0 /* bytes a second, in a second */

#define SLOW_START (9 * ONR_SECOND) /* of calm */
#define WARINESS ONR_SECOND         /* before slow start resumes, after a back-off is undone */
#define LEAST_ROUND (80 * ONR_MILLISECOND)
#define LEAST_BASE (50 * ONR_MILLISECOND) /* below it, a round trip is mostly frames */
#define MOST_QUEUE (25 * ONR_MILLISECOND)
#define FRAME_QUEUE (35 * ONR_MILLISECOND) /* over a frame at 30 Hz */
#define SLOW_LINK_QUEUE (60 * ONR_MILLISECOND)
#define GAME_QUEUE (90 * ONR_MILLISECOND) /* more, for a game that has all it wants */
#define BURST_JITTER (25 * ONR_MILLISECOND)
#define OUTLIER (35 * ONR_MILLISECOND)
#define DRIFT (20 * ONR_MILLISECOND) /* of a delay, may pass as the two sides' frames drift */
#define LEVEL_RISE (45 * ONR_MILLISECOND)
#define TICK_BURST (50 * ONR_MILLISECOND)
#define LONGEST_GUESS (300 * ONR_MILLISECOND) /* a handshake's round trip may include retries */

static uint32_t bounded(int64_t window) {
    return (uint32_t)ONR_MAX(ONR_MIN(window, ONR_STREAM_WINDOW), LEAST_WINDOW);
}

void onr_congestion_start(onr_congestion *control, onr_time now, onr_time round_trip) {
    onr_time guess = ONR_MIN(round_trip, LONGEST_GUESS);
    *control =
        (onr_congestion){.window = bounded(ONR_MAX(SLOW_RATE * guess / ONR_SECOND, FIRST_WINDOW)),
                         .rate = FIRST_RATE,
                         .pace = {PACKET * ONR_SECOND},
                         .round.start = now,
                         .jitter.last_sample = (int32_t)guess,
                         .base = ONR_MAX(round_trip, LEAST_BASE),
                         .next_base = ONR_MAX(round_trip, LEAST_BASE),
                         .calm = SLOW_START};
    onr_loss_start(&control->loss, now);
}

static bool is_in_slow_start(const onr_congestion *control) {
    return control->calm == SLOW_START;
}

static bool has_share(const onr_congestion *control) {
    return control->back_offs == CERTAIN_BACK_OFFS && !is_in_slow_start(control);
}

static void set_share(onr_congestion *control, double rate) {
    control->share = (uint32_t)ONR_MIN(rate, MOST_RATE);
}

/* The game sends all that it likes, and no bottleneck has shown of late. */
static bool is_carefree(const onr_congestion *control) {
    return is_in_slow_start(control) && !control->was_held;
}

int64_t onr_congestion_allow(onr_congestion *control, onr_time elapsed, uint32_t in_flight,
                             uint32_t silences, bool is_bulk) {
    /* A tick's state comes all at once, however many passes lie between ticks. */
    int64_t burst = control->rate * (is_bulk ? elapsed : elapsed + TICK_BURST) / ONR_SECOND;
    onr_bucket_fill(&control->pace, control->rate, elapsed, burst + PACKET);
    control->round.passes++;
    uint32_t window = control->window;
    /* Lost acks must not hold up a game. The pace still bounds what it sends. */
    if (!is_bulk && is_carefree(control)) window *= 2;
    if (silences > 1)
        window = ONR_MAX(window >> ONR_MIN(silences, 16), ONR_MIN(window, SILENT_WINDOW));
    return ONR_MIN((int64_t)window - in_flight, onr_bucket_level(&control->pace));
}

static void measure_jitter(onr_jitter *jitter, onr_time round_trip) {
    int32_t sample = (int32_t)ONR_MIN(round_trip, 60 * ONR_SECOND);
    int32_t step = sample - jitter->last_sample;
    bool has_turned = (step > 0) != (jitter->last_step > 0);
    int32_t size = has_turned ? ONR_MIN(abs(step), abs(jitter->last_step)) : 0;
    if (jitter->samples < JITTER_SAMPLES) jitter->samples++;
    jitter->mean += (size - jitter->mean) / ONR_MAX(jitter->samples, ROUND_SAMPLES);
    jitter->last_sample = sample;
    jitter->last_step = step;
}

/* How far jitter alone can lift a round above the base. Frames zigzag by a few milliseconds. */
static onr_time jitter_of(const onr_congestion *control) {
    onr_time jitter = 4 * ONR_MAX(control->jitter.mean - 3 * ONR_MILLISECOND, 0);
    return ONR_MIN(jitter, control->base * 3 / 4);
}

/* Nothing of `time` for a window up to `size`, and nearly all of it for one far larger. */
static onr_time beyond(const onr_congestion *control, uint32_t size, onr_time time) {
    return time - time * size / ONR_MAX(control->window, size);
}

/* A packet that left with F bytes in flight and took a round trip of R shows that the path carries
 * F / R. The window becomes what that rate needs for the base and some slack, and so cannot make a
 * queue longer than the slack. Only the first start on a long path takes the risk of much. */
static void grow_fast(onr_congestion *control, const onr_ack_sample *sample) {
    onr_time present = ONR_MAX(sample->smoothed, sample->round_trip);
    onr_time base = ONR_MIN(control->base, present);
    onr_time slack = 75 * ONR_MILLISECOND;
    if (control->window_before == 0) {
        control->window = ONR_MAX(control->window, bounded(SLOW_RATE * base / ONR_SECOND));
        slack += 3 * ONR_MAX(base - 130 * ONR_MILLISECOND, 0);
    }
    if (sample->in_flight <= control->window / 3) return;
    slack = 40 * ONR_MILLISECOND + beyond(control, SMALL_WINDOW, slack);
    /* The slack gives way as a queue builds. */
    onr_time jitter = jitter_of(control);
    slack -= slack * (sample->smoothed - base) / (90 * ONR_MILLISECOND + 2 * jitter);
    onr_time allowed = base + ONR_MAX(slack, 0) + jitter;
    int64_t target = sample->in_flight * allowed / ONR_MAX(present, allowed / 3 + 1);
    control->window = ONR_MAX(control->window, bounded(target));
}

/* The share grows slowly at first, and then with the square of the time, to fill a wide path. */
static void add_calm(onr_congestion *control, onr_time elapsed) {
    control->calm = ONR_MIN(control->calm + elapsed, SLOW_START);
    double calm = onr_seconds_of(control->calm);
    set_share(control,
              control->share + SHARE_GROWTH * (1.5 + calm * calm) * onr_seconds_of(elapsed));
    /* Far past the last peak, the path must have changed. Under a share, the window runs ahead. */
    if (control->window > control->window_before * (has_share(control) ? 3.5 : 1.7))
        control->calm = SLOW_START;
}

/* `room` is how much longer the round trip may become. The window takes a part of it, and less just
 * after a back-off. */
static void grow_window(onr_congestion *control, onr_time mean, onr_time room) {
    if (!control->was_held || control->window > 2 * control->round.most_in_flight) return;
    double recovery = is_in_slow_start(control) ? 0 : 2 * onr_seconds_of(control->calm);
    double part = (has_share(control) ? 0.25 : 0.3) * ONR_MIN(0.2 + recovery, 1);
    /* Overshooting a little makes all who share the path back off together. */
    room += 10 * ONR_MILLISECOND + beyond(control, MEDIUM_WINDOW, 30 * ONR_MILLISECOND);
    double gain = part * (double)room / (double)ONR_MAX(mean, ONR_MILLISECOND);
    control->window = bounded((int64_t)(control->window * (1 + ONR_MIN(gain, 1))));
}

static void back_off(onr_congestion *control, onr_time now, onr_time mean) {
    control->window_before = ONR_MIN(control->window, control->round.most_in_flight + PACKET / 2);
    int64_t without_queue = control->window_before * control->base / mean;
    control->window = bounded(without_queue * 9 / 10 + SPARE_BYTES);
    if (control->peak == 0) {
        set_share(control, SHARE_KEPT * control->window_before / onr_seconds_of(mean));
        if (is_in_slow_start(control)) control->back_offs = 0;
        if (control->back_offs < CERTAIN_BACK_OFFS) control->back_offs++;
        control->calm_before = control->calm;
        control->base = control->next_base;
        control->next_base = mean;
    }
    control->calm = 0;
    control->backed_off_at = now;
    control->peak = mean;
}

/* A round trip that has risen far since then is still catching up with a narrower path. */
static bool was_back_off_in_vain(const onr_congestion *control, onr_time mean) {
    onr_time peak = control->peak;
    return peak > 0 && mean > peak - (peak - control->base) * 4 / 9 && mean < peak + LEVEL_RISE;
}

/* The delay that a back-off has left is not this link's. */
static void raise_base(onr_congestion *control, onr_time mean) {
    control->base = ONR_MAX(control->base, mean - DRIFT);
    control->next_base = mean;
    control->peak = 0;
}

static void undo_back_off(onr_congestion *control, onr_time mean) {
    control->window = bounded(control->window_before);
    set_share(control, control->share / SHARE_KEPT);
    control->calm = ONR_MIN(control->calm_before, SLOW_START - WARINESS);
    raise_base(control, mean);
}

/* The delay over the base that counts as a queue. A link with under a packet of its own in that
 * queue is not the one to blame for it. */
static onr_time queue_limit(const onr_congestion *control, onr_time mean) {
    onr_time own = ONR_MIN(OWN_QUEUE_BYTES * mean / control->window, SLOW_LINK_QUEUE);
    onr_time limit = MOST_QUEUE + jitter_of(control);
    /* Links that share must back off together. One whose acks just miss a frame would do so sooner,
     * and one whose own bursts look like jitter, later. */
    if (has_share(control)) {
        limit = (control->share > BRISK_RATE ? FRAME_QUEUE : MOST_QUEUE) +
                ONR_MAX(jitter_of(control) - BURST_JITTER, 0);
    }
    limit = ONR_MAX(limit, own);
    return is_carefree(control) ? limit + GAME_QUEUE : limit;
}

static void end_round(onr_congestion *control, onr_time now, onr_time smoothed) {
    onr_ack_round *round = &control->round;
    /* A queue delays every packet. A stall or a detour delays only some. */
    onr_time mean = ONR_MIN(round->total / round->samples, round->least + OUTLIER);
    /* Neither a lucky round nor an average that lags behind a longer route lowers the base. */
    onr_time sure = ONR_MAX(ONR_MAX(mean, smoothed), LEAST_BASE);
    control->base = ONR_MIN(control->base, sure);
    control->next_base = ONR_MIN(control->next_base, sure);
    control->was_held = round->held_passes * 4 > round->passes;
    onr_time room = control->base + queue_limit(control, mean) - mean;
    if (room >= 0) {
        control->peak = 0;
        add_calm(control, now - round->start);
        grow_window(control, mean, room);
    } else if (was_back_off_in_vain(control, mean)) {
        undo_back_off(control, mean);
    } else if (control->peak > 0 && room > -DRIFT) {
        raise_base(control, mean);
    } else if (control->was_slow || !is_in_slow_start(control)) {
        /* Slow start is too much to lose to one slow round. */
        back_off(control, now, mean);
    }
    control->was_slow = room < 0;
    onr_loss_judge(&control->loss, now, control->rate, control->was_held);
    *round = (onr_ack_round){.start = now};
}

void onr_congestion_sample(onr_congestion *control, onr_time now, const onr_ack_sample *sample) {
    measure_jitter(&control->jitter, sample->round_trip);
    /* A packet from before a back-off tells nothing of its outcome. */
    if (sample->sent_at < control->backed_off_at) return;
    onr_ack_round *round = &control->round;
    if (round->samples++ == 0 || sample->round_trip < round->least)
        round->least = sample->round_trip;
    round->total += sample->round_trip;
    round->most_in_flight = ONR_MAX(round->most_in_flight, sample->in_flight);
    if (is_in_slow_start(control)) grow_fast(control, sample);
    if (sample->sent_at >= round->start && round->samples >= ROUND_SAMPLES &&
        now - round->start >= LEAST_ROUND)
        end_round(control, now, sample->smoothed);
    int64_t rate =
        control->window * (ONR_SECOND * 9 / 8) / ONR_MAX(sample->smoothed, ONR_MILLISECOND);
    if (has_share(control)) rate = ONR_MIN(rate, control->share + SPARE_RATE);
    rate = ONR_MIN(rate, ONR_MIN(control->loss.ceiling, MOST_RATE));
    control->rate = (uint32_t)ONR_MAX(rate, PACKET);
}

/* Congestion control that follows delay, and loss where a queue is too shallow to show as delay.
 *
 * In slow start a window grows until a round shows a queue or an overflow. From then on the link
 * sends at a rate, its share, and the window only bounds the queue. Each back-off takes about a
 * quarter off the share and lets the queue empty, so that all who use it see the true base. The
 * share grows back by the clock alone, alike for every link whatever its round trip, and that draws
 * those on one bottleneck level.
 *
 * Frames, jitter, a longer route and another's traffic all look like a queue. So a back-off that
 * does not shorten the round trip is undone, and the delay becomes part of the base. And until
 * several back-offs have made a bottleneck certain, the link hurries back to slow start. */
#include "link/congestion.h"

#include <stdlib.h>

#include "link/packet.h"

enum {
    PACKET = 1200,
    LEAST_WINDOW = PACKET * 3 / 2,
    SILENT_WINDOW = 2 * PACKET, /* timeouts alone shrink it no further */
    FIRST_WINDOW = 5 * PACKET,
    SMALL_WINDOW = 7500,   /* up to here, one packet is itself a queue to speak of */
    MEDIUM_WINDOW = 16000, /* up to here, slow start cannot outgrow a frame of false delay */
    OWN_QUEUE_BYTES = 800,
    SPARE_BYTES = 100,
    ROUND_SAMPLES = 3,
    JITTER_SAMPLES = 20,
    SWAMPING_LOSSES = 3,
    CERTAIN_BACK_OFFS = 3 /* frames alone can cause a couple */
};

/* Bytes a second. */
enum {
    LEAST_SHARE = 2000,
    BLOCKED_RATE = 6000,
    TRICKLE_RATE = 8900,
    CRAWL_RATE = 11000,
    SLOW_RATE = 32000,  /* the first window must not swamp a path of this rate */
    BRISK_RATE = 40000, /* above it, a packet or two make no long queue */
    FIRST_RATE = 48000, /* enough for a game's ticks from the start */
    MOST_RATE = 8000000 /* a pass's packets must fit the reach of its acks */
};

#define SHARE_CUT 0.25
#define SHARE_GROWTH 2200 /* bytes a second, in a second */
#define DRAINING 0.81     /* of what the path holds, stays in flight just after a back-off */
#define MOST_EXCESS 2     /* times what the path carried: no allowance for error goes further */
#define PAST_PEAK 1.3     /* times the last peak: that was no bottleneck */
#define OTHER_PEAK 2.4    /* times the last peak: this is another bottleneck */
#define CLEAN_LOSS 0.02F  /* with less usual loss, an overflow was hardly bad luck */

/* Times of calm. */
#define FORGETTING (9 * ONR_SECOND)           /* before slow start resumes */
#define WARINESS (1300 * ONR_MILLISECOND)     /* the same, when every back-off was undone */
#define FULL_CUT (1250 * ONR_MILLISECOND)     /* before a back-off takes a whole cut */
#define WATCHFULNESS (2500 * ONR_MILLISECOND) /* before a shallow queue counts */
#define RECOVERY ONR_SECOND                   /* the share is still well under its peak */

#define LEAST_ROUND (80 * ONR_MILLISECOND)
#define LEAST_BASE (50 * ONR_MILLISECOND) /* below it, a round trip is mostly frames */
#define MOST_QUEUE (22 * ONR_MILLISECOND)
#define SHALLOW_QUEUE (20 * ONR_MILLISECOND)
#define FRAME_QUEUE (35 * ONR_MILLISECOND) /* over a frame at 30 Hz */
#define SLOW_LINK_QUEUE (60 * ONR_MILLISECOND)
#define GAME_QUEUE (90 * ONR_MILLISECOND) /* more, for a game that has all it wants */
#define BURST_JITTER (21 * ONR_MILLISECOND)
#define PLAIN_QUEUE                                                                                \
    (100 * ONR_MILLISECOND) /* over the limit, needs no second round to confirm it */
#define FAINT_QUEUE (25 * ONR_MILLISECOND)
#define NO_QUEUE (9 * ONR_MILLISECOND)
#define ACK_BLUR (95 * ONR_MILLISECOND) /* frames blur the length of a round */
#define NEAR_BASE (180 * ONR_MILLISECOND)
#define NEAR_ROUTE (150 * ONR_MILLISECOND)  /* the part of a near base that may be distance */
#define START_SLACK (100 * ONR_MILLISECOND) /* slow start adds this much of its rate a round */
#define OUTLIER (35 * ONR_MILLISECOND)
#define DRIFT (20 * ONR_MILLISECOND) /* of a delay, may pass as the two sides' frames drift */
#define LUCK (31 * ONR_MILLISECOND)  /* a handshake may just catch a frame that later acks miss */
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
                         .next_base = ONR_MAX(round_trip + LUCK, LEAST_BASE),
                         .least = round_trip,
                         .is_in_slow_start = true};
    onr_loss_restart(&control->loss, now);
}

/* A trickle gets too few acks to wait for more proof of a bottleneck. */
static bool is_certain(const onr_congestion *control) {
    return !control->is_in_slow_start &&
           (control->back_offs == CERTAIN_BACK_OFFS || control->share < TRICKLE_RATE);
}

static uint32_t bounded_rate(double rate) {
    return (uint32_t)ONR_MAX(ONR_MIN(rate, MOST_RATE), LEAST_SHARE);
}

static void set_window(onr_congestion *control, double rate, onr_time time) {
    control->window = bounded((int64_t)(rate * onr_seconds_of(time)) + SPARE_BYTES);
}

/* The game sends all that it likes, and no bottleneck has shown of late. */
static bool is_carefree(const onr_congestion *control) {
    return control->is_in_slow_start && !control->was_held;
}

/* Slow start takes 20 packets to tell an overflow from bad luck, which is several first windows.
 * A burst of loss makes no queue, so one that comes with a queue is not waited out. */
static bool is_start_swamping(const onr_congestion *control) {
    const onr_spell *spell = &control->loss.spell;
    return control->peak_rate == 0 && control->has_met_queue && control->window <= MEDIUM_WINDOW &&
           spell->tally.lost >= SWAMPING_LOSSES && spell->arrived_bytes < spell->bytes / 2;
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
    if (is_bulk && is_start_swamping(control)) window = LEAST_WINDOW;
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
    if (control->peak_rate == 0) {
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

/* `room` is how much longer the round trip may become. Taking a little of it keeps slow start going
 * when the acks just miss a frame. */
static void grow_window(onr_congestion *control, onr_time mean, onr_time room) {
    if (!control->was_held || control->window > 2 * control->round.most_in_flight) return;
    double gain = 0.075 * (double)(room + 12 * ONR_MILLISECOND) / (double)ONR_MAX(mean, LEAST_BASE);
    control->window = bounded((int64_t)(control->window * (1 + gain)));
}

static double arrival_rate(const onr_ack_round *round, onr_time now) {
    return round->arrived_bytes / onr_seconds_of(now - round->start);
}

/* Under 1 on a crawling line, where an excess takes long to show. A short round trip tells that a
 * link with a low rate is on no such line, and has only been crowded out. So does a long one that
 * is mostly distance, which the smallest packet takes too. */
static double speed_of(const onr_congestion *control, double rate) {
    onr_time distance = ONR_MAX(ONR_MIN(control->least, control->base) - NEAR_ROUTE, 0);
    double nearness = (double)NEAR_BASE / (double)(control->base - distance);
    return ONR_MIN(ONR_MAX(rate / CRAWL_RATE, nearness * nearness), 1);
}

/* Bytes a second, in a second. */
static double growth_by_clock(const onr_congestion *control) {
    double calm = onr_seconds_of(control->calm);
    return SHARE_GROWTH * (2 + calm * calm);
}

/* On a long path a small share grows faster by the clock, and another's queue does not stop it. */
static bool would_slow_start_lag(const onr_congestion *control) {
    double base = onr_seconds_of(control->base);
    return control->was_held &&
           control->share * onr_seconds_of(START_SLACK) / (base * base) < growth_by_clock(control);
}

/* Slowly at first, and then with the square of the time, to fill a wide path. On a crawling line
 * the clock runs slower and the steps are smaller. */
static void grow_share(onr_congestion *control, onr_time now, onr_time mean, onr_time room) {
    bool is_used = control->was_held || arrival_rate(&control->round, now) > 0.6 * control->share;
    double speed = is_used ? speed_of(control, control->share) : 1;
    onr_time elapsed = (onr_time)(speed * (double)(now - control->round.start));
    control->calm += elapsed;
    double gain = speed * speed * growth_by_clock(control) * onr_seconds_of(elapsed);
    if (!is_certain(control)) {
        double part = 0.17 * speed * ONR_MIN(0.6 + onr_seconds_of(control->calm), 1);
        gain = ONR_MAX(gain, control->share * part * (double)(room + 24 * ONR_MILLISECOND) /
                                 (double)ONR_MAX(mean, LEAST_BASE));
    }
    /* A slow link's round lasts seconds, in which the clock alone would multiply its share. */
    if (is_used)
        control->share = bounded_rate(control->share + ONR_MIN(gain, control->share / 2.0));
    /* A window that holds the share back would favour the link with the shorter round trip. */
    double briskness = ONR_MAX(1 - (double)BRISK_RATE / control->share, 0);
    onr_time slack = 17 * ONR_MILLISECOND + (onr_time)(briskness * 92 * ONR_MILLISECOND);
    if (control->loss.has_overflowed) slack += 68 * ONR_MILLISECOND;
    set_window(control, control->share, control->base + slack);
    bool is_past_peak = !is_certain(control) && control->share > PAST_PEAK * control->peak_rate;
    bool is_forgotten = control->calm >= (control->back_offs == 0 ? WARINESS : FORGETTING);
    control->is_in_slow_start =
        speed == 1 && (is_past_peak || is_forgotten) && !would_slow_start_lag(control);
}

/* What the path carried in this round, at most. Bytes in flight overstate it when many are lost,
 * and arrivals understate it when the link paused or the acks came unevenly. */
static double carried_rate(const onr_congestion *control, onr_time now, onr_time mean,
                           double margin) {
    const onr_ack_round *round = &control->round;
    double sent = ONR_MIN(control->window, round->most_in_flight + PACKET / 2) /
                  onr_seconds_of(ONR_MAX(mean, ONR_MILLISECOND));
    double arrived =
        margin * arrival_rate(round, now) * round->passes / ONR_MAX(round->held_passes, 1);
    return ONR_MIN(sent, ONR_MAX(arrived, sent * 0.21));
}

/* `carried` is what the path took of the link's rate. A link is cut by the time since its last cut,
 * or one that sees a queue twice would pay twice as much as one that sees it once. */
static void cut_share(onr_congestion *control, double carried) {
    double cut = SHARE_CUT;
    if (control->is_in_slow_start) {
        if (carried > OTHER_PEAK * control->peak_rate) control->back_offs = 0;
        control->calm = 0;
    } else {
        carried = ONR_MIN(carried, control->share);
        cut *= ONR_MIN((double)control->calm / FULL_CUT, 1);
    }
    if (control->back_offs < CERTAIN_BACK_OFFS) control->back_offs++;
    control->peak_rate = bounded_rate(carried);
    control->share = bounded_rate(carried * (1 - cut));
    control->calm_before = control->calm;
}

/* Leaves less in flight than the path holds, until the next round ends. */
static void drain(onr_congestion *control, onr_time now, onr_time mean, double carried) {
    set_window(control, DRAINING * carried, ONR_MIN(control->base, mean));
    control->is_in_slow_start = false;
    control->calm = 0;
    control->backed_off_at = now;
    control->peak_arrivals = bounded_rate(arrival_rate(&control->round, now));
    onr_loss_restart(&control->loss, now);
}

static void renew_base(onr_congestion *control, onr_time mean) {
    control->base = control->next_base;
    control->next_base = ONR_MAX(mean, LEAST_BASE);
}

/* While the outcome of the last back-off is open, the share only follows a narrowing path. */
static void back_off_from_queue(onr_congestion *control, onr_time now, onr_time mean) {
    double blur = 1 + (double)ACK_BLUR / (double)(now - control->round.start);
    double carried = carried_rate(control, now, mean, blur);
    /* In a queue the window holds a link below its share, which is no reason for a deeper cut. */
    bool is_throttled = !control->is_in_slow_start && speed_of(control, control->share) == 1;
    double unthrottled = is_throttled ? 1.5 * carried : carried;
    if (control->peak == 0) {
        cut_share(control, unthrottled);
    } else {
        control->share = ONR_MIN(control->share, bounded_rate(blur * unthrottled));
    }
    drain(control, now, mean, carried);
    if (control->peak == 0) renew_base(control, mean);
    control->peak = mean;
}

static void back_off_from_overflow(onr_congestion *control, onr_time now, onr_time mean) {
    double carried = carried_rate(control, now, mean, 1);
    /* A share that has outgrown a crawling line must not vouch for itself. */
    if (!control->is_in_slow_start && speed_of(control, ONR_MIN(carried, control->share)) == 1) {
        double arriving = control->share * (double)onr_loss_arriving(&control->loss);
        carried = ONR_MAX(carried, ONR_MIN(arriving, MOST_EXCESS * carried));
    }
    cut_share(control, carried);
    drain(control, now, mean, carried);
    renew_base(control, mean);
    control->peak = 0;
}

/* An outage, or a receiver with no room, says nothing of the rate that the path carries. */
static void start_over(onr_congestion *control, onr_time mean) {
    control->share = control->peak_rate = control->peak_arrivals = SLOW_RATE;
    set_window(control, SLOW_RATE, mean);
    control->is_in_slow_start = false;
    control->calm = control->peak = 0;
    control->back_offs = 0;
}

/* A round trip that has risen far since then is still catching up with a narrower path. */
static bool was_back_off_in_vain(const onr_congestion *control, onr_time mean) {
    onr_time peak = control->peak;
    return peak > 0 && mean > peak - (peak - control->base) * 11 / 25 && mean < peak + LEVEL_RISE;
}

/* The delay that a back-off has left is not this link's. */
static void raise_base(onr_congestion *control, onr_time mean) {
    control->base = ONR_MAX(control->base, mean - DRIFT);
    control->next_base = mean;
    control->peak = 0;
}

static void undo_back_off(onr_congestion *control, onr_time mean) {
    control->share = control->peak_rate;
    set_window(control, control->share, control->peak);
    control->calm = control->calm_before;
    if (control->back_offs < CERTAIN_BACK_OFFS) control->back_offs--;
    raise_base(control, mean);
}

/* A full queue drops the burst that comes second. So of two links whose frames keep step, one takes
 * all the loss, and the other can learn of it only from the short delay before its own burst.
 * Frames alone can make such a delay, so only a link that has long been spared heeds it. */
static bool may_crowd_out(const onr_congestion *control) {
    return control->loss.has_overflowed && !control->has_met_queue &&
           control->loss.usual < CLEAN_LOSS && !control->is_in_slow_start &&
           control->calm >= WATCHFULNESS;
}

/* The delay over the base that counts as a queue. A link with under a packet of its own in that
 * queue is not the one to blame for it. */
static onr_time queue_limit(const onr_congestion *control, onr_time mean) {
    onr_time own = ONR_MIN(OWN_QUEUE_BYTES * mean / control->window, SLOW_LINK_QUEUE);
    /* Links that share must back off together. One whose acks just miss a frame would do so sooner,
     * and one whose own bursts look like jitter, later. */
    bool is_brisk = control->rate > BRISK_RATE &&
                    (!control->is_in_slow_start || control->window > MEDIUM_WINDOW);
    onr_time jitter = ONR_MAX(jitter_of(control) - (is_certain(control) ? BURST_JITTER : 0), 0);
    onr_time limit = (is_brisk ? FRAME_QUEUE : MOST_QUEUE) + jitter;
    if (may_crowd_out(control)) limit = ONR_MIN(limit, SHALLOW_QUEUE + jitter_of(control));
    limit = ONR_MAX(limit, own);
    return is_carefree(control) ? limit + GAME_QUEUE : limit;
}

static bool has_overflowed(onr_congestion *control, onr_time now, onr_time mean) {
    onr_time queue = mean - control->base - jitter_of(control);
    bool is_under_peak = !control->is_in_slow_start && control->share < control->peak_arrivals;
    bool is_shallow = control->loss.has_overflowed || control->share < TRICKLE_RATE;
    onr_loss_setting setting = {.is_trusted = !control->was_held && !is_certain(control)};
    if (control->is_in_slow_start) {
        setting.stage = ONR_SEARCHING;
    } else if (is_under_peak && control->calm < RECOVERY && queue < FAINT_QUEUE) {
        setting.stage = ONR_EASED;
    } else if (is_under_peak && queue < NO_QUEUE) {
        setting.stage = ONR_CLEAR;
    } else {
        setting.stage = is_certain(control) && is_shallow ? ONR_AT_BRIM : ONR_PRESSING;
    }
    return onr_loss_judge(&control->loss, now, setting);
}

static void end_round(onr_congestion *control, onr_time now, onr_time smoothed) {
    onr_ack_round *round = &control->round;
    /* A queue delays every packet. A stall or a detour delays only some. */
    onr_time mean = ONR_MIN(round->total / round->samples, round->least + OUTLIER);
    /* Neither a lucky round nor an average that lags behind a longer route lowers the base. */
    onr_time sure = ONR_MAX(mean, smoothed);
    control->base = ONR_MIN(control->base, ONR_MAX(sure, LEAST_BASE));
    control->next_base = ONR_MIN(control->next_base, ONR_MAX(sure, LEAST_BASE));
    control->was_held = round->held_passes * 4 > round->passes;
    onr_time room = control->base + queue_limit(control, mean) - mean;
    if (has_overflowed(control, now, mean)) {
        back_off_from_overflow(control, now, sure);
    } else if (control->loss.is_blocked) {
        start_over(control, sure);
    } else if ((room < 0 || !is_certain(control)) && was_back_off_in_vain(control, mean)) {
        undo_back_off(control, mean);
    } else if (room >= 0 && control->is_in_slow_start) {
        grow_window(control, mean, room);
    } else if (room >= 0) {
        control->peak = 0;
        grow_share(control, now, mean, room);
    } else if (control->peak > 0 && room > -DRIFT) {
        raise_base(control, mean);
    } else if (!control->is_in_slow_start || control->was_slow || room < -PLAIN_QUEUE) {
        /* Slow start is too much to lose to one slow round. */
        back_off_from_queue(control, now, sure);
    }
    control->was_slow = room < 0;
    *round = (onr_ack_round){.start = now};
}

void onr_congestion_sample(onr_congestion *control, onr_time now, const onr_ack_sample *sample) {
    measure_jitter(&control->jitter, sample->round_trip);
    control->least = ONR_MIN(control->least, sample->round_trip);
    /* A packet from before a back-off tells nothing of its outcome. */
    if (sample->sent_at < control->backed_off_at) return;
    onr_ack_round *round = &control->round;
    if (round->samples++ == 0 || sample->round_trip < round->least)
        round->least = sample->round_trip;
    round->total += sample->round_trip;
    round->most_in_flight = ONR_MAX(round->most_in_flight, sample->in_flight);
    control->has_met_queue |= sample->round_trip > control->base + PLAIN_QUEUE;
    if (control->is_in_slow_start) grow_fast(control, sample);
    if (sample->sent_at >= round->start && round->samples >= ROUND_SAMPLES &&
        now - round->start >= LEAST_ROUND)
        end_round(control, now, sample->smoothed);
    int64_t rate = control->share;
    if (control->is_in_slow_start)
        rate = control->window * (ONR_SECOND * 9 / 8) / ONR_MAX(sample->smoothed, ONR_MILLISECOND);
    rate = ONR_MIN(rate, control->loss.is_blocked ? BLOCKED_RATE : MOST_RATE);
    control->rate = (uint32_t)ONR_MAX(rate, PACKET);
}

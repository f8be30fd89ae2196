/* A server follows an actor's last change with one more record of the same values. So two equal
 * snapshots tell a client that the actor rests, and a gap after a change that updates were lost or
 * held back. */
#include "motion/sampling.h"

#include <math.h>
#include <string.h>

static const uint32_t *snapshot_at_or_oldest(const onr_history *history, uint64_t tick) {
    return onr_history_entry(history,
                             ONR_MIN(onr_history_find(history, tick), history->count - 1U));
}

onr_sample onr_sample_complete(const onr_history *history, const onr_jumps *jumps, double moment,
                               double period, uint64_t last_tick) {
    moment = fmax(0, fmin(moment, (double)last_tick));
    double beat = floor(moment / period);
    if (ceil(beat * period) > moment) beat--;
    uint64_t from = (uint64_t)ceil(beat * period);
    uint64_t to = ONR_MIN((uint64_t)ceil((beat + 1) * period), last_tick);
    bool glides = to > from && !onr_has_jump(jumps, from, to);
    return (onr_sample){snapshot_at_or_oldest(history, from), snapshot_at_or_oldest(history, to),
                        glides ? (moment - (double)from) / (double)(to - from) : 0};
}

static bool was_moving(const onr_history *history, uint32_t back) {
    return back + 1 < history->count &&
           memcmp(onr_history_entry(history, back), onr_history_entry(history, back + 1),
                  (history->stride - 1) * sizeof(uint32_t)) != 0;
}

static onr_sample extrapolate(const onr_history *history, const onr_jumps *jumps, double moment,
                              const onr_gliding *gliding) {
    const uint32_t *newest = onr_history_entry(history, 0);
    if (!was_moving(history, 0)) return (onr_sample){newest, newest, 0};
    uint64_t before = onr_history_tick(history, 1);
    if (history->newest_tick - before >= gliding->window ||
        onr_has_jump(jumps, before, history->newest_tick)) {
        return (onr_sample){newest, newest, 0};
    }
    double ahead = fmin(moment - (double)history->newest_tick, gliding->reach);
    return (onr_sample){onr_history_entry(history, 1), newest,
                        1 + ahead / (double)(history->newest_tick - before)};
}

onr_sample onr_sample_received(const onr_history *history, const onr_jumps *jumps, double moment,
                               const onr_gliding *gliding) {
    uint32_t back = onr_history_find(history, (uint64_t)fmax(moment, 0));
    if (back == 0) return extrapolate(history, jumps, moment, gliding);
    const uint32_t *to = onr_history_entry(history, back - 1);
    if (back == history->count) return (onr_sample){to, to, 0};
    uint64_t start = onr_history_tick(history, back);
    uint64_t end = onr_history_tick(history, back - 1);
    double span = (double)(end - start);
    if (!was_moving(history, back)) span = fmin(span, gliding->start);
    double share = onr_has_jump(jumps, start, end) ? 0 : 1 - ((double)end - moment) / span;
    return (onr_sample){onr_history_entry(history, back), to, fmax(share, 0)};
}

onr_sample onr_sample_gap(const onr_history *history, const onr_jumps *jumps, double moment,
                          uint64_t from, uint64_t to, double start) {
    /* What the history has forgotten is not guessed at. */
    from = ONR_MAX(from, onr_history_tick(history, history->count - 1U));
    onr_sample at = {snapshot_at_or_oldest(history, from), snapshot_at_or_oldest(history, to), 0};
    if (from >= to || onr_has_jump(jumps, from, to)) return at;
    double span = (double)(to - from);
    bool was_at_rest =
        onr_history_at(history, from - (uint64_t)fmin(start, (double)from)) == at.from;
    at.share = fmax(1 - ((double)to - moment) / (was_at_rest ? fmin(span, start) : span), 0);
    return at;
}

bool onr_match_applied_state(const onr_history *history, const onr_jumps *jumps, uint64_t applied,
                             double *moment) {
    uint64_t tick = (uint64_t)fmax(*moment, 0);
    if (onr_has_jump(jumps, applied, tick)) *moment = (double)applied;
    if (onr_has_jump(jumps, tick, applied)) {
        tick = ONR_MIN(applied, jumps->tick);
        while (!onr_has_jump(jumps, tick - 1, tick)) tick--;
        *moment = (double)tick;
    }
    uint64_t oldest = onr_history_tick(history, history->count - 1U);
    return applied >= oldest || *moment >= (double)oldest;
}

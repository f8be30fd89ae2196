/* Marks rests, and keeps each view's extra delay as long as its recent gaps. */
#include "replay/gaps.h"

#include <math.h>

#include "receive/updates.h"

/* No view glides across a longer gap, or lags by more than half of it. */
#define LONGEST_GAP_SECONDS 1.0
/* A delay shrinks only after so long. */
#define STALE_SECONDS 2.0

static onr_extra_delay *delay_of(onr_receiver *receiver, const onr_arrival *arrival) {
    if (!ONR_RESERVE(receiver->work->heap, &receiver->delays, arrival->slot + 1)) {
        onr_fault_for_memory(receiver);
        return NULL;
    }
    while (receiver->delays.count <= arrival->slot)
        receiver->delays.items[receiver->delays.count++] = (onr_extra_delay){0};
    onr_extra_delay *delay = &receiver->delays.items[arrival->slot];
    if (delay->actor != arrival->handle) *delay = (onr_extra_delay){.actor = arrival->handle};
    return delay;
}

static void follow_gap(onr_receiver *receiver, const onr_arrival *arrival, uint64_t tick,
                       uint64_t missed) {
    double rate = receiver->work->tick_rate;
    onr_extra_delay *delay = delay_of(receiver, arrival);
    if (!delay) return;
    double needed = fmin((double)missed, ceil(LONGEST_GAP_SECONDS / 2 * rate));
    double present = delay->latest.to;
    bool is_stale = (double)tick > (double)delay->latest.start + STALE_SECONDS * rate;
    if (needed < present && !is_stale) return;
    onr_delay_change change = {tick - 1, arrival->slot,
                               (uint64_t)fmax(needed, floor(present * 0.75))};
    onr_change_extra_delay(delay, arrival->handle, change);
}

void onr_bridge_gap(onr_motion *motion, onr_arrival *arrival, uint64_t tick, bool is_rest) {
    onr_receiver *receiver = motion->receiver;
    const onr_history *history = &arrival->history;
    if (!arrival->type->motion || tick <= history->newest_tick) return;
    uint64_t period = (uint64_t)fmin(ceil(onr_period_of(motion, arrival->type)), UINT32_MAX);
    uint64_t missed = tick - ONR_MIN(history->newest_tick + period, tick);
    bool was_moving = !is_rest && !motion->has_every_tick &&
                      arrival->type->motion & ONREP_INTERPOLATE &&
                      (double)missed < LONGEST_GAP_SECONDS * motion->work->tick_rate;
    if (was_moving) {
        follow_gap(receiver, arrival, tick, missed);
    } else if (missed > 0) {
        onr_store_lanes(receiver, arrival, tick - period,
                        onr_newest_lanes(receiver, onr_coded_history(arrival)));
    }
}

/* The span of a slow class's history, and the ramps of an extra delay. */
#include "wire/gliding.h"

#include <math.h>

enum { DELAY_TICK_ORDER = 12, DELAY_SLOT_ORDER = 8, DELAY_ORDER = 3, MOST_DELAY_TICKS = 1000 };

/* Shares of the view's pace. A delay that is far too short shows more than the slowing does. */
#define GENTLE_RAMP_PACE 0.05
#define HURRIED_RAMP_PACE 0.5

/* The update before the one that is drawn, that one, and two that are lost; and a line's delay. */
#define KEPT_PERIODS 4
#define KEPT_SECONDS 0.5

uint32_t onr_slow_class_window(double update_rate, uint32_t tick_rate) {
    double seconds = KEPT_SECONDS + KEPT_PERIODS / fmax(update_rate, 1);
    return onr_window_of((uint32_t)ceil(fmax(seconds, 1) * tick_rate));
}

double onr_extra_delay_at(const onr_extra_delay *delay, onrep_actor actor, double moment) {
    if (delay->actor != actor) return 0;
    const onr_ramp *ramp = moment < (double)delay->latest.start ? &delay->earlier : &delay->latest;
    double way = (double)ramp->to - ramp->from;
    double pace = way > 1 + (double)ramp->from / 4 ? HURRIED_RAMP_PACE : GENTLE_RAMP_PACE;
    double most = fmax(moment - (double)ramp->start, 0) * pace;
    return ramp->from + fmax(-most, fmin(most, way));
}

void onr_change_extra_delay(onr_extra_delay *delay, onrep_actor actor, onr_delay_change change) {
    if (delay->actor != actor) *delay = (onr_extra_delay){.actor = actor};
    float from = (float)onr_extra_delay_at(delay, actor, (double)change.tick);
    delay->earlier = delay->latest;
    delay->latest = (onr_ramp){change.tick, from, (float)change.ticks};
}

void onr_begin_delays(onr_writer *writer, uint64_t tick) {
    onr_put_golomb(writer, tick, DELAY_TICK_ORDER);
}

void onr_put_delay_change(onr_writer *writer, onr_delay_change change) {
    onr_put(writer, 1, 1);
    onr_put_golomb(writer, change.slot, DELAY_SLOT_ORDER);
    onr_put_golomb(writer, change.ticks, DELAY_ORDER);
}

void onr_end_delays(onr_writer *writer) {
    onr_put(writer, 0, 1);
}

uint64_t onr_get_delays_tick(onr_reader *reader) {
    return onr_get_golomb(reader, DELAY_TICK_ORDER);
}

bool onr_get_delay_change(onr_reader *reader, onr_delay_change *change) {
    if (!onr_get(reader, 1)) return false;
    change->slot = onr_get_golomb(reader, DELAY_SLOT_ORDER);
    change->ticks = onr_get_golomb(reader, DELAY_ORDER);
    if (change->ticks > MOST_DELAY_TICKS) onr_reader_fail(reader);
    return !onr_reader_failed(reader);
}

/* What a server and a client must agree on for an actor to glide, and for a rewind to find it.
 *
 * An actor that a short budget updates seldom is drawn earlier by an extra delay. The server
 * chooses it, and both sides follow the same ramp from one delay to the next.
 *
 *   delays = tick (1 slot ticks)... 0 */
#ifndef ONR_WIRE_GLIDING_H
#define ONR_WIRE_GLIDING_H

#include "schema/schema.h"
#include "wire/wire.h"

uint32_t onr_slow_class_window(double update_rate, uint32_t tick_rate);

/* The ticks that a history of the class must span; `window` is onr_window_of the tick rate. No
 * speed is read from two entries that lie so far apart. */
static inline uint32_t onr_history_window(const onr_class *type, uint32_t window,
                                          uint32_t tick_rate) {
    if (!(type->motion & ONREP_INTERPOLATE) || !(type->desc->update_rate > 0)) return window;
    return onr_slow_class_window(type->desc->update_rate, tick_rate);
}

/* All in ticks. */
typedef struct onr_ramp {
    uint64_t start;
    float from, to;
} onr_ramp;

/* One slot's. All zeros is none. */
typedef struct onr_extra_delay {
    onrep_actor actor; /* it does not count for the slot's next actor */
    onr_ramp earlier, latest;
} onr_extra_delay;

/* In ticks, for a view of this moment. */
double onr_extra_delay_at(const onr_extra_delay *delay, onrep_actor actor, double moment);

/* One entry of an ONR_DELAYS. */
typedef struct onr_delay_change {
    uint64_t tick, slot, ticks;
} onr_delay_change;

void onr_change_extra_delay(onr_extra_delay *delay, onrep_actor actor, onr_delay_change change);

/* The first after the kind, the second for each change, and the third last. */
void onr_begin_delays(onr_writer *writer, uint64_t tick);
void onr_put_delay_change(onr_writer *writer, onr_delay_change change);
void onr_end_delays(onr_writer *writer);

uint64_t onr_get_delays_tick(onr_reader *reader);

/* Sets all but the tick. False after the last. */
bool onr_get_delay_change(onr_reader *reader, onr_delay_change *change);

#endif

/* The schema's update rates. Classes with the same rate are sent on the same ticks, its beats, to
 * every client, so that clients can share their records. Rate 0 has a beat in every tick. */
#ifndef ONR_COMMIT_RATES_H
#define ONR_COMMIT_RATES_H

#include "base/vector.h"
#include "schema/schema.h"

typedef struct onr_rate {
    double beats_per_tick;
    uint64_t last_beat; /* a tick */
    uint64_t beats;     /* bit i: the tick that lies i before the committed one was a beat */
} onr_rate;

typedef struct onr_rates {
    ONR_VECTOR(onr_rate) all;
    ONR_VECTOR(uint16_t) by_class; /* each class's place in `all` */
} onr_rates;

/* Takes a zeroed one. Close it even if this fails for want of memory. */
bool onr_rates_open(onr_rates *rates, onr_heap *heap, const onrep_schema *schema,
                    uint32_t tick_rate);
void onr_rates_close(onr_rates *rates, onr_heap *heap);

/* Moves on to `tick`, which follows the last. */
void onr_rates_advance(onr_rates *rates, uint64_t tick);

static inline uint32_t onr_rate_of(const onr_rates *rates, const onr_class *type) {
    return rates->by_class.items[type->id];
}

#endif

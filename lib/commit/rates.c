/* Numbers the distinct update rates, and counts their beats. */
#include "commit/rates.h"

_Static_assert(ONREP_MAX_CLASSES <= UINT16_MAX, "each class can have a rate of its own");

bool onr_rates_open(onr_rates *rates, onr_heap *heap, const onrep_schema *schema,
                    uint32_t tick_rate) {
    if (!ONR_PUSH(heap, &rates->all, (onr_rate){.beats_per_tick = 1})) return false;
    for (uint32_t id = 0; id < schema->class_count; id++) {
        double wanted = schema->classes[id].desc->update_rate / tick_rate;
        onr_rate rate = {.beats_per_tick = wanted > 0 && wanted < 1 ? wanted : 1};
        uint16_t place = 0;
        while (place < rates->all.count &&
               rates->all.items[place].beats_per_tick != rate.beats_per_tick) {
            place++;
        }
        if (place == rates->all.count && !ONR_PUSH(heap, &rates->all, rate)) return false;
        if (!ONR_PUSH(heap, &rates->by_class, place)) return false;
    }
    return true;
}

void onr_rates_close(onr_rates *rates, onr_heap *heap) {
    ONR_RELEASE(heap, &rates->all);
    ONR_RELEASE(heap, &rates->by_class);
}

void onr_rates_advance(onr_rates *rates, uint64_t tick) {
    for (uint32_t i = 0; i < rates->all.count; i++) {
        onr_rate *rate = &rates->all.items[i];
        bool is_beat = (uint64_t)((double)tick * rate->beats_per_tick) !=
                       (uint64_t)((double)(tick - 1) * rate->beats_per_tick);
        rate->beats = rate->beats << 1 | is_beat;
        if (is_beat) rate->last_beat = tick;
    }
}

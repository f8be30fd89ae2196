/* Chooses a client's common baselines from the ticks that it has acknowledged. */
#include "send/baselines.h"

/* Where whole ticks lag further behind the newest batch, a tick that is partly known serves better.
 */
enum { MOST_LAG_TICKS = 3 };

bool onr_open_baselines(onr_heap *heap, onr_client_baselines *baselines, const onr_rates *rates) {
    if (!ONR_RESERVE(heap, &baselines->by_rate, rates->all.count)) return false;
    while (baselines->by_rate.count < rates->all.count)
        baselines->by_rate.items[baselines->by_rate.count++] = (onr_rate_baseline){0};
    return true;
}

void onr_release_baselines(onr_heap *heap, onr_client_baselines *baselines) {
    ONR_RELEASE(heap, &baselines->by_rate);
}

/* Those of the ticks that were beats of the rate, and are not below the floor. */
static onr_ticks usable_ticks(onr_ticks ticks, const onr_rate *rate, uint64_t floor, uint64_t now) {
    uint64_t age = now - ticks.newest;
    if (rate->beats_per_tick < 1) ticks.bits &= age < 64 ? rate->beats >> age : 0;
    if (ticks.newest < floor) ticks.bits = 0;
    if (ticks.newest - floor < 63)
        ticks.bits = onr_low_bits(ticks.bits, (uint32_t)(ticks.newest - floor) + 1);
    return ticks;
}

void onr_choose_baselines(onr_client_baselines *baselines, const onr_tracker *acks,
                          onr_commit *commit) {
    bool is_whole_recent = acks->whole.newest + MOST_LAG_TICKS >= acks->acked.newest;
    onr_ticks known = is_whole_recent ? acks->whole : acks->acked;
    uint32_t confirmed = baselines->confirmed_edition;
    baselines->edition = onr_coder_has(commit->coder, confirmed) ? confirmed : 0;
    for (uint32_t i = 0; i < baselines->by_rate.count; i++) {
        const onr_rate *rate = &commit->rates.all.items[i];
        onr_rate_baseline *own = &baselines->by_rate.items[i];
        *own = (onr_rate_baseline){.floor = own->floor};
        if (rate->last_beat <= acks->tick) continue;
        own->ages = onr_best_ages(usable_ticks(known, rate, own->floor, commit->tick), commit->tick,
                                  commit->window);
        if (own->ages.age == 0) continue;
        own->floor = commit->tick - own->ages.age - own->ages.span;
        if (baselines->is_far_behind) continue;
        own->number = onr_cache_add_baseline(&commit->cache, i,
                                             (onr_baseline){own->ages, baselines->edition});
    }
}

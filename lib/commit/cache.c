/* Numbers a tick's baselines, and encodes each active replica once for each that is wanted. */
#include "commit/cache.h"

bool onr_cache_open(onr_cache *cache) {
    if (!ONR_RESERVE(cache->heap, &cache->baselines, cache->rates->all.count) ||
        !ONR_PUSH(cache->heap, &cache->rate_of_key, 0)) {
        return false;
    }
    cache->baselines.count = cache->rates->all.count;
    onr_cache_start(cache, 0);
    return true;
}

void onr_cache_close(onr_cache *cache) {
    ONR_RELEASE(cache->heap, &cache->baselines);
    for (uint32_t i = 0; i < ONR_MAX_BASELINES; i++) ONR_RELEASE(cache->heap, &cache->columns[i]);
    ONR_RELEASE(cache->heap, &cache->rate_of_key);
    for (uint32_t i = 0; i < ONR_AUDIENCES; i++) ONR_RELEASE(cache->heap, &cache->spare_keys[i]);
    ONR_RELEASE(cache->heap, &cache->active);
}

void onr_cache_start(onr_cache *cache, uint64_t tick) {
    cache->tick = tick;
    for (uint32_t rate = 0; rate < cache->baselines.count; rate++) {
        onr_baselines *named = &cache->baselines.items[rate];
        named->count = 1;
        memset(named->within_run, 0, sizeof named->within_run);
    }
}

/* ---- Baselines and keys ---- */

static bool extend_column(onr_cache *cache, uint32_t number, uint32_t key_count) {
    if (!ONR_RESERVE(cache->heap, &cache->columns[number], key_count)) return false;
    while (cache->columns[number].count < key_count)
        cache->columns[number].items[cache->columns[number].count++] = 0;
    return true;
}

uint32_t onr_cache_add_baseline(onr_cache *cache, uint32_t rate, onr_baseline baseline) {
    onr_baselines *named = &cache->baselines.items[rate];
    ONR_ASSERT(baseline.ages.age > 0);
    for (uint32_t i = 1; i < named->count; i++) {
        const onr_baseline *other = &named->items[i];
        if (onr_same_ages(other->ages, baseline.ages) && other->edition == baseline.edition)
            return i;
    }
    if (named->count == ONR_MAX_BASELINES ||
        !extend_column(cache, named->count, cache->rate_of_key.count)) {
        return 0;
    }
    cache->last_column = ONR_MAX(cache->last_column, named->count);
    named->items[named->count] = baseline;
    named->agings[named->count] = onr_aging_of(baseline.ages.age, baseline.ages.span);
    uint32_t bit = (uint32_t)(baseline.edition == onr_coder_newest(cache->coder)) << named->count;
    for (uint32_t run = 0; run <= ONR_LONGEST_RUN; run++)
        named->within_run[run] |= run > (uint32_t)baseline.ages.age + baseline.ages.span ? bit : 0;
    return named->count++;
}

static bool add_keys(onr_cache *cache, onr_replica *replica) {
    uint32_t count = onr_class_of(replica)->audience_bits + 1U,
             end = cache->rate_of_key.count + count;
    for (uint32_t number = 1; number <= cache->last_column; number++) {
        if (!extend_column(cache, number, end)) return false;
    }
    if (!ONR_RESERVE(cache->heap, &cache->spare_keys[onr_class_of(replica)->audience_bits],
                     end / count) ||
        !ONR_RESERVE(cache->heap, &cache->rate_of_key, end)) {
        return false;
    }
    replica->cache_key = cache->rate_of_key.count;
    cache->rate_of_key.count = end;
    return true;
}

static bool give_keys(onr_cache *cache, onr_replica *replica) {
    uint32_t bits = onr_class_of(replica)->audience_bits;
    if (cache->spare_keys[bits].count > 0) {
        replica->cache_key = cache->spare_keys[bits].items[--cache->spare_keys[bits].count];
    } else if (!add_keys(cache, replica)) {
        return false;
    }
    for (uint32_t key = replica->cache_key; key <= replica->cache_key + bits; key++)
        cache->rate_of_key.items[key] = (uint16_t)onr_rate_of(cache->rates, onr_class_of(replica));
    return true;
}

void onr_cache_activate(onr_cache *cache, onr_replica *replica) {
    _Static_assert(ONREP_MAX_CLASSES <= UINT16_MAX, "a class's id fits");
    onr_active_replica active = {.replica = replica,
                                 .filled_tick = (uint32_t)cache->tick - 1,
                                 .class_id = (uint16_t)onr_class_of(replica)->id,
                                 .is_needed = true};
    if (replica->cache_place) {
        cache->active.items[replica->cache_place - 1] = active;
    } else if ((replica->cache_key || give_keys(cache, replica)) &&
               ONR_PUSH(cache->heap, &cache->active, active)) {
        replica->cache_place = cache->active.count;
    }
}

void onr_cache_retire(onr_cache *cache, onr_replica *replica) {
    if (!replica->cache_place) return;
    onr_active_replica last = cache->active.items[--cache->active.count];
    cache->active.items[replica->cache_place - 1] = last;
    last.replica->cache_place = replica->cache_place;
    replica->cache_place = 0;
    for (uint32_t number = 1; number <= cache->last_column; number++) {
        for (uint32_t i = 0; i <= onr_class_of(replica)->audience_bits; i++)
            cache->columns[number].items[replica->cache_key + i] = 0;
    }
}

void onr_cache_forget(onr_cache *cache, onr_replica *replica) {
    uint32_t bits = onr_class_of(replica)->audience_bits;
    if (!replica->cache_key) return;
    onr_cache_retire(cache, replica);
    cache->spare_keys[bits].items[cache->spare_keys[bits].count++] = replica->cache_key;
    replica->cache_key = 0;
}

/* ---- Filling ---- */

_Static_assert(ONR_RIPE_BUNDLE + ONR_MAX_BASELINES <= ONR_BUNDLE_SIZE, "a row fits in a bundle");

/* The records of one replica for one audience. */
typedef struct row {
    const onr_cache *cache;
    const onr_baselines *named;
    const onr_replica *replica;
    uint32_t audience;
} row;

static inline onr_packed *record_in(row of, size_t number) {
    return &of.cache->columns[number].items[of.replica->cache_key + of.audience];
}

/* Marks the baselines that have the replica's last change, and returns the others. */
static uint32_t mark_baselines_at_rest(row of, uint64_t rest, uint32_t wanted) {
    for (uint32_t left = wanted; left; left &= left - 1) {
        uint32_t number = onr_lowest_bit(left);
        onr_ages ages = of.named->items[number].ages;
        bool has_last_change = onr_glides(of.replica)
                                   ? ages.span > 0 && (uint32_t)ages.age + ages.span <= rest
                                   : ages.age <= rest;
        if (!has_last_change) continue;
        *record_in(of, number) = ONR_AT_REST;
        wanted &= ~(1U << number);
    }
    return wanted;
}

/* Returns those that the history does not reach back to. */
static uint32_t request_each(row of, onr_encoder *encoder, uint32_t wanted) {
    uint32_t forgotten = 0;
    for (; wanted; wanted &= wanted - 1) {
        uint32_t number = onr_lowest_bit(wanted);
        onr_record_key key = {of.replica, of.audience, of.named->items[number]};
        if (onr_request_record(encoder, &key, record_in(of, number))) continue;
        *record_in(of, number) = 0;
        forgotten |= 1U << number;
    }
    return forgotten;
}

/* The baselines since which the replica has changed in each tick, so that they need no search. */
static inline uint32_t dense_baselines(row of) {
    return of.named->within_run[ONR_MIN(onr_history_run(&of.replica->history, of.cache->tick),
                                        ONR_LONGEST_RUN)];
}

/* What request_each does, for such baselines. */
static ONR_ALWAYS_INLINE void request_dense(row of, onr_encoder *encoder, uint32_t wanted) {
    onr_bundle *bundle = onr_bundle_for(encoder, onr_class_of(of.replica), encoder->newest_edition);
    const onr_history *history = &of.replica->history;
    const uint32_t *ring = history->entries, *lanes = onr_history_entry(history, 0);
    const uint8_t *filter = onr_filter_of(of.replica, of.audience);
    size_t newest = history->newest, mask = history->capacity - 1U, stride = history->stride;
    uint32_t count = bundle->count;
    for (; wanted; wanted &= wanted - 1) {
        size_t number = onr_lowest_bit(wanted);
        const onr_aging *aging = &of.named->agings[number];
        onr_request *request = &bundle->requests[count++];
        request->lanes = lanes;
        request->filter = filter;
        request->newer = ring + ((newest - aging->age) & mask) * stride;
        request->older = ring + ((newest - aging->age - aging->span) & mask) * stride;
        memcpy(&request->aging, aging, sizeof *aging);
        request->record = record_in(of, number);
    }
    bundle->count = count;
    onr_encode_if_ripe(encoder, bundle);
}

static void fill_row(row of, onr_encoder *encoder, onr_active_replica *active, uint32_t lacking) {
    uint64_t rest = of.cache->tick - onr_changed_tick(of.replica, of.audience);
    if (rest > 0 && !(lacking = mark_baselines_at_rest(of, rest, lacking))) return;
    uint32_t dense = lacking & dense_baselines(of);
    lacking ^= request_each(of, encoder, lacking ^ dense);
    if (dense) request_dense(of, encoder, dense);
    active->is_needed = true;
    if (of.audience == 0) active->encoded = lacking;
}

static ONR_NEVER_INLINE void fill_rows_of(const onr_cache *cache, onr_encoder *encoder,
                                          const onr_replica *replica, uint32_t rate,
                                          const uint32_t *wanted) {
    onr_active_replica *active = &cache->active.items[replica->cache_place - 1];
    active->encoded = 0;
    /* Between a rate's beats nobody names a baseline, so nothing is known of who needs it. */
    active->is_needed = cache->rates->all.items[rate].last_beat != cache->tick &&
                        cache->tick - replica->history.newest_tick <= cache->window;
    for (uint32_t audience = 0; audience <= onr_class_of(replica)->audience_bits; audience++) {
        row of = {cache, &cache->baselines.items[rate], replica, audience};
        if (wanted[audience] & ~1U) fill_row(of, encoder, active, wanted[audience] & ~1U);
    }
}

void onr_cache_fill(const onr_cache *cache, onr_encoder *encoder, const onr_replica *replica,
                    uint32_t rate, const uint32_t *wanted) {
    onr_active_replica *active = &cache->active.items[replica->cache_place - 1];
    row of = {cache, &cache->baselines.items[rate], replica, 0};
    uint32_t lacking = wanted[0] & ~1U;
    active->filled_tick = (uint32_t)cache->tick;
    /* Most that is sent keeps moving, and looks the same to all. */
    if (replica->audience_ticks || !lacking || lacking & ~dense_baselines(of)) {
        fill_rows_of(cache, encoder, replica, rate, wanted);
        return;
    }
    active->is_needed = true;
    active->encoded = lacking;
    request_dense(of, encoder, lacking);
}

static ONR_NEVER_INLINE void learn_from(const onr_cache *cache, const onr_active_replica *active) {
    const onr_baselines *named =
        &cache->baselines.items[cache->rates->by_class.items[active->class_id]];
    for (uint32_t left = active->encoded; left; left &= left - 1) {
        onr_record_key key = {active->replica, 0, named->items[onr_lowest_bit(left)]};
        uint32_t *to_pass = onr_records_to_pass_over(cache->coder, active->class_id);
        if (*to_pass > 0) {
            --*to_pass;
        } else {
            onr_learn_from_record(cache->coder, cache->tick, &key);
        }
    }
}

void onr_cache_learn(const onr_cache *cache) {
    uint32_t class_id = 0, *to_pass = NULL;
    for (uint32_t i = 0; i < cache->active.count; i++) {
        const onr_active_replica *active = &cache->active.items[i];
        uint32_t count = onr_count_bits(active->encoded);
        if (!to_pass || active->class_id != class_id) {
            class_id = active->class_id;
            to_pass = onr_records_to_pass_over(cache->coder, class_id);
        }
        if (count <= *to_pass) {
            *to_pass -= count;
        } else {
            learn_from(cache, active);
        }
    }
}

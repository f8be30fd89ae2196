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
        named->are_recent = named->after_oldest = 0;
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
    uint32_t age = baseline.ages.age, span = baseline.ages.span;
    if (age + span <= ONR_RECENT_TICKS && baseline.edition == onr_coder_newest(cache->coder)) {
        named->are_recent |= 1U << named->count;
        named->recent[named->count] =
            (onr_recent_baseline){onr_aging_of(age, span), (uint32_t)onr_low_bits(UINT32_MAX, age),
                                  (uint32_t)onr_low_bits(UINT32_MAX, age + span)};
        named->after_oldest |= named->recent[named->count].after_older;
    }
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

/* The recent baselines, unless the history is too short for some. */
static inline uint32_t baselines_in_reach(row of) {
    const onr_history *history = &of.replica->history;
    uint32_t changes = onr_history_recent(history, of.cache->tick) & of.named->after_oldest;
    return onr_count_bits(changes) < history->count ? of.named->are_recent : 0;
}

/* What request_each does, for such baselines. */
static ONR_ALWAYS_INLINE void request_recent(row of, onr_encoder *encoder, uint32_t wanted) {
    onr_bundle *bundle = onr_bundle_for(encoder, onr_class_of(of.replica), encoder->newest_edition);
    /* Copies, which the compiler knows that no request overwrites. */
    const onr_history history = of.replica->history;
    const uint32_t *lanes = onr_history_entry(&history, 0);
    const uint8_t *filter = onr_filter_of(of.replica, of.audience);
    size_t key = of.replica->cache_key + of.audience;
    uint32_t changes = onr_history_recent(&history, of.cache->tick);
    onr_request *request = bundle->requests + bundle->count;
    bundle->count += onr_count_bits(wanted);
    for (; wanted; wanted &= wanted - 1, request++) {
        size_t number = onr_lowest_bit(wanted);
        const onr_recent_baseline *baseline = &of.named->recent[number];
        *request = (onr_request){
            lanes,
            filter,
            onr_history_entry(&history, onr_count_bits(changes & baseline->after_newer)),
            onr_history_entry(&history, onr_count_bits(changes & baseline->after_older)),
            baseline->aging,
            of.cache->columns[number].items + key};
        /* They arrive while the rest of the bundle is gathered. */
        ONR_PREFETCH(request->newer);
        ONR_PREFETCH(request->older);
        ONR_PREFETCH(request->record);
    }
    onr_encode_if_ripe(encoder, bundle);
}

static inline void note_encoded(onr_active_replica *active, uint32_t baselines) {
    active->encoded = baselines;
    active->encoded_count = (uint8_t)onr_count_bits(baselines);
}

static void fill_row(row of, onr_encoder *encoder, onr_active_replica *active, uint32_t lacking) {
    uint64_t rest = of.cache->tick - onr_changed_tick(of.replica, of.audience);
    if (rest > 0 && !(lacking = mark_baselines_at_rest(of, rest, lacking))) return;
    uint32_t recent = lacking & baselines_in_reach(of);
    lacking ^= request_each(of, encoder, lacking ^ recent);
    if (recent) request_recent(of, encoder, recent);
    active->is_needed = true;
    if (of.audience == 0) note_encoded(active, lacking);
}

static ONR_NEVER_INLINE void fill_rows_of(const onr_cache *cache, onr_encoder *encoder,
                                          const onr_replica *replica, uint32_t rate,
                                          const uint32_t *wanted) {
    onr_active_replica *active = &cache->active.items[replica->cache_place - 1];
    active->filled_tick = (uint32_t)cache->tick;
    note_encoded(active, 0);
    /* Between a rate's beats nobody names a baseline, so nothing is known of who needs it. */
    active->is_needed = cache->rates->all.items[rate].last_beat != cache->tick &&
                        cache->tick - replica->history.newest_tick <= cache->window;
    for (uint32_t audience = 0; audience <= onr_class_of(replica)->audience_bits; audience++) {
        row of = {cache, &cache->baselines.items[rate], replica, audience};
        if (wanted[audience] & ~1U) fill_row(of, encoder, active, wanted[audience] & ~1U);
    }
}

/* Most that is sent has just moved, and looks the same to all. */
static ONR_NEVER_INLINE ONR_SIMD void fill_quickly(const onr_cache *cache, onr_encoder *encoder,
                                                   const onr_replica *replica, uint32_t rate,
                                                   const uint32_t *wanted) {
    row of = {cache, &cache->baselines.items[rate], replica, 0};
    uint32_t lacking = wanted[0] & ~1U;
    if (replica->audience_ticks || replica->history.newest_tick != cache->tick || !lacking ||
        lacking & ~baselines_in_reach(of)) {
        fill_rows_of(cache, encoder, replica, rate, wanted);
        return;
    }
    onr_active_replica *active = &cache->active.items[replica->cache_place - 1];
    active->filled_tick = (uint32_t)cache->tick;
    active->is_needed = true;
    note_encoded(active, lacking);
    request_recent(of, encoder, lacking);
}

void onr_cache_fill(const onr_cache *cache, onr_encoder *encoder, const onr_replica *replica,
                    uint32_t rate, const uint32_t *wanted) {
    (onr_can_use_simd() ? fill_quickly : fill_rows_of)(cache, encoder, replica, rate, wanted);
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
    const onr_active_replica *active = cache->active.items;
    for (uint32_t left = cache->active.count; left > 0;) {
        uint32_t class_id = active->class_id;
        uint32_t *to_pass = onr_records_to_pass_over(cache->coder, class_id), passable = *to_pass;
        for (; left > 0 && active->class_id == class_id && active->encoded_count <= passable;
             left--)
            passable -= active++->encoded_count;
        *to_pass = passable;
        if (left == 0 || active->class_id != class_id) continue;
        learn_from(cache, active++);
        left--;
    }
}

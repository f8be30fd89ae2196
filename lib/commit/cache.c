/* Numbers a tick's baselines, and encodes each active replica once for each that is wanted. */
#include "commit/cache.h"

/* The first records are zeros, which is what a key without records finds for any baseline. */
enum { EMPTY_RECORDS = ONR_MAX_BASES + 1 };

bool onr_cache_open(onr_cache *cache, const onrep_schema *schema) {
    onr_heap *heap = cache->heap;
    if (!onr_encoder_open(&cache->encoder, heap, schema, cache->coder) ||
        !ONR_RESERVE(heap, &cache->baselines, cache->rates->all.count) ||
        !ONR_PUSH(heap, &cache->rows, 0) || !ONR_PUSH(heap, &cache->rate_of_key, 0) ||
        !ONR_RESERVE(heap, &cache->records, EMPTY_RECORDS)) {
        return false;
    }
    cache->baselines.count = cache->rates->all.count;
    memset(cache->records.items, 0, EMPTY_RECORDS * sizeof(onr_packed));
    onr_cache_start(cache, 0);
    return true;
}

void onr_cache_close(onr_cache *cache) {
    onr_encoder_close(&cache->encoder);
    ONR_RELEASE(cache->heap, &cache->baselines);
    ONR_RELEASE(cache->heap, &cache->rows);
    ONR_RELEASE(cache->heap, &cache->rate_of_key);
    ONR_RELEASE(cache->heap, &cache->spare_keys[0]);
    ONR_RELEASE(cache->heap, &cache->spare_keys[1]);
    ONR_RELEASE(cache->heap, &cache->records);
    ONR_RELEASE(cache->heap, &cache->active);
}

void onr_cache_start(onr_cache *cache, uint64_t tick) {
    onr_encoder_start(&cache->encoder, tick);
    cache->records.count = EMPTY_RECORDS;
    for (uint32_t rate = 0; rate < cache->baselines.count; rate++) {
        onr_baselines *named = &cache->baselines.items[rate];
        named->count = 1;
        named->deepest = 0;
        named->old_editions = 0;
    }
}

uint32_t onr_cache_add_baseline(onr_cache *cache, uint32_t rate, onr_baseline baseline) {
    onr_baselines *named = &cache->baselines.items[rate];
    ONR_ASSERT(baseline.ages.age > 0);
    for (uint32_t i = 1; i < named->count; i++) {
        const onr_baseline *other = &named->items[i];
        if (onr_same_ages(other->ages, baseline.ages) && other->edition == baseline.edition)
            return i;
    }
    if (named->count == ONR_MAX_BASES) return 0;
    named->items[named->count] = baseline;
    named->deepest = ONR_MAX(named->deepest, (uint32_t)baseline.ages.age + baseline.ages.span);
    if (baseline.edition != onr_coder_newest(cache->coder))
        named->old_editions |= 1U << named->count;
    return named->count++;
}

static uint32_t key_count(const onr_replica *replica) {
    return replica->audience_ticks ? ONR_AUDIENCES : 1;
}

static bool give_keys(onr_cache *cache, onr_replica *replica) {
    uint32_t count = key_count(replica), kind = count > 1, end = cache->rows.count + count;
    if (cache->spare_keys[kind].count > 0) {
        replica->cache_key = cache->spare_keys[kind].items[--cache->spare_keys[kind].count];
    } else if (ONR_RESERVE(cache->heap, &cache->spare_keys[kind], end / count) &&
               ONR_RESERVE(cache->heap, &cache->rows, end) &&
               ONR_RESERVE(cache->heap, &cache->rate_of_key, end)) {
        replica->cache_key = cache->rows.count;
        cache->rows.count = cache->rate_of_key.count = end;
    } else {
        return false;
    }
    for (uint32_t key = replica->cache_key; key < replica->cache_key + count; key++) {
        cache->rows.items[key] = 0;
        cache->rate_of_key.items[key] = (uint16_t)onr_rate_of(cache->rates, onr_class_of(replica));
    }
    return true;
}

static bool activate(onr_cache *cache, onr_replica *replica) {
    if (!replica->cache_key && !give_keys(cache, replica)) return false;
    if (!ONR_PUSH(cache->heap, &cache->active, (onr_active_replica){.replica = replica}))
        return false;
    replica->cache_place = cache->active.count;
    return true;
}

void onr_cache_retire(onr_cache *cache, onr_replica *replica) {
    if (!replica->cache_place) return;
    onr_active_replica last = cache->active.items[--cache->active.count];
    cache->active.items[replica->cache_place - 1] = last;
    last.replica->cache_place = replica->cache_place;
    replica->cache_place = 0;
    for (uint32_t i = 0; i < key_count(replica); i++) cache->rows.items[replica->cache_key + i] = 0;
}

void onr_cache_forget(onr_cache *cache, onr_replica *replica) {
    uint32_t kind = key_count(replica) > 1;
    if (!replica->cache_key) return;
    onr_cache_retire(cache, replica);
    cache->spare_keys[kind].items[cache->spare_keys[kind].count++] = replica->cache_key;
    replica->cache_key = 0;
}

/* Marks the baselines that have the replica's last change, and returns the others. */
static uint32_t mark_rest(const onr_replica *replica, uint64_t rest, const onr_baselines *named,
                          uint32_t wanted, onr_packed *row) {
    for (uint32_t left = wanted; left; left &= left - 1) {
        uint32_t number = onr_lowest_bit(left);
        onr_ages ages = named->items[number].ages;
        bool has_last_change = onr_glides(replica)
                                   ? ages.span > 0 && (uint32_t)ages.age + ages.span <= rest
                                   : ages.age <= rest;
        if (!has_last_change) continue;
        row[number] = ONR_AT_REST;
        wanted &= ~(1U << number);
    }
    return wanted;
}

/* For a history with an entry in every tick that far back. */
static inline onr_basis dense_basis(const onr_history *history, onr_ages ages) {
    return (onr_basis){onr_history_entry(history, ages.age),
                       onr_history_entry(history, (uint32_t)ages.age + ages.span), ages.age,
                       ages.span};
}

/* The coder can do short records without a filter several at once, in the newest edition. Returns
 * the baselines that it leaves. */
static uint32_t encode_together(onr_cache *cache, const onr_replica *replica,
                                const onr_baselines *named, uint32_t wanted, onr_packed *row) {
    const onr_history history = replica->history;
    uint32_t count = 0, taken = wanted & ~named->old_editions;
    onr_basis bases[ONR_MAX_BASES];
    onr_packed records[ONR_MAX_BASES];
    if (onr_history_is_dense(&history, cache->encoder.tick, named->deepest)) {
        for (uint32_t left = taken; left; left &= left - 1)
            bases[count++] = dense_basis(&history, named->items[onr_lowest_bit(left)].ages);
    } else {
        for (uint32_t left = taken; left; left &= left - 1) {
            onr_ages ages = named->items[onr_lowest_bit(left)].ages;
            bases[count] = onr_basis_of(&history, cache->encoder.tick, ages);
            if (!bases[count].older) taken &= ~(left & (0 - left));
            count += bases[count].older != NULL;
        }
    }
    if (count == 0) return wanted;
    bool are_all_packed = onr_encode_packed(cache->coder, onr_class_of(replica), bases, count,
                                            onr_history_entry(&history, 0), records);
    const onr_packed *record = records;
    for (uint32_t left = taken; left; left &= left - 1) row[onr_lowest_bit(left)] = *record++;
    for (uint32_t left = are_all_packed ? 0 : taken; left; left &= left - 1) {
        if (!row[onr_lowest_bit(left)]) taken &= ~(left & (0 - left));
    }
    return wanted & ~taken;
}

static void encode_each(onr_cache *cache, onr_record_key key, const onr_baselines *named,
                        uint32_t wanted, onr_packed *row) {
    for (; wanted; wanted &= wanted - 1) {
        key.baseline = named->items[onr_lowest_bit(wanted)];
        onr_packed record = onr_encode_record(&cache->encoder, &key);
        if (record) onr_learn_from_record(cache->coder, &cache->encoder, &key);
        row[onr_lowest_bit(wanted)] = onr_packed_bits(record) <= ONR_MAX_RECORD_BITS ? record : 0;
    }
}

/* Returns whether any of the baselines lacks the replica's last change. */
static bool fill_row(onr_cache *cache, const onr_replica *replica, uint32_t audience,
                     const onr_baselines *named, uint32_t wanted) {
    uint32_t *place = &cache->rows.items[replica->cache_key + audience];
    /* A row has no place for baseline 0, and none after the last that is wanted. */
    uint32_t first = cache->records.count - 1, end = first + onr_bit_length(wanted);
    wanted &= ~1U;
    *place = 0;
    if (!wanted || !ONR_RESERVE(cache->heap, &cache->records, end)) return false;
    *place = first;
    cache->records.count = end;
    onr_packed *row = cache->records.items + first;
    uint64_t rest = cache->encoder.tick - onr_changed_tick(replica, audience);
    if (rest > 0 && !(wanted = mark_rest(replica, rest, named, wanted, row))) return false;
    if (!replica->audience_ticks) wanted = encode_together(cache, replica, named, wanted, row);
    if (wanted)
        encode_each(cache, (onr_record_key){.replica = replica, .audience = audience}, named,
                    wanted, row);
    return true;
}

void onr_cache_fill(onr_cache *cache, onr_replica *replica, uint32_t rate, const uint32_t *wanted) {
    if (!replica->cache_place && !activate(cache, replica)) return;
    uint64_t tick = cache->encoder.tick;
    bool is_needed = false;
    for (uint32_t audience = 0, count = key_count(replica); audience < count; audience++)
        is_needed |=
            fill_row(cache, replica, audience, &cache->baselines.items[rate], wanted[audience]);
    /* Between a rate's beats nobody names a baseline, so nothing is known of who needs it. */
    is_needed = is_needed || (cache->rates->all.items[rate].last_beat != tick &&
                              tick - replica->history.newest_tick <= cache->window);
    cache->active.items[replica->cache_place - 1] = (onr_active_replica){replica, tick, is_needed};
}

/* Numbers a tick's baselines, and encodes each active replica once for each that is wanted. */
#include "commit/cache.h"

/* The first records are zeros, which is what an entry without records finds for any baseline. */
enum { EMPTY_RECORDS = ONR_MAX_BASES + 1 };

bool onr_cache_open(onr_cache *cache, const onrep_schema *schema) {
    onr_heap *heap = cache->heap;
    if (!onr_encoder_open(&cache->encoder, heap, schema, cache->coder) ||
        !ONR_RESERVE(heap, &cache->baselines, cache->rates->all.count) ||
        !ONR_PUSH(heap, &cache->entries, (onr_cache_entry){0}) ||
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
    ONR_RELEASE(cache->heap, &cache->entries);
    ONR_RELEASE(cache->heap, &cache->spare_ids);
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
        named->has_old_edition = false;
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
    named->has_old_edition |= baseline.edition != onr_coder_newest(cache->coder);
    return named->count++;
}

static bool give_id(onr_cache *cache, onr_replica *replica) {
    if (cache->spare_ids.count > 0) {
        replica->cache_id = cache->spare_ids.items[--cache->spare_ids.count];
    } else if (ONR_RESERVE(cache->heap, &cache->spare_ids, cache->entries.count) &&
               ONR_PUSH(cache->heap, &cache->entries, (onr_cache_entry){0})) {
        replica->cache_id = cache->entries.count - 1;
    } else {
        return false;
    }
    cache->entries.items[replica->cache_id] =
        (onr_cache_entry){.rate = (uint16_t)onr_rate_of(cache->rates, onr_class_of(replica))};
    return true;
}

static bool activate(onr_cache *cache, onr_replica *replica) {
    if (!replica->cache_id && !give_id(cache, replica)) return false;
    if (!ONR_PUSH(cache->heap, &cache->active, (onr_active_replica){.replica = replica}))
        return false;
    replica->cache_place = cache->active.count;
    return true;
}

static void empty_entry(onr_cache_entry *entry) {
    entry->first = entry->view_stride = 0;
}

void onr_cache_retire(onr_cache *cache, onr_replica *replica) {
    if (!replica->cache_place) return;
    onr_active_replica last = cache->active.items[--cache->active.count];
    cache->active.items[replica->cache_place - 1] = last;
    last.replica->cache_place = replica->cache_place;
    replica->cache_place = 0;
    empty_entry(&cache->entries.items[replica->cache_id]);
}

void onr_cache_forget(onr_cache *cache, onr_replica *replica) {
    if (!replica->cache_id) return;
    onr_cache_retire(cache, replica);
    cache->spare_ids.items[cache->spare_ids.count++] = replica->cache_id;
    replica->cache_id = 0;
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
    return (onr_basis){onr_history_frame(history, ages.age),
                       onr_history_frame(history, (uint32_t)ages.age + ages.span), ages.age,
                       ages.span};
}

/* The coder can do short records without a filter several at once. Returns the baselines that it
 * leaves. */
static uint32_t encode_together(onr_cache *cache, const onr_replica *replica,
                                const onr_baselines *named, uint32_t wanted, onr_packed *row) {
    const onr_history history = replica->history;
    uint64_t tick = cache->encoder.tick;
    bool is_dense = onr_history_is_dense(&history, tick, named->deepest);
    onr_basis bases[ONR_MAX_BASES];
    onr_packed records[ONR_MAX_BASES];
    uint8_t numbers[ONR_MAX_BASES];
    uint32_t count = 0, left_over = 0;
    for (uint32_t left = wanted; left; left &= left - 1) {
        uint32_t number = onr_lowest_bit(left);
        const onr_baseline *baseline = &named->items[number];
        bases[count] = is_dense ? dense_basis(&history, baseline->ages)
                                : onr_basis_of(&history, tick, baseline->ages);
        if (!bases[count].older ||
            (named->has_old_edition && baseline->edition != onr_coder_newest(cache->coder))) {
            left_over |= 1U << number;
        } else {
            numbers[count++] = (uint8_t)number;
        }
    }
    if (count == 0) return left_over;
    onr_encode_packed(cache->coder, onr_class_of(replica), bases, count,
                      onr_history_frame(&history, 0), records);
    for (uint32_t i = 0; i < count; i++) {
        row[numbers[i]] = records[i];
        left_over |= (uint32_t)(records[i] == 0) << numbers[i];
    }
    return left_over;
}

/* Returns whether any of the baselines lacks the replica's last change. */
static bool fill_row(onr_cache *cache, const onr_replica *replica, uint32_t view,
                     const onr_baselines *named, uint32_t wanted, onr_packed *row) {
    uint64_t rest = cache->encoder.tick - onr_changed_tick(replica, view);
    if (rest > 0) wanted = mark_rest(replica, rest, named, wanted, row);
    if (!wanted) return false;
    if (!replica->view_ticks) wanted = encode_together(cache, replica, named, wanted, row);
    for (; wanted; wanted &= wanted - 1) {
        onr_record_key key = {replica, view, named->items[onr_lowest_bit(wanted)]};
        onr_packed record = onr_encode_record(&cache->encoder, &key);
        if (record) onr_learn_from_record(cache->coder, &cache->encoder, &key);
        row[onr_lowest_bit(wanted)] = onr_packed_bits(record) <= ONR_MAX_RECORD_BITS ? record : 0;
    }
    return true;
}

void onr_cache_fill(onr_cache *cache, onr_replica *replica, const uint32_t wanted[ONR_VIEWS]) {
    if (!replica->cache_place && !activate(cache, replica)) return;
    onr_active_replica *active = &cache->active.items[replica->cache_place - 1];
    onr_cache_entry *entry = &cache->entries.items[replica->cache_id];
    const onr_baselines *named = &cache->baselines.items[entry->rate];
    uint64_t tick = cache->encoder.tick;
    uint32_t any = (wanted[0] | wanted[1] | wanted[2] | wanted[3]) & ~1U;
    uint32_t width = onr_bit_length(any >> 1), views = replica->view_ticks ? ONR_VIEWS : 1;
    active->filled_tick = tick;
    /* Between a rate's beats nobody names a baseline, so nothing is known of who needs it. */
    active->is_needed = cache->rates->all.items[entry->rate].last_beat != tick &&
                        tick - replica->history.newest_tick <= cache->window;
    if (!any || !ONR_RESERVE(cache->heap, &cache->records, cache->records.count + views * width)) {
        empty_entry(entry);
        return;
    }
    /* A row has no place for baseline 0. */
    entry->first = cache->records.count - 1;
    entry->view_stride = (uint16_t)(views > 1 ? width : 0);
    cache->records.count += views * width;
    for (uint32_t view = 0; view < views; view++) {
        uint32_t of_view = views > 1 ? wanted[view] & ~1U : any;
        onr_packed *row = cache->records.items + entry->first + view * width;
        active->is_needed |= of_view && fill_row(cache, replica, view, named, of_view, row);
    }
}

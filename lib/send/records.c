/* Finds a client's records in the cache, and encodes those that are not there.
 *
 * Most slots have the baseline that the client named for their rate. One operation on the acks says
 * so for 64 of them, and their records are then looked up without touching a slot or an actor. */
#include "send/records.h"

/* About how many bits a batch takes for itself, and for a record beyond the record's own. */
enum { BATCH_COST = 32, GAP_COST = 4, ODD_COST = 32 };

static const onr_rate_baseline *baseline_of(const onr_serving *serving, uint32_t rate) {
    return &serving->remote->baselines.by_rate.items[rate];
}

static bool is_on_beat(const onr_serving *serving, uint32_t rate, uint64_t served_tick) {
    return serving->commit->rates.all.items[rate].last_beat > served_tick;
}

static uint32_t rate_of_slot(const onr_serving *serving, const onr_slot *slot) {
    return onr_rate_of(&serving->commit->rates, onr_slot_class(slot));
}

/* False when memory runs out. Dirty slots then stay dirty, so a later tick makes up for this one.
 */
static bool reserve_records(onr_worker *worker, uint32_t more) {
    return ONR_RESERVE(worker->heap, &worker->plain, worker->plain.count + more) &&
           ONR_RESERVE(worker->heap, &worker->odd, worker->odd.count + more) &&
           ONR_RESERVE(worker->heap, &worker->encoded, worker->encoded.count + more);
}

/* ---- One slot ---- */

static bool owes_rest(const onr_replica *replica, uint64_t changed, onr_ticks known) {
    uint64_t rest = known.newest - changed;
    return onr_glides(replica) && rest < ONR_LONGEST_GLIDE_TICKS && replica->history.count > 1 &&
           onr_low_bits(known.bits, (uint32_t)rest + 1) == 1;
}

/* Whether the client lacks something of the slot in this tick. If it lacks nothing at all, the slot
 * becomes clean. */
static bool needs_record(const onr_serving *serving, uint32_t index, onr_ticks known) {
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, index);
    uint64_t changed = onr_changed_tick(onr_slot_replica(slot), slot->view);
    if (changed > known.newest) return true;
    if (owes_rest(onr_slot_replica(slot), changed, known))
        return known.newest < serving->commit->tick;
    /* One that changed in this tick stays dirty, so that the next need not mark it again. */
    if (changed < serving->commit->tick)
        onr_mark_clean(&serving->remote->acks, index, known.newest);
    return false;
}

/* Once no baseline can reach back before its anchor, the acks' bits alone speak for the slot. */
static void outgrow_anchor(const onr_serving *serving, uint32_t index, uint64_t floor) {
    onr_remote *remote = serving->remote;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_slot_acks *own = &remote->acks.slots.items[index];
    uint32_t id = onr_slot_replica(slot)->cache_id;
    if (own->unconfirmed || own->anchor_tick > floor || !id) return;
    remote->cache_keys.items[index] = id * ONR_VIEWS + slot->view;
    onr_note_mature(&remote->acks, index);
}

/* The batch's own baseline saves naming one, and the rate's is in the cache. */
static onr_ages choose_ages(const onr_serving *serving, uint32_t index, onr_ages of_rate,
                            onr_ticks known) {
    const onr_tracker *acks = &serving->remote->acks;
    onr_ages plain = onr_plain_ages(serving->remote);
    if (!acks->slots.items[index].unconfirmed) {
        if (onr_knows_baseline(acks, index, plain)) return plain;
        if (onr_knows_baseline(acks, index, of_rate)) return of_rate;
    }
    return onr_best_ages(known, serving->commit->tick, serving->commit->window);
}

static void encode_privately(const onr_serving *serving, const onr_slot *slot, onr_record *record) {
    onr_worker *worker = serving->worker;
    onr_record_key key = {
        onr_slot_replica(slot), slot->view, {record->ages, serving->remote->baselines.edition}};
    record->is_private = true;
    record->packed = onr_encode_record(&worker->encoder, &key);
    if (record->packed) {
        worker->encoded.items[worker->encoded.count++] = key;
    } else if (record->ages.age > 0) {
        record->ages = key.baseline.ages = (onr_ages){0, 0};
        record->packed = onr_encode_record(&worker->encoder, &key);
    }
}

/* Returns the bits that it adds. The worker's lists have room. */
static uint32_t add_record(const onr_serving *serving, uint32_t index) {
    onr_remote *remote = serving->remote;
    const onr_cache *cache = &serving->commit->cache;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_rate_baseline *named = baseline_of(serving, rate_of_slot(serving, slot));
    onr_ticks known = onr_known_ticks(&remote->acks, index);
    outgrow_anchor(serving, index, named->floor);
    if (!needs_record(serving, index, known)) return 0;
    onr_record record = {.slot = index & ONR_MAX_RECORD_SLOT,
                         .names_anchor = remote->acks.slots.items[index].unconfirmed > 0,
                         .ages = choose_ages(serving, index, named->ages, known)};
    if (named->number && onr_same_ages(record.ages, named->ages)) {
        onr_cache_entry entry = cache->entries.items[onr_slot_replica(slot)->cache_id];
        record.packed = onr_cached_record(cache, entry, slot->view, named->number);
    }
    if (onr_packed_bits(record.packed) == 0) encode_privately(serving, slot, &record);
    uint32_t bits = onr_packed_bits(record.packed);
    if (bits > ONR_MAX_RECORD_BITS) onr_need_anchor(serving->worker->heap, remote, index);
    if (bits == 0 || bits > ONR_MAX_RECORD_BITS) return 0;
    bool is_plain = !record.names_anchor && onr_same_ages(record.ages, onr_plain_ages(remote));
    onr_records *list = is_plain ? &serving->worker->plain : &serving->worker->odd;
    list->items[list->count++] = record;
    return bits + (is_plain ? GAP_COST : ODD_COST);
}

bool onr_is_record_due(onr_serving *serving, uint32_t index, uint64_t served_tick,
                       uint32_t flight_ticks) {
    const onr_tracker *acks = &serving->remote->acks;
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, index);
    uint64_t now = serving->commit->tick;
    uint64_t changed = onr_changed_tick(onr_slot_replica(slot), slot->view);
    if (!is_on_beat(serving, rate_of_slot(serving, slot), served_tick)) return false;
    if (changed == now) return acks->slots.items[index].anchor_tick < now;
    uint64_t since_sent = (uint32_t)now - acks->slots.items[index].sent_tick;
    bool is_on_its_way = since_sent <= flight_ticks && changed + since_sent <= now &&
                         acks->acked.newest + since_sent < now;
    return !is_on_its_way && needs_record(serving, index, onr_known_ticks(acks, index));
}

void onr_take_record(onr_serving *serving, uint32_t index) {
    onr_tracker *acks = &serving->remote->acks;
    onr_worker *worker = serving->worker;
    bool is_first = worker->plain.count + worker->odd.count == 0;
    if (!(onr_candidates_in(onr_word_of(acks, index)) & onr_slot_bit(index)) ||
        !reserve_records(worker, 1)) {
        return;
    }
    uint32_t bits = add_record(serving, index);
    if (bits == 0) return;
    onr_note_chosen(acks, index);
    serving->payload_bits += bits + (is_first ? BATCH_COST : 0);
}

/* ---- All that are due ---- */

/* Fills in the worker's `known` for one word of slots. */
static void find_known(const onr_serving *serving, uint32_t at) {
    const onr_remote *remote = serving->remote;
    uint64_t mature = ~remote->acks.words.items[at].young;
    for (uint32_t rate = 0; rate < remote->baselines.by_rate.count; rate++) {
        const onr_rate_baseline *named = baseline_of(serving, rate);
        serving->worker->known.items[rate] =
            named->number ? mature & onr_slots_with_baseline(&remote->acks, at, named->ages) : 0;
    }
}

/* Takes the plain records of these slots from the cache, for as long as it has them. Returns the
 * slots that are left. */
static uint64_t take_cached_run(const onr_serving *serving, uint32_t at, uint64_t slots,
                                uint64_t *bits) {
    const onr_cache *cache = &serving->commit->cache;
    const uint32_t *keys = serving->remote->cache_keys.items + (size_t)at * 64;
    const onr_cache_entry *entries = cache->entries.items;
    const onr_rate_baseline *named = baseline_of(serving, 0);
    const onr_packed *records = cache->records.items + named->number;
    uint64_t known = serving->worker->known.items[0], sum = 0;
    onr_records *plain = &serving->worker->plain;
    onr_record *next = plain->items + plain->count, model = {.ages = named->ages};
    for (; known & slots & (0 - slots); slots &= slots - 1) {
        uint32_t index = onr_lowest_bit(slots), key = keys[index];
        onr_cache_entry entry = entries[key / ONR_VIEWS];
        if (entry.rate != 0) break;
        model.packed = records[entry.first + key % ONR_VIEWS * entry.view_stride];
        if (onr_packed_bits(model.packed) == 0) break;
        model.slot = (at * 64 + index) & ONR_MAX_RECORD_SLOT;
        sum += onr_packed_bits(model.packed) + GAP_COST;
        *next++ = model;
    }
    plain->count = (uint32_t)(next - plain->items);
    *bits += sum;
    return slots;
}

/* Any slot that is not in such a run. Returns the bits that it adds. */
static uint32_t take_other_record(const onr_serving *serving, uint32_t index,
                                  uint64_t served_tick) {
    onr_remote *remote = serving->remote;
    const onr_cache *cache = &serving->commit->cache;
    const uint64_t *known = serving->worker->known.items;
    uint64_t bit = onr_slot_bit(index);
    if (onr_word_of(&remote->acks, index)->young & bit) {
        uint32_t rate = rate_of_slot(serving, onr_slot_at(&remote->slots, index));
        return is_on_beat(serving, rate, served_tick) ? add_record(serving, index) : 0;
    }
    uint32_t key = remote->cache_keys.items[index];
    onr_cache_entry entry = cache->entries.items[key / ONR_VIEWS];
    const onr_rate_baseline *named = baseline_of(serving, entry.rate);
    if (!is_on_beat(serving, entry.rate, served_tick)) return 0;
    if (!(known[entry.rate] & bit)) return add_record(serving, index);
    onr_packed packed = onr_cached_record(cache, entry, key % ONR_VIEWS, named->number);
    if (packed == ONR_AT_REST) {
        onr_mark_clean(&remote->acks, index, serving->commit->tick - named->ages.age);
        return 0;
    }
    if (!packed || known[0] & bit) return add_record(serving, index);
    onr_records *odd = &serving->worker->odd;
    odd->items[odd->count++] =
        (onr_record){.packed = packed, .slot = index & ONR_MAX_RECORD_SLOT, .ages = named->ages};
    return onr_packed_bits(packed) + ODD_COST;
}

bool onr_take_all_records(onr_serving *serving, uint64_t served_tick, uint64_t most_bytes) {
    const onr_tracker *acks = &serving->remote->acks;
    onr_worker *worker = serving->worker;
    uint64_t bits = 0;
    ONR_EACH_ACTIVE_WORD(at, acks) {
        uint64_t slots = onr_candidates_in(&acks->words.items[at]);
        if (!slots) continue;
        if (!reserve_records(worker, 64)) break;
        find_known(serving, at);
        for (; (slots = take_cached_run(serving, at, slots, &bits)) != 0; slots &= slots - 1)
            bits += take_other_record(serving, at * 64 + onr_lowest_bit(slots), served_tick);
        if (bits > 0 && (bits + BATCH_COST) / 8 > most_bytes) {
            worker->plain.count = worker->odd.count = worker->encoded.count = 0;
            return false;
        }
    }
    serving->payload_bits += bits > 0 ? bits + BATCH_COST : 0;
    return true;
}

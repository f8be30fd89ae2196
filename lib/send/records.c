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

void onr_forget_records(const onr_serving *serving) {
    onr_chosen *chosen = &serving->worker->chosen;
    if (chosen->plain_count > 0) {
        ONR_EACH_ACTIVE_WORD(at, &serving->remote->acks) chosen->words.items[at] = 0;
    }
    chosen->plain_count = chosen->odd.count = 0;
}

/* Returns the bits that it adds. Short of memory the slot stays dirty, for a later tick. */
static uint32_t choose_odd(onr_worker *worker, onr_odd_record record) {
    if (!ONR_PUSH(worker->heap, &worker->chosen.odd, record)) return 0;
    return onr_packed_bits(record.packed) + ODD_COST;
}

/* ---- One slot ---- */

static bool owes_rest(const onr_serving *serving, const onr_replica *replica, uint64_t changed,
                      onr_ticks known) {
    uint64_t rest = known.newest - changed;
    return onr_glides(replica) && rest < onr_longest_glide_of(serving, replica) &&
           replica->history.count > 1 &&
           onr_low_bits(known.bits, (uint32_t)ONR_MIN(rest, ONR_MAX_SPAN) + 1) == 1;
}

/* Whether the client lacks something of the slot in this tick. If it lacks nothing at all, the slot
 * becomes clean. */
static bool needs_record(const onr_serving *serving, uint32_t index, onr_ticks known) {
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, index);
    uint64_t changed = onr_changed_tick(onr_slot_replica(slot), slot->audience);
    if (changed > known.newest) return true;
    if (owes_rest(serving, onr_slot_replica(slot), changed, known))
        return known.newest < serving->commit->tick;
    /* One that changed in this tick stays dirty, so that the next need not mark it again. */
    if (changed < serving->commit->tick)
        onr_mark_clean(&serving->remote->acks, index, known.newest);
    return false;
}

/* Once no baseline can reach back before its anchor, the acks' bits alone speak for the slot. */
static void outgrow_anchor(const onr_serving *serving, uint32_t index, uint32_t rate) {
    onr_remote *remote = serving->remote;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_slot_acks *own = &remote->acks.slots.items[index];
    uint32_t key = onr_cache_key(onr_slot_replica(slot), slot->audience);
    if (own->unconfirmed || own->anchor_tick > baseline_of(serving, rate)->floor || !key) return;
    remote->cache_keys.items[index] = key;
    onr_note_mature(&remote->acks, index, rate != 0);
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

static void encode_privately(const onr_serving *serving, const onr_slot *slot,
                             onr_odd_record *record) {
    onr_worker *worker = serving->worker;
    onr_record_key key = {
        onr_slot_replica(slot), slot->audience, {record->ages, serving->remote->baselines.edition}};
    if (onr_request_by_key(&worker->encoder, &key, &record->packed)) {
        (void)ONR_PUSH(worker->heap, &worker->encoded, key);
    } else {
        record->ages = key.baseline.ages = (onr_ages){0, 0};
        onr_request_by_key(&worker->encoder, &key, &record->packed);
    }
    onr_finish_records(&worker->encoder);
}

/* Returns the bits that it adds. */
static uint32_t add_record(const onr_serving *serving, uint32_t index) {
    onr_remote *remote = serving->remote;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    uint32_t rate = rate_of_slot(serving, slot);
    const onr_rate_baseline *named = baseline_of(serving, rate);
    onr_ticks known = onr_known_ticks(&remote->acks, index);
    outgrow_anchor(serving, index, rate);
    if (!needs_record(serving, index, known)) return 0;
    onr_odd_record record = {.slot = index,
                             .ages = choose_ages(serving, index, named->ages, known),
                             .names_anchor = remote->acks.slots.items[index].unconfirmed > 0};
    if (named->number && onr_same_ages(record.ages, named->ages)) {
        uint32_t key = onr_cache_key(onr_slot_replica(slot), slot->audience);
        record.packed = onr_cached_records(&serving->commit->cache, named->number)[key];
    }
    if (onr_packed_bits(record.packed) == 0) encode_privately(serving, slot, &record);
    uint32_t bits = onr_packed_bits(record.packed);
    if (bits > ONR_MAX_RECORD_BITS) onr_need_anchor(serving->worker->heap, remote, index);
    if (bits == 0 || bits > ONR_MAX_RECORD_BITS) return 0;
    if (record.names_anchor || !onr_same_ages(record.ages, onr_plain_ages(remote)))
        return choose_odd(serving->worker, record);
    onr_choose_plain(&serving->worker->chosen, index, record.packed);
    return bits + GAP_COST;
}

bool onr_is_record_due(onr_serving *serving, uint32_t index, uint64_t served_tick,
                       uint32_t flight_ticks) {
    const onr_tracker *acks = &serving->remote->acks;
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, index);
    uint64_t now = serving->commit->tick;
    uint64_t changed = onr_changed_tick(onr_slot_replica(slot), slot->audience);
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
    bool is_first = onr_chosen_count(&worker->chosen) == 0;
    if (!(onr_candidates_in(onr_word_of(acks, index)) & onr_slot_bit(index)) ||
        !onr_reserve_chosen(worker, acks->words.count)) {
        return;
    }
    uint32_t bits = add_record(serving, index);
    if (bits == 0) return;
    onr_note_chosen(acks, index);
    serving->payload_bits += bits + (is_first ? BATCH_COST : 0);
}

/* ---- All that are due ---- */

/* Those of a word's slots that are not young, and have the baseline that the cache has for the
 * rate.
 */
static inline uint64_t slots_in_cache(const onr_serving *serving, uint32_t at, uint32_t rate) {
    const onr_tracker *acks = &serving->remote->acks;
    const onr_rate_baseline *named = baseline_of(serving, rate);
    if (!named->number) return 0;
    return ~acks->words.items[at].young & onr_slots_with_baseline(acks, at, named->ages);
}

/* Chooses as plain those of these slots that the cache has a record for, and returns them. */
static uint64_t take_cached_records(const onr_serving *serving, uint32_t at, uint64_t slots,
                                    uint64_t *bits) {
    const onr_cache *cache = &serving->commit->cache;
    const uint32_t *keys = serving->remote->cache_keys.items + (size_t)at * 64;
    if (!slots) return 0;
    const onr_packed *records = onr_cached_records(cache, baseline_of(serving, 0)->number);
    onr_chosen *chosen = &serving->worker->chosen;
    onr_packed *by_slot = chosen->by_slot.items + (size_t)at * 64;
    uint32_t sum = 0;
    for (uint64_t left = slots; left; left &= left - 1) {
        size_t index = onr_lowest_bit(left);
        onr_packed record = by_slot[index] = records[keys[index]];
        sum += onr_packed_bits(record);
        if (onr_packed_bits(record) == 0) slots ^= (uint64_t)1 << index;
    }
    uint32_t count = onr_count_bits(slots);
    chosen->words.items[at] = slots;
    chosen->plain_count += count;
    *bits += sum + count * GAP_COST;
    return slots;
}

/* Any other slot that is due. Returns the bits that it adds. */
static uint32_t take_other_record(const onr_serving *serving, uint32_t index,
                                  uint64_t served_tick) {
    onr_remote *remote = serving->remote;
    const onr_cache *cache = &serving->commit->cache;
    uint64_t bit = onr_slot_bit(index);
    if (onr_word_of(&remote->acks, index)->young & bit) {
        uint32_t rate = rate_of_slot(serving, onr_slot_at(&remote->slots, index));
        return is_on_beat(serving, rate, served_tick) ? add_record(serving, index) : 0;
    }
    uint32_t key = remote->cache_keys.items[index], rate = cache->rate_of_key.items[key];
    if (!is_on_beat(serving, rate, served_tick)) return 0;
    if (!(slots_in_cache(serving, index / 64, rate) & bit)) return add_record(serving, index);
    const onr_rate_baseline *named = baseline_of(serving, rate);
    onr_packed packed = onr_cached_records(cache, named->number)[key];
    if (packed == ONR_AT_REST) {
        onr_mark_clean(&remote->acks, index, serving->commit->tick - named->ages.age);
        return 0;
    }
    if (!packed || slots_in_cache(serving, index / 64, 0) & bit) return add_record(serving, index);
    return choose_odd(serving->worker, (onr_odd_record){packed, index, named->ages, false});
}

bool onr_take_all_records(onr_serving *serving, uint64_t served_tick, uint64_t most_bytes) {
    const onr_tracker *acks = &serving->remote->acks;
    uint64_t bits = 0;
    /* Without memory, dirty slots stay dirty, so a later tick makes up for this one. */
    if (!onr_reserve_chosen(serving->worker, acks->words.count)) return true;
    ONR_EACH_ACTIVE_WORD(at, acks) {
        const onr_ack_word *word = &acks->words.items[at];
        uint64_t slots = onr_candidates_in(word);
        if (!slots) continue;
        uint64_t cached = slots & ~word->slow & slots_in_cache(serving, at, 0);
        for (slots ^= take_cached_records(serving, at, cached, &bits); slots; slots &= slots - 1)
            bits += take_other_record(serving, at * 64 + onr_lowest_bit(slots), served_tick);
        if (bits > 0 && (bits + BATCH_COST) / 8 > most_bytes) {
            onr_forget_records(serving);
            serving->worker->encoded.count = serving->worker->first_encoded;
            return false;
        }
    }
    serving->payload_bits += bits > 0 ? bits + BATCH_COST : 0;
    return true;
}

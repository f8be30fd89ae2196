/* Finds a client's records in the cache, and encodes those that are not there.
 *
 * Most slots have the baseline that the client named for their rate. One operation on the acks says
 * so for 64 of them, and their records are then looked up without touching a slot or an actor. */
#include "send/records.h"

/* About how many bits a batch takes for itself, and for a record beyond the record's own. */
enum { BATCH_COST = 32, GAP_COST = 4, ODD_COST = 24 };

static const onr_rate_baseline *baseline_of(const onr_serving *serving, uint32_t rate) {
    return &serving->remote->baselines.by_rate.items[rate];
}

static bool is_on_beat(const onr_serving *serving, uint32_t rate, uint64_t served_tick) {
    return serving->commit->rates.all.items[rate].last_beat > served_tick;
}

static uint32_t rate_of_slot(const onr_serving *serving, const onr_slot *slot) {
    return onr_rate_of(&serving->commit->rates, onr_slot_class(slot));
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
    onr_note_mature(&remote->acks, index);
    if (serving->commit->rates.all.count == 1) return;
    uint64_t *slow = &remote->slow_slots.items[index / 64];
    *slow = (*slow & ~onr_slot_bit(index)) | (rate ? onr_slot_bit(index) : 0);
}

/* The rate's baseline is in the cache, and either of these two has a section. */
static onr_ages choose_ages(const onr_serving *serving, uint32_t index, onr_ages of_rate,
                            onr_ticks known) {
    const onr_tracker *acks = &serving->remote->acks;
    onr_ages plain = onr_plain_ages(serving->remote);
    /* Under a short budget, most slots were last sent before either. */
    uint64_t age = acks->tick - known.newest;
    if (!acks->slots.items[index].unconfirmed) {
        if (age <= of_rate.age && onr_knows_baseline(acks, index, of_rate)) return of_rate;
        if (age <= plain.age && onr_knows_baseline(acks, index, plain)) return plain;
    }
    return onr_best_ages(known, serving->commit->tick, serving->commit->window);
}

static onr_record_key key_of_record(const onr_serving *serving, uint32_t index) {
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, index);
    return (onr_record_key){
        onr_slot_replica(slot),
        slot->audience,
        {serving->worker->chosen.oddities.items[index].ages, serving->remote->baselines.edition}};
}

/* Leaves the record's place and its oddity among the chosen ones, but puts it in no list yet. */
static bool prepare_record(const onr_serving *serving, uint32_t index) {
    onr_remote *remote = serving->remote;
    onr_worker *worker = serving->worker;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    uint32_t rate = rate_of_slot(serving, slot);
    const onr_rate_baseline *named = baseline_of(serving, rate);
    onr_ticks known = onr_known_ticks(&remote->acks, index);
    if (onr_word_of(&remote->acks, index)->young & onr_slot_bit(index))
        outgrow_anchor(serving, index, rate);
    if (!needs_record(serving, index, known)) return false;
    onr_packed *record = &worker->chosen.records.items[index];
    onr_oddity *odd = &worker->chosen.oddities.items[index];
    *odd = (onr_oddity){.ages = choose_ages(serving, index, named->ages, known),
                        .names_anchor = remote->acks.slots.items[index].unconfirmed > 0};
    if (named->number && onr_same_ages(odd->ages, named->ages)) {
        uint32_t key = onr_cache_key(onr_slot_replica(slot), slot->audience);
        *record = onr_cached_records(&serving->commit->cache, named->number)[key];
        if (onr_packed_bits(*record) > 0) return true;
    }
    onr_record_key key = key_of_record(serving, index);
    odd->is_private = onr_request_record(&worker->encoder, &key, record);
    if (odd->is_private) return true;
    odd->ages = key.baseline.ages = (onr_ages){0, 0};
    return onr_request_record(&worker->encoder, &key, record);
}

/* Puts a finished record in its list, and returns the bits that it adds. One for which memory ran
 * out stays dirty, for a later tick. */
static uint32_t choose_record(const onr_serving *serving, uint32_t index) {
    onr_worker *worker = serving->worker;
    onr_chosen *chosen = &worker->chosen;
    onr_oddity odd = chosen->oddities.items[index];
    uint32_t bits = onr_packed_bits(chosen->records.items[index]);
    if (odd.is_private)
        (void)ONR_PUSH(worker->heap, &worker->encoded, key_of_record(serving, index));
    if (bits > ONR_MAX_RECORD_BITS) onr_need_anchor(worker->heap, serving->remote, index);
    if (bits == 0 || bits > ONR_MAX_RECORD_BITS) return 0;
    uint32_t list = odd.names_anchor ? ONR_ODD_LIST : onr_find_section(chosen, odd.ages);
    onr_choose(chosen, list, index / 64, onr_slot_bit(index), 1);
    return bits + (list == ONR_ODD_LIST ? ODD_COST : GAP_COST);
}

/* Opens a section for each rate that has a baseline in this tick, as far as there is room. */
static void open_sections(const onr_serving *serving) {
    for (uint32_t rate = 0; rate < serving->remote->baselines.by_rate.count; rate++) {
        onr_ages ages = baseline_of(serving, rate)->ages;
        if (ages.age > 0) onr_open_section(&serving->worker->chosen, ages);
    }
}

static inline bool is_record_due(onr_serving *serving, uint32_t index, uint64_t served_tick,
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

uint64_t onr_due_records(onr_serving *serving, uint32_t word, uint64_t served_tick,
                         uint32_t flight_ticks) {
    uint64_t due = onr_candidates_in(&serving->remote->acks.words.items[word]);
    for (uint64_t left = due; left; left &= left - 1) {
        if (!is_record_due(serving, word * 64 + onr_lowest_bit(left), served_tick, flight_ticks))
            due ^= left & (0 - left);
    }
    return due;
}

bool onr_prepare_record(onr_serving *serving, uint32_t index) {
    const onr_ack_word *word = onr_word_of(&serving->remote->acks, index);
    if (serving->worker->chosen.section_count == 0) open_sections(serving);
    return word->dirty & ~word->paused & onr_slot_bit(index) && prepare_record(serving, index);
}

void onr_take_record(onr_serving *serving, uint32_t index) {
    bool is_first = serving->worker->chosen.count == 0;
    uint32_t bits = choose_record(serving, index);
    if (bits == 0) return;
    onr_note_chosen(&serving->remote->acks, index);
    serving->payload_bits += bits + (is_first ? BATCH_COST : 0);
}

/* ---- All that are due ---- */

/* A rate whose records the cache has for this client. */
typedef struct cached_rate {
    const onr_packed *records; /* by key */
    onr_baseline_rows rows;
    onr_ages ages;
    uint32_t rate, list;
} cached_rate;

typedef struct taking {
    const onr_serving *serving;
    uint64_t served_tick;
    uint64_t bits;
    cached_rate rates[ONR_MAX_LISTS];
    uint32_t rate_count;
    bool has_slow_beat;         /* some rate other than 0 is due */
    const uint64_t *slow_slots; /* NULL if there is no such rate */
    uint32_t prepared[ONR_MOST_PREPARED], prepared_count;
} taking;

static void find_cached_rates(taking *all) {
    const onr_serving *serving = all->serving;
    if (serving->remote->acks.slots.count == 0) return; /* its acks have no rows yet */
    for (uint32_t rate = 0; rate < serving->remote->baselines.by_rate.count; rate++) {
        const onr_rate_baseline *named = baseline_of(serving, rate);
        if (!is_on_beat(serving, rate, all->served_tick)) continue;
        all->has_slow_beat |= rate > 0;
        uint32_t list = onr_find_section(&serving->worker->chosen, named->ages);
        if (!named->number || list == ONR_ODD_LIST || all->rate_count == ONREP_COUNT(all->rates))
            continue;
        all->rates[all->rate_count++] = (cached_rate){
            onr_cached_records(&serving->commit->cache, named->number),
            onr_rows_of(&serving->remote->acks, named->ages), named->ages, rate, list};
    }
}

/* Of a word's slots that are not young, and whose rates are not 0. */
static uint64_t slots_of_rate(const onr_serving *serving, uint32_t at, uint64_t slots,
                              uint32_t rate) {
    const uint32_t *keys = serving->remote->cache_keys.items + (size_t)at * 64;
    for (uint64_t left = serving->commit->rates.all.count > 2 ? slots : 0; left; left &= left - 1) {
        if (serving->commit->cache.rate_of_key.items[keys[onr_lowest_bit(left)]] != rate)
            slots ^= left & (0 - left);
    }
    return slots;
}

/* Of slots whose records cannot be sent, marks those at rest as clean, and returns the others. */
static ONR_NEVER_INLINE uint64_t settle_unusual(const taking *all, const cached_rate *of,
                                                uint32_t at, uint64_t unusual) {
    onr_tracker *acks = &all->serving->remote->acks;
    for (uint64_t left = unusual; left; left &= left - 1) {
        uint32_t index = at * 64 + onr_lowest_bit(left);
        if (all->serving->worker->chosen.records.items[index] != ONR_AT_REST) continue;
        onr_mark_clean(acks, index, acks->tick - of->ages.age);
        unusual ^= onr_slot_bit(index);
    }
    return unusual;
}

/* Takes those of a word's slots that have the rate's baseline, and returns those that need nothing
 * more: they have their record, or are at rest. */
static ONR_ALWAYS_INLINE uint64_t take_cached_records(taking *all, const cached_rate *of,
                                                      uint32_t at, uint64_t slots) {
    onr_chosen *chosen = &all->serving->worker->chosen;
    onr_packed *by_slot = chosen->records.items + (size_t)at * 64;
    const onr_packed *by_key = of->records;
    const uint32_t *keys = all->serving->remote->cache_keys.items + (size_t)at * 64;
    uint64_t unusual = 0;
    uint32_t total = 0;
    slots &= onr_slots_with_baseline(of->rows, at);
    for (uint64_t left = slots; left; left &= left - 1) {
        size_t index = onr_lowest_bit(left);
        uint32_t bits = onr_packed_bits(by_slot[index] = by_key[keys[index]]);
        bool is_usual = bits - 1 < ONR_MAX_RECORD_BITS;
        if (ONR_SELDOM(!is_usual)) unusual |= left & (0 - left);
        total += is_usual ? bits : 0;
    }
    uint32_t count = onr_count_bits(slots ^ unusual);
    onr_choose(chosen, of->list, at, slots ^ unusual, count);
    all->bits += total + count * GAP_COST;
    return unusual ? slots ^ settle_unusual(all, of, at, unusual) : slots;
}

static void take_prepared_records(taking *all) {
    onr_finish_records(&all->serving->worker->encoder);
    for (uint32_t i = 0; i < all->prepared_count; i++)
        all->bits += choose_record(all->serving, all->prepared[i]);
    all->prepared_count = 0;
}

static ONR_NEVER_INLINE void take_each(taking *all, uint32_t at, uint64_t slots) {
    const onr_serving *serving = all->serving;
    for (; slots; slots &= slots - 1) {
        uint32_t index = at * 64 + onr_lowest_bit(slots);
        uint32_t rate = rate_of_slot(serving, onr_slot_at(&serving->remote->slots, index));
        if (!is_on_beat(serving, rate, all->served_tick) || !prepare_record(serving, index))
            continue;
        all->prepared[all->prepared_count++] = index;
        if (all->prepared_count == ONR_MOST_PREPARED) take_prepared_records(all);
    }
}

static ONR_ALWAYS_INLINE void take_word(taking *all, uint32_t at) {
    const onr_ack_word *word = &all->serving->remote->acks.words.items[at];
    uint64_t slots = onr_candidates_in(word), mature = slots & ~word->young;
    uint64_t slow = all->slow_slots ? mature & all->slow_slots[at] : 0;
    if (!all->has_slow_beat) slots ^= slow;
    for (const cached_rate *of = all->rates; of < all->rates + all->rate_count; of++) {
        uint64_t own = of->rate ? slots_of_rate(all->serving, at, slow, of->rate) : mature ^ slow;
        slots ^= take_cached_records(all, of, at, own);
    }
    if (slots) take_each(all, at, slots);
}

static bool fits(const taking *all, uint64_t most_bytes) {
    return (all->bits + BATCH_COST) / 8 <= most_bytes || all->bits == 0;
}

static ONR_ALWAYS_INLINE void take_words(taking *all, uint64_t most_bytes) {
    ONR_EACH_DIRTY_WORD(at, &all->serving->remote->acks) {
        take_word(all, at);
        if (!fits(all, most_bytes)) return;
    }
}

static ONR_NEVER_INLINE ONR_SIMD void take_words_quickly(taking *all, uint64_t most_bytes) {
    take_words(all, most_bytes);
}

static ONR_NEVER_INLINE void take_words_portably(taking *all, uint64_t most_bytes) {
    take_words(all, most_bytes);
}

bool onr_take_all_records(onr_serving *serving, uint64_t served_tick, uint64_t most_bytes) {
    const onr_tracker *acks = &serving->remote->acks;
    onr_worker *worker = serving->worker;
    taking all;
    all.serving = serving;
    all.served_tick = served_tick;
    all.bits = all.rate_count = all.prepared_count = 0;
    all.has_slow_beat = false;
    all.slow_slots =
        serving->commit->rates.all.count > 1 ? serving->remote->slow_slots.items : NULL;
    /* Without memory, dirty slots stay dirty, so a later tick makes up for this one. */
    if (!onr_reserve_chosen(worker->heap, &worker->chosen, acks)) return true;
    open_sections(serving);
    find_cached_rates(&all);
    (onr_can_use_simd() ? take_words_quickly : take_words_portably)(&all, most_bytes);
    if (all.prepared_count > 0) take_prepared_records(&all);
    if (!fits(&all, most_bytes)) {
        onr_forget_chosen(&worker->chosen);
        worker->encoded.count = worker->first_encoded;
        return false;
    }
    serving->payload_bits += all.bits > 0 ? all.bits + BATCH_COST : 0;
    return true;
}

/* Finds a client's dirty slots, and encodes each once for all the clients with the same basis. */
#include "replicate/records.h"

#include "replicate/forecast.h"
#include "replicate/slots.h"
#include "replicate/snapshots.h"
#include "replicate/steady.h"

/* False when memory runs out. */
static bool make_scratch(onr_sender *sender, const onr_remote *remote) {
    onr_heap *heap = sender->work->heap;
    uint32_t slots = remote->slots.count;
    return ONR_RESERVE(heap, &sender->records, slots) &&
           ONR_RESERVE(heap, &sender->ranking, slots) &&
           ONR_RESERVE(heap, &sender->by_slot, slots) &&
           ONR_RESERVE(heap, &sender->chosen, remote->words.count);
}

static bool knows_at(const onr_sender *sender, const onr_slot *slot, onr_ages ages) {
    return ages.age > 0 &&
           onr_knows_both(slot->known_tick, slot->known_bits, sender->tick - ages.age, ages.span);
}

static void take_rest(onr_remote *remote, uint32_t index) {
    const onr_slot_word *word = &remote->words.items[index / 64];
    if ((word->steady & word->dirty) >> index % 64 & 1) onr_clear_dirty(remote, index);
}

/* Chooses every record in the tray, and returns their cost. */
static uint64_t empty_tray(onr_sender *sender, onr_remote *remote, const onr_tray *tray) {
    const onr_ready_record *ready = sender->ready.items;
    const onr_packed *forecasts = sender->forecasts.items;
    uint64_t *chosen = sender->chosen.items, cost = 0;
    onr_packed *by_slot = sender->by_slot.items;
    for (size_t i = tray->first, end = onr_tray_end(tray); i < end; i++) {
        onr_packed record = forecasts[ready[i].code];
        uint32_t index = ready[i].slot;
        if (record) {
            chosen[index / 64] |= (uint64_t)1 << index % 64;
            by_slot[index] = record;
            cost += onr_packed_bits(record) + ONR_GAP_COST;
        } else if (ready[i].code == ONR_AT_REST) {
            take_rest(remote, index);
        }
    }
    return cost;
}

/* Keeps the choice of only the steady slots, and lists the other dirty ones. Returns whether any
 * stays chosen. */
static bool list_other_records(onr_sender *sender, onr_remote *remote, uint64_t *cost) {
    onr_record *records = sender->records.items;
    uint32_t count = 0;
    bool has_chosen = false;
    ONR_EACH_DIRTY_WORD(at, remote) {
        onr_slot_word *word = &remote->words.items[at];
        uint64_t offered = sender->chosen.items[at], chosen = offered & word->steady & word->dirty;
        for (uint64_t bits = offered ^ chosen; bits; bits &= bits - 1)
            *cost -= onr_packed_bits(sender->by_slot.items[at * 64 + onr_lowest_bit(bits)]) +
                     ONR_GAP_COST;
        for (uint64_t bits = word->dirty ^ chosen; bits; bits &= bits - 1)
            records[count++].slot = at * 64 + onr_lowest_bit(bits);
        sender->chosen.items[at] = chosen;
        word->clean &= ~chosen;
        has_chosen |= chosen != 0;
    }
    sender->records.count = count;
    return has_chosen;
}

void onr_list_steady_records(onr_sender *sender, onr_remote *remote) {
    ONR_EACH_DIRTY_WORD(at, remote) {
        for (uint64_t *bits = &sender->chosen.items[at]; *bits; *bits &= *bits - 1) {
            uint32_t index = at * 64 + onr_lowest_bit(*bits);
            onr_wake_slot(remote, index);
            sender->records.items[sender->records.count++] =
                (onr_record){.packed = sender->by_slot.items[index], .slot = index};
        }
    }
}

/* A class with a lower rate is sent on the same ticks to every client, so they share its records.
 */
static bool is_on_beat(const onr_sender *sender, const onr_remote *remote, const onr_class *type) {
    if (onr_is_full_rate(sender, type)) return true;
    double beats = type->desc->update_rate / sender->work->tick_rate;
    return (uint64_t)((double)sender->tick * beats) !=
           (uint64_t)((double)remote->framed_tick * beats);
}

static bool is_due(const onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    onr_wake_slot(remote, index);
    if (slot->flags & ONR_SLOT_NEEDS_ANCHOR || slot->anchor_tick == sender->tick) return false;
    if (onr_changed_tick(slot->replica, slot->view) <= slot->known_tick && !onr_owes_rest(slot)) {
        onr_mark_clean(remote, index);
        return false;
    }
    return is_on_beat(sender, remote, slot->replica->subject.actor.type);
}

/* Keeps the records that are due, and elects the frame's ages by a running majority. */
static onr_ages choose_ages(onr_sender *sender, onr_remote *remote) {
    onr_ages elected = {0, 0};
    uint32_t lead = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sender->records.count; i++) {
        uint32_t index = sender->records.items[i].slot;
        if (!is_due(sender, remote, index)) continue;
        const onr_slot *slot = &remote->slots.items[index];
        onr_ages ages =
            onr_best_ages(sender->tick - slot->known_tick, slot->known_bits, sender->window);
        sender->records.items[kept++] = (onr_record){.slot = index, .ages = ages};
        ONR_PREFETCH(onr_history_frame(&slot->replica->history, 0));
        if (slot->unconfirmed) continue;
        if (lead == 0) elected = ages;
        lead = onr_same_ages(ages, elected) ? lead + 1 : lead - 1;
    }
    sender->records.count = kept;
    return elected;
}

static const uint8_t *filter_of(onr_sender *sender, const onr_slot *slot) {
    const onr_replica *replica = slot->replica;
    const onr_class *type = replica->subject.actor.type;
    if (!replica->view_ticks) return NULL;
    if (!replica->inactive) return type->view_lanes[slot->view];
    memcpy(sender->filter, type->view_lanes[slot->view], (type->state.lane_count + 7) / 8);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (field->is_blob || !onr_set_has(replica->inactive, i)) continue;
        for (uint32_t lane = field->first; lane < field->first + field->lane_count; lane++)
            sender->filter[lane / 8] &= (uint8_t) ~(1U << lane % 8);
    }
    return sender->filter;
}

/* Encoding it again keeps the shared codes free of anything that only a profile needs. */
void onr_count_record(onr_sender *sender, onr_remote *remote, uint32_t index, onr_recipe recipe,
                      size_t bits) {
    onr_profiler *profiler = sender->work->profiler;
    onr_writer *scratch = &sender->work->message;
    const onr_slot *slot = &remote->slots.items[index];
    const onr_class *type = slot->replica->subject.actor.type;
    const onr_history *history = &slot->replica->history;
    onr_writer_rewind(scratch, 0);
    if (recipe.ages.age == 0) {
        onr_put_absolute(scratch, slot, 0, profiler);
    } else {
        onr_basis basis = onr_basis_of(history, sender->tick, recipe.ages);
        onr_measure(sender->coder, recipe.edition, type, &basis, onr_history_frame(history, 0),
                    filter_of(sender, slot), profiler->lane_bits);
        onr_gather_lane_bits(profiler, type);
    }
    onr_count_update(profiler, &remote->connection.tally, type, bits);
}

static onr_packed write_record(onr_sender *sender, const onr_slot *slot, onr_recipe recipe) {
    if (recipe.ages.age > 0)
        return onr_encode_replica(sender, slot->replica, &recipe, filter_of(sender, slot));
    size_t start = sender->code_bits.bits;
    onr_put_absolute(&sender->code_bits, slot, 0, NULL);
    return onr_pack_record(sender, start);
}

/* The codes have room for another. 0 if there can be none from these ages. */
static onr_packed find_code(onr_sender *sender, const onr_slot *slot, onr_ages ages,
                            uint32_t edition) {
    onr_replica *replica = slot->replica;
    uint32_t view = replica->view_ticks ? slot->view : 0;
    uint32_t tag = edition ? 1 + edition % ONR_EDITIONS : 0;
    uint32_t key = (uint32_t)ages.age << 16 | (uint32_t)ages.span << 8 | view << 4 | tag;
    uint32_t first = replica->coded_tick == sender->tick ? replica->first_code : ONREP_NO_INDEX;
    for (uint32_t at = first; at != ONREP_NO_INDEX; at = sender->codes.items[at].next) {
        if (sender->codes.items[at].key == key) return sender->codes.items[at].record;
    }
    onr_packed record = write_record(sender, slot, (onr_recipe){ages, edition});
    if (!record) return 0;
    replica->coded_tick = sender->tick;
    replica->first_code = sender->codes.count;
    sender->codes.items[sender->codes.count++] = (onr_encoding){key, first, record};
    return record;
}

/* Returns whether the record can go in a frame. */
static bool encode(onr_sender *sender, onr_remote *remote, onr_record *record, onr_ages common,
                   uint32_t edition) {
    const onr_slot *slot = &remote->slots.items[record->slot];
    if (!slot->unconfirmed && knows_at(sender, slot, common)) record->ages = common;
    onr_packed code = find_code(sender, slot, record->ages, edition);
    if (!code) {
        record->ages = (onr_ages){0, 0};
        code = find_code(sender, slot, record->ages, edition);
    }
    if (!code) return false;
    if (onr_packed_bits(code) > ONR_MAX_RECORD_BITS) {
        onr_need_anchor(sender, remote, record->slot);
        return false;
    }
    record->is_odd = slot->unconfirmed || !onr_same_ages(record->ages, common);
    record->packed = code;
    return true;
}

onr_harvest onr_gather_records(onr_sender *sender, onr_remote *remote, uint32_t edition) {
    /* When memory runs out, dirty slots stay dirty, so the next tick makes up for this one. */
    if (!make_scratch(sender, remote)) return (onr_harvest){0};
    const onr_tray *tray = onr_tray_of(sender, remote);
    onr_recipe forecast = sender->recipes[tray ? tray->recipe : 0];
    uint64_t floor = forecast.ages.age ? sender->tick - forecast.ages.age - forecast.ages.span : 0;
    onr_harvest harvest = {.common = forecast.ages};
    ONR_EACH_DIRTY_WORD(at, remote) sender->chosen.items[at] = 0;
    if (tray && floor && floor >= remote->steady_floor && forecast.edition == edition)
        harvest.cost = empty_tray(sender, remote, tray);
    bool has_chosen = list_other_records(sender, remote, &harvest.cost);
    size_t most_codes = (size_t)sender->codes.count + sender->records.count;
    if (!ONR_RESERVE(sender->work->heap, &sender->codes, most_codes)) return (onr_harvest){0};

    onr_ages elected = choose_ages(sender, remote);
    if (!has_chosen) harvest = (onr_harvest){.common = elected};
    remote->framed_tick = sender->tick;
    remote->steady_floor = ONR_MAX(remote->steady_floor, floor);
    for (uint32_t i = 0; i < sender->records.count; i++) {
        onr_record *record = &sender->records.items[i];
        record->is_left_out = !encode(sender, remote, record, harvest.common, edition);
        if (!record->is_left_out) harvest.cost += onr_record_cost(record);
    }
    return harvest;
}

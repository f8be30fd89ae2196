/* Finds a client's dirty slots, and encodes each once for all the clients with the same basis.
 *
 * The work goes in several short loops, each of which fetches the memory that the next one needs:
 * with many clients, waiting for memory costs more than the encoding. */
#include "replicate/records.h"

#include "replicate/slots.h"
#include "replicate/snapshots.h"

/* A longer one goes through the stream, as an anchor. */
enum { MAX_RECORD_BITS = (ONR_MAX_PAYLOAD_BYTES - 48) * 8 };

static bool list_dirty_slots(onr_sender *sender, const onr_remote *remote) {
    for (uint32_t i = 0; i < remote->dirty_words.count; i++) {
        for (uint64_t words = remote->dirty_words.items[i]; words; words &= words - 1) {
            uint32_t word = i * 64 + onr_lowest_bit(words);
            if (!ONR_RESERVE(sender->work->heap, &sender->records, sender->records.count + 64))
                return false;
            onr_record *next = sender->records.items + sender->records.count;
            for (uint64_t bits = remote->dirty.items[word]; bits; bits &= bits - 1) {
                next->slot = word * 64 + onr_lowest_bit(bits);
                ONR_PREFETCH(&remote->slots.items[next++->slot]);
            }
            sender->records.count = (uint32_t)(next - sender->records.items);
        }
    }
    for (uint32_t i = 0; i < sender->records.count; i++) {
        const onr_replica *replica = remote->slots.items[sender->records.items[i].slot].replica;
        ONR_PREFETCH(replica);
        ONR_PREFETCH(&replica->history);
    }
    return true;
}

/* The newest tick that the client has, and one about the best span before it. */
static onr_ages own_ages(const onr_sender *sender, const onr_slot *slot) {
    uint64_t age = sender->tick - slot->known_tick;
    if (age > sender->window) return (onr_ages){0, 0};
    uint32_t reach = ONR_MIN(sender->window - (uint32_t)age, ONR_MAX_SPAN);
    uint32_t known = (uint32_t)onr_low_bits(slot->known_bits, reach + 1);
    uint32_t best = onr_coder_span((uint32_t)age);
    uint32_t span =
        known >> best ? best + onr_lowest_bit(known >> best) : onr_bit_length(known) - 1;
    return (onr_ages){(uint16_t)age, (uint16_t)span};
}

static bool same_ages(onr_ages a, onr_ages b) {
    return a.age == b.age && a.span == b.span;
}

static bool knows_at(const onr_sender *sender, const onr_slot *slot, onr_ages ages) {
    uint64_t newer = slot->known_tick - (sender->tick - ages.age);
    uint64_t older = newer + ages.span;
    return ages.age > 0 && newer < 32 && older < 32 &&
           (slot->known_bits >> newer & slot->known_bits >> older & 1);
}

/* A class with a lower rate is sent on the same ticks to every client, so they share its records.
 */
static bool is_on_beat(const onr_sender *sender, const onr_remote *remote, const onr_class *type) {
    double rate = type->desc->update_rate;
    if (rate <= 0 || rate >= sender->work->tick_rate) return true;
    double beats = rate / sender->work->tick_rate;
    return (uint64_t)((double)sender->tick * beats) !=
           (uint64_t)((double)remote->framed_tick * beats);
}

static bool is_due(const onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    onr_wake_slot(remote, slot);
    if (slot->flags & ONR_SLOT_NEEDS_ANCHOR || slot->anchor_tick == sender->tick) return false;
    if (onr_changed_tick(slot->replica, slot->view) <= slot->known_tick &&
        !onr_owes_rest(slot)) {
        onr_mark_clean(remote, index);
        return false;
    }
    return is_on_beat(sender, remote, slot->replica->subject.actor.type);
}

/* Keeps the slots that are due, and elects the frame's ages by a running majority. */
static onr_ages choose_ages(onr_sender *sender, onr_remote *remote) {
    onr_ages elected = {0, 0};
    uint32_t lead = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sender->records.count; i++) {
        uint32_t index = sender->records.items[i].slot;
        if (!is_due(sender, remote, index)) continue;
        const onr_slot *slot = &remote->slots.items[index];
        onr_ages ages = own_ages(sender, slot);
        sender->records.items[kept++] = (onr_record){.slot = index, .ages = ages};
        ONR_PREFETCH(onr_history_frame(&slot->replica->history, 0));
        ONR_PREFETCH(onr_history_frame(&slot->replica->history, ages.age));
        ONR_PREFETCH(onr_history_frame(&slot->replica->history, (uint32_t)ages.age + ages.span));
        if (slot->unconfirmed) continue;
        if (lead == 0) elected = ages;
        lead = same_ages(ages, elected) ? lead + 1 : lead - 1;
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

static onr_basis basis_of(const onr_sender *sender, const onr_history *history, onr_ages ages) {
    return (onr_basis){onr_history_at(history, sender->tick - ages.age),
                       onr_history_at(history, sender->tick - ages.age - ages.span), ages.age,
                       ages.span};
}

/* False if the history has forgotten a baseline. */
static bool write_code(onr_sender *sender, const onr_slot *slot, onr_ages ages, uint32_t edition) {
    const onr_history *history = &slot->replica->history;
    if (ages.age == 0) {
        onr_put_absolute(&sender->code_bits, slot, 0, NULL);
        return true;
    }
    onr_basis basis = basis_of(sender, history, ages);
    if (!basis.newer || !basis.older) return false;
    onr_encode(sender->coder, edition, slot->replica->subject.actor.type, &basis,
               onr_history_frame(history, 0), filter_of(sender, slot), &sender->code_bits, NULL);
    return true;
}

/* Encoding it again keeps the shared codes free of anything that only a profile needs. */
void onr_count_record(onr_sender *sender, onr_remote *remote, const onr_record *record,
                      uint32_t edition, size_t bits) {
    onr_profiler *profiler = sender->work->profiler;
    onr_writer *scratch = &sender->work->message;
    const onr_slot *slot = &remote->slots.items[record->slot];
    const onr_class *type = slot->replica->subject.actor.type;
    const onr_history *history = &slot->replica->history;
    onr_writer_rewind(scratch, 0);
    if (record->ages.age == 0) {
        onr_put_absolute(scratch, slot, 0, profiler);
    } else {
        onr_basis basis = basis_of(sender, history, record->ages);
        onr_measure(sender->coder, edition, type, &basis, onr_history_frame(history, 0),
                    filter_of(sender, slot), scratch, profiler->lane_bits);
        onr_gather_lane_bits(profiler, type);
    }
    onr_count_update(profiler, &remote->connection.tally, type, bits);
}

/* The codes have room for another. NULL if there can be none from these ages. */
static const onr_code *find_code(onr_sender *sender, const onr_slot *slot, onr_ages ages,
                                 uint32_t edition) {
    onr_replica *replica = slot->replica;
    uint32_t view = replica->view_ticks ? slot->view : 0;
    uint32_t tag = edition ? 1 + edition % ONR_EDITIONS : 0;
    uint32_t key = (uint32_t)ages.age << 16 | (uint32_t)ages.span << 8 | view << 4 | tag;
    uint32_t first = replica->coded_tick == sender->tick ? replica->first_code : ONREP_NO_INDEX;
    for (uint32_t at = first; at != ONREP_NO_INDEX; at = sender->codes.items[at].next) {
        if (sender->codes.items[at].key == key) return &sender->codes.items[at];
    }
    size_t start = sender->code_bits.bits;
    if (!write_code(sender, slot, ages, edition) || sender->code_bits.has_failed) return NULL;
    replica->coded_tick = sender->tick;
    replica->first_code = sender->codes.count;
    onr_code *code = &sender->codes.items[sender->codes.count++];
    *code = (onr_code){key, first, (uint32_t)start, (uint32_t)(sender->code_bits.bits - start)};
    return code;
}

/* Returns whether the record can go in a frame. */
static bool encode(onr_sender *sender, onr_remote *remote, onr_record *record, onr_ages common,
                   uint32_t edition) {
    const onr_slot *slot = &remote->slots.items[record->slot];
    if (!slot->unconfirmed && knows_at(sender, slot, common)) record->ages = common;
    const onr_code *code = find_code(sender, slot, record->ages, edition);
    if (!code) {
        record->ages = (onr_ages){0, 0};
        code = find_code(sender, slot, record->ages, edition);
    }
    if (!code) return false;
    if (code->bits > MAX_RECORD_BITS) {
        onr_need_anchor(sender, remote, record->slot);
        return false;
    }
    record->is_odd = slot->unconfirmed || !same_ages(record->ages, common);
    record->first_bit = code->first_bit;
    record->bits = code->bits;
    return true;
}

onr_ages onr_gather_records(onr_sender *sender, onr_remote *remote, uint32_t edition) {
    onr_heap *heap = sender->work->heap;
    sender->records.count = 0;
    if (!list_dirty_slots(sender, remote) ||
        !ONR_RESERVE(heap, &sender->codes, (size_t)sender->codes.count + sender->records.count) ||
        !ONR_RESERVE(heap, &sender->ranking, sender->records.count)) {
        /* Dirty slots stay dirty, so the next tick makes up for this one. */
        sender->records.count = 0;
        return (onr_ages){0, 0};
    }
    onr_ages common = choose_ages(sender, remote);
    remote->framed_tick = sender->tick;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sender->records.count; i++) {
        onr_record record = sender->records.items[i];
        if (encode(sender, remote, &record, common, edition))
            sender->records.items[kept++] = record;
    }
    sender->records.count = kept;
    return common;
}

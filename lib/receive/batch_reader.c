/* Decodes a batch's records against the arrivals' histories.
 *
 * A late batch may speak of slots that have since changed. It is then dropped from there on, and
 * not acknowledged, which to the server is a loss like any other. */
#include "receive/batch_reader.h"

#include "receive/updates.h"
#include "wire/batch.h"
#include "wire/snapshot.h"

enum { TICK_RANGE = 1 << ONR_SHORT_TICK_BITS, LANDMARK_TICKS = TICK_RANGE / 4 };

typedef struct batch_reading {
    onr_receiver *receiver;
    onr_reader *reader;
    uint64_t tick;
    uint32_t edition;
} batch_reading;

static bool follows_closely(const onr_receiver *receiver, onr_landmark mark, uint64_t packet) {
    return packet > mark.packet && receiver->newest.tick - mark.tick < TICK_RANGE;
}

/* Returns 0 if the batch is too late to tell. */
static uint64_t tick_of_batch(const onr_receiver *receiver, uint64_t packet,
                              const onr_batch_header *header) {
    uint64_t newest = receiver->newest.tick;
    if (!header->is_tick_short) return header->tick;
    if (packet >= receiver->newest.packet)
        return newest + onr_low_bits(header->tick - newest, ONR_SHORT_TICK_BITS);
    uint64_t lateness = onr_low_bits(newest - header->tick, ONR_SHORT_TICK_BITS);
    bool is_placed = follows_closely(receiver, receiver->recent, packet) ||
                     follows_closely(receiver, receiver->older, packet);
    return is_placed && lateness < newest ? newest - lateness : 0;
}

static void mark_batch(onr_receiver *receiver, onr_landmark mark) {
    if (mark.packet < receiver->newest.packet) return;
    receiver->newest = mark;
    onr_hear_tick(receiver, mark.tick);
    if (mark.tick - receiver->recent.tick < LANDMARK_TICKS) return;
    receiver->older = receiver->recent;
    receiver->recent = mark;
}

/* False if the client does not have it. */
static bool find_edition(const onr_coder *coder, const onr_batch_header *header,
                         uint32_t *edition) {
    if (!header->has_edition) return true;
    uint32_t newest = onr_coder_newest(coder);
    uint32_t lateness = (uint32_t)onr_low_bits(newest - header->edition, ONR_EDITION_BITS);
    *edition = newest - lateness;
    return lateness < newest && onr_coder_has(coder, *edition);
}

/* Short of memory the batch is lost, which costs a tick. Forgetting a baseline that the server
 * counts on would cost a whole window of them. */
static bool make_room_for_record(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick) {
    onr_heap *heap = receiver->work->heap;
    if (arrival->original)
        return onr_history_reserve(heap, &arrival->original->history, tick, receiver->window);
    return onr_history_reserve(heap, &arrival->history, tick,
                               onr_arrivals_window(receiver, arrival));
}

static bool get_record(const batch_reading *read, onr_arrival *arrival, onr_ages ages) {
    onr_receiver *receiver = read->receiver;
    uint32_t back = (uint32_t)ages.age + ages.span;
    if (back > receiver->window || back > read->tick) onr_reader_fail(read->reader);
    if (!arrival || arrival->is_away || read->tick <= arrival->anchor_tick ||
        onr_reader_failed(read->reader)) {
        return false;
    }
    uint32_t *lanes = receiver->work->lanes;
    if (ages.age == 0) {
        onr_get_absolute(read->reader, onr_coded_type(arrival),
                         onr_newest_lanes(receiver, onr_coded_history(arrival)));
    } else {
        onr_basis basis = {onr_history_at(onr_coded_history(arrival), read->tick - ages.age),
                           onr_history_at(onr_coded_history(arrival), read->tick - back), ages.age,
                           ages.span};
        if (!basis.newer || !basis.older) return false;
        onr_decode(receiver->coder, read->edition, onr_coded_type(arrival), &basis, read->reader,
                   lanes);
    }
    return !onr_reader_failed(read->reader) &&
           make_room_for_record(receiver, arrival, read->tick) &&
           onr_store_lanes(receiver, arrival, read->tick, lanes);
}

static bool get_odd_record(const batch_reading *read, onr_arrival *arrival,
                           const onr_odd_header *header) {
    if (!header->names_anchor) return get_record(read, arrival, header->ages);
    if (onr_reader_failed(read->reader)) return false;
    size_t end = read->reader->bits + (size_t)header->bits;
    if (arrival && arrival->anchor_tick == read->tick - header->anchor_age)
        get_record(read, arrival, header->ages);
    read->reader->bits = end;
    return true;
}

static bool get_odd_records(const batch_reading *read, uint32_t gap_order) {
    uint64_t slot = 0;
    do {
        onr_odd_header odd;
        onr_get_odd_header(read->reader, gap_order, &odd);
        slot += odd.gap;
        if (!get_odd_record(read, onr_arrival_at(read->receiver, slot++), &odd)) return false;
    } while (onr_get_has_odd_record(read->reader));
    return true;
}

/* Moving actors have neighbouring slots, so those after this one are likely to have records too.
 * The second stage reads what the first has fetched. */
static void prefetch_later_slots(const onr_receiver *receiver, uint64_t slot, onr_ages ages) {
    enum { AHEAD = 2 };
    const onr_arrival *arrival = onr_arrival_at(receiver, slot + AHEAD + AHEAD);
    if (arrival) onr_prefetch_bytes(arrival, offsetof(onr_arrival, jumps));
    if (!(arrival = onr_arrival_at(receiver, slot + AHEAD))) return;
    const onr_history *history = &arrival->history;
    ONR_PREFETCH(onr_history_entry(history, UINT32_MAX));
    ONR_PREFETCH(onr_history_entry(history, 0));
    ONR_PREFETCH(onr_history_entry(history, ages.age - 1U));
    ONR_PREFETCH(onr_history_entry(history, ages.age + ages.span - 1U));
}

static bool get_section(const batch_reading *read) {
    onr_section_header header;
    onr_get_section_header(read->reader, &header);
    uint32_t order = header.gap_order;
    uint64_t left = header.count ? header.count : UINT64_MAX;
    for (uint64_t slot = 0; left > 0 && onr_has_more_records(read->reader); left--, slot++) {
        uint64_t gap = onr_get_golomb(read->reader, order);
        order = onr_order_after(&header, gap);
        slot += gap;
        if (gap == 0) prefetch_later_slots(read->receiver, slot, header.ages);
        if (!get_record(read, onr_arrival_at(read->receiver, slot), header.ages)) return false;
    }
    return true;
}

bool onr_receive_batch(onr_receiver *receiver, uint64_t packet, onr_reader *reader) {
    onr_batch_header header;
    if (!onr_get_batch_header(reader, &header)) return onr_reader_is_done(reader);
    batch_reading read = {receiver, reader, tick_of_batch(receiver, packet, &header), 0};
    if (read.tick == 0 || read.tick >> ONR_TICK_RANGE_BITS || onr_reader_failed(reader) ||
        !find_edition(receiver->coder, &header, &read.edition)) {
        return false;
    }
    mark_batch(receiver, (onr_landmark){packet, read.tick});
    if (header.has_odd_records && !get_odd_records(&read, header.odd_gap_order)) return false;
    while (onr_has_more_records(reader)) {
        if (!get_section(&read)) return false;
    }
    return !onr_reader_failed(reader);
}

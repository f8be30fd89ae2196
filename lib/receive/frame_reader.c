/* Reads the frames that frame_writer.c writes.
 *
 * A late frame may speak of slots that have since changed. It is then dropped from there on, and
 * not acknowledged, which to the server is a loss like any other. */
#include "receive/frame_reader.h"

#include "receive/updates.h"

enum { TICK_RANGE = 1 << ONR_TICK_BITS, LANDMARK_TICKS = TICK_RANGE / 4 };

typedef struct frame {
    onr_receiver *receiver;
    onr_reader *reader;
    uint64_t tick;
    uint32_t edition;
} frame;

typedef struct ages {
    uint64_t age, span;
} ages;

static bool follows_closely(const onr_receiver *receiver, onr_landmark mark, uint64_t packet) {
    return packet > mark.packet && receiver->newest.tick - mark.tick < TICK_RANGE;
}

/* Returns 0 if the frame is too late to tell. */
static uint64_t get_frame_tick(const onr_receiver *receiver, uint64_t packet, onr_reader *reader) {
    if (!onr_get(reader, 1)) return onr_get_golomb(reader, ONR_TICK_BITS);
    uint64_t low = onr_get(reader, ONR_TICK_BITS);
    uint64_t newest = receiver->newest.tick;
    if (packet >= receiver->newest.packet)
        return newest + onr_low_bits(low - newest, ONR_TICK_BITS);
    uint64_t lateness = onr_low_bits(newest - low, ONR_TICK_BITS);
    bool is_placed = follows_closely(receiver, receiver->recent, packet) ||
                     follows_closely(receiver, receiver->older, packet);
    return is_placed && lateness < newest ? newest - lateness : 0;
}

static void mark_frame(onr_receiver *receiver, onr_landmark mark) {
    if (mark.packet < receiver->newest.packet) return;
    receiver->newest = mark;
    if (mark.tick - receiver->recent.tick < LANDMARK_TICKS) return;
    receiver->older = receiver->recent;
    receiver->recent = mark;
}

static uint32_t get_frame_edition(const onr_coder *coder, onr_reader *reader) {
    if (!onr_get(reader, 1)) return 0;
    uint32_t newest = onr_coder_newest(coder);
    uint64_t lateness = onr_low_bits(newest - onr_get(reader, ONR_EDITION_BITS), ONR_EDITION_BITS);
    uint32_t edition = newest - (uint32_t)lateness;
    if (lateness >= newest || !onr_coder_has(coder, edition)) onr_reader_fail(reader);
    return edition;
}

static ages get_ages(const frame *read) {
    ages back = {onr_get_golomb(read->reader, ONR_AGE_ORDER), 0};
    if (back.age > 0) back.span = onr_get_golomb(read->reader, ONR_SPAN_ORDER);
    if (back.span > ONR_MAX_SPAN || back.age + back.span > read->receiver->window ||
        back.age + back.span > read->tick) {
        onr_reader_fail(read->reader);
    }
    return back;
}

static bool get_record(const frame *read, onr_arrival *arrival, ages back) {
    onr_receiver *receiver = read->receiver;
    if (!arrival || arrival->is_away || read->tick <= arrival->anchor_tick ||
        onr_reader_failed(read->reader)) {
        return false;
    }
    uint32_t *lanes = receiver->work->lanes;
    if (back.age == 0) {
        onr_get_absolute(read->reader, arrival->type, onr_newest_lanes(receiver, arrival));
    } else {
        onr_basis basis = {onr_history_at(&arrival->history, read->tick - back.age),
                           onr_history_at(&arrival->history, read->tick - back.age - back.span),
                           (uint32_t)back.age, (uint32_t)back.span};
        if (!basis.newer || !basis.older) return false;
        onr_decode(receiver->coder, read->edition, arrival->type, &basis, read->reader, lanes);
    }
    return !onr_reader_failed(read->reader) &&
           onr_store_lanes(receiver, arrival, read->tick, lanes);
}

static bool get_odd_record(const frame *read, onr_arrival *arrival) {
    onr_reader *reader = read->reader;
    ages back = get_ages(read);
    if (!onr_get(reader, 1)) return get_record(read, arrival, back);
    uint64_t anchor_tick = read->tick - onr_get_golomb(reader, ONR_AGE_ORDER);
    uint64_t bits = onr_get_golomb(reader, ONR_LENGTH_ORDER);
    if (onr_reader_failed(reader) || bits > onr_reader_bits_left(reader)) return false;
    size_t end = reader->bits + (size_t)bits;
    if (arrival && arrival->anchor_tick == anchor_tick) get_record(read, arrival, back);
    reader->bits = end;
    return true;
}

/* Every gap has a bit set, so zeros to the end of the last byte are padding. */
static bool has_more_records(const onr_reader *reader) {
    return onr_reader_bits_left(reader) >= 8 || (!onr_reader_failed(reader) && onr_peek(reader));
}

bool onr_receive_frame(onr_receiver *receiver, uint64_t packet, onr_reader *reader) {
    if (onr_reader_bits_left(reader) == 0 || !onr_get(reader, 1)) return onr_reader_is_done(reader);
    frame read = {receiver, reader, get_frame_tick(receiver, packet, reader), 0};
    read.edition = get_frame_edition(receiver->coder, reader);
    ages common = get_ages(&read);
    uint32_t gap_order = (uint32_t)onr_get(reader, ONR_GAP_ORDER_BITS);
    if (read.tick == 0 || read.tick >> 53 || onr_reader_failed(reader)) return false;
    mark_frame(receiver, (onr_landmark){packet, read.tick});
    for (uint64_t slot = 0; onr_get(reader, 1); slot++) {
        slot += onr_get_golomb(reader, ONR_ODD_GAP_ORDER);
        if (!get_odd_record(&read, onr_arrival_at(receiver, slot))) return false;
    }
    for (uint64_t slot = 0; has_more_records(reader); slot++) {
        slot += onr_get_golomb(reader, gap_order);
        if (!get_record(&read, onr_arrival_at(receiver, slot), common)) return false;
    }
    return !onr_reader_failed(reader);
}

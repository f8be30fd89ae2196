/* Writes and reads the headers in a batch. */
#include "wire/batch.h"

enum { USUAL_SPAN = 2 };
enum { AGE_ORDER = 2, SPAN_ORDER = 1, ODD_GAP_ORDER = 6, LENGTH_ORDER = 5 };

static void put_ages(onr_writer *writer, onr_ages ages) {
    onr_put_golomb(writer, ages.age, AGE_ORDER);
    if (ages.age == 0) return;
    onr_put(writer, ages.span != USUAL_SPAN, 1);
    if (ages.span != USUAL_SPAN) onr_put_golomb(writer, ages.span, SPAN_ORDER);
}

static onr_ages get_ages(onr_reader *reader) {
    uint64_t age = onr_get_golomb(reader, AGE_ORDER);
    uint64_t span = 0;
    if (age > 0) span = onr_get(reader, 1) ? onr_get_golomb(reader, SPAN_ORDER) : USUAL_SPAN;
    if (age > UINT16_MAX || span > ONR_MAX_SPAN) onr_reader_fail(reader);
    return (onr_ages){(uint16_t)age, (uint16_t)span};
}

void onr_put_batch_header(onr_writer *writer, const onr_batch_header *header) {
    bool is_usual = header->is_tick_short && header->has_edition;
    onr_put(writer, is_usual, 1);
    if (!is_usual) {
        onr_put(writer, 1, 1);
        onr_put(writer, header->is_tick_short, 1);
        if (!header->is_tick_short) onr_put(writer, header->has_edition, 1);
    }
    if (header->is_tick_short) {
        onr_put(writer, onr_low_bits(header->tick, ONR_SHORT_TICK_BITS), ONR_SHORT_TICK_BITS);
    } else {
        onr_put_golomb(writer, header->tick, ONR_SHORT_TICK_BITS);
    }
    if (header->has_edition)
        onr_put(writer, onr_low_bits(header->edition, ONR_EDITION_BITS), ONR_EDITION_BITS);
    put_ages(writer, header->ages);
    onr_put(writer, header->gap_order, ONR_GAP_ORDER_BITS);
}

bool onr_get_batch_header(onr_reader *reader, onr_batch_header *header) {
    if (!onr_has_more_records(reader)) return false;
    header->is_tick_short = header->has_edition = true;
    if (!onr_get(reader, 1)) {
        if (!onr_get(reader, 1)) return false;
        header->is_tick_short = onr_get(reader, 1);
        header->has_edition = !header->is_tick_short && onr_get(reader, 1);
    }
    header->tick = header->is_tick_short ? onr_get(reader, ONR_SHORT_TICK_BITS)
                                         : onr_get_golomb(reader, ONR_SHORT_TICK_BITS);
    header->edition = header->has_edition ? (uint32_t)onr_get(reader, ONR_EDITION_BITS) : 0;
    header->ages = get_ages(reader);
    header->gap_order = (uint32_t)onr_get(reader, ONR_GAP_ORDER_BITS);
    return true;
}

void onr_put_odd_header(onr_writer *writer, const onr_odd_header *header) {
    onr_put(writer, 1, 1);
    onr_put_golomb(writer, header->gap, ODD_GAP_ORDER);
    put_ages(writer, header->ages);
    onr_put(writer, header->names_anchor, 1);
    if (!header->names_anchor) return;
    onr_put_golomb(writer, header->anchor_age, AGE_ORDER);
    onr_put_golomb(writer, header->bits, LENGTH_ORDER);
}

bool onr_get_odd_header(onr_reader *reader, onr_odd_header *header) {
    if (!onr_get(reader, 1)) return false;
    *header = (onr_odd_header){.gap = onr_get_golomb(reader, ODD_GAP_ORDER)};
    header->ages = get_ages(reader);
    header->names_anchor = onr_get(reader, 1);
    if (!header->names_anchor) return true;
    header->anchor_age = onr_get_golomb(reader, AGE_ORDER);
    header->bits = onr_get_golomb(reader, LENGTH_ORDER);
    if (header->bits > onr_reader_bits_left(reader)) onr_reader_fail(reader);
    return true;
}

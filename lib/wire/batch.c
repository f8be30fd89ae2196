/* Writes and reads the headers in a batch. */
#include "wire/batch.h"

enum { USUAL_SPAN = 2 };
enum { AGE_ORDER = 2, SPAN_ORDER = 1, SECTION_COUNT_ORDER = 3, LENGTH_ORDER = 5 };

static inline onr_code_word ages_word(onr_ages ages) {
    onr_code_word age = onr_golomb_word(ages.age, AGE_ORDER);
    if (ages.age == 0) return age;
    onr_code_word span =
        onr_join_words((onr_code_word){1, 1}, onr_golomb_word(ages.span, SPAN_ORDER));
    return onr_join_words(age, ages.span == USUAL_SPAN ? (onr_code_word){0, 1} : span);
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
    onr_put(writer, header->has_odd_records, 1);
    if (header->has_odd_records) onr_put(writer, header->odd_gap_order, ONR_GAP_ORDER_BITS);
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
    header->has_odd_records = onr_get(reader, 1);
    header->odd_gap_order =
        header->has_odd_records ? (uint32_t)onr_get(reader, ONR_GAP_ORDER_BITS) : 0;
    return true;
}

void onr_put_odd_header(onr_writer *writer, uint32_t gap_order, const onr_odd_header *header) {
    onr_code_word gap = onr_golomb_word(header->gap, gap_order);
    onr_code_word rest =
        onr_join_words(ages_word(header->ages), (onr_code_word){header->names_anchor, 1});
    onr_put(writer, gap.bits, gap.length);
    onr_put(writer, rest.bits, rest.length);
    if (!header->names_anchor) return;
    onr_put_golomb(writer, header->anchor_age, AGE_ORDER);
    onr_put_golomb(writer, header->bits, LENGTH_ORDER);
}

void onr_get_odd_header(onr_reader *reader, uint32_t gap_order, onr_odd_header *header) {
    *header = (onr_odd_header){.gap = onr_get_golomb(reader, gap_order)};
    header->ages = get_ages(reader);
    header->names_anchor = onr_get(reader, 1);
    if (!header->names_anchor) return;
    header->anchor_age = onr_get_golomb(reader, AGE_ORDER);
    header->bits = onr_get_golomb(reader, LENGTH_ORDER);
    if (header->bits > onr_reader_bits_left(reader)) onr_reader_fail(reader);
}

void onr_put_section_header(onr_writer *writer, const onr_section_header *header) {
    onr_code_word word = onr_join_words(ages_word(header->ages),
                                        (onr_code_word){header->gap_order, ONR_GAP_ORDER_BITS});
    word = onr_join_words(word, (onr_code_word){header->count > 0, 1});
    onr_put(writer, word.bits, word.length);
    if (header->count > 0) onr_put_golomb(writer, header->count - 1, SECTION_COUNT_ORDER);
}

void onr_get_section_header(onr_reader *reader, onr_section_header *header) {
    header->ages = get_ages(reader);
    header->gap_order = (uint32_t)onr_get(reader, ONR_GAP_ORDER_BITS);
    header->count = onr_get(reader, 1) ? onr_get_golomb(reader, SECTION_COUNT_ORDER) + 1 : 0;
}

/* Writes and reads records. Writing is the server's innermost loop. */
#include "codec/record.h"

#include "codec/residual.h"

enum { MAX_GROUP_BYTES = 80 }; /* a pattern and 8 residuals, and a word's store past them */

/* A writer's position, held in registers while there is known to be room. */
typedef struct pen {
    uint8_t *at;
    uint64_t word;
    uint32_t filled;
} pen;

static inline pen pen_take(const onr_writer *writer) {
    return (pen){writer->bytes + writer->bits / 8, writer->last_byte, (uint32_t)(writer->bits % 8)};
}

static inline void pen_put(pen *out, uint64_t value, uint32_t count) {
    uint64_t word = out->word | value << out->filled;
    uint32_t filled = out->filled + count;
    onr_store64(out->at, word);
    *out = (pen){out->at + filled / 8, word >> (filled & ~7U), filled % 8};
}

static inline void pen_return(pen out, onr_writer *writer) {
    writer->bits = (size_t)(out.at - writer->bytes) * 8 + out.filled;
    writer->last_byte = out.word;
}

/* No branches and a fixed count, so that this compiles to vector instructions. */
static inline uint32_t four_residuals(const onr_book *book, const onr_basis *basis, uint32_t reach,
                                      const uint32_t *lanes, size_t first,
                                      uint32_t *restrict residuals) {
    static const uint32_t bits[] = {1, 2, 4, 8};
    uint32_t pattern = 0;
    for (size_t k = 0; k < 4; k++) {
        size_t i = first + k;
        uint32_t mask = book->masks[i], sign = book->signs[i], newer = basis->newer[i];
        uint32_t predicted = onr_line(mask, sign, reach * book->gains[i], newer, basis->older[i]);
        residuals[k] = onr_zigzag(mask, sign, lanes[i] - predicted);
        pattern |= bits[k] & (0U - (residuals[k] != 0));
    }
    return pattern;
}

static uint32_t each_residual(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                              uint32_t first, uint32_t count, uint32_t *residuals) {
    uint32_t reach = onr_reach(basis), pattern = 0;
    for (uint32_t k = 0, i = first; k < count; k++, i++) {
        uint32_t predicted = onr_predict_lane(book, i, reach * book->gains[i], basis);
        residuals[k] = onr_residual(book, i, predicted, lanes[i]);
        pattern |= (uint32_t)(residuals[k] != 0) << k;
    }
    return pattern;
}

uint32_t onr_group_residuals(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                             uint32_t first, uint32_t *residuals) {
    uint32_t count = ONR_MIN(book->lane_count - first, ONR_GROUP_LANES);
    if (count < 4 || book->has_periods) {
        return each_residual(book, basis, lanes, first, count, residuals);
    }
    /* The first four lanes and the last four, which may overlap. */
    uint32_t reach = onr_reach(basis), last = count - 4;
    uint32_t pattern = four_residuals(book, basis, reach, lanes, first, residuals);
    return pattern | four_residuals(book, basis, reach, lanes, first + last, residuals + last)
                         << last;
}

typedef struct group {
    uint32_t first, pattern;
    uint32_t residuals[ONR_GROUP_LANES];
} group;

/* Returns the level of the last residual. */
static inline uint32_t put_group(const onr_book *book, const onr_basis *basis, const group *part,
                                 uint32_t level, onr_writer *writer, uint32_t *lane_bits) {
    const onr_code_set *sets = book->residuals + part->first;
    const uint32_t *newer = basis->newer + part->first, *older = basis->older + part->first;
    const onr_code_set *patterns = &book->patterns[part->first / ONR_GROUP_LANES];
    uint32_t word = onr_code_in(patterns, onr_age_level(basis->age))->words[part->pattern];
    pen out = pen_take(writer);
    pen_put(&out, word >> ONR_WORD_SHIFT, onr_word_length(word));
    for (uint32_t left = part->pattern; left; left &= left - 1) {
        uint32_t i = onr_lowest_bit(left);
        uint32_t symbol = onr_symbol_of(part->residuals[i]), extra_bits = onr_extra_bits(symbol);
        word =
            onr_code_in(&sets[i], onr_residual_context(level, newer[i], older[i]))->words[symbol];
        uint32_t length = onr_word_length(word);
        uint64_t extra = onr_low_bits(part->residuals[i], extra_bits);
        pen_put(&out, extra << length | word >> ONR_WORD_SHIFT, length + extra_bits);
        if (lane_bits) lane_bits[part->first + i] += length + extra_bits;
        level = onr_level_of(symbol);
    }
    pen_return(out, writer);
    return level;
}

static bool is_at_rest(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                       uint32_t first) {
    enum { BYTES = ONR_GROUP_LANES * sizeof *lanes };
    return first + ONR_GROUP_LANES <= book->lane_count &&
           memcmp(lanes + first, basis->newer + first, BYTES) == 0 &&
           memcmp(lanes + first, basis->older + first, BYTES) == 0;
}

void onr_put_record(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                    const uint8_t *filter, onr_writer *writer, uint32_t *lane_bits) {
    bool is_wide = onr_book_is_wide(book);
    uint32_t level = onr_age_level(basis->age), next = 0;
    for (uint32_t i = 0; i < book->group_count; i++) {
        group part;
        part.first = i * ONR_GROUP_LANES;
        if (is_wide && is_at_rest(book, basis, lanes, part.first)) continue;
        part.pattern = onr_group_residuals(book, basis, lanes, part.first, part.residuals);
        if (filter) part.pattern &= filter[i];
        if (is_wide) {
            if (!part.pattern) continue;
            onr_put_golomb(writer, i - next + 1, 0);
            next = i + 1;
        }
        bool has_room = writer->bits / 8 + MAX_GROUP_BYTES <= writer->capacity;
        if (!has_room && !onr_writer_reserve(writer, MAX_GROUP_BYTES)) return;
        level = put_group(book, basis, &part, level, writer, lane_bits);
    }
    if (is_wide) onr_put_golomb(writer, 0, 0);
}

static uint32_t get_residual(onr_reader *reader, uint32_t symbol) {
    uint32_t extra_bits = onr_extra_bits(symbol);
    return extra_bits ? 1U << extra_bits | (uint32_t)onr_get(reader, extra_bits) : symbol + 1;
}

/* Corrects the predictions in `lanes`, and returns the level of the last residual. */
static uint32_t get_group(const onr_book *book, const onr_lane *shape, const onr_basis *basis,
                          uint32_t index, uint32_t level, onr_reader *reader, uint32_t *lanes) {
    const onr_code *patterns = onr_code_in(&book->patterns[index], onr_age_level(basis->age));
    uint32_t reach = onr_reach(basis);
    for (uint32_t left = onr_get_symbol(reader, patterns); left; left &= left - 1) {
        uint32_t i = index * ONR_GROUP_LANES + onr_lowest_bit(left);
        uint32_t context = onr_residual_context(level, basis->newer[i], basis->older[i]);
        uint32_t symbol = onr_get_symbol(reader, onr_code_in(&book->residuals[i], context));
        uint32_t predicted = onr_predict_lane(book, i, reach * book->gains[i], basis);
        uint32_t value = onr_corrected(book, i, predicted, get_residual(reader, symbol));
        if (value > shape[i].max) onr_reader_fail(reader);
        lanes[i] = ONR_MIN(value, shape[i].max);
        level = onr_level_of(symbol);
    }
    return level;
}

void onr_get_record(const onr_book *book, const onr_lane *shape, const onr_basis *basis,
                    onr_reader *reader, uint32_t *lanes) {
    uint32_t reach = onr_reach(basis);
    for (uint32_t i = 0; i < book->lane_count; i++) {
        uint32_t value = basis->newer[i];
        if (book->gains[i]) value = onr_predict_lane(book, i, reach * book->gains[i], basis);
        /* Nothing corrects the line of a filtered lane, so it may leave the range. */
        lanes[i] = ONR_MIN(value & book->masks[i], shape[i].max);
    }
    uint32_t level = onr_age_level(basis->age);
    if (!onr_book_is_wide(book)) {
        for (uint32_t i = 0; i < book->group_count; i++) {
            level = get_group(book, shape, basis, i, level, reader, lanes);
        }
        return;
    }
    for (uint32_t next = 0;;) {
        uint64_t step = onr_get_golomb(reader, 0);
        if (step > book->group_count - next) onr_reader_fail(reader);
        if (!step || onr_reader_failed(reader)) return;
        next += (uint32_t)step;
        level = get_group(book, shape, basis, next - 1, level, reader, lanes);
    }
}

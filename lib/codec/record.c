/* Writes and reads records, one at a time. */
#include "codec/record.h"

#include "codec/four_lanes.h"
#include "codec/residual.h"

static uint32_t lanes_in_group(const onr_book *book, uint32_t index) {
    return ONR_MIN(book->lane_count - index * ONR_GROUP_LANES, ONR_GROUP_LANES);
}

static uint32_t moved_lanes(const onr_book *book, const onr_basis *basis, uint32_t index) {
    uint32_t moved = 0;
    for (uint32_t k = 0, i = index * ONR_GROUP_LANES; k < lanes_in_group(book, index); k++, i++) {
        moved |= (uint32_t)(basis->newer[i] != basis->older[i]) << k;
    }
    return moved;
}

static void compare_each_lane(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                              uint32_t index, onr_group *group) {
    uint32_t reach = onr_reach(basis);
    group->moved = moved_lanes(book, basis, index);
    group->pattern = 0;
    for (uint32_t k = 0, i = index * ONR_GROUP_LANES; k < lanes_in_group(book, index); k++, i++) {
        uint32_t predicted = onr_predict_lane(book, i, reach * book->gains[i], basis);
        group->residuals[k] = onr_residual(book, i, predicted, lanes[i]);
        group->pattern |= (uint32_t)(group->residuals[k] != 0) << k;
    }
}

void onr_compare_group(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                       uint32_t index, onr_group *group) {
#ifdef ONR_HAS_FOUR_LANES
    uint32_t reach = onr_reach(basis);
    if (lanes_in_group(book, index) >= 4 && !book->has_periods && reach <= ONR_FOUR_LANES_REACH) {
        /* The first four lanes and the last four, which may overlap. */
        uint32_t last = lanes_in_group(book, index) - 4;
        size_t first = (size_t)index * ONR_GROUP_LANES;
        uint32_t bits = onr_four_residuals(book, basis, reach, lanes, first, group->residuals);
        bits |= onr_four_residuals(book, basis, reach, lanes, first + last, group->residuals + last)
                << last;
        group->pattern = bits & UINT8_MAX;
        group->moved = bits >> ONR_GROUP_LANES;
        return;
    }
#endif
    compare_each_lane(book, basis, lanes, index, group);
}

typedef struct spelling {
    uint64_t bits;
    uint32_t length;
} spelling;

static inline spelling spell_pattern(const onr_book *book, uint32_t index, const onr_group *group) {
    uint32_t context = onr_pattern_context(book, index, group->moved);
    uint32_t word = book->codes[onr_pattern_index(index, context)]->words[group->pattern];
    return (spelling){word >> ONR_WORD_SHIFT, onr_word_length(word)};
}

/* Lane `k` of a group whose residuals have these `codes`. Moves `level` on to this residual's. */
static inline spelling spell_residual(onr_code *const *codes, const onr_group *group, size_t k,
                                      uint32_t *level) {
    uint32_t residual = group->residuals[k];
    size_t number = onr_symbol_of(residual);
    size_t context = onr_residual_context(*level, group->moved, (uint32_t)k);
    const onr_symbol *symbol = onr_symbol_at((uint32_t)number);
    uint32_t word = codes[k * ONR_RESIDUAL_CONTEXTS + context]->words[number];
    uint64_t extra = (uint64_t)(residual - symbol->least) << onr_word_length(word);
    *level = symbol->level;
    return (spelling){extra | word >> ONR_WORD_SHIFT, onr_word_length(word) + symbol->extra_bits};
}

static onr_code *const *residual_codes(const onr_book *book, uint32_t index) {
    return book->residuals + (size_t)index * ONR_GROUP_LANES * ONR_RESIDUAL_CONTEXTS;
}

static void put_group(const onr_book *book, uint32_t index, const onr_group *group, uint32_t *level,
                      onr_writer *writer) {
    spelling next = spell_pattern(book, index, group);
    onr_put(writer, next.bits, next.length);
    for (uint32_t left = group->pattern; left; left &= left - 1) {
        next = spell_residual(residual_codes(book, index), group, onr_lowest_bit(left), level);
        onr_put(writer, next.bits, next.length);
    }
}

static bool is_group_at_rest(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                             uint32_t index) {
    enum { BYTES = ONR_GROUP_LANES * sizeof *lanes };
    uint32_t first = index * ONR_GROUP_LANES;
    return lanes_in_group(book, index) == ONR_GROUP_LANES &&
           memcmp(lanes + first, basis->newer + first, BYTES) == 0 &&
           memcmp(lanes + first, basis->older + first, BYTES) == 0;
}

void onr_put_record(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                    const uint8_t *filter, onr_writer *writer) {
    bool is_wide = onr_book_is_wide(book);
    uint32_t level = onr_age_level(basis->age), next = 0;
    for (uint32_t i = 0; i < book->group_count; i++) {
        if (is_wide && is_group_at_rest(book, basis, lanes, i)) continue;
        onr_group group;
        onr_compare_group(book, basis, lanes, i, &group);
        if (filter) group.pattern &= filter[i];
        if (is_wide && !group.pattern) continue;
        if (is_wide) onr_put_golomb(writer, i - next + 1, 0);
        next = i + 1;
        put_group(book, i, &group, &level, writer);
    }
    if (is_wide) onr_put_golomb(writer, 0, 0);
}

void onr_count_lane_bits(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                         const uint8_t *filter, uint32_t *lane_bits) {
    uint32_t level = onr_age_level(basis->age);
    for (uint32_t i = 0; i < book->group_count; i++) {
        onr_group group;
        onr_compare_group(book, basis, lanes, i, &group);
        for (uint32_t left = group.pattern & (filter ? filter[i] : ~0U); left; left &= left - 1) {
            uint32_t k = onr_lowest_bit(left);
            lane_bits[i * ONR_GROUP_LANES + k] +=
                spell_residual(residual_codes(book, i), &group, k, &level).length;
        }
    }
}

/* Corrects the predictions in `lanes`, and returns the level of the last residual. */
static uint32_t get_group(const onr_book *book, const onr_lane *shape, const onr_basis *basis,
                          uint32_t index, uint32_t level, onr_reader *reader, uint32_t *lanes) {
    uint32_t reach = onr_reach(basis), moved = moved_lanes(book, basis, index);
    uint32_t context = onr_pattern_context(book, index, moved);
    uint32_t pattern = onr_get_symbol(reader, book->codes[onr_pattern_index(index, context)]);
    for (uint32_t left = pattern; left; left &= left - 1) {
        uint32_t k = onr_lowest_bit(left), i = index * ONR_GROUP_LANES + k;
        const onr_code *code =
            book->residuals[i * ONR_RESIDUAL_CONTEXTS + onr_residual_context(level, moved, k)];
        const onr_symbol *symbol = onr_symbol_at(onr_get_symbol(reader, code));
        uint32_t residual = symbol->least + (uint32_t)onr_get(reader, symbol->extra_bits);
        uint32_t predicted = onr_predict_lane(book, i, reach * book->gains[i], basis);
        uint32_t value = onr_corrected(book, i, predicted, residual);
        if (value > shape[i].max) onr_reader_fail(reader);
        lanes[i] = ONR_MIN(value, shape[i].max);
        level = symbol->level;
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

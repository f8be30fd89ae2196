/* The arithmetic that the writer, the reader and the learner of records share: predictions,
 * residuals, their symbols and their contexts. All of it is in integers, and exact everywhere. */
#ifndef ONR_CODEC_RESIDUAL_H
#define ONR_CODEC_RESIDUAL_H

#include "codec/book.h"
#include "codec/coder.h"

/* How far to carry a line on: age / span, in 2^-30ths, so that times a gain it is in 2^-32nds. */
static inline uint64_t onr_reach(const onr_basis *basis) {
#define ONR_OVER(n) ((1U << 30) / (n))
#define ONR_OVER_4(n) ONR_OVER(n), ONR_OVER((n) + 1), ONR_OVER((n) + 2), ONR_OVER((n) + 3)
    static const uint32_t reciprocals[] = {0,
                                           ONR_OVER_4(1),
                                           ONR_OVER_4(5),
                                           ONR_OVER_4(9),
                                           ONR_OVER_4(13),
                                           ONR_OVER_4(17),
                                           ONR_OVER_4(21),
                                           ONR_OVER_4(25),
                                           ONR_OVER_4(29)};
#undef ONR_OVER_4
#undef ONR_OVER
    return (uint64_t)reciprocals[basis->span & 31] * basis->age;
}

/* `step` is signed, in two's complement, and so is the result. */
static inline uint32_t onr_travel(uint64_t step, uint64_t gained_reach) {
    return (uint32_t)((step * gained_reach + ((uint64_t)1 << 31)) >> 32);
}

/* The shorter way round from `from` to `to`, on a circle of `period`. */
static inline int64_t onr_turn(uint32_t from, uint32_t to, uint32_t period) {
    int64_t turn = to >= from ? (int64_t)to - from : (int64_t)to - from + period;
    return 2 * turn >= period ? turn - period : turn;
}

static inline uint32_t onr_turned(uint32_t from, int64_t turn, uint32_t period) {
    int64_t to = from + turn;
    if (to < 0 || to >= period) to = (to % period + period) % period; /* once a revolution */
    return (uint32_t)to;
}

/* Bits above the lane's are arbitrary. */
static inline uint32_t onr_predict_lane(const onr_lane_model *lane, uint64_t gained_reach,
                                        uint32_t newer, uint32_t older) {
    if (lane->period) {
        uint32_t travel = onr_travel((uint64_t)onr_turn(older, newer, lane->period), gained_reach);
        return onr_turned(newer, (int64_t)(travel ^ 0x80000000U) - 0x80000000, lane->period);
    }
    uint64_t step = (uint64_t)(((newer - older) & lane->mask) ^ lane->sign) - lane->sign;
    return newer + onr_travel(step, gained_reach);
}

/* The miss, the shorter way round the lane's range, as 0, -1, 1, -2, ... count 0, 1, 2, 3, ... */
static inline uint32_t onr_residual(const onr_lane_model *lane, uint32_t predicted,
                                    uint32_t value) {
    uint32_t miss = value - predicted;
    if (lane->period) miss = (uint32_t)onr_turn(predicted, value, lane->period);
    return (miss << 1 ^ (0U - ((miss & lane->sign) != 0))) & lane->mask;
}

static inline uint32_t onr_corrected(const onr_lane_model *lane, uint32_t predicted,
                                     uint32_t residual) {
    int64_t miss = residual & 1 ? -1 - (int64_t)(residual >> 1) : (int64_t)(residual >> 1);
    if (lane->period) return onr_turned(predicted, miss, lane->period);
    return (predicted + (uint32_t)miss) & lane->mask;
}

/* A residual that is not 0 is a symbol, and then `extra_bits` of its own lowest bits. */
typedef struct onr_magnitude {
    uint32_t symbol, extra_bits;
    uint32_t level; /* how large it is, from 0 to 3 */
} onr_magnitude;

static inline onr_magnitude onr_magnitude_of(uint32_t residual) {
    uint32_t width = onr_bit_length(residual | 1);
    uint32_t large = 0U - (residual > ONR_SMALL_RESIDUALS); /* a mask: no branch could guess it */
    uint32_t symbol = ((width + ONR_SYMBOL_OVER_WIDTH) & large) | (residual & ~large);
    uint32_t level = (uint32_t)(residual > 4) + (residual > 15) + (residual > 63);
    return (onr_magnitude){symbol - 1, (width - 1) & large, level};
}

/* A pattern's context, and the level before a record's first residual. Older baselines miss more.
 */
static inline uint32_t onr_age_level(uint32_t age) {
    return (uint32_t)(age > 2) + (age > 3) + (age > 5);
}

/* An actor that swerves misses in all its lanes, so each residual hints at the size of the next. */
static inline uint32_t onr_residual_context(uint32_t level_before, uint32_t newer, uint32_t older) {
    return level_before << 1 | (newer != older);
}

/* Fills in the residuals of the group that starts at lane `first`, and returns its pattern. */
static inline uint32_t onr_group_residuals(const onr_book *book, const onr_basis *basis,
                                           const uint32_t *lanes, uint32_t first,
                                           uint32_t *residuals) {
    const onr_lane_model *models = book->lanes + first;
    const uint32_t *newer = basis->newer + first, *older = basis->older + first;
    uint64_t reach = onr_reach(basis);
    uint32_t pattern = 0;
    lanes += first;
    for (size_t i = ONR_MIN(book->lane_count - first, ONR_GROUP_LANES); i-- > 0;) {
        const onr_lane_model *lane = &models[i];
        uint32_t predicted = newer[i];
        if (lane->gain) predicted = onr_predict_lane(lane, reach * lane->gain, predicted, older[i]);
        uint32_t residual = onr_residual(lane, predicted, lanes[i]);
        residuals[i] = residual;
        pattern = pattern * 2 + (residual != 0);
    }
    return pattern;
}

/* A wide class skips the groups that are as predicted, and so never writes an empty pattern. */
static inline bool onr_book_is_wide(const onr_book *book) {
    return book->group_count > 3;
}

#endif

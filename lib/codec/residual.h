/* The arithmetic that the writer, the reader and the learner of records share: predictions,
 * residuals, their symbols and their contexts. All of it is in integers, and exact everywhere. */
#ifndef ONR_CODEC_RESIDUAL_H
#define ONR_CODEC_RESIDUAL_H

#include "codec/book.h"
#include "codec/coder.h"

/* How far to carry a line on: age / span, in 64ths, so that times a gain it is in 256ths. */
static inline uint32_t onr_reach(const onr_basis *basis) {
    static const uint32_t reciprocals[] = {0,    65536, 32768, 21845, 16384, 13107, 10923, 9362,
                                           8192, 7282,  6554,  5958,  5461,  5041,  4681,  4369,
                                           4096, 3855,  3641,  3449,  3277,  3121,  2979,  2849,
                                           2731, 2621,  2521,  2427,  2341,  2260,  2185,  2114};
    return (reciprocals[basis->span % ONREP_COUNT(reciprocals)] * basis->age + 512) / 1024;
}

/* `step` is signed, in two's complement, and so is the result. Travel beyond 2^23 overflows, which
 * makes a poor prediction, but the same one on both sides. */
static inline uint32_t onr_travel(uint32_t step, uint32_t gained_reach) {
    return (step * gained_reach + 0x80000080U) / 256 - 0x800000U;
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
static inline uint32_t onr_line(uint32_t mask, uint32_t sign, uint32_t gained_reach, uint32_t newer,
                                uint32_t older) {
    return newer + onr_travel((((newer - older) & mask) ^ sign) - sign, gained_reach);
}

/* Counts the signed misses 0, -1, 1, -2, ... as 0, 1, 2, 3, ... */
static inline uint32_t onr_zigzag(uint32_t mask, uint32_t sign, uint32_t miss) {
    return (miss << 1 ^ (0U - ((miss & sign) != 0))) & mask;
}

static inline uint32_t onr_predict_lane(const onr_book *book, uint32_t i, uint32_t gained_reach,
                                        const onr_basis *basis) {
    uint32_t newer = basis->newer[i], older = basis->older[i], period = book->periods[i];
    if (!period) return onr_line(book->masks[i], book->signs[i], gained_reach, newer, older);
    uint32_t travel = onr_travel((uint32_t)onr_turn(older, newer, period), gained_reach);
    return onr_turned(newer, (int64_t)(travel ^ 0x80000000U) - 0x80000000, period);
}

/* The miss, the shorter way round the lane's range. */
static inline uint32_t onr_residual(const onr_book *book, uint32_t i, uint32_t predicted,
                                    uint32_t value) {
    uint32_t period = book->periods[i];
    uint32_t miss = period ? (uint32_t)onr_turn(predicted, value, period) : value - predicted;
    return onr_zigzag(book->masks[i], book->signs[i], miss);
}

static inline uint32_t onr_corrected(const onr_book *book, uint32_t i, uint32_t predicted,
                                     uint32_t residual) {
    int64_t miss = (int64_t)(residual >> 1) ^ -(int64_t)(residual & 1);
    if (book->periods[i]) return onr_turned(predicted, miss, book->periods[i]);
    return (predicted + (uint32_t)miss) & book->masks[i];
}

/* A residual that is not 0 is a symbol, and then some of its own lowest bits. */
static inline uint32_t onr_symbol_of(uint32_t residual) {
    return ONR_MIN(residual, onr_bit_length(residual | 8) + ONR_SYMBOL_OVER_WIDTH) - 1;
}

static inline uint32_t onr_extra_bits(uint32_t symbol) {
    static const uint8_t bits[] = {0,  0,  0,  0,  0,  0,  0,  3,  4,  5,  6,  7,
                                   8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
                                   20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return bits[symbol];
}

/* How large a residual is, from 0 to 3. */
static inline uint32_t onr_level_of(uint32_t symbol) {
    static const uint8_t levels[] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3,
                                     3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3};
    return levels[symbol];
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

/* A wide class skips the groups that are as predicted, and so never writes an empty pattern. */
static inline bool onr_book_is_wide(const onr_book *book) {
    return book->group_count > 3;
}

#endif

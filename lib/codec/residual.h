/* The arithmetic that the writer, the reader and the learner of records share: predictions,
 * residuals, their symbols and their contexts. All of it is in integers, and exact everywhere. */
#ifndef ONR_CODEC_RESIDUAL_H
#define ONR_CODEC_RESIDUAL_H

#include "codec/book.h"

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
static inline uint32_t onr_zigzag_lane(uint32_t mask, uint32_t sign, uint32_t miss) {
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
    return onr_zigzag_lane(book->masks[i], book->signs[i], miss);
}

static inline uint32_t onr_corrected(const onr_book *book, uint32_t i, uint32_t predicted,
                                     uint32_t residual) {
    int64_t miss = (int64_t)(residual >> 1) ^ -(int64_t)(residual & 1);
    if (book->periods[i]) return onr_turned(predicted, miss, book->periods[i]);
    return (predicted + (uint32_t)miss) & book->masks[i];
}

/* A residual that is not 0 is a symbol, and then some of its own lowest bits. */
static inline uint32_t onr_symbol_of(uint32_t residual) {
    size_t by_width = onr_bit_length(residual | 8) + (ONR_SYMBOL_OVER_WIDTH - 1);
    return (uint32_t)ONR_MIN(residual - 1, by_width);
}

typedef struct onr_symbol {
    uint32_t least; /* of its residuals */
    uint16_t extra_bits;
    uint16_t level; /* how large they are, from 0 to 3 */
} onr_symbol;

static inline const onr_symbol *onr_symbol_at(uint32_t symbol) {
    static const onr_symbol symbols[] = {
        {1, 0, 0},         {2, 0, 0},         {3, 0, 0},         {4, 0, 0},
        {5, 0, 1},         {6, 0, 1},         {7, 0, 1},         {1U << 3, 3, 1},
        {1U << 4, 4, 2},   {1U << 5, 5, 2},   {1U << 6, 6, 3},   {1U << 7, 7, 3},
        {1U << 8, 8, 3},   {1U << 9, 9, 3},   {1U << 10, 10, 3}, {1U << 11, 11, 3},
        {1U << 12, 12, 3}, {1U << 13, 13, 3}, {1U << 14, 14, 3}, {1U << 15, 15, 3},
        {1U << 16, 16, 3}, {1U << 17, 17, 3}, {1U << 18, 18, 3}, {1U << 19, 19, 3},
        {1U << 20, 20, 3}, {1U << 21, 21, 3}, {1U << 22, 22, 3}, {1U << 23, 23, 3},
        {1U << 24, 24, 3}, {1U << 25, 25, 3}, {1U << 26, 26, 3}, {1U << 27, 27, 3},
        {1U << 28, 28, 3}, {1U << 29, 29, 3}, {1U << 30, 30, 3}, {1U << 31, 31, 3}};
    return &symbols[symbol];
}

/* The level before a record's first residual. Older baselines miss more. */
static inline uint32_t onr_age_level(uint32_t age) {
    static const uint8_t levels[] = {0, 0, 0, 1, 2, 2, 3};
    return levels[ONR_MIN(age, 6)];
}

/* An actor that swerves misses in all its lanes, so each residual hints at the size of the next. */
static inline uint32_t onr_residual_context(uint32_t level_before, uint32_t moved, uint32_t lane) {
    return level_before * 2 + (moved >> lane & 1);
}

/* Lanes that have been moving are the ones that miss. Folding keeps the codes few. */
static inline uint32_t onr_pattern_context(const onr_book *book, uint32_t group, uint32_t moved) {
    moved &= book->public_lanes[group];
    return (moved | moved >> 4) % ONR_PATTERN_CONTEXTS;
}

/* A wide class skips the groups that are as predicted, and so never writes an empty pattern. */
static inline bool onr_book_is_wide(const onr_book *book) {
    return book->group_count > 6;
}

#endif

/* The ticks at which a client is known to have something, and the baselines that they offer. */
#ifndef ONR_REPLICATE_KNOWLEDGE_H
#define ONR_REPLICATE_KNOWLEDGE_H

#include "codec/coder.h"
#include "wire/wire.h"

enum { ONR_KNOWN_TICKS = 32 };

/* How many ticks back a record's two baselines lie. An age of 0 is an absolute record. */
typedef struct onr_ages {
    uint16_t age, span;
} onr_ages;

static inline bool onr_same_ages(onr_ages a, onr_ages b) {
    return a.age == b.age && a.span == b.span;
}

static inline uint32_t onr_aged_bits(uint32_t bits, uint64_t ticks) {
    return ticks < ONR_KNOWN_TICKS ? bits << ticks : 0;
}

/* Adds one set of ticks to another. Bit i of a set stands for its newest tick, less i. */
static inline void onr_learn_ticks(uint64_t *newest, uint32_t *bits, uint64_t tick, uint32_t more) {
    if (tick > *newest) {
        *bits = onr_aged_bits(*bits, tick - *newest) | more;
        *newest = tick;
    } else {
        *bits |= onr_aged_bits(more, *newest - tick);
    }
}

/* The newest known tick, which lies `age` back, and one about the best span before it. */
static inline onr_ages onr_best_ages(uint64_t age, uint32_t bits, uint32_t window) {
    if (age > window) return (onr_ages){0, 0};
    uint32_t reach = ONR_MIN(window - (uint32_t)age, ONR_MAX_SPAN);
    uint32_t known = (uint32_t)onr_low_bits(bits, reach + 1);
    uint32_t best = onr_coder_span((uint32_t)age);
    uint32_t span =
        known >> best ? best + onr_lowest_bit(known >> best) : onr_bit_length(known >> 1);
    return (onr_ages){(uint16_t)age, (uint16_t)span};
}

/* Whether `tick` is known, and so is the one `span` before it. */
static inline bool onr_knows_both(uint64_t newest, uint32_t bits, uint64_t tick, uint32_t span) {
    uint64_t back = newest - tick;
    uint64_t both = (uint64_t)1 << span | 1;
    return back < ONR_KNOWN_TICKS && (bits >> back & both) == both;
}

#endif

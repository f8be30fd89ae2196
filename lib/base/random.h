/* Repeatable random numbers (SplitMix64), for faults and hashing. Not for secrets. */
#ifndef ONR_BASE_RANDOM_H
#define ONR_BASE_RANDOM_H

#include "base/compiler.h"

static inline uint64_t onr_scramble(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

static inline uint64_t onr_random(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    return onr_scramble(*state);
}

/* From 0 up to but not including 1. */
static inline double onr_random_share(uint64_t *state) {
    return (double)(onr_random(state) >> 11) / 9007199254740992.0;
}

#endif

/* The example's random generator: a counter, scrambled as in SplitMix64. */
#include "dice.h"

uint32_t dice_roll(dice *d) {
    d->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = d->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)(bits >> 32);
}

float dice_between(dice *d, float low, float high) {
    float share = (float)(dice_roll(d) >> 16) / 65536;
    return low + (high - low) * share;
}

/* A random generator in integers alone, so that a seed gives the same numbers on every machine. */
#ifndef MANA_DICE_H
#define MANA_DICE_H

#include <stdint.h>

typedef struct dice {
    uint64_t state; /* any value is a good seed */
} dice;

uint32_t dice_roll(dice *d);

/* Returns one of 65,536 evenly spaced values, from `low` to just under `high`. */
float dice_between(dice *d, float low, float high);

#endif

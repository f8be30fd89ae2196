/* Runs a seeded test for each of many seeds.
 *
 * ONREP_SEEDS says how many, ONREP_FIRST_SEED where to start, and ONREP_TRACE prints what happens.
 */
#ifndef RANDOM_SEEDS_H
#define RANDOM_SEEDS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct seeded_test {
    const char *name;
    void (*play)(uint64_t seed, bool is_traced);
    uint64_t default_seeds;
    const char *program;
} seeded_test;

/* Returns the program's exit status. A failure prints the command that repeats it. */
int run_seeds(seeded_test test);

#endif

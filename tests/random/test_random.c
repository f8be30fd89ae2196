/* Plays seeded random matches on a bad network, and checks the guarantees against a plain model. */
#include <string.h>

#include "seeds.h"
#include "trial.h"

static void play(uint64_t seed, bool is_traced) {
    static trial t;
    static uint64_t memory[MEMORY_WORDS];
    memset(&t, 0, sizeof t);
    t.seed = seed;
    t.memory = memory;
    t.is_traced = is_traced;
    play_trial(&t);
}

int main(int argc, char **argv) {
    return run_seeds((seeded_test){"random_matches_keep_the_guarantees", play, 200,
                                   argc > 0 ? argv[0] : "test_random"});
}

/* `make bench`: onrep and a rival in turn, set against the targets. */
#ifndef BENCH_COMPARE_H
#define BENCH_COMPARE_H

#include "scenes.h"

enum { MAX_ROUNDS = 99 };

typedef struct comparison {
    const char *program; /* the path of this one; the baseline is beside it */
    const char *release; /* the path of this one as built on version 0.1.0, or NULL */
    const scene *only;   /* or NULL for all */
    uint64_t seed;
    int32_t rounds; /* or 0 for each scene's own number */
} comparison;

/* Returns whether every check passed; a missed target is only marked. */
bool compare(const comparison *asked);

#endif

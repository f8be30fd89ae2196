/* How the time for each item grows with their number. */
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "growth_paths.h"

typedef struct growth_figures {
    double server_ns, client_ns; /* for each item */
} growth_figures;

/* Gives up if an item does not give the path's event. A seed of 0 keeps the items in order. */
growth_figures growth_measure(const growth_path *path, uint32_t count, uint64_t shuffling_seed);

/* Prints a table of every path, and one of the worst ticks of a crowd. */
void growth_report(uint64_t seed);

#endif

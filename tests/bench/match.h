/* One run of a plan: a server, its clients and the network between them. */
#ifndef BENCH_MATCH_H
#define BENCH_MATCH_H

#include "rules.h"

/* docs/performance.md defines each. */
typedef struct figures {
    double wire_bytes, up_bytes, datagrams, server_us, elapsed_us, client_us, checked_share;
    double parallel_share;
    uint64_t server_heap_bytes, server_allocations, mismatches;
} figures;

figures match_run(const plan *what, bool is_encrypted);

#endif

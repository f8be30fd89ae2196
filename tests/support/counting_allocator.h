/* An allocator that counts, checks the sizes that it gets back, and fails when told to. */
#ifndef ONREP_TESTS_SUPPORT_COUNTING_ALLOCATOR_H
#define ONREP_TESTS_SUPPORT_COUNTING_ALLOCATOR_H

#include "support/test.h"

typedef struct counting_allocator {
    onrep_allocator allocator; /* give the library this */
    uint64_t requests;         /* failed ones included */
    uint64_t failures;
    size_t live_blocks, live_bytes;
    uint64_t fail_at;  /* the request that fails, counted from 1; zero is none */
    bool is_exhausted; /* every request fails */
} counting_allocator;

/* It must not move afterwards. */
void counting_allocator_init(counting_allocator *counter);

#endif

/* A heap on a counting allocator. */
#include "support/own_heap.h"

#include "support/counting_allocator.h"

static counting_allocator counter;

int open_own_heap(void **state) {
    counting_allocator_init(&counter);
    *state = onr_owner_create(sizeof(onr_heap), &counter.allocator, NULL);
    return *state ? 0 : -1;
}

int close_own_heap(void **state) {
    onr_owner_destroy(*state, sizeof(onr_heap));
    return counter.live_blocks == 0 ? 0 : -1;
}

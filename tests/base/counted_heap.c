/* A heap over a counting allocator, as a test's state. */
#include "counted_heap.h"

typedef struct counted_heap {
    counting_allocator counter;
    onr_heap *heap;
} counted_heap;

int create_heap(void **state) {
    counted_heap *counted = must_exist(malloc(sizeof *counted));
    *state = counted;
    counting_allocator_init(&counted->counter);
    counted->heap = onr_owner_create(sizeof(onr_heap), &counted->counter.allocator, NULL);
    return counted->heap ? 0 : -1;
}

int destroy_heap(void **state) {
    onr_owner_destroy(heap_of(state), sizeof(onr_heap));
    size_t leaked = counter_of(state)->live_blocks;
    free(*state);
    assert_int_equal(leaked, 0);
    return 0;
}

onr_heap *heap_of(void **state) {
    return ((counted_heap *)*state)->heap;
}

counting_allocator *counter_of(void **state) {
    return &((counted_heap *)*state)->counter;
}

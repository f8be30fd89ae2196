/* Gives a test a heap over a counting allocator, and fails the test if it leaks. */
#ifndef ONREP_TESTS_BASE_COUNTED_HEAP_H
#define ONREP_TESTS_BASE_COUNTED_HEAP_H

#include "base/heap.h"
#include "support/counting_allocator.h"

#define WITH_HEAP(test) cmocka_unit_test_setup_teardown(test, create_heap, destroy_heap)

int create_heap(void **state);
int destroy_heap(void **state);

onr_heap *heap_of(void **state);
counting_allocator *counter_of(void **state);

#endif

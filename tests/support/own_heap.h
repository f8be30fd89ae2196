/* A cmocka fixture for the test of one mechanism: its state is a heap, and it fails on a leak. */
#ifndef ONREP_TESTS_SUPPORT_OWN_HEAP_H
#define ONREP_TESTS_SUPPORT_OWN_HEAP_H

#include "base/heap.h"
#include "support/test.h"

#define WITH_HEAP(test) cmocka_unit_test_setup_teardown(test, open_own_heap, close_own_heap)

int open_own_heap(void **state);
int close_own_heap(void **state);

#endif

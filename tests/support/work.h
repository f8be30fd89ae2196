/* For tests of how work grows. */
#ifndef ONREP_TESTS_SUPPORT_WORK_H
#define ONREP_TESTS_SUPPORT_WORK_H

#include "support/test.h"

/* The items that the world's searches and walks have looked at since the last call. */
uint64_t take_work(onrep_world *world);

/* The same seed gives the same order. */
void shuffle_handles(uint64_t *handles, size_t count, uint64_t seed);

#endif

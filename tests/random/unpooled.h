/* A heap without the pool, which would hide most allocations and the leaks of small blocks. One
 * file of a program includes this, and the linker then leaves the library's own heap out. */
#ifndef RANDOM_UNPOOLED_H
#define RANDOM_UNPOOLED_H

#ifndef ONREP_NO_POOL
#define ONREP_NO_POOL
#endif
#include "base/heap.c" /* NOLINT(bugprone-suspicious-include) */

#endif

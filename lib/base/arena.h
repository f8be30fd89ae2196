/* Blocks that are all freed together, within a limit on their sum. */
#ifndef ONR_BASE_ARENA_H
#define ONR_BASE_ARENA_H

#include "base/heap.h"

/* Set the first two members, and leave the rest zero. */
typedef struct onr_arena {
    onr_heap *heap;
    size_t limit, used;
    struct onr_arena_block *newest;
} onr_arena;

/* Returns zeroed memory, or NULL after leaving ONREP_ERROR_MEMORY or ONREP_ERROR_LIMIT. */
void *onr_arena_alloc(onr_arena *arena, uint64_t size, onrep_error *error);

void onr_arena_release(onr_arena *arena);

#endif

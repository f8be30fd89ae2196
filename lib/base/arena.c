/* An arena is a list of blocks from its heap. */
#include "base/arena.h"

typedef struct onr_arena_block {
    struct onr_arena_block *older;
    size_t size;
    uint64_t aligned[];
} onr_arena_block;

void *onr_arena_alloc(onr_arena *arena, uint64_t size, onrep_error *error) {
    size += sizeof(onr_arena_block);
    if (size > arena->limit - arena->used) {
        onr_fail(error, ONREP_ERROR_LIMIT, "it takes more than the limit of %u MiB of memory",
                 (unsigned)(arena->limit >> 20));
        return NULL;
    }
    onr_arena_block *block = onr_alloc_zeroed(arena->heap, (size_t)size);
    if (!block) {
        onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    block->older = arena->newest;
    block->size = (size_t)size;
    arena->newest = block;
    arena->used += block->size;
    return block->aligned;
}

void onr_arena_release(onr_arena *arena) {
    while (arena->newest) {
        onr_arena_block *block = arena->newest;
        arena->newest = block->older;
        onr_free(arena->heap, block, block->size);
    }
    arena->used = 0;
}

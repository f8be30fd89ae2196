/* One owner's memory. Small blocks are cut from slabs and reused, so that a steady tick asks the
 * game's allocator for nothing.
 *
 * ONREP_NO_POOL sends every block to the allocator, for sanitizers and for failing each in turn. */
#ifndef ONR_BASE_HEAP_H
#define ONR_BASE_HEAP_H

#include "base/error.h"
#include "base/sharing.h"

enum { ONR_SIZE_CLASSES = 60 };

typedef struct onr_heap {
    onrep_allocator allocator;
    /* Set while jobs run. Any thread may then use the heap, and its owner calls the game's
     * allocator for them all. */
    onr_sharing *sharing;
    void *free_blocks[ONR_SIZE_CLASSES];
    struct onr_slab *slabs;
    uint8_t *uncut;
    size_t uncut_bytes, slab_bytes;
} onr_heap;

/* Return NULL when memory runs out. `size` may be zero. */
void *onr_alloc(onr_heap *heap, size_t size);
void *onr_alloc_zeroed(onr_heap *heap, size_t size);

/* `size` is the one that was asked for. Does nothing with NULL. */
void onr_free(onr_heap *heap, void *block, size_t size);

/* False if it uses malloc and free, which any thread may call. */
bool onr_has_games_allocator(const onr_heap *heap);

/* Returns a zeroed object whose first member is an onr_heap, or NULL. `allocator` is a caller's
 * descriptor, or NULL for malloc and free. */
void *onr_owner_create(size_t size, const onrep_allocator *allocator, onrep_error *error);

/* Every block of its heap must have been freed. */
void onr_owner_destroy(void *owner, size_t size);

#endif

/* One owner's memory: size classes over the game's allocator. */
#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { GRAIN = 16, FINE_BYTES = 512, POOLED_BYTES = 4096 };
enum { FIRST_SLAB_BYTES = 8192, LAST_SLAB_BYTES = 262144 };

/* A big world's tick visits memory all over, and would spend a sixth of its time on finding pages.
 * So past BIG_HEAP_BYTES slabs are big enough for huge pages, and hold longer blocks too. */
enum { BIG_HEAP_BYTES = 4 << 20, BIG_SLAB_BYTES = 8 << 20, BIG_POOLED_BYTES = 65536 };
enum { HUGE_PAGE_BYTES = 2 << 20 };

typedef struct onr_slab {
    struct onr_slab *older;
    size_t size;
} onr_slab;

static void *system_allocate(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes);
}

static void system_release(void *context, void *memory, size_t bytes) {
    (void)context;
    (void)bytes;
    free(memory);
}

bool onr_has_games_allocator(const onr_heap *heap) {
    return heap->allocator.allocate != system_allocate;
}

/* Releases the block, or allocates one if it is NULL. */
typedef struct allocator_call {
    const onrep_allocator *allocator;
    void *block;
    size_t size;
} allocator_call;

static void make_allocator_call(void *context) {
    allocator_call *call = context;
    const onrep_allocator *allocator = call->allocator;
    if (call->block) {
        allocator->release(allocator->context, call->block, call->size);
    } else {
        call->block = allocator->allocate(allocator->context, call->size);
    }
}

static void *call_allocator(const onr_heap *heap, void *block, size_t size) {
    allocator_call call = {&heap->allocator, block, size};
    if (heap->sharing && onr_has_games_allocator(heap)) {
        onr_ask_owner(heap->sharing, make_allocator_call, &call);
    } else {
        make_allocator_call(&call);
    }
    return call.block;
}

static bool is_pooled(size_t size) {
#ifdef ONREP_NO_POOL
    return size == 0;
#else
    return size <= POOLED_BYTES;
#endif
}

static bool is_big(const onr_slab *slab) {
    return slab && slab->size == BIG_SLAB_BYTES;
}

static bool is_in_big_slab(const onr_heap *heap, const void *block) {
    for (const onr_slab *slab = heap->slabs; is_big(slab); slab = slab->older) {
        if ((uintptr_t)block - (uintptr_t)slab < BIG_SLAB_BYTES) return true;
    }
    return false;
}

/* Classes are GRAIN apart up to FINE_BYTES, and four to each doubling from there. Rounds `size` up
 * to its class's. */
static uint32_t size_class(size_t *size) {
    size_t last = *size - 1;
    if (last < FINE_BYTES) {
        *size = (last | (GRAIN - 1)) + 1;
        return (uint32_t)(last / GRAIN);
    }
    uint32_t shift = onr_bit_length(last) - 3;
    *size = ((last >> shift) + 1) << shift;
    return FINE_BYTES / GRAIN + (shift - 7) * 4 + (uint32_t)(last >> shift & 3);
}

#ifdef MADV_HUGEPAGE

/* Advice outlasts a free, and cannot be taken back. So it goes only on a mapping of the heap's own:
 * never on what the game's allocator gave, nor on what malloc will give the game next. */
static bool is_mapped(const onrep_allocator *allocator, size_t size) {
    return size == BIG_SLAB_BYTES && allocator->allocate == system_allocate;
}

static void *allocate_slab(const onr_heap *heap, size_t size) {
    if (!is_mapped(&heap->allocator, size)) return call_allocator(heap, NULL, size);
    uint8_t *start = mmap(NULL, size + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return NULL;
    size_t gap = (0 - (uintptr_t)start) % HUGE_PAGE_BYTES;
    if (gap > 0) munmap(start, gap);
    munmap(start + gap + size, HUGE_PAGE_BYTES - gap);
    madvise(start + gap, size, MADV_HUGEPAGE); /* only a hint, so it may fail */
    return start + gap;
}

static void release_slab(const onrep_allocator *allocator, onr_slab *slab) {
    if (is_mapped(allocator, slab->size)) {
        munmap(slab, slab->size);
    } else {
        allocator->release(allocator->context, slab, slab->size);
    }
}

#else

static void *allocate_slab(const onr_heap *heap, size_t size) {
    return call_allocator(heap, NULL, size);
}

static void release_slab(const onrep_allocator *allocator, onr_slab *slab) {
    allocator->release(allocator->context, slab, slab->size);
}

#endif

static bool add_slab(onr_heap *heap) {
    size_t size = heap->slabs ? ONR_MIN(heap->slabs->size * 2, LAST_SLAB_BYTES) : FIRST_SLAB_BYTES;
    if (heap->slab_bytes >= BIG_HEAP_BYTES) size = BIG_SLAB_BYTES;
    onr_slab *slab = allocate_slab(heap, size);
    if (!slab) return false;
    heap->slab_bytes += size;
    *slab = (onr_slab){heap->slabs, size};
    heap->slabs = slab;
    heap->uncut = (uint8_t *)(slab + 1);
    heap->uncut_bytes = size - sizeof *slab;
    return true;
}

static void *cut_block(onr_heap *heap, size_t size) {
    if (heap->uncut_bytes < size + ONR_CACHE_LINE && !add_slab(heap)) return NULL;
    size_t alignment = size % ONR_CACHE_LINE == 0 ? ONR_CACHE_LINE : GRAIN;
    size_t gap = (0 - (uintptr_t)heap->uncut) & (alignment - 1);
    uint8_t *block = heap->uncut + gap;
    heap->uncut = block + size;
    heap->uncut_bytes -= gap + size;
    return block;
}

static inline void *take_block(onr_heap *heap, size_t size) {
    size = ONR_MAX(size, 1);
    if (!is_pooled(size) && !(size <= BIG_POOLED_BYTES && is_big(heap->slabs)))
        return call_allocator(heap, NULL, size);
    void **list = &heap->free_blocks[size_class(&size)];
    void *block = *list;
    if (!block) return cut_block(heap, size);
    memcpy(list, block, sizeof *list);
    ONR_PREFETCH(*list);
    return block;
}

void *onr_alloc(onr_heap *heap, size_t size) {
    if (!heap->sharing) return take_block(heap, size);
    onr_lock(heap->sharing);
    void *block = take_block(heap, size);
    onr_unlock(heap->sharing);
    return block;
}

void *onr_alloc_zeroed(onr_heap *heap, size_t size) {
    void *block = onr_alloc(heap, size);
    return block ? memset(block, 0, size) : NULL;
}

static inline void return_block(onr_heap *heap, void *block, size_t size) {
    size = ONR_MAX(size, 1);
    if (!is_pooled(size) && !(size <= BIG_POOLED_BYTES && is_in_big_slab(heap, block))) {
        call_allocator(heap, block, size);
        return;
    }
    void **list = &heap->free_blocks[size_class(&size)];
    memcpy(block, list, sizeof *list);
    *list = block;
}

void onr_free(onr_heap *heap, void *block, size_t size) {
    if (!block) return;
    if (!heap->sharing) {
        return_block(heap, block, size);
        return;
    }
    onr_lock(heap->sharing);
    return_block(heap, block, size);
    onr_unlock(heap->sharing);
}

void *onr_owner_create(size_t size, const onrep_allocator *allocator, onrep_error *error) {
    onrep_allocator own;
    if (ONR_READ_DESC(onrep_allocator, &own, allocator, error) != ONREP_OK) return NULL;
    if (own.reserved || own.reserved_ptr) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_allocator: leave reserved members zero");
        return NULL;
    }
    if (!own.allocate != !own.release) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_allocator: set both allocate and release");
        return NULL;
    }
    if (!own.allocate) {
        own.allocate = system_allocate;
        own.release = system_release;
    }
    onr_heap *heap = own.allocate(own.context, size);
    if (!heap) {
        onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    memset(heap, 0, size);
    heap->allocator = own;
    return heap;
}

void onr_owner_destroy(void *owner, size_t size) {
    onr_heap *heap = owner;
    onrep_allocator allocator = heap->allocator;
    while (heap->slabs) {
        onr_slab *slab = heap->slabs;
        heap->slabs = slab->older;
        release_slab(&allocator, slab);
    }
    allocator.release(allocator.context, owner, size);
}

/* Growing vectors and queues. */
#include "base/vector.h"

#include <string.h>

enum { MAX_ITEMS = 1 << 30, LONG_VECTOR_BYTES = 16384 };

/* Moves the items to a block for `wanted` of them, with the one at `first` in front. */
static bool move_items(onr_heap *heap, void *items, uint32_t *capacity, size_t first, size_t wanted,
                       size_t item_size) {
    if (wanted > MAX_ITEMS || wanted > SIZE_MAX / item_size) return false;
    uint8_t *old;
    uint8_t *moved = onr_alloc(heap, wanted * item_size);
    if (!moved) return false;
    memcpy(&old, items, sizeof old);
    if (old) {
        size_t kept = ONR_MIN(*capacity, wanted), head = ONR_MIN(*capacity - first, kept);
        memcpy(moved, old + first * item_size, head * item_size);
        memcpy(moved + head * item_size, old, (kept - head) * item_size);
    }
    onr_free(heap, old, *capacity * item_size);
    memcpy(items, &moved, sizeof moved);
    *capacity = (uint32_t)wanted;
    return true;
}

bool onr_grow(onr_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    /* A server has a long vector for each client, so their spare room adds up. */
    size_t share = *capacity * item_size < LONG_VECTOR_BYTES ? 2 : 4;
    size_t larger = (size_t)*capacity + *capacity / share + 4;
    return move_items(heap, items, capacity, 0, ONR_MAX(wanted, larger), item_size);
}

bool onr_resize_ring(onr_heap *heap, void *items, uint32_t *capacity, uint32_t *first,
                     size_t wanted, size_t item_size) {
    if (wanted > MAX_ITEMS) return false;
    size_t room = (size_t)1 << onr_bit_length(ONR_MAX(wanted, 8) - 1);
    if (!move_items(heap, items, capacity, *first & (*capacity - 1), room, item_size)) return false;
    *first = 0;
    return true;
}

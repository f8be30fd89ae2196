/* Arrays that grow, and first-in first-out queues. All zeros is an empty one of either. The macros
 * evaluate their arguments more than once. */
#ifndef ONR_BASE_VECTOR_H
#define ONR_BASE_VECTOR_H

#include "base/heap.h"

#define ONR_VECTOR(type)                                                                           \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Makes room for `wanted` items in all. False when memory runs out, and then nothing changed. */
#define ONR_RESERVE(heap, vector, wanted)                                                          \
    ((size_t)(wanted) <= (vector)->capacity ||                                                     \
     onr_grow(heap, &(vector)->items, &(vector)->capacity, wanted, sizeof *(vector)->items))

#define ONR_PUSH(heap, vector, item)                                                               \
    (ONR_RESERVE(heap, vector, (size_t)(vector)->count + 1) &&                                     \
     ((vector)->items[(vector)->count++] = (item), true))

#define ONR_RELEASE(heap, vector)                                                                  \
    (onr_free(heap, (vector)->items, (vector)->capacity * sizeof *(vector)->items),                \
     (void)((vector)->items = NULL), (void)((vector)->count = (vector)->capacity = 0))

/* Bisects a sorted vector. Leaves in `index` the first position at which `is_before`, an expression
 * of `index`, is false, or else the count. */
#define ONR_BISECT(vector, index, is_before)                                                       \
    do {                                                                                           \
        uint32_t bisect_low = 0;                                                                   \
        uint32_t bisect_high = (vector)->count;                                                    \
        while (bisect_low < bisect_high) {                                                         \
            (index) = bisect_low + (bisect_high - bisect_low) / 2;                                 \
            if (is_before) {                                                                       \
                bisect_low = (index) + 1;                                                          \
            } else {                                                                               \
                bisect_high = (index);                                                             \
            }                                                                                      \
        }                                                                                          \
        (index) = bisect_low;                                                                      \
    } while (0)

/* A ring, whose capacity is a power of two. ONR_RELEASE frees it. */
#define ONR_QUEUE(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity, first;                                                           \
    }

#define ONR_QUEUE_AT(queue, index)                                                                 \
    ((queue)->items[((queue)->first + (index)) & ((queue)->capacity - 1)])

#define ONR_QUEUE_RESERVE(heap, queue, wanted)                                                     \
    ((size_t)(wanted) <= (queue)->capacity ||                                                      \
     onr_resize_ring(heap, &(queue)->items, &(queue)->capacity, &(queue)->first, wanted,           \
                     sizeof *(queue)->items))

#define ONR_ENQUEUE(heap, queue, item)                                                             \
    (ONR_QUEUE_RESERVE(heap, queue, (size_t)(queue)->count + 1) &&                                 \
     (ONR_QUEUE_AT(queue, (queue)->count) = (item), (queue)->count++, true))

/* Gives back most of the room of a long queue that has nearly emptied, unless memory is short. */
#define ONR_TRIM_QUEUE(heap, queue)                                                                \
    ((void)((queue)->capacity >= 256 && (queue)->count <= (queue)->capacity / 16 &&                \
            onr_resize_ring(heap, &(queue)->items, &(queue)->capacity, &(queue)->first,            \
                            (queue)->capacity / 8, sizeof *(queue)->items)))

/* Starts to fetch a short queue, and the place of its next item. */
#define ONR_PREFETCH_QUEUE(queue)                                                                  \
    do {                                                                                           \
        if (!(queue)->items) break;                                                                \
        ONR_PREFETCH(&ONR_QUEUE_AT(queue, 0));                                                     \
        ONR_PREFETCH(&ONR_QUEUE_AT(queue, (queue)->count / 2));                                    \
        ONR_PREFETCH(&ONR_QUEUE_AT(queue, (queue)->count));                                        \
    } while (0)

#define ONR_DEQUEUE(queue, taken) ((queue)->first += (taken), (queue)->count -= (taken))

/* For the macros. `items` is the address of the pointer to the items. */
bool onr_grow(onr_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size);
bool onr_resize_ring(onr_heap *heap, void *items, uint32_t *capacity, uint32_t *first,
                     size_t wanted, size_t item_size);

#endif

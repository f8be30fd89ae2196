/* A set of stream positions, as sorted ranges that do not touch. All zeros is an empty one. */
#ifndef ONR_LINK_RANGES_H
#define ONR_LINK_RANGES_H

#include "base/vector.h"

typedef struct onr_range {
    uint64_t start, end;
} onr_range;

typedef ONR_VECTOR(onr_range) onr_ranges;

/* Both return false when memory runs out, and then nothing changed. */
bool onr_ranges_add(onr_heap *heap, onr_ranges *set, onr_range range);
bool onr_ranges_remove(onr_heap *heap, onr_ranges *set, onr_range range);

/* The first part of `range` that is not in the set. It is empty if there is none. */
onr_range onr_ranges_first_gap(const onr_ranges *set, onr_range range);

#endif

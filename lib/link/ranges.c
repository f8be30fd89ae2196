/* A set of stream positions. */
#include "link/ranges.h"

#include <string.h>

/* The index of the first range that ends at or after `position`. */
static uint32_t first_reaching(const onr_ranges *set, uint64_t position) {
    uint32_t at;
    ONR_BISECT(set, at, set->items[at].end < position);
    return at;
}

/* Puts `count` new ranges in place of those from `first` up to `last`. */
static bool splice_ranges(onr_heap *heap, onr_ranges *set, uint32_t first, uint32_t last,
                          const onr_range *ranges, uint32_t count) {
    uint32_t total = set->count - (last - first) + count;
    if (!ONR_RESERVE(heap, set, total)) return false;
    memmove(set->items + first + count, set->items + last, (set->count - last) * sizeof *ranges);
    memcpy(set->items + first, ranges, count * sizeof *ranges);
    set->count = total;
    return true;
}

bool onr_ranges_add(onr_heap *heap, onr_ranges *set, onr_range range) {
    uint32_t first = first_reaching(set, range.start);
    uint32_t last = first;
    for (; last < set->count && set->items[last].start <= range.end; last++) {
        range.start = ONR_MIN(range.start, set->items[last].start);
        range.end = ONR_MAX(range.end, set->items[last].end);
    }
    return splice_ranges(heap, set, first, last, &range, 1);
}

bool onr_ranges_remove(onr_heap *heap, onr_ranges *set, onr_range range) {
    uint32_t first = first_reaching(set, range.start + 1);
    uint32_t last = first;
    while (last < set->count && set->items[last].start < range.end) last++;
    if (last == first) return true;
    onr_range kept[2] = {{0}};
    uint32_t count = 0;
    if (set->items[first].start < range.start)
        kept[count++] = (onr_range){set->items[first].start, range.start};
    if (set->items[last - 1].end > range.end)
        kept[count++] = (onr_range){range.end, set->items[last - 1].end};
    return splice_ranges(heap, set, first, last, kept, count);
}

onr_range onr_ranges_first_gap(const onr_ranges *set, onr_range range) {
    uint32_t at = first_reaching(set, range.start);
    if (at < set->count && set->items[at].start <= range.start) range.start = set->items[at++].end;
    if (at < set->count) range.end = ONR_MIN(range.end, set->items[at].start);
    range.start = ONR_MIN(range.start, range.end);
    return range;
}

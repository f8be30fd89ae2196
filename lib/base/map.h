/* A hash table from 64-bit keys to pointers. All zeros is an empty one. */
#ifndef ONR_BASE_MAP_H
#define ONR_BASE_MAP_H

#include "base/heap.h"

typedef struct onr_map_entry {
    uint64_t key;
    void *value; /* NULL in an empty entry */
} onr_map_entry;

typedef struct onr_map {
    onr_map_entry *entries;
    uint32_t count, capacity;
    /* Set while the map is empty: a 16-byte SipHash key, where another machine chooses the keys.
     * The order of the entries then differs from run to run. */
    const uint8_t *secret;
} onr_map;

void *onr_map_get(const onr_map *map, uint64_t key);

/* Makes room for `count` entries in all, so that puts up to there cannot fail. */
bool onr_map_reserve(onr_heap *heap, onr_map *map, size_t count);

/* Adds or replaces. `value` is not NULL. False when memory runs out; replacing never fails. */
bool onr_map_put(onr_heap *heap, onr_map *map, uint64_t key, void *value);

void onr_map_remove(onr_map *map, uint64_t key);
void onr_map_release(onr_heap *heap, onr_map *map);

#endif

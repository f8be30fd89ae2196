/* A hash table with linear probing, at most half full. */
#include "base/map.h"

#include <sodium.h>
#include <string.h>

#include "base/random.h"

static uint32_t home_of(const onr_map *map, uint64_t key) {
    uint64_t hash;
    if (map->secret) {
        crypto_shorthash((uint8_t *)&hash, (const uint8_t *)&key, sizeof key, map->secret);
    } else {
        hash = onr_scramble(key);
    }
    return (uint32_t)hash & (map->capacity - 1);
}

/* Returns the key's entry, or the empty one where it would go. */
static onr_map_entry *probe(const onr_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->entries[at].value && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

void *onr_map_get(const onr_map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : NULL;
}

bool onr_map_reserve(onr_heap *heap, onr_map *map, size_t count) {
    if (count <= map->capacity / 2) return true;
    if (count > 1U << 26) return false;
    onr_map grown = *map;
    grown.capacity = 1U << onr_bit_length(ONR_MAX(count * 2, 8) - 1);
    grown.entries = onr_alloc_zeroed(heap, grown.capacity * sizeof(onr_map_entry));
    if (!grown.entries) return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value) *probe(&grown, map->entries[i].key) = map->entries[i];
    }
    onr_map_release(heap, map);
    *map = grown;
    return true;
}

bool onr_map_put(onr_heap *heap, onr_map *map, uint64_t key, void *value) {
    onr_map_entry *entry = map->capacity ? probe(map, key) : NULL;
    if (!entry || !entry->value) {
        if (!entry || map->count >= map->capacity / 2) {
            if (!onr_map_reserve(heap, map, (size_t)map->count + 1)) return false;
            entry = probe(map, key);
        }
        map->count++;
    }
    *entry = (onr_map_entry){key, value};
    return true;
}

void onr_map_remove(onr_map *map, uint64_t key) {
    onr_map_entry *entry = map->count ? probe(map, key) : NULL;
    if (!entry || !entry->value) return;
    uint32_t mask = map->capacity - 1;
    uint32_t hole = (uint32_t)(entry - map->entries);
    /* Each later entry of the run moves into the hole, unless that would put it before its home. */
    for (uint32_t at = (hole + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole].value = NULL;
    map->count--;
}

void onr_map_release(onr_heap *heap, onr_map *map) {
    onr_free(heap, map->entries, map->capacity * sizeof(onr_map_entry));
    *map = (onr_map){.secret = map->secret};
}

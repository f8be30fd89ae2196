/* Hands out handles, and finds what they name. A handle is a few flags, a generation that counts
 * from 1, and an index in its low 24 bits. */
#ifndef ONR_ACTORS_TABLE_H
#define ONR_ACTORS_TABLE_H

#include "base/vector.h"

enum { ONR_INDEX_BITS = 24, ONR_INDEX_MASK = (1 << ONR_INDEX_BITS) - 1 };
enum { ONR_LAST_GENERATION = (1 << 26) - 1 };

#define ONR_HANDLE_PEER ((uint64_t)1 << 51)

typedef struct onr_table_entry {
    uint64_t handle; /* the last that this index had */
    void *item;      /* NULL while it is free */
} onr_table_entry;

typedef struct onr_table {
    ONR_VECTOR(onr_table_entry) entries;
    ONR_VECTOR(uint32_t) spare; /* has room for every index, so that removing cannot fail */
} onr_table;

static inline uint32_t onr_index_of(uint64_t handle) {
    return (uint32_t)handle & ONR_INDEX_MASK;
}

static inline uint64_t onr_generation_of(uint64_t handle) {
    return handle >> ONR_INDEX_BITS & ONR_LAST_GENERATION;
}

static inline void *onr_table_find(const onr_table *table, uint64_t handle) {
    uint32_t index = onr_index_of(handle);
    if (index >= table->entries.count || table->entries.items[index].handle != handle) return NULL;
    return table->entries.items[index].item;
}

/* Returns a handle that it has never returned before, or 0 when memory or indexes run out. */
uint64_t onr_table_add(onr_heap *heap, onr_table *table, uint64_t flags, void *item);
void onr_table_remove(onr_table *table, uint64_t handle);
void onr_table_release(onr_heap *heap, onr_table *table);

/* A saved table comes back in three steps. The first appends each index, free, with its last
 * generation, and is false when memory runs out. The second makes the next onr_table_add return a
 * handle of that generation, and is false for any other, or if it is taken. The third lets the
 * indexes that are still free be used again. */
bool onr_table_restore(onr_heap *heap, onr_table *table, uint64_t generation);
bool onr_table_expect(onr_table *table, uint64_t handle);
void onr_table_list_spare(onr_table *table);

#endif

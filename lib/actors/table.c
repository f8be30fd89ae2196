/* Handles as an index and a generation. */
#include "actors/table.h"

enum { LAST_GENERATION = (1 << 26) - 1 };

static uint64_t generation_of(uint64_t handle) {
    return handle >> ONR_INDEX_BITS & LAST_GENERATION;
}

uint64_t onr_table_add(onr_heap *heap, onr_table *table, uint64_t flags, void *item) {
    if (table->spare.count == 0) {
        uint32_t index = table->entries.count;
        if (index > ONR_INDEX_MASK || !ONR_RESERVE(heap, &table->spare, index + 1) ||
            !ONR_PUSH(heap, &table->entries, (onr_table_entry){0})) {
            return 0;
        }
        table->spare.items[table->spare.count++] = index;
    }
    uint32_t index = table->spare.items[--table->spare.count];
    onr_table_entry *entry = &table->entries.items[index];
    entry->handle = flags | (generation_of(entry->handle) + 1) << ONR_INDEX_BITS | index;
    entry->item = item;
    return entry->handle;
}

void onr_table_remove(onr_table *table, uint64_t handle) {
    uint32_t index = onr_index_of(handle);
    table->entries.items[index].item = NULL;
    /* An index that has used up its generations retires, so that no handle repeats. */
    if (generation_of(handle) < LAST_GENERATION) table->spare.items[table->spare.count++] = index;
}

void onr_table_release(onr_heap *heap, onr_table *table) {
    ONR_RELEASE(heap, &table->entries);
    ONR_RELEASE(heap, &table->spare);
}

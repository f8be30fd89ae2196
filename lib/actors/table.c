/* Handles as an index and a generation. */
#include "actors/table.h"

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
    entry->handle = flags | (onr_generation_of(entry->handle) + 1) << ONR_INDEX_BITS | index;
    entry->item = item;
    return entry->handle;
}

void onr_table_remove(onr_table *table, uint64_t handle) {
    uint32_t index = onr_index_of(handle);
    table->entries.items[index].item = NULL;
    /* An index that has used up its generations retires, so that no handle repeats. */
    if (onr_generation_of(handle) < ONR_LAST_GENERATION)
        table->spare.items[table->spare.count++] = index;
}

bool onr_table_restore(onr_heap *heap, onr_table *table, uint64_t generation) {
    onr_table_entry entry = {.handle = generation << ONR_INDEX_BITS | table->entries.count};
    return ONR_RESERVE(heap, &table->spare, (size_t)table->entries.count + 1) &&
           ONR_PUSH(heap, &table->entries, entry);
}

bool onr_table_expect(onr_table *table, uint64_t handle) {
    uint32_t index = onr_index_of(handle);
    if (index >= table->entries.count || onr_generation_of(handle) == 0) return false;
    onr_table_entry *entry = &table->entries.items[index];
    if (entry->handle != handle || entry->item) return false;
    entry->handle -= (uint64_t)1 << ONR_INDEX_BITS;
    table->spare.items[table->spare.count++] = index;
    return true;
}

void onr_table_list_spare(onr_table *table) {
    for (uint32_t index = table->entries.count; index-- > 0;) {
        if (!table->entries.items[index].item)
            onr_table_remove(table, table->entries.items[index].handle);
    }
}

void onr_table_release(onr_heap *heap, onr_table *table) {
    ONR_RELEASE(heap, &table->entries);
    ONR_RELEASE(heap, &table->spare);
}

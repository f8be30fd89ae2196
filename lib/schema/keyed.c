/* Matches the elements of two versions of a keyed array. It sorts, so that no choice of keys makes
 * it slow. */
#include "schema/types.h"

typedef struct entry {
    uint64_t key;
    uint32_t index;
} entry;

/* One version of the array. */
typedef struct side {
    const uint8_t *elements;
    uint32_t count;
    entry *entries;     /* by key, then by index */
    uint32_t *partners; /* each element's index on the other side, or ONREP_NO_INDEX */
} side;

static bool precedes(entry a, entry b) {
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

static void sift_entry_down(entry *entries, uint32_t at, uint32_t count) {
    entry sinking = entries[at];
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && precedes(entries[child], entries[child + 1])) child++;
        if (!precedes(sinking, entries[child])) break;
        entries[at] = entries[child];
    }
    entries[at] = sinking;
}

/* Heapsort, since qsort may call malloc. */
static void sort(entry *entries, uint32_t count) {
    for (uint32_t i = count / 2; i > 0; i--) sift_entry_down(entries, i - 1, count);
    while (count > 1) {
        entry greatest = entries[0];
        entries[0] = entries[--count];
        entries[count] = greatest;
        sift_entry_down(entries, 0, count);
    }
}

static uint32_t index_entries(const onr_field *field, const side *version) {
    entry *entries = version->entries;
    bool is_sorted = true;
    for (uint32_t i = 0; i < version->count; i++) {
        uint32_t lanes[2];
        onr_capture(field->key, version->elements + (size_t)i * field->unit_size, lanes);
        entries[i] = (entry){onr_number_at(lanes, field->key_lanes), i};
        version->partners[i] = ONREP_NO_INDEX;
        is_sorted = is_sorted && (i == 0 || entries[i - 1].key <= entries[i].key);
    }
    if (!is_sorted) sort(entries, version->count);
    for (uint32_t i = 1; i < version->count; i++) {
        if (entries[i - 1].key == entries[i].key) return ONR_FAULT_KEY;
    }
    return 0;
}

static void pair_up(const side *was, const side *is) {
    for (uint32_t i = 0, j = 0; i < was->count && j < is->count;) {
        entry before = was->entries[i];
        entry after = is->entries[j];
        if (before.key == after.key) {
            was->partners[before.index] = after.index;
            is->partners[after.index] = before.index;
        }
        i += before.key <= after.key;
        j += after.key <= before.key;
    }
}

static uint32_t list_changes(const onr_field *field, const side *was, const side *is,
                             onr_element_change *changes) {
    size_t size = field->unit_size;
    uint32_t count = 0;
    for (uint32_t i = 0; i < was->count; i++) {
        if (was->partners[i] != ONREP_NO_INDEX) continue;
        changes[count++] = (onr_element_change){ONREP_EVENT_ELEMENT_REMOVED, i, ONREP_NO_INDEX};
    }
    for (uint32_t i = 0; i < is->count; i++) {
        uint32_t partner = is->partners[i];
        if (partner == ONREP_NO_INDEX) {
            changes[count++] = (onr_element_change){ONREP_EVENT_ELEMENT_ADDED, partner, i};
        } else if (field->form->walks->differs(field, was->elements + partner * size,
                                               is->elements + i * size, 1)) {
            changes[count++] = (onr_element_change){ONREP_EVENT_ELEMENT_CHANGED, partner, i};
        }
    }
    return count;
}

static side side_of(const onr_field *field, const void *data) {
    return (side){.elements = (const uint8_t *)data + field->offset,
                  .count = onr_units_in_use(field->desc, data)};
}

uint32_t onr_keyed_changes(onr_heap *heap, const onr_field *field, const void *before,
                           const void *after, onr_element_change *changes, uint32_t *faults) {
    side was = side_of(field, before);
    side is = side_of(field, after);
    size_t size = ((size_t)was.count + is.count) * (sizeof(entry) + sizeof(uint32_t));
    was.entries = onr_alloc(heap, size);
    if (!was.entries) return ONREP_NO_INDEX;
    is.entries = was.entries + was.count;
    was.partners = (uint32_t *)(void *)(is.entries + is.count);
    is.partners = was.partners + was.count;
    index_entries(field, &was);
    *faults |= index_entries(field, &is);
    pair_up(&was, &is);
    uint32_t count = list_changes(field, &was, &is, changes);
    onr_free(heap, was.entries, size);
    return count;
}

/* Matches the elements of two versions of a keyed array. It sorts, so that no choice of keys makes
 * it slow. */
#include "schema/types.h"

typedef struct onr_key_entry {
    uint64_t key;
    uint32_t index;
} entry;

uint64_t onr_key_of(const onr_field *field, const void *element) {
    uint32_t lanes[2];
    onr_capture(field->key, element, lanes);
    return onr_number_at(lanes, field->key_lanes);
}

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

static uint32_t index_entries(const onr_field *field, const onr_keyed_side *version) {
    entry *entries = version->entries;
    bool is_sorted = true;
    for (uint32_t i = 0; i < version->count; i++) {
        entries[i] = (entry){onr_key_of(field, onr_element_at(field, version, i)), i};
        version->partners[i] = ONREP_NO_INDEX;
        is_sorted = is_sorted && (i == 0 || entries[i - 1].key <= entries[i].key);
    }
    if (!is_sorted) sort(entries, version->count);
    for (uint32_t i = 1; i < version->count; i++) {
        if (entries[i - 1].key == entries[i].key) return ONR_FAULT_KEY;
    }
    return 0;
}

static void pair_up(const onr_keyed_side *was, const onr_keyed_side *is) {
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

static uint32_t list_changes(const onr_field *field, const onr_keyed_side *was,
                             const onr_keyed_side *is, onr_element_change *changes) {
    size_t size = field->unit_size;
    uint32_t count = 0;
    for (uint32_t i = was->count; i-- > 0;) {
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

static onr_keyed_side side_of(const onr_field *field, const void *data) {
    return (onr_keyed_side){.elements = (const uint8_t *)data + field->offset,
                            .count = onr_units_in_use(field->desc, data)};
}

static size_t matching_size(const onr_matching *match) {
    return ((size_t)match->before.count + match->after.count) * (sizeof(entry) + sizeof(uint32_t));
}

bool onr_match_keys(onr_heap *heap, const onr_field *field, const void *before, const void *after,
                    onr_matching *match) {
    *match = (onr_matching){.before = side_of(field, before), .after = side_of(field, after)};
    onr_keyed_side *was = &match->before, *is = &match->after;
    was->entries = onr_alloc(heap, matching_size(match));
    if (!was->entries) return false;
    is->entries = was->entries + was->count;
    was->partners = (uint32_t *)(void *)(is->entries + is->count);
    is->partners = was->partners + was->count;
    index_entries(field, was);
    match->faults = index_entries(field, is);
    pair_up(was, is);
    return true;
}

void onr_release_matching(onr_heap *heap, onr_matching *match) {
    onr_free(heap, match->before.entries, matching_size(match));
}

uint32_t onr_keyed_changes(onr_heap *heap, const onr_field *field, const void *before,
                           const void *after, onr_element_change *changes, uint32_t *faults) {
    onr_matching match;
    if (!onr_match_keys(heap, field, before, after, &match)) return ONREP_NO_INDEX;
    *faults |= match.faults;
    uint32_t count = list_changes(field, &match.before, &match.after, changes);
    onr_release_matching(heap, &match);
    return count;
}

/* Makes and compares the elements of collections. */
#include "schema/elements.h"

#include "schema/types.h"

/* What an element counts for: its nodes, and each lane with the value that it stands for. */
enum { BYTES_PER_ELEMENT = 64, BYTES_PER_ELEMENT_LANE = 8 };

uint32_t onr_element_weight(const onr_field *field) {
    return BYTES_PER_ELEMENT + BYTES_PER_ELEMENT_LANE * field->value_lanes;
}

static uint64_t weigh_collection(const onr_field *field, const onr_blob *version) {
    return (uint64_t)onr_trie_count(version) * onr_element_weight(field);
}

bool onr_put_within_quota(onr_heap *heap, const onr_field *field, onr_blob **version, uint64_t key,
                          onr_blob *leaf, onr_element_quota *quota) {
    if (leaf && quota->weight + onr_element_weight(field) > ONR_MAX_QUOTA_WEIGHT &&
        !onr_trie_find(*version, key)) {
        quota->is_exceeded = true;
        return false;
    }
    quota->weight -= weigh_collection(field, *version);
    bool is_put = onr_trie_put(heap, version, key, leaf);
    quota->weight += weigh_collection(field, *version);
    return is_put;
}

uint64_t onr_weigh_collections(const onr_layout *layout, onr_blob *const *blobs) {
    uint64_t weight = 0;
    for (uint32_t i = 0; layout->collection_count > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->is_collection) weight += weigh_collection(field, blobs[field->first]);
    }
    return weight;
}

onr_blob *onr_element_create(onr_heap *heap, const onr_field *field, uint64_t key,
                             const void *element) {
    size_t size = onr_element_lanes_offset(field) + field->value_lanes * sizeof(uint32_t);
    onr_blob *leaf = onr_leaf_create(heap, key, size);
    if (leaf && element) memcpy(onr_leaf_value(leaf), element, field->unit_size);
    return leaf;
}

const onr_field *onr_capture_element(const onr_field *field, onr_blob *leaf, uint32_t *faults) {
    const onr_field *unfit = NULL;
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        const onr_field *member = &field->members->fields[i];
        uint32_t *lanes = onr_lanes_of_element(field, leaf) + member->lane_offset;
        uint32_t own = 0;
        if (member->is_blob) {
            onr_capture_blob(member, onr_leaf_value(leaf), NULL, lanes, &own);
        } else {
            own = onr_capture(member, onr_leaf_value(leaf), lanes);
        }
        if (unfit) continue;
        *faults = own & ~(uint32_t)ONR_FAULT_ODD_REAL;
        if (*faults) unfit = member;
    }
    return unfit;
}

void onr_restore_element(const onr_field *field, onr_blob *leaf) {
    onr_source source = {onr_lanes_of_element(field, leaf), field->value_lanes};
    field->form->walks->read(field, source, 1, onr_leaf_value(leaf));
}

bool onr_key_from_value(const onr_field *field, int64_t value, uint64_t *key) {
    const onr_field *member = field->key;
    uint8_t stored[sizeof value];
    uint32_t lanes[2];
    onr_store_unsigned(stored, member->unit_size, (uint64_t)value);
    if (onr_load_integer(member, stored) != (uint64_t)value ||
        member->capture(member, stored, 1, lanes))
        return false;
    *key = onr_number_at(lanes, field->key_lanes);
    return true;
}

bool onr_key_above(const onr_field *field, const void *element, uint64_t *key) {
    const onr_field *member = field->key;
    uint64_t ordered =
        onr_load_unsigned((const uint8_t *)element + member->offset, member->unit_size) ^
        member->scale.sign_bit;
    *key = ordered < member->scale.least ? 0 : ordered - member->scale.least + 1;
    return ordered < member->scale.least || ordered - member->scale.least < member->scale.span;
}

bool onr_changes_lanes(const onr_field *field, onr_leaf_change change) {
    return !change.before || !change.after ||
           memcmp(onr_lanes_of_element(field, change.before),
                  onr_lanes_of_element(field, change.after),
                  field->value_lanes * sizeof(uint32_t)) != 0;
}

static bool keeps_lanes(void *field, onr_leaf_change change) {
    return !onr_changes_lanes(field, change);
}

bool onr_same_element_lanes(const onr_field *field, const onr_blob *before, const onr_blob *after) {
    return onr_trie_compare(&(onr_trie_walk){.visit = keeps_lanes, .context = (void *)field},
                            before, after);
}

typedef struct change_search {
    const onr_field *field;
    onr_leaf_change *found;
} change_search;

static bool gives_no_event(void *context, onr_leaf_change change) {
    const change_search *search = context;
    const onr_field *field = search->field;
    *search->found = change;
    return change.before && change.after &&
           !field->form->walks->differs(field, onr_leaf_value(change.before),
                                        onr_leaf_value(change.after), 1);
}

bool onr_find_element_change(const onr_field *field, const onr_blob *before, const onr_blob *after,
                             onr_leaf_change *change, uint64_t *steps) {
    change_search search = {field, change};
    onr_trie_walk walk = {.visit = gives_no_event, .context = &search, .least_key = change->key};
    bool is_found = !onr_trie_compare(&walk, before, after);
    *steps += walk.steps;
    return is_found;
}

/* A version of a collection is a trie by onr_key_of. Each leaf holds one element twice: as the
 * game's struct, and as the lanes that travel. */
#ifndef ONR_SCHEMA_ELEMENTS_H
#define ONR_SCHEMA_ELEMENTS_H

#include "schema/trie.h"

static inline size_t onr_element_lanes_offset(const onr_field *field) {
    return ((size_t)field->unit_size + 3) / 4 * 4;
}

/* All `value_lanes` of them. The struct is the leaf's value. */
static inline uint32_t *onr_lanes_of_element(const onr_field *field, const onr_blob *leaf) {
    return (uint32_t *)onr_leaf_value(leaf) + onr_element_lanes_offset(field) / 4;
}

/* About the bytes that an element takes, and the same on every platform. */
uint32_t onr_element_weight(const onr_field *field);

static inline uint32_t onr_max_elements(const onr_field *field) {
    return ONREP_MAX_COLLECTION_BYTES / onr_element_weight(field);
}

/* Bounds what another machine can make this one hold, over all its collections. */
typedef struct onr_element_quota {
    uint64_t weight; /* of the elements that it holds */
    bool is_exceeded;
} onr_element_quota;

#define ONR_MAX_QUOTA_WEIGHT (2 * (uint64_t)ONREP_MAX_COLLECTION_BYTES)

/* Like onr_trie_put, but also fails if that would exceed the quota. */
bool onr_put_within_quota(onr_heap *heap, const onr_field *field, onr_blob **version, uint64_t key,
                          onr_blob *leaf, onr_element_quota *quota);

/* The weight of all collections among a struct's blobs. */
uint64_t onr_weigh_collections(const onr_layout *layout, onr_blob *const *blobs);

/* A leaf with a copy of `element`, or with zeros if that is NULL, and with zeros for lanes. NULL
 * when memory runs out. */
onr_blob *onr_element_create(onr_heap *heap, const onr_field *field, uint64_t key,
                             const void *element);

/* Fills a new leaf's lanes from its struct. Returns the first member that does not fit, with its
 * `faults`, or NULL. */
const onr_field *onr_capture_element(const onr_field *field, onr_blob *leaf, uint32_t *faults);

/* The reverse. Whatever the lanes hold, the struct is in range and valid. */
void onr_restore_element(const onr_field *field, onr_blob *leaf);

/* Turns a key member's value into a key. False if the member cannot have that value. */
bool onr_key_from_value(const onr_field *field, int64_t value, uint64_t *key);

/* Gives the least key above that of an element, whose own may be out of range. False if none is. */
bool onr_key_above(const onr_field *field, const void *element, uint64_t *key);

/* Whether a client would notice the change. */
bool onr_changes_lanes(const onr_field *field, onr_leaf_change change);
bool onr_same_element_lanes(const onr_field *field, const onr_blob *before, const onr_blob *after);

/* Finds the first change from `change->key` on that deserves an event: see onr_differs. Adds the
 * nodes that it looked into to `steps`. */
bool onr_find_element_change(const onr_field *field, const onr_blob *before, const onr_blob *after,
                             onr_leaf_change *change, uint64_t *steps);

#endif

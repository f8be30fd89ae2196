/* A persistent ordered map from 64-bit keys to leaves: a trie by hexadecimal digits, with no chains
 * of single children. Its nodes are blobs, so a version is held and released like any other, and
 * NULL is the empty one. Versions share every node that they can, and a node that is shared never
 * changes.
 *
 * Its shape follows from its keys alone, so no choice of keys makes a path longer than 16 forks. */
#ifndef ONR_SCHEMA_TRIE_H
#define ONR_SCHEMA_TRIE_H

#include "schema/lanes.h"

/* A leaf with one holder and so many bytes of zeros for its value, or NULL. */
onr_blob *onr_leaf_create(onr_heap *heap, uint64_t key, size_t size);

uint64_t onr_leaf_key(const onr_blob *leaf);

/* Aligned like a block of the heap. */
static inline void *onr_leaf_value(const onr_blob *leaf) {
    return (void *)(leaf->lanes + 2);
}

uint32_t onr_trie_count(const onr_blob *trie);

/* The leaf with this key, or NULL. */
onr_blob *onr_trie_find(const onr_blob *trie, uint64_t key);

/* The same, and fetches what an edit of that key will touch. */
onr_blob *onr_trie_find_to_edit(const onr_blob *trie, uint64_t key);

/* Gives the key this leaf, which it holds, or none if that is NULL. Other holders of `*trie` keep
 * their version. False when memory runs out, and then it has the same leaves as before. Removing
 * from a trie that shares no fork cannot fail. */
bool onr_trie_put(onr_heap *heap, onr_blob **trie, uint64_t key, onr_blob *leaf);

/* One key's leaves in two versions. One may be NULL. */
typedef struct onr_leaf_change {
    uint64_t key;
    onr_blob *before, *after;
} onr_leaf_change;

/* Set the first three members. `visit` returns whether to go on, and changes neither version. */
typedef struct onr_trie_walk {
    bool (*visit)(void *context, onr_leaf_change change);
    void *context;
    uint64_t least_key;
    uint64_t steps; /* the pairs of nodes that it has looked into */
} onr_trie_walk;

/* Visits, in order, the keys whose leaves are not the very same, and skips all that the versions
 * share. Returns false if a visit did. */
bool onr_trie_compare(onr_trie_walk *walk, const onr_blob *before, const onr_blob *after);

#endif

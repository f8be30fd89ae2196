/* Finds, changes and compares the versions of a trie. */
#include "schema/trie.h"

#include <string.h>

/* The keys that may lie under a node, both included. */
typedef struct key_range {
    uint64_t low, high;
} key_range;

onr_blob *onr_leaf_create(onr_heap *heap, uint64_t key, size_t size) {
    uint32_t count = (uint32_t)((sizeof key + size + 3) / 4);
    onr_blob *leaf = onr_blob_create(heap, NULL, count);
    if (!leaf) return NULL;
    memset(leaf->lanes, 0, count * sizeof(uint32_t));
    memcpy(leaf->lanes, &key, sizeof key);
    return leaf;
}

uint64_t onr_leaf_key(const onr_blob *leaf) {
    uint64_t key;
    memcpy(&key, leaf->lanes, sizeof key);
    return key;
}

uint32_t onr_trie_count(const onr_blob *trie) {
    if (!trie) return 0;
    return onr_is_fork(trie) ? trie->count - ONR_FORK : 1;
}

static key_range keys_under(const onr_blob *node) {
    if (!onr_is_fork(node)) return (key_range){onr_leaf_key(node), onr_leaf_key(node)};
    uint64_t middle = onr_fork_of(node)->middle;
    return (key_range){middle & (middle - 1), middle | (middle - 1)};
}

/* Where a fork would part two different keys: their common bits, and then a one. */
static uint64_t middle_between(uint64_t low, uint64_t high) {
    uint32_t shift = onr_bit_length((low ^ high) >> 1);
    return high >> shift << shift;
}

onr_blob *onr_trie_find(const onr_blob *trie, uint64_t key) {
    while (trie && onr_is_fork(trie)) {
        const onr_fork *parts = onr_fork_of(trie);
        /* An edit goes on to copy this path, and to hold what lies beside it. */
        ONR_PREFETCH(parts->sides[key < parts->middle]);
        trie = parts->sides[key >= parts->middle];
    }
    return trie && onr_leaf_key(trie) == key ? (onr_blob *)trie : NULL;
}

/* Puts a fork in the place of `*node`, and holds its sides. */
static bool replace_with_fork(onr_heap *heap, onr_blob **node, onr_fork parts, uint32_t count) {
    onr_blob *added = onr_blob_create(heap, NULL, ONR_FORK + count);
    if (!added) return false;
    *onr_fork_of(added) = parts;
    onr_blob_hold(parts.sides[0]);
    onr_blob_hold(parts.sides[1]);
    onr_blob_release(heap, *node);
    *node = added;
    return true;
}

static bool branch_off(onr_heap *heap, onr_blob **node, onr_blob *leaf) {
    uint64_t key = onr_leaf_key(leaf), other = keys_under(*node).low;
    onr_fork parts = {.middle = middle_between(ONR_MIN(key, other), ONR_MAX(key, other))};
    parts.sides[key > other] = leaf;
    parts.sides[key < other] = *node;
    return replace_with_fork(heap, node, parts, onr_trie_count(*node) + 1);
}

/* `growth` is what this adds to the number of leaves: 1, 0 or -1. */
static bool put_leaf(onr_heap *heap, onr_blob **node, uint64_t key, onr_blob *leaf, int growth) {
    key_range range = *node ? keys_under(*node) : (key_range){key, key};
    if (leaf && (key < range.low || key > range.high)) return branch_off(heap, node, leaf);
    if (range.low == range.high) {
        onr_blob_assign(heap, node, leaf);
        return true;
    }
    onr_fork parts = *onr_fork_of(*node);
    bool side = key >= parts.middle;
    if (!leaf && !onr_is_fork(parts.sides[side])) {
        onr_blob_assign(heap, node, parts.sides[!side]);
        return true;
    }
    if ((*node)->holders > 1 && !replace_with_fork(heap, node, parts, onr_trie_count(*node)))
        return false;
    if (!put_leaf(heap, &onr_fork_of(*node)->sides[side], key, leaf, growth)) return false;
    (*node)->count += (uint32_t)growth;
    return true;
}

bool onr_trie_put(onr_heap *heap, onr_blob **trie, uint64_t key, onr_blob *leaf) {
    const onr_blob *old = onr_trie_find(*trie, key);
    return old == leaf || put_leaf(heap, trie, key, leaf, (leaf != NULL) - (old != NULL));
}

/* A node, or NULL, as if it were a fork with this middle. */
static onr_fork part_at(const onr_blob *node, uint64_t middle) {
    if (node && onr_is_fork(node) && onr_fork_of(node)->middle == middle) return *onr_fork_of(node);
    onr_fork parts = {.middle = middle};
    if (node) parts.sides[keys_under(node).low >= middle] = (onr_blob *)node;
    return parts;
}

bool onr_trie_compare(onr_trie_walk *walk, const onr_blob *before, const onr_blob *after) {
    if (before == after) return true;
    walk->steps++;
    key_range one = keys_under(before ? before : after), other = keys_under(after ? after : before);
    uint64_t low = ONR_MIN(one.low, other.low), high = ONR_MAX(one.high, other.high);
    if (high < walk->least_key) return true;
    if (low == high)
        return walk->visit(walk->context,
                           (onr_leaf_change){low, (onr_blob *)before, (onr_blob *)after});
    uint64_t middle = middle_between(low, high);
    onr_fork was = part_at(before, middle), is = part_at(after, middle);
    return (middle <= walk->least_key || onr_trie_compare(walk, was.sides[0], is.sides[0])) &&
           onr_trie_compare(walk, was.sides[1], is.sides[1]);
}

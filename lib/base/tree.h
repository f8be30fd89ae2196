/* An ordered table from 64-bit keys to pointers. All zeros is an empty one. Each call takes time
 * in the logarithm of its size, unless another machine chooses the keys. */
#ifndef ONR_BASE_TREE_H
#define ONR_BASE_TREE_H

#include "base/heap.h"

typedef struct onr_tree {
    struct onr_tree_node *root;
} onr_tree;

/* Adds or replaces. `value` is not NULL. False when memory runs out, and then nothing changed. */
bool onr_tree_put(onr_heap *heap, onr_tree *tree, uint64_t key, void *value);

void onr_tree_remove(onr_heap *heap, onr_tree *tree, uint64_t key);

void *onr_tree_get(const onr_tree *tree, uint64_t key);

/* The value of the nearest key that is at least, or at most, this one. NULL if there is none. */
void *onr_tree_at_least(const onr_tree *tree, uint64_t key);
void *onr_tree_at_most(const onr_tree *tree, uint64_t key);

/* The nodes on the longest way down from the root. */
uint32_t onr_tree_height(const onr_tree *tree);

void onr_tree_release(onr_heap *heap, onr_tree *tree);

#endif

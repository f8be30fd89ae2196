/* A treap: a search tree by key, and a heap by a hash of the key, which keeps it balanced. */
#include "base/tree.h"

#include "base/random.h"

typedef struct onr_tree_node {
    uint64_t key;
    void *value;
    struct onr_tree_node *children[2]; /* of lesser keys, and of greater */
} onr_tree_node;

static bool belongs_above(uint64_t key, uint64_t other) {
    return onr_scramble(key) > onr_scramble(other);
}

/* The pointer to the key's node, or the null one where a search for it ends. */
static onr_tree_node **find_branch(onr_tree *tree, uint64_t key) {
    onr_tree_node **branch = &tree->root;
    while (*branch && (*branch)->key != key) branch = &(*branch)->children[key > (*branch)->key];
    return branch;
}

/* Deals a subtree out to the two sides of a node. */
static void split_under(onr_tree_node *node, onr_tree_node *subtree) {
    onr_tree_node **ends[2] = {&node->children[0], &node->children[1]};
    while (subtree) {
        bool is_greater = subtree->key > node->key;
        *ends[is_greater] = subtree;
        ends[is_greater] = &subtree->children[!is_greater];
        subtree = *ends[is_greater];
    }
    *ends[0] = *ends[1] = NULL;
}

/* No two keys have the same hash, so the way down ends at the key's own node if it has one. */
bool onr_tree_put(onr_heap *heap, onr_tree *tree, uint64_t key, void *value) {
    onr_tree_node **branch = &tree->root;
    while (*branch && belongs_above((*branch)->key, key))
        branch = &(*branch)->children[key > (*branch)->key];
    if (!*branch || (*branch)->key != key) {
        onr_tree_node *node = onr_alloc(heap, sizeof *node);
        if (!node) return false;
        node->key = key;
        split_under(node, *branch);
        *branch = node;
    }
    (*branch)->value = value;
    return true;
}

void onr_tree_remove(onr_heap *heap, onr_tree *tree, uint64_t key) {
    onr_tree_node **branch = find_branch(tree, key);
    onr_tree_node *node = *branch;
    if (!node) return;
    /* Its two subtrees are zipped together in its place. */
    onr_tree_node **sides = node->children;
    while (sides[0] && sides[1]) {
        bool is_greater = belongs_above(sides[1]->key, sides[0]->key);
        *branch = sides[is_greater];
        branch = &sides[is_greater]->children[!is_greater];
        sides[is_greater] = *branch;
    }
    *branch = sides[0] ? sides[0] : sides[1];
    onr_free(heap, node, sizeof *node);
}

void *onr_tree_get(const onr_tree *tree, uint64_t key) {
    const onr_tree_node *node = *find_branch(&(onr_tree){tree->root}, key);
    return node ? node->value : NULL;
}

static void *find_nearest(const onr_tree *tree, uint64_t key, bool is_upward) {
    /* The last passed on either side. An array, since a branch here cannot be predicted. */
    const onr_tree_node *passed[2] = {NULL, NULL};
    for (const onr_tree_node *node = tree->root; node; node = node->children[key > node->key]) {
        if (node->key == key) return node->value;
        passed[node->key > key] = node;
    }
    return passed[is_upward] ? passed[is_upward]->value : NULL;
}

void *onr_tree_at_least(const onr_tree *tree, uint64_t key) {
    return find_nearest(tree, key, true);
}

void *onr_tree_at_most(const onr_tree *tree, uint64_t key) {
    return find_nearest(tree, key, false);
}

uint32_t onr_tree_height(const onr_tree *tree) {
    if (!tree->root) return 0;
    uint32_t lesser = onr_tree_height(&(onr_tree){tree->root->children[0]});
    uint32_t greater = onr_tree_height(&(onr_tree){tree->root->children[1]});
    return 1 + ONR_MAX(lesser, greater);
}

void onr_tree_release(onr_heap *heap, onr_tree *tree) {
    if (!tree->root) return;
    onr_tree_release(heap, &(onr_tree){tree->root->children[0]});
    onr_tree_release(heap, &(onr_tree){tree->root->children[1]});
    onr_free(heap, tree->root, sizeof *tree->root);
    tree->root = NULL;
}

/* Finds, changes and compares the versions of a trie. */
#include "schema/trie.h"

#include <string.h>

enum { DIGIT_BITS = 4, FAN_OUT = 1 << DIGIT_BITS };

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
    const onr_fork *fork = onr_fork_of(node);
    return (key_range){fork->low, fork->low | (((uint64_t)FAN_OUT << fork->shift) - 1)};
}

/* Of the highest digit in which two different keys differ. */
static uint32_t shift_between(uint64_t one, uint64_t other) {
    return onr_bit_length((one ^ other) >> 1) % 64 / DIGIT_BITS * DIGIT_BITS;
}

/* The key's digit, as a set of one. */
static uint32_t digit_of(uint64_t key, uint32_t shift) {
    return 1U << (key >> shift) % FAN_OUT;
}

/* Where among the children that digit's is, or would be. */
static uint32_t place_among(uint32_t digits, uint32_t digit) {
    return onr_count_bits(digits & (digit - 1));
}

static inline onr_blob *find_leaf(const onr_blob *trie, uint64_t key, bool is_for_edit) {
    while (trie && onr_is_fork(trie)) {
        const onr_fork *fork = onr_fork_of(trie);
        uint32_t digit = digit_of(key, fork->shift);
        trie = fork->digits & digit ? fork->children[place_among(fork->digits, digit)] : NULL;
        /* A wide fork spans three cache lines, which had better come at once. */
        for (uintptr_t line = 0; line < 3; line++) onr_prefetch_at(trie, line * ONR_CACHE_LINE);
        for (uint32_t i = 0; is_for_edit && i < fork->width; i++) ONR_PREFETCH(fork->children[i]);
    }
    return trie && onr_leaf_key(trie) == key ? (onr_blob *)trie : NULL;
}

onr_blob *onr_trie_find(const onr_blob *trie, uint64_t key) {
    return find_leaf(trie, key, false);
}

onr_blob *onr_trie_find_to_edit(const onr_blob *trie, uint64_t key) {
    return find_leaf(trie, key, trie && trie->holders > 1);
}

static bool branch_off(onr_heap *heap, onr_blob **node, onr_blob *leaf) {
    onr_blob *added = onr_fork_create(heap, 2, onr_trie_count(*node) + 1);
    if (!added) return false;
    uint64_t key = onr_leaf_key(leaf), other = keys_under(*node).low;
    onr_fork *fork = onr_fork_of(added);
    fork->shift = (uint8_t)shift_between(key, other);
    fork->low = key & ~(((uint64_t)FAN_OUT << fork->shift) - 1);
    fork->digits = (uint16_t)(digit_of(key, fork->shift) | digit_of(other, fork->shift));
    fork->width = 2;
    fork->children[key > other] = onr_blob_hold(leaf);
    fork->children[key < other] = *node;
    *node = added;
    return true;
}

/* Makes `*node` a fork that has no other holder, and room for `width` children. */
static bool own_fork(onr_heap *heap, onr_blob **node, uint32_t width) {
    onr_fork *old = onr_fork_of(*node);
    bool is_shared = (*node)->holders > 1;
    if (!is_shared && width <= old->room) return true;
    onr_blob *copy = onr_fork_create(heap, width, onr_trie_count(*node));
    if (!copy) return false;
    onr_fork *fork = onr_fork_of(copy);
    uint8_t room = fork->room;
    memcpy(fork, old, sizeof *fork + old->width * sizeof(onr_blob *));
    fork->room = room;
    if (is_shared) {
        for (uint32_t i = 0; i < fork->width; i++) fork->children[i]->holders++;
    } else {
        old->width = 0; /* its holds pass to the copy */
    }
    onr_blob_release(heap, *node);
    *node = copy;
    return true;
}

/* `growth` is what this adds to the number of leaves: 1, 0 or -1. */
static bool put_leaf(onr_heap *heap, onr_blob **node, uint64_t key, onr_blob *leaf, int growth) {
    key_range range = *node ? keys_under(*node) : (key_range){key, key};
    if (leaf && (key < range.low || key > range.high)) return branch_off(heap, node, leaf);
    if (range.low == range.high) {
        onr_blob_assign(heap, node, leaf);
        return true;
    }
    onr_fork *fork = onr_fork_of(*node);
    uint32_t digit = digit_of(key, fork->shift), at = place_among(fork->digits, digit);
    bool is_new = !(fork->digits & digit);
    if (!leaf && fork->width == 2 && !onr_is_fork(fork->children[at])) {
        onr_blob_assign(heap, node, fork->children[!at]);
        return true;
    }
    if (!own_fork(heap, node, fork->width + (uint32_t)is_new)) return false;
    fork = onr_fork_of(*node);
    onr_blob **child = &fork->children[at];
    if (is_new) {
        memmove(child + 1, child, (fork->width++ - at) * sizeof(onr_blob *));
        fork->digits ^= (uint16_t)digit;
        *child = onr_blob_hold(leaf);
    } else if (!put_leaf(heap, child, key, leaf, growth)) {
        return false;
    } else if (!*child) {
        memmove(child, child + 1, (--fork->width - at) * sizeof(onr_blob *));
        fork->digits ^= (uint16_t)digit;
    }
    (*node)->count += (uint32_t)growth;
    return true;
}

bool onr_trie_put(onr_heap *heap, onr_blob **trie, uint64_t key, onr_blob *leaf) {
    const onr_blob *old = onr_trie_find_to_edit(*trie, key);
    return old == leaf || put_leaf(heap, trie, key, leaf, (leaf != NULL) - (old != NULL));
}

/* Some of a fork's children, and their digits. */
typedef struct child_run {
    onr_blob *const *children;
    uint32_t digits;
} child_run;

/* Those from the digit `least` on of a node, or of NULL, as if it were a fork with this shift. */
static child_run children_from(onr_blob *const *node, uint32_t shift, uint32_t least) {
    child_run run = {node, 0};
    if (*node && onr_is_fork(*node) && onr_fork_of(*node)->shift == shift) {
        run = (child_run){onr_fork_of(*node)->children, onr_fork_of(*node)->digits};
    } else if (*node) {
        run.digits = digit_of(keys_under(*node).low, shift);
    }
    if (least > 1) run.children += place_among(run.digits, least);
    run.digits &= ~(least - 1);
    return run;
}

static bool compare_children(onr_trie_walk *walk, child_run was, child_run is) {
    for (uint32_t left = was.digits | is.digits; left; left &= left - 1) {
        uint32_t digit = 1U << onr_lowest_bit(left);
        const onr_blob *before = was.digits & digit ? *was.children++ : NULL;
        const onr_blob *after = is.digits & digit ? *is.children++ : NULL;
        if (!onr_trie_compare(walk, before, after)) return false;
    }
    return true;
}

static bool have_same_digits(const onr_blob *one, const onr_blob *other) {
    if (!one || !other || !onr_is_fork(one) || !onr_is_fork(other)) return false;
    const onr_fork *a = onr_fork_of(one), *b = onr_fork_of(other);
    return a->low == b->low && a->shift == b->shift && a->digits == b->digits;
}

/* The usual case, where children pair up by their places. */
static bool compare_alike(onr_trie_walk *walk, const onr_fork *was, const onr_fork *is) {
    uint32_t at = 0, width = is->width;
    if (walk->least_key > is->low) {
        uint64_t digit = (walk->least_key - is->low) >> is->shift;
        at = digit < FAN_OUT ? place_among(is->digits, 1U << digit) : width;
    }
    for (;; at++) {
        while (at < width && was->children[at] == is->children[at]) at++;
        if (at == width) return true;
        if (!onr_trie_compare(walk, was->children[at], is->children[at])) return false;
    }
}

bool onr_trie_compare(onr_trie_walk *walk, const onr_blob *before, const onr_blob *after) {
    if (before == after) return true;
    walk->steps++;
    if (have_same_digits(before, after))
        return compare_alike(walk, onr_fork_of(before), onr_fork_of(after));
    key_range one = keys_under(before ? before : after), other = keys_under(after ? after : before);
    uint64_t low = ONR_MIN(one.low, other.low), high = ONR_MAX(one.high, other.high);
    if (high < walk->least_key) return true;
    onr_leaf_change pair = {low, (onr_blob *)before, (onr_blob *)after};
    if (low == high) return walk->visit(walk->context, pair);
    uint32_t shift = shift_between(low, high);
    uint32_t least = digit_of(ONR_MAX(low, walk->least_key), shift);
    return compare_children(walk, children_from(&pair.before, shift, least),
                            children_from(&pair.after, shift, least));
}

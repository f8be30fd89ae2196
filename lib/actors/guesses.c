/* Keeps the guessed keys, and merges a predicted array with the server's. */
#include "actors/guesses.h"

#include "schema/trie.h"
#include "schema/types.h"

/* The value of a leaf. */
typedef struct key_guess {
    onr_node node;
    uint64_t key, prediction;
} key_guess;

static bool open_guesses(onr_heap *heap, onr_guesses **guesses) {
    if (!*guesses) *guesses = onr_alloc_zeroed(heap, sizeof **guesses);
    return *guesses != NULL;
}

/* NULL when memory runs out. */
static key_guess *add_guess(onr_heap *heap, onr_guesses *guesses, uint64_t key) {
    onr_blob *leaf = onr_leaf_create(heap, key, sizeof(key_guess));
    key_guess *added =
        leaf && onr_trie_put(heap, &guesses->keys, key, leaf) ? onr_leaf_value(leaf) : NULL;
    onr_blob_release(heap, leaf);
    return added;
}

bool onr_guess(onr_heap *heap, onr_guesses **guesses, uint64_t key, uint64_t prediction) {
    if (!open_guesses(heap, guesses)) return false;
    const onr_blob *leaf = onr_trie_find((*guesses)->keys, key);
    key_guess *guess = leaf ? onr_leaf_value(leaf) : add_guess(heap, *guesses, key);
    if (!guess) return false;
    if (leaf) onr_list_remove(&(*guesses)->by_age, &guess->node);
    *guess = (key_guess){.key = key, .prediction = prediction};
    onr_list_append(&(*guesses)->by_age, &guess->node);
    return true;
}

bool onr_is_guessed(const onr_guesses *guesses, uint64_t key) {
    return guesses && onr_trie_find(guesses->keys, key);
}

bool onr_take_ended_guess(onr_heap *heap, onr_guesses *guesses, uint64_t last, uint64_t *key) {
    if (!guesses || !guesses->by_age.first) return false;
    key_guess *oldest = ONR_CONTAINER(guesses->by_age.first, key_guess, node);
    if (oldest->prediction > last) return false;
    *key = oldest->key;
    onr_list_remove(&guesses->by_age, &oldest->node);
    onr_trie_put(heap, &guesses->keys, *key, NULL);
    return true;
}

void onr_end_guesses(onr_heap *heap, onr_guesses *guesses, uint64_t last) {
    for (uint64_t key = 0; onr_take_ended_guess(heap, guesses, last, &key);) continue;
    if (guesses && guesses->reordering <= last) guesses->reordering = 0;
}

/* ---- Keyed arrays ---- */

bool onr_guess_from_writes(onr_heap *heap, const onr_actor *actor, const onr_field *field) {
    const onr_mirror *mirror = actor->mirror;
    onr_guesses **guesses = &mirror->guesses[field->first];
    onr_matching match;
    if (!open_guesses(heap, guesses) ||
        !onr_match_keys(heap, field, mirror->expected, actor->state, &match))
        return false;
    uint64_t *reordering = &(*guesses)->reordering;
    bool is_noted = true;
    for (uint32_t i = 0; i < match.before.count; i++) {
        if (match.before.partners[i] != ONREP_NO_INDEX) continue;
        uint64_t key = onr_key_of(field, onr_element_at(field, &match.before, i));
        is_noted = is_noted && onr_guess(heap, guesses, key, mirror->prediction);
    }
    for (uint32_t i = 0, latest = 0; i < match.after.count; i++) {
        const uint8_t *element = onr_element_at(field, &match.after, i);
        uint32_t partner = match.after.partners[i];
        if (partner != ONREP_NO_INDEX) {
            if (partner < latest) *reordering = mirror->prediction;
            latest = partner;
            if (onr_same_members(field->members, onr_element_at(field, &match.before, partner),
                                 element))
                continue;
        }
        is_noted =
            is_noted && onr_guess(heap, guesses, onr_key_of(field, element), mirror->prediction);
    }
    onr_release_matching(heap, &match);
    return is_noted;
}

typedef struct array_merge {
    const onr_field *field;
    const onr_guesses *guesses;
    const onr_keyed_side *shown, *servers;
    uint8_t *elements;
    uint32_t count;
    uint32_t room; /* for the server's elements that did not show before */
} array_merge;

/* What stands for an element of either side in the merged array, or NULL. */
static const uint8_t *merged_element(const array_merge *merge, const onr_keyed_side *side,
                                     uint32_t index) {
    const uint8_t *element = onr_element_at(merge->field, side, index);
    bool is_guessed = onr_is_guessed(merge->guesses, onr_key_of(merge->field, element));
    const onr_keyed_side *source = is_guessed ? merge->shown : merge->servers;
    if (source == side) return element;
    uint32_t partner = side->partners[index];
    return partner == ONREP_NO_INDEX ? NULL : onr_element_at(merge->field, source, partner);
}

static void add_merged(array_merge *merge, const onr_keyed_side *side, uint32_t index) {
    const uint8_t *element = merged_element(merge, side, index);
    if (!element) return;
    if (side == merge->servers && side->partners[index] == ONREP_NO_INDEX) {
        if (merge->room == 0) return;
        merge->room--;
    }
    size_t size = merge->field->unit_size;
    memcpy(merge->elements + merge->count++ * size, element, size);
}

/* Adds the run of elements before `end` that the other side lacks. */
static void add_unmatched_before(array_merge *merge, const onr_keyed_side *side, uint32_t end) {
    uint32_t first = end;
    while (first > 0 && side->partners[first - 1] == ONREP_NO_INDEX) first--;
    for (; first < end; first++) add_merged(merge, side, first);
}

/* The order is the server's, unless a prediction changed it. What only the other side has stays in
 * front of the element that follows it there. */
static void merge_arrays(array_merge *merge) {
    bool is_reordered = merge->guesses && merge->guesses->reordering;
    const onr_keyed_side *leader = is_reordered ? merge->shown : merge->servers;
    const onr_keyed_side *other = leader == merge->shown ? merge->servers : merge->shown;
    for (uint32_t i = 0; i < merge->shown->count; i++)
        merge->room -= merged_element(merge, merge->shown, i) != NULL;
    for (uint32_t i = 0; i < leader->count; i++) {
        if (leader->partners[i] != ONREP_NO_INDEX)
            add_unmatched_before(merge, other, leader->partners[i]);
        add_merged(merge, leader, i);
    }
    add_unmatched_before(merge, other, other->count);
}

bool onr_lay_guesses_over(onr_heap *heap, const onr_actor *actor, const onr_field *field) {
    onr_matching match;
    if (!onr_match_keys(heap, field, actor->mirror->expected, actor->state, &match)) return false;
    size_t size = ((size_t)match.before.count + match.after.count) * field->unit_size;
    array_merge merge = {.field = field,
                         .guesses = actor->mirror->guesses[field->first],
                         .shown = &match.before,
                         .servers = &match.after,
                         .elements = onr_alloc(heap, size),
                         .room = field->units};
    if (merge.elements) {
        merge_arrays(&merge);
        onr_set_count(field, actor->state, merge.count);
        uint8_t *elements = (uint8_t *)actor->state + field->offset;
        for (size_t at = 0; at < (size_t)merge.count * field->unit_size; at += field->unit_size)
            onr_copy_members(field->members, elements + at, merge.elements + at);
    }
    onr_free(heap, merge.elements, size);
    onr_release_matching(heap, &match);
    return merge.elements != NULL;
}

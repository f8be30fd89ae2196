/* What an actor keeps of one collection, and the index of the references in its elements. */
#ifndef ONR_ACTORS_COLLECTION_H
#define ONR_ACTORS_COLLECTION_H

#include "actors/referrers.h"
#include "schema/elements.h"

/* All zeros is an empty one. It holds each of its versions, which share what they have in common.
 */
typedef struct onr_collection {
    onr_blob *shown;    /* what the game reads */
    onr_blob *base;     /* on a mirror: the server's version that `shown` was made from */
    onr_blob *reported; /* what events last told of, if it gives any here */
    onr_blob *told_from, *told_to; /* while events are telling of a change */
    onr_blob *links; /* a trie of onr_element_links, for the elements that hold references */
    onr_list woken;  /* those of them with a target that came or went */
} onr_collection;

/* One element's references. The `offset` of each is its position here. */
typedef struct onr_element_links {
    onr_node woken_node;
    uint64_t key;
    uint32_t count;
    onr_reference references[];
} onr_element_links;

static inline onr_collection *onr_collection_of(const onr_actor *actor, const onr_field *field) {
    return &actor->collections[field->collection];
}

/* Takes a leaf of `links`, or NULL, out of the index. */
void onr_unlink_element(onr_heap *heap, onr_map *referrers, onr_collection *collection,
                        const onr_blob *links);

/* If the reference lies in an element, lists that among the woken, and returns true. */
bool onr_wake_element(onr_reference *reference);

/* Removes all that it shows. */
void onr_empty_collection(onr_heap *heap, onr_map *referrers, onr_collection *collection);

void onr_close_collections(onr_heap *heap, onr_map *referrers, onr_actor *actor);

#endif

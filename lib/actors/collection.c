/* Takes elements out of the index of references, and frees collections. */
#include "actors/collection.h"

void onr_unlink_element(onr_heap *heap, onr_map *referrers, onr_collection *collection,
                        const onr_blob *links) {
    if (!links) return;
    onr_element_links *element = onr_leaf_value(links);
    for (uint32_t i = 0; i < element->count; i++)
        onr_unlink_reference(heap, referrers, &element->references[i]);
    if (onr_list_has(&collection->woken, &element->woken_node))
        onr_list_remove(&collection->woken, &element->woken_node);
}

bool onr_wake_element(onr_reference *reference) {
    const onr_field *field = &reference->holder->type->state.fields[reference->field];
    if (!field->is_collection) return false;
    onr_list *woken = &onr_collection_of(reference->holder, field)->woken;
    onr_element_links *element =
        ONR_CONTAINER(reference - reference->offset, onr_element_links, references);
    if (!onr_list_has(woken, &element->woken_node)) onr_list_append(woken, &element->woken_node);
    return true;
}

typedef struct unlinking {
    onr_heap *heap;
    onr_map *referrers;
    onr_collection *collection;
} unlinking;

static bool unlink_visited(void *context, onr_leaf_change change) {
    const unlinking *work = context;
    onr_unlink_element(work->heap, work->referrers, work->collection, change.before);
    return true;
}

void onr_empty_collection(onr_heap *heap, onr_map *referrers, onr_collection *collection) {
    unlinking work = {heap, referrers, collection};
    onr_trie_compare(&(onr_trie_walk){.visit = unlink_visited, .context = &work}, collection->links,
                     NULL);
    onr_blob_assign(heap, &collection->links, NULL);
    onr_blob_assign(heap, &collection->shown, NULL);
    onr_blob_assign(heap, &collection->base, NULL);
}

void onr_close_collections(onr_heap *heap, onr_map *referrers, onr_actor *actor) {
    for (uint32_t i = 0; i < actor->type->state.collection_count; i++) {
        onr_collection *collection = &actor->collections[i];
        onr_empty_collection(heap, referrers, collection);
        onr_blob_release(heap, collection->reported);
        onr_blob_release(heap, collection->told_from);
        onr_blob_release(heap, collection->told_to);
    }
}

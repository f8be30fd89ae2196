/* Keeps the chains of references, which run through their holders' arrays. */
#include "actors/referrers.h"

bool onr_link_reference(onr_heap *heap, onr_map *referrers, onr_reference *reference) {
    reference->previous = NULL;
    reference->next = onr_map_get(referrers, reference->target);
    if (!onr_map_put(heap, referrers, reference->target, reference)) return false;
    if (reference->next) reference->next->previous = reference;
    return true;
}

void onr_unlink_reference(onr_heap *heap, onr_map *referrers, const onr_reference *reference) {
    if (reference->next) reference->next->previous = reference->previous;
    if (reference->previous) {
        reference->previous->next = reference->next;
    } else if (reference->next) {
        onr_map_put(heap, referrers, reference->target, reference->next);
    } else {
        onr_map_remove(referrers, reference->target);
    }
}

static void unlink_all(onr_heap *heap, onr_map *referrers, onr_actor *actor) {
    for (uint32_t i = 0; i < actor->references.count; i++)
        onr_unlink_reference(heap, referrers, &actor->references.items[i]);
    actor->references.count = 0;
    if (actor->mirror) onr_tree_release(heap, &actor->mirror->woken);
}

static bool are_indexed(const onr_actor *actor, const onr_reference *references, uint32_t count) {
    if (actor->references.count != count) return false;
    for (uint32_t i = 0; i < count; i++) {
        const onr_reference *indexed = &actor->references.items[i];
        if (indexed->target != references[i].target || indexed->offset != references[i].offset)
            return false;
    }
    return true;
}

bool onr_index_references(onr_heap *heap, onr_map *referrers, onr_actor *actor,
                          const onr_reference *references, uint32_t count) {
    if (are_indexed(actor, references, count)) return true;
    unlink_all(heap, referrers, actor);
    if (!ONR_RESERVE(heap, &actor->references, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        onr_reference *reference = &actor->references.items[i];
        *reference = references[i];
        if (!onr_link_reference(heap, referrers, reference)) return false;
        actor->references.count++;
    }
    return true;
}

void onr_drop_references(onr_heap *heap, onr_map *referrers, onr_actor *actor) {
    if (!actor->references.items) return;
    unlink_all(heap, referrers, actor);
    ONR_RELEASE(heap, &actor->references);
}

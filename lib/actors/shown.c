/* Works key by key, so that each change costs what it changes, however many elements there are. */
#include "actors/shown.h"

#include <string.h>

#include "actors/guesses.h"

typedef struct element_survey {
    onr_registry *registry;
    onr_actor *actor;
    const onr_field *field;
    bool has_absent, has_failed;
} element_survey;

/* A client indexes absent actors too, since they may arrive, and knows nothing of peers. */
static uint64_t survey_reference(void *context, uint32_t type, uint64_t handle) {
    element_survey *survey = context;
    onr_registry *registry = survey->registry;
    bool is_here = onr_resolve(registry, type, handle) != 0;
    onr_count_work(registry, 1);
    survey->has_absent |= !is_here;
    if (survey->actor->mirror ? type != ONREP_ACTOR : !is_here) return handle;
    onr_reference found = {.holder = survey->actor,
                           .target = handle,
                           .field = survey->field->index,
                           .offset = registry->found_references.count};
    survey->has_failed |= !ONR_PUSH(registry->heap, &registry->found_references, found);
    return handle;
}

static void visit_element_references(const onr_field *field, onr_blob *leaf,
                                     onr_reference_fn *visit, void *context) {
    for (uint32_t i = 0; i < field->members->field_count; i++)
        onr_visit_references(&field->members->fields[i], onr_leaf_value(leaf), visit, context);
}

/* Returns the leaf to show, held, and leaves its references in the registry's `found_references`.
 * NULL when memory runs out. */
static onr_blob *resolve_element(onr_registry *registry, onr_actor *actor, const onr_field *field,
                                 onr_blob *leaf) {
    element_survey survey = {.registry = registry, .actor = actor, .field = field};
    visit_element_references(field, leaf, survey_reference, &survey);
    if (survey.has_failed) return NULL;
    if (!survey.has_absent) return onr_blob_hold(leaf);
    onr_blob *copy =
        onr_element_create(registry->heap, field, onr_leaf_key(leaf), onr_leaf_value(leaf));
    if (!copy) return NULL;
    uint32_t faults;
    visit_element_references(field, copy, onr_resolve, registry);
    onr_capture_element(field, copy, &faults);
    return copy;
}

/* A leaf with the `found_references`, for which the index then has room. NULL if memory ran out. */
static onr_blob *gather_links(onr_registry *registry, uint64_t key) {
    uint32_t count = registry->found_references.count;
    size_t size = count * sizeof(onr_reference);
    if (!onr_map_reserve(registry->heap, &registry->referrers,
                         (size_t)registry->referrers.count + count))
        return NULL;
    onr_blob *links = onr_leaf_create(registry->heap, key, sizeof(onr_element_links) + size);
    if (!links) return NULL;
    onr_element_links *element = onr_leaf_value(links);
    element->key = key;
    element->count = count;
    memcpy(element->references, registry->found_references.items, size);
    return links;
}

/* Changes both tries, or neither. */
static bool put_linked(onr_registry *registry, onr_collection *collection, uint64_t key,
                       onr_blob *leaf, onr_blob *links) {
    onr_heap *heap = registry->heap;
    onr_blob *before = onr_blob_hold(collection->shown);
    onr_blob *old_links = onr_blob_hold(onr_trie_find(collection->links, key));
    bool is_put = onr_trie_put(heap, &collection->shown, key, leaf) &&
                  onr_trie_put(heap, &collection->links, key, links);
    if (is_put) {
        onr_unlink_element(heap, &registry->referrers, collection, old_links);
        onr_element_links *element = links ? onr_leaf_value(links) : NULL;
        for (uint32_t i = 0; element && i < element->count; i++)
            onr_link_reference(heap, &registry->referrers, &element->references[i]);
    } else {
        onr_blob_assign(heap, &collection->shown, before);
    }
    onr_blob_release(heap, old_links);
    onr_blob_release(heap, before);
    return is_put;
}

bool onr_show_element(onr_registry *registry, onr_actor *actor, const onr_field *field,
                      uint64_t key, onr_blob *leaf) {
    onr_collection *collection = onr_collection_of(actor, field);
    onr_count_work(registry, 1);
    if (!field->has_references) return onr_trie_put(registry->heap, &collection->shown, key, leaf);
    if (!leaf) return put_linked(registry, collection, key, NULL, NULL);
    registry->found_references.count = 0;
    onr_blob *resolved = resolve_element(registry, actor, field, leaf);
    if (!resolved) return false;
    bool has_links = registry->found_references.count > 0;
    onr_blob *links = has_links ? gather_links(registry, key) : NULL;
    bool is_put = (links || !has_links) && put_linked(registry, collection, key, resolved, links);
    onr_blob_release(registry->heap, links);
    onr_blob_release(registry->heap, resolved);
    return is_put;
}

static bool follows_server(const onr_actor *actor, const onr_field *field, uint64_t key) {
    return actor->mirror && !onr_is_guessed(actor->mirror->guesses[field->first], key);
}

typedef struct catching_up {
    onr_registry *registry;
    onr_actor *actor;
    const onr_field *field;
} catching_up;

static bool show_servers_change(void *context, onr_leaf_change change) {
    const catching_up *work = context;
    return !follows_server(work->actor, work->field, change.key) ||
           onr_show_element(work->registry, work->actor, work->field, change.key, change.after);
}

bool onr_show_servers_elements(onr_registry *registry, onr_actor *actor, const onr_field *field,
                               uint64_t last) {
    onr_heap *heap = registry->heap;
    onr_collection *collection = onr_collection_of(actor, field);
    onr_guesses *guesses = actor->mirror->guesses[field->first];
    onr_blob *servers = actor->mirror->blobs[field->first];
    if (!field->has_references && !actor->mirror->tags[field->index]) {
        onr_end_guesses(heap, guesses, UINT64_MAX);
        onr_blob_assign(heap, &collection->shown, servers);
        onr_blob_assign(heap, &collection->base, servers);
        return true;
    }
    onr_trie_walk walk = {.visit = show_servers_change,
                          .context = &(catching_up){registry, actor, field}};
    bool is_shown = onr_trie_compare(&walk, collection->base, servers);
    onr_count_work(registry, walk.steps);
    if (is_shown) onr_blob_assign(heap, &collection->base, servers);
    for (uint64_t key = 0; is_shown && onr_take_ended_guess(heap, guesses, last, &key);)
        is_shown = onr_show_element(registry, actor, field, key, onr_trie_find(servers, key));
    return is_shown;
}

/* Starts from the server's element where there is one, since `shown` has null for absent targets.
 */
bool onr_heal_elements(onr_registry *registry, onr_actor *actor, const onr_field *field) {
    onr_collection *collection = onr_collection_of(actor, field);
    while (collection->woken.first) {
        uint64_t key = ONR_CONTAINER(collection->woken.first, onr_element_links, woken_node)->key;
        onr_blob *source = follows_server(actor, field, key) ? collection->base : collection->shown;
        if (!onr_show_element(registry, actor, field, key, onr_trie_find(source, key)))
            return false;
    }
    return true;
}

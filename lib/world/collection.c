/* The public functions of collections. */
#include "onrep/collection.h"

#include <string.h>

#include "actors/mirror.h"
#include "actors/shown.h"
#include "actors/touch.h"
#include "world/checks.h"

/* The collection that a public function was called on. `field` is NULL after an error. */
typedef struct collection_call {
    onrep_world *world;
    const char *function;
    onr_actor *actor;
    const onr_field *field;
} collection_call;

static onrep_result refuse_for_collection(const collection_call *call, onrep_result code,
                                          const char *why) {
    return onr_refuse(call->world, code, "%s: class \"%s\", field \"%s\": %s", call->function,
                      call->actor->type->desc->name, call->field->desc->name, why);
}

static collection_call need_collection(onrep_world *world, onr_actor *actor, uint32_t index,
                                       const char *function) {
    collection_call call = {world, function, actor, onr_need_field(world, actor, index, function)};
    if (call.field && !call.field->is_collection) {
        refuse_for_collection(&call, ONREP_ERROR_ARGUMENT, "it is not an ONREP_COLLECTION");
        call.field = NULL;
    }
    return call;
}

static collection_call need_readable_collection(onrep_world *world, onrep_actor handle,
                                                uint32_t index, const char *function) {
    return need_collection(world, onr_need_readable(world, handle, function), index, function);
}

static collection_call need_writable_collection(onrep_world *world, onrep_actor handle,
                                                uint32_t index, const char *function) {
    collection_call call =
        need_collection(world, onr_need_actor(world, handle, function), index, function);
    if (call.field && call.actor->mirror && !onr_mirror_may_edit(call.actor, call.field)) {
        refuse_for_collection(&call, ONREP_ERROR_ROLE,
                              "a client cannot change it; call a Server RPC, and then "
                              "onrep_predict to show its result early");
        call.field = NULL;
    }
    return call;
}

static const onr_blob *shown_elements(const collection_call *call) {
    return onr_collection_of(call->actor, call->field)->shown;
}

static onrep_result edit_collection(const collection_call *call, uint64_t key, onr_blob *leaf) {
    onr_registry *registry = &call->world->registry;
    bool is_done = call->actor->mirror
                       ? onr_mirror_edit(registry, call->actor, call->field, key, leaf)
                       : onr_show_element(registry, call->actor, call->field, key, leaf);
    if (!is_done) return onr_refuse_memory(call->world, call->function);
    onr_touch(registry, call->actor);
    return ONREP_OK;
}

static onrep_result check_new_element(const collection_call *call, onr_blob *leaf) {
    const char *type = call->actor->type->desc->name, *name = call->field->desc->name;
    uint32_t faults, most = onr_max_elements(call->field);
    const onr_field *unfit = onr_capture_element(call->field, leaf, &faults);
    if (unfit) {
        return onr_refuse(call->world, ONREP_ERROR_VALUE,
                          "%s: class \"%s\", field \"%s\", member \"%s\": it is %s", call->function,
                          type, name, unfit->desc->name, onr_fault_text(faults));
    }
    if (onr_trie_count(shown_elements(call)) < most ||
        onr_trie_find(shown_elements(call), onr_leaf_key(leaf)))
        return ONREP_OK;
    return onr_refuse(call->world, ONREP_ERROR_LIMIT,
                      "%s: class \"%s\", field \"%s\": %u elements fill ONREP_MAX_COLLECTION_BYTES",
                      call->function, type, name, most);
}

onrep_result onrep_set_element(onrep_world *world, onrep_actor handle, uint32_t index,
                               const void *element) {
    collection_call call = need_writable_collection(world, handle, index, __func__);
    if (!call.field) return onr_failure(world);
    if (!element) return refuse_for_collection(&call, ONREP_ERROR_ARGUMENT, "element is NULL");
    uint64_t key = onr_key_of(call.field, element);
    onr_blob *leaf = onr_element_create(&world->heap, call.field, key, element);
    if (!leaf) return onr_refuse_memory(world, __func__);
    onrep_result result = check_new_element(&call, leaf);
    if (result == ONREP_OK) result = edit_collection(&call, key, leaf);
    onr_blob_release(&world->heap, leaf);
    return result;
}

static const onr_blob *find_shown_element(const collection_call *call, int64_t value) {
    uint64_t key;
    if (!call->field || !onr_key_from_value(call->field, value, &key)) return NULL;
    return onr_trie_find(shown_elements(call), key);
}

onrep_result onrep_remove_element(onrep_world *world, onrep_actor handle, uint32_t index,
                                  int64_t key) {
    collection_call call = need_writable_collection(world, handle, index, __func__);
    if (!call.field) return onr_failure(world);
    const onr_blob *leaf = find_shown_element(&call, key);
    return leaf ? edit_collection(&call, onr_leaf_key(leaf), NULL) : ONREP_OK;
}

int32_t onrep_get_element(onrep_world *world, onrep_actor handle, uint32_t index, int64_t key,
                          void *element) {
    collection_call call = need_readable_collection(world, handle, index, __func__);
    const onr_blob *leaf = find_shown_element(&call, key);
    if (leaf && element) memcpy(element, onr_leaf_value(leaf), call.field->unit_size);
    return leaf != NULL;
}

uint32_t onrep_count_elements(onrep_world *world, onrep_actor handle, uint32_t index) {
    collection_call call = need_readable_collection(world, handle, index, __func__);
    return call.field ? onr_trie_count(shown_elements(&call)) : 0;
}

typedef struct element_listing {
    uint8_t *elements;
    size_t size;
    uint32_t count, capacity;
} element_listing;

static bool list_element(void *context, onr_leaf_change change) {
    element_listing *list = context;
    memcpy(list->elements + list->count++ * list->size, onr_leaf_value(change.after), list->size);
    return list->count < list->capacity;
}

uint32_t onrep_list_elements(onrep_world *world, onrep_actor handle, uint32_t index,
                             const void *after, void *elements, uint32_t capacity) {
    collection_call call = need_readable_collection(world, handle, index, __func__);
    if (!call.field || capacity == 0) return 0;
    if (!elements) {
        refuse_for_collection(&call, ONREP_ERROR_ARGUMENT, "elements is NULL");
        return 0;
    }
    element_listing list = {
        .elements = elements, .size = call.field->unit_size, .capacity = capacity};
    onr_trie_walk walk = {.visit = list_element, .context = &list};
    if (after && !onr_key_above(call.field, after, &walk.least_key)) return 0;
    onr_trie_compare(&walk, NULL, shown_elements(&call));
    onr_count_work(&world->registry, walk.steps);
    return list.count;
}

/* Finds the references in an actor's state, resolves them, and has them indexed. */
#include "actors/references.h"

#include <string.h>

#include "actors/binding.h"
#include "actors/shown.h"

typedef struct healing {
    onr_registry *registry;
    onr_actor *actor;
    uint32_t field;
    bool has_failed;
} healing;

static void heal_reference(void *context, uint32_t type, uint8_t *place, uint64_t handle) {
    healing *work = context;
    onr_registry *registry = work->registry;
    uint64_t resolved = onr_resolve(registry, type, handle);
    onr_count_work(registry, 1);
    if (!resolved) memset(place, 0, sizeof handle);
    bool may_change = work->actor->mirror ? type == ONREP_ACTOR : resolved != 0;
    if (!may_change) return;
    onr_reference found = {.holder = work->actor,
                           .target = handle,
                           .field = work->field,
                           .offset = (uint32_t)(place - (uint8_t *)work->actor->state)};
    work->has_failed |= !ONR_PUSH(registry->heap, &registry->found_references, found);
}

bool onr_heal(onr_registry *registry, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    if (!layout->has_references || actor->flags & ONR_ACTOR_DEAD) return true;
    healing work = {.registry = registry, .actor = actor};
    for (uint32_t i = 0; layout->collection_count > 0 && i < layout->field_count; i++) {
        if (layout->fields[i].is_collection &&
            !onr_heal_elements(registry, actor, &layout->fields[i]))
            return false;
    }
    registry->found_references.count = 0;
    onr_gather(actor);
    for (; work.field < layout->field_count; work.field++) {
        if (layout->fields[work.field].has_references)
            onr_locate_references(&layout->fields[work.field], actor->state, heal_reference, &work);
    }
    onr_scatter(actor);
    return !work.has_failed &&
           onr_index_references(registry->heap, &registry->referrers, actor,
                                registry->found_references.items, registry->found_references.count);
}

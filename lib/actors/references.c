/* Finds the references in an actor's state, resolves them, and has them indexed. */
#include "actors/references.h"

#include <string.h>

#include "actors/binding.h"

typedef struct healing {
    onr_registry *registry;
    onr_actor *actor;
    uint32_t field;
    bool has_failed;
} healing;

uint64_t onr_resolve(void *context, uint32_t type, uint64_t handle) {
    const onr_registry *registry = context;
    if (type == ONREP_ACTOR) return onr_find(registry, handle) ? handle : 0;
    /* A client knows no other peers, and takes the server's word for them. */
    return !registry->is_server || onr_find_peer(registry, handle) ? handle : 0;
}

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

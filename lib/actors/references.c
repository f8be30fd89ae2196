/* The index from each target to the actors that name it. */
#include "actors/references.h"

#include "actors/binding.h"
#include "actors/report.h"

typedef struct healing {
    onr_registry *registry;
    bool awaits_absent, has_failed;
} healing;

uint64_t onr_resolve(void *context, uint32_t type, uint64_t handle) {
    const onr_registry *registry = context;
    if (type == ONREP_ACTOR) return onr_find(registry, handle) ? handle : 0;
    /* A client knows no other peers, and takes the server's word for them. */
    return !registry->is_server || onr_find_peer(registry, handle) ? handle : 0;
}

static uint64_t note_target(void *context, uint32_t type, uint64_t handle) {
    healing *work = context;
    onr_registry *registry = work->registry;
    uint64_t resolved = onr_resolve(registry, type, handle);
    if (resolved || work->awaits_absent)
        work->has_failed |= !ONR_PUSH(registry->heap, &registry->targets, handle);
    return resolved;
}

static void unlink_all(onr_registry *registry, onr_actor *actor) {
    for (uint32_t i = 0; i < actor->references.count; i++) {
        onr_reference *reference = &actor->references.items[i];
        if (reference->next) reference->next->previous = reference->previous;
        if (reference->previous) {
            reference->previous->next = reference->next;
        } else if (reference->next) {
            onr_map_put(registry->heap, &registry->referrers, reference->target, reference->next);
        } else {
            onr_map_remove(&registry->referrers, reference->target);
        }
    }
    actor->references.count = 0;
}

static bool link_targets(onr_registry *registry, onr_actor *actor) {
    if (!ONR_RESERVE(registry->heap, &actor->references, registry->targets.count)) return false;
    for (uint32_t i = 0; i < registry->targets.count; i++) {
        uint64_t target = registry->targets.items[i];
        onr_reference *reference = &actor->references.items[i];
        *reference =
            (onr_reference){NULL, onr_map_get(&registry->referrers, target), actor, target};
        if (!onr_map_put(registry->heap, &registry->referrers, target, reference)) return false;
        if (reference->next) reference->next->previous = reference;
        actor->references.count++;
    }
    return true;
}

static bool has_same_targets(const onr_registry *registry, const onr_actor *actor) {
    if (actor->references.count != registry->targets.count) return false;
    for (uint32_t i = 0; i < actor->references.count; i++) {
        if (actor->references.items[i].target != registry->targets.items[i]) return false;
    }
    return true;
}

bool onr_heal(onr_registry *registry, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    if (!layout->has_references || actor->flags & ONR_ACTOR_DEAD) return true;
    healing work = {registry, actor->mirror != NULL, false};
    registry->targets.count = 0;
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].has_references)
            onr_visit_references(&layout->fields[i], actor->state, note_target, &work);
    }
    onr_scatter(actor);
    if (work.has_failed) return false;
    if (has_same_targets(registry, actor)) return true;
    unlink_all(registry, actor);
    return link_targets(registry, actor);
}

void onr_wake_referrers(onr_registry *registry, uint64_t target) {
    onr_reference *reference = onr_map_get(&registry->referrers, target);
    for (; reference; reference = reference->next) onr_touch(registry, reference->holder);
}

void onr_drop_references(onr_registry *registry, onr_actor *actor) {
    unlink_all(registry, actor);
    ONR_RELEASE(registry->heap, &actor->references);
}

/* The public functions that reach an actor's state. */
#include "actors/binding.h"
#include "actors/lifetime.h"
#include "actors/touch.h"
#include "motion/remainders.h"
#include "world/checks.h"

const void *onrep_read(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = world ? onr_find(&world->registry, handle) : NULL;
    if (!actor) actor = onr_need_readable(world, handle, __func__);
    if (!actor) return NULL;
    onr_gather(actor);
    return actor->state;
}

/* Games tend to write actors of one class in the order that they were spawned. */
static void prefetch_later_actor(const onr_registry *registry, const onr_actor *actor) {
    enum { AHEAD = 24 };
    uint32_t index = onr_index_of(actor->handle) + AHEAD;
    if (index >= registry->actors.entries.count) return;
    const void *later = registry->actors.entries.items[index].item;
    ONR_PREFETCH(later);
    onr_prefetch_at(later, (uintptr_t)actor->state - (uintptr_t)actor);
}

void *onrep_write(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = world ? onr_find(&world->registry, handle) : NULL;
    if (!actor) {
        actor = onr_need_readable(world, handle, __func__);
        if (!actor) return NULL;
        onr_keep_final_state(&world->registry, actor);
        return actor->state;
    }
    /* The game may be about to move it outside its step. */
    if (actor->flags & ONR_ACTOR_ROUNDED && world->ticker.is_within_tick)
        onr_unround_for_write(&world->motion, actor);
    if (actor->mirror) {
        onr_mirror_open(&world->registry, actor, 0);
    } else {
        prefetch_later_actor(&world->registry, actor);
        onr_touch(&world->registry, actor);
    }
    onr_gather(actor);
    return actor->state;
}

onrep_result onrep_round(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_authority(world, handle, __func__);
    if (!actor) return onr_failure(world);
    const onr_layout *layout = &actor->type->state;
    onr_touch(&world->registry, actor);
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) onr_round(&layout->fields[i], actor->state);
    onr_scatter(actor);
    return ONREP_OK;
}

onrep_result onrep_bind(onrep_world *world, onrep_actor handle, void *state) {
    onr_actor *actor = onr_need_readable(world, handle, __func__);
    if (!actor) return onr_failure(world);
    /* A dead actor is copied out for its remaining events, but the memory is not kept. */
    onr_bind(actor, state);
    if (actor->flags & ONR_ACTOR_DEAD) onr_unbind(&world->heap, actor);
    return ONREP_OK;
}

onrep_result onrep_bind_field(onrep_world *world, onrep_actor handle, uint32_t index, void *value,
                              void *count) {
    onr_actor *actor = onr_need_readable(world, handle, __func__);
    const onr_field *field = onr_need_field(world, actor, index, __func__);
    if (!field) return onr_failure(world);
    if (field->is_collection) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\", field \"%s\": the library stores a collection",
                          __func__, actor->type->desc->name, field->desc->name);
    }
    if ((count != NULL) != (value && field->desc->count_size > 0)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\", field \"%s\": %s",
                          __func__, actor->type->desc->name, field->desc->name,
                          count ? "count must be NULL" : "it is counted, so bind its count too");
    }
    bool is_bound = onr_bind_field(&world->heap, actor, field, (onr_binding){value, count});
    if (actor->flags & ONR_ACTOR_DEAD) onr_unbind(&world->heap, actor);
    return is_bound ? ONREP_OK : onr_refuse_memory(world, __func__);
}

onrep_result onrep_set_field_active(onrep_world *world, onrep_actor handle, uint32_t index,
                                    int32_t is_active) {
    onr_replica *replica = onr_need_replica(world, handle, __func__);
    if (!replica) return onr_failure(world);
    onr_actor *actor = &replica->subject.actor;
    const onr_field *field = onr_need_field(world, actor, index, __func__);
    if (!field) return onr_failure(world);
    if (field->desc->condition != ONREP_COND_CUSTOM) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\", field \"%s\": its condition is not ONREP_COND_CUSTOM",
                          __func__, actor->type->desc->name, field->desc->name);
    }
    if (!actor->inactive)
        actor->inactive = onr_alloc_zeroed(&world->heap, onr_set_bytes(&actor->type->state));
    if (!actor->inactive) return onr_refuse_memory(world, __func__);
    onr_set_put(actor->inactive, index, !is_active);
    onr_mark_changed(&world->registry, actor, ONR_ACTOR_RELATIONS);
    return ONREP_OK;
}

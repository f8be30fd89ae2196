/* Creates placed actors, and wakes them. */
#include "sight/placed.h"

#include "actors/binding.h"
#include "commit/capture.h"

static void discard(onr_registry *registry, const onr_level *level, uint32_t count) {
    for (uint32_t rank = 0; rank < count; rank++)
        onr_forget_actor(registry, onr_find(registry, level->first + rank));
    registry->stats.actors -= count;
}

onr_actor *onr_create_placement(onr_registry *registry, const onr_level *level, uint32_t rank) {
    const onr_placement *placement = &level->placements[rank];
    onr_actor *actor = onr_create_actor(registry, placement->type, level->first + rank,
                                        ONR_ACTOR_REPLICA | ONR_ACTOR_PLACED | ONR_ACTOR_DORMANT);
    if (!actor) return NULL;
    memcpy(actor->state, placement->state, placement->type->state.struct_size);
    actor->user = placement->user;
    onr_history_restart(&onr_as_replica(actor)->history, 0, placement->lanes);
    return actor;
}

bool onr_create_placed(onr_registry *registry, onr_level *level, uint64_t *placed_before) {
    level->first = ONR_HANDLE_PLACED | *placed_before;
    level->tick = registry->tick;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        if (onr_create_placement(registry, level, rank)) continue;
        discard(registry, level, rank);
        return false;
    }
    *placed_before += level->count;
    return true;
}

static bool is_dormant(const onr_registry *registry, const onr_actor *actor) {
    return actor->flags & ONR_ACTOR_DORMANT &&
           onr_rank_of(registry->level, actor->handle) != ONREP_NO_INDEX;
}

void onr_wake_placed(onr_registry *registry, onr_actor *actor) {
    if (!is_dormant(registry, actor)) return;
    actor->flags &= ~(uint32_t)ONR_ACTOR_DORMANT;
    onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
}

static bool has_relations(const onr_replica *replica) {
    const onr_actor *actor = &replica->subject.actor;
    return actor->owner || actor->parent || actor->inactive || replica->subject.overrides.first ||
           actor->flags & ONR_ACTOR_TORN_OFF ||
           (actor->group && actor->type->conditions & 1U << ONREP_COND_GROUP);
}

/* With no owner and no group, a change to a field for those is nobody's to know of. */
static bool has_news(onr_workspace *work, onr_replica *replica) {
    const onr_layout *layout = &replica->subject.actor.type->state;
    if (has_relations(replica)) return true;
    onr_gather(&replica->subject.actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        uint32_t condition = layout->fields[i].desc->condition;
        bool is_secret = condition == ONREP_COND_OWNER_ONLY || condition == ONREP_COND_GROUP ||
                         condition == ONREP_COND_NEVER;
        if (!is_secret && onr_has_new_value(work, replica, &layout->fields[i], NULL)) return true;
    }
    return false;
}

void onr_wake_changed(onr_workspace *work) {
    onr_registry *registry = work->registry;
    for (uint32_t i = 0; registry->level && i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (is_dormant(registry, actor) && has_news(work, onr_as_replica(actor)))
            onr_wake_placed(registry, actor);
        /* Children come into sight through their parent's observers. */
        if (actor->flags & ONR_ACTOR_RELATIONS && actor->flags & ONR_ACTOR_REPLICA && actor->parent)
            onr_wake_placed(registry, actor->parent);
    }
}

/* A lingering actor is out of sight, but has no slot, and keeps its owner. */
#include "receive/lingering.h"

#include "actors/lifetime.h"

static bool lingers(const onr_actor *actor) {
    return actor->mirror && actor->mirror->is_lingering && !(actor->flags & ONR_ACTOR_DEAD);
}

bool onr_linger(onr_actor *actor) {
    if (!(actor->type->desc->flags & ONREP_OUTLIVES_LEVEL) || actor->flags & ONR_ACTOR_PLACED)
        return false;
    actor->mirror->is_lingering = actor->mirror->is_away = true;
    actor->mirror->is_ending = false;
    return true;
}

bool onr_stop_lingering(onr_registry *registry, onrep_actor handle, const onr_class *type) {
    if (!(type->desc->flags & ONREP_OUTLIVES_LEVEL)) return false;
    onr_actor *actor = onr_find(registry, handle);
    if (!actor || actor->type != type || !lingers(actor)) return false;
    actor->mirror->is_lingering = false;
    onr_mirror_start_anew(registry, actor);
    return true;
}

bool onr_may_have_returned(const onr_actor *actor) {
    return actor->type->desc->flags & ONREP_OUTLIVES_LEVEL && !lingers(actor);
}

bool onr_end_lingering(onr_registry *registry) {
    bool has_any = false;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        const onr_class *type = &registry->schema->classes[id];
        if (!(type->desc->flags & ONREP_OUTLIVES_LEVEL)) continue;
        for (onr_actor *actor = NULL; (actor = onr_next_of_class(registry, type, actor)) != NULL;) {
            if (!lingers(actor)) continue;
            onr_destroy(registry, actor, ONREP_REASON_UNREADY);
            has_any = true;
        }
    }
    return has_any;
}

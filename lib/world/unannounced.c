/* A server compares with what it committed, and a client with what it last showed. */
#include "world/unannounced.h"

#include "actors/binding.h"
#include "actors/events.h"
#include "actors/report.h"
#include "commit/capture.h"

bool onr_is_unannounced(onrep_world *world, const onr_actor *actor, const onr_field *field) {
    const onr_mirror *mirror = actor->mirror;
    if (mirror) {
        return !mirror->is_written && onr_shows_server_value(actor, field) &&
               !onr_same_bytes(field, actor->state, mirror->expected);
    }
    return !(actor->flags & ONR_ACTOR_CHANGED) &&
           !(actor->type->desc->flags & ONREP_COMPARE_EVERY_TICK) &&
           onr_has_new_value(&world->work, onr_as_replica(actor), field, NULL);
}

static void warn_of_unannounced(onr_registry *registry, const onr_actor *actor,
                                const onr_field *field) {
    onrep_event about = onr_make_event(registry, 0, actor);
    about.index = field->index;
    if (!onr_take_first_faults(registry, actor->type, field, ONR_FAULT_UNANNOUNCED)) return;
    onr_warn(registry, about, ONREP_ERROR_STATE,
             "class \"%s\", field \"%s\": written without onrep_write in that tick",
             actor->type->desc->name, field->desc->name);
}

static void check_writes_of(onrep_world *world, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    bool is_written = false;
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (!onr_is_unannounced(world, actor, &layout->fields[i])) continue;
        warn_of_unannounced(&world->registry, actor, &layout->fields[i]);
        is_written = true;
    }
    if (is_written) onrep_write(world, actor->handle);
}

void onr_check_writes(onrep_world *world) {
    const onr_registry *registry = &world->registry;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        for (onr_node *node = registry->by_class[id].first; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (!(actor->flags & ONR_ACTOR_DEAD) && (actor->mirror || onr_replicates(actor)))
                check_writes_of(world, actor);
        }
    }
}

/* The checks of arguments that the public functions share, with their messages. */
#include "world/checks.h"

#include "actors/events.h"

onrep_result onr_refused(onrep_world *world) {
    onr_log(&world->registry, ONREP_LOG_ERROR, "%s", world->error.message);
    return world->error.code;
}

onrep_result onr_refuse(onrep_world *world, onrep_result code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    onr_vfail(&world->error, code, format, values);
    va_end(values);
    onr_refused(world);
    return code;
}

onrep_result onr_refuse_memory(onrep_world *world, const char *function) {
    return onr_refuse(world, ONREP_ERROR_MEMORY, "%s: out of memory", function);
}

bool onr_need_no_callback(onrep_world *world, const char *function) {
    if (!world) return false;
    if (world->context.callback_depth == 0) return true;
    onr_refuse(world, ONREP_ERROR_STATE, "%s: not allowed from within a callback", function);
    return false;
}

bool onr_need_server(onrep_world *world, const char *function) {
    if (!world) return false;
    if (world->server) return true;
    onr_refuse(world, ONREP_ERROR_ROLE, "%s: only a server can do this", function);
    return false;
}

const onr_class *onr_need_class(onrep_world *world, uint32_t class_id, const char *function) {
    if (!world) return NULL;
    const onrep_schema *schema = world->registry.schema;
    if (class_id < schema->class_count) return &schema->classes[class_id];
    if (class_id == ONREP_NO_INDEX) { /* what a failed search for a class returns */
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: the class is not in the schema", function);
        return NULL;
    }
    onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: there is no class %u; the schema has %u", function,
               class_id, schema->class_count);
    return NULL;
}

static void refuse_stale(onrep_world *world, uint64_t handle, const char *what,
                         const char *function) {
    if (handle == 0) {
        onr_refuse(world, ONREP_ERROR_STALE, "%s: the %s is null", function, what);
    } else {
        onr_refuse(world, ONREP_ERROR_STALE,
                   "%s: handle %llu names no %s here: it is stale, or a handle of another kind",
                   function, (unsigned long long)handle, what);
    }
}

onr_actor *onr_need_actor(onrep_world *world, onrep_actor handle, const char *function) {
    if (!world) return NULL;
    onr_actor *actor = onr_find(&world->registry, handle);
    if (!actor) refuse_stale(world, handle, "actor", function);
    return actor;
}

onr_actor *onr_find_readable(const onrep_world *world, onrep_actor handle) {
    if (!world) return NULL;
    onr_actor *departed = world->registry.events.departed;
    return departed && departed->handle == handle ? departed : onr_find(&world->registry, handle);
}

onr_actor *onr_need_readable(onrep_world *world, onrep_actor handle, const char *function) {
    onr_actor *actor = onr_find_readable(world, handle);
    return actor ? actor : onr_need_actor(world, handle, function);
}

onr_actor *onr_need_authority(onrep_world *world, onrep_actor handle, const char *function) {
    onr_actor *actor = onr_need_actor(world, handle, function);
    if (!actor || !actor->mirror) return actor;
    onr_refuse(world, ONREP_ERROR_ROLE, "%s: class \"%s\": only the actor's Authority can do this",
               function, actor->type->desc->name);
    return NULL;
}

onr_replica *onr_need_replica(onrep_world *world, onrep_actor handle, const char *function) {
    onr_actor *actor = onr_need_authority(world, handle, function);
    if (!actor) return NULL;
    if (onr_replicates(actor)) return onr_as_replica(actor);
    onr_refuse(world, ONREP_ERROR_ROLE,
               "%s: class \"%s\": the actor is local or torn off, and does not replicate", function,
               actor->type->desc->name);
    return NULL;
}

const onr_field *onr_need_field(onrep_world *world, const onr_actor *actor, uint32_t index,
                                const char *function) {
    if (!actor) return NULL;
    const onr_layout *layout = &actor->type->state;
    if (index < layout->field_count) return &layout->fields[index];
    onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\" has no field %u; it has %u", function,
               actor->type->desc->name, index, layout->field_count);
    return NULL;
}

onr_peer *onr_need_peer(onrep_world *world, onrep_peer handle, const char *function) {
    if (!world) return NULL;
    onr_peer *peer = onr_find_peer(&world->registry, handle);
    if (!peer) refuse_stale(world, handle, "peer", function);
    return peer;
}

onr_remote *onr_need_remote(onrep_world *world, onrep_peer handle, const char *function) {
    if (!onr_need_server(world, function)) return NULL;
    return onr_as_remote(&world->registry, onr_need_peer(world, handle, function));
}

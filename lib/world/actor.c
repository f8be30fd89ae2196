/* The public functions that spawn, end, relate and list actors. */
#include "actors/children.h"
#include "actors/family.h"
#include "actors/lifetime.h"
#include "actors/owned.h"
#include "relevancy/groups.h"
#include "world/checks.h"

static bool check_parent(onrep_world *world, onr_actor *actor, bool replicates,
                         const onr_actor *parent, const char *function) {
    onrep_result code = onr_check_parent(&world->registry, actor, parent);
    const char *fault = code == ONREP_ERROR_LIMIT ? "an actor has at most 32 ancestors"
                                                  : "it would be its own ancestor";
    if (replicates && !onr_replicates(parent)) {
        code = ONREP_ERROR_ARGUMENT;
        fault = "it is local or torn off, and the child replicates";
    }
    if (code == ONREP_OK) return true;
    onr_refuse(world, code, "%s: this \"%s\" cannot be the parent: %s", function,
               parent->type->desc->name, fault);
    return false;
}

static bool check_spawn(onrep_world *world, const onr_class *type, const onrep_spawn_desc *desc) {
    static const char function[] = "onrep_spawn";
    const onr_registry *registry = &world->registry;
    bool replicates = !(desc->flags & ONREP_SPAWN_LOCAL);
    if (desc->flags & ~(uint32_t)(ONREP_SPAWN_LOCAL | ONREP_SPAWN_BOUND)) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT,
                   "onrep_spawn_desc: flags has a bit that this version does not know");
    } else if (desc->flags & ONREP_SPAWN_BOUND && !desc->state) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT,
                   "onrep_spawn_desc: ONREP_SPAWN_BOUND needs a state");
    } else if (replicates && !world->server) {
        onr_refuse(world, ONREP_ERROR_ROLE,
                   "%s: class \"%s\": a client can spawn only with ONREP_SPAWN_LOCAL", function,
                   type->desc->name);
    } else if (registry->stats.actors >= registry->max_actors) {
        onr_refuse(world, ONREP_ERROR_LIMIT, "%s: class \"%s\": the world has its max_actors of %u",
                   function, type->desc->name, registry->max_actors);
    } else if (!desc->owner || onr_need_peer(world, desc->owner, function)) {
        const onr_actor *parent =
            desc->parent ? onr_need_actor(world, desc->parent, function) : NULL;
        return !desc->parent || (parent && check_parent(world, NULL, replicates, parent, function));
    }
    return false;
}

static onr_actor *create_replica(onrep_world *world, const onr_class *type, uint64_t group) {
    onr_relevancy *relevancy = &world->server->sender.sight.relevancy;
    if (!onr_open_group(relevancy, group)) return NULL;
    onr_actor *actor = onr_create_actor(&world->registry, type, 0, ONR_ACTOR_REPLICA);
    if (actor) onr_list_in_group(relevancy, &onr_as_replica(actor)->subject, group);
    onr_close_group_if_empty(relevancy, group);
    const onr_events *events = &world->registry.events;
    if (actor && type->desc->flags & ONREP_PREDICTED_SPAWN && events->call)
        onr_note_caller(&world->server->sender, actor, events->event.peer, events->call);
    return actor;
}

onrep_actor onrep_spawn(onrep_world *world, uint32_t class_id, const onrep_spawn_desc *desc) {
    const onr_class *type = onr_need_class(world, class_id, __func__);
    onrep_spawn_desc own;
    if (!type) return 0;
    if (ONR_READ_DESC(onrep_spawn_desc, &own, desc, &world->error) != ONREP_OK) {
        onr_refused(world);
        return 0;
    }
    if (!check_spawn(world, type, &own)) return 0;
    onr_registry *registry = &world->registry;
    onr_actor *actor = own.flags & ONREP_SPAWN_LOCAL ? onr_create_actor(registry, type, 0, 0)
                                                     : create_replica(world, type, own.group);
    if (!actor) {
        onr_refuse_memory(world, __func__);
        return 0;
    }
    if (own.state) memcpy(actor->state, own.state, type->state.struct_size);
    if (own.flags & ONREP_SPAWN_BOUND) actor->state = (void *)own.state;
    actor->group = own.group;
    actor->user = own.user;
    onr_announce(registry, actor);
    onr_set_owner(registry, actor, own.owner);
    onr_set_parent(registry, actor, onr_find(registry, own.parent));
    return actor->handle;
}

onrep_result onrep_destroy(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_authority(world, handle, __func__);
    if (!actor) return onr_failure(world);
    onr_destroy(&world->registry, actor, ONREP_REASON_DESTROYED);
    return ONREP_OK;
}

onrep_result onrep_tear_off(onrep_world *world, onrep_actor handle) {
    onr_replica *replica = onr_need_replica(world, handle, __func__);
    if (!replica) return onr_failure(world);
    bool is_torn = onr_tear_off(&world->registry, &replica->subject.actor);
    return is_torn ? ONREP_OK : onr_refuse_memory(world, __func__);
}

int32_t onrep_exists(onrep_world *world, onrep_actor handle) {
    return onr_find_readable(world, handle) != NULL;
}

uint32_t onrep_class_of(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = onr_need_readable(world, handle, __func__);
    return actor ? actor->type->id : ONREP_NO_INDEX;
}

int32_t onrep_is_a(onrep_world *world, onrep_actor handle, uint32_t class_id) {
    const onr_class *type = onr_need_class(world, class_id, __func__);
    const onr_actor *actor = type ? onr_find_readable(world, handle) : NULL;
    return actor && onr_is_a(actor->type, type);
}

uint32_t onrep_role_of(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = onr_need_readable(world, handle, __func__);
    if (!actor) return ONREP_ROLE_NONE;
    if (!actor->mirror) return ONREP_ROLE_AUTHORITY;
    bool is_owner = actor->mirror->standing.audience & ONR_AUDIENCE_OWNER;
    return is_owner ? ONREP_ROLE_AUTONOMOUS : ONREP_ROLE_SIMULATED;
}

int32_t onrep_is_mine(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = onr_find_readable(world, handle);
    return actor && onr_is_local_peer(&world->registry, actor->owner);
}

onrep_peer onrep_owner_of(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = onr_need_readable(world, handle, __func__);
    return actor ? actor->owner : 0;
}

onrep_result onrep_set_owner(onrep_world *world, onrep_actor handle, onrep_peer owner) {
    onr_actor *actor = onr_need_authority(world, handle, __func__);
    if (!actor || (owner && !onr_need_peer(world, owner, __func__))) return onr_failure(world);
    onr_set_owner(&world->registry, actor, owner);
    if (actor->parent) onr_mark_changed(&world->registry, actor, ONR_ACTOR_RELATIONS);
    return ONREP_OK;
}

onrep_actor onrep_parent_of(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = onr_need_readable(world, handle, __func__);
    return actor ? onr_present_parent(&world->registry, actor) : 0;
}

onrep_result onrep_set_parent(onrep_world *world, onrep_actor handle, onrep_actor parent) {
    onr_actor *actor = onr_need_authority(world, handle, __func__);
    onr_actor *above = actor && parent ? onr_need_actor(world, parent, __func__) : NULL;
    if (!actor || (parent && !above) ||
        (above && !check_parent(world, actor, onr_replicates(actor), above, __func__))) {
        return onr_failure(world);
    }
    onr_set_parent(&world->registry, actor, above);
    return ONREP_OK;
}

void *onrep_user_of(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = onr_need_readable(world, handle, __func__);
    return actor ? actor->user : NULL;
}

onrep_result onrep_set_user(onrep_world *world, onrep_actor handle, void *user) {
    onr_actor *actor = onr_need_readable(world, handle, __func__);
    if (!actor) return onr_failure(world);
    actor->user = user;
    return ONREP_OK;
}

/* An actor that was destroyed on the way still marks its place. False if `after` is long gone. */
static bool find_place(onrep_world *world, onrep_actor after, const onr_actor **place,
                       const char *function) {
    *place = onr_find_any(&world->registry, after);
    return *place || !after || onr_need_actor(world, after, function);
}

onrep_actor onrep_next_actor(onrep_world *world, uint32_t class_id, onrep_actor after) {
    const onr_class *type = onr_need_class(world, class_id, __func__);
    const onr_actor *place;
    if (!type || !find_place(world, after, &place, __func__)) return 0;
    if (place && !onr_is_a(place->type, type)) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: after is a \"%s\", and no \"%s\"", __func__,
                   place->type->desc->name, type->desc->name);
        return 0;
    }
    onr_registry *registry = &world->registry;
    for (uint32_t rank = place ? place->type->rank : type->rank;
         rank < type->rank + type->family_size; rank++, place = NULL) {
        const onr_actor *actor = onr_next_of_class(registry, registry->schema->ranked[rank], place);
        if (actor) return actor->handle;
    }
    return 0;
}

onrep_actor onrep_next_owned(onrep_world *world, onrep_peer owner, onrep_actor after) {
    onr_peer *peer = onr_need_peer(world, owner, __func__);
    const onr_actor *place;
    if (!peer || !find_place(world, after, &place, __func__)) return 0;
    const onr_actor *actor = onr_next_owned(&world->registry, peer, place);
    return actor ? actor->handle : 0;
}

onrep_actor onrep_next_child(onrep_world *world, onrep_actor parent, onrep_actor after) {
    const onr_actor *place;
    if (!onr_need_readable(world, parent, __func__) || !find_place(world, after, &place, __func__))
        return 0;
    if (!onr_index_children(&world->registry)) {
        onr_refuse_memory(world, __func__);
        return 0;
    }
    const onr_actor *child = onr_next_child(&world->registry, parent, place);
    return child ? child->handle : 0;
}

onrep_actor onrep_find_owned(onrep_world *world, onrep_peer owner, uint32_t class_id) {
    const onr_class *type = onr_need_class(world, class_id, __func__);
    onr_peer *peer = type ? onr_find_peer(&world->registry, owner) : NULL;
    const onr_actor *actor = peer ? onr_find_owned(&world->registry, peer, type) : NULL;
    return actor ? actor->handle : 0;
}

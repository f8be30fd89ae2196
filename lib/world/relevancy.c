/* The public functions on relevancy and priority. */
#include <float.h>

#include "relevancy/distance.h"
#include "relevancy/groups.h"
#include "world/checks.h"

static onr_relevancy *relevancy_of(const onrep_world *world) {
    return &world->server->sender.sight.relevancy;
}

static onrep_result reconsider_actor(onrep_world *world, onr_replica *replica) {
    onr_mark_changed(&world->registry, &replica->subject.actor, ONR_ACTOR_RELATIONS);
    return ONREP_OK;
}

onrep_result onrep_set_group(onrep_world *world, onrep_actor actor, uint64_t group) {
    onr_replica *replica = onr_need_replica(world, actor, __func__);
    if (!replica) return onr_failure(world);
    if (!onr_open_group(relevancy_of(world), group)) return onr_refuse_memory(world, __func__);
    onr_list_in_group(relevancy_of(world), &replica->subject, group);
    replica->subject.actor.group = group;
    return reconsider_actor(world, replica);
}

static onrep_result change_group(onrep_world *world, onrep_peer peer, uint64_t group,
                                 bool (*change)(onr_relevancy *, onr_viewer *, uint64_t),
                                 const char *function) {
    onr_remote *remote = onr_need_remote(world, peer, function);
    if (!remote) return onr_failure(world);
    if (group == 0) return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: 0 is no group", function);
    bool is_changed = change(relevancy_of(world), &remote->watcher.viewer, group);
    return is_changed ? ONREP_OK : onr_refuse_memory(world, function);
}

onrep_result onrep_join_group(onrep_world *world, onrep_peer peer, uint64_t group) {
    return change_group(world, peer, group, onr_join_group, __func__);
}

onrep_result onrep_leave_group(onrep_world *world, onrep_peer peer, uint64_t group) {
    return change_group(world, peer, group, onr_leave_group, __func__);
}

uint64_t onrep_group_of(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor =
        onr_need_server(world, __func__) ? onr_need_readable(world, handle, __func__) : NULL;
    return actor ? actor->group : 0;
}

int32_t onrep_is_in_group(onrep_world *world, onrep_peer peer, uint64_t group) {
    if (!onr_need_server(world, __func__)) return 0;
    const onr_peer *player = onr_find_peer(&world->registry, peer);
    return player &&
           onr_is_in_group(&onr_as_remote(&world->registry, player)->watcher.viewer, group);
}

onrep_result onrep_set_override(onrep_world *world, onrep_actor actor, onrep_peer peer,
                                uint32_t mode) {
    onr_replica *replica = onr_need_replica(world, actor, __func__);
    onr_remote *remote = replica ? onr_need_remote(world, peer, __func__) : NULL;
    if (!remote) return onr_failure(world);
    if (mode > ONREP_OVERRIDE_HIDE)
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: %u is no onrep_override", __func__,
                          mode);
    if (!onr_set_override(relevancy_of(world),
                          (onr_pair){&replica->subject, &remote->watcher.viewer}, mode))
        return onr_refuse_memory(world, __func__);
    return reconsider_actor(world, replica);
}

onrep_result onrep_set_viewpoint(onrep_world *world, onrep_peer peer, uint32_t index,
                                 onrep_actor actor) {
    onr_remote *remote = onr_need_remote(world, peer, __func__);
    const onr_actor *followed = remote && actor ? onr_need_actor(world, actor, __func__) : NULL;
    if (!remote || (actor && !followed)) return onr_failure(world);
    if (index >= ONREP_MAX_VIEWPOINTS) {
        return onr_refuse(world, ONREP_ERROR_LIMIT, "%s: index is %u, but a peer has %d viewpoints",
                          __func__, index, ONREP_MAX_VIEWPOINTS);
    }
    if (followed && !followed->type->position) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\" has no field with ONREP_POSITION", __func__,
                          followed->type->desc->name);
    }
    remote->watcher.viewer.viewpoints[index] = actor;
    remote->watcher.viewer.viewpoint_count =
        ONR_MAX(remote->watcher.viewer.viewpoint_count, index + 1);
    relevancy_of(world)->has_changes = true;
    return ONREP_OK;
}

onrep_result onrep_set_radius(onrep_world *world, onrep_actor actor, double radius) {
    onr_replica *replica = onr_need_replica(world, actor, __func__);
    if (!replica) return onr_failure(world);
    const char *name = replica->subject.actor.type->desc->name;
    if (!onr_goes_by_distance(&replica->subject)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\" is not ONREP_RELEVANT_NEARBY", __func__, name);
    }
    if (radius != 0 && !(radius >= ONR_MIN_RADIUS && radius <= ONR_MAX_RADIUS)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\": a radius is from %g to %g, not %g", __func__, name,
                          ONR_MIN_RADIUS, ONR_MAX_RADIUS, radius);
    }
    replica->subject.body.own_radius = (float)radius;
    return reconsider_actor(world, replica);
}

onrep_result onrep_set_priority(onrep_world *world, onrep_actor actor, double priority) {
    onr_replica *replica = onr_need_replica(world, actor, __func__);
    if (!replica) return onr_failure(world);
    if (!(priority >= FLT_MIN && priority <= FLT_MAX)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: priority is %g, but must be finite and above zero", __func__,
                          priority);
    }
    replica->priority = (float)priority;
    return ONREP_OK;
}

int32_t onrep_is_relevant(onrep_world *world, onrep_actor handle, onrep_peer peer) {
    const onr_actor *actor = world ? onr_find(&world->registry, handle) : NULL;
    const onr_peer *player = actor ? onr_find_peer(&world->registry, peer) : NULL;
    if (!player) return 0;
    if (actor->mirror) return !actor->mirror->is_away;
    if (!onr_replicates(actor)) return player == world->registry.local_peer;
    return player->is_ready &&
           onr_may_see(relevancy_of(world), &onr_as_replica(actor)->subject,
                       &onr_as_remote(&world->registry, player)->watcher.viewer);
}

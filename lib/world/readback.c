/* The public functions that read back what was set for an actor or a peer. */
#include "motion/members.h"
#include "relevancy/groups.h"
#include "world/checks.h"

static bool list_inactive(onrep_world *world, const onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    world->readback.fields.count = 0;
    for (uint32_t i = 0; actor->inactive && i < layout->field_count; i++) {
        if (onr_is_off(actor->inactive, &layout->fields[i]) &&
            !ONR_PUSH(&world->heap, &world->readback.fields, i))
            return false;
    }
    return true;
}

const onrep_actor_settings *onrep_get_actor_settings(onrep_world *world, onrep_actor handle,
                                                     onrep_peer peer) {
    const onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor) return NULL;
    if (actor->mirror) {
        world->readback.actor =
            (onrep_actor_settings){.size = sizeof(onrep_actor_settings),
                                   .is_predicted = onr_is_wanted(&world->motion, handle)};
        return &world->readback.actor;
    }
    const onr_replica *replica = onr_need_replica(world, handle, __func__);
    const onr_remote *remote = replica && peer ? onr_need_remote(world, peer, __func__) : NULL;
    if (!replica || (peer && !remote)) return NULL;
    const onr_subject *subject = &replica->subject;
    if (!list_inactive(world, &subject->actor)) {
        onr_refuse_memory(world, __func__);
        return NULL;
    }
    const onr_override *override =
        remote ? onr_map_get(&remote->watcher.viewer.overrides, handle) : NULL;
    const onr_absent_player *awaited = onr_awaited_owner(&world->server->absent, &subject->actor);
    world->readback.actor = (onrep_actor_settings){
        .size = sizeof(onrep_actor_settings),
        .override_mode = override ? override->mode : ONREP_OVERRIDE_NONE,
        .radius = subject->body.own_radius > 0 ? subject->body.own_radius
                                               : subject->actor.type->desc->radius,
        .priority = replica->priority,
        .inactive_fields = world->readback.fields.items,
        .inactive_count = world->readback.fields.count,
        .awaited_player_id = awaited ? awaited->id : 0};
    return &world->readback.actor;
}

const onrep_peer_settings *onrep_get_peer_settings(onrep_world *world, onrep_peer handle) {
    const onr_peer *peer = onr_need_peer(world, handle, __func__);
    if (!peer) return NULL;
    const onr_remote *remote = world->server ? onr_as_remote(&world->registry, peer) : NULL;
    const onr_link *link = remote ? remote->connection.link : world->client->connection.link;
    onrep_actor *viewpoints = world->readback.viewpoints;
    for (uint32_t i = 0; remote && i < ONREP_MAX_VIEWPOINTS; i++) {
        onrep_actor followed = remote->watcher.viewer.viewpoints[i];
        viewpoints[i] = onr_find(&world->registry, followed) ? followed : 0;
    }
    world->readback.peer = (onrep_peer_settings){.size = sizeof(onrep_peer_settings),
                                                 .budget = link ? onr_link_budget(link) : 0,
                                                 .viewpoints = viewpoints};
    return &world->readback.peer;
}

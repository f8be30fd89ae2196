/* A recording of everything follows the actors that changed. One of a peer follows what the server
 * has decided that the peer sees, and takes only the fields that the peer receives. */
#include "replay/server_tap.h"

typedef struct server_tap {
    onr_recorder *recorder;
    onr_sender *sender;
    onr_registry *registry;
    const onr_remote *remote; /* NULL in a recording of everything */
} server_tap;

/* In place of a recorded actor's audience: its peer has not seen it yet, or holds on to it while
 * unready. */
enum { UNSEEN = ONR_AUDIENCES, STAYING };

static const onr_placement *placement_of(const server_tap *tap, const onr_actor *actor) {
    uint32_t rank = onr_rank_of(tap->registry->level, actor->handle);
    return rank == ONREP_NO_INDEX ? NULL : &tap->registry->level->placements[rank];
}

static onr_portrait portrait_of_replica(const onr_replica *replica, uint64_t tick) {
    return (onr_portrait){.relations = {replica->owner, replica->parent, replica->has_own_owner},
                          .lanes = onr_history_entry(&replica->history, 0),
                          .blobs = replica->blobs,
                          .has_teleported = onr_class_of(replica)->motion &&
                                            replica->subject.actor.jumps.tick == tick};
}

static bool is_hosts_view(const server_tap *tap) {
    return &tap->remote->watcher.viewer.peer == tap->registry->local_peer;
}

static bool is_sighted(const server_tap *tap, const onr_actor *actor) {
    if (!(actor->flags & ONR_ACTOR_REPLICA) || onr_as_replica(actor)->final_tick) return false;
    if (!tap->remote) return true;
    const onr_watcher *watcher = &tap->remote->watcher;
    if (is_hosts_view(tap))
        return onr_may_see(&tap->sender->sight.relevancy, &onr_as_replica(actor)->subject,
                           &watcher->viewer);
    const onr_observer *observer = onr_find_observer(onr_as_observed(actor), watcher);
    return observer && !observer->is_away && !onr_is_stale(observer, watcher);
}

static bool reaches_recording(const server_tap *tap, const onr_replica *replica,
                              const onr_field *field, uint32_t audience, bool is_first) {
    uint32_t condition = field->desc->condition;
    if (!tap->remote) return condition != ONREP_COND_NEVER;
    if (is_first &&
        (condition == ONREP_COND_INITIAL_ONLY || condition == ONREP_COND_INITIAL_OR_OWNER))
        return true;
    /* ONREP_COND_SKIP_OWNER only saves the echo of these: the owner knows what it wrote. */
    if (condition == ONREP_COND_SKIP_OWNER && field->desc->flags & ONREP_OWNER_WRITTEN) return true;
    return onr_receives(field, audience, replica->inactive);
}

/* Starts from what the recording has, and takes the fields that reach it. */
static onr_portrait filter_portrait(const server_tap *tap, const onr_replica *replica,
                                    const onr_recorded *recorded, uint32_t audience) {
    const onr_class *type = onr_class_of(replica);
    onr_portrait whole = portrait_of_replica(replica, tap->registry->tick);
    uint32_t hiding = tap->remote ? ~(1U << ONREP_COND_NONE) : 1U << ONREP_COND_NEVER;
    bool is_placed = replica->subject.actor.flags & ONR_ACTOR_PLACED;
    if (!(type->conditions & hiding) && !is_placed) return whole;
    const onr_placement *placement = placement_of(tap, &replica->subject.actor);
    onr_portrait before = whole;
    before.lanes = recorded ? recorded->lanes : type->default_lanes;
    before.blobs = recorded ? recorded->blobs : placement ? placement->blobs : NULL;
    onr_portrait filtered = onr_copy_portrait(tap->recorder, type, &before);
    bool is_first = !recorded || recorded->audience == UNSEEN;
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (!reaches_recording(tap, replica, field, audience, is_first)) {
            if (field->desc->flags & ONREP_RESET_WHEN_HIDDEN && !is_first)
                onr_repaint_field(tap->recorder, type, field, NULL);
        } else if (!field->is_blob || field->is_collection || replica->blobs[field->first]) {
            /* Any other blob still has its first value. */
            onr_repaint_field(tap->recorder, type, field, &whole);
        }
    }
    return filtered;
}

/* The actor is in sight. */
static void record_replica(const server_tap *tap, const onr_actor *actor) {
    onr_recorder *recorder = tap->recorder;
    const onr_replica *replica = onr_as_replica(actor);
    uint64_t tick = tap->registry->tick;
    onr_recorded *recorded = onr_find_recorded(recorder, actor->handle);
    if (recorded && recorded->visit == tick) return;
    if (actor->parent && is_sighted(tap, actor->parent) &&
        !onr_find_recorded(recorder, actor->parent->handle))
        record_replica(tap, actor->parent);
    uint32_t audience =
        tap->remote ? onr_audience_of(&replica->subject, &tap->remote->watcher.viewer) : 0;
    if (!recorded) {
        onr_portrait portrait = filter_portrait(tap, replica, NULL, audience);
        recorded = onr_record_spawn(recorder, actor, &portrait, tick - actor->spawn_tick,
                                    actor->spawn_tick == tick && !placement_of(tap, actor));
        if (!recorded) return;
    } else if (actor->flags & ONR_ACTOR_CHANGED || recorded->is_away ||
               recorded->audience != audience) {
        onr_portrait portrait = filter_portrait(
            tap, replica, recorded->audience == STAYING ? NULL : recorded, audience);
        onr_put_change_entry(&recorder->body, &recorder->cast, recorded, &portrait, recorder->tick);
    }
    recorded->audience = (uint8_t)audience;
    recorded->visit = tick;
    if (tap->remote)
        recorder->has_failed |= !ONR_PUSH(recorder->work->heap, &recorder->sighted, actor->handle);
}

static void record_all_in_sight(const server_tap *tap) {
    for (uint32_t id = 0; id < tap->registry->schema->class_count; id++) {
        for (onr_node *node = tap->registry->by_class[id].first; node; node = node->next) {
            const onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (is_sighted(tap, actor)) record_replica(tap, actor);
        }
    }
}

static void record_changed(const server_tap *tap) {
    const onr_registry *registry = tap->registry;
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        const onr_actor *actor = registry->changed.items[i];
        if (is_sighted(tap, actor)) record_replica(tap, actor);
    }
}

/* ---- One peer's view ---- */

/* Every peer has them as the level does, whatever has become of them out of its sight. */
static void record_placements(const server_tap *tap) {
    onr_recorder *recorder = tap->recorder;
    const onr_level *level = tap->registry->level;
    if (!level || recorder->shown_first == level->first) return;
    recorder->shown_first = level->first;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        const onr_actor *actor = onr_find(tap->registry, level->first + rank);
        if (!actor || !onr_replicates(actor)) continue;
        onr_portrait placed = {.lanes = level->placements[rank].lanes,
                               .blobs = level->placements[rank].blobs};
        onr_recorded *recorded =
            onr_record_spawn(recorder, actor, &placed, tap->registry->tick - level->tick, false);
        if (recorded) recorded->audience = UNSEEN;
    }
}

/* An owner never loses sight, so a peer that does is the owner no more. */
static void record_loss_of_ownership(onr_recorder *recorder, onr_recorded *recorded) {
    const onr_class *type = recorded->type;
    onr_portrait portrait = onr_copy_portrait(recorder, type,
                                              &(onr_portrait){.relations = recorded->relations,
                                                              .lanes = recorded->lanes,
                                                              .blobs = recorded->blobs});
    portrait.relations.owner = 0;
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onrep_field_desc *field = type->state.fields[i].desc;
        if (field->flags & ONREP_RESET_WHEN_HIDDEN && field->condition == ONREP_COND_OWNER_ONLY)
            onr_repaint_field(recorder, type, &type->state.fields[i], NULL);
    }
    onr_put_change_entry(&recorder->body, &recorder->cast, recorded, &portrait, recorder->tick);
}

/* The first `former` of `sighted` are from the last tick. */
static void record_leaves(const server_tap *tap, uint32_t former) {
    onr_recorder *recorder = tap->recorder;
    if (former == 0) return;
    for (uint32_t i = 0; i < former; i++) {
        onr_recorded *recorded = onr_find_recorded(recorder, recorder->sighted.items[i]);
        if (!recorded || recorded->visit == tap->registry->tick) continue;
        bool is_kept = recorded->audience != STAYING &&
                       (recorded->handle & ONR_HANDLE_PLACED ||
                        recorded->type->desc->flags & ONREP_KEEP_WHEN_IRRELEVANT);
        if (is_kept && recorded->relations.owner == recorder->peer)
            record_loss_of_ownership(recorder, recorded);
        onr_record_end(recorder, recorded, is_kept ? ONR_RECORDED_KEPT : ONR_RECORDED_IRRELEVANT);
    }
    recorder->sighted.count -= former;
    memmove(recorder->sighted.items, recorder->sighted.items + former,
            recorder->sighted.count * sizeof(onrep_actor));
}

static void record_view(const server_tap *tap) {
    record_placements(tap);
    if (is_hosts_view(tap)) {
        record_all_in_sight(tap);
        return;
    }
    const onr_slots *slots = &tap->remote->slots;
    for (uint32_t i = 0; i < slots->all.count; i++) {
        const onr_observed *observed = slots->all.items[i].observed;
        if (observed && is_sighted(tap, &observed->replica.subject.actor))
            record_replica(tap, &observed->replica.subject.actor);
    }
}

static bool is_awaited(const server_tap *tap) {
    onrep_peer peer = tap->recorder->peer;
    return !tap->remote && onr_find_peer(tap->registry, peer);
}

/* What stays is listed as sighted, so that it leaves if the peer is ready again without it. */
static void record_no_view(const server_tap *tap) {
    onr_recorder *recorder = tap->recorder;
    recorder->sighted.count = 0;
    recorder->shown_first = 0;
    for (uint32_t slot = 0, left = recorder->cast.count; left > 0; slot++) {
        onr_recorded *recorded = recorder->cast.slots.items[slot];
        if (!recorded) continue;
        left--;
        bool stays = recorded->type->desc->flags & ONREP_OUTLIVES_LEVEL &&
                     !(recorded->handle & ONR_HANDLE_PLACED) && is_awaited(tap);
        if (stays) {
            recorded->audience = STAYING;
            recorder->has_failed |=
                !ONR_PUSH(recorder->work->heap, &recorder->sighted, recorded->handle);
        }
        onr_record_end(recorder, recorded, stays ? ONR_RECORDED_KEPT : ONR_RECORDED_IRRELEVANT);
    }
}

/* NULL if the peer has left, or is not ready. */
static const onr_remote *find_watching(const onr_registry *registry, onrep_peer handle) {
    const onr_peer *peer = onr_find_peer(registry, handle);
    const onr_remote *remote = peer ? onr_as_remote(registry, peer) : NULL;
    if (!remote) return NULL;
    bool is_watching =
        peer == registry->local_peer ? peer->is_ready : remote->watcher.viewer.is_watching;
    return is_watching ? remote : NULL;
}

/* ---- A tick ---- */

/* Reliable Client RPCs wait for an unready peer, and other calls miss it. */
static void hold_calls(onr_recorder *recorder) {
    uint32_t held = 0;
    for (uint32_t i = 0; i < recorder->calls.count; i++) {
        onr_recorded_call *call = &recorder->calls.items[i];
        if (call->waits) held = i + 1;
        if (!call->waits) call->actor = 0;
        call->has_reached = false;
    }
    recorder->calls.count = held;
    onr_writer_rewind(&recorder->call_bodies, held ? recorder->calls.items[held - 1].end : 0);
}

/* A spawned actor that ended while calls to its owner waited has been given a slot, just for those.
 */
static const onr_actor *find_ended_callee(const server_tap *tap, onrep_actor handle) {
    const onr_slots *slots = &tap->remote->slots;
    for (uint32_t i = 0; i < slots->all.count; i++) {
        const onr_observed *observed = slots->all.items[i].observed;
        if (observed && observed->replica.subject.actor.handle == handle &&
            observed->replica.final_tick && observed->replica.owner == tap->recorder->peer)
            return &observed->replica.subject.actor;
    }
    return NULL;
}

static void record_ended_callees(const server_tap *tap) {
    const onr_recorder *recorder = tap->recorder;
    for (uint32_t i = 0; i < recorder->calls.count; i++) {
        const onr_recorded_call *call = &recorder->calls.items[i];
        if (!call->waits || call->actor & ONR_HANDLE_PLACED) continue;
        const onr_recorded *recorded = onr_find_recorded(recorder, call->actor);
        if (recorded && recorded->audience != STAYING) continue;
        const onr_actor *actor = find_ended_callee(tap, call->actor);
        if (actor) record_replica(tap, actor);
    }
}

/* They follow the first `seen` of `sighted`. */
static void end_callees(const server_tap *tap, uint32_t seen) {
    onr_recorder *recorder = tap->recorder;
    while (recorder->sighted.count > seen) {
        onrep_actor handle = recorder->sighted.items[--recorder->sighted.count];
        const onr_actor *actor = find_ended_callee(tap, handle);
        bool is_torn = actor && actor->flags & ONR_ACTOR_TORN_OFF;
        onr_record_end(recorder, onr_find_recorded(recorder, handle),
                       is_torn ? ONR_RECORDED_TORN_OFF : ONR_RECORDED_DESTROYED);
    }
}

static void record_calls(const server_tap *tap) {
    onr_recorder *recorder = tap->recorder;
    recorder->has_failed |= recorder->call_bodies.has_failed;
    if (is_awaited(tap) && !recorder->has_failed) {
        hold_calls(recorder);
        return;
    }
    size_t start = 0;
    for (uint32_t i = 0; i < recorder->calls.count && !recorder->has_failed; i++) {
        const onr_recorded_call *call = &recorder->calls.items[i];
        const onr_recorded *recorded = onr_find_recorded(recorder, call->actor);
        if (recorded &&
            (!recorder->peer || recorded->visit == tap->registry->tick || call->has_reached)) {
            onr_put_call_entry(&recorder->body, &recorder->cast, recorded);
            onr_put_copy(&recorder->body, &recorder->call_bodies, start, call->end - start);
        }
        start = call->end;
    }
    recorder->calls.count = 0;
    onr_writer_rewind(&recorder->call_bodies, 0);
}

static void record_endings(const server_tap *tap) {
    for (onr_node *node = tap->registry->ended.first; node; node = node->next) {
        const onr_actor *actor = ONR_CONTAINER(node, onr_actor, ended_node);
        onr_recorded *recorded = onr_find_recorded(tap->recorder, actor->handle);
        if (!recorded || recorded->audience == STAYING) continue;
        bool is_torn = actor->flags & ONR_ACTOR_TORN_OFF &&
                       (!tap->remote || recorded->visit == tap->registry->tick);
        onr_record_end(tap->recorder, recorded,
                       is_torn ? ONR_RECORDED_TORN_OFF : ONR_RECORDED_DESTROYED);
    }
}

void onr_record_server_tick(onr_recorder *recorder, onr_sender *sender) {
    onr_registry *registry = sender->work->registry;
    server_tap tap = {recorder, sender, registry, find_watching(registry, recorder->peer)};
    bool is_first = onr_begin_delta(recorder, registry->tick);
    uint32_t former = recorder->sighted.count, seen = 0;
    onr_record_level(recorder, registry->level);
    if (!recorder->peer) {
        (is_first ? record_all_in_sight : record_changed)(&tap);
    } else if (tap.remote) {
        record_view(&tap);
        seen = recorder->sighted.count;
        record_ended_callees(&tap);
    } else {
        record_no_view(&tap);
    }
    record_calls(&tap);
    if (tap.remote) {
        end_callees(&tap, seen);
        record_leaves(&tap, former);
    }
    record_endings(&tap);
    onr_end_delta(recorder);
}

static bool is_seen_now(const onr_recorder *recorder, const onr_sender *sender,
                        const onr_actor *actor) {
    const onr_remote *remote = find_watching(sender->work->registry, recorder->peer);
    const onr_recorded *recorded = remote ? onr_find_recorded(recorder, actor->handle) : NULL;
    return recorded && !recorded->is_away && recorded->audience != UNSEEN &&
           onr_may_see(&sender->sight.relevancy, &onr_as_replica(actor)->subject,
                       &remote->watcher.viewer);
}

void onr_record_server_call(onr_recorder *recorder, const onr_sender *sender,
                            const onr_actor *actor, const onr_rpc *rpc, const void *args,
                            onr_call_audience audience) {
    onrep_peer peer = recorder->peer;
    if (audience.only ? audience.only != peer : peer && peer == audience.skipped) return;
    /* Such a call goes at once, to those that see its actor now. */
    if (peer && !audience.only && audience.is_between_ticks &&
        sender->first_waiting_call == UINT64_MAX && !(actor->flags & ONR_ACTOR_CHANGED)) {
        const onr_recorded *recorded = onr_find_recorded(recorder, actor->handle);
        if (recorder->is_started && (!recorded || recorded->is_away)) return;
    }
    onr_put_call_body(&recorder->call_bodies, &recorder->cast, rpc, args);
    onr_recorded_call call = {actor->handle, recorder->call_bodies.bits,
                              audience.only && onr_waits_for_ready(rpc),
                              is_seen_now(recorder, sender, actor)};
    recorder->has_failed |= !ONR_PUSH(recorder->work->heap, &recorder->calls, call);
}

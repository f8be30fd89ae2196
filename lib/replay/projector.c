/* Turns recorded actors into arrivals, and recorded calls and levels into events. */
#include "replay/projector.h"

#include "actors/events.h"
#include "actors/lifetime.h"
#include "onrep/actor.h"
#include "receive/translation.h"
#include "receive/updates.h"
#include "replay/gaps.h"
#include "replay/recorder.h"
#include "session/refusals.h"

static onr_receiver *receiver_of(const onr_projector *projector) {
    return &projector->client->receiver;
}

/* ---- Actors ---- */

/* Nobody drives an actor in playback, so it is never told that it is the owner. */
static void project_state(const onr_projector *projector, onr_arrival *arrival,
                          const onr_recorded *recorded, onr_change change) {
    onr_receiver *receiver = receiver_of(projector);
    const onr_layout *layout = &recorded->type->state;
    onr_blob **blobs = onr_coded_blobs(arrival);
    uint64_t tick = ONR_MAX(projector->reader.tick, recorded->state_tick);
    receiver->quota.weight +=
        onr_weigh_collections(layout, recorded->blobs) - onr_weigh_collections(layout, blobs);
    for (uint32_t i = 0; i < layout->blob_count; i++)
        onr_blob_assign(receiver->work->heap, &blobs[i], recorded->blobs[i]);
    const uint32_t *lanes = arrival->original
                                ? onr_translate_anchor(receiver, arrival, tick, recorded->lanes)
                                : recorded->lanes;
    if (change.type == ONR_CHANGE_SPAWN || arrival->is_away) {
        onr_history_restart(&arrival->history, tick, lanes);
        arrival->anchor_tick = tick;
    } else if (tick > arrival->history.newest_tick) {
        onr_history_add(receiver->work->heap, &arrival->history, tick, lanes,
                        onr_arrivals_window(receiver, arrival));
    } else {
        memcpy(onr_history_entry(&arrival->history, 0), lanes,
               arrival->type->state.lane_count * sizeof *lanes);
    }
    arrival->is_away = false;
    arrival->audience = ONR_AUDIENCE_GROUP;
    change.standing = (onr_standing){.owner = recorded->relations.owner,
                                     .parent = recorded->relations.parent,
                                     .audience = arrival->audience,
                                     .has_own_owner = recorded->relations.has_own_owner};
    onr_queue_change(receiver, arrival, &change);
}

static void project_spawn(const onr_projector *projector, const onr_recorded *recorded,
                          bool is_new) {
    onr_arrival *arrival = onr_add_arrival(receiver_of(projector), recorded->slot, recorded->type);
    if (!arrival) {
        onr_fault_for_memory(receiver_of(projector));
        return;
    }
    arrival->handle = recorded->handle;
    project_state(projector, arrival, recorded,
                  (onr_change){.type = ONR_CHANGE_SPAWN,
                               .spawn_tick = recorded->spawn_tick,
                               .is_new = is_new,
                               .is_recorded = true});
}

static bool has_moved(const onr_recorded *recorded) {
    for (uint32_t i = 0; i < recorded->type->state.lane_count; i++) {
        if (recorded->steps[i]) return true;
    }
    return false;
}

static void project_change(const onr_projector *projector, const onr_entry *entry) {
    onr_receiver *receiver = receiver_of(projector);
    onr_arrival *arrival = onr_arrival_at(receiver, entry->slot);
    uint64_t tick = entry->recorded->state_tick;
    bool is_rest = entry->kind == ONR_ENTRY_MOVE && !has_moved(entry->recorded);
    if (!arrival->is_away)
        onr_bridge_gap(projector->client->context->motion, arrival, tick, is_rest);
    if (is_rest) return;
    if (entry->has_teleported) onr_add_jump(&arrival->jumps, tick);
    if (entry->kind == ONR_ENTRY_MOVE && tick > arrival->history.newest_tick) {
        onr_store_lanes(receiver, arrival, tick, entry->recorded->lanes);
    } else {
        project_state(projector, arrival, entry->recorded, (onr_change){.type = ONR_CHANGE_ANCHOR});
    }
}

void onr_project_endings(onr_projector *projector) {
    static const onr_ending endings[] = {ONR_DESTROYED, ONR_IRRELEVANT, ONR_TORN_OFF, ONR_KEPT};
    onr_receiver *receiver = receiver_of(projector);
    for (uint32_t i = 0; i < projector->endings.count; i++) {
        onr_late_ending late = projector->endings.items[i];
        onr_arrival *arrival = onr_arrival_at(receiver, late.slot);
        if (arrival) onr_end_arrival(receiver, arrival, endings[late.ending]);
    }
    projector->endings.count = 0;
    receiver->first_despawn = NULL;
}

static void add_late_ending(onr_projector *projector, uint32_t slot, onr_recorded_ending ending) {
    onr_receiver *receiver = receiver_of(projector);
    onr_late_ending late = {slot, ending};
    if (!ONR_PUSH(receiver->work->heap, &projector->endings, late)) onr_fault_for_memory(receiver);
}

/* ---- Calls and levels ---- */

typedef struct played_event {
    onr_task task;
    onr_projector *projector;
    onrep_actor actor;
    const onr_rpc *rpc;
    size_t size;
    uint64_t data[]; /* the arguments, or the level */
} played_event;

static void release_played(onr_registry *registry, onr_task *task) {
    played_event *played = ONR_CONTAINER(task, played_event, task);
    receiver_of(played->projector)->unpolled_bytes -= played->size;
    onr_free(registry->heap, played, played->size);
}

static played_event *queue_played(onr_projector *projector, const onr_task_type *type,
                                  size_t data_size) {
    onr_receiver *receiver = receiver_of(projector);
    size_t size = sizeof(played_event) + data_size;
    played_event *played = receiver->unpolled_bytes < ONR_MAX_CAST_BYTES
                               ? onr_alloc_zeroed(receiver->work->heap, size)
                               : NULL;
    if (!played) {
        onr_fault_for_memory(receiver);
        return NULL;
    }
    played->projector = projector;
    played->size = size;
    receiver->unpolled_bytes += size;
    receiver->message_count++;
    onr_queue(&receiver->work->registry->events.inbox, &played->task, type);
    return played;
}

static bool run_played_call(onr_registry *registry, onr_task *task) {
    played_event *call = ONR_CONTAINER(task, played_event, task);
    const onr_layout *args = &call->rpc->args;
    onr_actor *actor = onr_find(registry, call->actor);
    if (!actor || !actor->mirror || call->rpc->index >= actor->type->desc->rpc_count ||
        call->rpc != &actor->type->rpcs[call->rpc->index])
        return false;
    for (uint32_t i = 0; i < args->field_count; i++)
        onr_visit_references(&args->fields[i], call->data, onr_resolve, registry);
    onrep_event event = onr_make_event(registry, ONREP_EVENT_RPC, actor);
    event.index = call->rpc->index;
    event.data = args->struct_size ? call->data : NULL;
    event.data_size = args->struct_size;
    if (!onr_validate(call->projector->client->context, call->rpc, &event)) return false;
    *onr_give_event(registry, ONREP_EVENT_RPC, actor) = event;
    return true;
}

static void project_call(onr_projector *projector, const onr_entry *entry) {
    static const onr_task_type call_task = {.run = run_played_call, .release = release_played};
    const onr_translator *translator = receiver_of(projector)->work->translator;
    const onr_class_pair *owner = translator ? &translator->schemas.classes[entry->type->id] : NULL;
    if (owner && !owner->type[ONR_OURS]) return;
    const onr_rpc *rpc = owner ? owner->rpcs[entry->rpc->index].rpc[ONR_OURS] : entry->rpc;
    if (!rpc || rpc->desc->kind == ONREP_RPC_SERVER) return;
    played_event *call = queue_played(projector, &call_task, rpc->args.struct_size);
    if (!call) return;
    call->actor = entry->recorded->handle;
    call->rpc = rpc;
    if (owner) {
        onr_translate_args(&owner->rpcs[entry->rpc->index], ONR_OURS, projector->reader.args,
                           call->data);
    } else {
        memcpy(call->data, projector->reader.args, rpc->args.struct_size);
    }
}

/* Whatever is not here counts as gone. */
void onr_bind_level(const onr_projector *projector) {
    onr_level *level = projector->client->context->registry->level;
    if (!level) return;
    bool is_same = strcmp(level->name, projector->level.name) == 0 &&
                   onr_hash_level_keys(level) == projector->level.keys_hash;
    level->first = is_same ? projector->level.first : 0;
    memset(level->gone, 0xFF, onr_rank_set_bytes(level));
}

void onr_bind_placed(const onr_projector *projector, onr_actor *actor) {
    const onr_level *level = projector->client->context->registry->level;
    uint32_t rank = onr_rank_of(level, actor->handle);
    if (rank == ONREP_NO_INDEX || level->placements[rank].type != actor->type) return;
    const onr_layout *layout = &actor->type->state;
    actor->user = level->placements[rank].user;
    memcpy(actor->state, level->placements[rank].state, layout->struct_size);
    for (uint32_t i = 0; i < layout->field_count; i++)
        onr_copy_field(&layout->fields[i], actor->state, actor->mirror->expected);
}

static bool run_played_level(onr_registry *registry, onr_task *task) {
    played_event *played = ONR_CONTAINER(task, played_event, task);
    onr_projector *projector = played->projector;
    memcpy(&projector->level, played->data, sizeof projector->level);
    onr_bind_level(projector);
    if (strcmp(registry->level ? registry->level->name : "", projector->level.name) == 0)
        return false;
    onrep_event *event = onr_give_event(registry, ONREP_EVENT_LEVEL, NULL);
    event->peer = receiver_of(projector)->peer;
    event->text = projector->level.name;
    return true;
}

static void project_level(onr_projector *projector) {
    static const onr_task_type level_task = {.run = run_played_level, .release = release_played};
    played_event *played = queue_played(projector, &level_task, sizeof(onr_recorded_level));
    if (played) memcpy(played->data, &projector->reader.cast.level, sizeof(onr_recorded_level));
}

/* ---- Entries, and the whole cast ---- */

void onr_project_entry(onr_projector *projector, const onr_entry *entry) {
    if (entry->kind == ONR_ENTRY_END) {
        add_late_ending(projector, entry->slot, entry->ending);
        return;
    }
    if (projector->endings.count > 0) onr_project_endings(projector);
    if (entry->kind == ONR_ENTRY_SPAWN) {
        project_spawn(projector, entry->recorded, entry->is_new);
    } else if (entry->kind == ONR_ENTRY_CALL) {
        project_call(projector, entry);
    } else if (entry->kind == ONR_ENTRY_LEVEL) {
        project_level(projector);
    } else {
        project_change(projector, entry);
    }
}

/* Leaves the map empty unless some actor has a parent. False when memory runs out. */
static bool index_parents(const onr_cast *cast, onr_map *by_handle) {
    bool has_parents = false;
    for (uint32_t slot = 0; slot < cast->slots.count && !has_parents; slot++)
        has_parents = cast->slots.items[slot] && cast->slots.items[slot]->relations.parent;
    for (uint32_t slot = 0; has_parents && slot < cast->slots.count; slot++) {
        onr_recorded *recorded = cast->slots.items[slot];
        if (recorded && !onr_map_put(cast->heap, by_handle, recorded->handle, recorded))
            return false;
    }
    return true;
}

static void project_with_parents(onr_projector *projector, const onr_map *by_handle,
                                 onr_recorded *recorded, uint32_t depth) {
    if (!recorded || recorded->visit || depth > ONREP_MAX_ANCESTORS) return;
    recorded->visit = 1;
    project_with_parents(projector, by_handle, onr_map_get(by_handle, recorded->relations.parent),
                         depth + 1);
    if (receiver_of(projector)->fault.reason) return;
    project_spawn(projector, recorded, false);
    if (recorded->is_away) add_late_ending(projector, recorded->slot, ONR_RECORDED_KEPT);
}

void onr_project_cast(onr_projector *projector) {
    const onr_cast *cast = &projector->reader.cast;
    onr_map by_handle = {.secret = projector->client->context->registry->secret};
    /* After an empty keyframe, the level comes with the first delta. */
    if (cast->count > 0 || cast->level.first) project_level(projector);
    if (!index_parents(cast, &by_handle)) onr_fault_for_memory(receiver_of(projector));
    for (uint32_t slot = 0; slot < cast->slots.count; slot++)
        project_with_parents(projector, &by_handle, cast->slots.items[slot], 0);
    onr_map_release(cast->heap, &by_handle);
    onr_project_endings(projector);
}

void onr_clear_projection(onr_projector *projector) {
    onr_receiver *receiver = receiver_of(projector);
    onr_registry *registry = receiver->work->registry;
    for (uint32_t slot = 0; slot < receiver->slots.count; slot++) onr_free_arrival(receiver, slot);
    receiver->slots.count = receiver->delays.count = projector->endings.count = 0;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        const onr_class *type = &registry->schema->classes[id];
        for (onr_actor *actor = NULL; (actor = onr_next_of_class(registry, type, actor)) != NULL;) {
            if (!(actor->handle & ONR_HANDLE_LOCAL))
                onr_destroy(registry, actor, ONREP_REASON_UNREADY);
        }
    }
}

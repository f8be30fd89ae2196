/* The tasks that apply the server's word to a client's actors. */
#include "receive/updates.h"

#include "actors/events.h"
#include "actors/level.h"
#include "actors/lifetime.h"
#include "actors/report.h"
#include "actors/touch.h"
#include "receive/lingering.h"
#include "receive/stand_ins.h"
#include "receive/timeline.h"
#include "receive/translation.h"

/* Room is checked once a packet, but one that fills a gap frees all that waited behind it, and a
 * message of a few bytes can make a new version of a big field. */
#define MAX_UNPOLLED_BYTES ((size_t)256 << 20)

typedef struct onr_update {
    onr_task task;
    onr_receiver *receiver;
    onr_arrival *arrival; /* while this is its `waiting` */
    onrep_actor handle;
    const onr_class *type;
    uint64_t tick, message_count;
    uint32_t slot;
    bool lacks_streamed;
    bool is_cued;         /* it has waited on the timeline */
    onrep_actor stand_in; /* that its spawn claimed for that wait */
    size_t weight;        /* against the bytes that may wait to be polled */
    onr_change change;
    onr_blob *blobs[]; /* and then the lanes */
} onr_update;

/* Any other message, which fits in a number or two. */
typedef struct note {
    onr_task task;
    onr_receiver *receiver;
    uint64_t number;
    onr_ending ending;
    onr_receipt_scope scope;
    uint64_t receipts;
    bool is_cued;
} note;

static onr_actor *find_mirror(const onr_registry *registry, onrep_actor handle) {
    onr_actor *actor = onr_find(registry, handle);
    return actor && actor->mirror ? actor : NULL;
}

static size_t update_size(const onr_class *type) {
    return sizeof(onr_update) + type->state.blob_count * sizeof(onr_blob *) +
           type->state.lane_count * sizeof(uint32_t);
}

static uint32_t *lanes_of(onr_update *update) {
    return (uint32_t *)(update->blobs + update->type->state.blob_count);
}

void onr_seal_update(onr_arrival *arrival) {
    if (arrival->waiting) arrival->waiting->arrival = NULL;
    arrival->waiting = NULL;
}

static onr_actor *spawn_mirror(onr_registry *registry, const onr_update *update,
                               const onr_image *image) {
    if (onr_find_any(registry, update->handle)) {
        onr_fault_malformed(update->receiver, ONR_SPAWN);
        return NULL;
    }
    if (registry->stats.actors >= registry->max_actors) {
        onr_fault_for_actors(update->receiver);
        return NULL;
    }
    onr_actor *actor = onr_mirror_spawn(registry, update->type, update->handle, image);
    registry->has_failed |= !actor;
    return actor;
}

static bool run_spawn(onr_registry *registry, const onr_update *update, const onr_image *image) {
    onr_receiver *receiver = update->receiver;
    onr_actor *actor = spawn_mirror(registry, update, image);
    onrep_actor replaced = update->stand_in;
    if (actor && !replaced)
        replaced =
            onr_claim_stand_in(registry, &receiver->stand_ins, actor->type, update->change.call);
    replaced = onr_replace_stand_in(registry, replaced, actor);
    if (!actor) return false;
    actor->mirror->slot = update->slot;
    uint32_t flags = update->change.is_new ? ONREP_EVENT_IS_NEW : 0;
    double now = update->is_cued ? ONR_MAX((double)update->tick, onr_timeline_moment(receiver))
                                 : (double)ONR_MAX(receiver->newest.tick, receiver->stream_tick);
    onr_begin_report(registry, actor, flags | ONREP_EVENT_IS_INITIAL);
    onrep_event *event = onr_give_event(registry, ONREP_EVENT_SPAWN, actor);
    event->flags = flags;
    event->replaced = replaced;
    event->age = (now - (double)update->change.spawn_tick) / receiver->work->tick_rate;
    return true;
}

static bool run_update(onr_registry *registry, onr_task *task) {
    onr_update *update = (onr_update *)task;
    bool has_standing = update->change.type != ONR_CHANGE_STATE;
    onr_image image = {update->tick, lanes_of(update), update->blobs,
                       has_standing ? &update->change.standing : NULL, false};
    onr_arrival *arrival = update->arrival;
    if (arrival) onr_seal_update(arrival);
    /* A placed actor is here already, so its spawn is an anchor. */
    bool is_spawn = update->change.type == ONR_CHANGE_SPAWN &&
                    (update->change.is_recorded || !(update->handle & ONR_HANDLE_PLACED));
    if (is_spawn && !onr_stop_lingering(registry, update->handle, update->type))
        return run_spawn(registry, update, &image);
    onr_actor *actor = find_mirror(registry, update->handle);
    if (!actor || actor->type != update->type) return false;
    if (arrival) {
        arrival->likely_actor = actor;
        arrival->likely_mirror = actor->mirror;
    }
    actor->flags &= ~(uint32_t)ONR_ACTOR_DORMANT;
    if (update->change.has_teleported) actor->flags |= ONR_ACTOR_JUMPED;
    actor->mirror->slot = update->slot;
    uint32_t was_owner = actor->mirror->standing.audience & ONR_AUDIENCE_OWNER;
    bool is_back = actor->mirror->is_away && has_standing;
    image.lacks_streamed = update->lacks_streamed;
    onr_mirror_apply(registry, actor, &image);
    if (is_spawn) {
        /* The receipts that came while it lingered had no state to go with them. */
        uint64_t last = update->receiver->receipts;
        onr_mirror_end_predictions(registry, actor,
                                   (onr_ended_predictions){last, image.lacks_streamed ? 0 : last});
    }
    registry->events.report.has_new_role =
        (actor->mirror->standing.audience & ONR_AUDIENCE_OWNER) != was_owner;
    onr_begin_report(registry, actor, 0);
    if (is_back) actor->mirror->is_away = false;
    const onr_tap *tap = &update->receiver->work->tap;
    if (tap->updated) tap->updated(tap->context, actor);
    if (!is_back) return false;
    onr_give_event(registry, ONREP_EVENT_RELEVANCY, actor)->flags = ONREP_EVENT_IS_RELEVANT;
    return true;
}

static void release_update(onr_registry *registry, onr_task *task) {
    onr_update *update = (onr_update *)task;
    if (update->arrival) onr_seal_update(update->arrival);
    for (uint32_t i = 0; i < update->type->state.blob_count; i++)
        onr_blob_release(registry->heap, update->blobs[i]);
    onr_release_standing(registry->heap, &update->change.standing);
    update->receiver->unpolled_bytes -= update->weight;
    update->receiver->unpolled_spawns -= update->change.type == ONR_CHANGE_SPAWN;
    onr_free(registry->heap, update, update_size(update->type));
}

static void take_lanes(onr_update *update, const onr_arrival *arrival) {
    update->tick = arrival->history.newest_tick;
    memcpy(lanes_of(update), onr_history_entry(&arrival->history, 0),
           update->type->state.lane_count * sizeof(uint32_t));
}

/* Whether a change of the actor waits for no view. The one that takes it from its owner does not.
 */
static bool is_prompt(const onr_receiver *receiver, const onr_arrival *arrival) {
    const onr_actor *actor = find_mirror(receiver->work->registry, arrival->handle);
    if (arrival->is_projectile) return false;
    return (arrival->audience & ONR_AUDIENCE_OWNER && !arrival->is_away) ||
           (actor && onr_runs_ahead(actor->mirror));
}

static bool cue_update(onr_update *update, onr_arrival *arrival, onr_cue_type type) {
    onr_receiver *receiver = update->receiver;
    onr_registry *registry = receiver->work->registry;
    /* The despawns that make room for it may be waiting. */
    if (type == ONR_CUE_SPAWN &&
        (uint64_t)registry->stats.actors + receiver->unpolled_spawns > registry->max_actors)
        onr_release_all_cues(receiver);
    /* Its call's receipt may be due first. */
    if (update->change.call && !(update->handle & ONR_HANDLE_PLACED) &&
        !find_mirror(registry, update->handle))
        update->stand_in =
            onr_claim_stand_in(registry, &receiver->stand_ins, update->type, update->change.call);
    if (update->stand_in)
        arrival->is_projectile =
            update->type->motion == ONREP_INTERPOLATE && !update->type->desc->input;
    return onr_add_cue(receiver, &update->task,
                       &(onr_cue_desc){.type = type,
                                       .tick = update->tick,
                                       .bytes = update->weight,
                                       .actor = update->handle,
                                       .parent = update->change.standing.parent,
                                       .slot = update->slot,
                                       .is_prompt = is_prompt(receiver, arrival)});
}

static onr_update *add_update(onr_receiver *receiver, onr_arrival *arrival,
                              const onr_change *change, onr_cue_type cue) {
    static const onr_task_type update_task = {.run = run_update, .release = release_update};
    const onr_class *type = arrival->type;
    onr_seal_update(arrival);
    if (receiver->fault.reason || onr_is_skipped(arrival)) return NULL;
    if (receiver->unpolled_bytes >
        ONR_MAX(MAX_UNPOLLED_BYTES, 2 * (size_t)receiver->work->max_queued_bytes)) {
        onr_set_fault(receiver, ONREP_REASON_TOO_SLOW,
                      "over 256 MiB of changes wait for the client to poll them");
        return NULL;
    }
    onr_update *update = onr_alloc(receiver->work->heap, update_size(type));
    if (!update) {
        onr_fault_for_memory(receiver);
        return NULL;
    }
    *update = (onr_update){.task.type = &update_task,
                           .receiver = receiver,
                           .handle = arrival->handle,
                           .type = type,
                           .slot = arrival->slot,
                           .lacks_streamed = arrival->lacks_streamed,
                           .message_count = receiver->message_count,
                           .weight = update_size(type),
                           .change = *change};
    if (change->standing.inactive) {
        if (!onr_own_standing(receiver->work->heap, &update->change.standing)) {
            onr_free(receiver->work->heap, update, update_size(type));
            onr_fault_for_memory(receiver);
            return NULL;
        }
        update->weight += sizeof(onr_field_set);
    }
    for (uint32_t i = 0; i < type->state.blob_count; i++) {
        onr_blob *blob = arrival->blobs[i];
        /* One collection, however big, is no sign that the game has stopped polling. */
        size_t own_bytes = onr_blob_own_bytes(blob);
        update->weight += ONR_MIN(own_bytes, MAX_UNPOLLED_BYTES / 4);
        update->blobs[i] = onr_blob_hold(blob);
    }
    take_lanes(update, arrival);
    receiver->unpolled_bytes += update->weight;
    receiver->unpolled_spawns += change->type == ONR_CHANGE_SPAWN;
    update->is_cued = receiver->timeline && cue_update(update, arrival, cue);
    if (!update->is_cued)
        onr_queue(&receiver->work->registry->events.inbox, &update->task, &update_task);
    return update;
}

void onr_queue_change(onr_receiver *receiver, onr_arrival *arrival, const onr_change *change) {
    add_update(receiver, arrival, change,
               change->type == ONR_CHANGE_SPAWN ? ONR_CUE_SPAWN : ONR_CUE_CHANGE);
}

/* What the next poll will touch, with the first of what lies behind each struct. */
static void prefetch_for_update(const onr_arrival *arrival) {
    if (!arrival->likely_actor) return;
    onr_prefetch_bytes(arrival->likely_actor, offsetof(onr_actor, inactive));
    onr_prefetch_at(arrival->likely_actor, sizeof(onr_actor) + ONR_CACHE_LINE / 2);
    onr_prefetch_bytes(arrival->likely_mirror, sizeof(onr_mirror) + ONR_CACHE_LINE);
}

/* With no message in between, the newer state replaces the older. Messages stop while too much
 * waits, so a game that does not poll keeps one update an actor. */
static void queue_state(onr_receiver *receiver, onr_arrival *arrival, onr_cue_type cue) {
    if (arrival->waiting && arrival->waiting->message_count == receiver->message_count &&
        !(receiver->timeline && onr_timeline_holds(receiver))) {
        take_lanes(arrival->waiting, arrival);
        return;
    }
    onr_update *update =
        add_update(receiver, arrival, &(onr_change){.type = ONR_CHANGE_STATE}, cue);
    if (!update || update->is_cued) return;
    prefetch_for_update(arrival);
    arrival->waiting = update;
    update->arrival = arrival;
}

void onr_queue_update(onr_receiver *receiver, onr_arrival *arrival) {
    queue_state(receiver, arrival, ONR_CUE_CHANGE);
}

bool onr_store_lanes(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                     const uint32_t *lanes) {
    onr_history *history = &arrival->history;
    bool has_new_blob = false;
    if (arrival->original) {
        lanes = onr_translate_tick(receiver, arrival, tick, lanes, &has_new_blob);
        if (!lanes) return false;
        if (has_new_blob) onr_seal_update(arrival);
    }
    size_t size = arrival->type->state.lane_count * sizeof(uint32_t);
    bool is_news =
        tick > history->newest_tick && memcmp(lanes, onr_history_entry(history, 0), size) != 0;
    if (!onr_history_add(receiver->work->heap, history, tick, lanes,
                         onr_arrivals_window(receiver, arrival)))
        return false;
    if (is_news || has_new_blob) queue_state(receiver, arrival, ONR_CUE_RECORD);
    return true;
}

static void release_note(onr_registry *registry, onr_task *task) {
    if (task->type) return; /* it waits again */
    ((note *)task)->receiver->unpolled_bytes -= sizeof(note);
    onr_free(registry->heap, task, sizeof(note));
}

static note *add_note(onr_receiver *receiver, const onr_task_type *type, uint64_t number,
                      onr_cue_desc cue) {
    /* A despawn must not go ahead without the last state that could not be queued. */
    if (receiver->fault.reason) return NULL;
    note *added = onr_alloc(receiver->work->heap, sizeof *added);
    if (!added) {
        onr_fault_for_memory(receiver);
        return NULL;
    }
    *added = (note){.task.type = type, .receiver = receiver, .number = number};
    receiver->unpolled_bytes += sizeof *added;
    cue.bytes = sizeof *added;
    added->is_cued = onr_add_cue(receiver, &added->task, &cue);
    if (!added->is_cued) onr_queue(&receiver->work->registry->events.inbox, &added->task, type);
    return added;
}

static void end_predictions(onr_registry *registry, onr_actor *actor, onr_ended_predictions last) {
    onr_mirror_end_predictions(registry, actor, last);
    onr_queue_check(registry, actor);
}

static bool run_unready(onr_registry *registry, onr_actor *actor) {
    bool was_away = actor->mirror->is_away;
    if (onr_linger(actor))
        return !was_away && onr_give_event(registry, ONREP_EVENT_RELEVANCY, actor);
    onr_destroy(registry, actor, ONREP_REASON_UNREADY);
    return false;
}

static bool run_ending(onr_registry *registry, onr_task *task) {
    const note *ended = (note *)task;
    onr_actor *actor = find_mirror(registry, ended->number);
    if (!actor) return false;
    if (ended->ending == ONR_DESTROYED || ended->ending == ONR_TORN_OFF)
        onr_note_gone(registry, actor->handle);
    switch (ended->ending) {
    case ONR_TORN_OFF:
        /* First, since only the mirror knows the tick of the actor's last state. */
        onr_give_event(registry, ONREP_EVENT_ROLE, actor)->flags = ONREP_EVENT_IS_TORN_OFF;
        onr_mirror_tear_off(registry, actor);
        return true;
    case ONR_KEPT:
        registry->events.report.has_new_role = onr_mirror_lose_sight(registry, actor);
        if (registry->events.report.has_new_role) onr_begin_report(registry, actor, 0);
        onr_give_event(registry, ONREP_EVENT_RELEVANCY, actor);
        return true;
    case ONR_UNREADY:
        return run_unready(registry, actor);
    default:
        onr_destroy(registry, actor,
                    ended->ending == ONR_DESTROYED ? ONREP_REASON_DESTROYED
                                                   : ONREP_REASON_IRRELEVANT);
        return false;
    }
}

/* Its last state is the server's, so predictions give way first. The same note then ends the actor,
 * so that neither the timeline nor a lack of memory can come between the two. */
static bool run_last_state(onr_registry *registry, onr_task *task) {
    static const onr_task_type ending_task = {.run = run_ending, .release = release_note};
    onr_actor *actor = find_mirror(registry, ((note *)task)->number);
    if (!actor) return false;
    actor->mirror->is_ending = ((note *)task)->ending != ONR_KEPT;
    onr_mirror_end_predictions(registry, actor, ONR_ALL_PREDICTIONS);
    onr_begin_report(registry, actor, 0);
    task->type = &ending_task;
    onr_list_insert(&registry->events.inbox, NULL, &task->node);
    return false;
}

static onr_cue_desc ending_cue(const onr_receiver *receiver, const onr_arrival *arrival,
                               onr_ending ending) {
    if (!receiver->timeline) return (onr_cue_desc){0};
    uint64_t tick = ONR_MAX(onr_message_tick(receiver), arrival->history.newest_tick);
    bool ends_gliding =
        arrival->type->motion & ONREP_INTERPOLATE && arrival->history.newest_tick == tick;
    return (onr_cue_desc){.type = ONR_CUE_ENDING,
                          .tick = tick,
                          .actor = arrival->handle,
                          .slot = arrival->slot,
                          .is_prompt = is_prompt(receiver, arrival),
                          .waits_for_draw = ending == ONR_DESTROYED && ends_gliding};
}

void onr_end_arrival(onr_receiver *receiver, onr_arrival *arrival, onr_ending ending) {
    static const onr_task_type last_state_task = {.run = run_last_state, .release = release_note};
    onr_seal_update(arrival);
    note *added = add_note(receiver, &last_state_task, arrival->handle,
                           ending_cue(receiver, arrival, ending));
    if (added && !added->is_cued && !receiver->first_despawn)
        receiver->first_despawn = &added->task;
    if (added) added->ending = ending;
    arrival->is_away = true;
    if (ending == ONR_KEPT) return;
    if (added && added->is_cued) {
        onr_keep_for_cue(receiver, arrival);
    } else {
        onr_free_arrival(receiver, arrival->slot);
    }
}

static bool run_receipt(onr_registry *registry, onr_task *task) {
    const note *receipt = (note *)task;
    onr_actor *actor = find_mirror(registry, receipt->number);
    uint64_t number = ++receipt->receiver->receipts;
    onr_ended_predictions last = {number, receipt->scope == ONR_ENDS_ALL ? number : 0};
    /* One that outlives the level may be back already, and then has no despawn to wait for. */
    if (actor && receipt->scope == ONR_ENDS_NONE && onr_may_have_returned(actor)) {
        end_predictions(registry, actor, (onr_ended_predictions){number, number});
    } else if (actor && receipt->scope != ONR_ENDS_NONE) {
        end_predictions(registry, actor, last);
    }
    onr_end_stand_ins(registry, &receipt->receiver->stand_ins, number);
    return false;
}

void onr_queue_receipt(onr_receiver *receiver, onr_receipt receipt) {
    static const onr_task_type receipt_task = {.run = run_receipt, .release = release_note};
    note *added =
        add_note(receiver, &receipt_task, receipt.actor,
                 (onr_cue_desc){.type = ONR_CUE_RELIABLE, .tick = onr_message_tick(receiver)});
    if (added) added->scope = receipt.scope;
    if (added && added->is_cued) onr_need_for_cue(receiver, receipt.actor);
}

static bool run_streamed_receipts(onr_registry *registry, onr_task *task) {
    const note *streamed = ONR_CONTAINER(task, note, task);
    onr_actor *actor = find_mirror(registry, streamed->number);
    uint64_t count = ONR_MIN(streamed->receipts, streamed->receiver->receipts);
    if (actor) end_predictions(registry, actor, (onr_ended_predictions){.streamed = count});
    return false;
}

void onr_queue_streamed_receipts(onr_receiver *receiver, const onr_arrival *arrival,
                                 uint64_t count) {
    static const onr_task_type streamed_task = {.run = run_streamed_receipts,
                                                .release = release_note};
    note *added =
        add_note(receiver, &streamed_task, arrival->handle,
                 (onr_cue_desc){.type = ONR_CUE_RELIABLE, .tick = arrival->history.newest_tick});
    if (added) added->receipts = count;
    if (added && added->is_cued) onr_need_for_cue(receiver, arrival->handle);
}

/* The client may have withdrawn its readiness since the server sent this. */
static bool run_synced(onr_registry *registry, onr_task *task) {
    const note *synced = (note *)task;
    if (synced->number != synced->receiver->ready_count || registry->has_failed) return false;
    if (onr_end_lingering(registry)) {
        /* It runs again, behind their despawns. */
        task->type = registry->events.current_type;
        onr_list_insert(&registry->events.inbox, NULL, &task->node);
        return false;
    }
    onr_give_event(registry, ONREP_EVENT_SYNCED, NULL)->peer = synced->receiver->peer;
    return true;
}

void onr_queue_synced(onr_receiver *receiver, uint64_t ready_count) {
    static const onr_task_type synced_task = {.run = run_synced, .release = release_note};
    add_note(receiver, &synced_task, ready_count,
             (onr_cue_desc){.type = ONR_CUE_SYNCED, .tick = onr_message_tick(receiver)});
}

void onr_end_all_predictions(onr_receiver *receiver) {
    onr_registry *registry = receiver->work->registry;
    onr_end_stand_ins(registry, &receiver->stand_ins, UINT64_MAX);
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        for (onr_node *node = registry->by_class[id].first; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (actor->mirror && !(actor->flags & ONR_ACTOR_DEAD))
                end_predictions(registry, actor, ONR_ALL_PREDICTIONS);
        }
    }
}

/* A delta lasts until something of a later tick is applied. What comes late joins the present one.
 *
 * With a timeline the recording keeps to that. A state that is applied ahead of it is written at
 * once, with its lead, since any part that the game takes may be the last. */
#include "replay/client_tap.h"

#include "motion/members.h"
#include "motion/view.h"
#include "onrep/actor.h"
#include "receive/timeline.h"

/* A server whose actors rest says nothing of its ticks, so the client counts on by its own clock,
 * but stays behind by more than an update is likely to be late. */
#define SILENCE_MARGIN (ONR_SECOND / 4)

uint64_t onr_tapped_tick(const onr_recorder *recorder) {
    onr_time silence = recorder->work->now - recorder->heard_at - SILENCE_MARGIN;
    double ticks = onr_seconds_of(ONR_MAX(silence, 0)) * recorder->work->tick_rate;
    uint64_t tick = recorder->heard_tick ? recorder->heard_tick + (uint64_t)ticks : 0;
    return ONR_MIN(ONR_MAX(tick, recorder->tick), ((uint64_t)1 << ONR_FILE_TICK_BITS) - 1);
}

/* The server's values, without the client's predictions. */
static onr_portrait portrait_of_mirror(onr_recorder *recorder, const onr_actor *actor) {
    const onr_mirror *mirror = actor->mirror;
    const onr_standing *standing = &mirror->standing;
    const onr_class *type = actor->type;
    onr_portrait portrait = {
        .relations = {standing->owner, standing->parent, standing->has_own_owner},
        .lanes = mirror->lanes,
        .blobs = mirror->blobs,
        .tick = mirror->tick};
    recorder->newest_state_tick = ONR_MAX(recorder->newest_state_tick, mirror->tick);
    if (!(type->conditions & ~(1U << ONREP_COND_NONE))) return portrait;
    portrait = onr_copy_portrait(recorder, type, &portrait);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i], *source = onr_source_of(mirror, field);
        if (field->desc->flags & ONREP_RESET_WHEN_HIDDEN && mirror->tags[i] && source &&
            !onr_receives(source, standing->audience, standing->inactive))
            onr_repaint_field(recorder, type, field, NULL);
    }
    return portrait;
}

static void record_held_actor(onr_recorder *recorder, const onr_actor *actor, uint32_t depth) {
    if (!actor || !actor->mirror || onr_find_recorded(recorder, actor->handle)) return;
    if (depth < ONREP_MAX_ANCESTORS) {
        record_held_actor(recorder,
                          onr_find(recorder->work->registry, actor->mirror->standing.parent),
                          depth + 1);
        if (onr_find_recorded(recorder, actor->handle)) return;
    }
    onr_portrait portrait = portrait_of_mirror(recorder, actor);
    onr_recorded *recorded = onr_record_spawn(recorder, actor, &portrait, 0, false);
    if (recorded && actor->mirror->is_away) onr_record_end(recorder, recorded, ONR_RECORDED_KEPT);
}

/* ---- Ticks ---- */

/* The last tick that may be recorded now. */
static uint64_t last_due_tick(const onr_recorder *recorder, const onr_motion *motion) {
    const onr_receiver *receiver = motion->receiver;
    if (!receiver->timeline || !motion->connection->is_open) return UINT64_MAX;
    uint64_t shown = (uint64_t)ONR_MIN(onr_timeline_moment(receiver), 0x1p53);
    return shown ? ONR_MAX(shown, onr_tapped_tick(recorder)) : UINT64_MAX;
}

/* Makes sure of a delta for something of this tick, or of none in particular if it is 0. False
 * until the client has heard of a tick. `spawning` is left to the caller. */
static bool reach_tick(onr_recorder *recorder, uint64_t tick, onrep_actor spawning) {
    onr_registry *registry = recorder->work->registry;
    if (tick > recorder->heard_tick) {
        recorder->heard_tick = tick;
        recorder->heard_at = recorder->work->now;
    }
    tick = onr_tapped_tick(recorder);
    if (tick == 0) return false;
    if (tick > recorder->tick) onr_end_delta(recorder);
    bool is_first = !recorder->is_in_delta && onr_begin_delta(recorder, tick);
    /* A level has no handles while the client is not ready. */
    if (!registry->level || registry->level->first) onr_record_level(recorder, registry->level);
    for (uint32_t id = 0; is_first && id < registry->schema->class_count; id++) {
        const onr_class *type = &registry->schema->classes[id];
        for (onr_actor *actor = NULL; (actor = onr_next_of_class(registry, type, actor)) != NULL;) {
            if (actor->handle != spawning) record_held_actor(recorder, actor, 0);
        }
    }
    return true;
}

void onr_catch_up_client_tap(onr_recorder *recorder, const onr_motion *motion) {
    /* What has yet to be polled keeps its own tick, as the recording has not gone past it. */
    if (recorder->work->registry->events.inbox.first) return;
    uint64_t due = last_due_tick(recorder, motion);
    if (!recorder->heard_tick) {
        recorder->heard_tick = ONR_MIN(motion->receiver->heard_tick, due);
        recorder->heard_at = motion->receiver->heard_at;
        reach_tick(recorder, 0, 0);
    } else if (ONR_MIN(recorder->newest_state_tick, due) > recorder->tick) {
        reach_tick(recorder, ONR_MIN(recorder->newest_state_tick, due), 0);
    }
}

/* ---- Changes and events ---- */

static void record_portrait(onr_recorder *recorder, const onr_actor *actor, onr_recorded *recorded,
                            const onr_portrait *portrait) {
    onr_put_change_entry(&recorder->body, &recorder->cast, recorded, portrait, recorder->tick);
    if (actor->mirror->is_away) onr_record_end(recorder, recorded, ONR_RECORDED_KEPT);
}

/* A timeline applies a state when the actor's own view reaches it, which may lag the others. */
static uint64_t tick_shown_with(const onr_motion *motion, const onr_arrival *arrival,
                                uint64_t tick) {
    bool lags = motion->receiver->timeline && arrival && arrival->type->motion & ONREP_INTERPOLATE;
    return tick + (lags ? (uint64_t)ONR_MIN(onr_view_delay(motion, arrival), UINT32_MAX) : 0);
}

void onr_record_client_update(onr_recorder *recorder, const onr_motion *motion,
                              const onr_actor *actor) {
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    uint64_t tick = actor->mirror->tick, due = last_due_tick(recorder, motion);
    uint64_t shown = due == UINT64_MAX ? tick : tick_shown_with(motion, arrival, tick);
    if (!reach_tick(recorder, ONR_MIN(shown, due), 0)) return;
    onr_recorded *recorded = onr_find_recorded(recorder, actor->handle);
    if (!recorded) return;
    onr_portrait portrait = portrait_of_mirror(recorder, actor);
    /* The teleport's own update may have been lost. */
    portrait.has_teleported = arrival && onr_has_jump(&arrival->jumps, recorded->state_tick, tick);
    portrait.follows_rest =
        actor->type->motion & ONREP_INTERPOLATE && tick > recorded->state_tick + 1 &&
        (!arrival ||
         onr_has_rested(&arrival->history, onr_history_find(&arrival->history, tick) + 1));
    record_portrait(recorder, actor, recorded, &portrait);
}

static void record_client_spawn(onr_recorder *recorder, const onr_motion *motion,
                                const onr_actor *actor, const onrep_event *event) {
    double ticks = event->age * recorder->work->tick_rate + 0.5;
    uint64_t age = (uint64_t)ONR_MIN(ONR_MAX(ticks, 0), 0x1p53);
    /* A placed actor has the state of the tick in which its level was loaded. */
    uint64_t tick = event->tick + (actor->handle & ONR_HANDLE_PLACED ? age : 0);
    if (!reach_tick(recorder, ONR_MIN(tick, last_due_tick(recorder, motion)), actor->handle) ||
        onr_find_recorded(recorder, actor->handle))
        return;
    onr_portrait portrait = portrait_of_mirror(recorder, actor);
    onr_record_spawn(recorder, actor, &portrait, age, event->flags & ONREP_EVENT_IS_NEW);
}

static bool is_recorded_event(const onrep_event *event) {
    return event->type == ONREP_EVENT_DESPAWN || (event->type == ONREP_EVENT_RPC && !event->peer) ||
           (event->type == ONREP_EVENT_ROLE && event->flags & ONREP_EVENT_IS_TORN_OFF) ||
           (event->type == ONREP_EVENT_RELEVANCY && !(event->flags & ONREP_EVENT_IS_RELEVANT));
}

void onr_record_client_event(onr_recorder *recorder, const onr_motion *motion,
                             const onrep_event *event) {
    const onr_actor *actor = onr_find_any(recorder->work->registry, event->actor);
    if (!actor) return;
    if (event->type == ONREP_EVENT_SPAWN && actor->mirror)
        record_client_spawn(recorder, motion, actor, event);
    uint64_t tick = event->type == ONREP_EVENT_RPC ? motion->call_tick : 0;
    if (!is_recorded_event(event) || !reach_tick(recorder, tick, 0)) return;
    onr_recorded *recorded = onr_find_recorded(recorder, actor->handle);
    if (!recorded) return;
    if (event->type == ONREP_EVENT_RPC) {
        onr_put_call_entry(&recorder->body, &recorder->cast, recorded);
        onr_put_call_body(&recorder->body, &recorder->cast, &recorded->type->rpcs[event->index],
                          event->data);
    } else if (event->type == ONREP_EVENT_RELEVANCY) {
        onr_portrait portrait = portrait_of_mirror(recorder, actor);
        record_portrait(recorder, actor, recorded, &portrait);
    } else {
        onr_record_end(recorder, recorded,
                       event->type == ONREP_EVENT_ROLE           ? ONR_RECORDED_TORN_OFF
                       : event->reason == ONREP_REASON_DESTROYED ? ONR_RECORDED_DESTROYED
                                                                 : ONR_RECORDED_IRRELEVANT);
    }
}

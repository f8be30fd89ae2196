/* A delta lasts until something of a later tick is applied. What comes late joins the present one.
 */
#include "replay/client_tap.h"

#include "onrep/actor.h"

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
    onr_portrait portrait = {{standing->owner, standing->parent, standing->has_own_owner},
                             mirror->lanes,
                             mirror->blobs,
                             false};
    if (!(type->conditions & ~(1U << ONREP_COND_NONE))) return portrait;
    portrait = onr_copy_portrait(recorder, type, &portrait);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i], *source = onr_source_of(mirror, field);
        if (field->desc->flags & ONREP_RESET_WHEN_HIDDEN && mirror->tags[i] && source &&
            !onr_receives(source, standing->audience, &standing->inactive))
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

void onr_start_client_tap(onr_recorder *recorder, const onr_motion *motion) {
    const onr_registry *registry = recorder->work->registry;
    /* What has yet to be polled keeps its own tick, as the recording has not begun before it. */
    if (recorder->heard_tick || registry->events.inbox.first) return;
    recorder->heard_tick = motion->receiver->heard_tick;
    recorder->heard_at = motion->receiver->heard_at;
    reach_tick(recorder, 0, 0);
}

static void record_mirror(onr_recorder *recorder, const onr_actor *actor, bool has_teleported) {
    onr_recorded *recorded = onr_find_recorded(recorder, actor->handle);
    if (!recorded) return;
    onr_portrait portrait = portrait_of_mirror(recorder, actor);
    portrait.has_teleported = has_teleported;
    onr_put_change_entry(&recorder->body, &recorder->cast, recorded, &portrait);
    if (actor->mirror->is_away) onr_record_end(recorder, recorded, ONR_RECORDED_KEPT);
}

void onr_record_client_update(onr_recorder *recorder, const onr_motion *motion,
                              const onr_actor *actor) {
    if (!reach_tick(recorder, actor->mirror->tick, 0)) return;
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    uint64_t tick = actor->mirror->tick;
    record_mirror(recorder, actor, arrival && onr_has_jump(&arrival->jumps, tick - 1, tick));
}

static void record_client_spawn(onr_recorder *recorder, const onr_actor *actor,
                                const onrep_event *event) {
    double ticks = event->age * recorder->work->tick_rate + 0.5;
    uint64_t age = (uint64_t)ONR_MIN(ONR_MAX(ticks, 0), 0x1p53);
    /* A placed actor has the state of the tick in which its level was loaded. */
    uint64_t tick = event->tick + (actor->handle & ONR_HANDLE_PLACED ? age : 0);
    if (!reach_tick(recorder, tick, actor->handle) || onr_find_recorded(recorder, actor->handle))
        return;
    onr_portrait portrait = portrait_of_mirror(recorder, actor);
    onr_record_spawn(recorder, actor, &portrait, age, event->flags & ONREP_EVENT_IS_NEW);
}

static bool is_recorded_event(const onrep_event *event) {
    return event->type == ONREP_EVENT_DESPAWN || (event->type == ONREP_EVENT_RPC && !event->peer) ||
           (event->type == ONREP_EVENT_ROLE && event->flags & ONREP_EVENT_IS_TORN_OFF) ||
           (event->type == ONREP_EVENT_RELEVANCY && !(event->flags & ONREP_EVENT_IS_RELEVANT));
}

void onr_record_client_event(onr_recorder *recorder, const onrep_event *event) {
    const onr_actor *actor = onr_find_any(recorder->work->registry, event->actor);
    if (!actor) return;
    if (event->type == ONREP_EVENT_SPAWN && actor->mirror)
        record_client_spawn(recorder, actor, event);
    if (!is_recorded_event(event) || !reach_tick(recorder, 0, 0)) return;
    onr_recorded *recorded = onr_find_recorded(recorder, actor->handle);
    if (!recorded) return;
    if (event->type == ONREP_EVENT_RPC) {
        onr_put_call_entry(&recorder->body, &recorder->cast, recorded);
        onr_put_call_body(&recorder->body, &recorder->cast, &actor->type->rpcs[event->index],
                          event->data);
    } else if (event->type == ONREP_EVENT_RELEVANCY) {
        record_mirror(recorder, actor, false);
    } else {
        onr_record_end(recorder, recorded,
                       event->type == ONREP_EVENT_ROLE           ? ONR_RECORDED_TORN_OFF
                       : event->reason == ONREP_REASON_DESTROYED ? ONR_RECORDED_DESTROYED
                                                                 : ONR_RECORDED_IRRELEVANT);
    }
}

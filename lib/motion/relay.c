/* A tick's values lie between two samples, so at most two are judged for it. Samples are judged in
 * order: those that are passed over are never used. */
#include "motion/relay.h"

#include <math.h>

#include "actors/binding.h"
#include "actors/events.h"
#include "actors/touch.h"
#include "commit/replica.h"
#include "motion/blend.h"

enum { OFFERS_A_TICK = 2, LENT_FIELDS = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE };

/* The samples around the time that this tick plays. Either may be NULL. */
typedef struct bracket {
    double time;
    const onr_write *earlier, *later;
} bracket;

/* NULL while there is nothing to play. */
static onr_writes *playing_writes(const onr_actor *actor) {
    onr_writes *writes = actor->mirror ? NULL : onr_present_writes(actor);
    return writes && !writes->move && writes->rested != writes->newest ? writes : NULL;
}

static bool is_unjudged(const onr_writes *writes, const onr_write *write) {
    return write && write->number > writes->judged && write->number >= writes->first;
}

static bracket find_bracket(const onr_motion *motion, onr_writes *writes, bool takes_unjudged) {
    double now = fmax(onr_tick_time(motion), writes->playout.shown_at);
    double time = onr_playout_read(&writes->playout, now, 2 * writes->interval, INFINITY);
    bracket found = {.time = fmax(time, writes->earliest)};
    for (uint64_t back = 0; back < ONR_KEPT_WRITES && back < writes->newest; back++) {
        const onr_write *write = onr_find_write(writes, writes->newest - back);
        if (!write || write->number < writes->first) continue;
        if (!write->is_accepted && !(takes_unjudged && is_unjudged(writes, write))) continue;
        if (onr_seconds_of_write(write) <= found.time) {
            found.earlier = write;
            break;
        }
        found.later = write;
    }
    return found;
}

static void mark_jump(onr_motion *motion, onr_actor *actor) {
    onr_add_jump(&actor->jumps, motion->work->registry->tick);
    onr_mark_changed(motion->work->registry, actor, ONR_ACTOR_RELATIONS);
}

/* ---- Playing ---- */

static void glide(onr_motion *motion, const onr_layout *layout, const bracket *at,
                  double interval) {
    const onr_write *earlier = at->earlier, *later = at->later;
    double span = onr_seconds_of_write(later) - onr_seconds_of_write(earlier);
    /* After a rest, the way began only as many samples ago as lie between the two. */
    if (span > onr_longest_glide(motion))
        span = fmin(span, fmax(interval, 1e-3) * (double)(later->number - earlier->number));
    double share = 1 - (onr_seconds_of_write(later) - at->time) / span;
    if (!(share > 0) || later->jump > earlier->number) return;
    onr_restore_fields(layout, ONREP_OWNER_WRITTEN, later->lanes, motion->scratch[0]);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (onr_is_written(field) && field->desc->flags & ONREP_INTERPOLATE)
            onr_blend(field, motion->written, motion->written, motion->scratch[0], share);
    }
}

/* Leaves the played values in `written`. */
static void play(onr_motion *motion, onr_actor *actor, const bracket *at) {
    onr_writes *writes = actor->track->writes;
    const onr_layout *layout = &actor->type->state;
    onr_restore_fields(layout, ONREP_OWNER_WRITTEN, at->earlier->lanes, motion->written);
    if (at->later) glide(motion, layout, at, writes->interval);
    if (at->earlier->jump > writes->played) mark_jump(motion, actor);
    writes->played = at->earlier->number;
    if (writes->played == writes->newest) writes->rested = writes->newest;
}

static void take_written(onr_motion *motion, onr_actor *actor, uint64_t number) {
    actor->track->writes->taken = number;
    onr_touch(motion->work->registry, actor);
    onr_set_fields(actor, ONREP_OWNER_WRITTEN, motion->written);
}

/* Values that a host wrote within the tick, or that the game teleported to, are the tick's as they
 * stand. */
void onr_lend_played_values(onr_motion *motion, onr_actor *actor) {
    onr_registry *registry = motion->work->registry;
    onr_writes *writes = playing_writes(actor);
    const onr_write *taken = writes ? onr_find_write(writes, writes->taken) : NULL;
    if (!taken || writes->played >= taken->number) return;
    onr_mark_changed(registry, actor, 0);
    bool is_due = writes->is_by_tick || actor->jumps.tick == registry->tick;
    if (is_due) writes->earliest = onr_seconds_of_write(taken);
    bracket at = find_bracket(motion, writes, false);
    if (!at.earlier) at = (bracket){.earlier = taken};
    play(motion, actor, &at);
    if (is_due) return;
    onr_gather(actor);
    memcpy(onr_state_on_loan(writes), actor->state, actor->type->state.struct_size);
    onr_set_fields(actor, LENT_FIELDS, motion->written);
    writes->is_lent = true;
}

void onr_end_loan(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = onr_present_writes(actor);
    (void)motion;
    if (!writes || !writes->is_lent) return;
    writes->is_lent = false;
    onr_set_fields(actor, LENT_FIELDS, onr_state_on_loan(writes));
}

/* ---- A new owner ---- */

/* Whether the sample lies on the last way that the field went on this server. */
static bool retraces(onr_motion *motion, const onr_actor *actor, const onr_field *field,
                     const onr_write *write) {
    const onr_history *history = &onr_as_replica(actor)->history;
    const uint32_t *end = onr_history_entry(history, 0) + field->first;
    uint32_t back = 1;
    while (back < history->count && memcmp(onr_history_entry(history, back) + field->first, end,
                                           field->lane_count * sizeof *end) == 0)
        back++;
    if (back == history->count ||
        onr_has_jump(&actor->jumps, onr_history_tick(history, back), history->newest_tick))
        return false;
    void *from = motion->scratch[0], *to = motion->scratch[1], *sample = motion->guess;
    onr_restore(field, onr_history_entry(history, back) + field->first, field->lane_count, from);
    onr_restore(field, end, field->lane_count, to);
    onr_restore(field, write->lanes + field->first, field->lane_count, sample);
    return onr_squared_distance(field, from, sample) + onr_squared_distance(field, sample, to) <
           onr_squared_distance(field, from, to);
}

static bool is_behind(onr_motion *motion, const onr_actor *actor, const onr_write *write) {
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if ((field->desc->flags & LENT_FIELDS) == LENT_FIELDS &&
            !onr_condition_holds(field->desc->condition, ONR_AUDIENCE_OWNER) &&
            retraces(motion, actor, field, write))
            return true;
    }
    return false;
}

/* An owner that is not sent its fields goes on from the tick before it got the actor. Its first
 * samples would take the actor back, so playing begins after them. Returns whether to wait. */
static bool is_catching_up(onr_motion *motion, const onr_actor *actor, onr_writes *writes) {
    if (writes->judged || writes->wanted || writes->earliest > 0 ||
        onr_seconds_of(motion->work->now - writes->first_arrival) > onr_longest_glide(motion))
        return false;
    const onr_write *past = NULL;
    for (uint64_t back = 0; back < ONR_KEPT_WRITES && back < writes->newest; back++) {
        const onr_write *write = onr_find_write(writes, writes->newest - back);
        if (write && is_behind(motion, actor, write)) {
            if (past) writes->earliest = onr_seconds_of_write(past);
            return !past;
        }
        if (write) past = write;
    }
    return false;
}

/* ---- Judging ---- */

static onrep_event offer_to_relay(onr_motion *motion, onr_actor *actor, const onr_write *write,
                                  void *data) {
    onr_writes *writes = actor->track->writes;
    const onr_layout *layout = &actor->type->state;
    onrep_event event = onr_make_event(motion->work->registry, ONREP_EVENT_WRITE, actor);
    onr_gather(actor);
    memcpy(data, actor->state, layout->struct_size);
    onr_restore_fields(layout, ONREP_OWNER_WRITTEN, write->lanes, data);
    writes->offered = writes->judged = write->number;
    event.peer = actor->owner;
    event.flags = write->jump > writes->jump ? ONREP_EVENT_IS_TELEPORT : 0;
    event.data = data;
    event.data_size = layout->struct_size;
    return event;
}

onrep_event onr_offer_early(onr_motion *motion, onr_actor *actor, const onr_write *write) {
    actor->track->writes->wanted = write->number;
    return offer_to_relay(motion, actor, write, motion->written);
}

const onr_write *onr_write_before_call(const onr_actor *actor, uint64_t call) {
    onr_writes *writes = playing_writes(actor);
    const onr_write *found = NULL;
    for (uint64_t place = 0; writes && place < ONR_KEPT_WRITES; place++) {
        const onr_write *write = onr_write_place(writes, place);
        bool is_wanted = write->has_call && ((uint32_t)call - write->call) >> 31 == 0;
        if (is_wanted && write->number >= writes->first &&
            write->number > (found ? found->number : writes->taken))
            found = write;
    }
    return found;
}

static void take_ahead(onr_motion *motion, onr_actor *actor, const onr_write *write) {
    onr_restore_fields(&actor->type->state, ONREP_OWNER_WRITTEN, write->lanes, motion->written);
    take_written(motion, actor, write->number);
}

bool onr_take_judged_write(onr_motion *motion, onr_actor *actor, const onr_write *write) {
    onr_writes *writes = actor->track->writes;
    if (is_unjudged(writes, write) || writes->offered) return false;
    const onr_write *judged = write->is_accepted ? write : onr_find_write(writes, writes->judged);
    if (judged && judged->is_accepted) take_ahead(motion, actor, judged);
    motion->has_loans = true;
    return true;
}

static const onr_write *next_to_judge(const onr_motion *motion, onr_writes *writes) {
    uint64_t tick = motion->work->registry->tick;
    if (writes->offer_tick != tick) writes->offers = 0;
    writes->offer_tick = tick;
    const onr_write *wanted = onr_find_write(writes, writes->wanted);
    if (!is_unjudged(writes, wanted)) wanted = NULL;
    if (writes->offers++ >= OFFERS_A_TICK) return wanted;
    bracket at = find_bracket(motion, writes, true);
    const onr_write *next = at.earlier && at.earlier->is_accepted ? at.later : at.earlier;
    return is_unjudged(writes, next) && (!wanted || next->number < wanted->number) ? next : wanted;
}

void onr_offer_write(onr_motion *motion, onr_actor *actor, onrep_event *event) {
    onr_drop_write(motion, actor);
    onr_writes *writes = playing_writes(actor);
    if (!writes || !onr_controller_of(motion, actor) || is_catching_up(motion, actor, writes))
        return;
    const onr_write *next = next_to_judge(motion, writes);
    if (next) {
        *event = offer_to_relay(motion, actor, next, motion->event_data);
        return;
    }
    bracket at = find_bracket(motion, writes, false);
    if (!at.earlier || at.earlier->number < writes->taken) {
        motion->has_loans |= writes->played < writes->taken;
    } else if (at.later || at.earlier->number > writes->played) {
        play(motion, actor, &at);
        take_written(motion, actor, at.earlier->number);
    } else if (writes->judged == writes->newest) {
        writes->rested = writes->newest;
    }
}

static onr_write *offered_write(const onr_actor *actor) {
    onr_writes *writes = onr_present_writes(actor);
    return writes ? onr_find_write(writes, writes->offered) : NULL;
}

bool onr_mark_offered_jump(const onr_actor *actor) {
    onr_write *write = offered_write(actor);
    if (write) write->is_marked = true;
    return write != NULL;
}

void onr_apply_write(onr_motion *motion, onr_actor *actor) {
    onr_write *write = offered_write(actor);
    if (!write) return;
    onr_writes *writes = actor->track->writes;
    writes->offered = 0;
    if (writes->move) return;
    write->is_accepted = true;
    write->jump = writes->jump =
        write->is_marked ? write->number : ONR_MAX(write->jump, writes->jump);
    /* What is judged next is then compared with the sample before it. */
    if (write->number != writes->wanted &&
        find_bracket(motion, writes, false).time < onr_seconds_of_write(write)) {
        return;
    }
    take_ahead(motion, actor, write);
    motion->has_loans |= write->number == writes->wanted;
}

/* A teleport that was marked meanwhile can then only be the game's own. */
void onr_drop_write(onr_motion *motion, onr_actor *actor) {
    const onr_write *write = offered_write(actor);
    if (!write) return;
    if (write->is_marked) mark_jump(motion, actor);
    actor->track->writes->offered = 0;
    actor->track->writes->offers = OFFERS_A_TICK;
}

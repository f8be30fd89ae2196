/* Each smooth field is drawn from one source: a history, the owner's predictions, or the state as
 * it is. When a source jumps, or gives way to another, the difference fades out. */
#include "motion/view.h"

#include <math.h>

#include "actors/binding.h"
#include "motion/blend.h"
#include "motion/members.h"
#include "motion/outages.h"
#include "motion/predictions.h"
#include "motion/sampling.h"
#include "motion/tolerance.h"
#include "send/extra_delays.h"

enum { STRUCT_ALIGNMENT = 16 };

#define FRESH_SECONDS 0.2 /* a view that was last drawn before that has nothing to fade from */

/* In these an error shrinks by a factor of e. Two sources lie about a round trip and a view's delay
 * apart, and a quicker fade between them would run a moving actor backwards. */
#define FADE_SECONDS 0.1
#define PHYSICS_FADE_SECONDS 0.05 /* a body is drawn inside its neighbours meanwhile */
#define HANDOVER_SECONDS 0.4
#define FADES_TO_FORGET 10

/* In a handover an actor stands still for about a round trip. A view that is ahead of it waits for
 * up to this long and two round trips, and meanwhile gives up only this share of each way forward.
 */
#define PATIENCE_SECONDS 1.0
#define YIELDED_SHARE 0.75

typedef enum source { NO_SOURCE, REMOTE, OWNED, AUTHORITY, OWN_AUTHORITY, LOCAL } source;

/* What is kept from one drawing of an actor to the next. */
typedef struct onr_view_state {
    size_t bytes;
    source source;
    uint32_t epoch; /* the actor's */
    onr_time viewed_at;
    onr_time waits_until;     /* until then its error shrinks only as the actor moves; or 0 */
    uint64_t jump_tick;       /* of the last teleport that this machine had marked then */
    double moment;            /* at which the received history was last drawn */
    uint64_t drawn_tick;      /* of the server's state that it showed then */
    uint64_t guessed_from;    /* the newest tick then, if the moment lay beyond it */
    onr_history history;      /* of an actor that does not replicate */
    uint64_t recorded_serial; /* whose that is: a stand-in hands its view on */
    bool is_extrapolated, is_correcting;
    bool is_contested; /* this machine has lost the actor again while its view still waited */
    bool has_landed;   /* it is a resting stand-in's, or was handed on by one */
    double fade;       /* in seconds, or 0 without an error */
    onr_time error_time;
    void *drawn;                 /* the state that the game is given */
    void *error_from, *error_to; /* the error is the way from one to the other */
    void *first_snapshot;
} onr_view_state;

static bool is_smooth(const onr_field *field) {
    return field->desc->flags & ONREP_INTERPOLATE;
}

void onr_close_view(onr_heap *heap, onr_actor *actor) {
    onr_view_state *shown = actor->track->view_state;
    if (!shown) return;
    onr_history_close(heap, &shown->history);
    onr_free(heap, shown, shown->bytes);
}

static size_t aligned(size_t size) {
    return (size + STRUCT_ALIGNMENT - 1) / STRUCT_ALIGNMENT * STRUCT_ALIGNMENT;
}

static onr_view_state *view_state_of(onr_motion *motion, onr_actor *actor) {
    onr_track *track = onr_track_of(motion, actor);
    if (!track || track->view_state) return track ? track->view_state : NULL;
    const onr_layout *layout = &actor->type->state;
    size_t size = aligned(layout->struct_size);
    size_t bytes =
        aligned(sizeof(onr_view_state)) + 3 * size + onr_first_entries_bytes(layout->lane_count);
    onr_view_state *shown = track->view_state = onr_alloc_zeroed(motion->work->heap, bytes);
    if (!shown) return NULL;
    uint8_t *tail = (uint8_t *)shown + aligned(sizeof(onr_view_state));
    *shown = (onr_view_state){.bytes = bytes,
                              .drawn = tail,
                              .error_from = tail + size,
                              .error_to = tail + 2 * size,
                              .first_snapshot = tail + 3 * size};
    return shown;
}

static void draw_field(onr_motion *motion, const onr_field *field, onr_sample at, void *view) {
    onr_restore(field, at.from + field->first, field->lane_count, view);
    if (at.share == 0) return;
    onr_restore(field, at.to + field->first, field->lane_count, motion->scratch[0]);
    onr_blend(field, view, view, motion->scratch[0], at.share);
}

/* Draws the smooth fields that have none of the `skipped` flags. */
static void draw_fields(onr_motion *motion, const onr_layout *layout, onr_sample at,
                        uint32_t skipped, void *view) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (is_smooth(field) && !(field->desc->flags & skipped))
            draw_field(motion, field, at, view);
    }
}

static void blend_fields(const onr_layout *layout, void *data, const void *from, const void *to,
                         double share) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (is_smooth(&layout->fields[i])) onr_blend(&layout->fields[i], data, from, to, share);
    }
}

/* ---- Errors ---- */

static void add_error(const onr_motion *motion, const onr_layout *layout, onr_view_state *shown,
                      void *data) {
    double age = onr_seconds_of(motion->work->now - shown->error_time);
    if (age >= FADES_TO_FORGET * shown->fade) {
        shown->fade = 0;
        shown->waits_until = 0;
        shown->is_contested = false;
    } else {
        blend_fields(layout, data, shown->error_from, shown->error_to, exp(-age / shown->fade));
    }
}

/* `error_to` is what was shown. What is left of a handover keeps its slower pace for a while. */
static void start_error(const onr_layout *layout, onr_view_state *shown, const void *actual,
                        onr_time since, double fade) {
    memcpy(shown->error_from, actual, layout->struct_size);
    shown->fade =
        fmax(fade, shown->fade - onr_seconds_of(ONR_MAX(since - shown->error_time, 0)) / 4);
    shown->error_time = since;
}

static void wait_for_actor(const onr_motion *motion, onr_view_state *shown) {
    shown->fade = HANDOVER_SECONDS;
    shown->waits_until =
        motion->work->now + onr_time_of(PATIENCE_SECONDS + 2 * motion->clock.round_trip);
}

/* Restates the error from this frame's source, which is in `drawn`, less what that has earned. An
 * actor that keeps changing hands gets nowhere on the server, and each tenure here would leave its
 * view further ahead, so that view gives up all of each way. */
static void yield_error(onr_motion *motion, const onr_layout *layout, onr_view_state *shown) {
    double most = 1 - exp(-onr_seconds_of(motion->work->now - shown->error_time) / shown->fade);
    void *ahead = memcpy(motion->scratch[1], shown->drawn, layout->struct_size);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        double error =
            is_smooth(field) ? onr_squared_distance(field, shown->error_from, shown->error_to) : 0;
        if (!(error > 0)) continue;
        double way = onr_squared_distance(field, shown->error_from, shown->drawn);
        double earned = sqrt(way / error);
        double yielded = shown->is_contested ? fmin(1, earned) : fmin(most, YIELDED_SHARE * earned);
        onr_blend(field, ahead, shown->error_from, shown->error_to, 1 - yielded);
    }
    memcpy(shown->error_from, shown->drawn, layout->struct_size);
    memcpy(shown->error_to, ahead, layout->struct_size);
    shown->error_time = motion->work->now;
}

/* ---- The Authority ---- */

/* The ticks for which a client extrapolates. They cover one lost update, whatever the tick rate. */
static double reach_of(const onr_motion *motion, const onr_class *type) {
    double period = onr_period_of(motion, type);
    double seconds = onr_extrapolation_of(type);
    if (seconds == 0) return 0;
    return fmax(seconds * motion->work->tick_rate + period - 1, ceil(period));
}

static bool is_recorded(const onr_view_state *shown, const onr_actor *actor) {
    return shown->history.entries && shown->recorded_serial == actor->serial;
}

static void record_history(onr_motion *motion, onr_actor *actor, onr_view_state *shown,
                           uint64_t tick) {
    const onr_class *type = actor->type;
    bool is_first = !is_recorded(shown, actor);
    shown->recorded_serial = actor->serial;
    if (!shown->history.entries)
        onr_history_open(&shown->history, shown->first_snapshot, type->default_lanes,
                         type->state.lane_count);
    uint32_t *lanes = memcpy(motion->work->lanes, onr_history_entry(&shown->history, 0),
                             type->state.lane_count * sizeof(uint32_t));
    onr_gather(actor);
    onr_capture_inline(&type->state, actor->state, lanes);
    if (is_first) {
        onr_history_restart(&shown->history, tick, lanes);
    } else {
        onr_history_add(motion->work->heap, &shown->history, tick, lanes, 3);
    }
}

void onr_record_local_views(onr_motion *motion) {
    const onr_registry *registry = motion->work->registry;
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (!onr_replicates(actor) && actor->track && actor->track->view_state)
            record_history(motion, actor, actor->track->view_state, registry->tick);
    }
}

static bool is_at_rest(const onr_history *history) {
    return history->count > 1 && onr_has_rested(history, 0);
}

static bool has_stood_still(const onr_motion *motion, const onr_view_state *shown) {
    const onr_history *history = &shown->history;
    return history->entries &&
           (is_at_rest(history) || history->newest_tick + 1 < motion->work->registry->tick);
}

/* The Authority's other fields are the latest, so it shows a teleport at once. */
static double past_teleport(const onr_actor *actor, double moment) {
    uint64_t tick = (uint64_t)fmax(moment, 0);
    return onr_has_jump(&actor->jumps, tick, tick + 1) ? (double)tick + 1 : moment;
}

static void draw_authority(onr_motion *motion, onr_actor *actor, onr_view_state *shown) {
    uint64_t last_tick = motion->work->registry->tick - 1;
    if (actor->spawn_tick > last_tick || actor->jumps.tick > last_tick) return;
    if (!onr_replicates(actor) && !is_recorded(shown, actor))
        record_history(motion, actor, shown, last_tick);
    const onr_history *history =
        onr_replicates(actor) ? &onr_as_replica(actor)->history : &shown->history;
    double moment = past_teleport(actor, motion->own_moment - 1);
    onr_sample at = onr_sample_complete(history, &actor->jumps, moment, 1, last_tick);
    draw_fields(motion, &actor->type->state, at,
                shown->source == OWN_AUTHORITY ? ONREP_OWNER_WRITTEN : 0, shown->drawn);
}

/* ---- Rewinding ---- */

static onr_sample guess_at(const onr_motion *motion, const onr_actor *actor, uint64_t from,
                           double moment) {
    const onr_history *history = &onr_as_replica(actor)->history;
    onr_sample at = onr_sample_gap(history, &actor->jumps, (double)from, from - 1, from, 1);
    if (at.share == 0) return (onr_sample){at.to, at.to, 0};
    at.share += fmin(moment - (double)from, reach_of(motion, actor->type));
    return at;
}

/* Draws what the client's extrapolation, or what was left of its error, made of `rewound`. False
 * if that would show the actor as it was before `oldest`. */
static bool replay_outage(onr_motion *motion, const onr_actor *actor, const onr_outage *outage,
                          double moment, double oldest) {
    const onr_layout *layout = &actor->type->state;
    const onr_history *history = &onr_as_replica(actor)->history;
    double guessed = fmin(moment, outage->mended);
    double share = exp((guessed - moment) / motion->work->tick_rate / FADE_SECONDS);
    double held = fmax(guessed - (double)outage->from - reach_of(motion, actor->type), 0);
    if (moment - held * share < oldest || !onr_history_at(history, outage->from - 1) ||
        onr_has_jump(&actor->jumps, outage->from,
                     outage->to ? ONR_MAX(outage->to, (uint64_t)moment) : outage->from)) {
        return false;
    }
    onr_sample guess = guess_at(motion, actor, outage->from, guessed);
    if (moment <= outage->mended) {
        draw_fields(motion, layout, guess, 0, motion->rewound);
        return true;
    }
    uint64_t last_tick = motion->sender->commit.tick;
    void *const structs[] = {motion->rewound, motion->scratch[1]};
    for (int i = 0; i < 2; i++) {
        double when = i == 0 ? moment : guessed;
        onr_sample at =
            when < (double)outage->to
                ? onr_sample_gap(history, &actor->jumps, when, outage->from, outage->to, 1)
                : onr_sample_complete(history, &actor->jumps, when, 1, last_tick);
        draw_fields(motion, layout, at, 0, structs[i]);
    }
    draw_fields(motion, layout, guess, 0, motion->guess);
    blend_fields(layout, motion->rewound, motion->scratch[1], motion->guess, share);
    return true;
}

/* A client with an extra delay glides across the ticks that it was not sent. */
const void *onr_rewind(onr_motion *motion, onr_actor *actor, double moment, double oldest,
                       const onr_controller *client) {
    const onr_layout *layout = &actor->type->state;
    const onr_observed *observed = onr_as_observed(actor);
    const onr_history *history = &observed->replica.history;
    double period = client ? onr_period_of(motion, actor->type) : 1;
    double extra = client ? onr_extra_delay_of(&client->remote, observed, moment) : 0;
    uint64_t last_tick = motion->sender->commit.tick;
    memcpy(motion->rewound, actor->state, layout->struct_size);
    if (actor->spawn_tick > last_tick) return motion->rewound;
    if (!client) moment = past_teleport(actor, moment);
    moment = fmax(0, fmin(moment - (ceil(period) - 1) - extra, (double)last_tick));
    onr_outage outage;
    if (client && period == 1 && extra == 0 && onr_find_outage(client, observed, moment, &outage) &&
        replay_outage(motion, actor, &outage, moment, oldest)) {
        return motion->rewound;
    }
    onr_gap gap;
    onr_sample at =
        extra > 0 && onr_find_gap(&client->remote, observed, (uint64_t)moment, &gap)
            ? onr_sample_gap(history, &actor->jumps, moment, gap.from, gap.to, ceil(period) + extra)
            : onr_sample_complete(history, &actor->jumps, moment, period, last_tick);
    draw_fields(motion, layout, at, 0, motion->rewound);
    return motion->rewound;
}

/* ---- A client ---- */

double onr_view_delay(const onr_motion *motion, const onr_arrival *arrival) {
    const onr_receiver *receiver = motion->receiver;
    double delay = ceil(onr_period_of(motion, arrival->type)) - 1;
    if (arrival->slot >= receiver->delays.count) return delay;
    return delay + onr_extra_delay_at(&receiver->delays.items[arrival->slot], arrival->handle,
                                      motion->view_moment);
}

/* Returns whether it extrapolates. */
static bool draw_arrival(onr_motion *motion, const onr_actor *actor, const onr_arrival *arrival,
                         double moment, void *view) {
    const onr_layout *layout = &actor->type->state;
    bool has_future = !arrival->is_away && motion->connection->is_open;
    double reach = has_future ? reach_of(motion, actor->type) : 0;
    onr_gliding gliding = {onr_view_delay(motion, arrival) + 1, reach,
                           onr_arrivals_window(motion->receiver, arrival)};
    onr_sample at = onr_sample_received(&arrival->history, &arrival->jumps, moment, &gliding);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        /* Only a server that glides it too says when it has come to rest. */
        if (is_smooth(field) && onr_shows_server_value(actor, field) &&
            is_smooth(onr_source_of(actor->mirror, field)))
            draw_field(motion, field, at, view);
    }
    return at.share > 1;
}

/* A new owner comes with an anchor. */
static bool may_have_changed_hands(const onr_motion *motion, const onr_arrival *arrival,
                                   uint64_t tick) {
    return arrival->type->motion & (ONREP_OWNER_WRITTEN | ONREP_PREDICTED) &&
           !arrival->has_returned && arrival->anchor_tick + motion->work->tick_rate / 4 >= tick &&
           arrival->jumps.tick != arrival->anchor_tick;
}

/* Where the last view was extrapolated and the truth has come since, the difference fades out. */
static void mend_guess(onr_motion *motion, const onr_actor *actor, onr_view_state *shown,
                       bool is_fresh) {
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    const onr_layout *layout = &actor->type->state;
    if (!arrival || !shown->guessed_from || arrival->history.newest_tick == shown->guessed_from)
        return;
    /* After so long a gap the history no longer knows that the actor was moving. */
    uint64_t newest = arrival->history.newest_tick;
    if (shown->is_extrapolated &&
        newest - shown->guessed_from >= onr_arrivals_window(motion->receiver, arrival))
        shown->moment = fmax(shown->moment, (double)newest);
    uint64_t oldest = onr_history_tick(&arrival->history, arrival->history.count - 1U);
    /* A change of audience starts the history anew too. */
    bool has_changed_hands =
        shown->is_extrapolated && may_have_changed_hands(motion, arrival, shown->guessed_from);
    bool has_come_back = !has_changed_hands && oldest > shown->guessed_from &&
                         (oldest == arrival->anchor_tick || (double)oldest > shown->moment);
    /* One that stood waiting for its last state has a frame left in which to show it. */
    bool ends_now = motion->receiver->timeline && arrival->is_away && !shown->is_extrapolated &&
                    motion->view_moment - onr_view_delay(motion, arrival) >= (double)newest;
    if (!is_fresh || has_come_back || ends_now ||
        onr_has_jump(&arrival->jumps, shown->guessed_from, (uint64_t)shown->moment)) {
        return;
    }
    void *actual = memcpy(motion->scratch[1], shown->drawn, layout->struct_size);
    draw_arrival(motion, actor, arrival, shown->moment, actual);
    memcpy(shown->error_to, shown->drawn, layout->struct_size);
    start_error(layout, shown, actual, shown->viewed_at, FADE_SECONDS);
    if (has_changed_hands) wait_for_actor(motion, shown);
}

/* For a view that shows the state, or goes on from it. Returns whether that has teleported. */
static bool follow_state(onr_actor *actor, onr_view_state *shown) {
    bool has_jumped = actor->flags & ONR_ACTOR_JUMPED;
    actor->flags &= ~(uint32_t)ONR_ACTOR_JUMPED;
    shown->guessed_from = 0;
    if (actor->mirror) shown->drawn_tick = actor->mirror->tick;
    return has_jumped;
}

/* Returns whether a teleport lies between this view and the last. */
static bool draw_received(onr_motion *motion, onr_actor *actor, onr_view_state *shown) {
    const onr_arrival *arrival = actor->mirror ? onr_arrival_of(motion, actor) : NULL;
    if (!arrival) return follow_state(actor, shown);
    const onr_history *history = &arrival->history;
    double moment = fmax(shown->moment, motion->view_moment - onr_view_delay(motion, arrival));
    if (motion->receiver->timeline &&
        !onr_match_applied_state(history, &arrival->jumps, actor->mirror->tick, &moment))
        return follow_state(actor, shown);
    shown->moment = moment;
    shown->guessed_from = moment > (double)history->newest_tick ? history->newest_tick : 0;
    shown->is_extrapolated = draw_arrival(motion, actor, arrival, moment, shown->drawn);
    uint64_t before = shown->drawn_tick;
    uint64_t tick = ONR_MAX((uint64_t)moment, onr_history_tick(history, history->count - 1U));
    tick = shown->drawn_tick = ONR_MIN(tick, history->newest_tick);
    if (tick >= arrival->jumps.tick) actor->flags &= ~(uint32_t)ONR_ACTOR_JUMPED;
    if (!before || tick == before) return false;
    return onr_has_jump(&arrival->jumps, ONR_MIN(before, tick), ONR_MAX(before, tick));
}

/* The server's lanes after a teleport that the prediction lacks, or NULL. The other fields have
 * been applied, but the correction comes only with a tick. */
static const uint32_t *unforeseen_teleport(onr_motion *motion, const onr_actor *actor) {
    const onr_predictions *made = actor->track->predictions;
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    onr_applied last = motion->predictor.newest_applied;
    if (!motion->receiver->timeline || !arrival || !last.tick) return NULL;
    uint64_t tick = arrival->jumps.tick;
    uint64_t number = ONR_MIN(last.number + tick - last.tick, made->newest);
    bool has_jumped_here = actor->jumps.tick + motion->work->tick_rate / 4 > number;
    if (tick <= made->checked_tick || tick > actor->mirror->tick || has_jumped_here ||
        tick + motion->work->tick_rate < last.tick || number <= made->oldest) {
        return NULL;
    }
    const uint32_t *actual = onr_history_at(&arrival->history, tick);
    return actual && !onr_is_tolerable(motion, actor, onr_predicted_lanes(made, number), actual,
                                       false)
               ? actual
               : NULL;
}

/* Between the last two steps, as a host draws its own. */
static void draw_predicted(onr_motion *motion, const onr_actor *actor, onr_view_state *shown) {
    const onr_predictions *made = onr_predictions_of(motion, actor);
    const onr_layout *layout = &actor->type->state;
    if (!made) return;
    onr_sample at = {onr_predicted_lanes(made, made->newest - 1),
                     onr_predicted_lanes(made, made->newest),
                     fmax(0, fmin(motion->own_moment - (double)made->newest, 1))};
    if (actor->jumps.tick == made->newest) at = (onr_sample){at.to, at.to, 0};
    const uint32_t *teleported = unforeseen_teleport(motion, actor);
    if (teleported) at = (onr_sample){teleported, teleported, 0};
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (is_smooth(field) && field->desc->flags & ONREP_PREDICTED &&
            (!teleported || onr_reaches_here(actor->mirror, field)))
            draw_field(motion, field, at, shown->drawn);
    }
}

void onr_begin_correction(onr_motion *motion, onr_actor *actor, bool has_jumped) {
    onr_view_state *shown = actor->track->view_state;
    const onr_layout *layout = &actor->type->state;
    if (!shown) return;
    onr_gather(actor);
    add_error(motion, layout, shown, memcpy(motion->scratch[1], actor->state, layout->struct_size));
    memcpy(shown->error_to, motion->scratch[1], layout->struct_size);
    if (has_jumped) shown->fade = 0;
    shown->is_correcting = !has_jumped;
}

void onr_end_correction(onr_motion *motion, onr_actor *actor) {
    onr_view_state *shown = actor->track->view_state;
    if (!shown || !shown->is_correcting) return;
    shown->is_correcting = false;
    onr_gather(actor);
    start_error(&actor->type->state, shown, actor->state, motion->work->now,
                motion->stepper.has_physics ? PHYSICS_FADE_SECONDS : FADE_SECONDS);
}

/* A view that is ahead after a handover is a guess, which may run into a wall. Returns the share
 * that it gives up of any way beyond the newest state: all, if the actor seems to stop there or its
 * class allows no guess. */
static double braking_of(const onr_motion *motion, const onr_actor *actor,
                         const onr_view_state *shown) {
    if (shown->source != REMOTE || !shown->waits_until || shown->fade == 0) return 0;
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    if (!arrival) return 0;
    if (reach_of(motion, actor->type) == 0) return 1;
    if (!arrival->is_projectile) return 0;
    if (shown->has_landed || arrival->is_away || is_at_rest(&arrival->history)) return 1;
    return shown->is_extrapolated ? 0 : YIELDED_SHARE;
}

/* Adds the error, and brakes where the way from the `last` view passes the newest state. */
static void add_error_and_brake(onr_motion *motion, const onr_actor *actor, onr_view_state *shown,
                                const void *last, double braking) {
    const onr_layout *layout = &actor->type->state;
    const uint32_t *end = onr_history_entry(&onr_arrival_of(motion, actor)->history, 0);
    void *goal = motion->scratch[0];
    void *actual = memcpy(motion->scratch[1], shown->drawn, layout->struct_size);
    bool is_cut = false;
    add_error(motion, layout, shown, shown->drawn);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        double way = is_smooth(field) ? onr_squared_distance(field, last, shown->drawn) : 0;
        if (!(way > 0) || !(onr_squared_distance(field, actual, shown->drawn) > 0)) continue;
        onr_restore(field, end + field->first, field->lane_count, goal);
        double gain = onr_squared_distance(field, last, goal) -
                      onr_squared_distance(field, shown->drawn, goal);
        if (gain >= way) continue;
        onr_blend(field, shown->drawn, shown->drawn, last, braking * fmin((1 - gain / way) / 2, 1));
        is_cut = true;
    }
    if (!is_cut) return;
    memcpy(shown->error_to, shown->drawn, layout->struct_size);
    start_error(layout, shown, actual, motion->work->now, shown->fade);
}

static source source_of(const onr_motion *motion, const onr_actor *actor) {
    if (onr_predictions_of(motion, actor)) return OWNED;
    /* To own an actor without an input is not yet to predict it. */
    bool is_only_predictable =
        actor->type->motion == (ONREP_INTERPOLATE | ONREP_PREDICTED) && !actor->type->desc->input;
    if (actor->mirror)
        return onr_is_driven_here(motion, actor) && !is_only_predictable ? OWNED : REMOTE;
    if (!onr_replicates(actor)) return LOCAL;
    return onr_is_local_peer(motion->work->registry, actor->owner) ? OWN_AUTHORITY : AUTHORITY;
}

const void *onr_view(onr_motion *motion, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    onr_gather(actor);
    if (!(actor->type->motion & ONREP_INTERPOLATE)) return actor->state;
    onr_view_state *shown = view_state_of(motion, actor);
    if (!shown) return NULL;
    onr_time now = motion->work->now;
    source before = shown->source;
    motion->drawn_moment = motion->view_moment;
    shown->source = source_of(motion, actor);
    if (!before) shown->viewed_at = now;
    bool is_fresh = before && onr_seconds_of(now - shown->viewed_at) < FRESH_SECONDS;
    /* An owner may lose the actor and get it back between two frames. */
    bool has_new_owner = shown->epoch != actor->epoch;
    bool has_new_source =
        is_fresh && (shown->source != before || (before == OWNED && has_new_owner));
    shown->epoch = actor->epoch;
    if (has_new_source) {
        memcpy(shown->error_to, shown->drawn, layout->struct_size);
    } else if (shown->source == REMOTE) {
        mend_guess(motion, actor, shown, is_fresh);
    }
    void *last = is_fresh && (has_new_source || shown->waits_until)
                     ? memcpy(motion->guess, shown->drawn, layout->struct_size)
                     : NULL;
    memcpy(shown->drawn, actor->state, layout->struct_size);
    /* An owner's own motion has its teleports ahead of the server's. */
    bool is_own = before == OWNED && shown->source == OWNED &&
                  actor->type->motion & (ONREP_PREDICTED | ONREP_OWNER_WRITTEN);
    bool has_jumped_here = !actor->mirror && actor->jumps.tick != shown->jump_tick;
    shown->jump_tick = actor->jumps.tick;
    if ((draw_received(motion, actor, shown) && !is_own) || has_jumped_here) {
        has_new_source = false;
        shown->fade = 0;
    }
    if (shown->source == OWNED) draw_predicted(motion, actor, shown);
    if (!actor->mirror) draw_authority(motion, actor, shown);
    if (shown->source != REMOTE)
        shown->has_landed = shown->source == LOCAL && has_stood_still(motion, shown);
    if (has_new_source) start_error(layout, shown, shown->drawn, now, HANDOVER_SECONDS);
    if (has_new_source && (before == OWNED || before == OWN_AUTHORITY || before == LOCAL)) {
        shown->is_contested = now < shown->waits_until;
        wait_for_actor(motion, shown);
    } else if (has_new_owner && now < shown->waits_until && shown->fade > 0) {
        wait_for_actor(motion, shown);
    }
    if (is_fresh && now < shown->waits_until && shown->fade > 0) yield_error(motion, layout, shown);
    double braking = last ? braking_of(motion, actor, shown) : 0;
    if (braking > 0) {
        add_error_and_brake(motion, actor, shown, last, braking);
    } else {
        add_error(motion, layout, shown, shown->drawn);
    }
    shown->viewed_at = now;
    return shown->drawn;
}

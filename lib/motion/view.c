/* Each smooth field is drawn from one source: a history, the owner's predictions, or the state as
 * it is. When a source jumps, or gives way to another, the difference fades out. */
#include "motion/view.h"

#include <math.h>

#include "actors/binding.h"
#include "motion/blend.h"
#include "motion/inputs.h"
#include "motion/sampling.h"

enum { STRUCT_ALIGNMENT = 16 };

#define EXTRAPOLATION_SECONDS 0.1 /* past the time at which the next update was due */
#define FRESH_SECONDS 0.2 /* a view that was last drawn before that has nothing to fade from */

/* In these an error shrinks by a factor of e. Two sources lie about a round trip and a view's delay
 * apart, and a quicker fade between them would run a moving actor backwards. */
#define FADE_SECONDS 0.1
#define HANDOVER_SECONDS 0.4
#define FADES_TO_FORGET 10
#define MAX_EXTRA_DELAY_SECONDS 0.5
#define EXTRA_DELAY_PACE 0.05

typedef enum source { NO_SOURCE, REMOTE, OWNED, AUTHORITY, OWN_AUTHORITY, LOCAL } source;

typedef struct onr_look {
    size_t bytes;
    source source;
    onr_time viewed_at;
    double extra_delay;       /* in ticks, for an actor that a short budget updates seldom */
    double moment;            /* at which the received history was last drawn */
    uint64_t guessed_from;    /* the newest tick then, if the moment lay beyond it */
    onr_history history;      /* of an actor that does not replicate */
    uint64_t recorded_serial; /* whose that is: a stand-in hands its look on */
    bool is_extrapolated, is_correcting;
    double fade; /* in seconds, or 0 without an error */
    onr_time error_time;
    void *view;
    void *error_from, *error_to; /* the error is the way from one to the other */
    void *first_frame;
} onr_look;

static bool is_smooth(const onr_field *field) {
    return field->desc->flags & ONREP_INTERPOLATE;
}

void onr_close_look(onr_heap *heap, onr_actor *actor) {
    onr_look *look = actor->track->look;
    if (!look) return;
    onr_history_close(heap, &look->history);
    onr_free(heap, look, look->bytes);
}

static size_t aligned(size_t size) {
    return (size + STRUCT_ALIGNMENT - 1) / STRUCT_ALIGNMENT * STRUCT_ALIGNMENT;
}

static onr_look *look_of(onr_motion *motion, onr_actor *actor) {
    onr_track *track = onr_track_of(motion, actor);
    if (!track || track->look) return track ? track->look : NULL;
    const onr_layout *layout = &actor->type->state;
    size_t size = aligned(layout->struct_size);
    size_t bytes =
        aligned(sizeof(onr_look)) + 3 * size + onr_first_frames_bytes(layout->lane_count);
    onr_look *look = track->look = onr_alloc_zeroed(motion->work->heap, bytes);
    if (!look) return NULL;
    uint8_t *tail = (uint8_t *)look + aligned(sizeof(onr_look));
    *look = (onr_look){.bytes = bytes,
                       .view = tail,
                       .error_from = tail + size,
                       .error_to = tail + 2 * size,
                       .first_frame = tail + 3 * size};
    return look;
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

static void add_error(const onr_motion *motion, const onr_layout *layout, onr_look *look,
                      void *data) {
    double age = onr_seconds_of(motion->work->now - look->error_time);
    if (age >= FADES_TO_FORGET * look->fade) {
        look->fade = 0;
    } else {
        blend_fields(layout, data, look->error_from, look->error_to, exp(-age / look->fade));
    }
}

/* `error_to` is what was shown. What is left of a handover keeps its slower pace for a while. */
static void start_error(const onr_layout *layout, onr_look *look, const void *actual,
                        onr_time since, double fade) {
    memcpy(look->error_from, actual, layout->struct_size);
    look->fade = fmax(fade, look->fade - onr_seconds_of(ONR_MAX(since - look->error_time, 0)) / 4);
    look->error_time = since;
}

/* ---- The Authority ---- */

static bool is_recorded(const onr_look *look, const onr_actor *actor) {
    return look->history.frames && look->recorded_serial == actor->serial;
}

static void record_look(onr_motion *motion, onr_actor *actor, onr_look *look, uint64_t tick) {
    const onr_class *type = actor->type;
    bool is_first = !is_recorded(look, actor);
    look->recorded_serial = actor->serial;
    if (!look->history.frames)
        onr_history_open(&look->history, look->first_frame, type->default_lanes,
                         type->state.lane_count);
    uint32_t *lanes = memcpy(motion->work->lanes, onr_history_frame(&look->history, 0),
                             type->state.lane_count * sizeof(uint32_t));
    onr_gather(actor);
    onr_capture_inline(&type->state, actor->state, lanes);
    if (is_first) {
        onr_history_restart(&look->history, tick, lanes);
    } else {
        onr_history_add(motion->work->heap, &look->history, tick, lanes, 3);
    }
}

void onr_record_local_looks(onr_motion *motion) {
    const onr_registry *registry = motion->work->registry;
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (!onr_replicates(actor) && actor->track && actor->track->look)
            record_look(motion, actor, actor->track->look, registry->tick);
    }
}

static void draw_authority(onr_motion *motion, onr_actor *actor, onr_look *look) {
    uint64_t last_tick = motion->work->registry->tick - 1;
    if (actor->spawn_tick > last_tick) return;
    if (!onr_replicates(actor) && !is_recorded(look, actor))
        record_look(motion, actor, look, last_tick);
    const onr_history *history =
        onr_replicates(actor) ? &((onr_replica *)actor)->history : &look->history;
    onr_sample at =
        onr_sample_complete(history, &actor->jumps, motion->own_moment - 1, 1, last_tick);
    draw_fields(motion, &actor->type->state, at,
                look->source == OWN_AUTHORITY ? ONREP_OWNER_WRITTEN : 0, look->view);
}

const void *onr_rewind(onr_motion *motion, onr_actor *actor, double moment, bool is_remote) {
    const onr_layout *layout = &actor->type->state;
    double period = is_remote ? onr_period_of(motion, actor->type) : 1;
    uint64_t last_tick = motion->sender->tick;
    memcpy(motion->rewound, actor->state, layout->struct_size);
    if (actor->spawn_tick > last_tick) return motion->rewound;
    onr_sample at = onr_sample_complete(&((onr_replica *)actor)->history, &actor->jumps,
                                        moment - (ceil(period) - 1), period, last_tick);
    draw_fields(motion, layout, at, 0, motion->rewound);
    return motion->rewound;
}

/* ---- A client ---- */

static double follow_interval(const onr_motion *motion, onr_look *look, const onr_history *history,
                              double period) {
    double rate = motion->work->tick_rate;
    double interval = onr_recent_interval(history);
    if (interval > 0) {
        /* The view's time allows for the server's own frames, and a rewind knows no more. */
        double usual = ceil(period) + ceil(fmax(motion->server_stride, 1)) - 1;
        double wanted = fmin(fmax(interval - usual, 0), MAX_EXTRA_DELAY_SECONDS * rate);
        double limit = onr_seconds_of(motion->work->now - look->viewed_at) * rate *
                       (wanted > look->extra_delay + 1 ? 10 * EXTRA_DELAY_PACE : EXTRA_DELAY_PACE);
        look->extra_delay += fmax(-limit, fmin(limit, wanted - look->extra_delay));
    }
    return ceil(period) - 1 + look->extra_delay;
}

/* Returns whether it extrapolates. */
static bool draw_arrival(onr_motion *motion, const onr_actor *actor, const onr_arrival *arrival,
                         double moment, void *view) {
    const onr_layout *layout = &actor->type->state;
    double period = onr_period_of(motion, actor->type);
    bool has_future = !arrival->is_away && motion->connection->is_open;
    double reach = has_future ? EXTRAPOLATION_SECONDS * motion->work->tick_rate + period - 1 : 0;
    onr_sample at = onr_sample_received(&arrival->history, &arrival->jumps, moment, period, reach);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (is_smooth(field) && onr_shows_server_value(actor, field))
            draw_field(motion, field, at, view);
    }
    return at.share > 1;
}

/* Where the last view was extrapolated and the truth has come since, the difference fades out. */
static void mend_guess(onr_motion *motion, const onr_actor *actor, onr_look *look, bool is_fresh) {
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    const onr_layout *layout = &actor->type->state;
    if (!arrival || !look->guessed_from || arrival->history.newest_tick == look->guessed_from)
        return;
    /* After so long a gap the history no longer knows that the actor was moving. */
    uint64_t newest = arrival->history.newest_tick;
    if (look->is_extrapolated && newest - look->guessed_from >= ONR_LONGEST_GLIDE_TICKS)
        look->moment = fmax(look->moment, (double)newest);
    uint64_t oldest = onr_history_tick(&arrival->history, arrival->history.count - 1U);
    bool has_come_back = oldest == arrival->anchor_tick && oldest > look->guessed_from;
    if (!is_fresh || has_come_back ||
        onr_has_jump(&arrival->jumps, look->guessed_from, (uint64_t)look->moment)) {
        return;
    }
    void *actual = memcpy(motion->scratch[1], look->view, layout->struct_size);
    draw_arrival(motion, actor, arrival, look->moment, actual);
    memcpy(look->error_to, look->view, layout->struct_size);
    start_error(layout, look, actual, look->viewed_at, FADE_SECONDS);
}

static void draw_received(onr_motion *motion, const onr_actor *actor, onr_look *look) {
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    if (!arrival) return;
    const onr_history *history = &arrival->history;
    double delay = follow_interval(motion, look, history, onr_period_of(motion, actor->type));
    double moment = fmax(look->moment, motion->view_moment - delay);
    look->moment = moment;
    look->guessed_from = moment > (double)history->newest_tick ? history->newest_tick : 0;
    look->is_extrapolated = draw_arrival(motion, actor, arrival, moment, look->view);
}

/* Between the last two steps, as a host draws its own. */
static void draw_predicted(onr_motion *motion, const onr_actor *actor, onr_look *look) {
    const onr_inputs *inputs = actor->track->inputs;
    const onr_layout *layout = &actor->type->state;
    if (!inputs || inputs->epoch != actor->epoch || !inputs->newest) return;
    onr_sample at = {onr_predicted_lanes(actor->type, onr_input_place(inputs, inputs->newest - 1)),
                     onr_predicted_lanes(actor->type, onr_input_place(inputs, inputs->newest)),
                     fmax(0, fmin(motion->own_moment - (double)inputs->newest, 1))};
    if (actor->jumps.tick == inputs->newest) at = (onr_sample){at.to, at.to, 0};
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (is_smooth(field) && field->desc->flags & ONREP_PREDICTED)
            draw_field(motion, field, at, look->view);
    }
}

void onr_begin_correction(onr_motion *motion, onr_actor *actor, bool has_jumped) {
    onr_look *look = actor->track->look;
    const onr_layout *layout = &actor->type->state;
    if (!look) return;
    onr_gather(actor);
    add_error(motion, layout, look, memcpy(motion->scratch[1], actor->state, layout->struct_size));
    memcpy(look->error_to, motion->scratch[1], layout->struct_size);
    if (has_jumped) look->fade = 0;
    look->is_correcting = !has_jumped;
}

void onr_end_correction(onr_motion *motion, onr_actor *actor) {
    onr_look *look = actor->track->look;
    if (!look || !look->is_correcting) return;
    look->is_correcting = false;
    onr_gather(actor);
    start_error(&actor->type->state, look, actor->state, motion->work->now, FADE_SECONDS);
}

static source source_of(const onr_motion *motion, const onr_actor *actor) {
    if (actor->mirror) return onr_is_driven_here(motion, actor) ? OWNED : REMOTE;
    if (!onr_replicates(actor)) return LOCAL;
    return onr_is_local_peer(motion->work->registry, actor->owner) ? OWN_AUTHORITY : AUTHORITY;
}

const void *onr_view(onr_motion *motion, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    onr_gather(actor);
    if (!(actor->type->motion & ONREP_INTERPOLATE)) return actor->state;
    onr_look *look = look_of(motion, actor);
    if (!look) return NULL;
    onr_time now = motion->work->now;
    source before = look->source;
    look->source = source_of(motion, actor);
    if (!before) look->viewed_at = now;
    bool is_fresh = before && onr_seconds_of(now - look->viewed_at) < FRESH_SECONDS;
    bool has_new_source = is_fresh && look->source != before;
    if (has_new_source) {
        memcpy(look->error_to, look->view, layout->struct_size);
    } else if (look->source == REMOTE) {
        mend_guess(motion, actor, look, is_fresh);
    }
    memcpy(look->view, actor->state, layout->struct_size);
    if (actor->mirror) draw_received(motion, actor, look);
    if (look->source == OWNED) draw_predicted(motion, actor, look);
    if (!actor->mirror) draw_authority(motion, actor, look);
    if (has_new_source) start_error(layout, look, look->view, now, HANDOVER_SECONDS);
    add_error(motion, layout, look, look->view);
    look->viewed_at = now;
    return look->view;
}

/*   write = actor number base-age time residual...     against a sample that was acknowledged
 *   ack   = actor number                               0 if the server holds none
 *
 * Samples are numbered through a world's life, so a late one from an earlier ownership is old. */
#include "motion/writes.h"

#include <math.h>

#include "actors/binding.h"
#include "actors/events.h"
#include "actors/touch.h"
#include "codec/absolute.h"
#include "motion/blend.h"

enum { SAMPLES = 64, WRITE_NUMBER_ORDER = 12, BASE_ORDER = 3, RESIDUAL_ORDER = 2 };
enum { TIME_ORDER = 24, TIME_STEP_ORDER = 10, TIME_UNIT = 100 /* microseconds */ };

enum { PLAYED_ON_A_HOST = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE };

/* Samples that lie further apart than this have a rest between them. */
#define LONGEST_GLIDE 0.15

/* However high the frame rate, the samples that are kept span a round trip. */
#define LEAST_INTERVAL 0.006

typedef struct sample {
    uint64_t number; /* 0 in an empty place */
    uint64_t time;   /* the owner's, in TIME_UNIT */
    uint32_t lanes[];
} sample;

/* After it come the samples, the owner's fields as they were last seen, and a host's struct. */
typedef struct onr_writes {
    size_t bytes, stride;
    uint64_t epoch;
    uint64_t newest, acked;
    uint64_t sent_tick; /* on the owner */
    uint64_t rested;    /* on the server: the newest, once it has been applied as it is */
    bool owes_ack;
    bool has_news,
        is_by_tick;  /* what the owner last wrote is in no sample; was written in a tick */
    bool is_lent;    /* a host's latest values are here, and not in the actor */
    double earliest; /* a host has shown this time, so plays nothing from before it */
    onr_playout playout;
    double interval;
} onr_writes;

static bool is_written(const onr_field *field) {
    return field->desc->flags & ONREP_OWNER_WRITTEN;
}

static sample *place_of(onr_writes *writes, uint64_t number) {
    return (sample *)((uint8_t *)(writes + 1) + (size_t)(number % SAMPLES) * writes->stride);
}

static sample *seen_sample(onr_writes *writes) {
    return (sample *)((uint8_t *)(writes + 1) + SAMPLES * writes->stride);
}

static void *latest_state(onr_writes *writes) {
    return (uint8_t *)seen_sample(writes) + writes->stride;
}

static sample *find_sample(onr_writes *writes, uint64_t number) {
    return number && place_of(writes, number)->number == number ? place_of(writes, number) : NULL;
}

static double seconds_of(const sample *taken) {
    return (double)taken->time * TIME_UNIT / 1e6;
}

void onr_close_writes(onr_heap *heap, onr_actor *actor) {
    onr_writes *writes = actor->track->writes;
    if (writes) onr_free(heap, writes, writes->bytes);
    actor->track->writes = NULL;
}

static onr_writes *present_writes(const onr_actor *actor) {
    onr_writes *writes = actor->track ? actor->track->writes : NULL;
    return writes && writes->epoch == actor->epoch ? writes : NULL;
}

/* They start anew whenever the actor changes hands. NULL when memory runs out. */
static onr_writes *writes_of(onr_motion *motion, onr_actor *actor) {
    if (present_writes(actor)) return actor->track->writes;
    if (!onr_track_of(motion, actor)) return NULL;
    onr_close_writes(motion->work->heap, actor);
    size_t lanes = actor->type->state.lane_count;
    size_t stride = sizeof(sample) + (lanes + lanes % 2) * sizeof(uint32_t);
    size_t bytes = sizeof(onr_writes) + (SAMPLES + 1) * stride +
                   (onr_replicates(actor) ? actor->type->state.struct_size : 0);
    onr_writes *writes = actor->track->writes = onr_alloc_zeroed(motion->work->heap, bytes);
    if (writes) *writes = (onr_writes){.bytes = bytes, .stride = stride, .epoch = actor->epoch};
    return writes;
}

static size_t lanes_bytes(const onr_actor *actor) {
    return actor->type->state.lane_count * sizeof(uint32_t);
}

/* Leaves the fields' lanes in the workspace's, and returns whether they differ from `before`. */
static bool capture(onr_motion *motion, onr_actor *actor, const uint32_t *before) {
    const onr_layout *layout = &actor->type->state;
    uint32_t *lanes = memcpy(motion->work->lanes, before, lanes_bytes(actor));
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!is_written(field)) continue;
        uint32_t faults = onr_capture(field, actor->state, lanes + field->first);
        if (faults & ONR_FAULT_ODD_REAL) {
            memcpy(lanes + field->first, before + field->first, field->lane_count * sizeof *lanes);
            faults |= ONR_FAULT_NOT_FINITE;
        }
        if (faults) onr_warn_of_faults(motion->work->registry, actor, field, faults);
    }
    return memcmp(lanes, before, lanes_bytes(actor)) != 0;
}

/* Where the server's schema differs, the order is the server's, as are the defaults that a NULL
 * `base` stands for. */
static void put_residuals(onr_writer *note, const onr_class *type, const onr_class_pair *servers,
                          const uint32_t *base, const uint32_t *lanes) {
    const onr_class *coded = servers ? servers->type[ONR_THEIRS] : type;
    for (uint32_t i = 0; i < coded->state.field_count; i++) {
        const onr_field *field = &coded->state.fields[i];
        if (!is_written(field)) continue;
        uint32_t first = servers ? servers->state.fields[i].field[ONR_OURS]->first : field->first;
        const uint32_t *from = base ? base + first : coded->default_lanes + field->first;
        bool differs = memcmp(lanes + first, from, field->lane_count * sizeof *lanes) != 0;
        onr_put(note, differs, 1);
        for (uint32_t k = 0; differs && k < field->lane_count; k++)
            onr_put_golomb(note, onr_zigzag((int64_t)lanes[first + k] - from[k]), RESIDUAL_ORDER);
    }
}

static void get_residuals(onr_reader *reader, const onr_layout *layout, uint32_t *lanes) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!is_written(field) || !onr_get(reader, 1)) continue;
        for (uint32_t k = field->first; k < field->first + field->lane_count; k++) {
            int64_t value = lanes[k] + onr_unzigzag(onr_get_golomb(reader, RESIDUAL_ORDER));
            if (value < 0 || value > layout->lanes[k].max) onr_reader_fail(reader);
            lanes[k] = (uint32_t)value;
        }
    }
}

static void add_sample(const onr_actor *actor, onr_writes *writes, uint64_t number, uint64_t time,
                       const uint32_t *lanes) {
    sample *added = place_of(writes, number);
    *added = (sample){number, time};
    memcpy(added->lanes, lanes, lanes_bytes(actor));
    writes->newest = ONR_MAX(writes->newest, number);
}

static void note_arrival(onr_motion *motion, onr_writes *writes, const sample *taken) {
    const sample *before = find_sample(writes, taken->number - 1);
    double interval = before ? seconds_of(taken) - seconds_of(before) : LONGEST_GLIDE;
    if (interval >= 0 && interval < LONGEST_GLIDE)
        writes->interval += (interval - writes->interval) / 8;
    onr_note_lateness(motion, &writes->playout, seconds_of(taken));
}

/* The time at which the tick was due, so that uneven frames do not show. */
static double tick_time(const onr_motion *motion) {
    double lateness =
        (motion->own_moment - (double)motion->work->registry->tick) / motion->work->tick_rate;
    return onr_seconds_of(motion->work->now) - lateness;
}

/* Dates a change of the owner's since the last look. NULL if it has no such fields, or no memory.
 */
static onr_writes *see_write(onr_motion *motion, onr_actor *actor, bool is_by_tick) {
    onr_writes *writes =
        actor->type->motion & ONREP_OWNER_WRITTEN ? writes_of(motion, actor) : NULL;
    if (!writes) return NULL;
    sample *seen = seen_sample(writes);
    const uint32_t *received = actor->mirror ? actor->mirror->lanes : actor->type->default_lanes;
    if (!capture(motion, actor, seen->time ? seen->lanes : received)) return writes;
    double time = is_by_tick ? tick_time(motion) : onr_seconds_of(motion->work->now);
    seen->time = ONR_MAX(seen->time + 1, (uint64_t)onr_time_of(fmax(time, 0)) / TIME_UNIT);
    memcpy(seen->lanes, motion->work->lanes, lanes_bytes(actor));
    writes->has_news = true;
    writes->is_by_tick = is_by_tick;
    return writes;
}

static void take_sample(onr_motion *motion, const onr_actor *actor, onr_writes *writes) {
    const sample *seen = seen_sample(writes);
    uint64_t number = writes->newest ? writes->newest + 1 : motion->samples_taken + SAMPLES;
    motion->samples_taken = ONR_MAX(motion->samples_taken, number);
    add_sample(actor, writes, number, seen->time, seen->lanes);
    writes->has_news = false;
    if (actor->mirror) return;
    note_arrival(motion, writes, place_of(writes, number));
    if (writes->earliest == 0) writes->earliest = seconds_of(seen);
}

void onr_see_frames_write(onr_motion *motion, onr_actor *actor) {
    see_write(motion, actor, false);
}

/* The newest sample goes out at once, and again in each tick until it is acknowledged. */
void onr_send_write(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = see_write(motion, actor, false);
    if (!writes) return;
    uint64_t tick = motion->work->registry->tick;
    const sample *newest = find_sample(writes, writes->newest);
    if (newest && onr_seconds_of(motion->work->now) - seconds_of(newest) < LEAST_INTERVAL) return;
    if (writes->has_news) {
        take_sample(motion, actor, writes);
    } else if (writes->acked == writes->newest || writes->sent_tick == tick) {
        return;
    }
    if (!actor->mirror) return;
    writes->sent_tick = tick;
    newest = place_of(writes, writes->newest);
    const sample *base = find_sample(writes, writes->acked);
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_WRITE);
    onr_put_handle(note, actor->handle);
    onr_put_golomb(note, newest->number, WRITE_NUMBER_ORDER);
    onr_put_golomb(note, base ? newest->number - base->number : 0, BASE_ORDER);
    onr_put_golomb(note, newest->time - (base ? base->time : 0),
                   base ? TIME_STEP_ORDER : TIME_ORDER);
    put_residuals(note, actor->type, onr_servers_class(motion->work, actor->type),
                  base ? base->lanes : NULL, newest->lanes);
    onr_send_note(motion->work, motion->connection);
}

void onr_take_write_ack(const onr_actor *actor, onr_reader *reader) {
    onr_writes *writes = present_writes(actor);
    uint64_t number = onr_get_golomb(reader, WRITE_NUMBER_ORDER);
    if (!writes || !onr_reader_is_done(reader)) return;
    /* The server starts anew when the actor changes hands, even if it comes back at once. */
    if (number == 0) writes->acked = 0;
    if (find_sample(writes, number)) writes->acked = ONR_MAX(writes->acked, number);
}

void onr_take_write(onr_motion *motion, onr_actor *actor, onr_reader *reader) {
    const onr_class *type = actor->type;
    onr_writes *writes = writes_of(motion, actor);
    uint64_t number = onr_get_golomb(reader, WRITE_NUMBER_ORDER);
    uint64_t base_age = onr_get_golomb(reader, BASE_ORDER);
    if (!writes) return;
    writes->owes_ack = true;
    const sample *base = base_age ? find_sample(writes, number - base_age) : NULL;
    if (place_of(writes, number)->number >= number || (base_age && !base)) return;
    uint64_t time =
        (base ? base->time : 0) + onr_get_golomb(reader, base ? TIME_STEP_ORDER : TIME_ORDER);
    uint32_t *lanes =
        memcpy(motion->work->lanes, base ? base->lanes : type->default_lanes, lanes_bytes(actor));
    get_residuals(reader, &type->state, lanes);
    if (!onr_reader_is_done(reader) ||
        onr_restore_fields(&type->state, ONREP_OWNER_WRITTEN, lanes, motion->scratch[0])) {
        onr_warn_of_note(motion, actor, "write");
        return;
    }
    add_sample(actor, writes, number, time, lanes);
    note_arrival(motion, writes, place_of(writes, number));
}

void onr_send_write_ack(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    onr_writes *writes = present_writes(actor);
    if (!writes || !writes->owes_ack) return;
    writes->owes_ack = false;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_WRITE);
    onr_put_handle(note, actor->handle);
    onr_put_golomb(note, writes->newest, WRITE_NUMBER_ORDER);
    onr_send_note(motion->work, &controller->remote.connection);
}

/* Returns the last sample that was taken by `time`, or NULL, and the one after it. */
static const sample *samples_around(onr_writes *writes, double time, const sample **later) {
    *later = NULL;
    for (uint64_t back = 0; back < SAMPLES && back < writes->newest; back++) {
        const sample *taken = find_sample(writes, writes->newest - back);
        if (!taken) continue;
        if (seconds_of(taken) <= time) return taken;
        *later = taken;
    }
    return NULL;
}

static void glide(onr_motion *motion, const onr_layout *layout, const sample *earlier,
                  const sample *later, double time, double interval) {
    double span = seconds_of(later) - seconds_of(earlier);
    if (span > LONGEST_GLIDE) span = fmax(interval, 1e-3);
    double share = 1 - (seconds_of(later) - time) / span;
    if (!(share > 0)) return;
    onr_restore_fields(layout, ONREP_OWNER_WRITTEN, later->lanes, motion->scratch[0]);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (is_written(field) && field->desc->flags & ONREP_INTERPOLATE)
            onr_blend(field, motion->event_data, motion->event_data, motion->scratch[0], share);
    }
}

/* Leaves the state with this tick's values in `event_data`. False if there are no new ones. */
static bool play_out(onr_motion *motion, onr_actor *actor, onr_writes *writes) {
    const onr_layout *layout = &actor->type->state;
    if (writes->rested == writes->newest) return false;
    double now = fmax(tick_time(motion), writes->playout.shown_at);
    double time = onr_playout_read(&writes->playout, now, 2 * writes->interval, INFINITY);
    time = fmax(time, writes->earliest);
    const sample *later;
    const sample *earlier = samples_around(writes, time, &later);
    if (!earlier) return false;
    onr_gather(actor);
    memcpy(motion->event_data, actor->state, layout->struct_size);
    onr_restore_fields(layout, ONREP_OWNER_WRITTEN, earlier->lanes, motion->event_data);
    if (later) glide(motion, layout, earlier, later, time, writes->interval);
    if (!later) writes->rested = writes->newest;
    return true;
}

void onr_offer_write(onr_motion *motion, onr_actor *actor, onrep_event *event) {
    onr_writes *writes = actor->mirror ? NULL : present_writes(actor);
    if (!writes || !onr_controller_of(motion, actor) || !play_out(motion, actor, writes)) return;
    *event = onr_make_event(motion->work->registry, ONREP_EVENT_WRITE, actor);
    event->peer = actor->owner;
    event->data = motion->event_data;
    event->data_size = actor->type->state.struct_size;
}

/* Sets the fields that have all of these flags. */
static void set_fields(onr_actor *actor, uint32_t flags, const void *values) {
    const onr_layout *layout = &actor->type->state;
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if ((layout->fields[i].desc->flags & flags) == flags)
            onr_copy_field(&layout->fields[i], actor->state, values);
    }
    onr_scatter(actor);
}

void onr_apply_write(onr_motion *motion, onr_actor *actor) {
    onr_touch(motion->work->registry, actor);
    set_fields(actor, ONREP_OWNER_WRITTEN, motion->event_data);
}

/* Values that a host wrote within the tick, or teleported to, are the tick's as they stand. */
void onr_see_ticks_write(onr_motion *motion, onr_actor *actor) {
    onr_registry *registry = motion->work->registry;
    onr_writes *writes = see_write(motion, actor, true);
    if (!writes || actor->mirror) return;
    if (writes->has_news) take_sample(motion, actor, writes);
    if (writes->rested == writes->newest) return;
    onr_mark_changed(registry, actor, 0);
    if (writes->is_by_tick || actor->jumps.tick == registry->tick) {
        writes->rested = writes->newest;
        writes->earliest = seconds_of(place_of(writes, writes->newest));
    } else if (play_out(motion, actor, writes)) {
        memcpy(latest_state(writes), actor->state, actor->type->state.struct_size);
        set_fields(actor, PLAYED_ON_A_HOST, motion->event_data);
        writes->is_lent = true;
    }
}

void onr_restore_hosts_write(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = present_writes(actor);
    (void)motion;
    if (!writes || !writes->is_lent) return;
    writes->is_lent = false;
    set_fields(actor, PLAYED_ON_A_HOST, latest_state(writes));
}

/* Carries inputs, each in several notes, and keeps the server's buffer of them small.
 *
 *   inputs  = actor newest count (view-stamp fields)...     newest first, each against the last
 *   outcome = actor number tick unchanged-for surplus */
#include "motion/inputs.h"

#include <math.h>

#include "codec/absolute.h"
#include "commit/replica.h"
#include "onrep/rpc.h"

enum { NUMBER_ORDER = 12, NUMBER_BITS = 16, COUNT_BITS = 6, STAMP_STEP_ORDER = 3 };
enum { MOST_COPIES = 1 << COUNT_BITS, LEAST_COPIES = 6, SURPLUS_STEPS = 16, SURPLUS_BITS = 8 };
enum { FIRST_DEPTH = 2, MOST_EXCESS_DEPTH = 5 };

/* The buffer aims at this many inputs behind the one applied, and more as their arrival varies. */
#define LEAST_DEPTH 0.5
#define DEPTH_PER_DEVIATION 2.75

static size_t input_bytes(const onr_class *type) {
    return type->input.lane_count * sizeof(uint32_t);
}

void onr_neutral_input(onr_motion *motion, const onr_class *type, uint32_t *lanes) {
    memset(lanes, 0, input_bytes(type));
    onr_capture_inline(&type->input, memset(motion->scratch[0], 0, type->input.struct_size), lanes);
}

void onr_close_inputs(onr_heap *heap, onr_actor *actor) {
    onr_inputs *inputs = actor->track->inputs;
    if (inputs) onr_free(heap, inputs, inputs->bytes);
    actor->track->inputs = NULL;
}

onr_inputs *onr_inputs_of(onr_motion *motion, onr_actor *actor) {
    const onr_class *type = actor->type;
    onr_track *track = onr_track_of(motion, actor);
    if (!track) return NULL;
    if (track->inputs && track->inputs->epoch == actor->epoch) return track->inputs;
    onr_close_inputs(motion->work->heap, actor);
    size_t lanes = type->input.lane_count + (actor->mirror ? type->state.lane_count : 0);
    size_t stride = sizeof(onr_input) + (lanes + lanes % 2) * sizeof(uint32_t);
    bool travels = actor->mirror || onr_controller_of(motion, actor);
    uint32_t capacity = travels ? 2 * (onr_window_of(motion->work->tick_rate) + 1) : 1;
    size_t bytes = sizeof(onr_inputs) + capacity * stride + input_bytes(type);
    onr_inputs *inputs = track->inputs = onr_alloc_zeroed(motion->work->heap, bytes);
    if (!inputs) return NULL;
    *inputs =
        (onr_inputs){.bytes = bytes, .stride = stride, .capacity = capacity, .epoch = actor->epoch};
    inputs->ring = (uint8_t *)(inputs + 1);
    inputs->current = (uint32_t *)(inputs->ring + capacity * stride);
    onr_neutral_input(motion, type, inputs->current);
    return inputs;
}

/* NULL unless they are of the actor's present owner. */
static onr_inputs *present_inputs(const onr_actor *actor) {
    onr_inputs *inputs = actor->track ? actor->track->inputs : NULL;
    return inputs && inputs->epoch == actor->epoch ? inputs : NULL;
}

/* `servers` is NULL unless the server's schema differs, and may have another order. */
static void put_input(onr_writer *note, const onr_layout *layout, const onr_class_pair *servers,
                      const onr_input *input, const onr_input *later) {
    if (later) {
        int64_t step = (int64_t)(later->view_stamp - input->view_stamp) - ONR_STAMPS_PER_TICK;
        onr_put_golomb(note, onr_zigzag(step), STAMP_STEP_ORDER);
    } else {
        onr_put_golomb(note, input->view_stamp, ONR_STAMP_ORDER);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field =
            servers ? servers->input.fields[i].field[ONR_OURS] : &layout->fields[i];
        const uint32_t *lanes = input->lanes + field->first;
        size_t size = field->lane_count * sizeof(uint32_t);
        bool differs = !later || memcmp(lanes, later->lanes + field->first, size) != 0;
        if (later) onr_put(note, differs, 1);
        if (differs) onr_put_lanes(note, field, lanes);
    }
}

/* A fifth of a second's, as far as the server has not applied them and they fit. */
static uint32_t copies_to_send(const onr_motion *motion, const onr_actor *actor,
                               const onr_inputs *inputs) {
    size_t fitting = ONREP_MAX_UNRELIABLE_BYTES / (input_bytes(actor->type) * 9 / 8 + 16);
    uint32_t most = ONR_MIN(ONR_MAX(motion->work->tick_rate / 5, LEAST_COPIES), MOST_COPIES);
    uint32_t count = 1;
    while (count < ONR_MIN(most, fitting) && inputs->newest - count > inputs->outcome.number &&
           onr_find_input(inputs, inputs->newest - count)) {
        count++;
    }
    return count;
}

void onr_send_inputs(onr_motion *motion, onr_actor *actor) {
    onr_inputs *inputs = present_inputs(actor);
    if (!inputs || inputs->sent == inputs->newest) return;
    inputs->sent = inputs->newest;
    uint32_t count = copies_to_send(motion, actor, inputs);
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_INPUT);
    onr_put_handle(note, actor->handle);
    onr_put_golomb(note, inputs->newest, NUMBER_ORDER);
    onr_put(note, count - 1, COUNT_BITS);
    for (uint64_t number = inputs->newest; number > inputs->newest - count; number--) {
        put_input(note, &actor->type->input, onr_servers_class(motion->work, actor->type),
                  onr_input_place(inputs, number),
                  number < inputs->newest ? onr_input_place(inputs, number + 1) : NULL);
    }
    onr_send_note(motion->work, motion->connection);
}

/* Overwrites the later input's lanes and stamp. False if it is malformed or invalid. */
static bool get_input(onr_motion *motion, const onr_layout *layout, onr_reader *reader,
                      bool is_first, uint64_t *view_stamp) {
    uint32_t *lanes = motion->work->lanes;
    if (is_first) {
        *view_stamp = onr_get_golomb(reader, ONR_STAMP_ORDER);
    } else {
        *view_stamp -=
            (uint64_t)onr_unzigzag(onr_get_golomb(reader, STAMP_STEP_ORDER)) + ONR_STAMPS_PER_TICK;
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (is_first || onr_get(reader, 1))
            onr_get_lanes(reader, &layout->fields[i], lanes + layout->fields[i].first);
    }
    return !onr_reader_failed(reader) && !onr_restore_fields(layout, 0, lanes, motion->scratch[0]);
}

void onr_take_inputs(onr_motion *motion, onr_actor *actor, onr_reader *reader) {
    onr_inputs *inputs = onr_inputs_of(motion, actor);
    uint64_t newest = onr_get_golomb(reader, NUMBER_ORDER);
    uint64_t count = onr_get(reader, COUNT_BITS) + 1;
    uint64_t view_stamp = 0;
    for (uint64_t number = newest; inputs && number > 0 && number + count > newest; number--) {
        if (!get_input(motion, &actor->type->input, reader, number == newest, &view_stamp)) {
            onr_warn_of_note(motion, actor, "input");
            return;
        }
        onr_input *input = onr_input_place(inputs, number);
        if (input->number >= number) continue;
        *input = (onr_input){number, view_stamp, motion->work->now};
        memcpy(input->lanes, motion->work->lanes, input_bytes(actor->type));
        inputs->newest = ONR_MAX(inputs->newest, number);
    }
}

static double wanted_depth(const onr_motion *motion, const onr_inputs *inputs) {
    return LEAST_DEPTH * onr_rate_scale(motion) + DEPTH_PER_DEVIATION * inputs->depth_deviation;
}

/* However fast the inputs come, one is applied in a tick: a pile of them is skipped. */
static void settle_depth(const onr_motion *motion, onr_inputs *inputs) {
    double scale = onr_rate_scale(motion);
    if (!inputs->next) {
        uint32_t first = (uint32_t)(FIRST_DEPTH * scale);
        inputs->next = inputs->newest > first ? inputs->newest - first : 1;
        inputs->depth = first;
        inputs->depth_deviation = first / 4.0;
    }
    double depth = (double)inputs->newest - (double)inputs->next;
    double wanted = fmin(ceil(wanted_depth(motion, inputs)), inputs->capacity / 4.0);
    if (depth > wanted + MOST_EXCESS_DEPTH * scale) {
        inputs->next = inputs->newest - (uint64_t)wanted;
        depth = wanted;
    }
    /* A silence says nothing more after its first ticks. */
    if (inputs->missed_in_a_row >= FIRST_DEPTH * scale) return;
    inputs->depth_deviation +=
        (fabs(depth - inputs->depth) - inputs->depth_deviation) / (128 * scale);
    inputs->depth += (depth - inputs->depth) / (16 * scale);
}

/* In place of a missing input the last one is applied again, for up to a quarter of a second, and
 * then zeros. If no later one has come either, it keeps its turn, and so the buffer grows. */
void onr_choose_input(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    onr_inputs *inputs = actor->track->inputs;
    if (!inputs->newest) return;
    settle_depth(motion, inputs);
    const onr_input *input = onr_find_input(inputs, inputs->next);
    if (inputs->next <= inputs->newest) inputs->next++;
    if (!input) {
        if (inputs->has_applied) motion->stats.inputs_missed++;
        if (++inputs->missed_in_a_row > motion->work->tick_rate / 4)
            onr_neutral_input(motion, actor->type, inputs->current);
        return;
    }
    memcpy(inputs->current, input->lanes, input_bytes(actor->type));
    inputs->missed_in_a_row = 0;
    inputs->has_applied = true;
    motion->stats.inputs_applied++;
    motion->stats.input_wait += onr_seconds_of(motion->work->now - input->arrival);
    controller->view_stamp = input->view_stamp;
    controller->view_stamp_tick = motion->work->registry->tick;
}

void onr_send_outcome(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    const onr_inputs *inputs = present_inputs(actor);
    if (!inputs || !inputs->has_applied || !controller->remote.watcher.viewer.is_watching) return;
    const onr_replica *replica = onr_as_replica(actor);
    uint64_t tick = motion->sender->commit.tick;
    uint64_t changed = onr_changed_tick(
        replica, onr_audience_of(&replica->subject, &controller->remote.watcher.viewer));
    double surplus = (inputs->depth - wanted_depth(motion, inputs)) * SURPLUS_STEPS;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_INPUT);
    onr_put_handle(note, actor->handle);
    onr_put(note, onr_low_bits(inputs->next - 1, NUMBER_BITS), NUMBER_BITS);
    onr_put_golomb(note, tick, NUMBER_ORDER);
    onr_put_golomb(note, tick - changed, 0);
    onr_put(note, onr_zigzag(lround(fmax(-127, fmin(127, surplus)))), SURPLUS_BITS);
    onr_send_note(motion->work, &controller->remote.connection);
}

void onr_take_outcome(onr_motion *motion, onr_actor *actor, onr_reader *reader) {
    onr_inputs *inputs = present_inputs(actor);
    if (!inputs) return;
    uint64_t lag = onr_low_bits(inputs->newest - onr_get(reader, NUMBER_BITS), NUMBER_BITS);
    uint64_t tick = onr_get_golomb(reader, NUMBER_ORDER);
    uint64_t rest = onr_get_golomb(reader, 0);
    double surplus = (double)onr_unzigzag(onr_get(reader, SURPLUS_BITS)) / SURPLUS_STEPS;
    if (!onr_reader_is_done(reader) || tick <= inputs->outcome.tick || lag >= inputs->newest ||
        rest > tick) {
        return;
    }
    inputs->outcome = (onr_outcome){inputs->newest - lag, tick, tick - rest};
    /* With several actors, the one that is shortest of inputs sets the pace. */
    motion->surplus = tick == motion->surplus_tick ? fmin(motion->surplus, surplus) : surplus;
    motion->surplus_tick = tick;
}

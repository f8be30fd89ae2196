/* Keeps inputs, and keeps the server's buffer of each client's small. */
#include "motion/inputs.h"

#include <math.h>

enum { FIRST_DEPTH = 2, MOST_EXCESS_DEPTH = 4 };

/* The buffer aims at this many inputs behind the one applied, and more as their arrival varies. */
#define LEAST_DEPTH 0.5
#define DEPTH_PER_DEVIATION 2.75
#define USUAL_DEVIATIONS 2.5 /* beyond them is an outage, which no small buffer would bridge */

/* A held input of zeros lasts for a second, and so outlasts the loss of several reminders. */
static uint32_t longest_hold(const onr_motion *motion) {
    return motion->work->tick_rate;
}

/* No other input outlasts its client's silence by more than this. */
static uint32_t repeat_ticks(const onr_motion *motion) {
    return motion->work->tick_rate / 4;
}

void onr_neutral_input(onr_motion *motion, const onr_class *type, uint32_t *lanes) {
    memset(lanes, 0, onr_input_bytes(type));
    onr_capture_inline(&type->input, memset(motion->scratch[0], 0, type->input.struct_size), lanes);
}

bool onr_is_neutral(onr_motion *motion, const onr_class *type, const uint32_t *lanes) {
    onr_neutral_input(motion, type, motion->work->lanes);
    return memcmp(lanes, motion->work->lanes, onr_input_bytes(type)) == 0;
}

uint32_t onr_hold_ticks(onr_motion *motion, const onr_class *type, const uint32_t *lanes) {
    return onr_is_neutral(motion, type, lanes) ? longest_hold(motion) : repeat_ticks(motion);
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
    if (onr_present_inputs(actor)) return track->inputs;
    onr_close_inputs(motion->work->heap, actor);
    size_t lanes = type->input.lane_count;
    size_t stride = sizeof(onr_input) + (lanes + lanes % 2) * sizeof(uint32_t);
    const onr_controller *controller = actor->mirror ? NULL : onr_controller_of(motion, actor);
    uint32_t capacity = actor->mirror || controller ? onr_memory_ticks(motion) : 1;
    size_t bytes = sizeof(onr_inputs) + capacity * stride + onr_input_bytes(type);
    onr_inputs *inputs = track->inputs = onr_alloc_zeroed(motion->work->heap, bytes);
    if (!inputs) return NULL;
    *inputs = (onr_inputs){.bytes = bytes,
                           .stride = stride,
                           .capacity = capacity,
                           .epoch = actor->epoch,
                           .owner = actor->owner,
                           .least_base = controller ? controller->newest_input : 0};
    inputs->ring = (uint8_t *)(inputs + 1);
    inputs->current = (uint32_t *)(inputs->ring + capacity * stride);
    onr_neutral_input(motion, type, inputs->current);
    return inputs;
}

void onr_buffer_inputs(onr_input_buffer *buffer, uint64_t oldest, uint64_t newest, bool is_held) {
    if (newest <= buffer->received) return;
    /* The turns that the held input took meanwhile changed nothing, so a late one keeps its own. */
    if ((buffer->is_holding && !is_held) || buffer->next > newest + 1)
        buffer->next = ONR_MIN(buffer->next, oldest);
    buffer->received = buffer->newest = newest;
    buffer->is_holding = is_held;
    buffer->has_news = true;
}

static double wanted_depth(const onr_motion *motion, const onr_input_buffer *buffer) {
    return LEAST_DEPTH * onr_rate_scale(motion) + DEPTH_PER_DEVIATION * buffer->depth_deviation;
}

double onr_surplus_of(const onr_motion *motion, const onr_input_buffer *buffer) {
    return buffer->depth - wanted_depth(motion, buffer);
}

/* However fast the inputs come, one is applied in a tick: a pile of them is skipped. */
static void settle_depth(const onr_motion *motion, onr_input_buffer *buffer) {
    double scale = onr_rate_scale(motion);
    if (!buffer->next) {
        uint32_t first = (uint32_t)(FIRST_DEPTH * scale);
        buffer->next = buffer->newest > first ? buffer->newest - first : 1;
        buffer->depth = first;
        buffer->depth_deviation = first / 4.0;
    }
    double depth = (double)buffer->newest - (double)buffer->next;
    double wanted = fmin(ceil(wanted_depth(motion, buffer)), onr_memory_ticks(motion) / 4.0);
    if (depth > wanted + MOST_EXCESS_DEPTH * scale) {
        buffer->next = buffer->newest - (uint64_t)wanted;
        depth = wanted;
    }
    /* A silence says nothing more after its first ticks. */
    if (buffer->empty_in_a_row >= FIRST_DEPTH * scale) return;
    if (!buffer->is_holding) {
        double most = fmax(USUAL_DEVIATIONS * buffer->depth_deviation, scale);
        double deviation = fmin(fabs(depth - buffer->depth), most);
        buffer->depth_deviation += (deviation - buffer->depth_deviation) / (128 * scale);
    }
    buffer->depth += (depth - buffer->depth) / (16 * scale);
}

/* If no later input has come either, a missing one keeps its turn, and so the buffer grows. */
static void take_turn(const onr_motion *motion, onr_input_buffer *buffer) {
    uint64_t tick = motion->work->registry->tick;
    /* The client has had no actor for a while. */
    if (buffer->tick + 1 < tick && buffer->next) *buffer = (onr_input_buffer){0};
    buffer->tick = tick;
    if (buffer->is_holding && !buffer->has_news) {
        buffer->is_holding = buffer->newest - buffer->received < longest_hold(motion);
        buffer->newest += buffer->is_holding;
    }
    buffer->has_news = false;
    if (!buffer->newest) return;
    settle_depth(motion, buffer);
    bool is_empty = buffer->next > buffer->newest;
    buffer->empty_in_a_row = is_empty ? buffer->empty_in_a_row + 1 : 0;
    buffer->next += !is_empty;
    buffer->last = buffer->next - 1;
}

static void count_applied(onr_motion *motion, const onr_inputs *inputs,
                          onr_controller *controller) {
    motion->stats.inputs_applied++;
    motion->stats.input_wait += inputs->last_wait;
    controller->view_stamp = inputs->view_stamp;
    controller->view_stamp_tick = motion->work->registry->tick;
}

/* In place of a missing input the last one is applied again, for up to a quarter of a second, and
 * then zeros. */
static void do_without(onr_motion *motion, const onr_actor *actor, onr_inputs *inputs) {
    if (inputs->has_applied) motion->stats.inputs_missed++;
    inputs->owners_check = 0;
    if (++inputs->missed_in_a_row > repeat_ticks(motion))
        onr_neutral_input(motion, actor->type, inputs->current);
}

void onr_choose_input(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    onr_input_buffer *buffer = &controller->buffer;
    onr_inputs *inputs = actor->track->inputs;
    if (buffer->tick != motion->work->registry->tick) take_turn(motion, buffer);
    if (!inputs->newest) return;
    const onr_input *input = buffer->empty_in_a_row ? NULL : onr_find_input(inputs, buffer->last);
    if (input) {
        memcpy(inputs->current, input->lanes, onr_input_bytes(actor->type));
        inputs->has_applied = true;
        inputs->missed_in_a_row = 0;
        inputs->held_ticks = input->is_held ? onr_hold_ticks(motion, actor->type, input->lanes) : 0;
        inputs->owners_check = input->check;
        inputs->last_wait = onr_seconds_of(motion->work->now - input->arrival);
        inputs->view_stamp = input->view_stamp;
    } else if (inputs->held_ticks > 0) {
        /* The client is not silent while a later input waits. */
        if (inputs->newest <= buffer->last) inputs->held_ticks--;
        if (inputs->held_ticks == 0) inputs->missed_in_a_row = repeat_ticks(motion);
        inputs->view_stamp += ONR_STAMPS_PER_TICK;
    } else {
        do_without(motion, actor, inputs);
        return;
    }
    count_applied(motion, inputs, controller);
}

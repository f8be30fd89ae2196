/* One actor's inputs, numbered by its owner's ticks. The server applies the same number to all of a
 * client's actors in one tick. */
#ifndef ONR_MOTION_INPUTS_H
#define ONR_MOTION_INPUTS_H

#include "motion/state.h"

typedef struct onr_input {
    uint64_t number; /* 0 in an empty place */
    uint64_t view_stamp;
    onr_time arrival;
    uint32_t check; /* of the owner's predicted fields after it, or 0 if that is not known */
    bool is_held;   /* it stands for those after it too, until another comes */
    uint32_t lanes[];
} onr_input;

typedef struct onr_inputs {
    size_t bytes, stride;
    uint32_t capacity;
    uint64_t epoch;   /* the actor's, when these began */
    onrep_peer owner; /* likewise */
    uint64_t newest;  /* given or received */
    bool is_given;    /* `current` is for the next step */

    /* On the server. */
    uint64_t least_base; /* inputs up to it may have been acknowledged in an earlier ownership */
    bool has_applied;
    uint32_t missed_in_a_row;
    uint32_t held_ticks;   /* for which `current` still stands in for inputs that are not sent */
    uint32_t owners_check; /* that came with `current`, or 0 */
    uint32_t last_checks;  /* the owner's and the server's, when they were last compared */
    uint64_t urgent_until; /* the tick up to which the owner needs each outcome */
    uint64_t outcome_tick; /* of the last that was sent */
    uint64_t view_stamp;   /* of `current` */
    double last_wait;      /* of the last input that came, in seconds */

    /* On the owner. */
    uint64_t sent;
    uint64_t acknowledged; /* the newest that the server is known to have */
    uint64_t sent_whole;   /* the newest that went without resting on another */
    uint64_t pings;        /* that had gone when a reminder last went whole */

    uint32_t *current; /* the lanes of the input that was given or last applied */
    uint8_t *ring;
} onr_inputs;

/* For how many ticks inputs and predictions are kept: a power of two. */
static inline uint32_t onr_memory_ticks(const onr_motion *motion) {
    return 2 * (onr_window_of(motion->work->tick_rate) + 1);
}

/* The low bits by which an input's number travels, where the other side knows it roughly. */
static inline uint32_t onr_short_number_bits(const onr_motion *motion) {
    return onr_bit_length(onr_memory_ticks(motion)) + 2;
}

/* They start anew whenever the actor changes hands. NULL when memory runs out. */
onr_inputs *onr_inputs_of(onr_motion *motion, onr_actor *actor);
void onr_close_inputs(onr_heap *heap, onr_actor *actor);

/* NULL unless it has any, of its present owner. One that has lost and regained the actor between
 * two steps of the server never hears of that. */
static inline onr_inputs *onr_present_inputs(const onr_actor *actor) {
    onr_inputs *inputs = actor->track ? actor->track->inputs : NULL;
    if (!inputs) return NULL;
    return (actor->mirror ? inputs->epoch == actor->epoch : inputs->owner == actor->owner) ? inputs
                                                                                           : NULL;
}

/* The place for this number, which may hold another. */
static inline onr_input *onr_input_place(const onr_inputs *inputs, uint64_t number) {
    return (onr_input *)(inputs->ring + (size_t)(number & (inputs->capacity - 1)) * inputs->stride);
}

static inline onr_input *onr_find_input(const onr_inputs *inputs, uint64_t number) {
    onr_input *input = onr_input_place(inputs, number);
    return number && input->number == number ? input : NULL;
}

static inline size_t onr_input_bytes(const onr_class *type) {
    return type->input.lane_count * sizeof(uint32_t);
}

/* The lanes of an input struct of zeros. */
void onr_neutral_input(onr_motion *motion, const onr_class *type, uint32_t *lanes);

bool onr_is_neutral(onr_motion *motion, const onr_class *type, const uint32_t *lanes);

/* For how long the server goes on with a held input, if no reminder comes. */
uint32_t onr_hold_ticks(onr_motion *motion, const onr_class *type, const uint32_t *lanes);

/* The server has got inputs from `oldest` to `newest` of some actor of this client. */
void onr_buffer_inputs(onr_input_buffer *buffer, uint64_t oldest, uint64_t newest, bool is_held);

/* Leaves this tick's input in `current`. */
void onr_choose_input(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

/* The inputs by which the buffer is too full. */
double onr_surplus_of(const onr_motion *motion, const onr_input_buffer *buffer);

#endif

/* One actor's inputs, numbered by the owner's ticks: on their way to the server, and kept by the
 * owner with the states that they led to, until the server has said what they led to there. */
#ifndef ONR_MOTION_INPUTS_H
#define ONR_MOTION_INPUTS_H

#include "motion/state.h"

typedef struct onr_input {
    uint64_t number; /* 0 in an empty place */
    uint64_t view_stamp;
    onr_time arrival;
    uint32_t lanes[]; /* the input's; on the owner, then the state's after its step */
} onr_input;

/* The server's word that at `tick` it had applied input `number`. */
typedef struct onr_outcome {
    uint64_t number, tick;
    uint64_t changed_tick; /* the state of any tick from this one on is that of `tick` */
} onr_outcome;

typedef struct onr_inputs {
    size_t bytes, stride;
    uint32_t capacity;
    uint64_t epoch;  /* the actor's, when these began */
    uint64_t newest; /* given or received */
    bool is_given;   /* `current` is for the next step */

    uint64_t next; /* on the server: the one to apply, or 0 before any has come */
    uint32_t missed_in_a_row;
    bool has_applied;
    double depth, depth_deviation;

    uint64_t sent; /* on the owner */
    onr_outcome outcome;
    uint64_t checked_tick;

    uint32_t *current; /* the lanes of the input that was given or last applied */
    uint8_t *ring;
} onr_inputs;

/* They start anew whenever the actor changes hands. NULL when memory runs out. */
onr_inputs *onr_inputs_of(onr_motion *motion, onr_actor *actor);
void onr_close_inputs(onr_heap *heap, onr_actor *actor);

/* The place for this number, which may hold another. */
static inline onr_input *onr_input_place(const onr_inputs *inputs, uint64_t number) {
    return (onr_input *)(inputs->ring + (size_t)(number & (inputs->capacity - 1)) * inputs->stride);
}

static inline onr_input *onr_find_input(const onr_inputs *inputs, uint64_t number) {
    onr_input *input = onr_input_place(inputs, number);
    return number && input->number == number ? input : NULL;
}

static inline uint32_t *onr_predicted_lanes(const onr_class *type, onr_input *input) {
    return input->lanes + type->input.lane_count;
}

/* The lanes of an input struct of zeros. */
void onr_neutral_input(onr_motion *motion, const onr_class *type, uint32_t *lanes);

/* The owner's side. */
void onr_send_inputs(onr_motion *motion, onr_actor *actor);
void onr_take_outcome(onr_motion *motion, onr_actor *actor, onr_reader *reader);

/* The server's side. Choosing leaves this tick's input in `current`. */
void onr_take_inputs(onr_motion *motion, onr_actor *actor, onr_reader *reader);
void onr_choose_input(onr_motion *motion, const onr_actor *actor, onr_controller *controller);
void onr_send_outcome(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

#endif

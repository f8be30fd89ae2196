/* What a client has predicted of one actor, by the number of the input that led to it. */
#ifndef ONR_MOTION_PREDICTIONS_H
#define ONR_MOTION_PREDICTIONS_H

#include "motion/state.h"

typedef struct onr_predictions {
    size_t bytes;
    uint32_t capacity, real_count, lane_count;
    uint32_t epoch;          /* the actor's, when these began */
    uint64_t oldest, newest; /* numbers */
    uint64_t checked_tick;   /* the server's state up to this one has been compared */
    /* The server's last word on an own actor: its lanes were the same in these ticks and between.
     */
    uint64_t changed_tick, outcome_tick;
    bool is_behind; /* it began from a state of the server's, and was moving then */
    double *exact;  /* rings, as onr_remainders has them and as lanes */
    uint32_t *lanes;
} onr_predictions;

/* NULL unless this client is predicting the actor. */
static inline onr_predictions *onr_predictions_of(const onr_motion *motion,
                                                  const onr_actor *actor) {
    onr_predictions *made = actor && actor->track ? actor->track->predictions : NULL;
    return made && made->epoch == actor->epoch && actor->mirror && !actor->mirror->is_away &&
                   motion->connection->is_open
               ? made
               : NULL;
}

/* Begins them with the actor's present state, as that after the last tick. NULL when memory runs
 * out. */
onr_predictions *onr_begin_predictions(onr_motion *motion, onr_actor *actor);
void onr_close_predictions(onr_heap *heap, onr_actor *actor);

/* The oldest stands in for any before it. */
static inline size_t onr_prediction_place(const onr_predictions *made, uint64_t number) {
    return (size_t)(ONR_MAX(number, made->oldest) & (made->capacity - 1));
}

static inline uint32_t *onr_predicted_lanes(const onr_predictions *made, uint64_t number) {
    return made->lanes + onr_prediction_place(made, number) * made->lane_count;
}

static inline double *onr_predicted_exact(const onr_predictions *made, uint64_t number) {
    return made->exact + onr_prediction_place(made, number) * made->real_count;
}

/* Notes the state, which is rounded. */
void onr_remember_state(onr_actor *actor, uint64_t number);

#endif

/* Two rings in one block. */
#include "motion/predictions.h"

#include "actors/binding.h"
#include "motion/inputs.h"
#include "motion/remainders.h"

void onr_close_predictions(onr_heap *heap, onr_actor *actor) {
    onr_predictions *made = actor->track->predictions;
    if (made) onr_free(heap, made, made->bytes);
    actor->track->predictions = NULL;
}

onr_predictions *onr_begin_predictions(onr_motion *motion, onr_actor *actor) {
    const onr_remainders *kept = onr_remainders_of(motion, actor);
    if (!kept) return NULL;
    onr_close_predictions(motion->work->heap, actor);
    uint64_t last = motion->work->registry->tick - 1;
    onr_predictions first = {.capacity = onr_memory_ticks(motion),
                             .real_count = kept->count,
                             .lane_count = actor->type->state.lane_count,
                             .epoch = actor->epoch,
                             .oldest = last};
    first.bytes = sizeof first + first.capacity * (first.real_count * sizeof(double) +
                                                   first.lane_count * sizeof(uint32_t));
    onr_predictions *made = onr_alloc_zeroed(motion->work->heap, first.bytes);
    if (!made) return NULL;
    *made = first;
    made->exact = (double *)(made + 1);
    made->lanes = (uint32_t *)(made->exact + (size_t)made->capacity * made->real_count);
    actor->track->predictions = made;
    onr_round_predicted(motion, actor);
    onr_remember_state(actor, last);
    return made;
}

void onr_remember_state(onr_actor *actor, uint64_t number) {
    onr_predictions *made = actor->track->predictions;
    made->newest = ONR_MAX(made->newest, number);
    made->oldest = ONR_MIN(made->oldest, number);
    if (made->newest - made->oldest >= made->capacity)
        made->oldest = made->newest - made->capacity + 1;
    onr_gather(actor);
    onr_capture_inline(&actor->type->state, actor->state, onr_predicted_lanes(made, number));
    memcpy(onr_predicted_exact(made, number), actor->track->remainders->values,
           made->real_count * sizeof(double));
}

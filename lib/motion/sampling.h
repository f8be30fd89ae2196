/* Finds, in an actor's history, the two snapshots between which a moment lies. */
#ifndef ONR_MOTION_SAMPLING_H
#define ONR_MOTION_SAMPLING_H

#include "actors/registry.h"
#include "codec/history.h"

typedef struct onr_sample {
    const uint32_t *from, *to;
    double share; /* of the way between them; above 1 it extrapolates */
} onr_sample;

/* For an Authority's history, which knows every tick. `period` is the ticks between those that
 * count, and `last_tick` the newest that it has committed. */
onr_sample onr_sample_complete(const onr_history *history, const onr_jumps *jumps, double moment,
                               double period, uint64_t last_tick);

/* For a client's, which has gaps. It extrapolates by at most `reach` ticks. */
onr_sample onr_sample_received(const onr_history *history, const onr_jumps *jumps, double moment,
                               double period, double reach);

/* The ticks between a moving actor's recent snapshots, or 0 if that cannot be told. */
double onr_recent_interval(const onr_history *history);

/* On a timeline: moves `moment` to the side of each teleport on which the state is, whose tick is
 * `applied`. False if the history has started anew since, and holds nothing to draw it from. */
bool onr_match_applied_state(const onr_history *history, const onr_jumps *jumps, uint64_t applied,
                             double *moment);

#endif

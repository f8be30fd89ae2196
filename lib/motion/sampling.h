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

/* How a client's history, which has gaps, is read. All are in ticks. */
typedef struct onr_gliding {
    double start;    /* the longest that the way from a rest to the next entry takes */
    double reach;    /* how far it extrapolates */
    uint32_t window; /* no speed is read from entries that lie so far apart */
} onr_gliding;

onr_sample onr_sample_received(const onr_history *history, const onr_jumps *jumps, double moment,
                               const onr_gliding *gliding);

/* What that gives a client which has just these two ticks of an Authority's history. */
onr_sample onr_sample_gap(const onr_history *history, const onr_jumps *jumps, double moment,
                          uint64_t from, uint64_t to, double start);

/* On a timeline: moves `moment` to the side of each teleport on which the state is, whose tick is
 * `applied`. False if the history has started anew since, and holds nothing to draw it from. */
bool onr_match_applied_state(const onr_history *history, const onr_jumps *jumps, uint64_t applied,
                             double *moment);

#endif

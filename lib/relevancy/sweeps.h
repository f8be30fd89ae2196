/* Searches that are put off, so that workers can make them. Their finds are then reported in the
 * order in which the searches were asked for, as if each had been made at once. */
#ifndef ONR_RELEVANCY_SWEEPS_H
#define ONR_RELEVANCY_SWEEPS_H

#include "base/vector.h"
#include "relevancy/proximity.h"

/* The search that follows one move of a body, or of a viewer's eye. */
typedef struct onr_move {
    const struct tier *level;
    onr_body *body; /* NULL for an eye */
    double from[3], to[3];
    float radius;    /* the body's */
    uint32_t viewer; /* the eye's; else ONREP_NO_INDEX */
    bool is_only_eye;
} onr_move;

typedef struct onr_pair_sink {
    onr_pair_fn *report;
    void *context;
} onr_pair_sink;

/* Changes nothing but through the sink. */
typedef void onr_sweep_fn(const onr_move *move, onr_pair_sink sink);

/* All zeros is an empty one. */
typedef struct onr_sweeps {
    ONR_VECTOR(struct onr_deferred_sweep) all;
    uint32_t reported;
    struct onr_finds *finds[ONR_MAX_WORKERS];
} onr_sweeps;

/* False when memory runs out. */
bool onr_defer_sweep(onr_heap *heap, onr_sweeps *sweeps, const onr_move *move);

void onr_run_sweeps(onr_sweeps *sweeps, const onr_jobs *jobs, onr_sweep_fn *sweep);

/* Reports the next sweeps for as long as they are this viewer's. */
void onr_report_sweeps(onr_sweeps *sweeps, uint32_t viewer, onr_sweep_fn *sweep,
                       onr_pair_sink sink);

void onr_release_sweeps(onr_heap *heap, onr_sweeps *sweeps);

#endif

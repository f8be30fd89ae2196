/* Keeps each worker's finds until their turn to be reported. */
#include "relevancy/sweeps.h"

enum { BODY_SWEEPS_PER_GRAIN = 48, EYE_SWEEPS_PER_GRAIN = 4 };

typedef struct found_pair {
    onr_body *body;
    uint32_t viewer;
    bool is_near;
} found_pair;

/* One worker's. */
typedef struct onr_finds {
    onr_heap *heap;
    ONR_VECTOR(found_pair) pairs;
    bool has_failed;
    uint8_t gap[ONR_CACHE_LINE]; /* from another worker's */
} onr_finds;

typedef struct onr_deferred_sweep {
    onr_move move;
    const onr_finds *finds; /* NULL if memory ran out, and it has yet to be made */
    uint32_t first, end;
} onr_deferred_sweep;

typedef struct sweeps_run {
    onr_sweeps *sweeps;
    onr_sweep_fn *sweep;
} sweeps_run;

bool onr_defer_sweep(onr_heap *heap, onr_sweeps *sweeps, const onr_move *move) {
    if (sweeps->reported == sweeps->all.count) sweeps->reported = sweeps->all.count = 0;
    return ONR_PUSH(heap, &sweeps->all, ((onr_deferred_sweep){.move = *move}));
}

static void keep_find(void *context, onr_body *body, uint32_t viewer, bool is_near) {
    onr_finds *finds = context;
    if (!ONR_PUSH(finds->heap, &finds->pairs, ((found_pair){body, viewer, is_near})))
        finds->has_failed = true;
}

static void make_sweeps(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const sweeps_run *run = context;
    onr_finds *finds = run->sweeps->finds[worker];
    for (uint32_t i = first; finds && i < end; i++) {
        onr_deferred_sweep *deferred = &run->sweeps->all.items[i];
        finds->has_failed = false;
        deferred->first = finds->pairs.count;
        run->sweep(&deferred->move, (onr_pair_sink){keep_find, finds});
        deferred->end = finds->pairs.count;
        if (!finds->has_failed) deferred->finds = finds;
    }
}

void onr_run_sweeps(onr_sweeps *sweeps, const onr_jobs *jobs, onr_sweep_fn *sweep) {
    if (sweeps->reported == sweeps->all.count) return;
    for (uint32_t i = 0; i < onr_worker_count(jobs); i++) {
        if (!sweeps->finds[i]) sweeps->finds[i] = onr_alloc_zeroed(jobs->heap, sizeof(onr_finds));
        if (!sweeps->finds[i]) continue;
        sweeps->finds[i]->heap = jobs->heap;
        sweeps->finds[i]->pairs.count = 0;
    }
    uint32_t grain = sweeps->all.items[0].move.body ? BODY_SWEEPS_PER_GRAIN : EYE_SWEEPS_PER_GRAIN;
    onr_run_jobs(jobs, sweeps->all.count, grain, make_sweeps, &(sweeps_run){sweeps, sweep});
}

void onr_report_sweeps(onr_sweeps *sweeps, uint32_t viewer, onr_sweep_fn *sweep,
                       onr_pair_sink sink) {
    for (; sweeps->reported < sweeps->all.count; sweeps->reported++) {
        const onr_deferred_sweep *deferred = &sweeps->all.items[sweeps->reported];
        if (deferred->move.viewer != viewer) return;
        if (!deferred->finds) sweep(&deferred->move, sink);
        for (uint32_t i = deferred->first; deferred->finds && i < deferred->end; i++) {
            const found_pair *pair = &deferred->finds->pairs.items[i];
            sink.report(sink.context, pair->body, pair->viewer, pair->is_near);
        }
    }
}

void onr_release_sweeps(onr_heap *heap, onr_sweeps *sweeps) {
    ONR_RELEASE(heap, &sweeps->all);
    for (uint32_t i = 0; i < ONR_MAX_WORKERS; i++) {
        if (sweeps->finds[i]) ONR_RELEASE(heap, &sweeps->finds[i]->pairs);
        onr_free(heap, sweeps->finds[i], sizeof(onr_finds));
    }
}

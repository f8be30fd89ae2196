/* Runs a function over a range of items, on the game's job system if the world has one.
 *
 * A job writes only to its own items and to its worker's scratch memory. It may use the heap, which
 * fails as it does elsewhere. It must not log, or call the game. Which worker gets which items
 * differs from run to run, so nothing that is sent may depend on that. */
#ifndef ONR_BASE_JOBS_H
#define ONR_BASE_JOBS_H

#include "base/heap.h"
#include "onrep/jobs.h"

enum { ONR_MAX_WORKERS = ONREP_MAX_THREADS };

/* Does the items from `first` up to `end`. Worker 0 is the game's own thread. */
typedef void onr_job(void *context, uint32_t first, uint32_t end, uint32_t worker);

typedef struct onr_jobs {
    onr_heap *heap;
    onrep_jobs_desc system; /* all zeros without one */
} onr_jobs;

/* A job's `worker` is below this. It may change between any two of the game's calls. */
static inline uint32_t onr_worker_count(const onr_jobs *jobs) {
    return ONR_MAX(jobs->system.threads, 1);
}

/* Does each of `count` items once, and returns when all are done. Workers take `grain` at a time,
 * which should be about 20 microseconds' work. With no job system, or too few items to be worth
 * waking it, this is one call of `job` as worker 0. Not from within a job. */
void onr_run_jobs(const onr_jobs *jobs, uint32_t count, uint32_t grain, onr_job *job,
                  void *context);

#endif

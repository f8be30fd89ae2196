/* A job system for a game that has none: threads that sleep until one world has work for them. */
#ifndef ONR_UDP_POOL_H
#define ONR_UDP_POOL_H

#include <uv.h>

#include "base/compiler.h"
#include "onrep/jobs.h"

typedef struct onr_pool {
    uv_mutex_t mutex;
    uv_cond_t has_work;
    uv_thread_t threads[ONREP_MAX_THREADS - 1];
    uint32_t thread_count;
    /* The mutex guards these. */
    onrep_job_fn job;
    void *work;
    uint32_t next, count; /* of the indexes to call the job with */
    bool is_stopping;
    long running; /* atomic: calls that have begun and not ended */
} onr_pool;

/* Takes a zeroed one, and starts `threads` - 1 threads. Returns a libuv status, and after a failure
 * needs no closing. */
int onr_pool_open(onr_pool *pool, uint32_t threads);
void onr_pool_close(onr_pool *pool);

onrep_jobs_desc onr_pool_jobs(onr_pool *pool);

#endif

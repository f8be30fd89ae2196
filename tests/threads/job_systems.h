/* Job systems of the kinds that games have. */
#ifndef ONREP_TESTS_THREADS_JOB_SYSTEMS_H
#define ONREP_TESTS_THREADS_JOB_SYSTEMS_H

#include <uv.h>

#include "support/test.h"

typedef enum job_style {
    JOBS_ON_THREADS,   /* starts a thread for each, and lets them have a head start */
    JOBS_AWAITED,      /* and waits for them before it returns, as a parallel `for` does */
    JOBS_AT_ONCE,      /* runs them itself, the last first */
    JOBS_AT_THE_FINISH /* runs them itself, when it is asked to wait */
} job_style;

typedef struct job_call {
    struct job_system *system;
    uv_thread_t thread;
    uint32_t index;
} job_call;

typedef struct job_system {
    job_style style;
    uint32_t starts, count; /* the second is 0 outside a start and its finish */
    onrep_job_fn job;
    void *work;
    uv_sem_t has_begun;
    job_call calls[ONREP_MAX_THREADS];
} job_system;

onrep_jobs_desc describe_jobs(job_system *system, uint32_t threads);

#endif

/* Job systems of the kinds that games have. */
#include "threads/job_systems.h"

static void run_call(void *argument) {
    const job_call *call = argument;
    uv_sem_post(&call->system->has_begun);
    call->system->job(call->system->work, call->index);
}

static void start_threads(job_system *system) {
    assert_int_equal(uv_sem_init(&system->has_begun, 0), 0);
    for (uint32_t i = 0; i < system->count; i++) {
        job_call *call = &system->calls[i];
        *call = (job_call){.system = system, .index = i};
        assert_int_equal(uv_thread_create(&call->thread, run_call, call), 0);
    }
    /* Or on a busy machine the caller would have done all the work before they begin. */
    for (uint32_t i = 0; i < system->count; i++) uv_sem_wait(&system->has_begun);
}

static void join_threads(job_system *system) {
    for (uint32_t i = 0; i < system->count; i++) uv_thread_join(&system->calls[i].thread);
    uv_sem_destroy(&system->has_begun);
}

static void run_here(const job_system *system) {
    for (uint32_t i = system->count; i-- > 0;) system->job(system->work, i);
}

static void *start(void *context, onrep_job_fn job, void *work, uint32_t count) {
    job_system *system = context;
    assert_int_equal(system->count, 0);
    assert_between(count, 1, ONREP_MAX_THREADS - 1);
    system->starts++;
    system->job = job;
    system->work = work;
    system->count = count;
    if (system->style <= JOBS_AWAITED) start_threads(system);
    if (system->style == JOBS_AWAITED) join_threads(system);
    if (system->style == JOBS_AT_ONCE) run_here(system);
    return system->calls;
}

static void finish(void *context, void *started) {
    job_system *system = context;
    assert_ptr_equal(started, system->calls);
    if (system->style == JOBS_ON_THREADS) join_threads(system);
    if (system->style == JOBS_AT_THE_FINISH) run_here(system);
    system->count = 0;
}

onrep_jobs_desc describe_jobs(job_system *system, uint32_t threads) {
    return *ONREP_DESC(onrep_jobs_desc, .threads = threads, .start = start, .finish = finish,
                       .context = system);
}

/* The threads of the pool. */
#include "udp/pool.h"

#include "base/sharing.h"

static void run_pool_thread(void *argument) {
    onr_pool *pool = argument;
    uv_mutex_lock(&pool->mutex);
    while (!pool->is_stopping) {
        if (pool->next == pool->count) {
            uv_cond_wait(&pool->has_work, &pool->mutex);
            continue;
        }
        onrep_job_fn job = pool->job;
        void *work = pool->work;
        uint32_t index = pool->next++;
        onr_add_shared(&pool->running, 1);
        uv_mutex_unlock(&pool->mutex);
        job(work, index);
        onr_add_shared(&pool->running, -1);
        uv_mutex_lock(&pool->mutex);
    }
    uv_mutex_unlock(&pool->mutex);
}

static void *start_pool_jobs(void *context, onrep_job_fn job, void *work, uint32_t count) {
    onr_pool *pool = context;
    uv_mutex_lock(&pool->mutex);
    pool->job = job;
    pool->work = work;
    pool->next = 0;
    pool->count = count;
    uv_mutex_unlock(&pool->mutex);
    for (uint32_t i = 0; i < count; i++) uv_cond_signal(&pool->has_work);
    return NULL;
}

/* The calls that still run have only their last few items left, which is less than a sleep. */
static void finish_pool_jobs(void *context, void *started) {
    onr_pool *pool = context;
    (void)started;
    uv_mutex_lock(&pool->mutex);
    pool->next = pool->count;
    uv_mutex_unlock(&pool->mutex);
    for (uint32_t turn = 0; onr_load_shared(&pool->running) > 0; turn++) onr_pause(turn);
}

int onr_pool_open(onr_pool *pool, uint32_t threads) {
    int status = uv_mutex_init(&pool->mutex);
    if (status != 0) return status;
    status = uv_cond_init(&pool->has_work);
    if (status != 0) {
        uv_mutex_destroy(&pool->mutex);
        return status;
    }
    while (status == 0 && pool->thread_count + 1 < threads) {
        status = uv_thread_create(&pool->threads[pool->thread_count], run_pool_thread, pool);
        pool->thread_count += status == 0;
    }
    if (status != 0) onr_pool_close(pool);
    return status;
}

void onr_pool_close(onr_pool *pool) {
    uv_mutex_lock(&pool->mutex);
    pool->is_stopping = true;
    uv_mutex_unlock(&pool->mutex);
    uv_cond_broadcast(&pool->has_work);
    for (uint32_t i = 0; i < pool->thread_count; i++) uv_thread_join(&pool->threads[i]);
    uv_cond_destroy(&pool->has_work);
    uv_mutex_destroy(&pool->mutex);
}

onrep_jobs_desc onr_pool_jobs(onr_pool *pool) {
    return (onrep_jobs_desc){.size = sizeof(onrep_jobs_desc),
                             .threads = pool->thread_count + 1,
                             .start = start_pool_jobs,
                             .finish = finish_pool_jobs,
                             .context = pool};
}

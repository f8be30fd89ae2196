/* Shares out items among the game's thread and those of its job system. */
#include "base/jobs.h"

#include "base/assert.h"

/* Waking a thread takes about as long as one grain. */
enum { MIN_GRAINS_PER_WORKER = 2 };

/* Long enough for a job system to return from starting its threads. */
enum { TURNS_TO_AWAIT_OWNER = 512 };

/* One worker's part of the items. It gets the same part in each tick, and so finds them in its
 * core's cache. Once that is done, it helps with the others' parts. */
typedef struct items_share {
    _Alignas(ONR_CACHE_LINE) long next; /* atomic */
    uint32_t end;
} items_share;

typedef struct jobs_run {
    items_share shares[ONR_MAX_WORKERS];
    onr_job *job;
    void *context;
    uint32_t grain, workers;
    long is_open; /* atomic: a worker that needs memory can get it */
    long undone;  /* atomic */
    _Alignas(ONR_CACHE_LINE) onr_sharing sharing;
} jobs_run;

static void take_items(jobs_run *run, uint32_t worker) {
    long done = 0;
    for (uint32_t i = 0; i < run->workers; i++) {
        items_share *share = &run->shares[(worker + i) % run->workers];
        for (;;) {
            uint32_t first = (uint32_t)onr_add_shared(&share->next, (long)run->grain) - run->grain;
            if (first >= share->end) break;
            uint32_t end = ONR_MIN(first + run->grain, share->end);
            run->job(run->context, first, end, worker);
            done += (long)(end - first);
            if (worker == 0) onr_run_errand(&run->sharing);
        }
    }
    onr_add_shared(&run->undone, -done);
}

/* A job system that runs this to its end before it returns to the owner would wait for ever if
 * memory were needed. So then it does nothing, and leaves the items to the owner. */
static void run_on_thread(void *work, uint32_t index) {
    jobs_run *run = work;
    for (uint32_t turn = 0; !onr_load_shared(&run->is_open); turn++) {
        if (turn == TURNS_TO_AWAIT_OWNER || run->sharing.owner == onr_this_thread()) return;
        onr_pause(turn);
    }
    if (index < run->workers - 1) take_items(run, index + 1);
}

void onr_run_jobs(const onr_jobs *jobs, uint32_t count, uint32_t grain, onr_job *job,
                  void *context) {
    ONR_ASSERT(grain > 0 && !jobs->heap->sharing);
    uint32_t workers = ONR_MIN(onr_worker_count(jobs), count / grain / MIN_GRAINS_PER_WORKER);
    if (workers < 2) {
        if (count > 0) job(context, 0, count, 0);
        return;
    }
    bool needs_owner = onr_has_games_allocator(jobs->heap);
    jobs_run run = {.job = job,
                    .context = context,
                    .grain = grain,
                    .workers = workers,
                    .is_open = !needs_owner,
                    .undone = (long)count,
                    .sharing.owner = onr_this_thread()};
    for (uint32_t i = 0; i < workers; i++) {
        run.shares[i].next = (long)((uint64_t)count * i / workers);
        run.shares[i].end = (uint32_t)((uint64_t)count * (i + 1) / workers);
    }
    jobs->heap->sharing = &run.sharing;
    void *started = jobs->system.start(jobs->system.context, run_on_thread, &run, workers - 1);
    onr_store_shared(&run.is_open, 1);
    take_items(&run, 0);
    for (uint32_t turn = 0; needs_owner && onr_load_shared(&run.undone) > 0; turn++) {
        onr_run_errand(&run.sharing);
        onr_pause(turn);
    }
    jobs->system.finish(jobs->system.context, started);
    jobs->heap->sharing = NULL;
}

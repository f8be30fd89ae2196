/* The workers that serve clients side by side, and what each pass leaves behind. */
#include "send/crew.h"

#include "link/pass.h"
#include "send/lookahead.h"
#include "send/results.h"
#include "send/scheduler.h"

/* Longer runs of clients are better for fetching ahead, and shorter ones for ending together. */
enum { LEAST_GRAIN = ONR_LEAST_SERVED_AT_ONCE / 4, MOST_GRAIN = 32, GRAINS_PER_WORKER = 12 };

typedef struct crew_member {
    onr_worker worker;
    onr_outbox outbox;
    onr_profiler *profiler; /* NULL unless a profile runs */
} crew_member;

/* Where one client's pass left its results. */
typedef struct pass_results {
    crew_member *member;
    onr_leftovers leftovers;
    uint32_t first_byte, end_byte; /* in the member's outbox */
} pass_results;

typedef struct onr_crew {
    crew_member *members[ONREP_MAX_THREADS];
    uint32_t member_count;
    onr_watcher *clients[ONR_MOST_SERVED_AT_ONCE];
    pass_results results[ONR_MOST_SERVED_AT_ONCE];
} onr_crew;

static void drop_profiler(const onr_workspace *work, crew_member *member) {
    if (!member->profiler) return;
    onr_profiler_close(member->profiler, work->registry->schema);
    onr_free(work->heap, member->profiler, sizeof *member->profiler);
    member->profiler = NULL;
}

/* False when memory runs out. */
static bool follow_profile(const onr_workspace *work, crew_member *member) {
    if (!work->profiler) drop_profiler(work, member);
    if (!work->profiler || member->profiler) return true;
    member->profiler = onr_alloc_zeroed(work->heap, sizeof *member->profiler);
    if (member->profiler && onr_profiler_open(member->profiler, work->heap, work->registry->schema))
        return true;
    drop_profiler(work, member);
    return false;
}

static void free_member(const onr_workspace *work, crew_member *member) {
    drop_profiler(work, member);
    onr_worker_close(&member->worker);
    ONR_RELEASE(work->heap, &member->outbox.bytes);
    onr_free(work->heap, member, sizeof *member);
}

/* NULL when memory runs out. */
static crew_member *create_member(const onr_sender *sender) {
    const onr_workspace *work = sender->work;
    crew_member *member = onr_alloc_zeroed(work->heap, sizeof *member);
    if (!member || onr_worker_open(&member->worker, work->heap, sender->commit.coder))
        return member;
    free_member(work, member);
    return NULL;
}

onr_watcher **onr_prepare_crew(onr_sender *sender) {
    if (!sender->crew) sender->crew = onr_alloc_zeroed(sender->work->heap, sizeof *sender->crew);
    onr_crew *crew = sender->crew;
    if (!crew) return NULL;
    for (; crew->member_count < onr_worker_count(&sender->work->jobs); crew->member_count++) {
        crew->members[crew->member_count] = create_member(sender);
        if (!crew->members[crew->member_count]) return NULL;
    }
    for (uint32_t i = 0; i < crew->member_count; i++) {
        if (!follow_profile(sender->work, crew->members[i])) return NULL;
    }
    return crew->clients;
}

void onr_close_crew(onr_sender *sender) {
    onr_crew *crew = sender->crew;
    for (uint32_t i = 0; crew && i < crew->member_count; i++)
        free_member(sender->work, crew->members[i]);
    onr_free(sender->work->heap, crew, sizeof *crew);
}

static void serve_clients(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const onr_sender *sender = context;
    onr_crew *crew = sender->crew;
    crew_member *member = crew->members[worker];
    onr_pass pass = {.outbox = &member->outbox};
    onr_workspace work = *sender->work;
    work.profiler = member->profiler;
    onr_start_prefetching(sender, crew->clients + first, end - first);
    for (uint32_t i = first; i < end; i++) {
        onr_remote *remote = onr_remote_of(crew->clients[i]);
        pass_results *results = &crew->results[i];
        onr_prefetch_for_serving(sender, crew->clients + i, end - i);
        results->member = member;
        results->first_byte = member->outbox.bytes.count;
        onr_link_divert(remote->connection.link, &pass);
        onr_serve(&(onr_serving){.work = &work,
                                 .commit = &sender->commit,
                                 .sight = &sender->sight,
                                 .remote = remote,
                                 .worker = &member->worker});
        onr_link_divert(remote->connection.link, NULL);
        results->end_byte = member->outbox.bytes.count;
        results->leftovers = onr_end_leftovers(&member->worker);
    }
}

void onr_send_to_many(onr_sender *sender, uint32_t count, onr_outbox *outbox) {
    onr_workspace *work = sender->work;
    onr_crew *crew = sender->crew;
    uint32_t grain = count / onr_worker_count(&work->jobs) / GRAINS_PER_WORKER;
    onr_run_jobs(&work->jobs, count, ONR_MIN(ONR_MAX(grain, LEAST_GRAIN), MOST_GRAIN),
                 serve_clients, sender);
    for (uint32_t i = 0; i < crew->member_count; i++) onr_hold_blobs(&crew->members[i]->worker);
    for (uint32_t i = 0; i < count; i++) {
        const pass_results *results = &crew->results[i];
        onr_remote *remote = onr_remote_of(crew->clients[i]);
        onr_outbox_copy(work->heap, outbox, &results->member->outbox, results->first_byte,
                        results->end_byte);
        onr_collect_results(sender, remote, &results->member->worker, results->leftovers);
        onr_drop_if_too_slow(work, remote);
    }
    for (uint32_t i = 0; i < crew->member_count; i++) {
        crew_member *member = crew->members[i];
        onr_clear_worker(&member->worker, &work->registry->stats);
        member->outbox.bytes.count = 0;
        if (member->profiler) onr_move_totals(work->profiler, member->profiler);
    }
}

/* Moves the parts of a commit on from tick to tick. */
#include "commit/commit.h"

bool onr_commit_open(onr_commit *commit, const onr_workspace *work) {
    const onrep_schema *schema = work->registry->schema;
    commit->window = onr_window_of(work->tick_rate);
    commit->coder = onr_coder_create(work->heap, schema, true);
    commit->cache = (onr_cache){.heap = work->heap,
                                .coder = commit->coder,
                                .rates = &commit->rates,
                                .window = commit->window};
    return commit->coder && onr_rates_open(&commit->rates, work->heap, schema, work->tick_rate) &&
           onr_cache_open(&commit->cache, schema);
}

void onr_commit_close(onr_commit *commit, onr_heap *heap) {
    if (commit->cache.heap) onr_cache_close(&commit->cache);
    onr_rates_close(&commit->rates, heap);
    onr_coder_destroy(commit->coder);
}

void onr_commit_start(onr_commit *commit, uint64_t tick) {
    ONR_ASSERT(tick == commit->tick + 1);
    commit->tick = tick;
    onr_coder_learn(commit->coder);
    onr_rates_advance(&commit->rates, tick);
    onr_cache_start(&commit->cache, tick);
}

/* Moves the parts of a commit on from tick to tick. */
#include "commit/commit.h"

/* Its scratch lies behind it. */
static size_t committer_bytes(const onr_commit *commit) {
    return sizeof(onr_committer) + commit->lane_room * sizeof(uint32_t) + commit->lane_room / 8;
}

static bool add_committer(onr_commit *commit, onr_heap *heap) {
    if (!ONR_RESERVE(heap, &commit->committers, commit->committers.count + 1)) return false;
    onr_committer *added = onr_alloc(heap, committer_bytes(commit));
    if (!added) return false;
    commit->committers.items[commit->committers.count++] = added;
    uint32_t *lanes = (uint32_t *)(added + 1);
    added->capturer = (onr_capturer){.heap = heap,
                                     .plans = commit->plans.items,
                                     .window = commit->window,
                                     .tick_rate = commit->tick_rate,
                                     .lanes = lanes,
                                     .changed = (uint8_t *)(lanes + commit->lane_room)};
    onr_encoder_open(&added->encoder, heap, commit->coder, (uint8_t)commit->committers.count);
    return true;
}

static bool make_plans(onr_commit *commit, onr_heap *heap, const onrep_schema *schema) {
    for (uint32_t id = 0; id < schema->class_count; id++) {
        if (!ONR_PUSH(heap, &commit->plans, (onr_lane_plan){0}) ||
            !onr_lane_plan_open(&commit->plans.items[id], heap, &schema->classes[id].state)) {
            return false;
        }
    }
    return true;
}

bool onr_commit_open(onr_commit *commit, const onr_workspace *work) {
    const onrep_schema *schema = work->registry->schema;
    commit->window = onr_window_of(work->tick_rate);
    commit->tick_rate = work->tick_rate;
    commit->lane_room = (uint32_t)onr_lane_room(schema->max_lanes);
    commit->coder = onr_coder_create(work->heap, schema, true);
    commit->cache = (onr_cache){.heap = work->heap,
                                .coder = commit->coder,
                                .rates = &commit->rates,
                                .window = commit->window};
    return commit->coder && onr_rates_open(&commit->rates, work->heap, schema, work->tick_rate) &&
           onr_cache_open(&commit->cache) && make_plans(commit, work->heap, schema) &&
           add_committer(commit, work->heap);
}

void onr_commit_close(onr_commit *commit, onr_heap *heap) {
    for (uint32_t i = 0; i < commit->committers.count; i++) {
        onr_encoder_close(&commit->committers.items[i]->encoder);
        onr_free(heap, commit->committers.items[i], committer_bytes(commit));
    }
    ONR_RELEASE(heap, &commit->committers);
    for (uint32_t i = 0; i < commit->plans.count; i++)
        onr_lane_plan_close(&commit->plans.items[i], heap);
    ONR_RELEASE(heap, &commit->plans);
    ONR_RELEASE(heap, &commit->news);
    if (commit->cache.heap) onr_cache_close(&commit->cache);
    onr_rates_close(&commit->rates, heap);
    onr_coder_destroy(commit->coder);
}

bool onr_commit_start(onr_commit *commit, uint64_t tick, uint32_t workers) {
    ONR_ASSERT(tick == commit->tick + 1);
    commit->tick = tick;
    onr_coder_learn(commit->coder);
    onr_rates_advance(&commit->rates, tick);
    onr_cache_start(&commit->cache, tick);
    while (commit->committers.count < workers && add_committer(commit, commit->cache.heap)) {
    }
    for (uint32_t i = 0; i < commit->committers.count; i++) {
        commit->committers.items[i]->capturer.tick = tick;
        onr_encoder_start(&commit->committers.items[i]->encoder, tick);
    }
    return commit->committers.count >= workers;
}

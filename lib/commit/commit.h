/* The last tick, as the server has committed it. It changes only while a tick ends. In between,
 * every client is served from it, and serving only reads it. */
#ifndef ONR_COMMIT_COMMIT_H
#define ONR_COMMIT_COMMIT_H

#include "commit/cache.h"
#include "commit/capture.h"

/* What one thread needs to take part in a commit. */
typedef struct onr_committer {
    onr_capturer capturer;
    onr_encoder encoder; /* it holds long records of the cache. Its mark is its place plus one */
} onr_committer;

typedef struct onr_commit {
    uint64_t tick;
    uint32_t window; /* how many ticks back a baseline may lie */
    uint32_t tick_rate;
    onr_coder *coder;
    onr_rates rates;
    onr_cache cache;
    ONR_VECTOR(onr_lane_plan) plans; /* by class */
    uint32_t lane_room;              /* of each committer's scratch */
    ONR_VECTOR(onr_committer *) committers;
    ONR_VECTOR(onr_news) news; /* scratch: of each written actor */
} onr_commit;

/* Takes a zeroed one. Close it even if this fails for want of memory, and after the registry. */
bool onr_commit_open(onr_commit *commit, const onr_workspace *work);
void onr_commit_close(onr_commit *commit, onr_heap *heap);

/* Before the captures of `tick`. Returns whether there is a committer for each of so many workers.
 * There is always one. */
bool onr_commit_start(onr_commit *commit, uint64_t tick, uint32_t workers);

/* The bytes of a long record in the cache. */
static inline const uint8_t *onr_long_cached_record(const onr_commit *commit, onr_packed record) {
    return onr_long_record(&commit->committers.items[(record >> ONR_MARK_SHIFT) - 1]->encoder,
                           record);
}

#endif

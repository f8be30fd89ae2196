/* The last tick, as the server has committed it. It changes only while a tick ends. In between,
 * every client is served from it, and serving only reads it. */
#ifndef ONR_COMMIT_COMMIT_H
#define ONR_COMMIT_COMMIT_H

#include "commit/cache.h"
#include "connection/workspace.h"

typedef struct onr_commit {
    uint64_t tick;
    uint32_t window; /* how many ticks back a baseline may lie */
    onr_coder *coder;
    onr_rates rates;
    onr_cache cache;
} onr_commit;

/* Takes a zeroed one. Close it even if this fails for want of memory, and after the registry. */
bool onr_commit_open(onr_commit *commit, const onr_workspace *work);
void onr_commit_close(onr_commit *commit, onr_heap *heap);

/* Before the captures of `tick`. */
void onr_commit_start(onr_commit *commit, uint64_t tick);

#endif

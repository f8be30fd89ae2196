/* How threads take turns at something that belongs to one of them, its owner. Any thread may hold
 * the lock, and have the owner run an errand for it meanwhile. Nobody sleeps: turns are short. */
#ifndef ONR_BASE_SHARING_H
#define ONR_BASE_SHARING_H

#include "base/compiler.h"

typedef struct onr_sharing {
    long is_locked, has_errand; /* both atomic */
    const void *owner;          /* as onr_this_thread names it */
    void (*errand)(void *context);
    void *errand_context;
} onr_sharing;

/* Differs among the threads that run at one time. */
const void *onr_this_thread(void);

/* For a loop that waits on another thread. `turn` counts the loop's turns. */
void onr_pause(uint32_t turn);

void onr_lock(onr_sharing *sharing);

static inline void onr_unlock(onr_sharing *sharing) {
    onr_store_shared(&sharing->is_locked, 0);
}

/* With the lock held. Returns when the owner has run it. */
void onr_ask_owner(onr_sharing *sharing, void (*errand)(void *context), void *context);

/* The owner calls this for as long as another thread may ask. */
static inline void onr_run_errand(onr_sharing *sharing) {
    if (!onr_load_shared(&sharing->has_errand)) return;
    sharing->errand(sharing->errand_context);
    onr_store_shared(&sharing->has_errand, 0);
}

#endif

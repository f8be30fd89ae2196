/* A spin lock, and errands for the thread that owns it. */
#include "base/sharing.h"

#include <errno.h>

#ifdef _WIN32
/* <windows.h> would bring its macros into the single-file build. */
__declspec(dllimport) int __stdcall SwitchToThread(void);
#define ONR_YIELD SwitchToThread
#else
#include <sched.h>
#define ONR_YIELD sched_yield
#endif

enum { TURNS_BEFORE_YIELDING = 256 };

const void *onr_this_thread(void) {
    return &errno; /* each thread has its own */
}

void onr_pause(uint32_t turn) {
    /* The thread that is waited for may need this very core. */
    if (turn >= TURNS_BEFORE_YIELDING) ONR_YIELD();
}

void onr_lock(onr_sharing *sharing) {
    uint32_t turn = 0;
    while (onr_load_shared(&sharing->is_locked) || onr_swap_shared(&sharing->is_locked, 1)) {
        if (sharing->owner == onr_this_thread()) onr_run_errand(sharing);
        onr_pause(turn++);
    }
}

void onr_ask_owner(onr_sharing *sharing, void (*errand)(void *context), void *context) {
    if (sharing->owner == onr_this_thread()) {
        errand(context);
        return;
    }
    sharing->errand = errand;
    sharing->errand_context = context;
    onr_store_shared(&sharing->has_errand, 1);
    for (uint32_t turn = 0; onr_load_shared(&sharing->has_errand); turn++) onr_pause(turn);
}

/* Keeps an actor's observers sorted by peer. */
#include "sight/observers.h"

#include <string.h>

onr_observer *onr_add_observer(onr_heap *heap, onr_observed *observed, const onr_watcher *watcher) {
    ONR_ASSERT(!onr_find_observer(observed, watcher));
    if (!ONR_RESERVE(heap, &observed->observers, observed->observers.count + 1)) return NULL;
    uint32_t at = onr_observer_place(observed, watcher);
    onr_observer *observer = &observed->observers.items[at];
    memmove(observer + 1, observer, (observed->observers.count++ - at) * sizeof *observer);
    *observer = (onr_observer){.peer_index = onr_watcher_index(watcher) & ONR_INDEX_MASK,
                               .parity = watcher->parity};
    return observer;
}

void onr_remove_observer(onr_observed *observed, onr_observer *observer) {
    size_t at = (size_t)(observer - observed->observers.items);
    ONR_ASSERT(at < observed->observers.count);
    memmove(observer, observer + 1, (--observed->observers.count - at) * sizeof *observer);
}

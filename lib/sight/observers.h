/* Which clients observe an actor: those that have a slot for it. */
#ifndef ONR_SIGHT_OBSERVERS_H
#define ONR_SIGHT_OBSERVERS_H

#include "commit/replica.h"

typedef struct onr_observer {
    uint32_t slot;
    uint32_t peer_index : ONR_INDEX_BITS; /* an actor's observers are in this order */
    uint32_t audience : 2;
    uint32_t is_away : 1; /* it may not see the actor any more, but has it still */
    uint32_t parity : 1;  /* its watcher's, when it began to observe */
} onr_observer;

/* A replica, with those who observe it. */
typedef struct onr_observed {
    onr_replica replica;
    ONR_VECTOR(onr_observer) observers;
    uint32_t urgent_tick; /* the low half of one in which its viewers must be found */
    bool is_postponed;    /* the search for them waits for a later tick */
    bool was_new; /* it had just spawned when that was postponed, and has the same relations */
} onr_observed;

/* A client, as far as sight goes. A watch lasts from when it becomes ready until it withdraws that,
 * or the level changes. */
typedef struct onr_watcher {
    onr_viewer viewer;
    uint32_t place;  /* among the sight's `watchers`, once it is there */
    bool must_stop;  /* its watch ends with this tick */
    bool is_joining; /* its watch has begun, but the search for all that it sees has yet to come */
    bool parity;     /* flips when a watch ends, which makes all its observers stale at once */
} onr_watcher;

static inline onr_observed *onr_as_observed(const onr_actor *actor) {
    return ONR_CONTAINER(onr_as_replica(actor), onr_observed, replica);
}

static inline bool onr_is_urgent(const onr_observed *observed, uint64_t tick) {
    return observed->urgent_tick == (uint32_t)tick;
}

static inline uint32_t onr_watcher_index(const onr_watcher *watcher) {
    return onr_index_of(watcher->viewer.peer.handle);
}

/* It belongs to a watch that has ended, and is yet to be taken away. */
static inline bool onr_is_stale(const onr_observer *observer, const onr_watcher *watcher) {
    return observer->parity != watcher->parity;
}

/* Where the watcher's observer is, or would go. */
static inline uint32_t onr_observer_place(const onr_observed *observed,
                                          const onr_watcher *watcher) {
    uint32_t wanted = onr_watcher_index(watcher), at;
    ONR_BISECT(&observed->observers, at, observed->observers.items[at].peer_index < wanted);
    return at;
}

/* The pointer lasts until the actor's observers change. */
static inline onr_observer *onr_find_observer(const onr_observed *observed,
                                              const onr_watcher *watcher) {
    uint32_t at = onr_observer_place(observed, watcher);
    bool is_found = at < observed->observers.count &&
                    observed->observers.items[at].peer_index == onr_watcher_index(watcher);
    return is_found ? &observed->observers.items[at] : NULL;
}

/* For a watcher that has none. NULL when memory runs out. */
onr_observer *onr_add_observer(onr_heap *heap, onr_observed *observed, const onr_watcher *watcher);
void onr_remove_observer(onr_observed *observed, onr_observer *observer);

#endif

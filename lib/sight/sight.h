/* Turns the answers of relevancy into each client's enters and leaves.
 *
 * It is settled from the live state, before the tick's changes are captured, so that a client that
 * loses sight of an actor can be left with the last state that it could see. A leave therefore
 * never waits. An enter can: when many clients join, teleport or join groups at once, or many
 * actors spawn, the searches are spread over ticks. */
#ifndef ONR_SIGHT_SIGHT_H
#define ONR_SIGHT_SIGHT_H

#include "connection/workspace.h"
#include "sight/observers.h"

typedef struct onr_sight onr_sight;

/* An actor and a client, with the observer that joins them. */
typedef struct onr_sighting {
    onr_observed *observed;
    onr_watcher *watcher;
    onr_observer *observer;
} onr_sighting;

typedef struct onr_sight_hooks {
    /* A watch begins, or ends. `stop` comes before the watcher's parity flips. */
    void (*start)(onr_sight *sight, onr_watcher *watcher);
    void (*stop)(onr_sight *sight, onr_watcher *watcher);
    /* Gives a new observer its slot. False refuses it. */
    bool (*open)(onr_sight *sight, onr_sighting sighting);
    /* `is_new`: the actor has only just spawned. */
    void (*enter)(onr_sight *sight, onr_sighting sighting, bool is_new);
    void (*change_audience)(onr_sight *sight, onr_sighting sighting);
    /* The first may remove the observer, and the second, for a stale one, must. */
    void (*leave)(onr_sight *sight, onr_sighting sighting);
    void (*part)(onr_sight *sight, onr_sighting sighting);
    /* Memory ran out, and what this watcher sees can no longer be trusted. */
    void (*fail)(onr_sight *sight, onr_watcher *watcher);
} onr_sight_hooks;

struct onr_sight {
    onr_relevancy relevancy;
    onr_workspace *work;
    const onr_sight_hooks *hooks;
    ONR_VECTOR(onr_watcher *) watchers; /* in the order that they were added */
    uint32_t gap_count;                 /* the NULLs among them: at most half */
    /* Each kind of work that can wait takes about so many pairs of actor and client in a tick. */
    uint32_t pairs_per_tick;
    uint64_t pairs;            /* that have been considered so far */
    uint32_t joining_count;    /* of the watchers */
    bool is_following_viewers; /* the pairs at hand are those that moves or groups have changed */
    bool has_stale_observers;  /* set when a watch ends; the owner clears it */
    ONR_QUEUE(onr_observed *) postponed; /* held */
};

/* Takes a zeroed one. Close it even if this fails for want of memory, and after the registry. */
bool onr_sight_open(onr_sight *sight, onr_workspace *work, const onr_sight_hooks *hooks,
                    uint32_t axes);
void onr_sight_close(onr_sight *sight);

/* False when memory runs out. */
bool onr_add_watcher(onr_sight *sight, onr_watcher *watcher);

/* Whether or not it was added. The caller removes its observers. It leaves a gap among the
 * `watchers`, so that many can go at once for work in proportion. */
void onr_remove_watcher(onr_sight *sight, onr_watcher *watcher);

/* Comes before any walk of the `watchers`, whose order it keeps. */
void onr_close_watcher_gaps(onr_sight *sight);

static inline onr_watcher *onr_watcher_of(const onr_sight *sight, const onr_observer *observer) {
    return sight->work->registry->peers.entries.items[observer->peer_index].item;
}

/* At the end of a tick, before its captures. */
void onr_settle_sight(onr_sight *sight);

/* Whoever may see the actor is to observe it by the end of this tick, as an RPC on it needs. If a
 * search waits, the actor counts as changed, so that the RPC waits too. */
void onr_hurry_sight(onr_sight *sight, onr_observed *observed);

/* Once sight is settled: a client whose search still waits is to observe this actor, if it may. */
void onr_hurry_joiner(onr_sight *sight, onr_observed *observed, onr_watcher *watcher);

/* Does at once, for one client, all the searches that wait. */
void onr_complete_sight(onr_sight *sight, onr_watcher *watcher);

#endif

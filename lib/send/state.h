/* A server's sender: what it has committed, who sees what, and what waits for the end of the tick.
 */
#ifndef ONR_SEND_STATE_H
#define ONR_SEND_STATE_H

#include "commit/commit.h"
#include "send/remote.h"
#include "send/worker.h"
#include "sight/sight.h"

/* A Multicast that waits for the end of the tick. */
typedef struct onr_multicast {
    onr_call *call; /* held */
    uint64_t serial;
    onrep_peer skipped;
    uint32_t next;    /* of the same actor's: one more than its place, or 0 */
    bool is_withheld; /* from an observer that could not see the actor at the call */
} onr_multicast;

typedef struct onr_sender {
    onr_sight sight;
    onr_workspace *work;
    onr_commit commit;
    /* By peer index and then by rate: the number of the baseline that the client has named. They
     * lie side by side, since reaching into each client for it would cost more than the encoding.
     */
    ONR_VECTOR(uint8_t) named_baselines;

    uint64_t call_count;
    uint64_t first_waiting_call; /* this one and later ones wait for the end of the tick */
    ONR_VECTOR(onr_multicast) multicasts;

    uint64_t placed_before;        /* in all levels so far */
    ONR_QUEUE(onr_served *) ended; /* held: those whose observers have yet to be told */
    bool has_gone_ranks;           /* some client has, in its level's `gone` */
    bool is_cold;                  /* no datagram has come since the last tick */
    onr_worker worker;             /* for clients that are served in turn */
    struct onr_crew *crew;         /* NULL until some are served at once */
} onr_sender;

static inline onr_sender *onr_sender_of(onr_sight *sight) {
    return ONR_CONTAINER(sight, onr_sender, sight);
}

/* The clients that have joined, in that order; and gaps, until onr_close_watcher_gaps. */
static inline uint32_t onr_remote_count(const onr_sender *sender) {
    return sender->sight.watchers.count;
}

static inline onr_remote *onr_remote_at(const onr_sender *sender, uint32_t place) {
    ONR_ASSERT(sender->sight.gap_count == 0);
    return onr_remote_of(sender->sight.watchers.items[place]);
}

static inline onr_remote *onr_observing_remote(const onr_sender *sender,
                                               const onr_observer *observer) {
    return onr_remote_of(onr_watcher_of(&sender->sight, observer));
}

#endif

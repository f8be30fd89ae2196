/* One pass over one client. It reads the commit and the sight, and writes only the client's own
 * data and the worker's, so that clients can be served in any order, or at once. */
#ifndef ONR_SEND_SERVING_H
#define ONR_SEND_SERVING_H

#include "commit/commit.h"
#include "send/remote.h"
#include "send/worker.h"
#include "sight/sight.h"

typedef struct onr_serving {
    const onr_workspace *work;
    const onr_commit *commit;
    const onr_sight *sight;
    onr_remote *remote;
    onr_worker *worker;
    uint64_t room, stream_room; /* in bytes: for all that this pass adds, and for its messages */
    uint64_t stream_bytes;      /* that it has added */
    uint64_t payload_bits;      /* that it has chosen */
    bool has_yielded;           /* the last turn went to a transfer that was in its way */
} onr_serving;

static inline uint64_t onr_spent_bytes(const onr_serving *serving) {
    return serving->stream_bytes + (serving->payload_bits + 7) / 8;
}

static inline uint64_t onr_room_left(const onr_serving *serving) {
    return serving->room - ONR_MIN(onr_spent_bytes(serving), serving->room);
}

static inline bool onr_is_serving(const onr_serving *serving) {
    return serving->remote->connection.is_open;
}

/* For so many ticks after a change, a client may take the actor to be moving still. */
static inline uint32_t onr_longest_glide_of(const onr_serving *serving,
                                            const onr_replica *replica) {
    return onr_history_window(onr_class_of(replica), serving->commit->window,
                              serving->work->tick_rate);
}

/* Empties the worker's message, and returns it. */
static inline onr_writer *onr_new_message(const onr_serving *serving) {
    onr_writer_rewind(&serving->worker->message, 0);
    return &serving->worker->message;
}

/* These drop the client when memory runs out. */

void onr_emit_bytes(onr_serving *serving, const uint8_t *bytes, size_t size, onr_urgency urgency);

/* The worker's message. */
void onr_emit(onr_serving *serving, onr_urgency urgency);

/* Dates what follows, if the client wants that. Overwrites the worker's message. */
void onr_emit_date(onr_serving *serving, uint64_t tick);

/* Returns whether it was the last, after which the transfer is gone. */
bool onr_emit_part(onr_serving *serving, onr_transfer *transfer);

#endif

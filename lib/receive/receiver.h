/* A client's replication: decodes the server's messages and frames as they arrive, and queues what
 * they change, to be applied as the game polls. */
#ifndef ONR_REPLICATE_RECEIVER_H
#define ONR_REPLICATE_RECEIVER_H

#include "actors/mirror.h"
#include "codec/coder.h"
#include "codec/history.h"
#include "connection/connection.h"

/* One slot's actor as far as it has arrived, which is ahead of what the game has polled. */
typedef struct onr_arrival {
    onrep_actor handle;
    const onr_class *type;
    onr_history history;
    uint64_t anchor_tick;
    struct onr_update *waiting; /* its last update, while a newer one may replace it */
    onr_jumps jumps;
    uint32_t slot, view;
    bool is_away;
    onr_blob *blobs[];
} onr_arrival;

/* A frame that arrived, by which a later one's short tick can be placed. */
typedef struct onr_landmark {
    uint64_t packet, tick;
} onr_landmark;

typedef struct onr_receiver {
    onr_workspace *work;
    onr_connection connection;
    onr_coder *coder;
    onrep_peer peer;
    ONR_VECTOR(onr_arrival *) slots;
    uint32_t window;
    uint64_t stream_tick;
    uint64_t message_count;
    onr_landmark newest, recent, older;
    onr_writer transfer;
    onr_task *first_despawn; /* of those that the present datagram brought */

    uint64_t predictions, receipts; /* asked for, and polled */
    ONR_QUEUE(struct onr_stand_in) stand_ins;
    uint64_t ready_count;       /* of this client's changes of readiness */
    uint64_t level_ready_count; /* as it stood once the present level was loaded */
} onr_receiver;

/* Close it even if this fails for want of memory. */
bool onr_receiver_open(onr_receiver *receiver, onr_workspace *work);

/* After the events have closed. */
void onr_receiver_close(onr_receiver *receiver);

/* Takes a message after its kind. One that is malformed drops the connection. */
void onr_receive_message(onr_receiver *receiver, onr_kind kind, onr_reader *reader);

/* Takes what follows a payload's calls. False unless all of it is stored. */
bool onr_receive_frame(onr_receiver *receiver, uint64_t packet, onr_reader *reader);

/* Overwrites the lanes of the fields that an absolute record has. */
void onr_get_absolute(onr_reader *reader, const onr_class *type, uint32_t *lanes);

static inline onr_arrival *onr_arrival_at(const onr_receiver *receiver, uint64_t slot) {
    return slot < receiver->slots.count ? receiver->slots.items[slot] : NULL;
}

/* Copies the arrival's newest lanes to the workspace's, to be changed there. */
uint32_t *onr_newest_lanes(const onr_receiver *receiver, const onr_arrival *arrival);

/* Stores the lanes of a tick, and queues an update if they are news. False if it is too old. */
bool onr_store_lanes(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                     const uint32_t *lanes);

#endif

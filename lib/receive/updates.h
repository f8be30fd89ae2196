/* What has arrived at a client and waits to be polled. A function that runs out of memory leaves a
 * fault. */
#ifndef ONR_RECEIVE_UPDATES_H
#define ONR_RECEIVE_UPDATES_H

#include "receive/receiver.h"
#include "wire/receipt.h"

typedef struct onr_change {
    enum { ONR_CHANGE_SPAWN, ONR_CHANGE_ANCHOR, ONR_CHANGE_STATE } type;
    onr_standing standing; /* unless only the state changed */
    uint64_t spawn_tick;
    uint64_t call; /* of this client, that caused the spawn; or 0 */
    bool is_new, has_teleported;
    bool is_recorded; /* a recording spawns placed actors like any other */
} onr_change;

/* Both take the arrival's newest state. */
void onr_queue_change(onr_receiver *receiver, onr_arrival *arrival, const onr_change *change);
void onr_queue_update(onr_receiver *receiver, onr_arrival *arrival);

/* Stores the lanes of a tick, and queues an update if they are news. False if it is too old. */
bool onr_store_lanes(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                     const uint32_t *lanes);

/* No later state replaces what is queued for the arrival. */
void onr_seal_update(onr_arrival *arrival);

/* Queues the ending, and empties the slot unless the actor is kept. */
void onr_end_arrival(onr_receiver *receiver, onr_arrival *arrival, onr_ending ending);

void onr_queue_receipt(onr_receiver *receiver, onr_receipt receipt);

/* The actor's streamed fields have arrived as they stood after so many receipts. */
void onr_queue_streamed_receipts(onr_receiver *receiver, const onr_arrival *arrival,
                                 uint64_t count);

void onr_queue_synced(onr_receiver *receiver, uint64_t ready_count);

/* When the connection has ended, and no receipt will come. */
void onr_end_all_predictions(onr_receiver *receiver);

#endif

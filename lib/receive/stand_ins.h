/* Predicted spawns: a client's local actors that wait to be replaced by the server's. */
#ifndef ONR_REPLICATE_STAND_INS_H
#define ONR_REPLICATE_STAND_INS_H

#include "receive/receiver.h"

typedef struct onr_stand_in {
    onrep_actor actor;
    uint64_t call;       /* the number of the RPC that is to spawn the real one */
    uint64_t prediction; /* whose receipt ends the wait */
} onr_stand_in;

/* Destroys the oldest stand-in that `actor` answers, hands its view over, and returns its handle.
 */
onrep_actor onr_replace_stand_in(onr_receiver *receiver, onr_actor *actor, uint64_t call);

/* Destroys those whose predictions are numbered up to `last`. */
void onr_end_stand_ins(onr_receiver *receiver, uint64_t last);

#endif

/* Predicted spawns: a client's local actors that wait to be replaced by the server's. */
#ifndef ONR_RECEIVE_STAND_INS_H
#define ONR_RECEIVE_STAND_INS_H

#include "receive/receiver.h"

/* Destroys the oldest stand-in that `actor` answers, hands its view over, and returns its handle.
 */
onrep_actor onr_replace_stand_in(onr_receiver *receiver, onr_actor *actor, uint64_t call);

/* Destroys those whose predictions are numbered up to `last`. */
void onr_end_stand_ins(onr_receiver *receiver, uint64_t last);

#endif

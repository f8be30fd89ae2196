/* A server's calls, from the moment that they are made until they are in each client's stream,
 * behind the state that they need. */
#ifndef ONR_REPLICATE_OUTBOX_H
#define ONR_REPLICATE_OUTBOX_H

#include "replicate/sender.h"

/* Numbers a new call, and decides whether it must wait for the end of the tick. */
void onr_begin_call(onr_sender *sender, onr_call *call, bool is_within_tick);

/* Returns ONREP_OK, ONREP_ERROR_BUSY or ONREP_ERROR_MEMORY. */
onrep_result onr_call_one(onr_sender *sender, onr_remote *remote, onr_call *call);

/* False when memory runs out, and then nobody gets the call. */
bool onr_call_all(onr_sender *sender, onr_call *call);

/* The replica has become relevant to the remote, in the tick of these calls. */
void onr_add_waiting_multicasts(onr_sender *sender, onr_remote *remote, const onr_replica *replica);

/* Once sight is settled: for peers that lost sight of an actor, and regained it, in this tick. */
void onr_add_withheld_multicasts(onr_sender *sender);

bool onr_has_call_on(const onr_remote *remote, const onr_actor *actor);

/* At the end of a tick, once the state is committed: no call waits for that any more. */
void onr_release_waiting_calls(onr_sender *sender);

/* Sends the calls that need not wait. */
void onr_flush_outbox(onr_sender *sender, onr_remote *remote);

/* Answers the tick's requests for receipts, each behind its actor's state. */
void onr_send_receipts(onr_sender *sender, onr_remote *remote);

/* All that waits to reach the client, or to be acknowledged. */
size_t onr_queued_bytes(const onr_remote *remote);
void onr_drop_if_too_slow(const onr_sender *sender, onr_remote *remote);

void onr_close_outbox(onr_sender *sender, onr_remote *remote);

#endif

/* A server's calls and receipts, from the moment that they are made until they are bound to each
 * client's slots. */
#ifndef ONR_SEND_CALLS_H
#define ONR_SEND_CALLS_H

#include "send/state.h"

/* Returns ONREP_OK, ONREP_ERROR_BUSY or ONREP_ERROR_MEMORY. */
onrep_result onr_call_one(onr_sender *sender, onr_remote *remote, onr_call *call,
                          bool is_within_tick);

/* `skipped` may be null. False when memory runs out, and then nobody gets the call. */
bool onr_call_all(onr_sender *sender, onr_call *call, onrep_peer skipped, bool is_within_tick);

/* The actor has come into the client's sight, in the tick of these calls. */
void onr_add_waiting_multicasts(onr_sender *sender, onr_remote *remote, const onr_served *served);

/* Once sight is settled: shows the clients that are still joining the actors of their calls. */
void onr_show_called_actors(onr_sender *sender);

/* Then, for peers that lost sight of an actor, and regained it, in this tick. */
void onr_add_withheld_multicasts(onr_sender *sender);

/* Once the tick is committed: no call waits for that any more. */
void onr_release_waiting_calls(onr_sender *sender);

/* Then, for each client: binds the calls that need not wait, and the tick's requests for receipts.
 */
void onr_bind_tick(onr_sender *sender, onr_remote *remote);

#endif

/* The game's no to an RPC: validators, onrep_refuse_call, and telling the caller. */
#ifndef ONR_SESSION_REFUSALS_H
#define ONR_SESSION_REFUSALS_H

#include "session/context.h"
#include "wire/requests.h"

/* Runs the RPC's validator, if it has one, and returns whether the call may go on. */
bool onr_validate(onr_context *context, const onr_rpc *rpc, const onrep_event *event);

/* The same for an ONREP_EVENT_WRITE and its class's validator. */
bool onr_validate_write(onr_context *context, const onrep_event *event);

/* Runs a handler outside the queue, and returns false if it refused the call. */
bool onr_handle_at_once(onr_context *context, const onr_rpc *rpc, const onrep_event *event);

/* Warns of a write, or counts and warns of a call, that this machine turns down with
 * ONREP_ERROR_REFUSED or ONREP_ERROR_RATE and, if it is a player's reliable Server RPC, tells that
 * player. */
void onr_turn_down(onr_context *context, const onrep_event *event, onrep_result code,
                   const char *why);

/* Whether its caller hears of a refusal. */
static inline bool onr_is_answered(const onr_rpc *rpc) {
    return rpc->desc->kind == ONREP_RPC_SERVER && onr_is_reliable(rpc);
}

/* Queues the event for this machine's own player. False when memory runs out. */
bool onr_post_refusal(onr_registry *registry, onrep_peer caller, const onr_refusal *refusal);

#endif

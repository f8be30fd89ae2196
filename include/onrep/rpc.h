/// @file
/// Calling RPCs, and showing their result before the server answers.
#ifndef ONREP_RPC_H
#define ONREP_RPC_H

#include "base.h"

ONREP_BEGIN

/// The limits of RPCs. That of a reliable one is onrep_world_desc::max_rpc_bytes.
enum onrep_rpc_limit {
    ONREP_MAX_UNRELIABLE_BYTES = 1024 ///< The argument bytes in use in an unreliable RPC.
};

/// Calls RPC number `rpc` of the actor's class, with a copy of the struct at `args`, which is NULL
/// for an RPC without arguments. Where it runs follows from its kind and this machine's role. If it
/// runs here and has a handler, it has run when this returns; without one it is queued as an event.
/// A call that cannot be delivered returns the reason, and runs nowhere.
ONREP_API onrep_result onrep_call(onrep_world *world, onrep_actor actor, uint32_t rpc,
                                  const void *args);

/// Calls a Multicast for one peer alone, on the server. It runs here only if that peer is local.
/// `args` is NULL if it has no arguments.
ONREP_API onrep_result onrep_call_peer(onrep_world *world, onrep_actor actor, uint32_t rpc,
                                       const void *args, onrep_peer peer);

/// Refuses the RPC or the ONREP_EVENT_WRITE that was just polled, or that the calling validator or
/// handler is judging. `text` may be NULL. The caller of a reliable Server RPC gets it, in
/// ONREP_EVENT_CALL_REFUSED, so keep secrets out of it.
ONREP_API onrep_result onrep_refuse_call(onrep_world *world, const char *text);

/// Returns an actor's state for a predicted write, which belongs to the reliable Server RPC that
/// this client has just called: `actor` is that RPC's actor, or one among its arguments. Fields
/// that change fire OnRep, and keep the predicted value until the server's state from after that
/// RPC has arrived. Returns NULL on the Authority, if another call, a poll or a tick came since,
/// and during the actor's last OnReps before it despawns or is torn off.
ONREP_API void *onrep_predict(onrep_world *world, onrep_actor actor);

ONREP_END
#endif

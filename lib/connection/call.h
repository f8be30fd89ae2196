/* An RPC on its way: encoded once, however many peers it goes to. */
#ifndef ONR_CONNECTION_CALL_H
#define ONR_CONNECTION_CALL_H

#include "connection/workspace.h"

typedef struct onr_call {
    uint32_t holders;
    uint32_t size; /* of `bytes`, which are the whole message */
    const uint8_t *bytes;
    const onr_rpc *rpc; /* NULL for a note, which travels as an unreliable call does */
    onr_time time;
    uint32_t actor_count;
    onr_actor *actors[]; /* held: its own, then those among its arguments */
} onr_call;

static inline bool onr_is_reliable(const onr_rpc *rpc) {
    return !(rpc->desc->flags & ONREP_UNRELIABLE);
}

static inline bool onr_waits_for_ready(const onr_rpc *rpc) {
    return onr_is_reliable(rpc) && rpc->desc->kind == ONREP_RPC_CLIENT;
}

/* Fails with a message that names the argument that may not be sent. */
onrep_result onr_check_args(onr_workspace *work, const onr_class *type, const onr_rpc *rpc,
                            const void *args, onrep_error *error);

/* The same for a call to a server whose schema differs, which may also lack the RPC. */
onrep_result onr_check_translation(onr_workspace *work, const onr_class *type, const onr_rpc *rpc,
                                   const void *args, onrep_error *error);

/* Takes checked arguments, and for ONREP_TIMED the moment that the caller draws. NULL when memory
 * runs out. */
onr_call *onr_call_create(onr_workspace *work, onr_actor *actor, const onr_rpc *rpc,
                          const void *args, uint64_t view_stamp);

/* Makes one of the workspace's message. */
onr_call *onr_note_create(onr_workspace *work);

void onr_call_release(onr_workspace *work, onr_call *call);

/* The class's RPC that the other side means by this index, or NULL. */
const onr_rpc *onr_rpc_from_wire(const onr_workspace *work, const onr_class *type, uint64_t index);

/* Reads arguments into a zeroed struct. Returns NULL, or the argument that is malformed or invalid.
 */
const onr_field *onr_get_args(onr_workspace *work, const onr_rpc *rpc, onr_reader *reader,
                              void *args);

/* The RPC event of a call, without its arguments. */
onrep_event onr_call_event(const onr_call *call);

/* Counts a call as sent, in the statistics and in a connection's part of the profile. */
void onr_count_call(onr_workspace *work, onr_tally *tally, const onr_call *call);

/* Counts an RPC as dropped, and warns. `about` is its event, with as much as is known. */
void onr_warn_of_call(onr_registry *registry, onrep_event about, onrep_result code,
                      const char *why);

#endif

/* The other end of a connection as a source of calls, and the limits on what it may bring. */
#ifndef ONR_SESSION_CALLER_H
#define ONR_SESSION_CALLER_H

#include "session/context.h"

/* What one connection has done with one RPC. */
typedef struct onr_rpc_limiter {
    uint64_t newest_packet; /* that brought an unreliable call of it */
    double busy_until;      /* when its calls so far would end, at its max_per_second */
} onr_rpc_limiter;

typedef struct onr_caller {
    onr_context *context;
    onr_connection *connection;
    onr_controller *player;     /* NULL on a client, whose caller is its server */
    onr_receiver *receiver;     /* on a client: what that has queued counts too */
    onr_rpc_limiter *limiters;  /* for the RPCs that need one; NULL until the first call */
    size_t unpolled_bytes;      /* of the calls and requests that wait */
    uint64_t reliable_calls;    /* that have run or been dropped */
    uint64_t arrived_calls;     /* the reliable ones so far */
    uint64_t call_after_writes; /* the last that owner-written samples came ahead of */
    uint64_t waiting_round;     /* the poll in which its tasks wait for the steps */
    bool is_cut_off;     /* it was kicked, or a reliable call was lost: no later one may run */
    double busy_until;   /* when its calls so far would end, at the rate that it is allowed */
    double warned_until; /* likewise, the warnings of calls that were over that rate */
} onr_caller;

/* False, after dropping the connection, when memory runs out. */
bool onr_open_limiters(onr_caller *caller);
void onr_close_caller(onr_caller *caller);

/* The player's handle, or 0 for a server. */
static inline onrep_peer onr_caller_handle(const onr_caller *caller) {
    return caller->player ? caller->player->remote.watcher.viewer.peer.handle : 0;
}

/* Whether the connection is within its limits. If not, its reliable messages wait at their sender.
 */
bool onr_caller_has_room(const onr_caller *caller);

/* Counts against a player's receive_rpcs_per_second. */
void onr_charge_calls(onr_caller *caller, uint32_t calls);

/* Returns memory for a task, which counts against the limits, or NULL after dropping the
 * connection. */
void *onr_alloc_task(onr_caller *caller, size_t size);
void onr_free_task(onr_caller *caller, void *task, size_t size);

/* If the caller's tasks wait, puts this one off until the next poll, and returns true. */
bool onr_put_off(onr_caller *caller, onr_task *task);

/* Counts an unreliable call for which there was no room, and warns unless that happens all the
 * time. */
void onr_drop_for_rate(onr_caller *caller);

#endif

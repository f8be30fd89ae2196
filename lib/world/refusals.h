/* The game's no to an RPC: validators, onrep_refuse_call, and telling the caller. */
#ifndef ONR_WORLD_REFUSALS_H
#define ONR_WORLD_REFUSALS_H

#include "world/world.h"

/* Runs the RPC's validator, if it has one, and returns whether the call may go on. */
bool onr_validate(onrep_world *world, const onr_rpc *rpc, const onrep_event *event);

/* Runs a handler outside the queue, and returns false if it refused the call. */
bool onr_handle_at_once(onrep_world *world, const onr_rpc *rpc, const onrep_event *event);

/* Counts and warns of a call that this machine turns down with ONREP_ERROR_REFUSED or
 * ONREP_ERROR_RATE and, if it is a player's reliable Server RPC, tells that player. */
void onr_turn_down(onrep_world *world, const onrep_event *event, onrep_result code,
                   const char *why);

/* On a client: takes ONR_REFUSAL after its kind. */
void onr_take_refusal(onrep_world *world, onr_reader *reader);

#endif

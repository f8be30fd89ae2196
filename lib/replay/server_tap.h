/* Tells a server's recorders of each tick that it commits, and of its calls. */
#ifndef ONR_REPLAY_SERVER_TAP_H
#define ONR_REPLAY_SERVER_TAP_H

#include "replay/recorder.h"
#include "send/state.h"

/* After the tick's captures, while the actors that it ended still have their observers. */
void onr_record_server_tick(onr_recorder *recorder, onr_sender *sender);

/* Whom a call is for: one peer, or else all but the one that is skipped, if any. */
typedef struct onr_call_audience {
    onrep_peer only, skipped;
    bool is_between_ticks;
} onr_call_audience;

void onr_record_server_call(onr_recorder *recorder, const onr_sender *sender,
                            const onr_actor *actor, const onr_rpc *rpc, const void *args,
                            onr_call_audience audience);

#endif

/* Owner-written fields in the stream: the samples that go ahead of a player's reliable calls, and
 * the server's moves. */
#ifndef ONR_SESSION_WRITES_H
#define ONR_SESSION_WRITES_H

#include "session/caller.h"

/* On a server, after the kind: an ONR_NOTE or an ONR_MOVE. */
void onr_take_written(onr_caller *caller, onr_kind kind, onr_reader *reader);

/* On a client: a whole ONR_MOVE, which is applied as the game polls. */
void onr_queue_move(onr_caller *caller, const uint8_t *bytes, size_t size);

/* Before a player's next reliable call, which arrived at `time`: brings its actors up to what it
 * had written by then. If only the steps can judge that, the caller's tasks wait. */
void onr_catch_up_writes(onr_caller *caller, double time);

#endif

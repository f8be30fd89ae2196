/* A server's replication, as the layers above use it. A tick is committed once, and each client is
 * then served from what nobody changes. docs/architecture.md follows a write and an RPC through it.
 */
#ifndef ONR_SEND_SENDER_H
#define ONR_SEND_SENDER_H

#include "send/state.h"

/* Takes a zeroed one. Close it even if this fails for want of memory. */
bool onr_sender_open(onr_sender *sender, onr_workspace *work, uint32_t axes);

/* After the registry has closed. */
void onr_sender_close(onr_sender *sender);

/* Drops the client when memory runs out. */
void onr_add_remote(onr_sender *sender, onr_remote *remote);

/* Frees all that the remote holds, whether or not it was added. Not while a tick is ending. */
void onr_remove_remote(onr_sender *sender, onr_remote *remote);

/* Takes what a client says of itself, and decides whether it counts as ready. */
void onr_set_readiness(onr_sender *sender, onr_remote *remote, bool wants_to_play,
                       uint64_t level_hash);

/* The client's RPC with this number has spawned the actor, and the client may have predicted it. */
void onr_note_caller(onr_sender *sender, onr_actor *actor, onrep_peer caller, uint64_t call);

/* Between the two halves of the registry's end of a tick. */
void onr_sender_end_tick(onr_sender *sender);

/* A hint, before the game's thread takes in a datagram. */
void onr_expect_acks(onr_sender *sender);

/* Makes one pass over the remote's link. */
void onr_send_to(onr_sender *sender, onr_remote *remote);

/* Right after the end of a tick, before a goodbye: puts the client's calls in its stream and, with
 * `is_thorough`, all the state that it still lacks. */
void onr_send_last_words(onr_sender *sender, onr_remote *remote, bool is_thorough);

#endif

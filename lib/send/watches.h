/* The start and the end of a client's watch, and what it is told of the level. All of it goes
 * through the client's notices. A function that runs out of memory drops the client. */
#ifndef ONR_SEND_WATCHES_H
#define ONR_SEND_WATCHES_H

#include "send/state.h"

void onr_start_watch(onr_sender *sender, onr_remote *remote);
void onr_stop_watch(onr_sender *sender, onr_remote *remote);

/* A placed actor has ended, and the client will get no despawn for it. */
void onr_note_gone_rank(onr_sender *sender, onr_remote *remote, uint32_t rank);

/* Tells every client of those. */
void onr_tell_of_gone(onr_sender *sender);

/* At the end of a tick: tells a client once that the server's level is not its own. */
void onr_tell_of_other_level(onr_sender *sender, onr_remote *remote);

#endif

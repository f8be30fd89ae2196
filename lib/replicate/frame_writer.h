/* Frames: one tick's records for one client, in as many payloads as they need. */
#ifndef ONR_REPLICATE_FRAME_WRITER_H
#define ONR_REPLICATE_FRAME_WRITER_H

#include "replicate/sender.h"

/* Fills in the sender's `short_gaps`. */
void onr_spell_short_gaps(onr_sender *sender);

/* Makes the link's pass, with a frame if this tick has had none. */
void onr_send_frame(onr_sender *sender, onr_remote *remote);

void onr_frame_delivered(onr_remote *remote, uint64_t packet);

#endif

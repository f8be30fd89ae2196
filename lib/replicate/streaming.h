/* Streamed fields, which go in chunks between a client's other messages, one actor at a time. */
#ifndef ONR_REPLICATE_STREAMING_H
#define ONR_REPLICATE_STREAMING_H

#include "replicate/sender.h"

/* The client is to get the field as it stands now, whenever its turn comes. */
void onr_owe_blob(onr_heap *heap, onr_slot *slot, const onr_field *field);

/* Sends one more chunk, if there is anything to send. */
void onr_feed_streaming(onr_sender *sender, onr_remote *remote);

/* Sends at once all that the slot is owed. */
void onr_finish_streaming(onr_sender *sender, onr_remote *remote, uint32_t index);

#endif

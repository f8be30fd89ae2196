/* State in the reliable stream, which never waits for a frame: spawns, anchors, refreshes and
 * despawns. All of it is of the committed tick. */
#ifndef ONR_REPLICATE_SNAPSHOTS_H
#define ONR_REPLICATE_SNAPSHOTS_H

#include "replicate/sender.h"

/* Sends the slot's spawn or anchor, if it needs one. */
void onr_send_anchor(onr_sender *sender, onr_remote *remote, uint32_t index);

/* Sees to it that the client has the actor's committed state before the stream's next message. */
void onr_freshen(onr_sender *sender, onr_remote *remote, uint32_t index);

/* The same with its streamed fields, as before a despawn. */
void onr_freshen_wholly(onr_sender *sender, onr_remote *remote, uint32_t index);

void onr_send_despawn(onr_sender *sender, onr_remote *remote, uint32_t index, onr_ending ending);

/* Sends queued spawns, anchors and streamed fields for as long as the link is hungry, and `synced`
 * when it is due. */
void onr_feed(onr_sender *sender, onr_remote *remote);

/* The inline fields of the slot's view that changed after `since`, as a frame's absolute record.
 * A `profiler`, unless NULL, gets the bits of each. */
void onr_put_absolute(onr_writer *writer, const onr_slot *slot, uint64_t since,
                      onr_profiler *profiler);

/* A bit that says whether `version` differs from what the client has; if so, the difference. */
void onr_put_blob_change(onr_workspace *work, onr_writer *writer, onr_slot *slot,
                         const onr_field *field, onr_blob *version);

#endif

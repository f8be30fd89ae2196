/* A slot's turns in the reliable stream: spawns, anchors, refreshes, streamed fields and despawns.
 * A turn adds about one part at most. What is longer takes several, and others can go in between.
 */
#ifndef ONR_SEND_SNAPSHOTS_H
#define ONR_SEND_SNAPSHOTS_H

#include "send/serving.h"

/* A bit for each kind of traffic in which the slot has something to send now. */
uint32_t onr_kinds_of_slot(const onr_serving *serving, uint32_t index);

/* One turn, for one of those kinds. */
void onr_take_slot_turn(onr_serving *serving, uint32_t index, onr_traffic_kind kind);

/* One turn towards the client having the slot's state of `tick` or later, but for its streamed
 * fields, before the stream's next message. Returns whether it will. */
bool onr_freshen(onr_serving *serving, uint32_t index, uint64_t tick);

/* The client is about to own the actor. If that stops the fields that it will write, it first gets
 * their last values, so that it goes on from those and not from before a lost record. */
void onr_prepare_handover(onr_serving *serving, uint32_t index);

/* The slot's state in the committed tick, with the inline fields that the client may lack. The
 * slot is not hidden. */
onr_snapshot onr_describe_slot(const onr_workspace *work, const onr_remote *remote, uint32_t index,
                               uint64_t tick, onr_field_set room);

#endif

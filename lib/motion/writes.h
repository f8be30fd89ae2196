/* Owner-written fields on their way: sampled on the owner whenever it sends, and kept by the server
 * with the times at which they were captured. */
#ifndef ONR_MOTION_WRITES_H
#define ONR_MOTION_WRITES_H

#include "motion/samples.h"

enum { ONR_WRITE_NUMBER_ORDER = 12 };

/* The owner's side, for any actor of the local player's. What was written before a tick is dated by
 * its frame, and what was written within it by the tick. A host sends nothing but keeps the sample.
 */
void onr_see_frames_write(onr_motion *motion, onr_actor *actor);
void onr_see_ticks_write(onr_motion *motion, onr_actor *actor);
void onr_send_write(onr_motion *motion, onr_actor *actor);
void onr_take_write_ack(const onr_actor *actor, onr_reader *reader);

/* Puts the latest values in the stream, for a reliable call to follow. */
void onr_stream_write(onr_motion *motion, onr_actor *actor);

/* The server's side. Returns the note's sample if it is whole, a later one if it is lost, or NULL.
 */
onr_write *onr_take_write(onr_motion *motion, onr_actor *actor, onr_reader *reader,
                          bool is_streamed);

/* At the end of a server's tick, which tells clients of a new owner. */
void onr_note_tenure(onr_motion *motion, onr_actor *actor);

void onr_send_write_ack(onr_motion *motion, const onr_actor *actor, onr_controller *controller);

#endif

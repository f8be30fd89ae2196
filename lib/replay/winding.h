/* Reads a reel up to a tick, and shows nothing on the way. */
#ifndef ONR_REPLAY_WINDING_H
#define ONR_REPLAY_WINDING_H

#include "replay/entries.h"
#include "replay/reel.h"

/* Leaves the reader with the cast of the keyframe at the cursor, or with an error. */
void onr_read_keyframe(onr_entry_reader *reader, const onr_reel *reel, onr_reel_cursor *cursor);

/* Leaves the reader with the cast of that tick, or with an error. Returns the place after it. */
onr_reel_cursor onr_wind_to(onr_entry_reader *reader, const onr_reel *reel, uint64_t tick);

#endif

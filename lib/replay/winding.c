/* Applies a keyframe and the deltas after it to a cast. */
#include "replay/winding.h"

static void read_part_silently(onr_entry_reader *reader, const onr_read_part *part) {
    onr_begin_entries(reader, part->body, part->tick);
    for (onr_entry entry; onr_next_entry(reader, &entry);) {
    }
}

void onr_read_keyframe(onr_entry_reader *reader, const onr_reel *reel, onr_reel_cursor *cursor) {
    onr_read_part part;
    onr_clear_cast(&reader->cast);
    if (onr_next_reel_part(reel, cursor, &part)) read_part_silently(reader, &part);
    onr_forget_steps(&reader->cast);
}

onr_reel_cursor onr_wind_to(onr_entry_reader *reader, const onr_reel *reel, uint64_t tick) {
    onr_reel_cursor cursor = onr_find_keyframe(reel, tick);
    onr_read_part part;
    reader->cast.work = 0;
    onr_read_keyframe(reader, reel, &cursor);
    for (onr_reel_cursor next = cursor; reader->error.code == ONREP_OK &&
                                        onr_next_reel_part(reel, &next, &part) && part.tick <= tick;
         cursor = next)
        read_part_silently(reader, &part);
    return cursor;
}

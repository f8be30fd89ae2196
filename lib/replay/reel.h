/* A recording as it has been fed: its checked parts, cut at the keyframes, and its markers. */
#ifndef ONR_REPLAY_REEL_H
#define ONR_REPLAY_REEL_H

#include "base/vector.h"
#include "replay/parts.h"

/* A keyframe, and the deltas up to the next. */
typedef struct onr_segment {
    uint64_t tick;
    bool follows; /* its keyframe is where the segment before has led */
    ONR_VECTOR(uint8_t) bytes;
} onr_segment;

typedef struct onr_marker {
    uint64_t tick;
    char *text;
} onr_marker;

/* Takes the header, whose schema is gone afterwards. Leaves an error if it refuses. */
typedef bool onr_header_fn(void *context, const onr_file_header *header, onrep_error *error);

/* Set the first three members, and leave the rest zero. */
typedef struct onr_reel {
    onr_heap *heap;
    onr_header_fn *take_header;
    void *context;
    bool has_header;
    ONR_VECTOR(uint8_t) waiting; /* the start of a part that is not whole yet */
    ONR_VECTOR(onr_segment) segments;
    ONR_VECTOR(onr_marker) markers;
    uint64_t last_tick;
    uint64_t taken_bytes;
    onrep_error error; /* once it has one, it takes no more */
} onr_reel;

/* Returns the code of the reel's error. */
onrep_result onr_feed_reel(onr_reel *reel, const uint8_t *bytes, uint64_t size);
void onr_release_reel(onr_reel *reel);

/* A place between two parts. */
typedef struct onr_reel_cursor {
    uint32_t segment;
    size_t offset;
    uint64_t tick; /* of the part before */
} onr_reel_cursor;

/* Just before the last keyframe that is not after the tick, or else the first. There is one. */
onr_reel_cursor onr_find_keyframe(const onr_reel *reel, uint64_t tick);

/* Moves past the next part, which lasts until the next feeding. False at the end. A keyframe that
 * does not follow from the part before is given as a restart. */
bool onr_next_reel_part(const onr_reel *reel, onr_reel_cursor *cursor, onr_read_part *part);

#endif

/* The parts of a recording that follow its header.
 *
 *   part = 2 * size + is_dated:number  body  check:32
 *   body = gap:g0 entry...  |  kind:number tick:number (entry... | text)
 *
 * The check depends on the part's tick, so a delta fails it if one before it is missing. */
#ifndef ONR_REPLAY_PARTS_H
#define ONR_REPLAY_PARTS_H

#include "save/file.h"

#define ONR_MAX_PART_BYTES (ONR_MAX_BLOCK_BYTES / 2)

typedef enum onr_part_type {
    ONR_PART_KEYFRAME, /* repeats what the deltas before it have led to */
    ONR_PART_RESTART,  /* a keyframe that follows from nothing */
    ONR_PART_MARKER,
    ONR_PART_DELTA
} onr_part_type;

/* Empties `body`, and starts it. `last_tick` is that of the last delta or keyframe. */
void onr_begin_part(onr_writer *body, onr_part_type type, uint64_t tick, uint64_t last_tick);

/* Appends the part to `out`, or nothing if memory runs out, and then returns false. */
bool onr_append_part(onr_writer *out, const onr_writer *body, onr_part_type type, uint64_t tick);

typedef struct onr_read_part {
    onr_part_type type;
    uint64_t tick;
    onr_reader body; /* at its entries or its text */
} onr_read_part;

/* Takes a part from `file`, unless it is cut short. With `is_checked` its check must be right. */
onr_wholeness onr_cut_part(onr_reader *file, uint64_t last_tick, bool is_checked,
                           onr_read_part *part);

#endif

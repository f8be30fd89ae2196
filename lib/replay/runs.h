/* Lanes at their full width, where they differ from an earlier version: those of a spawn, a blob,
 * an argument or an element.
 *
 *   runs  = (gap:g2 length:g1 lane...)... 0:g2
 *   blob  = count:g3 runs
 *   edits = (1:1 gap:number (0:1 | 1:1 runs))... 0:1 */
#ifndef ONR_REPLAY_RUNS_H
#define ONR_REPLAY_RUNS_H

#include "replay/cast.h"

/* The widths of some lanes: `head` of `lanes` once, and then the next `period` over and over. */
typedef struct onr_shape {
    const onr_lane *lanes;
    uint32_t head, period;
} onr_shape;

static inline onr_shape onr_inline_shape(const onr_layout *layout) {
    return (onr_shape){layout->lanes, layout->lane_count, 1};
}

void onr_put_runs(onr_writer *writer, onr_shape shape, onr_source before, onr_source after);

/* Changes `count` lanes in place. `lane_bits`, unless NULL, gets the bits of each added. */
void onr_get_runs(onr_reader *reader, onr_shape shape, uint32_t *lanes, uint32_t count,
                  uint64_t *lane_bits);

/* Any field but a collection. The reader leaves it in the cast's scratch. */
void onr_put_field_lanes(onr_writer *writer, onr_cast *cast, const onr_field *field,
                         onr_source before, onr_source after);
onr_source onr_get_field_lanes(onr_reader *reader, onr_cast *cast, const onr_field *field,
                               onr_source before);

void onr_put_element_edits(onr_writer *writer, onr_cast *cast, const onr_field *field,
                           const onr_blob *before, const onr_blob *after);

/* Stops early once the cast is over a limit. False when memory runs out. */
bool onr_get_element_edits(onr_reader *reader, onr_cast *cast, const onr_field *field,
                           onr_blob **elements);

#endif

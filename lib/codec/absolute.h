/* Values that stand alone, for the reliable stream and for RPCs. A reader fails on anything
 * malformed, a lane above its `max` included. */
#ifndef ONR_CODEC_ABSOLUTE_H
#define ONR_CODEC_ABSOLUTE_H

#include "base/bits.h"
#include "schema/schema.h"

/* Any value below 2^53. Null takes one bit; a small low 24 bits and a small rest take few. */
void onr_put_handle(onr_writer *writer, uint64_t handle);
uint64_t onr_get_handle(onr_reader *reader);

/* An inline field, from or to its own first lane. */
void onr_put_lanes(onr_writer *writer, const onr_field *field, const uint32_t *lanes);
void onr_get_lanes(onr_reader *reader, const onr_field *field, uint32_t *lanes);

/* A blob field as its difference from `base`, which both sides hold; NULL is an empty one. One
 * changed element costs about that element, and so does an insert or a removal in a keyed array. */
void onr_put_blob(onr_writer *writer, const onr_field *field, const onr_blob *base,
                  const uint32_t *lanes, uint32_t count);

/* Writes the lanes to `scratch`, which has room for `lane_count`, and returns how many there are.
 * Takes time in proportion to the input and the result. */
uint32_t onr_get_blob(onr_reader *reader, const onr_field *field, const onr_blob *base,
                      uint32_t *scratch);

/* No blob of this many lanes takes more bytes, nor does an inline field. */
static inline size_t onr_coded_bytes_bound(size_t lanes) {
    return 6 * lanes + 16;
}

#endif

/* One record, in a given book.
 *
 *   record = group...                                    up to 48 lanes
 *          | (golomb(groups skipped + 1) group)... golomb(0)
 *   group  = pattern (symbol extra-bits)...              for each lane in the pattern
 *
 * A lane that a condition can filter out has no effect on the bits unless it is in the pattern, so
 * the two sides need not agree on its history. */
#ifndef ONR_CODEC_RECORD_H
#define ONR_CODEC_RECORD_H

#include "codec/book.h"

/* Up to ONR_GROUP_LANES lanes, set against their predictions. */
typedef struct onr_group {
    uint32_t pattern; /* a bit for each lane whose residual is not 0 */
    uint32_t moved;   /* and for each that differs between the baselines */
    uint32_t residuals[ONR_GROUP_LANES];
} onr_group;

void onr_compare_group(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                       uint32_t index, onr_group *group);

/* `filter` has a bit for each lane, or is NULL for all: a lane without its bit is written as if it
 * were as predicted, so nothing of it shows. A lane that is the same in `newer` and `older` is
 * predicted to stay. */
void onr_put_record(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                    const uint8_t *filter, onr_writer *writer);
void onr_count_lane_bits(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                         const uint8_t *filter, uint32_t *lane_bits);
void onr_get_record(const onr_book *book, const onr_lane *shape, const onr_basis *basis,
                    onr_reader *reader, uint32_t *lanes);

#endif

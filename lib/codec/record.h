/* One record, in a given book. coder.h describes the arguments.
 *
 *   record = group...                                    up to 24 lanes
 *          | (golomb(groups skipped + 1) group)... golomb(0)
 *   group  = pattern (symbol extra-bits)...              for each lane in the pattern
 *
 * A lane outside the pattern has no effect on the bits, so the two sides need not agree on the
 * history of a lane that is filtered out. */
#ifndef ONR_CODEC_RECORD_H
#define ONR_CODEC_RECORD_H

#include "codec/book.h"
#include "codec/coder.h"

/* Fills in the residuals of the group that starts at lane `first`, and returns its pattern. */
uint32_t onr_group_residuals(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                             uint32_t first, uint32_t *residuals);

void onr_put_record(const onr_book *book, const onr_basis *basis, const uint32_t *lanes,
                    const uint8_t *filter, onr_writer *writer, uint32_t *lane_bits);
void onr_get_record(const onr_book *book, const onr_lane *shape, const onr_basis *basis,
                    onr_reader *reader, uint32_t *lanes);

#endif

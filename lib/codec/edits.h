/* A version of a collection, as the edits that make it from one that both sides hold. */
#ifndef ONR_CODEC_EDITS_H
#define ONR_CODEC_EDITS_H

#include "base/bits.h"
#include "schema/elements.h"

/* Only reads the versions, and takes time in proportion to what differs. */
void onr_put_edits(onr_writer *writer, const onr_field *field, const onr_blob *base,
                   const onr_blob *version);

/* Makes the edits to `*version`, or fails the reader. False when memory or the quota runs out.
 * After either failure some of the edits have been made. */
bool onr_get_edits(onr_reader *reader, const onr_field *field, onr_heap *heap, onr_blob **version,
                   onr_element_quota *quota);

#endif

/* Keeps a collection of ours equal to the translation of theirs. */
#ifndef ONR_PATCH_COLLECTIONS_H
#define ONR_PATCH_COLLECTIONS_H

#include "patch/pairs.h"
#include "schema/elements.h"

/* Theirs went from `before` to `after`: makes the same edits to `*ours`, and adds to `faults`. An
 * element whose key does not fit ours is left out. False when memory or the quota runs out. */
bool onr_translate_edits(onr_heap *heap, const onr_field_pair *pair, const onr_blob *before,
                         const onr_blob *after, onr_blob **ours, onr_element_quota *quota,
                         uint32_t *faults);

#endif

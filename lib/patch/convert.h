/* Carries values from one schema's structs to the other's, in either direction.
 *
 * What only the source has is skipped. What only the target has stays as it is there, so callers
 * start from the defaults; in a counted array's elements it is zero. */
#ifndef ONR_PATCH_CONVERT_H
#define ONR_PATCH_CONVERT_H

#include "patch/pairs.h"

/* `from` and `to` are whole structs, and `target` is the side of `to`. A value stays as exact as
 * its new C type allows: capturing or rounding it then applies the target's range and step. Returns
 * the faults that this will hide, and those of what was cut off. The pair must convert. */
uint32_t onr_convert_field(const onr_field_pair *pair, onr_side target, const void *from, void *to);

/* The same for every field that converts. Returns the first of the target's that does not fit, or
 * NULL. */
const onr_field *onr_convert_struct(const onr_struct_pair *pair, onr_side target, const void *from,
                                    void *to);

#endif

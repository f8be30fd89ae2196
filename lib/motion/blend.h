/* Arithmetic on the reals within a field. */
#ifndef ONR_MOTION_BLEND_H
#define ONR_MOTION_BLEND_H

#include "schema/schema.h"

/* Moves the field in `data` by `share` of the way from `from` to `to`: along a line, the short way
 * round an angle, the short arc of a quaternion. All three are whole structs. What is no real
 * stays. With `data` equal to `from`, this interpolates. */
void onr_blend(const onr_field *field, void *data, const void *from, const void *to, double share);

/* The square of how far apart the field's reals are in two structs. */
double onr_squared_distance(const onr_field *field, const void *from, const void *to);

#endif

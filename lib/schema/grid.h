/* The values that a quantised real can take: its two bounds, and every multiple of its step between
 * them. So zero is exact too, and only the gaps at the ends can be short of a step. */
#ifndef ONR_SCHEMA_GRID_H
#define ONR_SCHEMA_GRID_H

#include "schema/types.h"

/* Checks the range and the step in `desc`, and sets the bounds for a real of `size` bytes. */
onrep_result onr_scale_bounds(onr_scale *scale, onrep_field_desc *desc, uint32_t size,
                              onrep_error *error);

/* Sets the rest, for a step above zero. */
onrep_result onr_scale_steps(onr_scale *scale, const onrep_field_desc *desc, onrep_error *error);

/* For a value between the bounds. */
static inline uint64_t onr_grid_number(const onr_scale *scale, double value) {
    uint64_t number = (uint64_t)(int64_t)(value * scale->per_step + (0.5 - scale->first));
    return ONR_MIN(number, scale->span);
}

static inline double onr_grid_value(const onr_scale *scale, uint64_t number) {
    if (number == 0) return scale->min;
    if (number >= scale->span) return scale->max;
    double steps = (double)(int64_t)number + scale->first;
    /* 3 / 10 is the double nearest 0.3, and 3 * 0.1 is not. */
    return scale->step < 1 ? steps / scale->per_step : steps * scale->step;
}

#endif

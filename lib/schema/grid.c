/* Checks a real's range and step, and lays its grid. */
#include "schema/grid.h"

#include <float.h>
#include <math.h>

/* Further from zero, a double's own rounding could move a value by half a step. */
#define MAX_STEPS 1e15

/* The volatile is for gcc 12, which at -O2 drops a pair of casts to float and back. */
static double as_stored(double value, uint32_t size) {
    if (size != sizeof(float)) return value;
    volatile float narrow = (float)value;
    return narrow;
}

onrep_result onr_scale_bounds(onr_scale *scale, onrep_field_desc *desc, uint32_t size,
                              onrep_error *error) {
    double most = size == sizeof(float) ? FLT_MAX : DBL_MAX;
    if (!(fabs(desc->min) <= most && fabs(desc->max) <= most)) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "min %g and max %g must be finite as a %s",
                        desc->min, desc->max, size == sizeof(float) ? "float" : "double");
    }
    if (desc->min > desc->max)
        return onr_fail(error, ONREP_ERROR_SCHEMA, "min %g is above max %g", desc->min, desc->max);
    if (!isfinite(desc->step) || desc->step < 0) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "step %g must be finite and not negative",
                        desc->step);
    }
    /* The hash and the stored forms take -0 for 0, so values must not tell the two apart. */
    if (desc->min == 0) desc->min = 0;
    if (desc->max == 0) desc->max = 0;
    scale->min = as_stored(desc->min, size);
    scale->max = as_stored(desc->max, size);
    return ONREP_OK;
}

/* Removes the error of a division whose result is meant to be whole. */
static double snap(double value) {
    double whole = floor(value + 0.5);
    return fabs(value - whole) <= ONR_MIN(fabs(value) * 4 * DBL_EPSILON, 1e-3) ? whole : value;
}

onrep_result onr_scale_steps(onr_scale *scale, const onrep_field_desc *desc, onrep_error *error) {
    double first = floor(snap(desc->min / desc->step));
    double last = ceil(snap(desc->max / desc->step));
    if (desc->step < DBL_MIN || first < -MAX_STEPS || last > MAX_STEPS) {
        return onr_fail(error, ONREP_ERROR_SCHEMA,
                        "step %g is too fine for the range %g to %g; use 0 to send it exactly",
                        desc->step, desc->min, desc->max);
    }
    /* Bounds that are very near zero, or each other, still get numbers of their own. */
    if (desc->min < 0 && first == 0) first = -1;
    if (desc->max > 0 && last == 0) last = 1;
    if (desc->max > desc->min && last == first) last++;
    scale->step = desc->step;
    scale->per_step = snap(1 / desc->step);
    scale->first = first;
    scale->span = desc->max > desc->min ? (uint64_t)(last - first) : 0;
    return ONREP_OK;
}

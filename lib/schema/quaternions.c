/* Unit quaternions as their smallest three: which component is largest, then the others. The
 * largest is made positive, since q and -q are one rotation, and follows from the rest. */
#include <math.h>

#include "schema/types.h"

#define DEFAULT_STEP 0.001
#define MIN_STEP 1e-6
#define MAX_STEP 0.1
#define MAX_SMALL 0.7071067811865476 /* of any component but the largest */
#define LENGTH_SLACK 0.05            /* of the square, before it is a fault */

static void describe_quaternions(const onr_field *field, onr_lane *lanes) {
    lanes[0] = onr_lane_of(3, ONR_LANE_DISCRETE);
    for (int i = 1; i < 4; i++)
        lanes[i] = onr_lane_of((uint32_t)field->scale.span, ONR_LANE_SMOOTH);
}

static void encode_quaternion(const onr_scale *scale, const float q[4], double factor,
                              uint32_t left_out, uint32_t lanes[4]) {
    *lanes++ = left_out;
    for (uint32_t i = 0; i < 4; i++) {
        if (i == left_out) continue;
        double number = q[i] * factor * scale->per_step + (0.5 - scale->first);
        number = ONR_MAX(number, 0);
        *lanes++ = (uint32_t)ONR_MIN(number, (double)scale->span);
    }
}

static uint32_t decode_quaternion(const onr_scale *scale, const uint32_t lanes[4], float q[4]) {
    uint32_t left_out = *lanes++;
    bool is_valid = left_out < 4;
    double rest = 1;
    for (uint32_t i = 0; i < 4 && is_valid; i++) {
        if (i == left_out) continue;
        is_valid = *lanes <= scale->span;
        double value = (*lanes++ + scale->first) / scale->per_step;
        q[i] = (float)value;
        rest -= value * value;
    }
    if (is_valid && rest >= 0) {
        q[left_out] = (float)sqrt(rest);
        return 0;
    }
    q[0] = q[1] = q[2] = 0;
    q[3] = 1;
    return ONR_FAULT_RANGE;
}

/* Rounding can make another component the largest. A value that came from lanes must still give
 * those lanes, or rounding it again would move it. */
static bool encode_as_before(const onr_scale *scale, const float q[4], uint32_t largest,
                             uint32_t lanes[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        if (i == largest || q[i] < fabsf(q[largest]) - 4 * scale->step) continue;
        float back[4];
        encode_quaternion(scale, q, 1, i, lanes);
        if (decode_quaternion(scale, lanes, back) != 0) continue;
        if (back[0] == q[0] && back[1] == q[1] && back[2] == q[2] && back[3] == q[3]) return true;
    }
    return false;
}

static uint32_t capture_one(const onr_scale *scale, float q[4], uint32_t lanes[4]) {
    double square = 0;
    uint32_t largest = 3;
    for (uint32_t i = 0; i < 4; i++) {
        square += (double)q[i] * q[i];
        if (fabsf(q[i]) > fabsf(q[largest])) largest = i;
    }
    if (!isfinite(square)) return ONR_FAULT_NOT_FINITE;
    if (square == 0) square = q[3] = 1; /* a zeroed struct holds no rotation */
    if (!encode_as_before(scale, q, largest, lanes))
        encode_quaternion(scale, q, (q[largest] < 0 ? -1 : 1) / sqrt(square), largest, lanes);
    return fabs(square - 1) > LENGTH_SLACK ? ONR_FAULT_RANGE : 0;
}

static uint32_t capture_quaternions(const onr_field *field, const uint8_t *values, uint32_t count,
                                    uint32_t *lanes) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += 4) {
        float q[4];
        memcpy(q, values, sizeof q);
        faults |= capture_one(&field->scale, q, lanes);
    }
    return faults;
}

static uint32_t restore_quaternions(const onr_field *field, const uint32_t *lanes, uint32_t count,
                                    uint8_t *values) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += 4) {
        float q[4];
        faults |= decode_quaternion(&field->scale, lanes, q);
        memcpy(values, q, sizeof q);
    }
    return faults;
}

onrep_result onr_prepare_quaternion(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_form form = {&onr_scalar_walks, describe_quaternions, capture_quaternions,
                                  restore_quaternions};
    if (desc->min != 0 || desc->max != 0)
        return onr_fail(error, ONREP_ERROR_SCHEMA, "min and max do not apply to ONREP_QUAT");
    if (desc->step == 0) desc->step = DEFAULT_STEP;
    /* The bounds may have been written as floats. */
    if (!(desc->step >= MIN_STEP * 0.999 && desc->step <= MAX_STEP * 1.001)) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "a quaternion's step is from %g to %g, not %g",
                        MIN_STEP, MAX_STEP, desc->step);
    }
    double half = floor(MAX_SMALL / desc->step + 0.5);
    field->scale = (onr_scale){
        .span = 2 * (uint64_t)half, .step = desc->step, .per_step = 1 / desc->step, .first = -half};
    field->form = &form;
    field->value_lanes = 4;
    return ONREP_OK;
}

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

/* Which component is largest is hard to foresee, so nothing here branches on it. */
static uint32_t kept_component(uint32_t kept, uint32_t left_out) {
    return kept + (kept >= left_out);
}

static inline uint32_t encode_component(const onr_scale *scale, double value) {
    double number = value * scale->per_step + (0.5 - scale->first);
    return (uint32_t)ONR_MIN(ONR_MAX(number, 0), (double)(uint32_t)scale->span);
}

static inline void encode_quaternion(const onr_scale *scale, const float q[4], double factor,
                                     uint32_t left_out, uint32_t lanes[4]) {
    lanes[0] = left_out;
    lanes[1] = encode_component(scale, q[kept_component(0, left_out)] * factor);
    lanes[2] = encode_component(scale, q[kept_component(1, left_out)] * factor);
    lanes[3] = encode_component(scale, q[kept_component(2, left_out)] * factor);
}

static uint32_t decode_quaternion(const onr_scale *scale, const uint32_t lanes[4], float q[4]) {
    uint32_t left_out = *lanes++;
    bool is_valid = left_out < 4;
    double rest = 1;
    for (uint32_t kept = 0; kept < 3 && is_valid; kept++) {
        is_valid = *lanes <= scale->span;
        double value = (*lanes++ + scale->first) / scale->per_step;
        q[kept_component(kept, left_out)] = (float)value;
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
 * those lanes, or rounding it again would move it. `rivals` has a bit for each that is close. */
static ONR_NEVER_INLINE bool encode_as_before(const onr_scale *scale, const float q[4],
                                              uint32_t rivals, uint32_t lanes[4]) {
    for (; rivals; rivals &= rivals - 1) {
        float back[4];
        encode_quaternion(scale, q, 1, onr_lowest_bit(rivals), lanes);
        if (decode_quaternion(scale, lanes, back) != 0) continue;
        if (back[0] == q[0] && back[1] == q[1] && back[2] == q[2] && back[3] == q[3]) return true;
    }
    return false;
}

/* A bit for each. */
static uint32_t components_from(const float q[4], double least) {
    return (uint32_t)(q[0] >= least) | (uint32_t)(q[1] >= least) << 1 |
           (uint32_t)(q[2] >= least) << 2 | (uint32_t)(q[3] >= least) << 3;
}

/* Of equals, the last component wins, and otherwise the first of them. */
static uint32_t largest_component(const float q[4]) {
    float x = fabsf(q[0]), y = fabsf(q[1]), z = fabsf(q[2]), w = fabsf(q[3]);
    float most = ONR_MAX(ONR_MAX(x, y), ONR_MAX(z, w));
    return ((uint32_t)(w < most) * (1U + (x < most) * (1U + (y < most))) + 3) % 4;
}

static uint32_t capture_one(const onr_scale *scale, float q[4], uint32_t lanes[4]) {
    double square =
        (double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3];
    if (!isfinite(square)) return ONR_FAULT_NOT_FINITE;
    if (square == 0) square = q[3] = 1; /* a zeroed struct holds no rotation */
    uint32_t largest = largest_component(q);
    uint32_t rivals = components_from(q, fabsf(q[largest]) - 4 * scale->step) & ~(1U << largest);
    if (!rivals || !encode_as_before(scale, q, rivals, lanes))
        encode_quaternion(scale, q, copysign(1 / sqrt(square), q[largest]), largest, lanes);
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

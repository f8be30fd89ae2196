/* Angles: quantised floats whose greatest value is also their least. */
#include <math.h>

#include "schema/grid.h"

#define FULL_TURN 6.283185307179586
enum { DEFAULT_STEPS = 65536 };

static void describe_angles(const onr_field *field, onr_lane *lanes) {
    lanes[0] = onr_lane_of((uint32_t)(field->scale.span - 1), ONR_LANE_CYCLIC);
}

static double wrap(const onrep_field_desc *desc, double value) {
    double turn = desc->max - desc->min;
    double beyond = value - desc->min;
    if (beyond < -turn || beyond >= 2 * turn) beyond = fmod(beyond, turn);
    if (beyond >= turn) beyond -= turn;
    return desc->min + (beyond < 0 ? beyond + turn : beyond);
}

static inline uint32_t lane_of(const onr_scale *scale, double value) {
    uint64_t number = onr_grid_number(scale, value);
    return number < scale->span ? (uint32_t)number : 0;
}

static uint32_t capture_any(const onr_field *field, const uint8_t *values, uint32_t count,
                            uint32_t *lanes) {
    const onr_scale *scale = &field->scale;
    uint32_t faults = 0;
    for (; count > 0; count--, values += sizeof(float), lanes++) {
        double value = onr_load_real(values, sizeof(float));
        if (!isfinite(value)) {
            faults = ONR_FAULT_NOT_FINITE;
        } else if (value == scale->min || value == scale->max) {
            *lanes = 0;
        } else {
            bool is_within = value > scale->min && value < scale->max;
            *lanes = lane_of(scale, is_within ? value : wrap(field->desc, value));
        }
    }
    return faults;
}

/* Makes no call while the values need no wrapping. */
static uint32_t capture_angles(const onr_field *field, const uint8_t *values, uint32_t count,
                               uint32_t *lanes) {
    const onr_scale *scale = &field->scale;
    for (; count > 0; count--, values += sizeof(float), lanes++) {
        double value = onr_load_real(values, sizeof(float));
        if (!(value > scale->min && value < scale->max))
            return capture_any(field, values, count, lanes);
        *lanes = lane_of(scale, value);
    }
    return 0;
}

static uint32_t restore_angles(const onr_field *field, const uint32_t *lanes, uint32_t count,
                               uint8_t *values) {
    const onr_scale *scale = &field->scale;
    uint32_t faults = 0;
    for (; count > 0; count--, values += sizeof(float), lanes++) {
        if (*lanes >= scale->span) faults = ONR_FAULT_RANGE;
        double value = (float)onr_grid_value(scale, *lanes);
        onr_store_real(values, sizeof(float), value < scale->max ? value : scale->min);
    }
    return faults;
}

onrep_result onr_prepare_angle(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_form form = {&onr_scalar_walks, describe_angles, capture_angles,
                                  restore_angles};
    field->form = &form;
    field->value_lanes = 1;
    if (desc->min == 0 && desc->max == 0) desc->max = FULL_TURN;
    onrep_result result = onr_scale_bounds(&field->scale, desc, sizeof(float), error);
    if (result != ONREP_OK) return result;
    if (field->scale.min == field->scale.max) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "an angle's max must be above its min, %g",
                        desc->min);
    }
    double turn = desc->max - desc->min;
    if (desc->step == 0) desc->step = turn / DEFAULT_STEPS;
    /* A step that was worked out in floats is meant to divide the turn, and then saves a bit. */
    double steps = floor(turn / desc->step + 0.5);
    if (fabs(steps * desc->step - turn) < turn * 1e-6) desc->step = turn / steps;
    result = onr_scale_steps(&field->scale, desc, error);
    if (result != ONREP_OK || field->scale.span - 1 <= UINT32_MAX) return result;
    return onr_fail(error, ONREP_ERROR_SCHEMA, "step %g is too fine: an angle has up to 2^32 steps",
                    desc->step);
}

/* Floats, doubles and vectors: exact, exact within a range, or quantised. */
#include <math.h>

#include "schema/grid.h"

static bool is_finite(const onr_field *field, const uint8_t *value) {
    uint32_t size = onr_real_size(field);
    for (size_t i = 0; i < field->components; i++) {
        if (!isfinite(onr_load_real(value + i * size, size))) return false;
    }
    return true;
}

static void describe_reals(const onr_field *field, onr_lane *lanes) {
    onr_describe_numbers(field, ONR_LANE_SMOOTH, lanes);
}

/* Exact reals are handled as bits, which a NaN keeps, and by which it equals itself. */
static bool is_odd(uint64_t bits, uint32_t size) {
    uint64_t exponent = size == sizeof(float) ? 0x7F800000U : 0x7FF0000000000000U;
    return (bits & exponent) == exponent;
}

static inline uint32_t capture_bits(const uint8_t *values, uint32_t count, uint32_t *lanes,
                                    uint32_t size) {
    bool has_odd = false;
    for (; count > 0; count--, values += size, lanes += size / 4) {
        uint64_t bits = onr_load_unsigned(values, size);
        has_odd |= is_odd(bits, size);
        onr_set_number(lanes, size / 4, bits);
    }
    return has_odd ? ONR_FAULT_ODD_REAL : 0;
}

static uint32_t capture_exact(const onr_field *field, const uint8_t *values, uint32_t count,
                              uint32_t *lanes) {
    if (onr_real_size(field) == sizeof(double))
        return capture_bits(values, count * field->components, lanes, sizeof(double));
    return capture_bits(values, count * field->components, lanes, sizeof(float));
}

static uint32_t restore_exact(const onr_field *field, const uint32_t *lanes, uint32_t count,
                              uint8_t *values) {
    uint32_t size = onr_real_size(field);
    bool has_odd = false;
    for (count *= field->components; count > 0; count--, values += size, lanes += size / 4) {
        uint64_t bits = onr_number_at(lanes, size / 4);
        has_odd |= is_odd(bits, size);
        onr_store_unsigned(values, size, bits);
    }
    return has_odd ? ONR_FAULT_ODD_REAL : 0;
}

static uint32_t clamp_reals(const onr_field *field, uint8_t *values, uint32_t count) {
    const onr_scale *scale = &field->scale;
    uint32_t size = onr_real_size(field);
    uint32_t faults = 0;
    for (count *= field->components; count > 0; count--, values += size) {
        double value = onr_load_real(values, size);
        if (value >= scale->min && value <= scale->max) continue;
        onr_store_real(values, size, value > scale->max ? scale->max : scale->min);
        faults = ONR_FAULT_RANGE;
    }
    return faults;
}

static uint32_t capture_ranged(const onr_field *field, const uint8_t *values, uint32_t count,
                               uint32_t *lanes) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += field->value_lanes) {
        if (!is_finite(field, values)) {
            faults |= ONR_FAULT_NOT_FINITE;
            continue;
        }
        uint8_t clamped[ONR_MAX_SCALAR_BYTES];
        memcpy(clamped, values, field->unit_size);
        faults |= clamp_reals(field, clamped, 1);
        capture_exact(field, clamped, 1, lanes);
    }
    return faults;
}

static uint32_t restore_ranged(const onr_field *field, const uint32_t *lanes, uint32_t count,
                               uint8_t *values) {
    restore_exact(field, lanes, count, values);
    return clamp_reals(field, values, count);
}

static uint32_t capture_quantised(const onr_field *field, const uint8_t *values, uint32_t count,
                                  uint32_t *lanes) {
    const onr_scale *scale = &field->scale;
    uint32_t size = onr_real_size(field);
    uint32_t width = onr_number_lanes(scale->span);
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += field->value_lanes) {
        if (!is_finite(field, values)) {
            faults |= ONR_FAULT_NOT_FINITE;
            continue;
        }
        for (size_t i = 0; i < field->components; i++) {
            double value = onr_load_real(values + i * size, size);
            uint64_t number = value <= scale->min   ? 0
                              : value >= scale->max ? scale->span
                                                    : onr_grid_number(scale, value);
            if (value < scale->min || value > scale->max) faults |= ONR_FAULT_RANGE;
            onr_set_number(lanes + i * width, width, number);
        }
    }
    return faults;
}

static inline bool is_within(const onr_scale *scale, double value) {
    return value > scale->min && value < scale->max;
}

/* The usual case: floats that take one lane each, strictly between the bounds. From the first value
 * that is not, the general function takes over, so that this loop makes no call. */
static inline uint32_t capture_floats(const onr_field *field, const uint8_t *values, uint32_t count,
                                      uint32_t *lanes, size_t components) {
    const onr_scale *scale = &field->scale;
    for (; count > 0; count--, values += components * sizeof(float), lanes += components) {
        double x = onr_load_real(values, sizeof(float));
        double y = components > 1 ? onr_load_real(values + sizeof(float), sizeof(float)) : x;
        double z = components > 2 ? onr_load_real(values + 2 * sizeof(float), sizeof(float)) : x;
        if (!is_within(scale, x) || !is_within(scale, y) || !is_within(scale, z))
            return capture_quantised(field, values, count, lanes);
        lanes[0] = (uint32_t)onr_grid_number(scale, x);
        if (components > 1) lanes[1] = (uint32_t)onr_grid_number(scale, y);
        if (components > 2) lanes[2] = (uint32_t)onr_grid_number(scale, z);
    }
    return 0;
}

static uint32_t capture_float(const onr_field *field, const uint8_t *values, uint32_t count,
                              uint32_t *lanes) {
    return capture_floats(field, values, count, lanes, 1);
}

static uint32_t capture_vec2(const onr_field *field, const uint8_t *values, uint32_t count,
                             uint32_t *lanes) {
    return capture_floats(field, values, count, lanes, 2);
}

static uint32_t capture_vec3(const onr_field *field, const uint8_t *values, uint32_t count,
                             uint32_t *lanes) {
    return capture_floats(field, values, count, lanes, 3);
}

static uint32_t restore_quantised(const onr_field *field, const uint32_t *lanes, uint32_t count,
                                  uint8_t *values) {
    onr_scale scale = field->scale;
    uint32_t size = onr_real_size(field);
    uint32_t width = onr_number_lanes(scale.span);
    uint32_t faults = 0;
    for (count *= field->components; count > 0; count--, values += size, lanes += width) {
        uint64_t number = onr_number_at(lanes, width);
        if (number > scale.span) faults = ONR_FAULT_RANGE;
        double value = onr_grid_value(&scale, number);
        value = ONR_MAX(value, scale.min);
        onr_store_real(values, size, ONR_MIN(value, scale.max));
    }
    return faults;
}

static const onr_form exact_form = {&onr_scalar_walks, describe_reals, capture_exact,
                                    restore_exact};
static const onr_form ranged_form = {&onr_scalar_walks, describe_reals, capture_ranged,
                                     restore_ranged};

/* The general one, then those for floats by their components. */
static const onr_form quantised_forms[] = {
    {&onr_scalar_walks, describe_reals, capture_quantised, restore_quantised},
    {&onr_scalar_walks, describe_reals, capture_float, restore_quantised},
    {&onr_scalar_walks, describe_reals, capture_vec2, restore_quantised},
    {&onr_scalar_walks, describe_reals, capture_vec3, restore_quantised},
};

onrep_result onr_prepare_real(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    onr_scale *scale = &field->scale;
    bool is_float = onr_real_size(field) == sizeof(float);
    bool has_range = desc->min != 0 || desc->max != 0;
    onrep_result result = onr_scale_bounds(scale, desc, onr_real_size(field), error);
    if (result != ONREP_OK) return result;
    if (desc->step == 0) {
        scale->span = is_float ? UINT32_MAX : UINT64_MAX;
        field->form = has_range ? &ranged_form : &exact_form;
    } else if (!has_range) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "step %g needs a range; set min and max",
                        desc->step);
    } else {
        result = onr_scale_steps(scale, desc, error);
        bool is_usual = is_float && scale->span <= UINT32_MAX;
        field->form = &quantised_forms[is_usual ? field->components : 0];
    }
    field->value_lanes = field->components * onr_number_lanes(scale->span);
    return result;
}

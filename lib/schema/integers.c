/* Bools and integers. Their lanes hold the value less the least one. */
#include <inttypes.h>

#include "schema/types.h"

/* Callers pass constants for `size` and `width`, so that each gets a loop of its own. */
static inline uint32_t capture_run(const onr_scale *scale, const uint8_t *values, uint32_t count,
                                   uint32_t *lanes, uint32_t size, uint32_t width) {
    uint64_t sign_bit = scale->sign_bit;
    uint64_t least = scale->least;
    uint64_t span = scale->span;
    uint32_t faults = 0;
    for (; count > 0; count--, values += size, lanes += width) {
        uint64_t value = onr_load_unsigned(values, size) ^ sign_bit;
        uint64_t number = value - least;
        if (number > span) {
            number = value < least ? 0 : span;
            faults = ONR_FAULT_RANGE;
        }
        onr_set_number(lanes, width, number);
    }
    return faults;
}

static inline uint32_t restore_run(onr_scale scale, const uint32_t *lanes, uint32_t count,
                                   uint8_t *values, uint32_t size, uint32_t width) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += size, lanes += width) {
        uint64_t number = onr_number_at(lanes, width);
        if (number > scale.span) {
            number = scale.span;
            faults = ONR_FAULT_RANGE;
        }
        onr_store_unsigned(values, size, (number + scale.least) ^ scale.sign_bit);
    }
    return faults;
}

static void describe_integers(const onr_field *field, onr_lane *lanes) {
    onr_describe_numbers(field, ONR_LANE_DISCRETE, lanes);
}

#define INTEGER_FORM(name, size, width)                                                            \
    static uint32_t capture_##name(const onr_field *field, const uint8_t *values, uint32_t count,  \
                                   uint32_t *lanes) {                                              \
        return capture_run(&field->scale, values, count, lanes, size, width);                      \
    }                                                                                              \
    static uint32_t restore_##name(const onr_field *field, const uint32_t *lanes, uint32_t count,  \
                                   uint8_t *values) {                                              \
        return restore_run(field->scale, lanes, count, values, size, width);                       \
    }                                                                                              \
    static const onr_form name##_form = {&onr_scalar_walks, describe_integers, capture_##name,     \
                                         restore_##name};

INTEGER_FORM(bits8, 1, 1)
INTEGER_FORM(bits16, 2, 1)
INTEGER_FORM(bits32, 4, 1)
INTEGER_FORM(bits64, 8, 1)
INTEGER_FORM(wide, 8, 2)

static onrep_result check_range(const onrep_field_desc *desc, const onr_type *type, uint64_t top,
                                onrep_error *error) {
    if (desc->type == ONREP_U64) {
        if ((uint64_t)desc->int_min <= (uint64_t)desc->int_max) return ONREP_OK;
        return onr_fail(error, ONREP_ERROR_SCHEMA, "min %" PRIu64 " is above max %" PRIu64,
                        (uint64_t)desc->int_min, (uint64_t)desc->int_max);
    }
    if (desc->int_min > desc->int_max) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "min %" PRId64 " is above max %" PRId64,
                        desc->int_min, desc->int_max);
    }
    bool is_signed = type->family == ONR_FAMILY_SIGNED;
    int64_t most = (int64_t)(is_signed ? top >> 1 : top);
    int64_t least = is_signed ? -most - 1 : 0;
    if (desc->int_min >= least && desc->int_max <= most) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_SCHEMA,
                    "the range %" PRId64 " to %" PRId64 " does not fit %s, which holds %" PRId64
                    " to %" PRId64,
                    desc->int_min, desc->int_max, type->name, least, most);
}

onrep_result onr_prepare_integer(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_form *const forms[] = {
        [1] = &bits8_form, [2] = &bits16_form, [4] = &bits32_form, [8] = &bits64_form};
    const onr_type *type = onr_type_of(desc->type);
    uint64_t top = UINT64_MAX >> (64 - 8 * type->size);
    onr_scale *scale = &field->scale;
    scale->sign_bit = type->family == ONR_FAMILY_SIGNED ? top / 2 + 1 : 0;
    scale->span = type->family == ONR_FAMILY_BOOL ? 1 : top;
    if (desc->int_min || desc->int_max) {
        onrep_result result = check_range(desc, type, top, error);
        if (result != ONREP_OK) return result;
        scale->least = ((uint64_t)desc->int_min & top) ^ scale->sign_bit;
        scale->span = (uint64_t)desc->int_max - (uint64_t)desc->int_min;
    }
    field->value_lanes = onr_number_lanes(scale->span);
    field->form = field->value_lanes == 2 ? &wide_form : forms[type->size];
    return ONREP_OK;
}

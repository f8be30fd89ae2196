/* Converts numbers, texts, structs and arrays of them. */
#include "patch/convert.h"

#include <float.h>
#include <math.h>

#include "base/assert.h"
#include "base/text.h"
#include "schema/types.h"

/* One value of a field. */
typedef struct conversion {
    const onr_field *source, *target;
    const uint8_t *from;
    uint8_t *to;
} conversion;

static uint32_t convert_integer(conversion value) {
    uint64_t bits = onr_load_integer(value.source, value.from);
    uint64_t sign_bit = value.target->scale.sign_bit;
    uint64_t most = sign_bit ? sign_bit - 1 : UINT64_MAX >> (64 - 8 * value.target->unit_size);
    bool is_negative = value.source->scale.sign_bit && bits >> 63;
    uint64_t least = 0 - sign_bit;
    uint64_t fitted = !is_negative ? ONR_MIN(bits, most) : sign_bit ? ONR_MAX(bits, least) : 0;
    onr_store_unsigned(value.to, value.target->unit_size, fitted);
    return fitted == bits ? 0 : ONR_FAULT_RANGE;
}

static uint32_t convert_component(conversion value, size_t index) {
    uint32_t from_size = onr_real_size(value.source), to_size = onr_real_size(value.target);
    double real = onr_load_real(value.from + index * from_size, from_size);
    double fitted = real;
    if (to_size == sizeof(float)) {
        if (isfinite(real)) fitted = fmax(fmin(real, FLT_MAX), -FLT_MAX);
    } else {
        /* The float nearest a bound may lie beyond the double that it stands for. */
        if (real == value.source->scale.min && real != 0) real = fitted = value.source->desc->min;
        if (real == value.source->scale.max && real != 0) real = fitted = value.source->desc->max;
    }
    onr_store_real(value.to + index * to_size, to_size, fitted);
    return isfinite(real) && fitted != real ? ONR_FAULT_RANGE : 0;
}

static uint32_t convert_width(conversion value) {
    uint32_t faults = 0;
    for (size_t i = 0; i < value.target->components; i++) faults |= convert_component(value, i);
    return faults;
}

/* A whole turn stays a whole turn, so degrees become radians. */
static void convert_angle(conversion value) {
    const onrep_field_desc *source = value.source->desc;
    const onrep_field_desc *target = value.target->desc;
    double ratio = (target->max - target->min) / (source->max - source->min);
    double angle = onr_load_real(value.from, sizeof(float)) * ratio;
    onr_store_real(value.to, sizeof(float), fabs(angle) <= FLT_MAX ? angle : NAN);
}

static uint32_t convert_scalar(conversion value) {
    uint32_t type = value.target->desc->type;
    uint32_t faults = 0;
    if (type == ONREP_ANGLE) {
        convert_angle(value);
    } else if (type == value.source->desc->type) {
        memcpy(value.to, value.from, value.target->unit_size);
    } else {
        bool is_real = onr_type_of(type)->family == ONR_FAMILY_REAL;
        faults = is_real ? convert_width(value) : convert_integer(value);
    }
    uint32_t lanes[ONR_MAX_SCALAR_LANES] = {0};
    faults |= value.target->capture(value.target, value.to, 1, lanes);
    return faults & ~(uint32_t)ONR_FAULT_ODD_REAL;
}

static uint32_t convert_string(conversion value) {
    const char *text = (const char *)value.from;
    size_t length = onr_utf8_prefix(text, value.source->unit_size - 1);
    size_t kept = onr_utf8_prefix(text, ONR_MIN(length, value.target->unit_size - 1));
    memcpy(value.to, text, kept);
    memset(value.to + kept, 0, value.target->unit_size - kept);
    return kept < length ? ONR_FAULT_RANGE : 0;
}

/* Zeros that are cut off the end of fixed bytes are no loss. */
static uint32_t convert_run(conversion value, uint32_t size, uint32_t room) {
    memcpy(value.to, value.from, ONR_MIN(size, room));
    if (size < room) memset(value.to + size, 0, room - size);
    for (uint32_t i = room; i < size; i++) {
        if (value.from[i] != 0) return ONR_FAULT_RANGE;
    }
    return 0;
}

static uint32_t convert_element(const onr_field_pair *pair, onr_side target, conversion value) {
    switch (value.target->desc->type) {
    case ONREP_STRUCT:
        if (value.target->desc->count_size) memset(value.to, 0, value.target->unit_size);
        return onr_convert_struct(pair->members, target, value.from, value.to) ? ONR_FAULT_RANGE
                                                                               : 0;
    case ONREP_STRING:
        return convert_string(value);
    case ONREP_BYTES:
        return convert_run(value, value.source->unit_size, value.target->unit_size);
    default:
        return convert_scalar(value);
    }
}

uint32_t onr_convert_field(const onr_field_pair *pair, onr_side target, const void *from,
                           void *to) {
    ONR_ASSERT(onr_converts(pair));
    conversion value = {.source = pair->field[onr_other_side(target)],
                        .target = pair->field[target]};
    value.from = (const uint8_t *)from + value.source->offset;
    value.to = (uint8_t *)to + value.target->offset;
    const onrep_field_desc *desc = value.target->desc;
    uint32_t count = onr_units_in_use(value.source->desc, from);
    uint32_t room = value.target->units;
    uint32_t faults = 0;
    if (desc->type == ONREP_BYTES && !desc->capacity) {
        count *= value.source->unit_size;
        room = desc->element_size;
        faults = convert_run(value, count, desc->count_size ? ONR_MIN(count, room) : room);
    } else {
        for (uint32_t i = 0; i < ONR_MIN(count, room); i++) {
            faults |= convert_element(pair, target, value);
            value.from += value.source->unit_size;
            value.to += value.target->unit_size;
        }
    }
    if (desc->count_size)
        onr_store_unsigned((uint8_t *)to + desc->count_offset, desc->count_size,
                           ONR_MIN(count, room));
    /* A fixed array that is longer is like a struct with more members. */
    return faults | (value.source->desc->count_size && count > room ? ONR_FAULT_RANGE : 0);
}

const onr_field *onr_convert_struct(const onr_struct_pair *pair, onr_side target, const void *from,
                                    void *to) {
    const onr_field *unfit = NULL;
    for (uint32_t i = 0; i < pair->partners.count[ONR_THEIRS]; i++) {
        const onr_field_pair *field = &pair->fields[i];
        if (onr_converts(field) && onr_convert_field(field, target, from, to) && !unfit)
            unfit = field->field[target];
    }
    return unfit;
}

/* One operation serves both interpolation and the fading of an error. */
#include "motion/blend.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "schema/types.h"

typedef struct operands {
    uint8_t *data;
    const uint8_t *from, *to;
    double share;
} operands;

typedef struct quaternion {
    double x, y, z, w;
} quaternion;

static operands offset_by(operands at, size_t offset) {
    return (operands){at.data + offset, at.from + offset, at.to + offset, at.share};
}

static double load_float(const uint8_t *bytes) {
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static void store_float(uint8_t *bytes, double value) {
    float narrow = (float)(isfinite(value) ? fmax(-FLT_MAX, fmin(FLT_MAX, value)) : value);
    memcpy(bytes, &narrow, sizeof narrow);
}

/* An exact real may be infinite, and then there is no way between. */
static double moved(double value, double way, double share) {
    return isfinite(way) ? value + way * share : value;
}

/* Neither an extrapolation nor a fading error shows what the field cannot hold. */
static double within_range(const onr_field *field, double value) {
    const onrep_field_desc *desc = field->desc;
    if (desc->min >= desc->max) return value;
    return value < desc->min ? desc->min : value > desc->max ? desc->max : value;
}

static void blend_floats(const onr_field *field, operands at) {
    for (uint32_t i = 0; i < field->components; i++, at = offset_by(at, sizeof(float))) {
        double way = load_float(at.to) - load_float(at.from);
        store_float(at.data, within_range(field, moved(load_float(at.data), way, at.share)));
    }
}

static void blend_double(const onr_field *field, operands at) {
    double value;
    double from;
    double to;
    memcpy(&value, at.data, sizeof value);
    memcpy(&from, at.from, sizeof from);
    memcpy(&to, at.to, sizeof to);
    value = within_range(field, moved(value, to - from, at.share));
    memcpy(at.data, &value, sizeof value);
}

static void blend_doubles(const onr_field *field, operands at) {
    for (uint32_t i = 0; i < field->components; i++)
        blend_double(field, offset_by(at, i * sizeof(double)));
}

static void blend_angle(const onr_field *field, operands at) {
    double turn = field->desc->max - field->desc->min;
    double way = remainder(load_float(at.to) - load_float(at.from), turn);
    double angle = moved(load_float(at.data), way, at.share);
    store_float(at.data, angle - turn * floor((angle - field->desc->min) / turn));
}

static quaternion load_quaternion(const uint8_t *bytes) {
    return (quaternion){load_float(bytes), load_float(bytes + 4), load_float(bytes + 8),
                        load_float(bytes + 12)};
}

static quaternion multiply(quaternion a, quaternion b) {
    return (quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static quaternion way_between(quaternion from, quaternion to) {
    return multiply(to, (quaternion){-from.x, -from.y, -from.z, from.w});
}

static void blend_quaternion(const onr_field *field, operands at) {
    quaternion way = way_between(load_quaternion(at.from), load_quaternion(at.to));
    double sine = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    (void)field;
    if (!(sine > 0) || !isfinite(sine)) return;
    double half_angle = atan2(sine, fabs(way.w)) * at.share;
    double scale = copysign(1, way.w) * sin(half_angle) / sine;
    quaternion part = {way.x * scale, way.y * scale, way.z * scale, cos(half_angle)};
    quaternion result = multiply(part, load_quaternion(at.data));
    store_float(at.data, result.x);
    store_float(at.data + 4, result.y);
    store_float(at.data + 8, result.z);
    store_float(at.data + 12, result.w);
}

static void blend_struct(const onr_field *field, operands at) {
    for (uint32_t i = 0; i < field->members->field_count; i++)
        onr_blend(&field->members->fields[i], at.data, at.from, at.to, at.share);
}

void onr_blend(const onr_field *field, void *data, const void *from, const void *to, double share) {
    static void (*const blenders[])(const onr_field *, operands) = {
        [ONREP_F32] = blend_floats,    [ONREP_F64] = blend_double,
        [ONREP_VEC2] = blend_floats,   [ONREP_VEC3] = blend_floats,
        [ONREP_ANGLE] = blend_angle,   [ONREP_QUAT] = blend_quaternion,
        [ONREP_STRUCT] = blend_struct, [ONREP_DVEC2] = blend_doubles,
        [ONREP_DVEC3] = blend_doubles};
    const onrep_field_desc *desc = field->desc;
    if (desc->type >= ONREP_COUNT(blenders)) return;
    operands at = offset_by((operands){data, from, to, share}, desc->offset);
    for (uint32_t i = 0; blenders[desc->type] && i < ONR_MAX(desc->capacity, 1); i++)
        blenders[desc->type](field, offset_by(at, (size_t)i * desc->element_size));
}

static double squared_way(const onr_field *field, const uint8_t *from, const uint8_t *to) {
    uint32_t type = field->desc->type;
    double sum = 0;
    for (uint32_t i = 0; field->members && i < field->members->field_count; i++)
        sum += onr_squared_distance(&field->members->fields[i], from, to);
    if (type == ONREP_QUAT) {
        quaternion way = way_between(load_quaternion(from), load_quaternion(to));
        return way.x * way.x + way.y * way.y + way.z * way.z;
    }
    if (onr_type_of(type)->family != ONR_FAMILY_REAL) return sum;
    uint32_t size = field->unit_size / field->components;
    for (uint32_t at = 0; at < field->unit_size; at += size) {
        double way = onr_load_real(to + at, size) - onr_load_real(from + at, size);
        if (type == ONREP_ANGLE) way = remainder(way, field->desc->max - field->desc->min);
        if (isfinite(way)) sum += way * way;
    }
    return sum;
}

double onr_squared_distance(const onr_field *field, const void *from, const void *to) {
    const onrep_field_desc *desc = field->desc;
    double sum = 0;
    for (uint32_t i = 0; i < ONR_MAX(desc->capacity, 1); i++) {
        size_t offset = desc->offset + (size_t)i * desc->element_size;
        sum += squared_way(field, (const uint8_t *)from + offset, (const uint8_t *)to + offset);
    }
    return sum;
}

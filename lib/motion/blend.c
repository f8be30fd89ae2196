/* One operation serves both interpolation and the fading of an error. */
#include "motion/blend.h"

#include <float.h>
#include <math.h>
#include <string.h>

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

static void blend_quaternion(const onr_field *field, operands at) {
    quaternion from = load_quaternion(at.from);
    quaternion way =
        multiply(load_quaternion(at.to), (quaternion){-from.x, -from.y, -from.z, from.w});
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

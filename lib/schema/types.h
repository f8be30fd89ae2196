/* The table of field types, and the operations that each way of storing a value supplies.
 *
 * A type checks a field's options and chooses its form. Forms work on runs of values, so that a big
 * array costs one call. */
#ifndef ONR_SCHEMA_TYPES_H
#define ONR_SCHEMA_TYPES_H

#include <string.h>

#include "schema/lanes.h"

enum { ONR_MAX_SCALAR_LANES = 6, ONR_MAX_SCALAR_BYTES = 24 };

/* Lanes to read, which go on as zeros. */
typedef struct onr_source {
    const uint32_t *lanes;
    uint32_t count;
} onr_source;

/* A blob being written. What is skipped is zeroed only if something follows it. */
typedef struct onr_sink {
    uint32_t *lanes;
    uint32_t count;
    uint32_t faults;
    onr_source previous;
    uint32_t first_new; /* from this lane on, `previous` had no element */
} onr_sink;

/* Each takes `count` units at `values`. */
typedef struct onr_walks {
    void (*write)(const onr_field *field, const uint8_t *values, uint32_t count, onr_sink *sink,
                  uint32_t at);
    uint32_t (*read)(const onr_field *field, onr_source source, uint32_t count, uint8_t *values);
    void (*round)(const onr_field *field, uint8_t *values, uint32_t count); /* may be NULL */
    bool (*differs)(const onr_field *field, const uint8_t *before, const uint8_t *after,
                    uint32_t count);
} onr_walks;

typedef struct onr_form {
    const onr_walks *walks;
    void (*describe)(const onr_field *field, onr_lane *lanes); /* one value's */
    onr_capture_fn *capture; /* NULL if its values are never inline */
    /* For a scalar, the reverse of `capture`. */
    uint32_t (*restore)(const onr_field *field, const uint32_t *lanes, uint32_t count,
                        uint8_t *values);
} onr_form;

/* For values of a few bytes, through their form's `capture` and `restore`. */
extern const onr_walks onr_scalar_walks;

typedef enum onr_family {
    ONR_FAMILY_BOOL,
    ONR_FAMILY_SIGNED,
    ONR_FAMILY_UNSIGNED,
    ONR_FAMILY_REAL,
    ONR_FAMILY_REFERENCE,
    ONR_FAMILY_BYTES,
    ONR_FAMILY_STRUCT
} onr_family;

/* Checks the options in `desc` and fills in their defaults; sets the field's form, scale and
 * `value_lanes`. */
typedef onrep_result onr_prepare_fn(onr_field *field, onrep_field_desc *desc, onrep_error *error);

typedef struct onr_type {
    const char *name;
    onr_prepare_fn *prepare;
    onr_family family;
    uint8_t size; /* 0 if each field says */
    uint8_t components;
} onr_type;

/* NULL if there is no such onrep_type. */
const onr_type *onr_type_of(uint32_t type);

onr_prepare_fn onr_prepare_integer, onr_prepare_real, onr_prepare_angle, onr_prepare_quaternion,
    onr_prepare_reference, onr_prepare_string, onr_prepare_bytes, onr_prepare_struct;

static inline bool onr_is_integer(const onr_type *type) {
    return type->family == ONR_FAMILY_SIGNED || type->family == ONR_FAMILY_UNSIGNED;
}

static inline bool onr_counts_bytes(const onrep_field_desc *desc) {
    return desc->count_size && !desc->capacity;
}

/* The values that lie in the field's struct, if all are in use. */
static inline uint32_t onr_values_of(const onrep_field_desc *desc) {
    return desc->type == ONREP_COLLECTION ? 0 : ONR_MAX(desc->capacity, 1);
}

static inline uint32_t onr_units_of(const onrep_field_desc *desc) {
    return onr_counts_bytes(desc) ? desc->element_size : onr_values_of(desc);
}

/* An unsigned integer of 1, 2, 4 or 8 bytes, at any alignment. */
static inline uint64_t onr_load_unsigned(const uint8_t *at, uint32_t size) {
    if (size == 1) return *at;
    if (size == 2) {
        uint16_t half;
        memcpy(&half, at, sizeof half);
        return half;
    }
    if (size == 4) {
        uint32_t word;
        memcpy(&word, at, sizeof word);
        return word;
    }
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void onr_store_unsigned(uint8_t *at, uint32_t size, uint64_t value) {
    if (size == 1) {
        *at = (uint8_t)value;
    } else if (size == 2) {
        memcpy(at, &(uint16_t){(uint16_t)value}, size);
    } else if (size == 4) {
        memcpy(at, &(uint32_t){(uint32_t)value}, size);
    } else {
        memcpy(at, &value, sizeof value);
    }
}

/* One value of a field of bools, integers or references, with its sign extended. */
static inline uint64_t onr_load_integer(const onr_field *field, const uint8_t *at) {
    uint64_t sign_bit = field->scale.sign_bit;
    return (onr_load_unsigned(at, field->unit_size) ^ sign_bit) - sign_bit;
}

/* A float or a double, at any alignment. */
static inline double onr_load_real(const uint8_t *at, uint32_t size) {
    if (size == sizeof(float)) {
        float single;
        memcpy(&single, at, sizeof single);
        return single;
    }
    double value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void onr_store_real(uint8_t *at, uint32_t size, double value) {
    if (size == sizeof(float)) {
        memcpy(at, &(float){(float)value}, size);
    } else {
        memcpy(at, &value, sizeof value);
    }
}

/* The units in use, which a bad count cannot take above the capacity. */
static inline uint32_t onr_units_in_use(const onrep_field_desc *desc, const void *data) {
    uint32_t units = onr_units_of(desc);
    if (!desc->count_size) return units;
    uint64_t count =
        onr_load_unsigned((const uint8_t *)data + desc->count_offset, desc->count_size);
    return count < units ? (uint32_t)count : units;
}

static inline onr_lane onr_lane_of(uint32_t max, onr_lane_kind kind) {
    return (onr_lane){max, (uint8_t)onr_bit_length(max), (uint8_t)kind};
}

/* A number from 0 to `span` takes one lane, or two with the low half first. */
static inline uint32_t onr_number_lanes(uint64_t span) {
    return span > UINT32_MAX ? 2 : 1;
}

static inline uint64_t onr_number_at(const uint32_t *lanes, uint32_t width) {
    return width == 2 ? (uint64_t)lanes[1] << 32 | lanes[0] : lanes[0];
}

static inline void onr_set_number(uint32_t *lanes, uint32_t width, uint64_t number) {
    lanes[0] = (uint32_t)number;
    if (width == 2) lanes[1] = (uint32_t)(number >> 32);
}

/* Describes a value whose components are such numbers. */
void onr_describe_numbers(const onr_field *field, onr_lane_kind kind, onr_lane *lanes);

/* Writes out all `lane_count` of a field's lanes. */
void onr_describe_field(const onr_field *field, onr_lane *lanes);

static inline uint32_t onr_source_lane(onr_source source, uint32_t at) {
    return at < source.count ? source.lanes[at] : 0;
}

/* Those of a class's own field, inline or not. */
static inline onr_source onr_default_lanes(const onr_class *type, const onr_field *field) {
    if (!field->is_blob) return (onr_source){type->default_lanes + field->first, field->lane_count};
    return (onr_source){field->default_blob->lanes, field->default_blob->count};
}

/* The same lanes, without the zeros at their end. */
static inline onr_source onr_source_trimmed(onr_source source) {
    while (source.count > 0 && source.lanes[source.count - 1] == 0) source.count--;
    return source;
}

/* At most `count` lanes, from `at` on. */
static inline onr_source onr_source_part(onr_source source, uint32_t at, uint32_t count) {
    if (at >= source.count) return (onr_source){NULL, 0};
    return (onr_source){source.lanes + at, ONR_MIN(source.count - at, count)};
}

/* Returns `count` lanes to fill, from `at`, which is past all earlier ones. */
static inline uint32_t *onr_sink_claim(onr_sink *sink, uint32_t at, uint32_t count) {
    if (at > sink->count) memset(sink->lanes + sink->count, 0, (at - sink->count) * sizeof at);
    sink->count = at + count;
    return sink->lanes + at;
}

/* Writes a field of the struct at `data`, and its count, from lane `at`. */
void onr_write_field(const onr_field *field, const uint8_t *data, onr_sink *sink, uint32_t at);

#endif

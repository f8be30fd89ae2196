/* Reading and writing values by their path of indices. */
#include "onrep/value.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "schema/types.h"

/* Where a path ends. */
typedef struct target {
    const onrep_field_desc *desc;
    const onr_type *type;
    size_t parent; /* the offset of the struct that holds the field */
    size_t offset;
    uint32_t size;
    bool is_array, is_vector; /* still, as no step chose a part of it */
} target;

typedef enum wanted { AN_INTEGER, A_REAL, SOME_BYTES, A_COUNT } wanted;

static bool fail_at(const target *at, onrep_error *error, const char *fault) {
    onr_fail(error, ONREP_ERROR_ARGUMENT, "field \"%s\": %s", at->desc->name, fault);
    return false;
}

static bool enter_field(target *at, const onrep_struct_desc *layout, uint32_t index,
                        onrep_error *error) {
    const onrep_field_desc *desc = onrep_struct_field(layout, index, error);
    if (!desc) return false;
    const onr_type *type = onr_type_of(desc->type);
    if (!type || desc->size != sizeof *desc || desc->element_size == 0) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_path: take layout from onrep_schema_class");
        return false;
    }
    *at = (target){.desc = desc,
                   .type = type,
                   .parent = at->offset,
                   .offset = at->offset + desc->offset,
                   .size = desc->element_size,
                   .is_array = desc->capacity > 0,
                   .is_vector = type->components > 1};
    return desc->type != ONREP_COLLECTION ||
           fail_at(at, error, "a collection is not in the struct; use onrep_get_element");
}

static bool take_step(target *at, uint32_t index, onrep_error *error) {
    if (!at->is_array && at->desc->members) return enter_field(at, at->desc->members, index, error);
    if (!at->is_array && !at->is_vector)
        return fail_at(at, error, "the path goes on past its value");
    uint32_t count = at->is_array ? at->desc->capacity : at->type->components;
    if (index >= count) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "field \"%s\": there is no %s %u: it has %u",
                 at->desc->name, at->is_array ? "element" : "component", index, count);
        return false;
    }
    if (at->is_array) {
        at->is_array = false;
    } else {
        at->is_vector = false;
        at->size /= count;
    }
    at->offset += (size_t)index * at->size;
    return true;
}

static bool check_end(const target *at, wanted kind, onrep_error *error) {
    static const char *const names[] = {
        [AN_INTEGER] = "an integer", [A_REAL] = "a real", [SOME_BYTES] = "bytes"};
    static const wanted kinds[] = {
        [ONR_FAMILY_BOOL] = AN_INTEGER,      [ONR_FAMILY_SIGNED] = AN_INTEGER,
        [ONR_FAMILY_UNSIGNED] = AN_INTEGER,  [ONR_FAMILY_REAL] = A_REAL,
        [ONR_FAMILY_REFERENCE] = AN_INTEGER, [ONR_FAMILY_BYTES] = SOME_BYTES};
    if (kind == A_COUNT)
        return at->is_array || onr_counts_bytes(at->desc) ||
               fail_at(at, error, "it is not an array");
    if (at->is_array) return fail_at(at, error, "the path needs a step for the element");
    if (at->desc->members) return fail_at(at, error, "the path needs a step for the member");
    if (kinds[at->type->family] != kind) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "field \"%s\": it is %s, not %s", at->desc->name,
                 at->type->name, names[kind]);
        return false;
    }
    return !at->is_vector || fail_at(at, error, "the path needs a step for the component");
}

static onrep_result refuse_null(onrep_error *error) {
    return onr_fail(error, ONREP_ERROR_ARGUMENT, "the data, or the pointer to the value, is NULL");
}

/* Any failure is ONREP_ERROR_ARGUMENT. */
static bool follow(const onrep_path *given, wanted kind, target *at, onrep_error *error) {
    onrep_path path;
    if (ONR_READ_DESC(onrep_path, &path, given, error) != ONREP_OK) return false;
    if (!path.layout || !path.steps || path.depth == 0) {
        onr_fail(error, ONREP_ERROR_ARGUMENT,
                 "onrep_path: it needs a layout and at least one step");
        return false;
    }
    at->offset = 0;
    if (!enter_field(at, path.layout, path.steps[0], error)) return false;
    for (uint32_t i = 1; i < path.depth; i++) {
        if (!take_step(at, path.steps[i], error)) return false;
    }
    return check_end(at, kind, error);
}

static uint64_t sign_bit(const target *at) {
    return at->type->family == ONR_FAMILY_SIGNED ? (uint64_t)1 << (8 * at->size - 1) : 0;
}

static bool can_hold(const target *at, uint64_t value) {
    if (at->type->family == ONR_FAMILY_BOOL) return value <= 1;
    if (at->type->family == ONR_FAMILY_REFERENCE) return value >> 53 == 0;
    return at->size == sizeof value || (value + sign_bit(at)) >> 8 * at->size == 0;
}

onrep_result onrep_get_int(const void *data, const onrep_path *path, int64_t *value,
                           onrep_error *error) {
    target at;
    if (!data || !value) return refuse_null(error);
    if (!follow(path, AN_INTEGER, &at, error)) return ONREP_ERROR_ARGUMENT;
    uint64_t bits = onr_load_unsigned((const uint8_t *)data + at.offset, at.size);
    bits = (bits ^ sign_bit(&at)) - sign_bit(&at);
    memcpy(value, &bits, sizeof bits);
    return ONREP_OK;
}

onrep_result onrep_set_int(void *data, const onrep_path *path, int64_t value, onrep_error *error) {
    target at;
    if (!data) return refuse_null(error);
    if (!follow(path, AN_INTEGER, &at, error)) return ONREP_ERROR_ARGUMENT;
    if (!can_hold(&at, (uint64_t)value)) {
        return onr_fail(error, ONREP_ERROR_VALUE, "field \"%s\": %s cannot hold %" PRId64,
                        at.desc->name, at.type->name, value);
    }
    onr_store_unsigned((uint8_t *)data + at.offset, at.size, (uint64_t)value);
    return ONREP_OK;
}

onrep_result onrep_get_real(const void *data, const onrep_path *path, double *value,
                            onrep_error *error) {
    target at;
    if (!data || !value) return refuse_null(error);
    if (!follow(path, A_REAL, &at, error)) return ONREP_ERROR_ARGUMENT;
    *value = onr_load_real((const uint8_t *)data + at.offset, at.size);
    return ONREP_OK;
}

onrep_result onrep_set_real(void *data, const onrep_path *path, double value, onrep_error *error) {
    target at;
    if (!data) return refuse_null(error);
    if (!follow(path, A_REAL, &at, error)) return ONREP_ERROR_ARGUMENT;
    if (at.size == sizeof(float) && isfinite(value) && fabs(value) > FLT_MAX) {
        return onr_fail(error, ONREP_ERROR_VALUE, "field \"%s\": a float cannot hold %g",
                        at.desc->name, value);
    }
    onr_store_real((uint8_t *)data + at.offset, at.size, value);
    return ONREP_OK;
}

onrep_result onrep_get_bytes(const void *data, const onrep_path *path, const void **bytes,
                             uint32_t *length, onrep_error *error) {
    target at;
    if (!data || !bytes || !length) return refuse_null(error);
    if (!follow(path, SOME_BYTES, &at, error)) return ONREP_ERROR_ARGUMENT;
    const uint8_t *value = (const uint8_t *)data + at.offset;
    *bytes = value;
    *length = at.size;
    if (at.desc->type == ONREP_STRING) {
        *length = (uint32_t)onr_utf8_prefix((const char *)value, at.size - 1);
    } else if (onr_counts_bytes(at.desc)) {
        *length = onr_units_in_use(at.desc, (const uint8_t *)data + at.parent);
    }
    return ONREP_OK;
}

static void store_count(void *data, const target *at, uint32_t count) {
    uint8_t *parent = (uint8_t *)data + at->parent;
    onr_store_unsigned(parent + at->desc->count_offset, at->desc->count_size, count);
}

onrep_result onrep_set_bytes(void *data, const onrep_path *path, const void *bytes, uint32_t length,
                             onrep_error *error) {
    target at;
    if (!data || (!bytes && length > 0)) return refuse_null(error);
    if (!follow(path, SOME_BYTES, &at, error)) return ONREP_ERROR_ARGUMENT;
    bool is_string = at.desc->type == ONREP_STRING;
    uint32_t room = is_string ? at.size - 1 : at.size;
    if (length > room) {
        return onr_fail(error, ONREP_ERROR_VALUE, "field \"%s\": %u bytes do not fit in %u",
                        at.desc->name, length, room);
    }
    if (is_string && onr_utf8_prefix(bytes, length) != length) {
        return onr_fail(error, ONREP_ERROR_VALUE,
                        "field \"%s\": the text is not UTF-8, or holds a zero byte", at.desc->name);
    }
    uint8_t *value = (uint8_t *)data + at.offset;
    if (length > 0) memmove(value, bytes, length);
    memset(value + length, 0, at.size - length);
    if (onr_counts_bytes(at.desc)) store_count(data, &at, length);
    return ONREP_OK;
}

onrep_result onrep_get_count(const void *data, const onrep_path *path, uint32_t *count,
                             onrep_error *error) {
    target at;
    if (!data || !count) return refuse_null(error);
    if (!follow(path, A_COUNT, &at, error)) return ONREP_ERROR_ARGUMENT;
    *count = onr_units_in_use(at.desc, (const uint8_t *)data + at.parent);
    return ONREP_OK;
}

onrep_result onrep_set_count(void *data, const onrep_path *path, uint32_t count,
                             onrep_error *error) {
    target at;
    if (!data) return refuse_null(error);
    if (!follow(path, A_COUNT, &at, error)) return ONREP_ERROR_ARGUMENT;
    if (!at.desc->count_size) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "field \"%s\": the array has no count",
                        at.desc->name);
    }
    if (count > onr_units_of(at.desc)) {
        return onr_fail(error, ONREP_ERROR_VALUE,
                        "field \"%s\": count %u is above its capacity, %u", at.desc->name, count,
                        onr_units_of(at.desc));
    }
    store_count(data, &at, count);
    return ONREP_OK;
}

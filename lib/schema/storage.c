/* A field's bytes as they lie in its struct. Members that are not declared are never touched. */
#include "schema/types.h"

enum { REACH_BYTES = 1024 };

static bool has_gaps(const onr_field *field) {
    return field->members && !field->members->is_dense;
}

/* Whether its values go member by member: to skip gaps, or what long inner arrays do not use. */
static bool goes_by_member(const onr_field *field) {
    return has_gaps(field) ||
           (field->members && field->members->blob_count && field->unit_size > REACH_BYTES);
}

uint32_t onr_units_in_reach(const onr_field *field, const void *one, const void *other,
                            uint32_t used) {
    static const uint8_t zeros[REACH_BYTES];
    size_t end = (size_t)used * field->unit_size;
    for (; end + REACH_BYTES < field->storage_bytes; end += REACH_BYTES) {
        const uint8_t *expected = other ? (const uint8_t *)other + end : zeros;
        if (memcmp((const uint8_t *)one + end, expected, REACH_BYTES) == 0)
            return (uint32_t)((end + field->unit_size - 1) / field->unit_size);
    }
    return field->units;
}

static size_t bytes_in_reach(const onr_field *field, const uint8_t *one, const uint8_t *other) {
    if (!field->head_lanes) return field->storage_bytes;
    uint32_t used = onr_units_in_use(field->desc, one);
    used = ONR_MAX(used, onr_units_in_use(field->desc, other));
    return (size_t)field->unit_size *
           onr_units_in_reach(field, one + field->offset, other + field->offset, used);
}

void onr_copy_members(const onr_layout *layout, void *to, const void *from) {
    for (uint32_t i = 0; i < layout->field_count; i++) onr_copy_field(&layout->fields[i], to, from);
}

void onr_copy_field(const onr_field *field, void *to, const void *from) {
    const onrep_field_desc *desc = field->desc;
    uint8_t *target = to;
    const uint8_t *source = from;
    if (to == from) return;
    size_t size = bytes_in_reach(field, target, source);
    if (desc->count_size)
        memcpy(target + desc->count_offset, source + desc->count_offset, desc->count_size);
    if (!goes_by_member(field)) {
        memcpy(target + field->offset, source + field->offset, size);
        return;
    }
    for (size_t at = field->offset; at < field->offset + size; at += field->unit_size)
        onr_copy_members(field->members, target + at, source + at);
}

bool onr_same_members(const onr_layout *layout, const void *a, const void *b) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (!onr_same_bytes(&layout->fields[i], a, b)) return false;
    }
    return true;
}

bool onr_same_bytes(const onr_field *field, const void *a, const void *b) {
    const onrep_field_desc *desc = field->desc;
    const uint8_t *one = a;
    const uint8_t *other = b;
    if (desc->count_size &&
        memcmp(one + desc->count_offset, other + desc->count_offset, desc->count_size) != 0)
        return false;
    size_t size = bytes_in_reach(field, one, other);
    if (!goes_by_member(field))
        return memcmp(one + field->offset, other + field->offset, size) == 0;
    for (size_t at = field->offset; at < field->offset + size; at += field->unit_size) {
        if (!onr_same_members(field->members, one + at, other + at)) return false;
    }
    return true;
}

/* Zeroes what is declared of the units in reach, from `first` on. */
static void clear_units(const onr_field *field, uint8_t *data, uint32_t first) {
    uint8_t *values = data + field->offset;
    uint32_t used = ONR_MAX(first, onr_units_in_use(field->desc, data));
    size_t end = (size_t)onr_units_in_reach(field, values, NULL, used) * field->unit_size;
    size_t at = (size_t)first * field->unit_size;
    if (!goes_by_member(field)) {
        memset(values + at, 0, end - at);
        return;
    }
    for (; at < end; at += field->unit_size) {
        for (uint32_t i = 0; i < field->members->field_count; i++)
            onr_set_count(&field->members->fields[i], values + at, 0);
    }
}

void onr_set_count(const onr_field *field, void *data, uint32_t count) {
    const onrep_field_desc *desc = field->desc;
    clear_units(field, data, count);
    if (desc->count_size)
        onr_store_unsigned((uint8_t *)data + desc->count_offset, desc->count_size, count);
}

static size_t field_bytes_in_use(const onr_field *field, const uint8_t *data) {
    size_t count = onr_units_in_use(field->desc, data);
    if (!field->members && field->desc->type != ONREP_STRING) return count * field->unit_size;
    size_t bytes = 0;
    for (const uint8_t *value = data + field->offset; count > 0; count--) {
        if (field->members) {
            bytes += onr_bytes_in_use(field->members, value);
        } else {
            const uint8_t *end = memchr(value, 0, field->unit_size);
            bytes += end ? (size_t)(end - value) : field->unit_size;
        }
        value += field->unit_size;
    }
    return bytes;
}

size_t onr_bytes_in_use(const onr_layout *layout, const void *data) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < layout->field_count; i++)
        bytes += field_bytes_in_use(&layout->fields[i], data);
    return bytes;
}

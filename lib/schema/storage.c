/* A field's bytes as they lie in its struct. Members that are not declared are never touched. */
#include "schema/types.h"

static bool has_gaps(const onr_field *field) {
    return field->members && !field->members->is_dense;
}

void onr_copy_field(const onr_field *field, void *to, const void *from) {
    const onrep_field_desc *desc = field->desc;
    uint8_t *target = to;
    const uint8_t *source = from;
    if (to == from) return;
    if (desc->count_size)
        memcpy(target + desc->count_offset, source + desc->count_offset, desc->count_size);
    if (!has_gaps(field)) {
        memcpy(target + field->offset, source + field->offset, field->storage_bytes);
        return;
    }
    for (size_t unit = 0; unit < field->units; unit++) {
        size_t at = field->offset + unit * field->unit_size;
        for (uint32_t i = 0; i < field->members->field_count; i++)
            onr_copy_field(&field->members->fields[i], target + at, source + at);
    }
}

bool onr_same_bytes(const onr_field *field, const void *a, const void *b) {
    const onrep_field_desc *desc = field->desc;
    const uint8_t *one = a;
    const uint8_t *other = b;
    if (desc->count_size &&
        memcmp(one + desc->count_offset, other + desc->count_offset, desc->count_size) != 0)
        return false;
    if (memcmp(one + field->offset, other + field->offset, field->storage_bytes) == 0) return true;
    if (!has_gaps(field)) return false;
    for (size_t unit = 0; unit < field->units; unit++) {
        size_t at = field->offset + unit * field->unit_size;
        for (uint32_t i = 0; i < field->members->field_count; i++) {
            if (!onr_same_bytes(&field->members->fields[i], one + at, other + at)) return false;
        }
    }
    return true;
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

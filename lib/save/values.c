/* Writes values little-endian at their C type's size, and reads them back. */
#include "save/values.h"

#include "base/text.h"

static void put_saved_number(onr_writer *out, const uint8_t *value, uint32_t size) {
    if (size == sizeof(uint64_t)) {
        onr_put64(out, onr_load_unsigned(value, size));
    } else {
        onr_put(out, onr_load_unsigned(value, size), 8 * size);
    }
}

static void put_saved_value(const onr_value_writer *writer, const onr_field *field,
                            const uint8_t *value) {
    onr_writer *out = writer->out;
    size_t length;
    switch (field->desc->type) {
    case ONREP_STRUCT:
        onr_put_saved_struct(writer, field->members, value);
        break;
    case ONREP_STRING:
        length = onr_utf8_prefix((const char *)value, field->unit_size - 1);
        onr_put_number(out, length);
        onr_put_bytes(out, value, length);
        break;
    case ONREP_BOOL:
        onr_put(out, *value != 0, 8);
        break;
    case ONREP_ACTOR:
        onr_put_number(out, onr_load_unsigned(value, sizeof(onrep_actor)));
        break;
    case ONREP_PEER:
        onr_put_number(out, writer->number_player(writer->context, value));
        break;
    default:
        length = field->unit_size / field->components;
        for (size_t i = 0; i < field->components; i++)
            put_saved_number(out, value + i * length, (uint32_t)length);
    }
}

void onr_put_saved_field(const onr_value_writer *writer, const onr_field *field, const void *data) {
    const uint8_t *values = (const uint8_t *)data + field->offset;
    size_t count = onr_units_in_use(field->desc, data);
    if (field->desc->count_size) onr_put_number(writer->out, count);
    if (field->desc->type == ONREP_BYTES) {
        onr_put_bytes(writer->out, values, count * field->unit_size);
        return;
    }
    for (size_t i = 0; i < count; i++)
        put_saved_value(writer, field, values + i * field->unit_size);
}

void onr_put_saved_struct(const onr_value_writer *writer, const onr_layout *layout,
                          const void *data) {
    for (uint32_t i = 0; i < layout->field_count; i++)
        onr_put_saved_field(writer, &layout->fields[i], data);
}

/* Clears what is left of the text that was there, and no more. */
static void get_saved_string(onr_reader *reader, char *text, size_t capacity) {
    const char *end = memchr(text, 0, capacity);
    memset(text, 0, end ? (size_t)(end - text) : capacity);
    onr_get_text(reader, text, capacity);
}

static void get_saved_value(onr_reader *reader, const onr_field *field, uint8_t *value) {
    uint32_t size;
    switch (field->desc->type) {
    case ONREP_STRUCT:
        onr_get_saved_struct(reader, field->members, value);
        break;
    case ONREP_STRING:
        get_saved_string(reader, (char *)value, field->unit_size);
        break;
    case ONREP_BOOL:
        *value = (uint8_t)onr_get_at_most(reader, 1);
        break;
    case ONREP_ACTOR:
    case ONREP_PEER:
        onr_store_unsigned(value, sizeof(uint64_t), onr_get_number(reader));
        break;
    default:
        size = field->unit_size / field->components;
        for (size_t i = 0; i < field->components; i++) {
            uint64_t bits = size == sizeof bits ? onr_get64(reader) : onr_get(reader, 8 * size);
            onr_store_unsigned(value + i * size, size, bits);
        }
    }
}

void onr_get_saved_field(onr_reader *reader, const onr_field *field, void *data) {
    uint8_t *values = (uint8_t *)data + field->offset;
    size_t count = field->units;
    if (field->desc->count_size) {
        count = (size_t)onr_get_at_most(reader, count);
        onr_store_unsigned((uint8_t *)data + field->desc->count_offset, field->desc->count_size,
                           count);
    }
    if (field->desc->type != ONREP_BYTES) {
        for (size_t i = 0; i < count && !onr_reader_failed(reader); i++)
            get_saved_value(reader, field, values + i * field->unit_size);
    } else if (count * field->unit_size <= onr_reader_bits_left(reader) / 8) {
        onr_get_bytes(reader, values, count * field->unit_size);
    } else {
        onr_reader_fail(reader);
    }
}

void onr_get_saved_struct(onr_reader *reader, const onr_layout *layout, void *data) {
    for (uint32_t i = 0; i < layout->field_count && !onr_reader_failed(reader); i++)
        onr_get_saved_field(reader, &layout->fields[i], data);
}

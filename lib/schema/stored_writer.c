/* Writes a schema as the bytes that stored_reader.c reads. */
#include "schema/properties.h"
#include "schema/stored.h"
#include "schema/types.h"

typedef struct schema_output {
    uint8_t *bytes;
    size_t capacity;
    uint64_t size; /* goes on past the capacity */
} schema_output;

static void store_raw(schema_output *out, const void *bytes, size_t size) {
    if (size > 0 && out->size + size <= out->capacity) memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void store_number(schema_output *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) store_raw(out, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
    store_raw(out, &(uint8_t){(uint8_t)number}, 1);
}

static void store_run(schema_output *out, const void *bytes, size_t size) {
    store_number(out, size);
    store_raw(out, bytes, size);
}

static void store_properties(schema_output *out, const onr_property *table, const void *desc) {
    uint64_t present = 0;
    for (uint32_t i = 0; table[i].name; i++)
        present |= (uint64_t)onr_has_property(&table[i], desc) << i;
    store_number(out, present);
    for (const onr_property *property = table; property->name; property++) {
        if (!onr_has_property(property, desc)) continue;
        if (property->kind == ONR_PROPERTY_TEXT) {
            const char *text = onr_property_text(property, desc);
            store_run(out, text, strlen(text));
        } else {
            store_number(out, onr_property_bits(property, desc));
        }
    }
}

static void store_struct(schema_output *out, const onr_layout *layout) {
    char name[ONREP_MAX_NAME_BYTES + 1];
    onr_portable_name(layout, name);
    store_run(out, name, strlen(name));
    store_number(out, layout->field_count);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        onrep_field_desc desc = onr_portable_field(field);
        store_properties(out, onr_field_properties(), &desc);
        if (field->members) store_number(out, field->members->number);
    }
}

static void store_values(schema_output *out, const onr_layout *layout, const uint8_t *data);

static void store_value(schema_output *out, const onr_field *field, const uint8_t *value) {
    uint32_t size = field->unit_size;
    if (field->members) {
        store_values(out, field->members, value);
    } else if (onr_type_of(field->desc->type)->family == ONR_FAMILY_BYTES) {
        while (size > 0 && value[size - 1] == 0) size--;
        store_run(out, value, size);
    } else {
        size /= field->components;
        for (size_t i = 0; i < field->components; i++)
            store_number(out, onr_load_unsigned(value + i * size, size));
    }
}

static bool repeats_value_before(const onr_field *field, const uint8_t *value) {
    const uint8_t *before = value - field->unit_size;
    if (!field->members) return memcmp(value, before, field->unit_size) == 0;
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        if (!onr_same_bytes(&field->members->fields[i], value, before)) return false;
    }
    return true;
}

static void store_values(schema_output *out, const onr_layout *layout, const uint8_t *data) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        const uint8_t *values = data + field->offset;
        size_t count = onr_units_in_use(field->desc, data);
        if (onr_counts_bytes(field->desc)) {
            store_run(out, values, count);
            continue;
        }
        while (!field->desc->count_size && count > 1 &&
               repeats_value_before(field, values + (count - 1) * field->unit_size))
            count--;
        if (field->desc->capacity) store_number(out, count);
        for (size_t unit = 0; unit < count; unit++)
            store_value(out, field, values + unit * field->unit_size);
    }
}

static void store_class(schema_output *out, const onr_class *type) {
    onrep_class_desc desc = onr_portable_class(type);
    store_properties(out, onr_class_properties(), &desc);
    store_struct(out, &type->state);
    store_values(out, &type->state, desc.defaults);
    store_number(out, desc.input != NULL);
    if (desc.input) store_struct(out, &type->input);
    store_number(out, desc.rpc_count);
    for (uint32_t i = 0; i < desc.rpc_count; i++) {
        store_properties(out, onr_rpc_properties(), type->rpcs[i].desc);
        store_struct(out, &type->rpcs[i].args);
    }
}

uint64_t onr_write_schema(const onrep_schema *schema, uint8_t *bytes, size_t capacity) {
    schema_output out = {.capacity = capacity};
    out.bytes = bytes;
    store_raw(&out, ONR_SCHEMA_MAGIC, strlen(ONR_SCHEMA_MAGIC));
    store_number(&out, ONR_SCHEMA_VERSION);
    store_number(&out, schema->nested_count);
    for (const onr_layout *layout = schema->first_nested; layout; layout = layout->next_nested)
        store_struct(&out, layout);
    store_number(&out, schema->class_count);
    for (uint32_t id = 0; id < schema->class_count; id++) store_class(&out, &schema->classes[id]);
    return out.size;
}

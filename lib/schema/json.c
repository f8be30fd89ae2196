/* Writes a schema as JSON: a line for each field, so that a patch reads well as a diff. */
#include "schema/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "schema/types.h"

enum { JSON_FORMAT = 1 };

/* Many readers hold every number as a double. */
#define MAX_JSON_INTEGER ((uint64_t)1 << 53)

void onr_append_string(onr_text *text, const char *string) {
    onr_append(text, "\"");
    for (const char *at = string; *at; at++) {
        if ((uint8_t)*at < ' ') {
            onr_append(text, "\\u%04x", (unsigned)*at);
        } else {
            onr_append(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    onr_append(text, "\"");
}

static void json_integer(onr_text *text, uint64_t bits, bool is_signed) {
    bool is_negative = is_signed && bits >> 63;
    uint64_t magnitude = is_negative ? 0 - bits : bits;
    const char *quote = magnitude > MAX_JSON_INTEGER ? "\"" : "";
    onr_append(text, "%s%s%" PRIu64 "%s", quote, is_negative ? "-" : "", magnitude, quote);
}

/* With few digits that read back as the same real of `size` bytes. */
static void json_real(onr_text *text, double value, uint32_t size) {
    if (!isfinite(value)) {
        onr_append_string(text, isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
        return;
    }
    char digits[40];
    for (int precision = size == sizeof(float) ? 6 : 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        double back = strtod(digits, NULL);
        if (back == value || (size == sizeof(float) && strtof(digits, NULL) == (float)value)) break;
    }
    /* The locale may have another decimal point, of any length. */
    static const char plain[] = "+-0123456789e";
    size_t whole = strspn(digits, plain);
    size_t point = strcspn(digits + whole, plain);
    onr_append(text, "%.*s%s%s", (int)whole, digits, point ? "." : "", digits + whole + point);
}

static void json_enumerators(onr_text *text, const onr_property *property, uint64_t value) {
    const char *comma = "";
    for (const onr_enumerator *named = property->enumerators; named->name; named++) {
        if (property->kind == ONR_PROPERTY_FLAGS ? !(value & named->value) : value != named->value)
            continue;
        onr_append(text, "%s\"%s\"", comma, named->name);
        comma = ", ";
    }
}

void onr_append_property(onr_text *text, const onr_property *property, const void *desc,
                         uint64_t mask) {
    if (property->kind == ONR_PROPERTY_TEXT) {
        const char *string = onr_property_text(property, desc);
        onr_append_string(text, string ? string : "");
        return;
    }
    uint64_t bits = onr_property_bits(property, desc);
    switch (property->kind) {
    case ONR_PROPERTY_BOOL:
        onr_append(text, "%s", bits ? "true" : "false");
        break;
    case ONR_PROPERTY_CHOICE:
        json_enumerators(text, property, bits);
        break;
    case ONR_PROPERTY_FLAGS:
        onr_append(text, "[");
        json_enumerators(text, property, bits & mask);
        onr_append(text, "]");
        break;
    case ONR_PROPERTY_BOUND:
        json_integer(text, bits, ((const onrep_field_desc *)desc)->type != ONREP_U64);
        break;
    case ONR_PROPERTY_REAL:
        json_real(text, onr_load_real((const uint8_t *)&bits, sizeof bits), sizeof bits);
        break;
    default:
        json_integer(text, bits, false);
    }
}

/* Opens an object. What is zero is left out, as in a descriptor. */
static void json_properties(onr_text *text, const onr_property *table, const void *desc) {
    for (const onr_property *property = table; property->name; property++) {
        if (!onr_has_property(property, desc)) continue;
        onr_append(text, "%s\"%s\": ", property == table ? "{" : ", ", property->name);
        onr_append_property(text, property, desc, UINT64_MAX);
    }
}

static void json_hex(onr_text *text, const uint8_t *bytes, size_t size) {
    onr_append(text, "\"");
    for (size_t i = 0; i < size; i++) onr_append(text, "%02x", bytes[i]);
    onr_append(text, "\"");
}

static void json_reals(onr_text *text, const onr_field *field, const uint8_t *value) {
    uint32_t size = field->unit_size / field->components;
    for (size_t i = 0; i < field->components; i++) {
        if (field->components > 1) onr_append(text, "%s", i == 0 ? "[" : ", ");
        json_real(text, onr_load_real(value + i * size, size), size);
    }
    if (field->components > 1) onr_append(text, "]");
}

static void json_members(onr_text *text, const onr_layout *layout, const uint8_t *value) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        onr_append(text, "%s", i == 0 ? "{" : ", ");
        onr_append_string(text, layout->fields[i].desc->name);
        onr_append(text, ": ");
        onr_append_value(text, &layout->fields[i], value);
    }
    onr_append(text, "}");
}

static void json_element(onr_text *text, const onr_field *field, const uint8_t *value) {
    onr_family family = onr_type_of(field->desc->type)->family;
    if (family == ONR_FAMILY_STRUCT) {
        json_members(text, field->members, value);
    } else if (field->desc->type == ONREP_STRING) {
        onr_append_string(text, (const char *)value);
    } else if (family == ONR_FAMILY_BYTES) {
        json_hex(text, value, field->unit_size);
    } else if (family == ONR_FAMILY_REAL) {
        json_reals(text, field, value);
    } else if (family == ONR_FAMILY_BOOL) {
        onr_append(text, "%s", *value ? "true" : "false");
    } else {
        json_integer(text, onr_load_integer(field, value), family == ONR_FAMILY_SIGNED);
    }
}

void onr_append_value(onr_text *text, const onr_field *field, const void *data) {
    const uint8_t *values = (const uint8_t *)data + field->offset;
    size_t count = onr_units_in_use(field->desc, data);
    if (onr_counts_bytes(field->desc)) {
        json_hex(text, values, count);
        return;
    }
    bool is_list = field->desc->capacity || field->is_collection;
    if (is_list) onr_append(text, "[");
    for (size_t i = 0; i < count; i++) {
        if (i > 0) onr_append(text, ", ");
        json_element(text, field, values + i * field->unit_size);
    }
    if (is_list) onr_append(text, "]");
}

static bool is_all_zeros(const onr_field *field, const uint8_t *data) {
    size_t count = onr_units_in_use(field->desc, data);
    if (field->desc->count_size) return count == 0;
    const uint8_t *value = data + field->offset;
    for (; count > 0; count--, value += field->unit_size) {
        for (uint32_t i = 0; field->members && i < field->members->field_count; i++) {
            if (!is_all_zeros(&field->members->fields[i], value)) return false;
        }
        for (uint32_t i = 0; !field->members && i < field->unit_size; i++) {
            if (value[i] != 0) return false;
        }
    }
    return true;
}

static void json_next_line(onr_text *text, uint32_t index, int depth) {
    onr_append(text, "%s\n%*s", index > 0 ? "," : "", 2 * depth, "");
}

/* `defaults` may be NULL. */
static void json_struct(onr_text *text, const char *key, const onr_layout *layout,
                        const void *defaults, int depth) {
    char name[ONREP_MAX_NAME_BYTES + 1];
    onr_portable_name(layout, name);
    onr_append(text, ", \"%s\": {\"name\": ", key);
    onr_append_string(text, name);
    onr_append(text, ", \"fields\": [");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        onrep_field_desc desc = onr_portable_field(field);
        json_next_line(text, i, depth);
        json_properties(text, onr_field_properties(), &desc);
        if (defaults && !is_all_zeros(field, defaults)) {
            onr_append(text, ", \"default\": ");
            onr_append_value(text, field, defaults);
        }
        if (field->members) json_struct(text, "members", field->members, NULL, depth + 1);
        onr_append(text, "}");
    }
    onr_append(text, "]}");
}

static void json_class(onr_text *text, const onr_class *type) {
    onrep_class_desc desc = onr_portable_class(type);
    json_properties(text, onr_class_properties(), &desc);
    json_struct(text, "state", &type->state, desc.defaults, 2);
    if (desc.input) json_struct(text, "input", &type->input, NULL, 2);
    onr_append(text, ", \"rpcs\": [");
    for (uint32_t i = 0; i < desc.rpc_count; i++) {
        json_next_line(text, i, 2);
        json_properties(text, onr_rpc_properties(), type->rpcs[i].desc);
        json_struct(text, "args", &type->rpcs[i].args, NULL, 3);
        onr_append(text, "}");
    }
    onr_append(text, "]}");
}

void onr_append_schema(onr_text *text, const onrep_schema *schema) {
    onr_append(text, "{\"format\": %d, \"hash\": \"%016" PRIx64 "\", \"classes\": [", JSON_FORMAT,
               schema->hash);
    for (uint32_t id = 0; id < schema->class_count; id++) {
        json_next_line(text, id, 1);
        json_class(text, &schema->classes[id]);
    }
    onr_append(text, "]}\n");
}

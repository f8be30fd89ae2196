/* Reads a schema from bytes that may come from anyone.
 *
 * It only makes descriptors, with their fields packed. Those are then checked and built like a
 * game's own, so this file checks no more than it needs to stay within its own memory. */
#include <inttypes.h>

#include "schema/builder.h"
#include "schema/properties.h"
#include "schema/stored.h"

/* Its descriptor comes first, so a field's `members` leads back to it. */
typedef struct loaded_struct {
    onrep_struct_desc desc;
    uint32_t nesting;
} loaded_struct;

/* The first fault sticks, and from then on nothing is left to read. */
typedef struct schema_input {
    onr_heap heap;
    onr_arena arena;
    const uint8_t *at;
    size_t left;
    onrep_error error;
    loaded_struct *nested;
    uint32_t nested_count; /* that have been read */
} schema_input;

static bool is_input_sound(const schema_input *in) {
    return in->error.code == ONREP_OK;
}

static void reject_input(schema_input *in, const char *why) {
    if (is_input_sound(in)) onr_fail(&in->error, ONREP_ERROR_SCHEMA, "the schema's bytes %s", why);
    in->left = 0;
}

static void *load_memory(schema_input *in, uint64_t size) {
    void *block = is_input_sound(in) ? onr_arena_alloc(&in->arena, size, &in->error) : NULL;
    if (!block) in->left = 0;
    return block;
}

static const uint8_t *load_raw(schema_input *in, size_t size) {
    if (size > in->left) {
        reject_input(in, "are cut short");
        return NULL;
    }
    in->at += size;
    in->left -= size;
    return in->at - size;
}

/* Returns 0 for one above `most`. */
static uint64_t load_number(schema_input *in, uint64_t most) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = load_raw(in, 1);
        if (!byte || (shift == 63 && *byte > 1)) break;
        number |= (uint64_t)(*byte & 0x7F) << shift;
        if (number > most) break;
        if (*byte < 0x80) return number;
    }
    reject_input(in, "are damaged: a number is too large");
    return 0;
}

/* Of things that each take a byte or more. */
static uint32_t load_count(schema_input *in) {
    uint32_t count = (uint32_t)load_number(in, UINT32_MAX);
    if (count > in->left) reject_input(in, "are cut short");
    return is_input_sound(in) ? count : 0;
}

static uint32_t load_run(schema_input *in, uint8_t *bytes, uint32_t room) {
    uint32_t size = (uint32_t)load_number(in, room);
    const uint8_t *run = load_raw(in, size);
    if (run) memcpy(bytes, run, size);
    return size;
}

static const char *load_text(schema_input *in) {
    uint32_t size = load_count(in);
    char *text = load_memory(in, (uint64_t)size + 1);
    if (!text) return NULL;
    memcpy(text, load_raw(in, size), size);
    if (strlen(text) != size) reject_input(in, "are damaged: a name holds a zero byte");
    return text;
}

static void load_properties(schema_input *in, const onr_property *property, void *desc) {
    uint64_t present = load_number(in, UINT64_MAX);
    for (; property->name; property++, present >>= 1) {
        uint8_t *at = (uint8_t *)desc + property->offset;
        if (!(present & 1)) continue;
        if (property->kind == ONR_PROPERTY_TEXT) {
            const char *text = load_text(in);
            memcpy(at, &text, sizeof text);
        } else if (property->kind == ONR_PROPERTY_BOUND || property->kind == ONR_PROPERTY_REAL) {
            onr_store_unsigned(at, 8, load_number(in, UINT64_MAX));
        } else {
            onr_store_unsigned(at, 4, load_number(in, UINT32_MAX));
        }
    }
    if (present) reject_input(in, "have an option that this version of onrep does not know");
}

/* Puts the field and its count at the end of its struct. */
static void pack_field(schema_input *in, onrep_field_desc *field, onrep_struct_desc *owner) {
    uint32_t units = onr_units_of(field);
    if (field->count_size) field->count_size = units > UINT16_MAX ? 4 : units > UINT8_MAX ? 2 : 1;
    uint64_t end = owner->struct_size + (uint64_t)field->element_size * onr_values_of(field);
    if (field->element_size == 0 || end + field->count_size > ONREP_MAX_STRUCT_BYTES) {
        reject_input(in, "are damaged: a field is empty or too large");
        return;
    }
    if (field->type == ONREP_COLLECTION) return;
    field->offset = owner->struct_size;
    if (field->count_size) field->count_offset = (uint32_t)end;
    owner->struct_size = (uint32_t)end + field->count_size;
}

static void load_field(schema_input *in, onrep_field_desc *field, loaded_struct *owner) {
    field->size = sizeof *field;
    load_properties(in, onr_field_properties(), field);
    const onr_type *type = onr_type_of(field->type);
    if (!type) {
        reject_input(in, "have a type that this version of onrep does not know");
        return;
    }
    if (type->size) field->element_size = type->size;
    if (type->family == ONR_FAMILY_STRUCT) {
        uint64_t number = load_number(in, UINT32_MAX);
        if (number >= in->nested_count || in->nested[number].nesting == ONREP_MAX_NESTING) {
            reject_input(in, "are damaged: a struct is missing, or nested too deep");
            return;
        }
        field->members = &in->nested[number].desc;
        field->element_size = field->members->struct_size;
        owner->nesting = ONR_MAX(owner->nesting, in->nested[number].nesting + 1);
    }
    pack_field(in, field, &owner->desc);
}

static void load_struct(schema_input *in, loaded_struct *loaded) {
    onrep_struct_desc *desc = &loaded->desc;
    const char *name = load_text(in);
    *desc = (onrep_struct_desc){.size = sizeof *desc, .name = name && *name ? name : NULL};
    desc->field_count = load_count(in);
    onrep_field_desc *fields = load_memory(in, (uint64_t)desc->field_count * sizeof *fields);
    for (uint32_t i = 0; i < desc->field_count && is_input_sound(in); i++)
        load_field(in, &fields[i], loaded);
    desc->fields = fields;
}

/* NULL after a fault. */
static const onrep_struct_desc *load_own_struct(schema_input *in) {
    loaded_struct *loaded = load_memory(in, sizeof *loaded);
    if (loaded) load_struct(in, loaded);
    return loaded && is_input_sound(in) ? &loaded->desc : NULL;
}

static void load_values(schema_input *in, const onrep_struct_desc *layout, uint8_t *data);

static void load_default_value(schema_input *in, const onrep_field_desc *field, uint8_t *value) {
    const onr_type *type = onr_type_of(field->type);
    if (field->members) {
        load_values(in, field->members, value);
    } else if (type->family == ONR_FAMILY_BYTES) {
        load_run(in, value, field->element_size);
    } else {
        uint32_t size = field->element_size / type->components;
        uint64_t most = UINT64_MAX >> (64 - 8 * size);
        for (size_t i = 0; i < type->components; i++)
            onr_store_unsigned(value + i * size, size, load_number(in, most));
    }
}

static uint32_t load_default_elements(schema_input *in, const onrep_field_desc *field,
                                      uint8_t *values) {
    size_t size = field->element_size;
    uint32_t count =
        field->capacity ? (uint32_t)load_number(in, field->capacity) : onr_values_of(field);
    for (size_t i = 0; i < count && is_input_sound(in); i++)
        load_default_value(in, field, values + i * size);
    for (size_t i = count; count > 0 && !field->count_size && i < field->capacity; i++)
        memcpy(values + i * size, values + (i - 1) * size, size);
    return count;
}

static void load_values(schema_input *in, const onrep_struct_desc *layout, uint8_t *data) {
    for (uint32_t i = 0; i < layout->field_count && is_input_sound(in); i++) {
        const onrep_field_desc *field = &layout->fields[i];
        uint8_t *values = data + field->offset;
        uint32_t count = onr_counts_bytes(field) ? load_run(in, values, field->element_size)
                                                 : load_default_elements(in, field, values);
        if (field->count_size)
            onr_store_unsigned(data + field->count_offset, field->count_size, count);
    }
}

static void load_class(schema_input *in, onrep_class_desc *type) {
    type->size = sizeof *type;
    load_properties(in, onr_class_properties(), type);
    type->state = load_own_struct(in);
    if (type->state && type->state->struct_size > 0) {
        uint8_t *defaults = load_memory(in, type->state->struct_size);
        if (defaults) load_values(in, type->state, defaults);
        type->defaults = defaults;
    }
    if (load_number(in, 1)) type->input = load_own_struct(in);
    type->rpc_count = load_count(in);
    onrep_rpc_desc *rpcs = load_memory(in, (uint64_t)type->rpc_count * sizeof *rpcs);
    for (uint32_t i = 0; i < type->rpc_count && is_input_sound(in); i++) {
        rpcs[i].size = sizeof *rpcs;
        load_properties(in, onr_rpc_properties(), &rpcs[i]);
        rpcs[i].args = load_own_struct(in);
    }
    type->rpcs = rpcs;
}

static void load_header(schema_input *in) {
    size_t size = strlen(ONR_SCHEMA_MAGIC);
    if (in->left < size || memcmp(load_raw(in, size), ONR_SCHEMA_MAGIC, size) != 0)
        reject_input(in, "do not start as onrep_schema_write starts them");
    uint64_t version = load_number(in, UINT64_MAX);
    if (!is_input_sound(in) || version == ONR_SCHEMA_VERSION) return;
    onr_fail(&in->error, ONREP_ERROR_SCHEMA,
             "the schema's bytes are of format %" PRIu64 ", and this version of onrep reads %d",
             version, ONR_SCHEMA_VERSION);
    in->left = 0;
}

static void load_schema(schema_input *in, onrep_schema_desc *desc) {
    load_header(in);
    uint32_t nested_count = load_count(in);
    in->nested = load_memory(in, (uint64_t)nested_count * sizeof *in->nested);
    for (; in->nested_count < nested_count && is_input_sound(in); in->nested_count++)
        load_struct(in, &in->nested[in->nested_count]);
    desc->class_count = load_count(in);
    onrep_class_desc *classes = load_memory(in, (uint64_t)desc->class_count * sizeof *classes);
    for (uint32_t id = 0; id < desc->class_count && is_input_sound(in); id++)
        load_class(in, &classes[id]);
    desc->classes = classes;
    if (in->left > 0) reject_input(in, "go on past its end");
}

onrep_schema *onr_read_schema(const void *bytes, size_t size, const onrep_allocator *allocator,
                              onr_schema_limits limits, onrep_error *error) {
    schema_input *in = onr_owner_create(sizeof *in, allocator, error);
    if (!in) return NULL;
    in->arena = (onr_arena){.heap = &in->heap, .limit = limits.bytes};
    in->at = bytes;
    in->left = size;
    onrep_schema_desc desc = {.size = sizeof desc, .allocator = allocator};
    load_schema(in, &desc);
    onrep_schema *schema = NULL;
    if (is_input_sound(in)) {
        schema = onr_build_schema(&desc, limits, error);
    } else if (error) {
        *error = in->error;
    }
    onr_arena_release(&in->arena);
    onr_owner_destroy(in, sizeof *in);
    return schema;
}

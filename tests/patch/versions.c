/* Makes descriptors at random, and copies them with changes. */
#include "versions.h"

#include <math.h>
#include <stdio.h>

enum { MOST_FIELDS = 24, MOST_CLASSES = 12, MOST_RPCS = 12, NAME_BYTES = 64 };

typedef enum use { STATE, ARGUMENTS, MEMBERS } use;

typedef struct version_block {
    struct version_block *older;
    uint64_t bytes[];
} version_block;

typedef struct maker {
    dice *dice;
    version *version;
} maker;

uint32_t roll(dice *d, uint32_t count) {
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((d->state >> 32) * count >> 32);
}

static bool one_in(const maker *make, uint32_t count) {
    return roll(make->dice, count) == 0;
}

static void *keep(const maker *make, size_t size) {
    version_block *block = must_exist(calloc(1, sizeof *block + size));
    block->older = make->version->blocks;
    make->version->blocks = block;
    return block->bytes;
}

uint32_t id_of(const char *name) {
    return (uint32_t)strtoul(name + 1, NULL, 10);
}

static const char *name_for(const maker *make, uint32_t id) {
    char *name = keep(make, NAME_BYTES);
    snprintf(name, NAME_BYTES, "n%u", (unsigned)id);
    return name;
}

static const char *new_name(const maker *make) {
    return name_for(make, ++make->dice->last_id);
}

static void maybe_rename(const maker *make, const char **name, const char **former_names) {
    if (!one_in(make, 6)) return;
    char *former = keep(make, ONREP_MAX_FORMER_NAMES_BYTES);
    snprintf(former, ONREP_MAX_FORMER_NAMES_BYTES, "%s, %s", *name,
             *former_names ? *former_names : "");
    char *fresh = keep(make, NAME_BYTES);
    snprintf(fresh, NAME_BYTES, "%s'", *name);
    *name = fresh;
    *former_names = former;
}

static void maybe_shuffle(const maker *make, void *items, uint32_t count, size_t size) {
    if (!one_in(make, 2)) return;
    void *spare = keep(make, size);
    for (; count > 1; count--) {
        uint8_t *last = (uint8_t *)items + (count - 1) * size;
        uint8_t *other = (uint8_t *)items + roll(make->dice, count) * size;
        memcpy(spare, last, size);
        memmove(last, other, size);
        memcpy(other, spare, size);
    }
}

bool is_integer(const onrep_field_desc *field) {
    return field->type <= ONREP_U64;
}

static bool is_signed(uint32_t type) {
    return type % 2 == 0;
}

static uint32_t size_of_type(uint32_t type) {
    static const uint8_t sizes[] = {0, 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 8, 12, 4, 16, 8, 8};
    return type < sizeof sizes ? sizes[type] : 0;
}

void integer_bounds(const onrep_field_desc *field, int64_t *least, int64_t *most) {
    static const uint8_t value_bits[] = {0, 1, 7, 8, 15, 16, 31, 32, 60, 60};
    uint32_t bits = value_bits[field->type];
    bool has_range = field->int_min || field->int_max;
    *most = has_range ? field->int_max : ((int64_t)1 << bits) - 1;
    *least = has_range ? field->int_min : is_signed(field->type) ? -*most - 1 : 0;
}

static uint64_t load_bits(const uint8_t *at, uint32_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } number = {0};
    memcpy(&number, at, size);
    return size == 1 ? number.u8 : size == 2 ? number.u16 : size == 4 ? number.u32 : number.u64;
}

static void store_bits(uint8_t *at, uint32_t size, uint64_t bits) {
    if (size == 1) *at = (uint8_t)bits;
    if (size == 2) memcpy(at, &(uint16_t){(uint16_t)bits}, size);
    if (size == 4) memcpy(at, &(uint32_t){(uint32_t)bits}, size);
    if (size == 8) memcpy(at, &bits, size);
}

int64_t integer_at(const onrep_field_desc *field, const uint8_t *value) {
    uint64_t sign = is_signed(field->type) ? (uint64_t)1 << (8 * field->element_size - 1) : 0;
    return (int64_t)((load_bits(value, field->element_size) ^ sign) - sign);
}

static uint32_t most_units(const onrep_field_desc *field) {
    if (field->capacity) return field->capacity;
    return field->type == ONREP_BYTES ? field->element_size : 1;
}

uint32_t count_of(const onrep_field_desc *field, const void *data) {
    if (!field->count_size) return most_units(field);
    return (uint32_t)load_bits((const uint8_t *)data + field->count_offset, field->count_size);
}

static void fill_integer(dice *d, const onrep_field_desc *field, uint8_t *value) {
    int64_t least;
    int64_t most;
    integer_bounds(field, &least, &most);
    int64_t number = (int64_t)roll(d, 200) - 50;
    if (roll(d, 4) == 0) number = roll(d, 2) ? least : most;
    number = number < least ? least : number > most ? most : number;
    store_bits(value, field->element_size, (uint64_t)number);
}

static void fill_reals(dice *d, const onrep_field_desc *field, uint8_t *value) {
    double least = field->max > 0 ? field->min : -900;
    double most = field->max > 0 ? field->max : 900;
    uint32_t size = field->type == ONREP_F64 ? sizeof(double) : sizeof(float);
    for (uint32_t at = 0; at < field->element_size; at += size) {
        double real = least + (most - least) * roll(d, 9973) / 9973;
        memcpy(value + at, size == sizeof real ? (void *)&real : &(float){(float)real}, size);
    }
}

static void fill_value(dice *d, const onrep_field_desc *field, uint8_t *value, onrep_actor actor) {
    if (is_integer(field)) {
        fill_integer(d, field, value);
    } else if (field->type == ONREP_QUAT) {
        float half = (float)roll(d, 300) / 100;
        float q[4] = {0.6F * sinf(half), 0, 0.8F * sinf(half), cosf(half)};
        memcpy(value, q, sizeof q);
    } else if (field->type == ONREP_ACTOR) {
        memcpy(value, &actor, sizeof actor);
    } else if (field->type == ONREP_STRING) {
        for (uint32_t at = 0, end = roll(d, field->element_size); at < end; at++) {
            bool is_wide = at + 1 < end && roll(d, 3) == 0;
            if (is_wide) value[at++] = 0xC3;
            value[at] = (uint8_t)((is_wide ? 0xA0 : ' ') + roll(d, 26));
        }
    } else if (field->type == ONREP_BYTES) {
        for (uint32_t at = 0; at < field->element_size; at++) value[at] = (uint8_t)roll(d, 256);
    } else if (field->members) {
        for (uint32_t i = 0; i < field->members->field_count; i++)
            fill_field(d, &field->members->fields[i], value, actor);
    } else {
        fill_reals(d, field, value);
    }
}

void fill_field(dice *d, const onrep_field_desc *field, void *data, onrep_actor actor) {
    uint8_t *value = (uint8_t *)data + field->offset;
    uint32_t count = field->count_size ? roll(d, most_units(field) + 1) : most_units(field);
    if (field->count_size)
        store_bits((uint8_t *)data + field->count_offset, field->count_size, count);
    memset(value, 0, (size_t)field->element_size * (field->capacity ? field->capacity : 1));
    uint32_t first_key = roll(d, 3);
    for (uint32_t i = 0; i < (field->capacity ? count : 1); i++, value += field->element_size) {
        fill_value(d, field, value, actor);
        if (field->key)
            store_bits(value + field_with_id(field->members, STAMP_ID)->offset, 4, first_key + i);
    }
}

static void choose_range(const maker *make, onrep_field_desc *field) {
    dice *d = make->dice;
    field->int_min = field->int_max = 0;
    field->min = field->max = field->step = 0;
    if (is_integer(field) && field->type != ONREP_BOOL && !one_in(make, 3)) {
        field->int_min = (int64_t)roll(d, 30) - (is_signed(field->type) ? 25 : 0);
        field->int_max = 30 + roll(d, 90);
    } else if (field->type == ONREP_ANGLE) {
        static const double turns[][2] = {{0, 360}, {-180, 180}, {0, 6.25}};
        const double *turn = turns[roll(d, 3)];
        field->min = turn[0];
        field->max = turn[1];
        field->step = (turn[1] - turn[0]) / (256 << roll(d, 6));
    } else if (field->type == ONREP_QUAT) {
        field->step = 0.001 * (1 + roll(d, 5));
    } else if (field->type >= ONREP_F32 && field->type <= ONREP_VEC3 && !one_in(make, 4)) {
        field->min = 20 - (double)roll(d, 500);
        field->max = 30 + (double)roll(d, 500);
        field->step = 0.05 * roll(d, 4);
    } else if (field->type == ONREP_STRING || field->type == ONREP_BYTES) {
        field->element_size = 2 + roll(d, 14);
    }
}

/* A long fixed array is a blob, and a short one is not. */
static void choose_capacity(const maker *make, onrep_field_desc *field, use place) {
    bool may_be_long = place == STATE && is_integer(field);
    field->capacity = may_be_long && one_in(make, 4) ? 300 : 1 + roll(make->dice, 4);
    field->count_size = field->key || one_in(make, 2) ? 2U << roll(make->dice, 3) : 0;
}

static void choose_sending(const maker *make, onrep_field_desc *field) {
    field->condition = one_in(make, 2) ? roll(make->dice, ONREP_COND_CUSTOM + 1) : ONREP_COND_NONE;
    field->flags = one_in(make, 8) ? ONREP_STREAMED : one_in(make, 2) ? ONREP_NOTIFY : 0;
}

static const onrep_struct_desc *make_struct(const maker *make, const onrep_struct_desc *old,
                                            use place, uint32_t depth);

static onrep_field_desc new_field(const maker *make, use place, uint32_t depth) {
    onrep_field_desc field = {.size = sizeof field, .name = new_name(make)};
    field.type = depth < 2 && one_in(make, 6) ? ONREP_STRUCT : 1 + roll(make->dice, ONREP_BYTES);
    if (field.type == ONREP_PEER) field.type = ONREP_ACTOR;
    choose_range(make, &field);
    if (field.type == ONREP_STRUCT) field.members = make_struct(make, NULL, MEMBERS, depth + 1);
    if (field.members && place == STATE && one_in(make, 2)) field.key = name_for(make, STAMP_ID);
    if (field.key || one_in(make, 3)) {
        choose_capacity(make, &field, place);
    } else if (field.type == ONREP_BYTES && one_in(make, 2)) {
        field.count_size = 1;
    }
    if (place == STATE) choose_sending(make, &field);
    return field;
}

static void patch_field(const maker *make, onrep_field_desc *field, use place, uint32_t depth) {
    maybe_rename(make, &field->name, &field->former_names);
    if (one_in(make, 3)) {
        if (is_integer(field) && one_in(make, 2)) field->type = 1 + roll(make->dice, ONREP_U64);
        if (field->type == ONREP_F32 || field->type == ONREP_F64)
            field->type = ONREP_F32 + roll(make->dice, 2);
        choose_range(make, field);
    }
    if (field->capacity && one_in(make, 3)) choose_capacity(make, field, place);
    if (!field->capacity && field->type == ONREP_BYTES && one_in(make, 4))
        field->count_size = !field->count_size;
    if (field->members) field->members = make_struct(make, field->members, MEMBERS, depth + 1);
    if (place == STATE && one_in(make, 4)) choose_sending(make, field);
}

static void lay_out(const maker *make, onrep_struct_desc *layout, onrep_field_desc *field) {
    if (size_of_type(field->type)) field->element_size = size_of_type(field->type);
    if (field->members) field->element_size = field->members->struct_size;
    field->offset = layout->struct_size + roll(make->dice, 3);
    layout->struct_size =
        field->offset + field->element_size * (field->capacity ? field->capacity : 1);
    field->count_offset = field->count_size ? layout->struct_size : 0;
    layout->struct_size += field->count_size;
    bool may_glide =
        field->type == ONREP_VEC3 && !field->count_size && !(field->flags & ONREP_STREAMED);
    if (!may_glide) field->flags &= ~(uint32_t)ONREP_INTERPOLATE;
    if (may_glide && field->flags & ONREP_NOTIFY) field->flags |= ONREP_INTERPOLATE;
}

static const onrep_struct_desc *make_struct(const maker *make, const onrep_struct_desc *old,
                                            use place, uint32_t depth) {
    onrep_field_desc *fields = keep(make, MOST_FIELDS * sizeof *fields);
    onrep_struct_desc *layout = keep(make, sizeof *layout);
    uint32_t count = 0;
    fields[count++] = (onrep_field_desc){
        .size = sizeof *fields, .name = name_for(make, STAMP_ID), .type = ONREP_U32};
    for (uint32_t i = 0; old && i < old->field_count; i++) {
        if (id_of(old->fields[i].name) == STAMP_ID || one_in(make, 8)) continue;
        fields[count] = old->fields[i];
        patch_field(make, &fields[count++], place, depth);
    }
    uint32_t added = old ? roll(make->dice, 2) : 1 + roll(make->dice, place == STATE ? 12 : 3);
    for (; added > 0; added--) fields[count++] = new_field(make, place, depth);
    maybe_shuffle(make, fields, count, sizeof *fields);
    *layout = (onrep_struct_desc){.size = sizeof *layout, .field_count = count, .fields = fields};
    for (uint32_t i = 0; i < count; i++) lay_out(make, layout, &fields[i]);
    return layout;
}

/* Most fields get the same numbers in each version. */
static const void *make_defaults(const maker *make, const onrep_struct_desc *layout) {
    void *defaults = keep(make, layout->struct_size);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        uint32_t id = id_of(layout->fields[i].name);
        dice own = {.state = id + (one_in(make, 4) ? make->dice->state : 0)};
        if (id != STAMP_ID) fill_field(&own, &layout->fields[i], defaults, 0);
    }
    return defaults;
}

static void make_rpcs(const maker *make, onrep_class_desc *type) {
    onrep_rpc_desc *rpcs = keep(make, MOST_RPCS * sizeof *rpcs);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->rpc_count; i++) {
        if (one_in(make, 6)) continue;
        rpcs[count] = type->rpcs[i];
        maybe_rename(make, &rpcs[count].name, &rpcs[count].former_names);
        count++;
    }
    for (uint32_t added = type->rpcs ? roll(make->dice, 2) : 4; added > 0; added--) {
        onrep_rpc_desc *rpc = &rpcs[count++];
        *rpc = (onrep_rpc_desc)ONREP_RPC(new_name(make), 0);
        rpc->kind = ONREP_RPC_SERVER + roll(make->dice, 3);
        rpc->flags = one_in(make, 4) ? ONREP_UNRELIABLE : 0;
    }
    for (uint32_t i = 0; i < count; i++)
        rpcs[i].args = make_struct(make, rpcs[i].args, ARGUMENTS, 1);
    maybe_shuffle(make, rpcs, count, sizeof *rpcs);
    type->rpcs = rpcs;
    type->rpc_count = count;
}

/* It shares names with `old`, which must outlive it. */
static version *make_version(dice *d, const version *old) {
    const maker *make = &(maker){d, must_exist(calloc(1, sizeof(version)))};
    onrep_class_desc *classes = keep(make, MOST_CLASSES * sizeof *classes);
    uint32_t count = 0;
    if (!old) classes[count++] = (onrep_class_desc)ONREP_CLASS(name_for(make, 0));
    for (uint32_t i = 0; old && i < old->desc.class_count; i++) {
        if (id_of(old->desc.classes[i].name) != 0 && one_in(make, 6)) continue;
        classes[count] = old->desc.classes[i];
        maybe_rename(make, &classes[count].name, &classes[count].former_names);
        count++;
    }
    for (uint32_t added = roll(d, 2) + (old ? 0 : 2); added > 0; added--)
        classes[count++] = (onrep_class_desc)ONREP_CLASS(new_name(make));
    for (uint32_t i = 0; i < count; i++) {
        classes[i].state = make_struct(make, classes[i].state, STATE, 0);
        classes[i].defaults = one_in(make, 4) ? NULL : make_defaults(make, classes[i].state);
        make_rpcs(make, &classes[i]);
    }
    maybe_shuffle(make, classes, count, sizeof *classes);
    version *made = make->version;
    made->desc = (onrep_schema_desc){sizeof made->desc, count, classes, NULL};
    onrep_error error;
    made->schema = onrep_schema_create(&made->desc, &error);
    if (!made->schema) fail_msg("%s", error.message);
    return made;
}

version *random_version(dice *d) {
    return make_version(d, NULL);
}

version *patched_version(dice *d, const version *old) {
    return make_version(d, old);
}

void free_version(version *v) {
    onrep_schema_destroy(v->schema);
    while (v->blocks) {
        version_block *block = v->blocks;
        v->blocks = block->older;
        free(block);
    }
    free(v);
}

uint32_t class_with_id(const version *v, uint32_t id) {
    for (uint32_t i = 0; i < v->desc.class_count; i++) {
        if (id_of(v->desc.classes[i].name) == id) return i;
    }
    return ONREP_NO_INDEX;
}

uint32_t rpc_with_id(const onrep_class_desc *type, uint32_t id) {
    for (uint32_t i = 0; i < type->rpc_count; i++) {
        if (id_of(type->rpcs[i].name) == id) return i;
    }
    return ONREP_NO_INDEX;
}

const onrep_field_desc *field_with_id(const onrep_struct_desc *layout, uint32_t id) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (id_of(layout->fields[i].name) == id) return &layout->fields[i];
    }
    return NULL;
}

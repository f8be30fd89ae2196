/* Builds the layout of one struct: copies its fields, and gives each its lanes.
 *
 * No value takes more lanes than bytes and no two fields overlap, so the limit on a struct's bytes
 * bounds every count of lanes too. */
#include "schema/builder.h"

static void number_nested(onr_builder *builder, onr_layout *layout) {
    onrep_schema *schema = builder->schema;
    layout->number = schema->nested_count++;
    *(builder->last_nested ? &builder->last_nested->next_nested : &schema->first_nested) = layout;
    builder->last_nested = layout;
}

/* A struct that several fields use is built once. An inherited field names the schema's copy. */
static const onr_layout *nested_layout(onr_builder *builder, const onrep_struct_desc *desc) {
    for (uint32_t i = 0; i < builder->open_count; i++) {
        if (builder->open[i] != desc) continue;
        onr_refuse_desc(builder, "its struct contains itself");
        return NULL;
    }
    onr_layout *layout = onr_map_get(&builder->nested, (uintptr_t)desc);
    uint32_t levels = builder->open_count + (layout ? layout->nesting : 0);
    if (!onr_check_limit(builder, "levels of nested structs", levels, ONREP_MAX_NESTING))
        return NULL;
    if (layout) return layout;
    layout = onr_keep(builder, sizeof *layout);
    if (!layout || !onr_build_layout(builder, layout, desc, ONR_USE_MEMBERS)) return NULL;
    number_nested(builder, layout);
    onr_heap *heap = &builder->schema->heap;
    if (onr_map_put(heap, &builder->nested, (uintptr_t)desc, layout) &&
        onr_map_put(heap, &builder->nested, (uintptr_t)layout->desc, layout))
        return layout;
    onr_out_of_memory(builder);
    return NULL;
}

static bool find_key_field(onr_builder *builder, onr_field *field, onrep_field_desc *desc) {
    uint32_t index = onr_index_of_name(&field->members->names, desc->key);
    if (index == ONREP_NO_INDEX)
        return onr_refuse_desc(builder, "its key \"%.63s\" names no member", desc->key);
    const onr_field *key = &field->members->fields[index];
    if (!onr_is_integer(onr_type_of(key->desc->type)) || key->desc->capacity)
        return onr_refuse_desc(builder, "its key \"%s\" must be one integer", desc->key);
    desc->key = key->desc->name;
    field->key = key;
    field->key_lane = key->lane_offset;
    field->key_lanes = key->lane_count;
    return true;
}

static bool build_shape(onr_builder *builder, onr_field *field) {
    const onrep_field_desc *desc = field->desc;
    field->head_lanes = desc->count_size ? 1 : 0;
    field->lane_count = field->head_lanes + field->value_lanes * onr_values_of(desc);
    field->is_collection = desc->type == ONREP_COLLECTION;
    /* An owner's fields have a limit of their own, which is checked for the whole class. */
    bool is_large =
        field->lane_count > ONR_MAX_INLINE_LANES && !(desc->flags & ONREP_OWNER_WRITTEN);
    field->is_blob = field->is_collection || !field->capture || field->head_lanes || is_large ||
                     (desc->flags & ONREP_STREAMED);
    /* A lone run of bytes repeats one lane, however long it is. */
    bool is_run =
        field->is_blob && !desc->capacity && onr_type_of(desc->type)->family == ONR_FAMILY_BYTES;
    field->element_lanes = is_run ? 1 : field->value_lanes;
    onr_lane *shape = onr_keep(builder, (field->head_lanes + field->element_lanes) * sizeof *shape);
    if (!shape) return false;
    field->shape = shape;
    if (field->head_lanes) *shape++ = onr_lane_of(field->units, ONR_LANE_DISCRETE);
    if (is_run) {
        *shape = onr_lane_of(UINT32_MAX, ONR_LANE_DISCRETE);
    } else {
        field->form->describe(field, shape);
    }
    return true;
}

static bool build_field(onr_builder *builder, onr_field *field, onrep_field_desc *desc,
                        const onr_layout *earlier, onr_use use) {
    field->desc = desc;
    if (!onr_take_name(builder, &desc->name) ||
        !onr_take_former_names(builder, &desc->former_names))
        return false;
    if (!onr_check_options(builder, desc, use)) return false;
    if (desc->members) {
        field->members = nested_layout(builder, desc->members);
        if (!field->members) return false;
        desc->members = field->members->desc;
        if (desc->key && !find_key_field(builder, field, desc)) return false;
    }
    if (!onr_check_storage(builder, desc, earlier)) return false;
    const onr_type *type = onr_type_of(desc->type);
    field->offset = desc->offset;
    field->units = onr_units_of(desc);
    field->unit_size = onr_counts_bytes(desc) ? 1 : desc->element_size;
    field->storage_bytes = field->units * field->unit_size;
    field->components = type->components;
    field->notifies = desc->on_rep || (desc->flags & (ONREP_NOTIFY | ONREP_NOTIFY_AUTHORITY));
    if (type->prepare(field, desc, &builder->error) != ONREP_OK) return false;
    field->capture = field->form->capture;
    return build_shape(builder, field);
}

static void append_field(onr_layout *layout, onr_field *field) {
    field->index = layout->field_count++;
    field->lane_offset = layout->total_lanes;
    layout->total_lanes += field->lane_count;
    if (field->is_collection) field->collection = layout->collection_count++;
    if (field->is_blob) {
        field->first = layout->blob_count++;
    } else {
        field->first = layout->lane_count;
        layout->lane_count += field->lane_count;
    }
    layout->has_references |= field->has_references;
    const onrep_field_desc *desc = field->desc;
    uint32_t end =
        ONR_MAX(field->offset + field->storage_bytes, desc->count_offset + desc->count_size);
    layout->declared_end = ONR_MAX(layout->declared_end, end);
    layout->values += onr_values_of(desc) * (1 + (field->members ? field->members->values : 0));
    if (field->members) layout->nesting = ONR_MAX(layout->nesting, field->members->nesting + 1);
}

static bool build_fields(onr_builder *builder, onr_layout *layout, onrep_struct_desc *desc,
                         onr_use use) {
    static const char *const nouns[] = {
        [ONR_USE_STATE] = "field", [ONR_USE_ARGUMENTS] = "argument", [ONR_USE_MEMBERS] = "member"};
    onr_field *fields = onr_keep(builder, desc->field_count * sizeof *fields);
    onrep_field_desc *copies = onr_keep(builder, desc->field_count * sizeof *copies);
    if (!fields || !copies) return false;
    layout->fields = fields;
    for (uint32_t i = 0; i < desc->field_count; i++) {
        onr_enter(builder, nouns[use], i, NULL);
        if (!ONR_READ_ELEMENT(builder, onrep_field_desc, &copies[i], desc->fields, i)) return false;
        if (!build_field(builder, &fields[i], &copies[i], layout, use)) return false;
        append_field(layout, &fields[i]);
        onr_leave(builder);
    }
    desc->fields = copies;
    return onr_keep_names(builder,
                          onr_list_field_names(&builder->schema->heap, &builder->names, layout),
                          nouns[use], &layout->names);
}

static bool gather_lanes(onr_builder *builder, onr_layout *layout) {
    onr_lane *lanes = onr_keep(builder, layout->lane_count * sizeof *lanes);
    if (!lanes) return false;
    uint32_t declared = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!field->is_blob) onr_describe_field(field, lanes + field->first);
        if (!field->members || field->members->is_dense)
            declared += field->storage_bytes + field->desc->count_size;
    }
    layout->lanes = lanes;
    layout->is_dense = declared == layout->struct_size;
    return true;
}

bool onr_build_layout(onr_builder *builder, onr_layout *layout, const onrep_struct_desc *desc,
                      onr_use use) {
    onrep_struct_desc *copy = onr_keep(builder, sizeof *copy);
    if (!copy || ONR_READ_DESC(onrep_struct_desc, copy, desc, &builder->error) != ONREP_OK)
        return false;
    if (!onr_check_struct(builder, copy, use)) return false;
    if (copy->name) {
        copy->name = onr_keep_text(builder, copy->name);
        if (!copy->name) return false;
    }
    layout->desc = copy;
    layout->struct_size = copy->struct_size;
    builder->open[builder->open_count++] = desc;
    if (!build_fields(builder, layout, copy, use)) return false;
    builder->open_count--;
    return gather_lanes(builder, layout) && onr_hash_layout(builder, layout);
}

/* A class's default state. The schema's copy is rounded, so that it is exactly what its lanes give,
 * and a client that was sent nothing holds the same as one that was sent the defaults. */
#include "schema/builder.h"
#include "schema/types.h"

static uint64_t note_reference(void *found, uint32_t type, uint64_t handle) {
    (void)type;
    *(bool *)found = true;
    return handle;
}

static bool check_keys(onr_builder *builder, const onr_field *field, const void *state,
                       uint32_t *faults) {
    onr_heap *heap = &builder->schema->heap;
    size_t size = (size_t)onr_units_in_use(field->desc, state) * 2 * sizeof(onr_element_change);
    onr_element_change *changes = onr_alloc(heap, size);
    bool is_done =
        changes && onr_keyed_changes(heap, field, state, state, changes, faults) != ONREP_NO_INDEX;
    onr_free(heap, changes, size);
    return is_done || onr_out_of_memory(builder);
}

/* A number that an initialiser leaves out is zero, which is therefore no mistake even where the
 * range excludes it. */
static void clamp_zeros(const onr_field *field, uint8_t *data) {
    uint8_t *values = data + field->offset;
    size_t count = onr_units_in_use(field->desc, data);
    for (size_t unit = 0; field->members && unit < count; unit++) {
        for (uint32_t i = 0; i < field->members->field_count; i++)
            clamp_zeros(&field->members->fields[i], values + unit * field->unit_size);
    }
    if (field->form->walks != &onr_scalar_walks) return;

    uint8_t nearest[ONR_MAX_SCALAR_BYTES] = {0};
    uint32_t lanes[ONR_MAX_SCALAR_LANES];
    if (!field->capture(field, nearest, 1, lanes)) return;
    field->form->restore(field, lanes, 1, nearest);
    bool is_real = onr_type_of(field->desc->type)->family == ONR_FAMILY_REAL;
    uint32_t size = field->unit_size / field->components;
    for (count *= field->components; count > 0; count--, values += size) {
        if (is_real ? onr_load_real(values, size) == 0 : onr_load_unsigned(values, size) == 0)
            memcpy(values, nearest, size);
    }
}

static bool check_default(onr_builder *builder, const onr_field *field, void *state,
                          uint32_t *scratch) {
    bool has_reference = false;
    onr_visit_references(field, state, note_reference, &has_reference);
    if (has_reference) return onr_refuse_desc(builder, "a reference's default must be null");
    uint32_t faults = 0;
    clamp_zeros(field, state);
    onr_capture_blob(field, state, NULL, scratch, &faults);
    if (field->key && !check_keys(builder, field, state, &faults)) return false;
    faults &= ~(uint32_t)ONR_FAULT_ODD_REAL;
    return !faults || onr_refuse_desc(builder, "its default is %s", onr_fault_text(faults));
}

static const onr_blob *keep_blob(onr_builder *builder, const onr_field *field, const void *state,
                                 uint32_t *scratch) {
    uint32_t faults = 0;
    uint32_t count = onr_capture_blob(field, state, NULL, scratch, &faults);
    onr_blob *blob = onr_keep(builder, sizeof *blob + count * sizeof *scratch);
    if (!blob) return NULL;
    blob->holders = 1;
    blob->count = count;
    memcpy(blob->lanes, scratch, count * sizeof *scratch);
    return blob;
}

static bool capture_defaults(onr_builder *builder, onr_class *type, void *state, bool is_given,
                             uint32_t *scratch) {
    const onr_layout *layout = &type->state;
    uint32_t *lanes = onr_keep(builder, layout->lane_count * sizeof *lanes);
    const onr_blob **blobs = onr_keep(builder, layout->blob_count * sizeof(const onr_blob *));
    if (!lanes || !blobs) return false;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        onr_field *field = (onr_field *)&layout->fields[i]; /* still the builder's to write */
        onr_enter(builder, "field", i, field->desc->name);
        if (is_given && !check_default(builder, field, state, scratch)) return false;
        onr_round(field, state);
        if (field->is_blob) {
            field->default_blob = blobs[field->first] = keep_blob(builder, field, state, scratch);
            if (!field->default_blob) return false;
        }
        onr_leave(builder);
    }
    onr_capture_inline(layout, state, lanes);
    type->default_lanes = lanes;
    type->default_blobs = blobs;
    return true;
}

bool onr_build_defaults(onr_builder *builder, onr_class *type, onrep_class_desc *desc) {
    onr_heap *heap = &builder->schema->heap;
    bool is_given = desc->defaults != NULL;
    if (is_given && type->state.struct_size == 0)
        return onr_refuse_desc(builder, "it has defaults, but no state");
    void *state = onr_keep(builder, type->state.struct_size);
    if (!state) return false;
    if (is_given) {
        memcpy(state, desc->defaults, type->state.struct_size);
    } else if (type->base) {
        memcpy(state, type->base->desc->defaults, type->base->state.struct_size);
    }
    desc->defaults = state;
    size_t size = type->state.total_lanes * sizeof(uint32_t);
    uint32_t *scratch = onr_alloc(heap, size);
    if (!scratch) return onr_out_of_memory(builder);
    bool is_done = capture_defaults(builder, type, state, is_given, scratch);
    onr_free(heap, scratch, size);
    return is_done;
}

/* A class's default state. The schema's copy is rounded, so that it is exactly what its lanes give,
 * and a client that was sent nothing holds the same as one that was sent the defaults. */
#include "schema/builder.h"

static uint64_t note_reference(void *found, uint32_t type, uint64_t handle) {
    (void)type;
    *(bool *)found = true;
    return handle;
}

static bool check_keys(onr_builder *builder, const onr_field *field, const void *state,
                       uint32_t *faults) {
    onr_heap *heap = &builder->schema->heap;
    size_t size = (size_t)field->units * 2 * sizeof(onr_element_change);
    onr_element_change *changes = onr_alloc(heap, size);
    bool is_done =
        changes && onr_keyed_changes(heap, field, state, state, changes, faults) != ONREP_NO_INDEX;
    onr_free(heap, changes, size);
    return is_done || onr_out_of_memory(builder);
}

static bool check_default(onr_builder *builder, const onr_field *field, void *state,
                          uint32_t *scratch) {
    bool has_reference = false;
    onr_visit_references(field, state, note_reference, &has_reference);
    if (has_reference) return onr_refuse_desc(builder, "a reference's default must be null");
    uint32_t faults = 0;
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
    if (is_given) memcpy(state, desc->defaults, type->state.struct_size);
    desc->defaults = state;
    size_t size = type->state.total_lanes * sizeof(uint32_t);
    uint32_t *scratch = onr_alloc(heap, size);
    if (!scratch) return onr_out_of_memory(builder);
    bool is_done = capture_defaults(builder, type, state, is_given, scratch);
    onr_free(heap, scratch, size);
    return is_done;
}

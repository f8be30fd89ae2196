/* Small schemas for tests, and the trip of a value through its lanes. */
#include "declare.h"

#include <stdlib.h>

onrep_schema *try_class(onrep_class_desc type, onrep_error *error) {
    type.size = sizeof type;
    type.name = "thing";
    return onrep_schema_create(ONREP_DESC(onrep_schema_desc, .classes = &type, .class_count = 1),
                               error);
}

onrep_schema *try_fields(const onrep_field_desc *fields, uint32_t count, uint32_t struct_size,
                         const void *defaults, onrep_error *error) {
    const onrep_struct_desc *state = ONREP_DESC(onrep_struct_desc, .struct_size = struct_size,
                                                .fields = fields, .field_count = count);
    return try_class((onrep_class_desc){.state = state, .defaults = defaults}, error);
}

onrep_schema *schema_of(onrep_field_desc field, size_t size) {
    onrep_error error;
    onrep_schema *schema = try_fields(&field, 1, (uint32_t)size, NULL, &error);
    if (!schema) fail_msg("%s", error.message);
    return schema;
}

const onr_field *first_field(const onrep_schema *schema) {
    return schema->classes[0].state.fields;
}

const onr_lane *lane_shape(const onr_field *field, uint32_t lane) {
    if (lane < field->head_lanes) return &field->shape[lane];
    return &field->shape[field->head_lanes + (lane - field->head_lanes) % field->element_lanes];
}

uint32_t carry(const onr_field *field, const void *from, void *to) {
    uint32_t *lanes = calloc(field->lane_count, sizeof *lanes);
    uint32_t faults = 0;
    uint32_t count = field->lane_count;
    if (field->is_blob) {
        memset(lanes, 0xFF, count * sizeof *lanes);
        count = onr_capture_blob(field, from, NULL, lanes, &faults);
    } else {
        faults = onr_capture(field, from, lanes);
    }
    for (uint32_t i = 0; i < count; i++) assert_true(lanes[i] <= lane_shape(field, i)->max);
    assert_int_equal(onr_restore(field, lanes, count, to), faults & ONR_FAULT_ODD_REAL);
    free(lanes);
    return faults;
}

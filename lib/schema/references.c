/* References to actors and peers: their lanes, and visiting them within a field. */
#include "schema/types.h"

enum { LOW_BITS = 24, LOW_MAX = (1 << LOW_BITS) - 1, HIGH_MAX = (1 << 29) - 1 };

static void describe_references(const onr_field *field, onr_lane *lanes) {
    (void)field;
    lanes[0] = onr_lane_of(LOW_MAX, ONR_LANE_HANDLE);
    lanes[1] = onr_lane_of(HIGH_MAX, ONR_LANE_HANDLE);
}

static uint32_t capture_references(const onr_field *field, const uint8_t *values, uint32_t count,
                                   uint32_t *lanes) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += 2) {
        uint64_t handle = onr_load_unsigned(values, sizeof handle);
        if (handle >> LOW_BITS > HIGH_MAX) faults = ONR_FAULT_RANGE;
        if (handle >= ONR_HANDLE_LOCAL) handle = 0;
        lanes[0] = (uint32_t)handle & LOW_MAX;
        lanes[1] = (uint32_t)(handle >> LOW_BITS);
    }
    return faults;
}

static uint32_t restore_references(const onr_field *field, const uint32_t *lanes, uint32_t count,
                                   uint8_t *values) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += 2) {
        uint64_t handle = (uint64_t)lanes[1] << LOW_BITS | lanes[0];
        /* Another machine must not be able to name one of this machine's local actors. */
        if (lanes[0] > LOW_MAX || handle >= ONR_HANDLE_LOCAL) {
            handle = 0;
            faults = ONR_FAULT_RANGE;
        }
        onr_store_unsigned(values, sizeof handle, handle);
    }
    return faults;
}

onrep_result onr_prepare_reference(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_form form = {&onr_scalar_walks, describe_references, capture_references,
                                  restore_references};
    (void)desc;
    (void)error;
    field->form = &form;
    field->value_lanes = 2;
    field->has_references = true;
    return ONREP_OK;
}

void onr_locate_references(const onr_field *field, void *data, onr_place_fn *visit, void *context) {
    if (!field->has_references) return;
    uint8_t *value = (uint8_t *)data + field->offset;
    uint32_t count = onr_units_in_use(field->desc, data);
    for (; count > 0; count--, value += field->unit_size) {
        if (field->members) {
            for (uint32_t i = 0; i < field->members->field_count; i++)
                onr_locate_references(&field->members->fields[i], value, visit, context);
            continue;
        }
        uint64_t handle = onr_load_unsigned(value, sizeof handle);
        if (handle) visit(context, field->desc->type, value, handle);
    }
}

typedef struct reference_visitor {
    onr_reference_fn *visit;
    void *context;
} reference_visitor;

static void replace_reference(void *context, uint32_t type, uint8_t *place, uint64_t handle) {
    const reference_visitor *visitor = context;
    uint64_t replaced = visitor->visit(visitor->context, type, handle);
    if (replaced != handle) onr_store_unsigned(place, sizeof handle, replaced);
}

void onr_visit_references(const onr_field *field, void *data, onr_reference_fn *visit,
                          void *context) {
    onr_locate_references(field, data, replace_reference, &(reference_visitor){visit, context});
}

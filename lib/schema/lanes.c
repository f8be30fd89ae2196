/* Whole fields to lanes and back: their counts and unused elements. Their forms do the values. */
#include "schema/types.h"

const char *onr_fault_text(uint32_t faults) {
    if (faults & ONR_FAULT_RANGE) return "out of range";
    if (faults & ONR_FAULT_NOT_FINITE) return "not finite";
    if (faults & ONR_FAULT_TEXT) return "not UTF-8, or has no terminator";
    if (faults & ONR_FAULT_ODD_REAL) return "not finite";
    return faults & ONR_FAULT_KEY ? "not unique by key" : "valid";
}

uint32_t onr_capture(const onr_field *field, const void *data, uint32_t *lanes) {
    return field->capture(field, (const uint8_t *)data + field->offset, field->units, lanes);
}

uint32_t onr_capture_inline(const onr_layout *layout, const void *data, uint32_t *lanes) {
    uint32_t faults = 0;
    const onr_field *field = layout->fields;
    for (uint32_t left = layout->field_count; left > 0; left--, field++) {
        if (!field->is_blob) faults |= onr_capture(field, data, lanes + field->first);
    }
    return faults;
}

void onr_write_field(const onr_field *field, const uint8_t *data, onr_sink *sink, uint32_t at) {
    const onrep_field_desc *desc = field->desc;
    uint32_t count = onr_units_in_use(desc, data);
    uint32_t first_new = sink->first_new;
    if (desc->count_size) {
        if (onr_load_unsigned(data + desc->count_offset, desc->count_size) != count)
            sink->faults |= ONR_FAULT_RANGE;
        if (count == 0) return;
        uint32_t had = desc->capacity ? onr_source_lane(sink->previous, at) : 0;
        *onr_sink_claim(sink, at++, 1) = count;
        sink->first_new = ONR_MIN(first_new, at + had * field->value_lanes);
    }
    field->form->walks->write(field, data + field->offset, count, sink, at);
    sink->first_new = first_new;
}

uint32_t onr_capture_blob(const onr_field *field, const void *data, const onr_blob *previous,
                          uint32_t *scratch, uint32_t *faults) {
    onr_sink sink = {0};
    sink.lanes = scratch;
    if (!previous) previous = field->default_blob;
    if (previous) {
        sink.previous = (onr_source){previous->lanes, previous->count};
        sink.first_new = field->lane_count;
    }
    onr_write_field(field, data, &sink, 0);
    *faults |= sink.faults;
    while (sink.count > 0 && scratch[sink.count - 1] == 0) sink.count--;
    return sink.count;
}

uint32_t onr_restore(const onr_field *field, const uint32_t *lanes, uint32_t count, void *data) {
    onr_source source = {lanes, count};
    uint32_t units = field->units;
    uint32_t faults = 0;
    if (field->head_lanes) {
        uint32_t claimed = onr_source_lane(source, 0);
        if (claimed > units) faults = ONR_FAULT_RANGE;
        units = ONR_MIN(claimed, units);
        onr_set_count(field, data, units);
        uint32_t used = field->desc->capacity ? units * field->value_lanes : (units + 3) / 4;
        for (uint32_t i = 1 + used; i < count; i++) {
            if (lanes[i] != 0) faults = ONR_FAULT_RANGE;
        }
        source = onr_source_part(source, 1, used);
    }
    return faults | field->form->walks->read(field, source, units, (uint8_t *)data + field->offset);
}

void onr_round(const onr_field *field, void *data) {
    const onr_walks *walks = field->form->walks;
    uint32_t count = onr_units_in_use(field->desc, data);
    if (field->head_lanes) onr_set_count(field, data, count);
    if (walks->round) walks->round(field, (uint8_t *)data + field->offset, count);
}

bool onr_differs(const onr_field *field, const void *before, const void *after) {
    uint32_t count = onr_units_in_use(field->desc, after);
    if (field->head_lanes && count != onr_units_in_use(field->desc, before)) return true;
    const uint8_t *was = (const uint8_t *)before + field->offset;
    const uint8_t *is = (const uint8_t *)after + field->offset;
    return memcmp(was, is, (size_t)count * field->unit_size) != 0 &&
           field->form->walks->differs(field, was, is, count);
}

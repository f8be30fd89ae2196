/* Nested structs: the lanes of their members, one after another. */
#include "schema/types.h"

static void describe_structs(const onr_field *field, onr_lane *lanes) {
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        const onr_field *member = &field->members->fields[i];
        onr_describe_field(member, lanes + member->lane_offset);
    }
}

static uint32_t capture_structs(const onr_field *field, const uint8_t *values, uint32_t count,
                                uint32_t *lanes) {
    uint32_t faults = 0;
    for (; count > 0; count--, values += field->unit_size, lanes += field->value_lanes)
        faults |= onr_capture_inline(field->members, values, lanes);
    return faults;
}

static void write_members(const onr_field *field, const uint8_t *value, onr_sink *sink,
                          uint32_t at) {
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        const onr_field *member = &field->members->fields[i];
        onr_write_field(member, value, sink, at + member->lane_offset);
    }
}

/* Returns the first lane of the element that had this one's key, or 0 if none had. It looks outward
 * from `index`, as elements seldom move far. */
static uint32_t find_previous(const onr_field *field, const uint8_t *value, onr_source previous,
                              uint32_t index) {
    uint32_t key[2];
    onr_capture(field->key, value, key);
    uint32_t count = onr_source_lane(previous, 0);
    for (uint32_t turn = 0; turn < 2 * ONR_MAX(count, index + 1); turn++) {
        uint32_t other = turn % 2 ? index - turn / 2 - 1 : index + turn / 2;
        if (other >= count) continue;
        uint32_t first = field->head_lanes + other * field->value_lanes;
        bool is_same = true;
        for (uint32_t i = 0; i < field->key_lanes; i++)
            is_same = is_same && onr_source_lane(previous, first + field->key_lane + i) == key[i];
        if (is_same) return first;
    }
    return 0;
}

/* Writes an element again, so that what is not finite keeps its own last value even if it moved. */
static void rewrite_by_key(const onr_field *field, const uint8_t *value, uint32_t index,
                           onr_sink *sink, uint32_t at) {
    onr_sink own = {.lanes = onr_sink_claim(sink, at, 0)};
    uint32_t first = find_previous(field, value, sink->previous, index);
    if (first > 0) {
        own.previous = onr_source_part(sink->previous, first, field->value_lanes);
        own.first_new = field->value_lanes;
    }
    write_members(field, value, &own, 0);
    sink->count += own.count;
}

static void write_structs(const onr_field *field, const uint8_t *values, uint32_t count,
                          onr_sink *sink, uint32_t at) {
    if (field->capture) {
        uint32_t *lanes = onr_sink_claim(sink, at, count * field->value_lanes);
        uint32_t faults = capture_structs(field, values, count, lanes);
        sink->faults |= faults;
        /* Only the slower walk below can look up what a value was before. */
        if (!(faults & ONR_FAULT_NOT_FINITE)) return;
    }
    for (uint32_t i = 0; i < count; i++, values += field->unit_size, at += field->value_lanes) {
        uint32_t earlier = sink->faults;
        sink->faults = 0;
        write_members(field, values, sink, at);
        if (field->key && (sink->faults & ONR_FAULT_NOT_FINITE))
            rewrite_by_key(field, values, i, sink, at);
        sink->faults |= earlier;
    }
}

static uint32_t read_structs(const onr_field *field, onr_source source, uint32_t count,
                             uint8_t *values) {
    uint32_t faults = 0;
    uint32_t at = 0;
    for (; count > 0; count--, values += field->unit_size) {
        for (uint32_t i = 0; i < field->members->field_count; i++) {
            const onr_field *member = &field->members->fields[i];
            onr_source part = onr_source_part(source, at, member->lane_count);
            faults |= onr_restore(member, part.lanes, part.count, values);
            at += member->lane_count;
        }
    }
    return faults;
}

static void round_structs(const onr_field *field, uint8_t *values, uint32_t count) {
    for (; count > 0; count--, values += field->unit_size) {
        for (uint32_t i = 0; i < field->members->field_count; i++)
            onr_round(&field->members->fields[i], values);
    }
}

static bool structs_differ(const onr_field *field, const uint8_t *before, const uint8_t *after,
                           uint32_t count) {
    for (; count > 0; count--, before += field->unit_size, after += field->unit_size) {
        if (memcmp(before, after, field->unit_size) == 0) continue;
        for (uint32_t i = 0; i < field->members->field_count; i++) {
            if (onr_differs(&field->members->fields[i], before, after)) return true;
        }
    }
    return false;
}

onrep_result onr_prepare_struct(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_walks walks = {write_structs, read_structs, round_structs, structs_differ};
    static const onr_form inline_form = {&walks, describe_structs, capture_structs, NULL};
    static const onr_form blob_form = {&walks, describe_structs, NULL, NULL};
    const onr_layout *members = field->members;
    if (members->field_count == 0) {
        return onr_fail(error, ONREP_ERROR_SCHEMA, "its struct has no members; leave \"%s\" out",
                        desc->name);
    }
    field->form = members->blob_count ? &blob_form : &inline_form;
    field->value_lanes = members->total_lanes;
    field->has_references = members->has_references;
    return ONREP_OK;
}

/* Strings and bytes: four to a lane, the first lowest, and zeros after the last. */
#include "base/text.h"
#include "schema/types.h"

static uint32_t lanes_for(uint32_t length) {
    return (length + 3) / 4;
}

static void pack(const uint8_t *bytes, uint32_t length, uint32_t *lanes) {
    for (; length >= 4; length -= 4, bytes += 4) {
        *lanes++ = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    }
    if (length > 0) *lanes = 0;
    for (uint32_t i = 0; i < length; i++) *lanes |= (uint32_t)bytes[i] << 8 * i;
}

/* Finds fault with bits beyond `length` in the last lane. */
static uint32_t unpack(onr_source source, uint32_t length, uint8_t *bytes) {
    uint32_t whole = ONR_MIN(length / 4, source.count);
    for (uint32_t i = 0; i < whole; i++, bytes += 4) {
        uint32_t lane = source.lanes[i];
        bytes[0] = (uint8_t)lane;
        bytes[1] = (uint8_t)(lane >> 8);
        bytes[2] = (uint8_t)(lane >> 16);
        bytes[3] = (uint8_t)(lane >> 24);
    }
    length -= 4 * whole;
    if (length == 0) return 0;
    memset(bytes, 0, length);
    uint32_t last = onr_source_lane(source, whole);
    for (; length > 0 && last != 0; length--, last >>= 8) *bytes++ = (uint8_t)last;
    return last ? ONR_FAULT_RANGE : 0;
}

static void describe_bytes(const onr_field *field, onr_lane *lanes) {
    uint32_t length = field->desc->element_size - (field->desc->type == ONREP_STRING);
    for (; length >= 4; length -= 4) *lanes++ = onr_lane_of(UINT32_MAX, ONR_LANE_DISCRETE);
    if (length > 0) *lanes = onr_lane_of((1U << 8 * length) - 1, ONR_LANE_DISCRETE);
}

static uint32_t capture_fixed(const onr_field *field, const uint8_t *values, uint32_t count,
                              uint32_t *lanes) {
    for (; count > 0; count--, values += field->unit_size, lanes += field->value_lanes)
        pack(values, field->unit_size, lanes);
    return 0;
}

static void write_fixed(const onr_field *field, const uint8_t *values, uint32_t count,
                        onr_sink *sink, uint32_t at) {
    capture_fixed(field, values, count, onr_sink_claim(sink, at, count * field->value_lanes));
}

static uint32_t read_fixed(const onr_field *field, onr_source source, uint32_t count,
                           uint8_t *values) {
    uint32_t faults = 0;
    for (uint32_t i = 0; i < count; i++, values += field->unit_size) {
        onr_source part = onr_source_part(source, i * field->value_lanes, field->value_lanes);
        faults |= unpack(part, field->unit_size, values);
    }
    return faults;
}

static void write_counted(const onr_field *field, const uint8_t *values, uint32_t count,
                          onr_sink *sink, uint32_t at) {
    (void)field;
    pack(values, count, onr_sink_claim(sink, at, lanes_for(count)));
}

static uint32_t read_counted(const onr_field *field, onr_source source, uint32_t count,
                             uint8_t *values) {
    (void)field;
    return unpack(source, count, values);
}

static bool bytes_differ(const onr_field *field, const uint8_t *before, const uint8_t *after,
                         uint32_t count) {
    return memcmp(before, after, (size_t)count * field->unit_size) != 0;
}

/* The length of what travels: valid, and short enough to be terminated. */
static uint32_t text_length(const onr_field *field, const uint8_t *text) {
    return (uint32_t)onr_utf8_prefix((const char *)text, field->unit_size - 1);
}

static void write_strings(const onr_field *field, const uint8_t *values, uint32_t count,
                          onr_sink *sink, uint32_t at) {
    for (; count > 0; count--, values += field->unit_size, at += field->value_lanes) {
        uint32_t length = text_length(field, values);
        if (values[length] != 0) sink->faults |= ONR_FAULT_TEXT;
        if (length > 0) pack(values, length, onr_sink_claim(sink, at, lanes_for(length)));
    }
}

static void round_strings(const onr_field *field, uint8_t *values, uint32_t count) {
    for (; count > 0; count--, values += field->unit_size) {
        uint32_t length = text_length(field, values);
        memset(values + length, 0, field->unit_size - length);
    }
}

static uint32_t read_strings(const onr_field *field, onr_source source, uint32_t count,
                             uint8_t *values) {
    uint32_t room = field->unit_size - 1;
    bool is_bad = false;
    for (uint32_t i = 0; i < count; i++, values += field->unit_size) {
        onr_source part = onr_source_part(source, i * field->value_lanes, field->value_lanes);
        is_bad |= unpack(part, room, values) != 0;
        values[room] = 0;
        uint32_t end = ONR_MIN(4 * part.count, room);
        for (uint32_t at = text_length(field, values); at < end; at++) {
            is_bad |= values[at] != 0;
            values[at] = 0;
        }
    }
    return is_bad ? ONR_FAULT_TEXT : 0;
}

static bool strings_differ(const onr_field *field, const uint8_t *before, const uint8_t *after,
                           uint32_t count) {
    for (; count > 0; count--, before += field->unit_size, after += field->unit_size) {
        uint32_t length = text_length(field, after);
        if (length != text_length(field, before) || memcmp(before, after, length) != 0) return true;
    }
    return false;
}

onrep_result onr_prepare_bytes(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_walks fixed_walks = {write_fixed, read_fixed, NULL, bytes_differ};
    static const onr_walks counted_walks = {write_counted, read_counted, NULL, bytes_differ};
    static const onr_form fixed_form = {&fixed_walks, describe_bytes, capture_fixed, NULL};
    static const onr_form counted_form = {&counted_walks, describe_bytes, NULL, NULL};
    (void)error;
    field->form = onr_counts_bytes(desc) ? &counted_form : &fixed_form;
    field->value_lanes = lanes_for(desc->element_size);
    return ONREP_OK;
}

onrep_result onr_prepare_string(onr_field *field, onrep_field_desc *desc, onrep_error *error) {
    static const onr_walks walks = {write_strings, read_strings, round_strings, strings_differ};
    static const onr_form form = {&walks, describe_bytes, NULL, NULL};
    if (desc->element_size < 2) {
        return onr_fail(error, ONREP_ERROR_SCHEMA,
                        "a string of 1 byte holds only its terminator; declare a char[N] with "
                        "ONREP_FIELD, and a char[M][N] with ONREP_ARRAY");
    }
    field->form = &form;
    field->value_lanes = lanes_for(desc->element_size - 1);
    return ONREP_OK;
}

/* Walks over runs of values that take a few bytes and a few lanes each. */
#include "schema/types.h"

/* Gives a value's lanes what they stay as if it is not finite: their last, or else zero's. */
static void recall(const onr_field *field, const onr_sink *sink, uint32_t at) {
    static const uint8_t zero[ONR_MAX_SCALAR_BYTES] = {0};
    if (at >= sink->first_new) {
        field->capture(field, zero, 1, sink->lanes + at);
        return;
    }
    for (uint32_t i = at; i < at + field->value_lanes; i++)
        sink->lanes[i] = onr_source_lane(sink->previous, i);
}

static void write_scalars(const onr_field *field, const uint8_t *values, uint32_t count,
                          onr_sink *sink, uint32_t at) {
    uint32_t *lanes = onr_sink_claim(sink, at, count * field->value_lanes);
    uint32_t faults = field->capture(field, values, count, lanes);
    sink->faults |= faults;
    if (!(faults & ONR_FAULT_NOT_FINITE)) return;
    for (uint32_t i = 0; i < count; i++) recall(field, sink, at + i * field->value_lanes);
    field->capture(field, values, count, lanes);
}

static uint32_t read_scalars(const onr_field *field, onr_source source, uint32_t count,
                             uint8_t *values) {
    uint32_t width = field->value_lanes;
    if (source.count >= count * width)
        return field->form->restore(field, source.lanes, count, values);
    uint32_t whole = source.count / width;
    uint32_t faults = field->form->restore(field, source.lanes, whole, values);
    /* One value may be cut short. All that follow it are alike. */
    uint32_t done = ONR_MIN(whole + 2, count);
    size_t size = field->unit_size;
    for (uint32_t i = whole; i < done; i++) {
        uint32_t lanes[ONR_MAX_SCALAR_LANES];
        for (uint32_t j = 0; j < width; j++) lanes[j] = onr_source_lane(source, i * width + j);
        faults |= field->form->restore(field, lanes, 1, values + i * size);
    }
    uint8_t *alike = values + (done - 1) * size;
    for (size_t copies = 1, wanted = count - done + 1; copies < wanted; copies *= 2)
        memcpy(alike + copies * size, alike, ONR_MIN(copies, wanted - copies) * size);
    return faults;
}

static void round_scalars(const onr_field *field, uint8_t *values, uint32_t count) {
    if (field->has_references) return;
    for (uint32_t i = 0; i < count; i++, values += field->unit_size) {
        uint32_t lanes[ONR_MAX_SCALAR_LANES];
        if (field->capture(field, values, 1, lanes) & ONR_FAULT_NOT_FINITE) continue;
        field->form->restore(field, lanes, 1, values);
    }
}

static bool scalar_differs(const onr_field *field, const uint8_t *before, const uint8_t *after) {
    uint32_t was[ONR_MAX_SCALAR_LANES];
    uint32_t is[ONR_MAX_SCALAR_LANES];
    if (field->capture(field, after, 1, is) & ONR_FAULT_NOT_FINITE) return false;
    if (field->capture(field, before, 1, was) & ONR_FAULT_NOT_FINITE) return true;
    return memcmp(was, is, field->value_lanes * sizeof *is) != 0;
}

static bool scalars_differ(const onr_field *field, const uint8_t *before, const uint8_t *after,
                           uint32_t count) {
    enum { BLOCK = 128 };
    size_t size = field->unit_size;
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t end = ONR_MIN(first + BLOCK, count);
        if (memcmp(before + first * size, after + first * size, (end - first) * size) == 0)
            continue;
        if (field->has_references) return true;
        for (size_t i = first; i < end; i++) {
            if (scalar_differs(field, before + i * size, after + i * size)) return true;
        }
    }
    return false;
}

const onr_walks onr_scalar_walks = {write_scalars, read_scalars, round_scalars, scalars_differ};

/* Compares two values type by type, to within what their steps allow. */
#include "expect.h"

#include <math.h>

/* One value of a field. A NULL `data` is zero. */
typedef field_view value_view;

static const uint8_t zeros[64];

static double real_at(value_view value, size_t index) {
    double real = 0;
    float single = 0;
    bool is_double = value.field->type == ONREP_F64;
    if (is_double) memcpy(&real, value.data, sizeof real);
    if (!is_double) memcpy(&single, value.data + index * sizeof single, sizeof single);
    return is_double ? real : single;
}

static bool integers_agree(expectation *e, value_view sent, value_view got) {
    int64_t least;
    int64_t most;
    integer_bounds(got.field, &least, &most);
    /* The bounds of a whole 64-bit type are only those of the values that a test makes. */
    int64_t number = integer_at(sent.field, sent.data);
    int64_t fitted = number < least ? least : number > most ? most : number;
    e->has_misfit |= fitted != number && sent.data != zeros;
    return integer_at(got.field, got.data) == fitted;
}

static bool reals_agree(expectation *e, value_view sent, value_view got) {
    const onrep_field_desc *field = got.field;
    for (size_t i = 0; i < (field->type == ONREP_F64 ? 1 : field->element_size / 4); i++) {
        double real = real_at(sent, i);
        double fitted = field->max > 0 ? fmin(fmax(real, field->min), field->max) : real;
        e->has_misfit |= fitted != real && sent.data != zeros;
        if (!(fabs(real_at(got, i) - fitted) <= field->step / 2 + 1e-4)) return false;
    }
    return true;
}

static bool angles_agree(value_view sent, value_view got) {
    double turn = got.field->max - got.field->min;
    double turns = real_at(got, 0) / turn - real_at(sent, 0) / (sent.field->max - sent.field->min);
    return fabs(remainder(turns, 1)) <= got.field->step / turn / 2 + 1e-6;
}

static bool rotations_agree(value_view sent, value_view got) {
    double dot = sent.data == zeros ? real_at(got, 3) : 0;
    for (size_t i = 0; i < 4; i++) dot += real_at(sent, i) * real_at(got, i);
    return fabs(dot) > 0.9995;
}

static bool references_agree(const expectation *e, value_view sent, value_view got) {
    onrep_actor target;
    memcpy(&target, sent.data, sizeof target);
    if (memcmp(got.data, zeros, sizeof target) == 0) return !onrep_exists(e->world, target);
    return memcmp(got.data, &target, sizeof target) == 0;
}

static bool strings_agree(expectation *e, value_view sent, value_view got) {
    size_t length = strlen((const char *)sent.data);
    size_t kept = length < got.field->element_size ? length : got.field->element_size - 1;
    while ((sent.data[kept] & 0xC0) == 0x80) kept--;
    e->has_misfit |= kept < length;
    return strlen((const char *)got.data) == kept && memcmp(sent.data, got.data, kept) == 0;
}

static bool bytes_agree(expectation *e, const uint8_t *sent, uint32_t size, const uint8_t *got,
                        uint32_t room) {
    for (uint32_t i = room; i < size; i++) e->has_misfit |= sent[i] != 0;
    for (uint32_t i = 0; i < room; i++) {
        if (got[i] != (i < size ? sent[i] : 0)) return false;
    }
    return true;
}

static bool values_agree(expectation *e, value_view sent, value_view got, const uint8_t *defaults) {
    const onrep_struct_desc *members = got.field->members;
    for (uint32_t i = 0; members && i < members->field_count; i++) {
        const onrep_field_desc *member = &members->fields[i];
        const onrep_field_desc *source =
            sent.data ? field_with_id(sent.field->members, id_of(member->name)) : NULL;
        expect_field(e, (field_view){source, sent.data}, (field_view){member, got.data}, defaults);
    }
    if (!sent.data) sent = (value_view){got.field, zeros};
    switch (got.field->type) {
    case ONREP_STRUCT:
        return true;
    case ONREP_ANGLE:
        return angles_agree(sent, got);
    case ONREP_QUAT:
        return rotations_agree(sent, got);
    case ONREP_ACTOR:
        return references_agree(e, sent, got);
    case ONREP_STRING:
        return strings_agree(e, sent, got);
    case ONREP_BYTES:
        return bytes_agree(e, sent.data, sent.field->element_size, got.data,
                           got.field->element_size);
    default:
        return is_integer(got.field) ? integers_agree(e, sent, got) : reals_agree(e, sent, got);
    }
}

static value_view element_of(field_view view, uint32_t index) {
    if (!view.field || !view.data) return (value_view){view.field, NULL};
    return (value_view){view.field,
                        view.data + view.field->offset + (size_t)index * view.field->element_size};
}

static bool fields_agree(expectation *e, field_view sent, field_view got, const uint8_t *defaults) {
    const onrep_field_desc *field = got.field;
    bool is_run = field->type == ONREP_BYTES && !field->capacity;
    uint32_t sent_count = sent.field ? count_of(sent.field, sent.data) : 0;
    uint32_t room = is_run ? field->element_size : field->capacity ? field->capacity : 1;
    uint32_t count = count_of(field, got.data);
    e->has_misfit |= sent_count > room && sent.field->count_size;
    if (field->count_size && count != (sent_count < room ? sent_count : room)) return false;
    const uint8_t *values = got.data + field->offset;
    if (is_run) return bytes_agree(e, element_of(sent, 0).data, sent_count, values, room);
    field_view rest = {field, field->count_size ? NULL : defaults};
    for (uint32_t i = 0; i < count; i++) {
        value_view source = element_of(i < sent_count ? sent : rest, i);
        value_view own = {field, values + (size_t)i * field->element_size};
        if (!values_agree(e, source, own, element_of(rest, i).data)) return false;
    }
    return true;
}

void expect_field(expectation *e, field_view sent, field_view got, const uint8_t *defaults) {
    if (!sent.field && defaults) sent = (field_view){got.field, defaults};
    if (!fields_agree(e, sent, got, defaults) && !e->fault) e->fault = got.field->name;
}

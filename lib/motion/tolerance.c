/* Compares values number by number, in their own units. */
#include "motion/tolerance.h"

#include <math.h>

#include "schema/types.h"

typedef struct comparison {
    onr_registry *registry;
    double tolerance;
    bool allows_step;
} comparison;

static size_t tolerances_bytes(const onr_motion *motion) {
    return motion->work->registry->schema->field_count * sizeof(double);
}

bool onr_set_tolerance(onr_motion *motion, const onr_class *type, uint32_t field,
                       double tolerance) {
    double **all = &motion->predictor.tolerances;
    if (!*all) *all = onr_alloc_zeroed(motion->work->heap, tolerances_bytes(motion));
    if (!*all) return false;
    for (uint32_t rank = type->rank; rank < type->rank + type->family_size; rank++)
        (*all)[motion->work->registry->schema->ranked[rank]->first_field + field] = tolerance;
    return true;
}

double onr_tolerance_of(const onr_motion *motion, const onr_class *type, uint32_t field) {
    const double *all = motion->predictor.tolerances;
    return all ? all[type->first_field + field] : 0;
}

void onr_close_tolerances(onr_motion *motion) {
    if (motion->predictor.tolerances)
        onr_free(motion->work->heap, motion->predictor.tolerances, tolerances_bytes(motion));
}

/* `sign` turns the second value round, as a quaternion may be without any change. */
static bool reals_agree(const comparison *by, const onr_field *field, const uint8_t *a,
                        const uint8_t *b, double sign) {
    const onrep_field_desc *desc = field->desc;
    uint32_t size = onr_real_size(field);
    double most = by->tolerance;
    if (desc->step > 0) {
        double rounding = desc->type == ONREP_QUAT ? 3 : 1;
        double steps = fmax(floor(most / desc->step + 1e-6), by->allows_step ? rounding : 0);
        most = (steps + 0.5) * desc->step;
    }
    for (size_t i = 0; i < field->components; i++) {
        double way = onr_load_real(a + i * size, size) - sign * onr_load_real(b + i * size, size);
        if (desc->type == ONREP_ANGLE) way = remainder(way, desc->max - desc->min);
        if (!(fabs(way) <= most)) return false;
    }
    return true;
}

static bool integers_agree(const comparison *by, const onr_field *field, const uint8_t *a,
                           const uint8_t *b) {
    uint64_t first = onr_load_unsigned(a, field->unit_size) ^ field->scale.sign_bit;
    uint64_t second = onr_load_unsigned(b, field->unit_size) ^ field->scale.sign_bit;
    return (double)(ONR_MAX(first, second) - ONR_MIN(first, second)) <= by->tolerance;
}

/* Here a reference is null while its target is absent, and on the server it is not. */
static uint64_t target_at(const comparison *by, const onr_field *field, const uint8_t *value) {
    uint64_t handle = onr_load_unsigned(value, sizeof handle);
    return handle ? onr_resolve(by->registry, field->desc->type, handle) : 0;
}

static bool fields_agree(const comparison *by, const onr_field *field, const uint8_t *a,
                         const uint8_t *b);

static bool values_agree(const comparison *by, const onr_field *field, const uint8_t *a,
                         const uint8_t *b) {
    const onr_type *type = onr_type_of(field->desc->type);
    if (field->members) {
        for (uint32_t i = 0; i < field->members->field_count; i++) {
            if (!fields_agree(by, &field->members->fields[i], a, b)) return false;
        }
        return true;
    }
    if (memcmp(a, b, field->unit_size) == 0) return true;
    if (field->has_references) return target_at(by, field, a) == target_at(by, field, b);
    if (onr_is_integer(type)) return integers_agree(by, field, a, b);
    return type->family == ONR_FAMILY_REAL &&
           (reals_agree(by, field, a, b, 1) ||
            (field->desc->type == ONREP_QUAT && reals_agree(by, field, a, b, -1)));
}

static bool fields_agree(const comparison *by, const onr_field *field, const uint8_t *a,
                         const uint8_t *b) {
    for (size_t i = 0, at = field->offset; i < field->units; i++, at += field->unit_size) {
        if (!values_agree(by, field, a + at, b + at)) return false;
    }
    return true;
}

bool onr_is_tolerable(onr_motion *motion, const onr_actor *actor, const uint32_t *predicted,
                      const uint32_t *actual, bool has_remainders) {
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!(field->desc->flags & ONREP_PREDICTED) || !onr_reaches_here(actor->mirror, field) ||
            memcmp(predicted + field->first, actual + field->first,
                   field->lane_count * sizeof *actual) == 0) {
            continue;
        }
        comparison by = {motion->work->registry, onr_tolerance_of(motion, actor->type, i),
                         !has_remainders};
        onr_restore(field, predicted + field->first, field->lane_count, motion->scratch[0]);
        onr_restore(field, actual + field->first, field->lane_count, motion->scratch[1]);
        if (!fields_agree(&by, field, motion->scratch[0], motion->scratch[1])) return false;
    }
    return true;
}

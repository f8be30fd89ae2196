/* A plan gives the lanes that each field's own capture does, whatever the state holds. */
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "commit/lane_plan.h"
#include "schema/types.h"
#include "support/test.h"

enum { MOST_FIELDS = 12, MOST_LANES = 256 };

typedef struct joint {
    float bend;
    int8_t side;
    float pose[4];
} joint;

static const onrep_field_desc joint_fields[] = {
    ONREP_FIELD(joint, bend, ONREP_ANGLE, .min = -180, .max = 180, .step = 1),
    ONREP_FIELD(joint, side, ONREP_I8, .int_min = -1, .int_max = 1),
    ONREP_FIELD(joint, pose, ONREP_QUAT)};

static const onrep_struct_desc joint_layout = {.size = sizeof joint_layout,
                                               .struct_size = sizeof(joint),
                                               .fields = joint_fields,
                                               .field_count = ONREP_COUNT(joint_fields)};

static const onrep_field_desc kinds[] = {
    {.type = ONREP_BOOL, .element_size = 1},
    {.type = ONREP_I8, .element_size = 1},
    {.type = ONREP_U8, .element_size = 1, .int_min = 3, .int_max = 200},
    {.type = ONREP_I16, .element_size = 2, .int_min = -300, .int_max = 20000},
    {.type = ONREP_U16, .element_size = 2},
    {.type = ONREP_I32, .element_size = 4},
    {.type = ONREP_I32, .element_size = 4, .int_min = -5, .int_max = INT32_MAX},
    {.type = ONREP_U32, .element_size = 4, .int_min = 1U << 31, .int_max = UINT32_MAX},
    {.type = ONREP_I64, .element_size = 8, .int_max = 9},
    {.type = ONREP_F32, .element_size = 4},
    {.type = ONREP_F32, .element_size = 4, .min = -1, .max = 1},
    {.type = ONREP_F32, .element_size = 4, .min = -0.37, .max = 7.21, .step = 0.1},
    {.type = ONREP_F32, .element_size = 4, .min = 2, .max = 2, .step = 0.5},
    {.type = ONREP_F32, .element_size = 4, .min = -2e6, .max = 2e6, .step = 0.001},
    {.type = ONREP_F64, .element_size = 8, .min = -5, .max = 5, .step = 0.01},
    {.type = ONREP_VEC2, .element_size = 8, .min = 100, .max = 900, .step = 7},
    {.type = ONREP_VEC3, .element_size = 12, .min = -5000, .max = 5000, .step = 0.01},
    {.type = ONREP_ANGLE, .element_size = 4},
    {.type = ONREP_ANGLE, .element_size = 4, .max = 360, .step = 0.7},
    {.type = ONREP_QUAT, .element_size = 16},
    {.type = ONREP_STRING, .element_size = 6},
    {.type = ONREP_STRUCT, .element_size = sizeof(joint), .members = &joint_layout},
};

static uint32_t below(uint64_t *seed, uint64_t bound) {
    return (uint32_t)(onr_random(seed) % bound);
}

/* The struct ends with its last field, which may be a single byte. */
static onrep_schema *random_schema(uint64_t *seed) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"};
    onrep_field_desc fields[MOST_FIELDS];
    uint32_t count = 1 + below(seed, MOST_FIELDS), offset = 0;
    for (uint32_t i = 0; i < count; i++) {
        onrep_field_desc *field = &fields[i];
        *field = kinds[below(seed, ONREP_COUNT(kinds))];
        field->size = sizeof *field;
        field->name = names[i];
        field->offset = offset + below(seed, 3);
        if (field->type != ONREP_STRING && below(seed, 4) == 0)
            field->capacity = 1 + below(seed, 3);
        offset = field->offset + field->element_size * ONR_MAX(field->capacity, 1);
    }
    onrep_struct_desc layout = {
        .size = sizeof layout, .struct_size = offset, .fields = fields, .field_count = count};
    const onrep_class_desc classes[] = {ONREP_CLASS("thing", .state = &layout)};
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!schema) fail_msg("%s", error.message);
    return schema;
}

/* Mostly in range, often at a bound or halfway between two steps, and now and then no number. */
static float random_float(uint64_t *seed, const onr_scale *scale) {
    double within = scale->min + (scale->max - scale->min) * below(seed, 1 << 20) / (1 << 20);
    double half_step = scale->step > 0 ? (floor(within / scale->step) + 0.5) * scale->step : 0;
    const double choices[] = {scale->min, scale->max, half_step, -0.0, NAN, -INFINITY, 1e30};
    float value = (float)(below(seed, 2) ? within : choices[below(seed, below(seed, 8) ? 3 : 7)]);
    return below(seed, 4) ? value : nextafterf(value, below(seed, 2) ? INFINITY : -INFINITY);
}

static void fill_fields(uint64_t *seed, const onr_layout *layout, uint8_t *state) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        const onr_type *type = onr_type_of(field->desc->type);
        for (uint32_t unit = 0; !field->is_blob && unit < field->units; unit++) {
            uint8_t *value = state + field->offset + (size_t)unit * field->unit_size;
            if (field->members) {
                fill_fields(seed, field->members, value);
            } else if (type->family == ONR_FAMILY_REAL) {
                for (size_t k = 0, size = onr_real_size(field); k < field->components; k++)
                    onr_store_real(value + k * size, (uint32_t)size,
                                   random_float(seed, &field->scale));
            } else if (below(seed, 8)) {
                uint64_t number = field->scale.least + below(seed, field->scale.span + 2);
                onr_store_unsigned(value, field->unit_size, number ^ field->scale.sign_bit);
            }
        }
    }
}

static void compare_captures(uint64_t *seed, const onr_lane_plan *plan, const onr_class *type) {
    const onr_layout *layout = &type->state;
    uint32_t before[MOST_LANES], lanes[2][MOST_LANES];
    uint8_t changed[2][MOST_LANES / 8], *state = malloc(layout->struct_size);
    assert_true(state && layout->lane_count <= MOST_LANES);
    memcpy(before, type->default_lanes, layout->lane_count * sizeof *before);
    for (uint32_t round = 0; round < 60; round++) {
        for (uint32_t i = 0; round % 3 == 0 && i < layout->struct_size; i++)
            state[i] = (uint8_t)below(seed, 256);
        if (round % 3 != 2) fill_fields(seed, layout, state);
        onr_captured planned = plan->capture(plan, layout, state, before, lanes[0], changed[0]);
        onr_captured plain =
            onr_capture_by_field(NULL, layout, state, before, lanes[1], changed[1]);
        assert_true(planned.faults == plain.faults && planned.has_changed == plain.has_changed);
        assert_int_equal(plain.has_changed,
                         memcmp(lanes[1], before, layout->lane_count * sizeof *before) != 0);
        assert_memory_equal(lanes[0], lanes[1], layout->lane_count * sizeof *before);
        assert_memory_equal(changed[0], changed[1], (layout->lane_count + 7) / 8);
        for (uint32_t i = 0; i < layout->lane_count; i++) {
            assert_int_equal(changed[0][i / 8] >> i % 8 & 1, lanes[0][i] != before[i]);
            before[i] = lanes[0][i];
        }
    }
    free(state);
}

static void a_plan_captures_what_the_fields_would(void **state) {
    (void)state;
    onr_heap *heap = onr_owner_create(sizeof *heap, NULL, NULL);
    for (uint64_t seed = 1, round = 0; round < 400; round++) {
        onrep_schema *schema = random_schema(&seed);
        onr_lane_plan plan = {0};
        assert_true(onr_lane_plan_open(&plan, heap, &schema->classes[0].state));
        compare_captures(&seed, &plan, &schema->classes[0]);
        onr_lane_plan_close(&plan, heap);
        onrep_schema_destroy(schema);
    }
    onr_owner_destroy(heap, sizeof *heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_plan_captures_what_the_fields_would)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Integers, reals, angles and quaternions through their lanes. */
#include "declare.h"

#include <math.h>

#include "base/random.h"

#define PI 3.141592653589793

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * onr_random_share(seed);
}

static float carried(const onr_field *field, float value, uint32_t faults) {
    float arrived;
    assert_int_equal(carry(field, &value, &arrived), faults);
    return arrived;
}

static void every_integer_type_carries_its_extremes_at_any_alignment(void **state) {
    (void)state;
    static const uint8_t patterns[][3] = {{0, 0, 0},   {255, 255, 255}, {128, 0, 0},
                                          {0, 0, 128}, {127, 255, 255}, {255, 255, 127}};
    for (uint32_t type = ONREP_I8; type <= ONREP_U64; type++) {
        uint32_t size = 1U << (type - ONREP_I8) / 2;
        onrep_schema *schema = schema_of(FIELD_X(.type = type, .offset = 1), 9);
        for (uint32_t i = 0; i < ONREP_COUNT(patterns); i++) {
            uint8_t from[9] = {0};
            uint8_t to[9] = {0};
            memset(from + 1, patterns[i][1], size);
            from[1] = patterns[i][0];
            from[size] = patterns[i][2];
            assert_int_equal(carry(first_field(schema), from, to), 0);
            assert_memory_equal(from, to, sizeof from);
        }
        onrep_schema_destroy(schema);
    }
}

static void an_integer_is_clamped_and_counts_from_its_min(void **state) {
    (void)state;
    static const int64_t cases[][3] = {{INT64_MIN, 0, ONR_FAULT_RANGE},
                                       {-6, 0, ONR_FAULT_RANGE},
                                       {-5, 0, 0},
                                       {0, 5, 0},
                                       {10, 15, 0},
                                       {11, 15, ONR_FAULT_RANGE},
                                       {INT64_MAX, 15, ONR_FAULT_RANGE}};
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_I64, .int_min = -5, .int_max = 10), 8);
    const onr_field *field = first_field(schema);
    assert_int_equal(field->lane_count, 1);
    assert_int_equal(field->shape->bits, 4);
    for (uint32_t i = 0; i < ONREP_COUNT(cases); i++) {
        uint32_t lane;
        assert_int_equal(onr_capture(field, &cases[i][0], &lane), cases[i][2]);
        assert_int_equal(lane, cases[i][1]);
    }
    onrep_schema_destroy(schema);
}

static void the_range_of_a_u64_is_unsigned(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_U64, .int_min = 7, .int_max = -2), 8);
    uint64_t arrived;
    assert_int_equal(carry(first_field(schema), &(uint64_t){UINT64_MAX}, &arrived),
                     ONR_FAULT_RANGE);
    assert_true(arrived == UINT64_MAX - 1);
    onrep_schema_destroy(schema);
}

static void check_float_grid(double min, double max, double step, uint64_t *seed) {
    onrep_schema *schema =
        schema_of(FIELD_X(.type = ONREP_F32, .min = min, .max = max, .step = step), 4);
    const onr_field *field = first_field(schema);
    assert_true(carried(field, (float)min, 0) == (float)min);
    assert_true(carried(field, (float)max, 0) == (float)max);
    assert_true(carried(field, nextafterf((float)max, INFINITY), ONR_FAULT_RANGE) == (float)max);
    assert_true(carried(field, nextafterf((float)min, -INFINITY), ONR_FAULT_RANGE) == (float)min);
    if (min <= 0 && max >= 0) assert_true(carried(field, 0, 0) == 0);
    for (int i = 0; i < 90; i++) {
        double edge = ONR_MIN(2 * step, max - min);
        float value =
            (float)between(seed, i % 3 == 0 ? max - edge : min, i % 3 == 1 ? min + edge : max);
        float once = carried(field, value, 0);
        assert_true(fabs((double)once - value) <= step / 2 + fabs((double)once) * 6e-8);
        assert_true(carried(field, once, 0) == once);
    }
    onrep_schema_destroy(schema);
}

static void a_grid_holds_its_bounds_and_zero_and_errs_by_half_a_step(void **state) {
    (void)state;
    uint64_t seed = 1;
    check_float_grid(-500, 500, 0.01, &seed);
    check_float_grid(-1e-9, 1e-9, 1, &seed);
    check_float_grid(0.1, 0.1, 0.25, &seed);
    check_float_grid(-1e9, 1e9, 1e-3, &seed);
    for (int i = 0; i < 1000; i++) {
        double min = between(&seed, -100, 50);
        double max = min + pow(10, between(&seed, -2, 3));
        check_float_grid(min, max, pow(10, between(&seed, -7, 2)), &seed);
    }
}

static void a_grid_spends_no_number_on_the_error_of_a_division(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_F32, .max = 40.95, .step = 0.01), 4);
    assert_int_equal(first_field(schema)->shape->max, 4095);
    onrep_schema_destroy(schema);
}

static void a_fine_double_takes_two_lanes(void **state) {
    (void)state;
    onrep_schema *schema =
        schema_of(FIELD_X(.type = ONREP_F64, .min = -1e8, .max = 1e8, .step = 1e-6), 8);
    const onr_field *field = first_field(schema);
    assert_int_equal(field->lane_count, 2);
    uint64_t seed = 2;
    double once;
    for (int i = 0; i < 10000; i++) {
        double value = between(&seed, -1e8, 1e8);
        assert_int_equal(carry(field, &value, &once), 0);
        assert_true(fabs(once - value) <= 0.55e-6);
        assert_false(onr_differs(field, &value, &once));
    }
    carry(field, &(double){0.3}, &once);
    assert_true(once == 0.3);
    onrep_schema_destroy(schema);
}

static void a_vector_that_is_not_finite_keeps_all_its_lanes(void **state) {
    (void)state;
    for (int is_quantised = 0; is_quantised < 2; is_quantised++) {
        onrep_schema *schema =
            schema_of(FIELD_X(.type = ONREP_VEC3, .max = 9, .step = is_quantised), 12);
        const onr_field *field = first_field(schema);
        const float good[3] = {1, 2, 3};
        const float bad[][3] = {{5, 5, NAN}, {5, -INFINITY, 5}};
        for (int i = 0; i < 2; i++) {
            uint32_t lanes[3];
            float arrived[3];
            onr_capture(field, good, lanes);
            assert_int_equal(onr_capture(field, bad[i], lanes), ONR_FAULT_NOT_FINITE);
            onr_restore(field, lanes, 3, arrived);
            assert_true(arrived[0] == 1 && arrived[1] == 2 && arrived[2] == 3);
            assert_false(onr_differs(field, good, bad[i]));
            assert_true(onr_differs(field, bad[i], good));
        }
        onrep_schema_destroy(schema);
    }
}

static void an_exact_float_keeps_every_bit_and_equals_itself(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_F32), 4);
    const onr_field *field = first_field(schema);
    const uint32_t bits[] = {0x80000000, 1, 0x7F7FFFFF, 0xFF800000, 0x7FC01234};
    for (uint32_t i = 0; i < ONREP_COUNT(bits); i++) {
        uint32_t arrived;
        assert_int_equal(carry(field, &bits[i], &arrived), i < 3 ? 0 : ONR_FAULT_ODD_REAL);
        assert_int_equal(arrived, bits[i]);
        assert_false(onr_differs(field, &bits[i], &arrived));
    }
    onrep_schema_destroy(schema);
}

static void an_exact_float_with_a_range_is_only_clamped(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_F32, .min = -0.1, .max = 0.1), 4);
    assert_true(carried(first_field(schema), 0.0123F, 0) == 0.0123F);
    assert_true(carried(first_field(schema), 0.1F, 0) == 0.1F);
    assert_true(carried(first_field(schema), -3, ONR_FAULT_RANGE) == -0.1F);
    onrep_schema_destroy(schema);
}

static void angles_wrap_without_a_fault(void **state) {
    (void)state;
    static const double cases[][4] = {{0, 2 * PI, 2 * PI / 65536, 16},
                                      {-PI, PI, 0.01, 10},
                                      {-180, 180, 1, 9},
                                      {10, 370, 7, 6},
                                      {0, 2 * PI, 6.283185F / 1024, 10}};
    uint64_t seed = 3;
    for (uint32_t i = 0; i < ONREP_COUNT(cases); i++) {
        double min = cases[i][0];
        double max = cases[i][1];
        onrep_schema *schema =
            schema_of(FIELD_X(.type = ONREP_ANGLE, .min = min, .max = max, .step = cases[i][2]), 4);
        const onr_field *field = first_field(schema);
        assert_int_equal(field->shape->bits, (int)cases[i][3]);
        assert_true(carried(field, (float)min, 0) == (float)min);
        assert_true(carried(field, (float)max, 0) == (float)min);
        if (min <= 0) assert_true(carried(field, 0, 0) == 0);
        assert_true(carried(field, 3e38F, 0) < max);
        for (int j = 0; j < 5000; j++) {
            float value = (float)between(&seed, -4 * max, 4 * max);
            float once = carried(field, value, 0);
            assert_true(once >= (float)min && once < max);
            double error = remainder((double)once - value, max - min);
            assert_true(fabs(error) <= cases[i][2] / 2 + max * 1e-7);
            assert_true(carried(field, once, 0) == once);
        }
        onrep_schema_destroy(schema);
    }
}

/* Half of them have components that nearly tie for the largest. */
static void random_rotation(uint64_t *seed, double step, float q[4]) {
    bool is_tied = onr_random(seed) % 2;
    double parts[4];
    double square = 0;
    for (int i = 0; i < 4; i++) {
        parts[i] = between(seed, -1, 1);
        if (is_tied) parts[i] = parts[i] * step + (double)(onr_random(seed) % 3) - 1;
        square += parts[i] * parts[i];
    }
    for (int i = 0; i < 4; i++) q[i] = (float)(parts[i] / sqrt(square));
}

static void a_quaternion_keeps_its_rotation_and_rounds_only_once(void **state) {
    (void)state;
    static const double steps[] = {0.1, 0.013, 0.001, 1e-6};
    uint64_t seed = 4;
    for (uint32_t i = 0; i < ONREP_COUNT(steps); i++) {
        onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_QUAT, .step = steps[i]), 16);
        for (int j = 0; j < 20000; j++) {
            float q[4];
            float once[4];
            float twice[4];
            random_rotation(&seed, steps[i], q);
            assert_int_equal(carry(first_field(schema), q, once), 0);
            assert_int_equal(carry(first_field(schema), once, twice), 0);
            assert_memory_equal(once, twice, sizeof once);
            double dot = 0;
            for (int k = 0; k < 4; k++) dot += (double)q[k] * once[k];
            for (int k = 0; k < 4; k++)
                assert_true(fabs((dot < 0 ? -1.0 : 1.0) * once[k] - q[k]) <= 2 * steps[i]);
        }
        onrep_schema_destroy(schema);
    }
}

static void a_quaternion_is_normalised_and_zero_is_the_identity(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_QUAT), 16);
    const float identity[4] = {0, 0, 0, 1};
    float q[4];
    assert_int_equal(carry(first_field(schema), (float[4]){0}, q), 0);
    assert_memory_equal(q, identity, sizeof q);
    assert_int_equal(carry(first_field(schema), (float[4]){0, 0, 0, -3e38F}, q), ONR_FAULT_RANGE);
    assert_memory_equal(q, identity, sizeof q);
    assert_memory_equal(schema->classes->desc->defaults, identity, sizeof identity);
    onrep_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_integer_type_carries_its_extremes_at_any_alignment),
        cmocka_unit_test(an_integer_is_clamped_and_counts_from_its_min),
        cmocka_unit_test(the_range_of_a_u64_is_unsigned),
        cmocka_unit_test(a_grid_holds_its_bounds_and_zero_and_errs_by_half_a_step),
        cmocka_unit_test(a_grid_spends_no_number_on_the_error_of_a_division),
        cmocka_unit_test(a_fine_double_takes_two_lanes),
        cmocka_unit_test(a_vector_that_is_not_finite_keeps_all_its_lanes),
        cmocka_unit_test(an_exact_float_keeps_every_bit_and_equals_itself),
        cmocka_unit_test(an_exact_float_with_a_range_is_only_clamped),
        cmocka_unit_test(angles_wrap_without_a_fault),
        cmocka_unit_test(a_quaternion_keeps_its_rotation_and_rounds_only_once),
        cmocka_unit_test(a_quaternion_is_normalised_and_zero_is_the_identity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

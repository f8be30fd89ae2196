/* Strings, bytes, arrays, nested structs, keyed arrays and references through their lanes. */
#include "declare.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "onrep/event.h"

typedef struct item {
    uint8_t flag, tag_count, tags[3], note_length, note[6], digest[5];
    char names[2][7];
    int32_t local;
    int16_t id;
    float weight, heading, spin[4], exact;
    double far;
    onrep_actor holder;
} item;

typedef struct bag {
    uint16_t count;
    item items[8];
} bag;

static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, flag, ONREP_BOOL),
    ONREP_ARRAY(item, tags, ONREP_U8, .int_min = 1, .int_max = 9,
                ONREP_COUNTED_BY(item, tag_count)),
    ONREP_FIELD(item, note, ONREP_BYTES, ONREP_COUNTED_BY(item, note_length)),
    ONREP_FIELD(item, digest, ONREP_BYTES),
    ONREP_ARRAY(item, names, ONREP_STRING),
    ONREP_FIELD(item, id, ONREP_I16),
    ONREP_FIELD(item, weight, ONREP_F32, .min = -5, .max = 5, .step = 0.5),
    ONREP_FIELD(item, heading, ONREP_ANGLE),
    ONREP_FIELD(item, spin, ONREP_QUAT),
    ONREP_FIELD(item, exact, ONREP_F32, .min = 1, .max = 2),
    ONREP_FIELD(item, far, ONREP_F64, .max = 1e9, .step = 0.001),
    ONREP_FIELD(item, holder, ONREP_ACTOR),
};

static onrep_schema *bag_schema(void) {
    return schema_of((onrep_field_desc)ONREP_ARRAY(bag, items, ONREP_STRUCT, .key = "id",
                                                   ONREP_MEMBERS(item, item_fields),
                                                   ONREP_COUNTED_BY(bag, count)),
                     sizeof(bag));
}

static void sixteen_bytes_are_four_inline_lanes(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_BYTES, .element_size = 16), 16);
    const onr_layout *layout = &schema->classes->state;
    uint32_t lanes[4];
    assert_int_equal(layout->lane_count, 4);
    assert_int_equal(onr_capture_inline(layout, "\1\2\3\4efghijklmnop", lanes), 0);
    assert_int_equal(lanes[0], 0x04030201);
    for (int i = 0; i < 4; i++) assert_int_equal(layout->lanes[i].bits, 32);
    onrep_schema_destroy(schema);
}

static void a_string_is_cut_where_it_stops_being_text(void **state) {
    (void)state;
    static const char cases[][2][9] = {{"abcdefg", "abcdefg"},
                                       {"ab\0junk", "ab"},
                                       {"abcdefgh", "abcdefg"},
                                       {"abcdef\xC3\xA9", "abcdef"},
                                       {"a\xFF-", "a"}};
    onrep_schema *schema = schema_of(FIELD_X(.type = ONREP_STRING, .element_size = 8), 8);
    for (uint32_t i = 0; i < ONREP_COUNT(cases); i++) {
        char arrived[8] = "-------";
        assert_int_equal(carry(first_field(schema), cases[i][0], arrived),
                         i < 2 ? 0 : ONR_FAULT_TEXT);
        assert_memory_equal(arrived, cases[i][1], sizeof arrived);
        assert_false(onr_differs(first_field(schema), cases[i][0], arrived));
    }
    assert_true(onr_differs(first_field(schema), cases[0][0], cases[1][0]));
    assert_int_equal(onr_bytes_in_use(&schema->classes->state, cases[1][0]), 2);
    onrep_schema_destroy(schema);
}

static void a_blob_costs_what_is_in_use(void **state) {
    (void)state;
    enum { BYTES = 1 << 20 };
    onrep_schema *schema =
        schema_of(FIELD_X(.type = ONREP_BYTES, .offset = 4, .element_size = BYTES, .count_size = 4),
                  BYTES + 4);
    uint32_t *data = calloc(BYTES / 4 + 1, sizeof *data);
    data[0] = 5;
    memset(data + 1, 1, 64);
    uint32_t scratch[4] = {7, 7, 7, 7};
    uint32_t faults = 0;
    assert_int_equal(onr_capture_blob(first_field(schema), data, NULL, scratch, &faults), 3);
    assert_memory_equal(scratch, ((uint32_t[]){5, 0x01010101, 1, 7}), sizeof scratch);
    free(data);
    onrep_schema_destroy(schema);
}

static void lanes_that_are_left_out_stand_for_the_least_value(void **state) {
    (void)state;
    onrep_schema *schema = schema_of(
        FIELD_X(.type = ONREP_VEC3, .capacity = 101, .min = -4, .max = 4, .step = 1), 101 * 12);
    const uint32_t lanes[] = {8, 8, 8, 8};
    float values[303];
    assert_int_equal(onr_restore(first_field(schema), lanes, 4, values), 0);
    for (int i = 0; i < 303; i++) assert_true(values[i] == (i < 4 ? 4.0F : -4.0F));
    onrep_schema_destroy(schema);
}

/* Makes `data` what a client holds once it was sent `before` and then `data`. */
static void send_after(onrep_schema *schema, const void *before, void *data) {
    const onr_field *field = first_field(schema);
    uint32_t lanes[512];
    uint32_t faults = 0;
    uint32_t count = onr_capture_blob(field, before, NULL, lanes, &faults);
    onr_blob *previous = onr_blob_create(&schema->heap, lanes, count);
    assert_true(onr_blob_equals(previous, lanes, count));
    count = onr_capture_blob(field, data, previous, lanes, &faults);
    assert_true(faults & ONR_FAULT_NOT_FINITE);
    assert_int_equal(onr_restore(field, lanes, count, data), 0);
    onr_blob_release(&schema->heap, previous);
}

static void an_element_that_is_not_finite_keeps_its_last_value_or_starts_at_zero(void **state) {
    (void)state;
    typedef struct readings {
        uint32_t count;
        float values[4];
    } readings;
    onrep_schema *schema =
        schema_of((onrep_field_desc)ONREP_ARRAY(readings, values, ONREP_F32, .min = -5, .max = 5,
                                                .step = 1, ONREP_COUNTED_BY(readings, count)),
                  sizeof(readings));
    readings data = {4, {NAN, NAN, INFINITY, 3}};
    send_after(schema, &(readings){2, {2, -5}}, &data);
    assert_memory_equal(&data, (&(readings){4, {2, -5, 0, 3}}), sizeof data);
    onrep_schema_destroy(schema);
}

static void a_keyed_element_that_is_not_finite_keeps_its_own_value_as_it_moves(void **state) {
    (void)state;
    onrep_schema *schema = bag_schema();
    const bag before = {3,
                        {{.id = 1, .weight = 1}, {.id = 2, .weight = 2}, {.id = 3, .weight = 3}}};
    bag data = {3, {{.id = 3, .weight = NAN}, {.id = 4, .weight = NAN}, {.id = 1, .weight = NAN}}};
    send_after(schema, &before, &data);
    assert_true(data.items[0].weight == 3 && data.items[1].weight == 0);
    assert_true(data.items[2].weight == 1 && data.items[2].id == 1);
    onrep_schema_destroy(schema);
}

static void members_that_are_not_declared_stay(void **state) {
    (void)state;
    onrep_schema *schema = bag_schema();
    const onr_field *field = first_field(schema);
    bag from = {.count = 1, .items = {{.id = 1, .local = 5}, {.id = 2}}};
    bag to = {.count = 2, .items = {{.local = 6}, {.id = 3, .local = 7, .tag_count = 1}}};
    carry(field, &from, &to);
    assert_true(to.count == 1 && to.items[0].id == 1);
    assert_true(to.items[1].id == 0 && to.items[1].tag_count == 0);
    assert_false(onr_same_bytes(field, &from, &to));
    onr_copy_field(field, &to, &from);
    assert_true(onr_same_bytes(field, &from, &to));
    assert_true(to.items[0].local == 6 && to.items[1].local == 7);
    onrep_schema_destroy(schema);
}

static uint64_t double_it(void *visits, uint32_t type, uint64_t handle) {
    assert_int_equal(type, ONREP_ACTOR);
    ++*(int *)visits;
    return handle * 2;
}

static void references_in_use_are_visited_and_local_ones_stay_here(void **state) {
    (void)state;
    onrep_schema *schema = bag_schema();
    const onr_field *field = first_field(schema);
    bag data = {.count = 2, .items = {{.holder = 0x123456789AB}, {.holder = 0}, {.holder = 4}}};
    int visits = 0;
    onr_visit_references(field, &data, double_it, &visits);
    assert_true(visits == 1 && data.items[2].holder == 4);
    data.items[1].holder = ONR_HANDLE_LOCAL | 9;
    bag arrived = {0};
    carry(field, &data, &arrived);
    assert_true(arrived.items[0].holder == 2 * 0x123456789AB && arrived.items[1].holder == 0);
    onr_round(field, &data);
    assert_true(data.items[1].holder == (ONR_HANDLE_LOCAL | 9));
    assert_true(onr_differs(field, &data, &arrived));
    onrep_schema_destroy(schema);
}

static void any_lanes_give_a_valid_value(void **state) {
    (void)state;
    onrep_schema *schema = bag_schema();
    const onr_field *field = first_field(schema);
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        uint32_t lanes[512];
        uint32_t count = (uint32_t)(onr_random(&seed) % (field->lane_count + 1));
        for (uint32_t i = 0; i < count; i++)
            lanes[i] = (uint32_t)(onr_random(&seed) >> 32 >> onr_random(&seed) % 33);
        bag data = {0};
        bag again = {0};
        uint32_t faults = onr_restore(field, lanes, count, &data);
        if (count > 0 && lanes[0] > 8) assert_true(faults & ONR_FAULT_RANGE);
        assert_int_equal(carry(field, &data, &again), 0);
    }
    onrep_schema_destroy(schema);
}

static void any_bytes_round_to_what_arrives(void **state) {
    (void)state;
    onrep_schema *schema = bag_schema();
    const onr_field *field = first_field(schema);
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        bag data;
        bag arrived = {0};
        for (size_t i = 0; i < sizeof data; i++)
            ((uint8_t *)&data)[i] = (uint8_t)(onr_random(&seed) % 256 >> onr_random(&seed) % 8);
        data.count %= 10;
        for (int i = 0; i < 8; i++) data.items[i].holder %= ONR_HANDLE_LOCAL;
        if (carry(field, &data, &arrived) & ONR_FAULT_NOT_FINITE) continue;
        onr_round(field, &data);
        assert_true(onr_same_bytes(field, &data, &arrived));
    }
    onrep_schema_destroy(schema);
}

static void keyed_changes_are_removals_then_the_rest_in_order(void **state) {
    (void)state;
    onrep_schema *schema = bag_schema();
    const bag before = {5, {{.id = 9}, {.id = -4}, {.id = 7}, {.id = 2}, {.id = 5}}};
    const bag after = {
        5, {{.id = 2, .weight = 0.1F}, {.id = 3}, {.id = -4, .weight = 1}, {.id = 5}, {.id = 5}}};
    const onr_element_change expected[] = {{ONREP_EVENT_ELEMENT_REMOVED, 2, ONREP_NO_INDEX},
                                           {ONREP_EVENT_ELEMENT_REMOVED, 0, ONREP_NO_INDEX},
                                           {ONREP_EVENT_ELEMENT_ADDED, ONREP_NO_INDEX, 1},
                                           {ONREP_EVENT_ELEMENT_CHANGED, 1, 2},
                                           {ONREP_EVENT_ELEMENT_ADDED, ONREP_NO_INDEX, 4}};
    onr_element_change changes[16];
    uint32_t faults = 0;
    const onr_field *field = first_field(schema);
    assert_int_equal(onr_keyed_changes(&schema->heap, field, &before, &before, changes, &faults),
                     0);
    assert_int_equal(faults, 0);
    assert_int_equal(onr_keyed_changes(&schema->heap, field, &before, &after, changes, &faults), 5);
    assert_memory_equal(changes, expected, sizeof expected);
    assert_int_equal(faults, ONR_FAULT_KEY);
    onrep_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_bytes_are_four_inline_lanes),
        cmocka_unit_test(a_string_is_cut_where_it_stops_being_text),
        cmocka_unit_test(a_blob_costs_what_is_in_use),
        cmocka_unit_test(lanes_that_are_left_out_stand_for_the_least_value),
        cmocka_unit_test(an_element_that_is_not_finite_keeps_its_last_value_or_starts_at_zero),
        cmocka_unit_test(a_keyed_element_that_is_not_finite_keeps_its_own_value_as_it_moves),
        cmocka_unit_test(members_that_are_not_declared_stay),
        cmocka_unit_test(references_in_use_are_visited_and_local_ones_stay_here),
        cmocka_unit_test(any_lanes_give_a_valid_value),
        cmocka_unit_test(any_bytes_round_to_what_arrives),
        cmocka_unit_test(keyed_changes_are_removals_then_the_rest_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a schema refuses, and what it says. */
#include "declare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct pair {
    int32_t id;
    float value;
} pair;

static const onrep_field_desc pair_fields[] = {ONREP_FIELD(pair, id, ONREP_I32, .int_max = 9),
                                               ONREP_FIELD(pair, value, ONREP_F32)};

#define PAIRS .type = ONREP_STRUCT, ONREP_MEMBERS(pair, pair_fields)
#define COUNTED .capacity = 2, .count_offset = 60, .count_size = 4

static void refuse_fields(const onrep_field_desc *fields, uint32_t count, const void *defaults,
                          const char *words) {
    onrep_error error = {0};
    if (try_fields(fields, count, 64, defaults, &error)) fail_msg("accepted: %s", words);
    assert_int_not_equal(error.code, ONREP_OK);
    assert_contains(error.message, words);
}

static void refuse_field(onrep_field_desc field, const char *words) {
    refuse_fields(&field, 1, NULL, words);
}

static void refuse_class(onrep_class_desc type, const char *words) {
    onrep_error error = {0};
    if (try_class(type, &error)) fail_msg("accepted: %s", words);
    assert_contains(error.message, "class \"thing\"");
    assert_contains(error.message, words);
}

static void refuse_rpc(onrep_rpc_desc rpc, const char *words) {
    refuse_class((onrep_class_desc){.rpcs = &rpc, .rpc_count = 1}, words);
}

#define REFUSE(words, ...) refuse_field(FIELD_X(__VA_ARGS__), words)
#define REFUSE_CLASS(words, ...) refuse_class((onrep_class_desc){__VA_ARGS__}, words)
#define REFUSE_RPC(words, ...) refuse_rpc((onrep_rpc_desc)ONREP_RPC("go", __VA_ARGS__), words)

static void wrong_ranges_are_named(void **state) {
    (void)state;
    REFUSE("class \"thing\", field \"x\": min 10 is above max 0", .type = ONREP_I32, .int_min = 10);
    REFUSE("min 10 is above max 0", .type = ONREP_F32, .min = 10);
    REFUSE("is above max 5", .type = ONREP_U64, .int_min = -1, .int_max = 5);
    REFUSE("holds -128 to 127", .type = ONREP_I8, .int_max = 128);
    REFUSE("holds 0 to 65535", .type = ONREP_U16, .int_min = -1);
    REFUSE("finite as a float", .type = ONREP_VEC2, .max = 1e39);
    REFUSE("finite as a double", .type = ONREP_F64, .min = NAN);
    REFUSE("needs a range", .type = ONREP_F32, .step = 1);
    REFUSE("not negative", .type = ONREP_F32, .max = 1, .step = -1);
    REFUSE("too fine", .type = ONREP_F64, .max = 1e300, .step = 1e-300);
    REFUSE("too fine", .type = ONREP_ANGLE, .step = 1e-10);
    REFUSE("above its min", .type = ONREP_ANGLE, .min = 1, .max = 1);
    REFUSE("quaternion's step", .type = ONREP_QUAT, .step = 0.5);
}

static void options_that_do_not_apply_are_named(void **state) {
    (void)state;
    REFUSE("type 0 is not an onrep_type; to override, give the class a base", .type = 0);
    REFUSE("type 99", .type = 99);
    REFUSE("use int_min and int_max", .type = ONREP_I32, .max = 5);
    REFUSE("use min and max", .type = ONREP_F32, .int_max = 5);
    REFUSE("do not apply to ONREP_BOOL", .type = ONREP_BOOL, .int_max = 1);
    REFUSE("do not apply to ONREP_QUAT", .type = ONREP_QUAT, .max = 1);
    REFUSE("needs members", .type = ONREP_STRUCT);
    REFUSE("use ONREP_STRUCT", .type = ONREP_I64, ONREP_MEMBERS(pair, pair_fields));
    REFUSE("no members", .type = ONREP_STRUCT,
           .members = ONREP_DESC(onrep_struct_desc, .struct_size = 4));
    REFUSE("counted array", PAIRS, .capacity = 2, .key = "id");
    REFUSE("names no member", PAIRS, COUNTED, .key = "di");
    REFUSE("one integer", PAIRS, COUNTED, .key = "value");
    REFUSE("condition 99", .type = ONREP_I8, .condition = 99);
    REFUSE("unknown flags 0x10000", .type = ONREP_I8, .flags = 0x10001);
    REFUSE("reserved", .type = ONREP_I8, .reserved = 1);
    REFUSE("needs one ONREP_VEC2", .type = ONREP_F32, .flags = ONREP_POSITION);
    REFUSE("ONREP_STREAMED", .type = ONREP_VEC2, .flags = ONREP_POSITION | ONREP_STREAMED);
    const onrep_field_desc inner[] = {ONREP_FIELD(pair, id, ONREP_I32, .condition = 1)};
    REFUSE("field \"x\", member \"id\": a condition", .type = ONREP_STRUCT,
           ONREP_MEMBERS(pair, inner));
    REFUSE_RPC("RPC \"go\", argument \"id\": a condition", ONREP_RPC_SERVER,
               ONREP_ARGS(pair, inner));
}

static void wrong_storage_is_named(void **state) {
    (void)state;
    REFUSE("size is 2 bytes, but ONREP_I32 takes 4", .type = ONREP_I32, .element_size = 2);
    REFUSE("ONREP_ARRAY", .type = ONREP_I32, .element_size = 16);
    REFUSE("its struct takes 8", PAIRS, .element_size = 12);
    REFUSE("needs an element_size", .type = ONREP_BYTES);
    REFUSE("terminator", .type = ONREP_STRING, .element_size = 1);
    REFUSE("outside", .type = ONREP_I32, .offset = 61);
    REFUSE("outside", .type = ONREP_I32, .offset = UINT32_MAX);
    REFUSE("outside", .type = ONREP_I32, .capacity = 1U << 30);
    REFUSE("its count ends", .type = ONREP_I8, .capacity = 2, .count_offset = 64, .count_size = 1);
    REFUSE("its own count", .type = ONREP_I8, .capacity = 2, .count_size = 1);
    REFUSE("not 1, 2, 4 or 8", .type = ONREP_I8, .capacity = 2, .count_size = 3);
    REFUSE("cannot reach 256", .type = ONREP_I8, .capacity = 256, .count_size = 1);
    REFUSE("needs a count_size", .type = ONREP_I8, .capacity = 2, .count_offset = 8);
    REFUSE("only an array", .type = ONREP_I8, .count_offset = 8, .count_size = 1);
    onrep_field_desc two[] = {FIELD_X(.type = ONREP_I32, COUNTED),
                              FIELD_X(.type = ONREP_I8, .offset = 7)};
    refuse_fields(two, 2, NULL, "used twice");
    two[1].name = "y";
    refuse_fields(two, 2, NULL, "field \"y\": it overlaps \"x\"");
    two[1].offset = 63;
    refuse_fields(two, 2, NULL, "overlaps the count of \"x\"");
}

static void wrong_names_are_refused(void **state) {
    (void)state;
    char long_name[ONREP_MAX_NAME_BYTES + 2] = {0};
    memset(long_name, 'n', ONREP_MAX_NAME_BYTES + 1);
    const char *cases[][2] = {{NULL, "field 0: it has no name"},
                              {"", "no name"},
                              {"a\n", "printable"},
                              {"\xFF", "UTF-8"},
                              {long_name, "limit of 63"}};
    for (uint32_t i = 0; i < ONREP_COUNT(cases); i++) {
        onrep_field_desc field = FIELD_X(.type = ONREP_I8);
        field.name = cases[i][0];
        refuse_field(field, cases[i][1]);
    }
    const onrep_class_desc twins[] = {ONREP_CLASS("a"), ONREP_CLASS("b"), ONREP_CLASS("a")};
    onrep_error error;
    assert_null(onrep_schema_create(ONREP_SCHEMA(twins), &error));
    assert_string_equal(error.message, "class \"a\": the name is used twice");
    assert_int_equal(error.code, ONREP_ERROR_SCHEMA);
}

static void wrong_classes_and_rpcs_are_named(void **state) {
    (void)state;
    REFUSE_CLASS("unknown flags 0x8000", .flags = 0x8000);
    REFUSE_CLASS("priority -1", .priority = -1);
    REFUSE_CLASS("update_rate", .update_rate = INFINITY);
    REFUSE_CLASS("relevancy 4", .relevancy = 4);
    REFUSE_CLASS("needs a radius", .relevancy = ONREP_RELEVANT_NEARBY);
    REFUSE_CLASS("ONREP_POSITION", .relevancy = ONREP_RELEVANT_NEARBY, .radius = 1);
    REFUSE_CLASS("a radius needs", .radius = 1);
    REFUSE_CLASS("no state", .defaults = "");
    REFUSE_CLASS("rpcs is NULL", .rpc_count = 1);
    REFUSE_CLASS("limit of 255", .rpc_count = 256);
    REFUSE_CLASS("fields is NULL", .state = ONREP_DESC(onrep_struct_desc, .field_count = 1));
    REFUSE_CLASS("reserved", .state = ONREP_DESC(onrep_struct_desc, .reserved = 1));
    REFUSE_CLASS("limit of 16777216",
                 .state = ONREP_DESC(onrep_struct_desc, .struct_size = 16777217));
    refuse_fields(pair_fields, 1025, NULL, "limit of 1024");
    REFUSE_RPC("kind 0 is not an onrep_rpc_kind; to override, give the class a base", 0);
    REFUSE_RPC("reserved", ONREP_RPC_SERVER, .reserved = 1);
    REFUSE_RPC("unknown flags", ONREP_RPC_SERVER, .flags = 0x8000);
    REFUSE_RPC("needs ONREP_UNRELIABLE", ONREP_RPC_SERVER, .flags = ONREP_UNORDERED);
    REFUSE_RPC("Multicast", ONREP_RPC_CLIENT, .flags = ONREP_SKIP_OWNER);
    REFUSE_RPC("Server RPC", ONREP_RPC_CLIENT, .max_per_second = 1);
    REFUSE_RPC("not negative", ONREP_RPC_SERVER, .max_per_second = -1);
    const onrep_rpc_desc twins[] = {ONREP_RPC("go", 1), ONREP_RPC("go", 2)};
    REFUSE_CLASS("used twice", ONREP_RPCS(twins));
}

static void wrong_defaults_are_refused_but_absent_ones_are_clamped(void **state) {
    (void)state;
    const uint32_t defaults[16] = {3, 0, 3, 0, [15] = 2};
    onrep_field_desc field = FIELD_X(.type = ONREP_I32, .int_min = 5, .int_max = 9);
    refuse_fields(&field, 1, defaults, "field \"x\": its default is out of range");
    onrep_schema *schema = schema_of(field, 4);
    assert_int_equal(*(const int32_t *)onrep_schema_class(schema, 0, NULL)->defaults, 5);
    onrep_schema_destroy(schema);
    refuse_fields(&FIELD_X(.type = ONREP_PEER), 1, defaults, "must be null");
    refuse_fields(&FIELD_X(PAIRS, COUNTED, .key = "id"), 1, defaults, "by key");
}

static void a_zero_among_given_defaults_is_clamped(void **state) {
    typedef struct item {
        int16_t level, debt;
    } item;
    typedef struct hero {
        float size[3], turn[4];
        item items[2];
    } hero;
    const onrep_field_desc members[] = {
        ONREP_FIELD(item, level, ONREP_I16, .int_min = 1, .int_max = 9),
        ONREP_FIELD(item, debt, ONREP_I16, .int_min = -9, .int_max = -2),
    };
    const onrep_field_desc fields[] = {
        ONREP_FIELD(hero, size, ONREP_VEC3, .min = 1, .max = 4, .step = 0.5),
        ONREP_FIELD(hero, turn, ONREP_QUAT),
        ONREP_ARRAY(hero, items, ONREP_STRUCT, ONREP_MEMBERS(item, members)),
    };
    hero given = {.size = {3, -0.0F}, .turn = {1}, .items = {{.level = 7}}};
    (void)state;
    onrep_schema *schema = must_exist(try_fields(fields, 3, sizeof given, &given, NULL));
    assert_memory_equal(onrep_schema_class(schema, 0, NULL)->defaults,
                        (&(hero){{3, 1, 1}, {1, 0, 0, 0}, {{7, -2}, {1, -2}}}), sizeof given);
    onrep_schema_destroy(schema);

    onrep_error error;
    given.items[1].debt = -1;
    assert_null(try_fields(fields, 3, sizeof given, &given, &error));
    assert_contains(error.message, "field \"items\": its default is out of range");
}

static void structs_nest_to_the_limit_and_never_in_a_cycle(void **state) {
    (void)state;
    enum { LEVELS = ONREP_MAX_NESTING + 1 };
    onrep_struct_desc structs[LEVELS];
    onrep_field_desc fields[LEVELS + 1];
    for (int i = 0; i < LEVELS; i++) {
        fields[i] = FIELD_X(.type = ONREP_STRUCT, .members = &structs[i]);
        fields[i].name = "a_name_so_long_that_a_path_of_them_overflows_a_message";
        structs[i] = *ONREP_DESC(onrep_struct_desc, .struct_size = 4, .field_count = 1,
                                 .fields = &fields[i + 1]);
    }
    fields[LEVELS] = FIELD_X(.type = ONREP_I32);
    onrep_schema_destroy(schema_of(fields[1], 4));
    refuse_field(fields[0], "9 levels of nested structs are over the limit of 8");
    onrep_field_desc shallow_first[] = {fields[1], fields[0]};
    shallow_first[1].name = "deep";
    refuse_fields(shallow_first, 2, NULL, "levels of nested structs");
    fields[3].members = &structs[1];
    refuse_field(fields[0], "contains itself");
}

static void descriptors_of_other_versions_are_read_by_their_size(void **state) {
    (void)state;
    enum { SHORTER = offsetof(onrep_field_desc, capacity), LONGER = sizeof *pair_fields + 12 };
    const uint32_t sizes[] = {sizeof *pair_fields, SHORTER, LONGER};
    onrep_field_desc room[3];
    uint8_t *bytes = (uint8_t *)room;
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        memset(room, 0, sizeof room);
        for (size_t j = 0; j < 2; j++) {
            memcpy(bytes + j * sizes[i], &pair_fields[j], ONR_MIN(sizes[i], sizes[0]));
            memcpy(bytes + j * sizes[i], &sizes[i], sizeof *sizes);
        }
        onrep_schema *schema = try_fields(room, 2, 64, NULL, NULL);
        assert_non_null(schema);
        hashes[i] = onrep_schema_hash(schema);
        onrep_schema_destroy(schema);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
    bytes[2 * LONGER - 1] = 1;
    refuse_fields(room, 2, NULL, "field 1: onrep_field_desc: byte");
    memcpy(bytes + LONGER, &sizes[0], sizeof *sizes);
    refuse_fields(room, 2, NULL, "the first in its array");
    room[0].size = 0;
    refuse_fields(room, 2, NULL, "set it to sizeof(onrep_field_desc)");
}

static void a_schema_holds_as_much_as_its_limits_say(void **state) {
    (void)state;
    char(*names)[8] = calloc(ONREP_MAX_CLASSES, sizeof *names);
    onrep_class_desc *classes = calloc(ONREP_MAX_CLASSES, sizeof *classes);
    onrep_field_desc fields[ONREP_MAX_FIELDS];
    onrep_rpc_desc rpcs[ONREP_MAX_RPCS];
    for (uint32_t i = 0; i < ONREP_MAX_CLASSES; i++) {
        snprintf(names[i], sizeof *names, "n%u", i);
        classes[i] = (onrep_class_desc)ONREP_CLASS(names[i]);
    }
    for (uint32_t i = 0; i < ONREP_MAX_FIELDS; i++) {
        fields[i] = FIELD_X(.type = ONREP_U8, .offset = i);
        fields[i].name = names[i];
        rpcs[i] = (onrep_rpc_desc)ONREP_RPC(names[i], ONREP_RPC_SERVER);
    }
    classes[9] =
        (onrep_class_desc)ONREP_CLASS("full", ONREP_STATE(uint8_t[255], fields), ONREP_RPCS(rpcs));
    onrep_schema_desc desc = {sizeof desc, ONREP_MAX_CLASSES, classes, NULL};
    onrep_schema *schema = onrep_schema_create(&desc, NULL);
    assert_int_equal(onrep_schema_class_count(schema), ONREP_MAX_CLASSES);
    onrep_schema_destroy(schema);
    onrep_error error;
    desc.class_count++;
    assert_null(onrep_schema_create(&desc, &error));
    assert_int_equal(error.code, ONREP_ERROR_LIMIT);
    desc.class_count = 0;
    assert_null(onrep_schema_create(&desc, NULL));
    assert_null(onrep_schema_create(NULL, NULL));
    free(classes);
    free(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_ranges_are_named),
        cmocka_unit_test(options_that_do_not_apply_are_named),
        cmocka_unit_test(wrong_storage_is_named),
        cmocka_unit_test(wrong_names_are_refused),
        cmocka_unit_test(wrong_classes_and_rpcs_are_named),
        cmocka_unit_test(wrong_defaults_are_refused_but_absent_ones_are_clamped),
        cmocka_unit_test(a_zero_among_given_defaults_is_clamped),
        cmocka_unit_test(structs_nest_to_the_limit_and_never_in_a_cycle),
        cmocka_unit_test(descriptors_of_other_versions_are_read_by_their_size),
        cmocka_unit_test(a_schema_holds_as_much_as_its_limits_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

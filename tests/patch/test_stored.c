/* A schema written as bytes and as JSON, and bytes that are not to be trusted. */
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include "support/counting_allocator.h"
#include "versions.h"

typedef struct gem {
    uint8_t id;
    char label[4];
} gem;

typedef struct hero {
    float at[2], luck;
    uint64_t score;
    gem gems[2];
    uint16_t gem_count;
    uint8_t code[2];
} hero;

typedef struct king {
    hero hero;
    int8_t mood;
} king;

static void on_rep(onrep_world *world, const onrep_event *event) {
    (void)world, (void)event;
}

static const onrep_field_desc gem_fields[] = {ONREP_FIELD(gem, id, ONREP_U8),
                                              ONREP_FIELD(gem, label, ONREP_STRING)};
static const onrep_field_desc hero_fields[] = {
    ONREP_FIELD(hero, at, ONREP_VEC2, .min = -1.5, .max = 9, .step = 0.1, .on_rep = on_rep),
    ONREP_FIELD(hero, luck, ONREP_F32, .former_names = "\"fate\""),
    ONREP_FIELD(hero, score, ONREP_U64, .int_max = -2, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_ARRAY(hero, gems, ONREP_STRUCT, ONREP_MEMBERS(gem, gem_fields),
                ONREP_COUNTED_BY(hero, gem_count), .key = "id"),
    ONREP_FIELD(hero, code, ONREP_BYTES),
};
static const onrep_field_desc king_fields[] = {ONREP_FIELD(king, mood, ONREP_I8)};
static const onrep_rpc_desc hero_rpcs[] = {
    ONREP_RPC("größe", ONREP_RPC_SERVER, .flags = ONREP_UNRELIABLE, .max_per_second = 2.5)};
static const hero hero_defaults = {{0.3F, 1}, -INFINITY, 7, {{4, "a\n"}}, 1, {0xAB, 0}};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("hero", ONREP_STATE(hero, hero_fields), ONREP_RPCS(hero_rpcs),
                .defaults = &hero_defaults, .relevancy = ONREP_RELEVANT_TO_GROUP),
    ONREP_CLASS("king", .base = "hero", ONREP_STATE(king, king_fields),
                ONREP_INPUT(king, king_fields)),
};

static onrep_schema *first_classes(uint32_t count) {
    return must_exist(onrep_schema_create(
        ONREP_DESC(onrep_schema_desc, .classes = classes, .class_count = count), NULL));
}

typedef struct written {
    uint8_t *bytes;
    uint32_t size;
} written;

static written write_as(const onrep_schema *schema, uint32_t format) {
    written out = {.size = onrep_schema_write(schema, format, NULL, 0, NULL)};
    out.bytes = must_exist(malloc(out.size));
    assert_int_equal(onrep_schema_write(schema, format, out.bytes, out.size, NULL), out.size);
    return out;
}

static void assert_written_alike(const onrep_schema *a, const onrep_schema *b, uint32_t format) {
    written first = write_as(a, format);
    written second = write_as(b, format);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
    free(first.bytes);
    free(second.bytes);
}

static void assert_reads_back(const onrep_schema *schema) {
    written out = write_as(schema, ONREP_SCHEMA_BYTES);
    onrep_error error;
    onrep_schema *back = onrep_schema_read(out.bytes, out.size, NULL, &error);
    free(out.bytes);
    if (!back) fail_msg("%s", error.message);
    assert_int_equal(onrep_schema_hash(back), onrep_schema_hash(schema));
    assert_written_alike(schema, back, ONREP_SCHEMA_BYTES);
    assert_written_alike(schema, back, ONREP_SCHEMA_JSON);
    onrep_schema_destroy(back);
}

static void a_schema_reads_back_as_it_was_written(void **state) {
    (void)state;
    onrep_schema *schema = first_classes(2);
    assert_reads_back(schema);
    onrep_schema_destroy(schema);
    for (uint64_t seed = 1; seed <= 200; seed++) {
        version *random = random_version(&(dice){.state = seed});
        assert_reads_back(random->schema);
        free_version(random);
    }
}

/* As in `.min = -reach`, with no reach. Zero would arrive as -0 here, and as 0 in a reader. */
static void a_bound_of_minus_zero_is_zero(void **state) {
    (void)state;
    typedef struct arm {
        float above, below, turn;
        double wide[2];
    } arm;
    onrep_field_desc fields[] = {
        ONREP_FIELD(arm, above, ONREP_F32, .min = -0.0, .max = 2, .step = 0.01),
        ONREP_FIELD(arm, below, ONREP_F32, .min = -2, .max = -0.0, .step = 0.01),
        ONREP_FIELD(arm, turn, ONREP_ANGLE, .min = -0.0, .max = 360),
        ONREP_FIELD(arm, wide, ONREP_DVEC2, .min = -0.0, .max = 2, .step = 0.01)};
    onrep_class_desc arms[] = {ONREP_CLASS("arm", ONREP_STATE(arm, fields))};
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(arms), NULL));
    assert_reads_back(schema);
    const arm *defaults = onrep_schema_class(schema, 0, NULL)->defaults;
    assert_memory_equal(defaults, (uint8_t[sizeof(arm)]){0}, sizeof(arm));
    onrep_schema_destroy(schema);
}

/* Written by the first version that could. Every later one must open it. */
static const char first_format[] =
    "6f6e72657020736368656d6101010367656d0203026964038304056c6162656c12040251046865726f0280808080"
    "808080f83f046865726f05c7030261740c0180808080808080fcbf018080808080808091409ab3e6cc99b3e6dc3f"
    "8340046c75636b0a062266617465222b0573636f72650902feffffffffffffffff0183380467656d731402010269"
    "6400830404636f646513029ab3e6f403808080fc03808080fc0f07010402610a01ab00010f076772c3b6c39f6501"
    "800280808080808080824000005d046b696e67046865726f8080400280808080808080f83f046b696e6706c70302"
    "61740c0180808080808080fcbf018080808080808091409ab3e6cc99b3e6dc3f8340046c75636b0a062266617465"
    "222b0573636f72650902feffffffffffffffff0183380467656d7314020102696400830404636f6465130203046d"
    "6f6f64029ab3e6f403808080fc03808080fc0f07010402610a01ab0001046b696e670103046d6f6f6402010f0767"
    "72c3b6c39f650180028080808080808082400000";

static void the_first_format_still_opens(void **state) {
    (void)state;
    uint8_t bytes[sizeof first_format / 2];
    for (size_t i = 0; i < sizeof bytes; i++) {
        const char digits[] = {first_format[2 * i], first_format[2 * i + 1], 0};
        bytes[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    onrep_schema *stored = must_exist(onrep_schema_read(bytes, sizeof bytes, NULL, NULL));
    onrep_schema *schema = first_classes(2);
    assert_written_alike(stored, schema, ONREP_SCHEMA_JSON);
    onrep_schema_destroy(stored);
    onrep_schema_destroy(schema);
}

static void json_has_all_that_a_declaration_needs_in_any_locale(void **state) {
    (void)state;
    static const char expected[] =
        "\"classes\": [\n"
        "  {\"name\": \"hero\", \"relevancy\": \"ONREP_RELEVANT_TO_GROUP\", \"priority\": 1, "
        "\"state\": {\"name\": \"hero\", \"fields\": [\n"
        "    {\"name\": \"at\", \"type\": \"ONREP_VEC2\", \"flags\": [\"ONREP_NOTIFY\"], "
        "\"min\": -1.5, \"max\": 9, \"step\": 0.1, \"default\": [0.3, 1]},\n"
        "    {\"name\": \"luck\", \"type\": \"ONREP_F32\", \"former_names\": \"\\\"fate\\\"\", "
        "\"default\": \"-inf\"},\n"
        "    {\"name\": \"score\", \"type\": \"ONREP_U64\", \"condition\": "
        "\"ONREP_COND_OWNER_ONLY\", \"int_max\": \"18446744073709551614\", \"default\": 7},\n"
        "    {\"name\": \"gems\", \"type\": \"ONREP_STRUCT\", \"capacity\": 2, \"is_counted\": "
        "true, \"key\": \"id\", \"default\": [{\"id\": 4, \"label\": \"a\\u000a\"}], "
        "\"members\": {\"name\": \"gem\", \"fields\": [\n"
        "      {\"name\": \"id\", \"type\": \"ONREP_U8\"},\n"
        "      {\"name\": \"label\", \"type\": \"ONREP_STRING\", \"element_size\": 4}]}},\n"
        "    {\"name\": \"code\", \"type\": \"ONREP_BYTES\", \"element_size\": 2, \"default\": "
        "\"ab00\"}]}, \"rpcs\": [\n"
        "    {\"name\": \"größe\", \"kind\": \"ONREP_RPC_SERVER\", \"flags\": "
        "[\"ONREP_UNRELIABLE\"], \"max_per_second\": 2.5, \"args\": {\"name\": \"\", \"fields\": "
        "[]}}]}]}\n";
    /* Where the machine has this locale, its decimal point is a comma. */
    setlocale(LC_NUMERIC, "de_DE.UTF-8");
    onrep_schema *schema = first_classes(1);
    written json = write_as(schema, ONREP_SCHEMA_JSON);
    setlocale(LC_NUMERIC, "C");
    char start[64];
    int length = snprintf(start, sizeof start, "{\"format\": 1, \"hash\": \"%016llx\", ",
                          (unsigned long long)onrep_schema_hash(schema));
    assert_memory_equal(json.bytes, start, (size_t)length);
    assert_string_equal((char *)json.bytes + length, expected);
    assert_int_equal(json.size, (size_t)length + sizeof expected);
    free(json.bytes);
    onrep_schema_destroy(schema);
}

static void a_wrong_call_says_what_is_wrong(void **state) {
    (void)state;
    onrep_schema *schema = first_classes(2);
    onrep_error error;
    for (uint32_t format = ONREP_SCHEMA_BYTES; format <= ONREP_SCHEMA_JSON; format++) {
        written out = write_as(schema, format);
        out.bytes[out.size - 1] = 'x';
        assert_int_equal(onrep_schema_write(schema, format, out.bytes, out.size - 1, &error), 0);
        assert_int_equal(error.code, ONREP_ERROR_LIMIT);
        assert_int_equal(out.bytes[out.size - 1], 'x');
        free(out.bytes);
    }
    assert_int_equal(onrep_schema_write(schema, 3, NULL, 0, &error), 0);
    assert_contains(error.message, "format");
    assert_int_equal(onrep_schema_write(NULL, ONREP_SCHEMA_JSON, NULL, 0, NULL), 0);
    assert_null(onrep_schema_read(NULL, 5, NULL, &error));
    assert_int_equal(error.code, ONREP_ERROR_ARGUMENT);
    assert_null(onrep_schema_read("{\"format\": 1, \"hash\"", 20, NULL, &error));
    assert_contains(error.message, "do not start as");
    assert_null(onrep_schema_read("onrep schema\2", 13, NULL, &error));
    assert_contains(error.message, "are of format 2");
    onrep_schema_destroy(schema);
}

static void damaged_bytes_are_refused_or_give_a_sound_schema(void **state) {
    (void)state;
    onrep_schema *schema = first_classes(2);
    written out = write_as(schema, ONREP_SCHEMA_BYTES);
    counting_allocator counter;
    counting_allocator_init(&counter);
    for (uint32_t at = 0; at < out.size; at++) {
        onrep_error error;
        assert_null(onrep_schema_read(out.bytes, at, &counter.allocator, &error));
        assert_int_equal(error.code, ONREP_ERROR_SCHEMA);
        for (uint32_t bit = 1; bit < 256; bit *= 2) {
            out.bytes[at] ^= (uint8_t)bit;
            onrep_schema *read = onrep_schema_read(out.bytes, out.size, &counter.allocator, &error);
            out.bytes[at] ^= (uint8_t)bit;
            if (read) assert_reads_back(read);
            assert_true(read || error.code != ONREP_ERROR_MEMORY);
            onrep_schema_destroy(read);
        }
    }
    assert_int_equal(counter.live_bytes, 0);
    free(out.bytes);
    onrep_schema_destroy(schema);
}

static void a_few_bytes_cannot_ask_for_gigabytes(void **state) {
    (void)state;
    /* A class with one field: 16 MiB of bytes. */
    static const uint8_t type[] = {1,           1,    'a',  0,    1, 0x83, 4, 1, 'x',
                                   ONREP_BYTES, 0x80, 0x80, 0x80, 8, 0,    0, 0};
    enum { HEAD = 15, CLASSES = 90 };
    uint8_t bytes[HEAD + CLASSES * sizeof type] = "onrep schema\1\0\1";
    memcpy(bytes + HEAD, type, sizeof type);
    onrep_schema_destroy(must_exist(onrep_schema_read(bytes, HEAD + sizeof type, NULL, NULL)));

    bytes[HEAD - 1] = CLASSES;
    for (size_t i = 0; i < CLASSES; i++) {
        memcpy(bytes + HEAD + i * sizeof type, type, sizeof type);
        bytes[HEAD + i * sizeof type + 2] = (uint8_t)('!' + i);
    }
    onrep_error error;
    assert_null(onrep_schema_read(bytes, sizeof bytes, NULL, &error));
    assert_int_equal(error.code, ONREP_ERROR_LIMIT);
    assert_contains(error.message, "256 MiB");
}

static void failing_each_allocation_leaks_nothing(void **state) {
    (void)state;
    onrep_schema *schema = first_classes(2);
    onrep_schema *older = first_classes(1);
    written out = write_as(schema, ONREP_SCHEMA_BYTES);
    counting_allocator counter;
    uint64_t failing = 0;
    do {
        counting_allocator_init(&counter);
        counter.fail_at = ++failing;
        onrep_error error = {0};
        onrep_schema *read = onrep_schema_read(out.bytes, out.size, &counter.allocator, &error);
        if (read) onrep_schema_compare(older, read, NULL, 0, &error);
        assert_int_equal(error.code, counter.failures ? ONREP_ERROR_MEMORY : ONREP_OK);
        onrep_schema_destroy(read);
        assert_int_equal(counter.live_bytes, 0);
    } while (counter.failures);
    free(out.bytes);
    onrep_schema_destroy(schema);
    onrep_schema_destroy(older);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_schema_reads_back_as_it_was_written),
        cmocka_unit_test(a_bound_of_minus_zero_is_zero),
        cmocka_unit_test(the_first_format_still_opens),
        cmocka_unit_test(json_has_all_that_a_declaration_needs_in_any_locale),
        cmocka_unit_test(a_wrong_call_says_what_is_wrong),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_sound_schema),
        cmocka_unit_test(a_few_bytes_cannot_ask_for_gigabytes),
        cmocka_unit_test(failing_each_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

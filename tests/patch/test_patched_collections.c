/* Collections in stored schemas, in comparisons, and between versions. */
#include "support/match.h"

typedef struct old_edit {
    uint8_t block, glow;
    int16_t at;
} old_edit;

typedef struct new_edit {
    int64_t at;
    char note[9];
    uint32_t block;
} new_edit;

static const onrep_field_desc old_members[] = {
    ONREP_FIELD(old_edit, block, ONREP_U8),
    ONREP_FIELD(old_edit, glow, ONREP_U8, .int_min = 2, .int_max = 5),
    ONREP_FIELD(old_edit, at, ONREP_I16),
};
static const onrep_field_desc new_members[] = {
    ONREP_FIELD(new_edit, at, ONREP_I64),
    ONREP_FIELD(new_edit, note, ONREP_STRING),
    ONREP_FIELD(new_edit, block, ONREP_U32),
};
static const onrep_field_desc old_fields[] = {
    ONREP_COLLECTION_OF("edits", old_edit, old_members, .key = "at", .flags = ONREP_NOTIFY),
    ONREP_COLLECTION_OF("same", new_edit, new_members, .key = "at"),
};
static const onrep_field_desc new_fields[] = {
    ONREP_COLLECTION_OF("edits", new_edit, new_members, .key = "at"),
    ONREP_COLLECTION_OF("same", new_edit, new_members, .key = "at", .flags = ONREP_STREAMED),
    ONREP_COLLECTION_OF("extra", new_edit, new_members, .key = "block"),
};
static const onrep_class_desc old_classes[] = {ONREP_CLASS("chunk", ONREP_STATE(char, old_fields))};
static const onrep_class_desc new_classes[] = {ONREP_CLASS("chunk", ONREP_STATE(char, new_fields))};

enum { EDITS, SAME, EXTRA };

static void collection_travels_in_bytes_and_json(void **state) {
    (void)state;
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(new_classes), NULL));
    char text[4096] = "";
    uint32_t size = onrep_schema_write(schema, ONREP_SCHEMA_BYTES, text, sizeof text, NULL);
    onrep_schema *read = must_exist(onrep_schema_read(text, size, NULL, NULL));
    assert_int_equal(onrep_schema_hash(read), onrep_schema_hash(schema));
    assert_true(onrep_schema_write(read, ONREP_SCHEMA_JSON, text, sizeof text, NULL) > 0);
    assert_contains(text,
                    "\"name\": \"extra\", \"type\": \"ONREP_COLLECTION\", \"key\": \"block\"");
    onrep_schema_destroy(read);
    onrep_schema_destroy(schema);
}

static void assert_locked_out(onrep_field_desc old, const char *cause) {
    const onrep_field_desc fields[] = {old};
    const onrep_class_desc classes[] = {ONREP_CLASS("chunk", ONREP_STATE(new_edit, fields))};
    onrep_schema *client = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    onrep_schema *server = must_exist(onrep_schema_create(ONREP_SCHEMA(new_classes), NULL));
    onrep_error error;
    assert_int_equal(onrep_schema_compare(server, client, NULL, 0, &error), ONREP_ERROR_SCHEMA);
    assert_contains(error.message, cause);
    onrep_schema_destroy(server);
    onrep_schema_destroy(client);
}

static void another_key_or_another_type_is_refused(void **state) {
    (void)state;
    onrep_field_desc old = old_fields[EDITS];
    old.key = "block";
    assert_locked_out(old, "field \"edits\": key is");
    old.key = NULL;
    old.type = ONREP_STRUCT;
    assert_locked_out(old, "field \"edits\": type is");
}

static void set_everywhere(match *m, onrep_actor chunk, int64_t at, uint32_t block) {
    for (uint32_t field = EDITS; field <= EXTRA; field++)
        assert_ok(onrep_set_element(m->server, chunk, field, &(new_edit){at, "new", block}));
}

static void old_client_gets_the_elements_converted(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(new_classes),
                                                .server.flags = ONREP_WORLD_ALLOW_PATCHES});
    onrep_actor chunk = onrep_spawn(m->server, 0, NULL);
    set_everywhere(m, chunk, -3, 7);
    set_everywhere(m, chunk, 4, 8);
    set_everywhere(m, chunk, INT16_MAX, 9);
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(old_classes), NULL));
    onrep_world *client = match_add_client(m, &(onrep_world_desc){.schema = schema});
    onrep_schema_destroy(schema);
    settle(m);
    assert_string_equal(story_of(client, chunk), "spawn added added added edits");
    forget_events(m);

    set_everywhere(m, chunk, -3, 300);
    set_everywhere(m, chunk, INT16_MAX + 1, 1);
    assert_ok(onrep_remove_element(m->server, chunk, EDITS, 4));
    settle(m);
    assert_string_equal(story_of(client, chunk), "warning changed removed edits");
    assert_ok(onrep_remove_element(m->server, chunk, EDITS, INT16_MAX + 1));
    settle(m);
    old_edit got[4];
    assert_int_equal(onrep_list_elements(client, chunk, EDITS, NULL, got, 4), 2);
    assert_memory_equal(got, ((old_edit[]){{255, 2, -3}, {9, 2, INT16_MAX}}), 2 * sizeof *got);
    new_edit same;
    assert_true(onrep_get_element(client, chunk, SAME, -3, &same) && same.block == 300);
    assert_string_equal(same.note, "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collection_travels_in_bytes_and_json),
        cmocka_unit_test(another_key_or_another_type_is_refused),
        ON_ALL(old_client_gets_the_elements_converted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

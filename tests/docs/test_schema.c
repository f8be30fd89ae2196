/* The code in docs/schema.md and docs/patches.md. */
#include <stdio.h>

#include "support/match.h"

typedef struct enemy {
    float position[3];
    int32_t life;
    onrep_actor target;
    float glow; /* not declared, so local to each machine */
} enemy;

typedef struct taunt_args {
    char words[32];
} taunt_args;

static const onrep_field_desc enemy_fields[] = {
    ONREP_FIELD(enemy, position, ONREP_VEC3, .min = -500, .max = 500, .step = 0.01),
    ONREP_FIELD(enemy, life, ONREP_I32, .int_max = 100, .flags = ONREP_NOTIFY),
    ONREP_FIELD(enemy, target, ONREP_ACTOR, .condition = ONREP_COND_OWNER_ONLY),
};
static const onrep_field_desc taunt_fields[] = {ONREP_FIELD(taunt_args, words, ONREP_STRING)};
static const onrep_rpc_desc enemy_rpcs[] = {
    ONREP_RPC("taunt", ONREP_RPC_MULTICAST, ONREP_ARGS(taunt_args, taunt_fields)),
};
static const enemy enemy_defaults = {.life = 100};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("enemy", ONREP_STATE(enemy, enemy_fields), ONREP_RPCS(enemy_rpcs),
                .defaults = &enemy_defaults),
};

typedef struct boss {
    enemy enemy;
    int32_t rage;
} boss;

static const onrep_field_desc boss_fields[] = {
    ONREP_FIELD(boss, rage, ONREP_I32),
    ONREP_OVERRIDE_FIELD("life", .int_max = 5000),
};
static const onrep_class_desc family[] = {
    ONREP_CLASS("enemy", ONREP_STATE(enemy, enemy_fields), ONREP_RPCS(enemy_rpcs)),
    ONREP_CLASS("boss", .base = "enemy", ONREP_STATE(boss, boss_fields), .priority = 4),
};

typedef struct item {
    uint32_t id;
    uint16_t amount;
} item;

typedef struct chest {
    int16_t scores[4];
    item items[256];
    uint16_t item_count;
} chest;

static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, id, ONREP_U32),
    ONREP_FIELD(item, amount, ONREP_U16, .int_max = 999),
};
static const onrep_field_desc chest_fields[] = {
    ONREP_ARRAY(chest, scores, ONREP_I16),
    ONREP_ARRAY(chest, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(chest, item_count), .key = "id", .flags = ONREP_NOTIFY),
};

static void the_declaration_is_accepted_and_read_back(void **state) {
    (void)state;
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!schema) fprintf(stderr, "%s\n", error.message);
    assert_non_null(schema);

    uint32_t class_id = 0;
    const onrep_class_desc *type = onrep_schema_class(schema, class_id, NULL);
    for (uint32_t i = 0; i < type->state->field_count; i++)
        puts(onrep_struct_field(type->state, i, NULL)->name);
    assert_int_equal(type->state->field_count, 3);
    assert_int_equal(((const enemy *)type->defaults)->life, 100);
    onrep_schema_destroy(schema);
}

static void own_fields_follow_those_of_the_base(void **state) {
    (void)state;
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(family), NULL));
    const onrep_struct_desc *layout = onrep_schema_class(schema, 1, NULL)->state;
    assert_int_equal(onrep_struct_field(layout, 1, NULL)->int_max, 5000);
    assert_string_equal(onrep_struct_field(layout, 3, NULL)->name, "rage");
    onrep_schema_destroy(schema);
}

static void a_shipped_schema_is_compared_with_the_next(void **state) {
    (void)state;
    onrep_error error;
    onrep_schema *old = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(family), NULL));
    uint8_t bytes[1024];
    uint32_t size = onrep_schema_write(old, ONREP_SCHEMA_BYTES, bytes, sizeof bytes, NULL);

    onrep_schema *shipped = onrep_schema_read(bytes, size, NULL, &error);
    char report[4096];
    onrep_result verdict = onrep_schema_compare(schema, shipped, report, sizeof report, &error);
    fputs(report, stdout); /* a line for each difference */
    if (verdict != ONREP_OK) fprintf(stderr, "old clients are locked out: %s\n", error.message);
    onrep_schema_destroy(shipped);

    assert_ok(verdict);
    assert_contains(report, "class \"boss\": only the server has it");
    onrep_schema_destroy(schema);
    onrep_schema_destroy(old);
}

static const onrep_field_desc vault_fields[] = {
    ONREP_COLLECTION_OF("items", item, item_fields, .key = "id", .flags = ONREP_NOTIFY),
};

static void a_collection_is_changed_and_read_through_calls(void **state) {
    enum { ITEMS };
    onrep_class_desc vaults[] = {ONREP_CLASS("vault", ONREP_STATE(char, vault_fields))};
    match *m = match_start_offline(state, &(match_desc){.schema = ONREP_SCHEMA(vaults)});
    onrep_world *world = m->server;
    onrep_actor vault = onrep_spawn(world, 0, NULL);
    int total = 0;
    for (uint32_t id = 2; id < 4; id++) onrep_set_element(world, vault, ITEMS, &(item){id, 1});

    onrep_set_element(world, vault, ITEMS, &(item){.id = 7, .amount = 25});
    onrep_remove_element(world, vault, ITEMS, 3);
    item found;
    if (onrep_get_element(world, vault, ITEMS, 7, &found)) total += found.amount;
    for (item *at = NULL; onrep_list_elements(world, vault, ITEMS, at, &found, 1); at = &found)
        total += found.amount;
    uint32_t kinds = onrep_count_elements(world, vault, ITEMS);
    assert_int_equal(total, 25 + 1 + 25);
    assert_int_equal(kinds, 2);
}

static void a_path_reaches_a_member_of_an_element(void **state) {
    onrep_class_desc chests[] = {ONREP_CLASS("chest", ONREP_STATE(chest, chest_fields))};
    match *m = match_start_offline(state, &(match_desc){.schema = ONREP_SCHEMA(chests)});
    onrep_world *world = m->server;
    onrep_actor actor = onrep_spawn(world, 0, NULL);
    onrep_error error;
    const onrep_class_desc *type = onrep_schema_class(m->schema, 0, &error);

    /* chest.items[7].amount */
    const uint32_t steps[] = {1, 7, 1};
    onrep_path path = {.size = sizeof path, .depth = 3, .layout = type->state, .steps = steps};
    onrep_set_int(onrep_write(world, actor), &path, 25, &error);
    assert_int_equal(((const chest *)onrep_read(world, actor))->items[7].amount, 25);
}

static void a_key_alone_gives_no_element_events(void **state) {
    onrep_field_desc quiet[] = {chest_fields[1]};
    quiet[0].flags = 0;
    onrep_class_desc chests[] = {ONREP_CLASS("chest", ONREP_STATE(chest, chest_fields)),
                                 ONREP_CLASS("quiet", ONREP_STATE(chest, quiet))};
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(chests), .clients = 1});
    for (uint32_t class_id = 0; class_id < 2; class_id++) {
        onrep_actor actor = onrep_spawn(m->server, class_id, NULL);
        ((chest *)onrep_write(m->server, actor))->item_count = 1;
        settle(m);
        assert_int_equal(((const chest *)onrep_read(m->clients[0], actor))->item_count, 1);
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_ELEMENT_ADDED, actor), !class_id);
    }
}

static void a_members_size_is_checked_but_not_its_type_or_struct(void **state) {
    (void)state;
    onrep_field_desc fields[] = {ONREP_FIELD(item, amount, ONREP_I16)};
    onrep_class_desc chests[] = {ONREP_CLASS("chest", ONREP_STATE(chest, fields))};
    onrep_schema_destroy(must_exist(onrep_schema_create(ONREP_SCHEMA(chests), NULL)));
    fields[0].type = ONREP_U32;
    assert_null(onrep_schema_create(ONREP_SCHEMA(chests), NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_declaration_is_accepted_and_read_back),
        cmocka_unit_test(own_fields_follow_those_of_the_base),
        cmocka_unit_test(a_shipped_schema_is_compared_with_the_next),
        ON_DEDICATED(a_key_alone_gives_no_element_events),
        cmocka_unit_test(a_members_size_is_checked_but_not_its_type_or_struct),
        ON_HOST(a_collection_is_changed_and_read_through_calls),
        ON_HOST(a_path_reaches_a_member_of_an_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Classes that derive from others: what they get, what they override, and finding their actors. */
#include "support/match.h"

typedef struct perk {
    uint8_t id, level;
} perk;

typedef struct unit {
    float position[3], facing;
    int32_t life, gold;
    perk perks[3];
    uint8_t perk_count;
} unit;

typedef struct boss {
    unit unit;
    int32_t rage;
} boss;

typedef struct order {
    int32_t strength;
} order;

enum { POSITION, FACING, LIFE, GOLD, PERKS, RAGE };
enum { SHOUT, OBEY, ROAR };
enum { UNIT, CRATE, BOSS, MINION, DRAGON, CLASSES };

static uint32_t overrides_run;

static void record_as_boss(onrep_world *world, const onrep_event *event) {
    overrides_run++;
    match_record(world, event);
}

static const onrep_field_desc perk_fields[] = {ONREP_FIELD(perk, id, ONREP_U8),
                                               ONREP_FIELD(perk, level, ONREP_U8)};
static const onrep_field_desc order_fields[] = {ONREP_FIELD(order, strength, ONREP_I32)};
static const onrep_field_desc unit_fields[] = {
    ONREP_FIELD(unit, position, ONREP_VEC3, .flags = ONREP_POSITION),
    ONREP_FIELD(unit, facing, ONREP_ANGLE),
    ONREP_FIELD(unit, life, ONREP_I32, .int_max = 100, .on_rep = match_record),
    ONREP_FIELD(unit, gold, ONREP_I32, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_ARRAY(unit, perks, ONREP_STRUCT, ONREP_MEMBERS(perk, perk_fields),
                ONREP_COUNTED_BY(unit, perk_count), .key = "id"),
};
static const onrep_rpc_desc unit_rpcs[] = {
    ONREP_RPC("shout", ONREP_RPC_MULTICAST, .handler = match_record),
    ONREP_RPC("obey", ONREP_RPC_SERVER, ONREP_ARGS(order, order_fields), .handler = match_record),
};
static const onrep_field_desc boss_fields[] = {
    ONREP_FIELD(boss, rage, ONREP_I32, .flags = ONREP_NOTIFY),
    ONREP_OVERRIDE_FIELD("life", .int_max = 5000, .on_rep = record_as_boss),
    ONREP_OVERRIDE_FIELD("gold", .flags = ONREP_NOTIFY),
};
static const onrep_rpc_desc boss_rpcs[] = {
    ONREP_RPC("roar", ONREP_RPC_MULTICAST),
    ONREP_OVERRIDE_RPC("obey", .handler = record_as_boss),
};
static const unit unit_defaults = {.life = 80};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("unit", ONREP_STATE(unit, unit_fields), ONREP_RPCS(unit_rpcs),
                .defaults = &unit_defaults),
    ONREP_CLASS("crate"),
    ONREP_CLASS("boss", .base = "unit", ONREP_STATE(boss, boss_fields), ONREP_RPCS(boss_rpcs)),
    ONREP_CLASS("minion", .base = "unit"),
    ONREP_CLASS("dragon", .base = "boss"),
};

static match *start(void **state, uint32_t clients) {
    overrides_run = 0;
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = clients});
}

static onrep_actor spawn(match *m, uint32_t class_id, onrep_peer owner) {
    return onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = owner));
}

static void a_derived_actor_replicates_its_bases_fields_and_its_own(void **state) {
    match *m = start(state, 2);
    onrep_actor dragon = spawn(m, DRAGON, m->peers[0]);
    settle(m);
    assert_int_equal(((const unit *)onrep_read(m->clients[1], dragon))->life, 80);
    forget_events(m);
    overrides_run = 0;

    *(boss *)onrep_write(m->server, dragon) =
        (boss){{.life = 4000, .gold = 9, .perks = {{7, 2}}, .perk_count = 1}, .rage = 3};
    settle(m);
    const boss *owned = onrep_read(m->clients[0], dragon);
    assert_int_equal(owned->unit.life, 4000);
    assert_int_equal(owned->unit.gold, 9);
    assert_int_equal(owned->unit.perks[0].level, 2);
    assert_int_equal(owned->rage, 3);
    assert_string_equal(story_of(m->clients[0], dragon), "life gold rage");
    assert_int_equal(count_on_reps(m->clients[0], dragon, RAGE), 1);
    assert_int_equal(overrides_run, 2);
    /* The override added a flag, and kept the condition. */
    assert_int_equal(((const unit *)onrep_read(m->clients[1], dragon))->gold, 0);
}

static void an_rpc_keeps_its_id_and_runs_the_nearest_handler(void **state) {
    match *m = start(state, 1);
    onrep_actor minion = spawn(m, MINION, m->peers[0]);
    onrep_actor dragon = spawn(m, DRAGON, m->peers[0]);
    settle(m);
    forget_events(m);
    overrides_run = 0;

    assert_int_equal(onrep_call(m->clients[0], minion, OBEY, &(order){1}), ONREP_OK);
    settle(m);
    assert_int_equal(count_rpcs(m->server, minion, OBEY), 1);
    assert_int_equal(overrides_run, 0);
    assert_int_equal(onrep_call(m->clients[0], dragon, OBEY, &(order){2}), ONREP_OK);
    assert_int_equal(onrep_call(m->server, dragon, SHOUT, NULL), ONREP_OK);
    assert_int_equal(onrep_call(m->server, dragon, ROAR, NULL), ONREP_OK);
    assert_int_equal(onrep_call(m->server, minion, ROAR, NULL), ONREP_ERROR_ARGUMENT);
    settle(m);
    assert_int_equal(overrides_run, 1);
    assert_string_equal(story_of(m->clients[0], dragon), "shout roar");
}

static void an_actor_is_of_its_class_and_of_each_base(void **state) {
    static const char *const expected[CLASSES] = {"10000", "01000", "10100", "10010", "10101"};
    match *m = start(state, 0);
    for (uint32_t own = 0; own < CLASSES; own++) {
        onrep_actor actor = spawn(m, own, 0);
        for (uint32_t asked = 0; asked < CLASSES; asked++)
            assert_int_equal(onrep_is_a(m->server, actor, asked), expected[own][asked] - '0');
        assert_int_equal(onrep_class_of(m->server, actor), own);
    }
    assert_false(onrep_is_a(m->server, 0, UNIT));
    assert_int_equal(onrep_last_error(m->server)->code, ONREP_OK);
    assert_false(onrep_is_a(m->server, spawn(m, UNIT, 0), CLASSES));
    assert_int_equal(onrep_last_error(m->server)->code, ONREP_ERROR_ARGUMENT);
}

static void listing_a_base_includes_what_derives_from_it(void **state) {
    match *m = start(state, 1);
    onrep_actor minion = spawn(m, MINION, 0);
    onrep_actor crate = spawn(m, CRATE, m->peers[0]);
    onrep_actor dragon = spawn(m, DRAGON, m->peers[0]);
    onrep_actor plain = spawn(m, UNIT, 0);
    onrep_actor younger_dragon = spawn(m, DRAGON, 0);
    assert_int_equal(onrep_find_owned(m->server, m->peers[0], UNIT), dragon);
    assert_int_equal(onrep_find_owned(m->server, m->peers[0], MINION), 0);
    assert_int_equal(onrep_next_actor(m->server, BOSS, 0), dragon);
    assert_int_equal(onrep_next_actor(m->server, BOSS, younger_dragon), 0);
    assert_int_equal(onrep_next_actor(m->server, UNIT, crate), 0);
    assert_int_equal(onrep_last_error(m->server)->code, ONREP_ERROR_ARGUMENT);

    const onrep_actor in_order[] = {plain, dragon, younger_dragon, minion, 0};
    onrep_actor actor = 0;
    for (uint32_t i = 0; i < ONREP_COUNT(in_order); i++) {
        actor = onrep_next_actor(m->server, UNIT, actor);
        assert_int_equal(actor, in_order[i]);
        if (actor) onrep_destroy(m->server, actor);
    }
    assert_true(onrep_exists(m->server, crate));
}

static const onrep_class_desc scout = ONREP_CLASS(
    "scout", ONREP_STATE(unit, unit_fields), ONREP_RPCS(unit_rpcs), .defaults = &unit_defaults,
    .flags = ONREP_OUTLIVES_OWNER, .relevancy = ONREP_RELEVANT_NEARBY, .radius = 50, .priority = 3,
    .update_rate = 10, ONREP_INPUT(order, order_fields), .on_step = match_record,
    .on_spawn = match_record);

static onrep_schema *derive(onrep_class_desc own, onrep_error *error) {
    own.size = sizeof own;
    own.name = "ranger";
    if (!own.base) own.base = "scout";
    const onrep_class_desc pair[] = {scout, own};
    return onrep_schema_create(ONREP_SCHEMA(pair), error);
}

static void settings_that_are_left_zero_are_the_bases(void **state) {
    (void)state;
    onrep_schema *schema =
        derive((onrep_class_desc){.flags = ONREP_COMPARE_EVERY_TICK, .radius = 9}, NULL);
    const onrep_class_desc *type = onrep_schema_class(schema, 1, NULL);
    assert_string_equal(type->base, "scout");
    assert_int_equal(type->flags, ONREP_OUTLIVES_OWNER | ONREP_COMPARE_EVERY_TICK);
    assert_int_equal(type->relevancy, ONREP_RELEVANT_NEARBY);
    assert_true(type->radius == 9 && type->priority == 3 && type->update_rate == 10);
    assert_true(type->input && type->on_step == match_record && type->on_spawn == match_record);
    onrep_schema_destroy(schema);

    schema = derive((onrep_class_desc){.relevancy = ONREP_RELEVANT_TO_OWNER}, NULL);
    assert_true(onrep_schema_class(schema, 1, NULL)->radius == 0);
    onrep_schema_destroy(schema);

    schema = derive((onrep_class_desc){.flags = ONREP_OWN_SETTINGS, .defaults = &(unit){.gold = 1}},
                    NULL);
    type = onrep_schema_class(schema, 1, NULL);
    assert_int_equal(type->flags, ONREP_OWN_SETTINGS);
    assert_int_equal(type->relevancy, ONREP_RELEVANT_TO_ALL);
    assert_true(type->priority == 1 && type->update_rate == 0 && type->on_spawn == match_record);
    assert_int_equal(((const unit *)type->defaults)->life, 0);
    onrep_schema_destroy(schema);
}

static void a_field_that_is_declared_again_replaces_the_bases_whole(void **state) {
    (void)state;
    const onrep_field_desc fields[] = {ONREP_FIELD(unit, gold, ONREP_I32), unit_fields[PERKS]};
    onrep_schema *schema = derive((onrep_class_desc){ONREP_STATE(unit, fields)}, NULL);
    const onrep_struct_desc *layout = onrep_schema_class(schema, 1, NULL)->state;
    assert_int_equal(layout->field_count, ONREP_COUNT(unit_fields));
    assert_int_equal(onrep_struct_field(layout, GOLD, NULL)->condition, ONREP_COND_NONE);
    onrep_schema_destroy(schema);
}

static void a_derived_class_hashes_like_the_same_written_flat(void **state) {
    (void)state;
    onrep_class_desc pair[] = {scout, scout};
    pair[1].name = "ranger";
    onrep_schema *flat = onrep_schema_create(ONREP_SCHEMA(pair), NULL);
    onrep_schema *derived = derive((onrep_class_desc){0}, NULL);
    assert_non_null(flat);
    assert_int_equal(onrep_schema_hash(derived), onrep_schema_hash(flat));
    onrep_schema_destroy(flat);
    onrep_schema_destroy(derived);
}

static void assert_refused(onrep_class_desc own, const char *message) {
    onrep_error error;
    assert_null(derive(own, &error));
    assert_int_equal(error.code, ONREP_ERROR_SCHEMA);
    if (!strstr(error.message, message)) fail_msg("%s", error.message);
}

#define WITH_FIELDS(owner, ...)                                                                    \
    ((onrep_class_desc){ONREP_STATE(owner, ((onrep_field_desc[]){__VA_ARGS__}))})
#define WITH_RPCS(...) ((onrep_class_desc){ONREP_RPCS(((onrep_rpc_desc[]){__VA_ARGS__}))})

static void what_would_break_the_bases_code_is_refused(void **state) {
    (void)state;
    assert_refused((onrep_class_desc){.base = "nobody"}, "its base \"nobody\" is not among");
    assert_refused((onrep_class_desc){.base = "ranger"}, "its base \"ranger\" is not among");
    assert_refused((onrep_class_desc){ONREP_STATE(order, order_fields)}, "cannot start with");
    assert_refused((onrep_class_desc){ONREP_INPUT(perk, perk_fields)}, "its own on_step");
    assert_refused(WITH_FIELDS(boss, order_fields[0]), "\"strength\": it overlaps \"position\"");
    assert_refused(WITH_FIELDS(boss, ONREP_OVERRIDE_FIELD("lfie", .int_max = 1)),
                   "class \"ranger\", field \"lfie\": it overrides nothing");
    assert_refused(WITH_FIELDS(boss, boss_fields[1], boss_fields[1]), "the name is used twice");
    assert_refused(WITH_FIELDS(boss, ONREP_FIELD(unit, gold, ONREP_F32)),
                   "field \"gold\": an override must keep the type");
    assert_refused(WITH_RPCS(ONREP_OVERRIDE_RPC("shuot", .handler = match_record)),
                   "RPC \"shuot\": it overrides nothing");
    assert_refused(WITH_RPCS(ONREP_RPC("shout", ONREP_RPC_CLIENT)), "must keep the kind");
    assert_refused(WITH_RPCS(ONREP_RPC("obey", ONREP_RPC_SERVER, ONREP_ARGS(perk, perk_fields))),
                   "RPC \"obey\": an override must keep the kind and the arguments");
}

static void failing_each_allocation_leaks_nothing(void **state) {
    (void)state;
    counting_allocator counter;
    onrep_schema_desc desc = *ONREP_SCHEMA(classes);
    desc.allocator = &counter.allocator;
    uint64_t failing = 0;
    do {
        counting_allocator_init(&counter);
        counter.fail_at = ++failing;
        onrep_error error;
        onrep_schema *schema = onrep_schema_create(&desc, &error);
        assert_true(schema || error.code == ONREP_ERROR_MEMORY);
        onrep_schema_destroy(schema);
        assert_int_equal(counter.live_bytes, 0);
    } while (counter.failures);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(a_derived_actor_replicates_its_bases_fields_and_its_own),
        ON_BOTH(an_rpc_keeps_its_id_and_runs_the_nearest_handler),
        ON_DEDICATED(an_actor_is_of_its_class_and_of_each_base),
        ON_DEDICATED(listing_a_base_includes_what_derives_from_it),
        cmocka_unit_test(settings_that_are_left_zero_are_the_bases),
        cmocka_unit_test(a_field_that_is_declared_again_replaces_the_bases_whole),
        cmocka_unit_test(a_derived_class_hashes_like_the_same_written_flat),
        cmocka_unit_test(what_would_break_the_bases_code_is_refused),
        cmocka_unit_test(failing_each_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

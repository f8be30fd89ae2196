/* Comparing two schemas: each difference is named, in a report and in the refusal of a join. */
#include "support/match.h"
#include "versions.h"

typedef struct slot {
    uint8_t id, level;
} slot;

typedef struct hero {
    int32_t life, mana;
    float speed, aim;
    char title[8];
    slot slots[4];
    uint8_t slot_count;
} hero;

enum { LIFE, MANA, SPEED, AIM, TITLE, SLOTS, FIELDS };

/* Descriptors for a test to change. */
typedef struct plan {
    onrep_field_desc members[2], fields[FIELDS], args[2], inputs[2];
    onrep_struct_desc slot, state, order, input;
    onrep_rpc_desc rpcs[2];
    onrep_class_desc classes[2];
    onrep_schema_desc schema;
    hero defaults;
} plan;

static void draw(plan *p) {
    *p = (plan){.members = {ONREP_FIELD(slot, id, ONREP_U8), ONREP_FIELD(slot, level, ONREP_U8)},
                .fields = {ONREP_FIELD(hero, life, ONREP_I32, .int_max = 100),
                           ONREP_FIELD(hero, mana, ONREP_I32),
                           ONREP_FIELD(hero, speed, ONREP_F32, .max = 9, .step = 0.5,
                                       .flags = ONREP_PREDICTED),
                           ONREP_FIELD(hero, aim, ONREP_ANGLE, .flags = ONREP_OWNER_WRITTEN),
                           ONREP_FIELD(hero, title, ONREP_STRING),
                           ONREP_ARRAY(hero, slots, ONREP_STRUCT, .members = &p->slot, .key = "id",
                                       ONREP_COUNTED_BY(hero, slot_count))},
                .slot = *ONREP_LAYOUT(slot, p->members),
                .state = *ONREP_LAYOUT(hero, p->fields),
                .order = *ONREP_LAYOUT(slot, p->args),
                .input = *ONREP_LAYOUT(slot, p->inputs),
                .rpcs = {ONREP_RPC("equip", ONREP_RPC_SERVER, .args = &p->order),
                         ONREP_RPC("cheer", ONREP_RPC_MULTICAST)},
                .classes = {ONREP_CLASS("hero", .state = &p->state, ONREP_RPCS(p->rpcs),
                                        .defaults = &p->defaults, .input = &p->input),
                            ONREP_CLASS("crate")},
                .schema = *ONREP_SCHEMA(p->classes),
                .defaults = {.life = 50}};
    memcpy(p->args, p->members, sizeof p->members);
    memcpy(p->inputs, p->members, sizeof p->members);
}

static onrep_schema *build(const plan *p) {
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(&p->schema, &error);
    if (!schema) fail_msg("%s", error.message);
    return schema;
}

/* Has a client join, or be refused with the line on both sides if that is not NULL. */
static void expect_join(void **state, const plan *server, uint32_t flags, onrep_schema *client,
                        const char *line) {
    match *m = match_start(state, &(match_desc){.schema = &server->schema, .server.flags = flags});
    onrep_world *worlds[] = {m->server, match_add_client(m, &(onrep_world_desc){.schema = client})};
    settle(m);
    for (size_t i = 0; i < 2; i++) {
        uint32_t type = line ? ONREP_EVENT_PEER_REFUSED : ONREP_EVENT_PEER_JOINED;
        const onrep_event *event = &only_event(worlds[i], type, 0)->event;
        assert_int_equal(event->reason, line ? ONREP_REASON_SCHEMA : ONREP_REASON_NONE);
        if (line) assert_contains(event->text, line);
    }
}

/* The client has the changed plan, and the server the plan as drawn, as which it is left. */
static void expect(void **state, plan *p, onrep_result verdict, const char *line) {
    onrep_schema *client = build(p);
    draw(p);
    onrep_schema *server = build(p);
    char report[1024];
    onrep_error error;
    assert_int_equal(onrep_schema_compare(server, client, report, sizeof report, &error), verdict);
    assert_contains(report, line);
    assert_int_equal(strstr(report, "refused: ") != NULL, verdict != ONREP_OK);
    if (verdict != ONREP_OK) assert_contains(error.message, line);
    expect_join(state, p, 0, client, line);
    expect_join(state, p, ONREP_WORLD_ALLOW_PATCHES, client, verdict == ONREP_OK ? NULL : line);
    onrep_schema_destroy(server);
    onrep_schema_destroy(client);
}

#define CONVERTS(change, line) ((change), expect(state, &p, ONREP_OK, line))
#define REFUSES(change, line) ((change), expect(state, &p, ONREP_ERROR_SCHEMA, line))

static void swap_fields(onrep_field_desc *pair) {
    onrep_field_desc first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

static void what_can_be_converted_is_named(void **state) {
    plan p;
    draw(&p);
    CONVERTS(p.fields[LIFE].int_max = 200,
             "class \"hero\", field \"life\": int_max is 100 on the server, but 200 on the client");
    CONVERTS(p.fields[MANA].type = ONREP_U32,
             "field \"mana\": type is \"ONREP_I32\" on the server");
    CONVERTS(p.defaults.life = 60, "field \"life\": its default is 50 on the server, but 60 on");
    CONVERTS(p.defaults.aim = 1, "field \"aim\": its default is 0 on the server");
    CONVERTS(p.defaults.slot_count = 1, "field \"slots\": its default is [] on the server");
    CONVERTS(p.fields[MANA].condition = ONREP_COND_GROUP, "field \"mana\": condition is");
    CONVERTS(p.fields[TITLE].flags = ONREP_STREAMED,
             "flags is [] on the server, but [\"ONREP_STREAMED\"]");
    CONVERTS(p.fields[TITLE].element_size = 4, "field \"title\": element_size is 8 on the server");
    CONVERTS(p.fields[SLOTS].capacity = 2, "field \"slots\": capacity is 4 on the server");
    CONVERTS(p.fields[SLOTS].key = NULL, "field \"slots\": key is \"id\" on the server");
    CONVERTS(p.slot.field_count = 1, "field \"slots\", member \"level\": only the server has it");
    CONVERTS(p.state.field_count = SLOTS, "field \"slots\": only the server has it");
    CONVERTS(swap_fields(p.fields), "field \"mana\": the order differs");
    CONVERTS(swap_fields(p.inputs), "input \"level\": the order differs");
    CONVERTS((p.fields[MANA].name = "zeal", p.fields[MANA].former_names = "power, mana"),
             "field \"zeal\": name is \"mana\" on the server");
    CONVERTS(p.args[1].int_max = 9,
             "RPC \"equip\", argument \"level\": int_max is 0 on the server");
    CONVERTS(p.rpcs[0].flags = ONREP_TIMED, "RPC \"equip\": flags is []");
    CONVERTS(p.classes[0].rpc_count = 1, "class \"hero\", RPC \"cheer\": only the server has it");
    CONVERTS(p.classes[1].flags = ONREP_PREDICTED_SPAWN, "class \"crate\": flags is []");
    CONVERTS(p.schema.class_count = 1, "class \"crate\": only the server has it");
}

static void what_cannot_be_converted_is_refused_by_name(void **state) {
    plan p;
    draw(&p);
    REFUSES(p.fields[MANA].type = ONREP_F32, "field \"mana\": type is \"ONREP_I32\" on the server");
    REFUSES(p.fields[MANA].capacity = 1, "field \"mana\": capacity is 0 on the server");
    REFUSES(p.fields[SPEED].step = 0.25, "field \"speed\": step is 0.5 on the server, but 0.25");
    REFUSES(p.fields[SPEED].flags = 0, "field \"speed\": flags is [\"ONREP_PREDICTED\"]");
    REFUSES(p.fields[MANA].flags = ONREP_OWNER_WRITTEN, "field \"mana\": flags is []");
    REFUSES(p.fields[AIM].name = "gaze", "field \"aim\": only the server has it");
    REFUSES(p.inputs[1].int_max = 3, "input \"level\": int_max is 0 on the server");
    REFUSES(p.input.field_count = 1, "input \"level\": only the server has it");
    REFUSES(p.classes[1].input = &p.input, "class \"crate\", input: only the client has it");
    REFUSES((p.members[0].name = "tag", p.fields[SLOTS].key = "tag"), "field \"slots\": key is");
    REFUSES(p.rpcs[1].kind = ONREP_RPC_CLIENT, "RPC \"cheer\": kind is \"ONREP_RPC_MULTICAST\"");
    REFUSES(p.rpcs[1].flags = ONREP_UNRELIABLE, "RPC \"cheer\": flags is []");
    REFUSES((p.fields[MANA].name = "zeal", p.fields[LIFE].former_names = "mana"),
            "one side has two things for the other's one");
}

/* Its lanes go as they lie. */
static void the_members_of_an_input_keep_their_order(void **state) {
    (void)state;
    plan p;
    onrep_schema *schemas[2];
    for (int i = 0; i < 2; i++) {
        draw(&p);
        p.inputs[0] =
            (onrep_field_desc)ONREP_FIELD(hero, slots[0], ONREP_STRUCT, .members = &p.slot);
        p.input = (onrep_struct_desc){sizeof p.input, sizeof(hero), 1, .fields = p.inputs};
        if (i) swap_fields(p.members);
        schemas[i] = build(&p);
    }
    onrep_error error;
    assert_int_equal(onrep_schema_compare(schemas[0], schemas[1], NULL, 0, &error),
                     ONREP_ERROR_SCHEMA);
    assert_contains(error.message, "input \"slots[0]\", member \"level\": the order differs");
    onrep_schema_destroy(schemas[0]);
    onrep_schema_destroy(schemas[1]);
}

static void a_former_name_cannot_be_in_use(void **state) {
    (void)state;
    plan p;
    const char **places[] = {&p.fields[0].former_names, &p.members[0].former_names,
                             &p.rpcs[0].former_names, &p.classes[0].former_names};
    const char *taken[] = {"hp, mana", "level", "a,a", " crate "};
    for (size_t i = 0; i < ONREP_COUNT(places); i++) {
        draw(&p);
        *places[i] = taken[i];
        onrep_error error;
        assert_null(onrep_schema_create(&p.schema, &error));
        assert_contains(error.message, "is in use, or is given twice");
    }
}

static void a_report_has_whole_lines_and_says_if_more_follow(void **state) {
    (void)state;
    plan p;
    draw(&p);
    onrep_schema *server = build(&p);
    p.fields[LIFE].int_max = 200;
    p.rpcs[1].kind = ONREP_RPC_CLIENT;
    onrep_schema *client = build(&p);
    char report[128];
    assert_ok(onrep_schema_compare(server, server, report, sizeof report, NULL));
    assert_string_equal(report, "");
    assert_int_equal(onrep_schema_compare(server, client, report, sizeof report, NULL),
                     ONREP_ERROR_SCHEMA);
    assert_string_equal(report, "class \"hero\", field \"life\": int_max is 100 on the server, "
                                "but 200 on the client\n...\n");
    assert_int_equal(onrep_schema_compare(server, client, report, 0, NULL), ONREP_ERROR_SCHEMA);
    assert_int_equal(onrep_schema_compare(server, NULL, NULL, 0, NULL), ONREP_ERROR_ARGUMENT);
    onrep_schema_destroy(server);
    onrep_schema_destroy(client);
}

static onrep_schema *build_family(int64_t most_life, int64_t most_for_a_boss) {
    const onrep_field_desc own[] = {ONREP_FIELD(hero, life, ONREP_I32, .int_max = most_life)};
    const onrep_field_desc more[] = {ONREP_OVERRIDE_FIELD("life", .int_max = most_for_a_boss)};
    const onrep_class_desc family[] = {
        ONREP_CLASS("being", ONREP_STATE(hero, own)), ONREP_CLASS("beast", .base = "being"),
        ONREP_CLASS("wolf", .base = "beast"),
        ONREP_CLASS("boss", .base = "beast", ONREP_STATE(hero, more))};
    return must_exist(onrep_schema_create(ONREP_SCHEMA(family), NULL));
}

static void an_inherited_difference_is_reported_once(void **state) {
    (void)state;
    onrep_schema *server = build_family(100, 500), *client = build_family(200, 900);
    char report[1024];
    assert_ok(onrep_schema_compare(server, client, report, sizeof report, NULL));
    assert_string_equal(
        report,
        "class \"being\", field \"life\": int_max is 100 on the server, but 200 on the client\n"
        "class \"boss\", field \"life\": int_max is 500 on the server, but 900 on the client\n");
    onrep_schema_destroy(server);
    onrep_schema_destroy(client);
}

static void random_patches_are_allowed_both_ways(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        dice d = {.state = seed};
        version *old = random_version(&d);
        version *new = patched_version(&d, old);
        char report[256];
        assert_ok(onrep_schema_compare(old->schema, new->schema, NULL, 0, NULL));
        assert_ok(onrep_schema_compare(new->schema, old->schema, report, sizeof report, NULL));
        assert_contains(report, "class \"n");
        free_version(new);
        free_version(old);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(what_can_be_converted_is_named),
        ON_DEDICATED(what_cannot_be_converted_is_refused_by_name),
        cmocka_unit_test(the_members_of_an_input_keep_their_order),
        cmocka_unit_test(a_former_name_cannot_be_in_use),
        cmocka_unit_test(a_report_has_whole_lines_and_says_if_more_follow),
        cmocka_unit_test(an_inherited_difference_is_reported_once),
        cmocka_unit_test(random_patches_are_allowed_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

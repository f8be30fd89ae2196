/* A built schema: its hash, its memory, reading it back, and access by index. */
#include "declare.h"

#include <stdlib.h>
#include <xxhash.h>

#include "support/counting_allocator.h"

typedef struct slot {
    int8_t id;
    uint8_t length, code[3];
    float at[2];
} slot;

typedef struct hero {
    uint64_t score;
    onrep_actor rival;
    double time;
    uint8_t is_alive, slot_count;
    char name[6];
    slot slots[3];
    uint32_t spare[4];
} hero;

enum { SCORE, RIVAL, TIME, IS_ALIVE, NAME, SLOTS, FIELDS };
enum { ID, CODE, AT, MEMBERS };

/* Descriptors for a test to change. */
typedef struct plan {
    onrep_field_desc members[MEMBERS], fields[FIELDS];
    onrep_struct_desc slot, state;
    onrep_rpc_desc rpc;
    onrep_class_desc type;
    onrep_schema_desc schema;
    hero defaults;
} plan;

static void draw(plan *p) {
    *p = (plan){
        .members = {ONREP_FIELD(slot, id, ONREP_I8),
                    ONREP_FIELD(slot, code, ONREP_BYTES, ONREP_COUNTED_BY(slot, length)),
                    ONREP_FIELD(slot, at, ONREP_VEC2, .max = 9, .step = 0.5)},
        .fields = {ONREP_FIELD(hero, score, ONREP_U64),
                   ONREP_FIELD(hero, rival, ONREP_ACTOR, .condition = ONREP_COND_OWNER_ONLY),
                   ONREP_FIELD(hero, time, ONREP_F64, .max = 100, .step = 0.25),
                   ONREP_FIELD(hero, is_alive, ONREP_BOOL, .condition = ONREP_COND_SKIP_OWNER),
                   ONREP_FIELD(hero, name, ONREP_STRING),
                   ONREP_ARRAY(hero, slots, ONREP_STRUCT, .members = &p->slot, .key = "id",
                               ONREP_COUNTED_BY(hero, slot_count))},
        .slot = *ONREP_LAYOUT(slot, p->members),
        .state = *ONREP_LAYOUT(hero, p->fields),
        .rpc = ONREP_RPC("go", ONREP_RPC_SERVER, .args = &p->slot),
        .type = ONREP_CLASS("hero", .state = &p->state, .rpcs = &p->rpc, .rpc_count = 1,
                            .defaults = &p->defaults),
        .schema = {sizeof p->schema, 1, &p->type, NULL},
        .defaults = {.time = 1.3, .name = "Ada"}};
}

/* The plan is gone when this returns, so the schema must have copied all of it. */
static int create(void **state) {
    plan *p = malloc(sizeof *p);
    if (!p) return -1;
    draw(p);
    *state = onrep_schema_create(&p->schema, NULL);
    free(p);
    return *state ? 0 : -1;
}

static int destroy(void **state) {
    onrep_schema_destroy(*state);
    return 0;
}

/* Builds the plan, and then draws it afresh. */
static uint64_t hash_of(plan *p) {
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(&p->schema, &error);
    if (!schema) fail_msg("%s", error.message);
    uint64_t hash = onrep_schema_hash(schema);
    onrep_schema_destroy(schema);
    draw(p);
    return hash;
}

#define KEEPS(change) assert_true(((change), hash_of(&p)) == onrep_schema_hash(*state))
#define ALTERS(change) assert_true(((change), hash_of(&p)) != onrep_schema_hash(*state))

static void the_hash_covers_what_travels(void **state) {
    plan p;
    draw(&p);
    ALTERS(p.type.name = "Hero");
    ALTERS(p.type.flags = ONREP_KEEP_WHEN_IRRELEVANT);
    ALTERS(p.state.field_count--);
    ALTERS(p.fields[SCORE].name = "points");
    ALTERS(p.fields[SCORE].int_max = 5);
    ALTERS(p.fields[RIVAL].type = ONREP_PEER);
    ALTERS(p.fields[RIVAL].condition = ONREP_COND_GROUP);
    ALTERS(p.fields[TIME].max = 99);
    ALTERS(p.fields[NAME].element_size = 5);
    ALTERS(p.fields[NAME].flags = ONREP_STREAMED);
    ALTERS(p.fields[SLOTS].capacity = 2);
    ALTERS(p.fields[SLOTS].key = NULL);
    ALTERS(p.members[AT].step = 0.25);
    ALTERS(p.defaults.score = 1);
    ALTERS(p.defaults.name[0] = 'I');
    ALTERS(p.rpc.name = "stop");
    ALTERS(p.rpc.kind = ONREP_RPC_CLIENT);
    ALTERS(p.rpc.flags = ONREP_UNRELIABLE);
    ALTERS(p.rpc.args = NULL);
}

static void the_hash_ignores_what_stays_on_one_machine(void **state) {
    plan p;
    draw(&p);
    KEEPS(p.fields[SCORE].offset = offsetof(hero, spare) + 1);
    KEEPS(p.fields[SLOTS].element_size = p.slot.struct_size = sizeof(slot) + 4);
    KEEPS(p.fields[SCORE].element_size = 0);
    KEEPS(p.fields[SCORE].flags = ONREP_NOTIFY_AUTHORITY);
    KEEPS(p.fields[TIME].min = -0.0);
    KEEPS(p.state.name = "other");
    KEEPS(p.defaults.spare[0] = 1);
    KEEPS(p.defaults.time = 1.25);
    KEEPS(p.type.flags = ONREP_OUTLIVES_OWNER | ONREP_COMPARE_EVERY_TICK);
    KEEPS(p.type.priority = p.type.update_rate = p.rpc.max_per_second = 3);
    KEEPS(p.type.relevancy = ONREP_RELEVANT_TO_OWNER);
}

/* Hashes little-endian words, with a name of one letter between them if any come after. */
static uint64_t hash_words(const uint64_t *before, size_t count, char letter, const uint64_t *after,
                           size_t after_count) {
    uint8_t bytes[256];
    size_t size = 0;
    for (size_t i = 0; i < count + after_count; i++) {
        if (i == count) bytes[size++] = (uint8_t)letter;
        uint64_t word = i < count ? before[i] : after[i - count];
        for (int shift = 0; shift < 64; shift += 8) bytes[size++] = (uint8_t)(word >> shift);
    }
    return XXH3_64bits(bytes, size);
}

/* Builds of any age and platform must agree, so a change here needs a new protocol version. */
static void the_hash_is_of_the_documented_form(void **state) {
    (void)state;
    const onrep_field_desc fields[] = {
        FIELD_X(.type = ONREP_VEC2, .max = 2, .step = 1, .condition = ONREP_COND_GROUP)};
    const onrep_class_desc classes[] = {
        ONREP_CLASS("c", ONREP_STATE(float[2], fields), .defaults = (float[2]){1, 2})};
    const uint64_t field[] = {
        ONREP_VEC2, 0, 0x4000000000000000, 0x3FF0000000000000, 0, 0, 8, 0, 0, 0, 5, 0};
    uint64_t layout = hash_words((uint64_t[]){1, 1}, 2, 'x', field, ONREP_COUNT(field));
    const uint64_t rest[] = {0, layout, 2, 0x200000001, 0};
    uint64_t type = hash_words((uint64_t[]){1}, 1, 'c', rest, ONREP_COUNT(rest));
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    assert_true(onrep_schema_hash(schema) == hash_words((uint64_t[]){1, type}, 2, 0, NULL, 0));
    onrep_schema_destroy(schema);
}

static void a_schema_reads_back_with_its_defaults_filled_in(void **state) {
    onrep_error error;
    const onrep_class_desc *type = onrep_schema_class(*state, 0, NULL);
    assert_string_equal(type->name, "hero");
    assert_true(type->priority == 1 && ((const hero *)type->defaults)->time == 1.25);
    const onrep_field_desc *slots = onrep_struct_field(type->state, SLOTS, NULL);
    assert_string_equal(slots->key, "id");
    assert_string_equal(onrep_struct_field(slots->members, AT, NULL)->name, "at");
    assert_int_equal(onrep_class_rpc(type, 0, NULL)->args->field_count, MEMBERS);
    assert_null(onrep_schema_class(*state, 1, &error));
    assert_contains(error.message, "no class 1");
    assert_null(onrep_class_rpc(type, 1, NULL));
    assert_null(onrep_struct_field(type->state, FIELDS, NULL));
    assert_null(onrep_struct_field(NULL, 0, NULL));
}

static void each_view_has_the_lanes_of_its_conditions(void **state) {
    const onr_class *type = ((const onrep_schema *)*state)->classes;
    assert_true(type->state.lane_count == 6 && type->state.blob_count == 2);
    assert_int_equal(type->audience_lanes[0][0], 0x33);
    assert_int_equal(type->audience_lanes[ONR_AUDIENCE_OWNER][0], 0x1F);
}

#define PATH(...)                                                                                  \
    ONREP_DESC(onrep_path, .layout = onrep_schema_class(*state, 0, NULL)->state,                   \
               .steps = (const uint32_t[]){__VA_ARGS__},                                           \
               .depth = ONREP_COUNT(((const uint32_t[]){__VA_ARGS__})))

static void values_are_reached_by_index(void **state) {
    hero h = {0};
    assert_int_equal(onrep_set_int(&h, PATH(SCORE), -1, NULL), ONREP_OK);
    assert_int_equal(onrep_set_int(&h, PATH(SLOTS, 2, ID), -128, NULL), ONREP_OK);
    assert_int_equal(onrep_set_real(&h, PATH(SLOTS, 1, AT, 1), 2.5, NULL), ONREP_OK);
    assert_int_equal(onrep_set_bytes(&h, PATH(NAME), "Grace", 5, NULL), ONREP_OK);
    assert_int_equal(onrep_set_bytes(&h, PATH(SLOTS, 1, CODE), "\0z", 2, NULL), ONREP_OK);
    assert_int_equal(onrep_set_count(&h, PATH(SLOTS), 3, NULL), ONREP_OK);
    assert_true(h.score == UINT64_MAX && h.slots[2].id == -128 && h.slots[1].at[1] == 2.5F);
    assert_true(h.slot_count == 3 && h.slots[1].length == 2 && h.slots[1].code[1] == 'z');
    int64_t integer = 0;
    double real = 0;
    const void *bytes = NULL;
    uint32_t length = 0;
    onrep_get_int(&h, PATH(SLOTS, 2, ID), &integer, NULL);
    onrep_get_real(&h, PATH(SLOTS, 1, AT, 1), &real, NULL);
    onrep_get_bytes(&h, PATH(NAME), &bytes, &length, NULL);
    assert_true(integer == -128 && real == 2.5 && bytes == h.name && length == 5);
    onrep_get_bytes(&h, PATH(SLOTS, 1, CODE), &bytes, &length, NULL);
    assert_true(bytes == h.slots[1].code && length == 2);
    h.slot_count = 200;
    onrep_get_count(&h, PATH(SLOTS), &length, NULL);
    assert_int_equal(length, 3);
}

static void a_wrong_path_or_value_changes_nothing(void **state) {
    static const uint8_t zeros[sizeof(hero)];
    hero h;
    memset(&h, 0, sizeof h);
    onrep_error error;
    const onrep_path *paths[] = {PATH(FIELDS),       PATH(SCORE, 0),        PATH(SLOTS),
                                 PATH(SLOTS, 0),     PATH(SLOTS, 3, AT, 0), PATH(SLOTS, 0, MEMBERS),
                                 PATH(SLOTS, 0, AT), PATH(SLOTS, 0, AT, 2), NULL,
                                 PATH(NAME)};
    for (uint32_t i = 0; i < sizeof paths / sizeof(const onrep_path *); i++)
        assert_int_equal(onrep_set_real(&h, paths[i], 1, &error), ONREP_ERROR_ARGUMENT);
    assert_string_equal(error.message, "field \"name\": it is ONREP_STRING, not a real");
    assert_int_equal(onrep_set_count(&h, PATH(SCORE), 1, NULL), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_get_int(&h, PATH(SCORE), NULL, NULL), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_int(&h, PATH(SLOTS, 0, ID), 128, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_int(&h, PATH(SLOTS, 0, ID), -129, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_int(&h, PATH(IS_ALIVE), 2, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_int(&h, PATH(RIVAL), -1, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_real(&h, PATH(SLOTS, 0, AT, 0), 1e39, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_bytes(&h, PATH(NAME), "Edsger", 6, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_bytes(&h, PATH(NAME), "\xC3", 1, NULL), ONREP_ERROR_VALUE);
    assert_int_equal(onrep_set_count(&h, PATH(SLOTS), 4, NULL), ONREP_ERROR_VALUE);
    assert_memory_equal(&h, zeros, sizeof h);
}

static void failing_each_allocation_leaks_nothing(void **state) {
    plan p;
    draw(&p);
    counting_allocator counter;
    p.schema.allocator = &counter.allocator;
    for (uint64_t turn = 1; turn == 1 || counter.failures > 0; turn++) {
        counting_allocator_init(&counter);
        counter.fail_at = turn;
        onrep_error error;
        onrep_schema *schema = onrep_schema_create(&p.schema, &error);
        assert_true(schema ? onrep_schema_hash(schema) == onrep_schema_hash(*state)
                           : error.code == ONREP_ERROR_MEMORY);
        onrep_schema_destroy(schema);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_covers_what_travels),
        cmocka_unit_test(the_hash_ignores_what_stays_on_one_machine),
        cmocka_unit_test(the_hash_is_of_the_documented_form),
        cmocka_unit_test(a_schema_reads_back_with_its_defaults_filled_in),
        cmocka_unit_test(each_view_has_the_lanes_of_its_conditions),
        cmocka_unit_test(values_are_reached_by_index),
        cmocka_unit_test(a_wrong_path_or_value_changes_nothing),
        cmocka_unit_test(failing_each_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}

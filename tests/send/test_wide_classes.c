/* Classes with as many fields as there may be. */
#include <stdio.h>

#include "support/match.h"

enum { WIDE = ONREP_MAX_CLASS_FIELDS, SECRET = 700, SWITCHED = 900, TEXT = 1022, STREAMED = 1023 };

/* Field i is cell i: a number, or else text. */
typedef union cell {
    uint32_t number;
    char text[4];
} cell;

static char names[WIDE + 1][8];
static onrep_field_desc fields[WIDE + 1];
static onrep_struct_desc layout;
static onrep_class_desc wide_class;
static const onrep_schema_desc wide_schema = {sizeof wide_schema, 1, &wide_class, NULL};

/* Each field is an array of `capacity` cells, or one if that is 0. */
static void declare_wide(uint32_t capacity) {
    uint32_t stride = (capacity ? capacity : 1) * sizeof(cell);
    for (uint32_t i = 0; i <= WIDE; i++) {
        snprintf(names[i], sizeof *names, "f%u", i);
        fields[i] = (onrep_field_desc){.size = sizeof *fields,
                                       .type = ONREP_U32,
                                       .name = names[i],
                                       .offset = i * stride,
                                       .element_size = sizeof(cell),
                                       .capacity = capacity,
                                       .flags = ONREP_NOTIFY};
    }
    fields[SECRET].condition = ONREP_COND_OWNER_ONLY;
    fields[SWITCHED].condition = fields[SWITCHED - 256].condition = ONREP_COND_CUSTOM;
    if (!capacity) fields[TEXT].type = ONREP_STRING;
    fields[STREAMED].flags |= ONREP_STREAMED;
    layout = (onrep_struct_desc){sizeof layout, (WIDE + 1) * stride, WIDE, 0, fields, NULL};
    wide_class = (onrep_class_desc)ONREP_CLASS("wide", .state = &layout);
}

static void fill(match *m, onrep_actor actor, uint32_t round) {
    cell *cells = onrep_write(m->server, actor);
    for (uint32_t i = 0; i < WIDE; i++) cells[i].number = i * 2654435761U + round;
    cells[TEXT] = (cell){.text = {(char)('a' + round)}};
}

static const cell *cells_of(onrep_world *world, onrep_actor actor) {
    return must_exist((void *)onrep_read(world, actor));
}

static void every_field_arrives_under_its_condition(void **state) {
    declare_wide(0);
    match *m = match_start(state, &(match_desc){.schema = &wide_schema, .clients = 2});
    onrep_actor actor =
        onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    assert_ok(onrep_set_field_active(m->server, actor, SWITCHED, 0));
    for (uint32_t round = 1; round <= 3; round++) {
        forget_events(m);
        fill(m, actor, round);
        settle(m);
        const cell *sent = cells_of(m->server, actor), *other = cells_of(m->clients[1], actor);
        for (uint32_t i = 0; i < WIDE; i++)
            assert_int_equal(other[i].number, i == SECRET || i == SWITCHED ? 0 : sent[i].number);
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_ON_REP, actor), WIDE - 1);
    }
    assert_ok(onrep_set_field_active(m->server, actor, SWITCHED, 1));
    settle(m);
    assert_memory_equal(cells_of(m->clients[0], actor), cells_of(m->server, actor),
                        WIDE * sizeof(cell));
}

static void every_field_may_be_switched(void **state) {
    declare_wide(0);
    for (uint32_t i = 0; i < WIDE; i++) fields[i].condition = ONREP_COND_CUSTOM;
    match *m = match_start(state, &(match_desc){.schema = &wide_schema, .clients = 1});
    m->is_unlogged = true;
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    static cell expected[WIDE];
    memset(expected, 0, sizeof expected);
    for (uint32_t round = 0; round < 4; round++) {
        fill(m, actor, round);
        for (uint32_t i = 0; i < WIDE; i++) {
            bool is_active = i % 3 != round;
            assert_ok(onrep_set_field_active(m->server, actor, i, is_active));
            if (is_active) expected[i] = cells_of(m->server, actor)[i];
        }
        settle(m);
        assert_memory_equal(cells_of(m->clients[0], actor), expected, sizeof expected);
        const char *reason = onrep_explain(m->clients[0], actor, 999, m->peers[0]);
        assert_int_equal(strstr(reason, "turned it off") != NULL, round == 0);
    }
}

static void one_change_costs_little(void **state) {
    declare_wide(0);
    match *m = match_start(state, &(match_desc){.schema = &wide_schema, .clients = 1});
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    fill(m, actor, 1);
    settle(m);
    forget_events(m);
    ((cell *)onrep_write(m->server, actor))[1000].number++;
    assert_change_costs_tens_of_bytes(m);
    assert_string_equal(story_of(m->clients[0], actor), "f1000");
}

static void the_last_visible_state_is_kept_whole(void **state) {
    declare_wide(0);
    wide_class.flags = ONREP_KEEP_WHEN_IRRELEVANT;
    match *m = match_start(state, &(match_desc){.schema = &wide_schema, .clients = 1});
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    settle(m);
    match_deafen(m, NULL);
    ((cell *)onrep_write(m->server, actor))[1000].number = 1;
    match_step(m);
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_HIDE));
    ((cell *)onrep_write(m->server, actor))[1000].number = 2;
    match_step(m);
    match_mend(m);
    settle(m);
    assert_int_equal(cells_of(m->clients[0], actor)[1000].number, 1);
}

static void every_field_may_be_a_long_inline_array(void **state) {
    enum { LENGTH = 256 };
    declare_wide(LENGTH);
    match *m = match_start(state, &(match_desc){.schema = &wide_schema, .clients = 1});
    onrep_actor actor =
        onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    for (uint32_t round = 1; round <= 40; round++) {
        cell *cells = onrep_write(m->server, actor);
        for (uint32_t i = round; i < WIDE * LENGTH; i += round == 20 ? 3 : 65521)
            cells[i].number += i;
        match_step(m);
    }
    match_run(m, 5);
    assert_memory_equal(cells_of(m->clients[0], actor), cells_of(m->server, actor),
                        sizeof(cell) * WIDE * LENGTH);
}

static void a_wide_schema_is_stored_and_read(void **state) {
    (void)state;
    declare_wide(0);
    onrep_schema *schema = must_exist(onrep_schema_create(&wide_schema, NULL));
    static uint8_t bytes[1 << 16];
    uint32_t size = onrep_schema_write(schema, ONREP_SCHEMA_BYTES, bytes, sizeof bytes, NULL);
    onrep_schema *read = must_exist(onrep_schema_read(bytes, size, NULL, NULL));
    assert_int_equal(onrep_schema_hash(read), onrep_schema_hash(schema));
    onrep_schema_destroy(read);
    onrep_schema_destroy(schema);
}

static void assert_over_limit(const char *words) {
    onrep_error error;
    assert_null(onrep_schema_create(&wide_schema, &error));
    assert_int_equal(error.code, ONREP_ERROR_LIMIT);
    assert_contains(error.message, words);
}

static void more_is_refused(void **state) {
    (void)state;
    declare_wide(0);
    layout.field_count++;
    assert_over_limit("1024");
    declare_wide(0);
    layout.field_count = ONREP_MAX_FIELDS + 1;
    wide_class = (onrep_class_desc)ONREP_CLASS("wide", .input = &layout);
    assert_over_limit("255");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(every_field_arrives_under_its_condition),
        ON_ALL(every_field_may_be_switched),
        ON_DEDICATED(one_change_costs_little),
        ON_DEDICATED(the_last_visible_state_is_kept_whole),
        ON_DEDICATED(every_field_may_be_a_long_inline_array),
        cmocka_unit_test(a_wide_schema_is_stored_and_read),
        cmocka_unit_test(more_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* An array costs what is in use. A mark far beyond its count shows whether anything went there. */
#include "support/match.h"

enum { CAPACITY = 100000, FAR = CAPACITY / 2, MARK = 77 };

typedef struct edit {
    uint32_t at;
    uint8_t block;
} edit;

typedef struct chunk {
    uint32_t count;
    edit edits[CAPACITY];
} chunk;

static const onrep_field_desc edit_fields[] = {ONREP_FIELD(edit, at, ONREP_U32),
                                               ONREP_FIELD(edit, block, ONREP_U8)};
static const onrep_field_desc chunk_fields[] = {
    ONREP_ARRAY(chunk, edits, ONREP_STRUCT, ONREP_MEMBERS(edit, edit_fields),
                ONREP_COUNTED_BY(chunk, count), .key = "at", .flags = ONREP_NOTIFY),
};
static const onrep_rpc_desc rpcs[] = {ONREP_RPC("dig", ONREP_RPC_SERVER)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("chunk", ONREP_STATE(chunk, chunk_fields), ONREP_RPCS(rpcs))};

static void resize(match *m, onrep_actor actor, uint32_t count) {
    chunk *truth = onrep_write(m->server, actor);
    for (uint32_t i = 0; i < count; i++) truth->edits[i] = (edit){i + 1, 1};
    truth->count = count;
    settle(m);
}

static match *start(void **state, onrep_actor *actor) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    m->is_unlogged = true;
    *actor = onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    resize(m, *actor, 10);
    return m;
}

static void assert_zeros_from(const edit *edits, uint32_t first) {
    for (uint32_t i = first; i < CAPACITY; i++) assert_false(edits[i].at || edits[i].block);
}

static void check_old_value(onrep_world *world, const onrep_event *event) {
    (void)world;
    if (event->type == ONREP_EVENT_ON_REP)
        assert_zeros_from(event->old_value, ((const chunk *)event->old_state)->count);
}

static void updates_and_predictions_leave_the_unused_capacity_alone(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    chunk *shown = onrep_write(m->clients[0], actor);
    shown->edits[FAR].at = MARK;
    resize(m, actor, 12);
    assert_ok(onrep_call(m->clients[0], actor, 0, NULL));
    ((chunk *)onrep_predict(m->clients[0], actor))->count--;
    resize(m, actor, 13);
    assert_int_equal(shown->count, 13);
    assert_int_equal(shown->edits[FAR].at, MARK);
}

static void bound_array_is_copied_as_far_as_it_is_used(void **state) {
    static chunk bound;
    onrep_actor actor;
    match *m = start(state, &actor);
    assert_ok(onrep_bind_field(m->clients[0], actor, 0, bound.edits, &bound.count));
    bound.edits[FAR].at = MARK;
    resize(m, actor, 2000);
    assert_int_equal(bound.edits[1999].at, 2000);
    assert_int_equal(((const chunk *)onrep_read(m->clients[0], actor))->edits[FAR].at, 0);
    bound.edits[FAR].at = 0;
    resize(m, actor, 3);
    assert_zeros_from(bound.edits, 3);
}

static void unused_elements_are_zero_after_any_shrinking(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    m->on_event = check_old_value;
    resize(m, actor, 5000);
    resize(m, actor, 4);
    resize(m, actor, 5);
    m->on_event = NULL;
    assert_ok(onrep_call(m->clients[0], actor, 0, NULL));
    chunk *shown = onrep_predict(m->clients[0], actor);
    for (uint32_t i = 5; i < 3000; i++) shown->edits[i].at = i + 1;
    shown->count = 6;
    settle(m);
    assert_int_equal(shown->count, 5);
    assert_zeros_from(shown->edits, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(updates_and_predictions_leave_the_unused_capacity_alone),
        ON_DEDICATED(bound_array_is_copied_as_far_as_it_is_used),
        ON_DEDICATED(unused_elements_are_zero_after_any_shrinking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A field with ONREP_RESET_WHEN_HIDDEN leaves nothing behind on a client that stops receiving it.
 */
#include "support/match.h"

enum { TEAM = 5, NO_CARD = 9, RESET = ONREP_RESET_WHEN_HIDDEN | ONREP_NOTIFY };
enum { CARD, NOTE, MAP };

typedef struct seat {
    uint8_t card;
    char note[16];
    uint8_t map[20000];
} seat;

static const onrep_field_desc fields[] = {
    ONREP_FIELD(seat, card, ONREP_U8, .condition = ONREP_COND_OWNER_ONLY, .flags = RESET),
    ONREP_FIELD(seat, note, ONREP_STRING, .condition = ONREP_COND_GROUP, .flags = RESET),
    ONREP_FIELD(seat, map, ONREP_BYTES, .condition = ONREP_COND_CUSTOM,
                .flags = RESET | ONREP_STREAMED),
};
static const seat empty = {.card = NO_CARD};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("seat", ONREP_STATE(seat, fields), .defaults = &empty),
    ONREP_CLASS("kept", ONREP_STATE(seat, fields), .defaults = &empty,
                .relevancy = ONREP_RELEVANT_TO_OWNER, .flags = ONREP_KEEP_WHEN_IRRELEVANT),
};

static match *deal(void **state, uint32_t class_id, onrep_actor *actor) {
    static const seat dealt = {.card = 3, .note = "lead hearts"};
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    *actor = onrep_spawn(
        m->server, class_id,
        ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0], .group = TEAM, .state = &dealt));
    assert_ok(onrep_join_group(m->server, m->peers[0], TEAM));
    settle(m);
    forget_events(m);
    return m;
}

static const seat *seen(match *m, onrep_actor actor) {
    settle(m);
    return must_exist((void *)onrep_read(m->clients[0], actor));
}

static void field_resets_with_an_on_rep_and_comes_back(void **state) {
    onrep_actor actor;
    match *m = deal(state, 0, &actor);
    assert_ok(onrep_leave_group(m->server, m->peers[0], TEAM));
    assert_string_equal(seen(m, actor)->note, "");
    assert_int_equal(seen(m, actor)->card, 3);
    assert_ok(onrep_set_owner(m->server, actor, 0));
    assert_int_equal(seen(m, actor)->card, NO_CARD);
    assert_ok(onrep_set_owner(m->server, actor, m->peers[0]));
    assert_int_equal(seen(m, actor)->card, 3);
    assert_string_equal(seen(m, actor)->note, "");
    assert_ok(onrep_join_group(m->server, m->peers[0], TEAM));
    assert_string_equal(seen(m, actor)->note, "lead hearts");
    assert_string_equal(story_of(m->clients[0], actor), "note role card role card note");
}

static void streamed_value_that_arrives_late_stays_hidden(void **state) {
    onrep_actor actor;
    match *m = deal(state, 0, &actor);
    seat *written = onrep_write(m->server, actor);
    for (size_t i = 0; i < sizeof written->map; i++) written->map[i] = (uint8_t)(i * i + 1);
    match_step(m);
    assert_ok(onrep_set_field_active(m->server, actor, MAP, 0));
    assert_int_equal(seen(m, actor)->map[0], 0);
    assert_ok(onrep_set_field_active(m->server, actor, MAP, 1));
    assert_memory_equal(seen(m, actor)->map, written->map, sizeof written->map);
}

static void kept_actor_resets_what_was_for_its_owner(void **state) {
    onrep_actor actor;
    match *m = deal(state, 1, &actor);
    assert_ok(onrep_set_owner(m->server, actor, 0));
    assert_int_equal(seen(m, actor)->card, NO_CARD);
    assert_int_equal(count_on_reps(m->clients[0], actor, CARD), 1);
}

static void assert_declaration_refused(onrep_field_desc field, const char *words) {
    onrep_error error;
    const onrep_field_desc list[] = {field};
    const onrep_class_desc one[] = {ONREP_CLASS("seat", ONREP_STATE(seat, list))};
    assert_null(onrep_schema_create(ONREP_SCHEMA(one), &error));
    assert_contains(error.message, words);
}

static void flags_in_the_wrong_place_are_refused(void **state) {
    (void)state;
    assert_declaration_refused((onrep_field_desc)ONREP_FIELD(seat, card, ONREP_U8, .flags = RESET),
                               "needs a condition");
    assert_declaration_refused(
        (onrep_field_desc)ONREP_FIELD(seat, card, ONREP_U8, .flags = ONREP_UNRELIABLE),
        "unknown flags");
    assert_declaration_refused(
        (onrep_field_desc)ONREP_FIELD(seat, card, ONREP_U8, .flags = ONREP_OUTLIVES_OWNER),
        "unknown flags");
    assert_declaration_refused(
        (onrep_field_desc)ONREP_FIELD(seat, card, ONREP_U8, .condition = ONREP_SKIP_OWNER),
        "not an onrep_condition");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(field_resets_with_an_on_rep_and_comes_back),
        ON_ALL(streamed_value_that_arrives_late_stays_hidden),
        ON_DEDICATED(kept_actor_resets_what_was_for_its_owner),
        cmocka_unit_test(flags_in_the_wrong_place_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

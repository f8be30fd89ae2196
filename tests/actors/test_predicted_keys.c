/* A prediction in a keyed array hides only the keys that it touched. */
#include <stdio.h>

#include "support/match.h"

enum { CAPACITY = 6 };

typedef struct item {
    uint32_t id, amount;
    onrep_actor maker;
} item;

typedef struct bag {
    uint32_t count;
    item items[CAPACITY];
} bag;

static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, id, ONREP_U32),
    ONREP_FIELD(item, amount, ONREP_U32),
    ONREP_FIELD(item, maker, ONREP_ACTOR),
};
static const onrep_field_desc bag_fields[] = {
    ONREP_ARRAY(bag, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(bag, count), .key = "id", .flags = ONREP_NOTIFY),
};
static const onrep_rpc_desc rpcs[] = {ONREP_RPC("ask", ONREP_RPC_SERVER)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("bag", ONREP_STATE(bag, bag_fields), ONREP_RPCS(rpcs)),
    ONREP_CLASS("maker", .relevancy = ONREP_RELEVANT_TO_OWNER),
};

/* The client's calls take a second to arrive, and the server's news no time. */
static match *start(void **state, onrep_actor *actor) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    bag first = {3, {{1, 10, 0}, {2, 20, 0}, {3, 30, 0}}};
    *actor = onrep_spawn(m->server, 0,
                         ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0], .state = &first));
    settle(m);
    forget_events(m);
    match_set_faults(m, NULL, NULL, ONREP_DESC(onrep_faults, .delay = 1));
    return m;
}

static bag *guess(match *m, onrep_actor actor) {
    assert_ok(onrep_call(m->clients[0], actor, 0, NULL));
    return must_exist(onrep_predict(m->clients[0], actor));
}

static bag *change(match *m, onrep_actor actor) {
    return must_exist(onrep_write(m->server, actor));
}

static const char *shown_after(match *m, onrep_actor actor, double seconds) {
    static char text[200];
    match_run(m, seconds);
    const bag *shown = onrep_read(m->clients[0], actor);
    int length = 0;
    text[0] = '\0';
    for (uint32_t i = 0; i < shown->count; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%u=%u", i ? " " : "",
                           (unsigned)shown->items[i].id, (unsigned)shown->items[i].amount);
    }
    for (uint32_t i = shown->count; i < CAPACITY; i++) assert_int_equal(shown->items[i].id, 0);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_WARNING, 0), 0);
    return text;
}

static void other_keys_follow_the_server(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    *guess(m, actor) = (bag){3, {{1, 11, 0}, {3, 30, 0}, {7, 70, 0}}};
    *change(m, actor) = (bag){5, {{5, 50, 0}, {1, 12, 0}, {2, 22, 0}, {3, 33, 0}, {4, 40, 0}}};
    assert_string_equal(shown_after(m, actor, 0.3), "5=50 1=11 3=33 4=40 7=70");
    assert_string_equal(shown_after(m, actor, 2), "5=50 1=12 2=22 3=33 4=40");
}

static void each_key_returns_when_its_own_prediction_ends(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    bag *first = guess(m, actor);
    first->items[0].amount = 11;
    first->items[1].amount = 21;
    match_run(m, 0.7);
    guess(m, actor)->items[1].amount = 22;
    assert_string_equal(shown_after(m, actor, 0.7), "1=10 2=22 3=30");
    assert_string_equal(shown_after(m, actor, 2), "1=10 2=20 3=30");
}

static void predicted_order_stands_while_values_follow_the_server(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    *guess(m, actor) = (bag){3, {{3, 30, 0}, {2, 20, 0}, {1, 10, 0}}};
    *change(m, actor) = (bag){3, {{1, 12, 0}, {3, 30, 0}, {4, 40, 0}}};
    assert_string_equal(shown_after(m, actor, 0.3), "3=30 1=12 4=40");
    assert_string_equal(shown_after(m, actor, 2), "1=12 3=30 4=40");
}

static void guesses_keep_their_room_in_a_full_array(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    bag *guessed = guess(m, actor), *truth = change(m, actor);
    for (uint32_t id = 8; id < 10; id++) guessed->items[guessed->count++].id = id;
    for (uint32_t id = 4; id < 7; id++) truth->items[truth->count++].id = id;
    assert_string_equal(shown_after(m, actor, 0.3), "1=10 2=20 3=30 4=0 8=0 9=0");
    assert_string_equal(shown_after(m, actor, 2), "1=10 2=20 3=30 4=0 5=0 6=0");
}

static void only_events_of_guessed_keys_are_flagged(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    guess(m, actor)->count--;
    change(m, actor)->items[0].amount++;
    assert_string_equal(shown_after(m, actor, 0.3), "1=11 2=20");
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_ELEMENT_REMOVED, 0)->event.flags,
                     ONREP_EVENT_IS_PREDICTED);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_ELEMENT_CHANGED, 0)->event.flags, 0);
}

static void references_of_other_keys_heal(void **state) {
    onrep_actor actor;
    match *m = start(state, &actor);
    onrep_actor maker = onrep_spawn(m->server, 1, NULL);
    guess(m, actor)->items[0].amount = 11;
    change(m, actor)->items[1].maker = maker;
    match_run(m, 0.2);
    const bag *shown = onrep_read(m->clients[0], actor);
    assert_int_equal(shown->items[1].maker, 0);
    assert_ok(onrep_set_owner(m->server, maker, m->peers[0]));
    assert_string_equal(shown_after(m, actor, 0.2), "1=11 2=20 3=30");
    assert_int_equal(shown->items[1].maker, maker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(other_keys_follow_the_server),
        ON_DEDICATED(each_key_returns_when_its_own_prediction_ends),
        ON_DEDICATED(predicted_order_stands_while_values_follow_the_server),
        ON_DEDICATED(guesses_keep_their_room_in_a_full_array),
        ON_DEDICATED(only_events_of_guessed_keys_are_flagged),
        ON_DEDICATED(references_of_other_keys_heal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

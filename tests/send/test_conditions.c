/* Every condition under every role, on a dedicated and on a listen server. */
#include "support/match.h"

enum { CONDITIONS = ONREP_COND_CUSTOM + 1, TEAM = 5 };

/* Field i has condition i. */
typedef struct chest {
    int32_t none, initial_only, owner_only, skip_owner, initial_or_owner, group, custom;
} chest;

#define CONDITIONAL(member, name)                                                                  \
    ONREP_FIELD(chest, member, ONREP_I32, .condition = ONREP_COND_##name, .flags = ONREP_NOTIFY)

static const onrep_field_desc chest_fields[] = {
    CONDITIONAL(none, NONE),
    CONDITIONAL(initial_only, INITIAL_ONLY),
    CONDITIONAL(owner_only, OWNER_ONLY),
    CONDITIONAL(skip_owner, SKIP_OWNER),
    CONDITIONAL(initial_or_owner, INITIAL_OR_OWNER),
    CONDITIONAL(group, GROUP),
    CONDITIONAL(custom, CUSTOM),
};
static const onrep_class_desc classes[] = {ONREP_CLASS("chest", ONREP_STATE(chest, chest_fields))};

static match *start(void **state) {
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 2});
}

static void fill(match *m, onrep_actor actor, int32_t v) {
    *(chest *)must_exist(onrep_write(m->server, actor)) = (chest){v, v, v, v, v, v, v};
}

/* Every field is 1, and it is in the group TEAM. */
static onrep_actor spawn_chest(match *m, onrep_peer owner) {
    onrep_actor actor =
        onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = owner, .group = TEAM));
    fill(m, actor, 1);
    return actor;
}

/* The fields as a digit each, in the order of the conditions. */
static const char *digits_on(onrep_world *world, onrep_actor actor) {
    static char digits[CONDITIONS + 1];
    int32_t values[CONDITIONS];
    assert_true(onrep_exists(world, actor));
    memcpy(values, onrep_read(world, actor), sizeof values);
    for (int i = 0; i < CONDITIONS; i++) digits[i] = (char)('0' + values[i]);
    return digits;
}

static void each_role_gets_its_fields_with_the_spawn_and_after_it(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    settle(m);
    assert_string_equal(digits_on(m->server, actor), "1111111");
    assert_string_equal(digits_on(m->clients[0], actor), "1110101");
    assert_string_equal(digits_on(m->clients[1], actor), "1101101");

    forget_events(m);
    fill(m, actor, 2);
    settle(m);
    assert_string_equal(digits_on(m->server, actor), "2222222");
    assert_string_equal(digits_on(m->clients[0], actor), "2120202");
    assert_string_equal(digits_on(m->clients[1], actor), "2102102");
    assert_string_equal(story_of(m->server, actor), "");
    assert_string_equal(story_of(m->clients[0], actor), "none owner_only initial_or_owner custom");
    assert_string_equal(story_of(m->clients[1], actor), "none skip_owner custom");
}

static void actor_that_no_client_owns_is_simulated_on_all(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->host);
    settle(m);
    fill(m, actor, 2);
    settle(m);
    assert_string_equal(digits_on(m->server, actor), "2222222");
    for (int i = 0; i < 2; i++) assert_string_equal(digits_on(m->clients[i], actor), "2102102");
}

static void initial_fields_reach_a_late_joiner_as_they_then_stand(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    settle(m);
    fill(m, actor, 2);
    onrep_world *late = match_join(m);
    fill(m, actor, 3);
    settle(m);
    assert_string_equal(digits_on(late, actor), "3203203");
}

static void despawn_carries_only_the_fields_that_the_client_receives(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, 0);
    settle(m);
    fill(m, actor, 2);
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    const chest *last = only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor)->state;
    assert_memory_equal(last, (&(chest){2, 1, 0, 2, 1, 0, 2}), sizeof *last);
}

static void change_of_owner_brings_unchanged_fields_and_freezes_the_lost_ones(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    settle(m);
    fill(m, actor, 2);
    settle(m);

    assert_ok(onrep_set_owner(m->server, actor, m->peers[1]));
    settle(m);
    assert_string_equal(digits_on(m->clients[0], actor), "2122202");
    assert_string_equal(digits_on(m->clients[1], actor), "2122202");

    fill(m, actor, 3);
    settle(m);
    assert_string_equal(digits_on(m->clients[0], actor), "3123203");
    assert_string_equal(digits_on(m->clients[1], actor), "3132303");
}

static void write_in_the_tick_of_a_change_of_owner_misses_the_old_owner(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    settle(m);
    fill(m, actor, 2);
    assert_ok(onrep_set_owner(m->server, actor, m->peers[1]));
    settle(m);
    assert_string_equal(digits_on(m->clients[0], actor), "2112102");
    assert_string_equal(digits_on(m->clients[1], actor), "2121202");
}

static const chest *chest_on(onrep_world *world, onrep_actor actor) {
    assert_true(onrep_exists(world, actor));
    return onrep_read(world, actor);
}

static void group_field_follows_membership_under_either_role(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    for (int32_t i = 0; i < 2; i++) {
        fill(m, actor, 1);
        settle(m);
        assert_int_equal(chest_on(m->clients[i], actor)->group, 0);
        assert_ok(onrep_join_group(m->server, m->peers[i], TEAM));
        settle(m);
        assert_int_equal(chest_on(m->clients[i], actor)->group, 1);
        fill(m, actor, 2);
        settle(m);
        assert_int_equal(chest_on(m->clients[i], actor)->group, 2);
        assert_ok(onrep_leave_group(m->server, m->peers[i], TEAM));
        fill(m, actor, 3);
        settle(m);
        assert_int_equal(chest_on(m->clients[i], actor)->group, 2);
    }
}

static void group_field_follows_the_actor_to_another_group(void **state) {
    match *m = start(state);
    assert_ok(onrep_join_group(m->server, m->peers[0], TEAM));
    assert_ok(onrep_join_group(m->server, m->peers[1], TEAM + 1));
    onrep_actor actor = spawn_chest(m, 0);
    settle(m);
    assert_ok(onrep_set_group(m->server, actor, TEAM + 1));
    fill(m, actor, 2);
    settle(m);
    assert_int_equal(chest_on(m->clients[0], actor)->group, 1);
    assert_int_equal(chest_on(m->clients[1], actor)->group, 2);
}

static void custom_field_stops_and_catches_up_for_one_actor(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    onrep_actor other = spawn_chest(m, m->peers[0]);
    settle(m);
    assert_ok(onrep_set_field_active(m->server, actor, ONREP_COND_CUSTOM, 0));
    fill(m, actor, 2);
    fill(m, other, 2);
    onrep_world *late = match_join(m);
    assert_int_equal(chest_on(late, actor)->custom, 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(chest_on(m->clients[i], actor)->custom, 1);
        assert_int_equal(chest_on(m->clients[i], other)->custom, 2);
    }

    assert_ok(onrep_set_field_active(m->server, actor, ONREP_COND_CUSTOM, 1));
    settle(m);
    for (int i = 0; i < 3; i++) assert_int_equal(chest_on(m->clients[i], actor)->custom, 2);
}

static void field_that_a_client_does_not_receive_is_its_own_to_write(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    settle(m);
    for (int i = 0; i < 2; i++)
        *(chest *)must_exist(onrep_write(m->clients[i], actor)) = (chest){9, 9, 9, 9, 9, 9, 9};
    settle(m);
    assert_string_equal(digits_on(m->clients[0], actor), "1919191");
    assert_string_equal(digits_on(m->clients[1], actor), "1991991");

    fill(m, actor, 2);
    settle(m);
    assert_string_equal(digits_on(m->clients[0], actor), "2929292");
    assert_string_equal(digits_on(m->clients[1], actor), "2992992");
}

static void field_that_returns_replaces_what_the_client_wrote(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, m->peers[0]);
    settle(m);
    assert_ok(onrep_set_owner(m->server, actor, 0));
    settle(m);
    ((chest *)must_exist(onrep_write(m->clients[0], actor)))->owner_only = 9;
    settle(m);
    assert_int_equal(chest_on(m->clients[0], actor)->owner_only, 9);

    assert_ok(onrep_set_owner(m->server, actor, m->peers[0]));
    settle(m);
    assert_int_equal(chest_on(m->clients[0], actor)->owner_only, 1);
}

static void field_that_nobody_receives_costs_nothing(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, 0);
    settle(m);
    uint64_t before = onrep_get_world_stats(m->server)->updates_sent;
    for (int32_t i = 0; i < 30; i++) {
        chest *written = must_exist(onrep_write(m->server, actor));
        written->initial_only = written->owner_only = written->group = i;
        match_step(m);
    }
    assert_int_equal(onrep_get_world_stats(m->server)->updates_sent, before);
}

static void custom_field_that_is_off_stays_behind_while_the_others_keep_changing(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_chest(m, 0);
    settle(m);
    assert_ok(onrep_set_field_active(m->server, actor, ONREP_COND_CUSTOM, 0));
    for (int32_t value = 2; value <= 100; value++) {
        fill(m, actor, value);
        match_step(m);
    }
    settle(m);
    assert_memory_equal(chest_on(m->clients[0], actor), (&(chest){100, 1, 0, 100, 1, 0, 1}),
                        sizeof(chest));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(each_role_gets_its_fields_with_the_spawn_and_after_it),
        ON_BOTH(actor_that_no_client_owns_is_simulated_on_all),
        ON_ALL(initial_fields_reach_a_late_joiner_as_they_then_stand),
        ON_ALL(despawn_carries_only_the_fields_that_the_client_receives),
        ON_ALL(change_of_owner_brings_unchanged_fields_and_freezes_the_lost_ones),
        ON_ALL(write_in_the_tick_of_a_change_of_owner_misses_the_old_owner),
        ON_ALL(group_field_follows_membership_under_either_role),
        ON_ALL(group_field_follows_the_actor_to_another_group),
        ON_ALL(custom_field_stops_and_catches_up_for_one_actor),
        ON_BOTH(field_that_a_client_does_not_receive_is_its_own_to_write),
        ON_BOTH(field_that_returns_replaces_what_the_client_wrote),
        ON_DEDICATED(field_that_nobody_receives_costs_nothing),
        ON_ALL(custom_field_that_is_off_stays_behind_while_the_others_keep_changing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

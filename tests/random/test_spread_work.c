/* What must not change when a server spreads its searches over ticks. */
#include "spreading.h"
#include "support/pawns.h"

enum { CLIENTS = 3, CROWD = 12 };

static match *start(void **state) {
    match *m = match_with_clients(state, CLIENTS);
    limit_pairs_per_tick(m->server, 1);
    return m;
}

static void set_all_ready(match *m, int32_t is_ready) {
    for (int i = 0; i < CLIENTS; i++) assert_ok(onrep_set_ready(m->clients[i], is_ready));
    settle(m);
}

static void shout_when_ready(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_PEER_READY || !onrep_is_server(world)) return;
    assert_ok(call_with(world, onrep_next_actor(world, PAWN, 0), SHOUT, 0));
}

static void multicasts_reach_all_who_begin_to_join_in_their_tick(void **state) {
    match *m = start(state);
    onrep_actor bell = spawn_owned(m, PAWN, 0);
    set_all_ready(m, 0);
    m->on_event = shout_when_ready;
    set_all_ready(m, 1);
    for (int i = 0; i < CLIENTS; i++)
        assert_int_equal(count_rpcs(m->clients[i], bell, SHOUT), CLIENTS);
}

static void rpc_that_waited_for_a_join_finds_its_subject(void **state) {
    match *m = start(state);
    onrep_actor subject = spawn_owned(m, PAWN, 0), own[CLIENTS];
    set_all_ready(m, 0);
    for (int i = 0; i < CLIENTS; i++) {
        own[i] = spawn_owned(m, PRIVATE_PAWN, m->peers[i]);
        assert_ok(call_about(m->server, own[i], TELL, subject));
    }
    set_all_ready(m, 1);
    for (int i = 0; i < CLIENTS; i++) {
        const logged_event *told = only_event(m->clients[i], ONREP_EVENT_RPC, own[i]);
        assert_int_equal(args_in(told)->subject, subject);
    }
}

static void multicasts_reach_all_who_enter_a_room_or_a_place_in_their_tick(void **state) {
    match *m = start(state);
    onrep_actor bells[] = {spawn_owned(m, ROOM_PAWN, 0), spawn_at(m, NEARBY_PAWN, 0, 0, 0)};
    assert_ok(onrep_set_group(m->server, bells[0], 1));
    settle(m);
    for (int bell = 0; bell < 2; bell++) {
        for (int i = 0; i < CLIENTS; i++) {
            if (bell == 0) assert_ok(onrep_join_group(m->server, m->peers[i], 1));
            if (bell == 1) add_camera(m, m->peers[i], 0);
        }
        assert_ok(call_with(m->server, bells[bell], SHOUT, 0));
        settle(m);
        for (int i = 0; i < CLIENTS; i++)
            assert_int_equal(count_rpcs(m->clients[i], bells[bell], SHOUT), 1);
    }
}

static void group_fields_of_an_actor_in_sight_come_with_the_tick_of_the_join(void **state) {
    const onrep_field_desc fields[] = {
        ONREP_FIELD(pawn, life, ONREP_I32),
        ONREP_FIELD(pawn, score, ONREP_I32, .condition = ONREP_COND_GROUP)};
    const onrep_class_desc classes[] = {ONREP_CLASS("flag", ONREP_STATE(pawn, fields))};
    match *m =
        match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = CLIENTS});
    limit_pairs_per_tick(m->server, 1);
    onrep_actor flag = onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .group = 1));
    settle(m);
    for (int i = 0; i < CLIENTS; i++) assert_ok(onrep_join_group(m->server, m->peers[i], 1));
    *write_pawn(m->server, flag) = (pawn){.life = 1, .score = 1};
    match_steps(m, 2);
    for (int i = 0; i < CLIENTS; i++) assert_int_equal(read_pawn(m->clients[i], flag)->score, 1);
}

static void peer_is_not_told_of_the_death_of_an_actor_just_hidden(void **state) {
    match *m = start(state);
    onrep_actor crowd[CROWD];
    for (int i = 0; i < CROWD; i++) crowd[i] = spawn_owned(m, PAWN, 0);
    settle(m);
    for (int i = 0; i < CROWD; i++) {
        assert_ok(onrep_set_override(m->server, crowd[i], m->peers[0], ONREP_OVERRIDE_HIDE));
        assert_ok(onrep_destroy(m->server, crowd[i]));
    }
    settle(m);
    for (int i = 0; i < CROWD; i++) {
        const logged_event *end = only_event(m->clients[0], ONREP_EVENT_DESPAWN, crowd[i]);
        assert_int_equal(end->event.reason, ONREP_REASON_IRRELEVANT);
    }
}

static void peer_is_not_told_of_the_death_of_a_child_whose_group_it_just_left(void **state) {
    match *m = start(state);
    onrep_actor room = onrep_spawn(m->server, ROOM_PAWN, ONREP_DESC(onrep_spawn_desc, .group = 1));
    onrep_actor child = spawn_child(m, room, 0), other = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_join_group(m->server, m->peers[0], 1));
    settle(m);
    assert_ok(onrep_leave_group(m->server, m->peers[0], 1));
    assert_ok(onrep_destroy(m->server, other));
    assert_ok(onrep_destroy(m->server, child));
    settle(m);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_DESPAWN, child)->event.reason,
                     ONREP_REASON_IRRELEVANT);
}

static void destroy_own_when_ready(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_PEER_READY || !onrep_is_server(world)) return;
    for (int i = 0; i < CROWD; i++) spawn_owned(match_of(world), PAWN, 0);
    assert_ok(onrep_destroy(world, onrep_next_actor(world, PRIVATE_PAWN, 0)));
}

static void rpc_that_waited_arrives_if_its_actor_dies_as_the_join_begins(void **state) {
    match *m = start(state);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    onrep_actor own = spawn_owned(m, PRIVATE_PAWN, m->peers[0]);
    assert_ok(call_with(m->server, own, TELL, 0));
    m->on_event = destroy_own_when_ready;
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_int_equal(count_rpcs(m->clients[0], own, TELL), 1);
}

static bool spawned_as_new(match *m, onrep_actor actor) {
    const logged_event *spawn = only_event(m->clients[0], ONREP_EVENT_SPAWN, actor);
    return spawn->event.flags & ONREP_EVENT_IS_NEW;
}

static void actor_is_new_only_to_those_who_could_see_it_from_the_start(void **state) {
    match *m = start(state);
    for (int i = 0; i < CROWD; i++) spawn_owned(m, PAWN, 0);
    onrep_actor plain = spawn_owned(m, PAWN, 0), called = spawn_owned(m, PAWN, 0);
    onrep_actor given = spawn_owned(m, PRIVATE_PAWN, 0);
    onrep_actor roomed =
        onrep_spawn(m->server, ROOM_PAWN, ONREP_DESC(onrep_spawn_desc, .group = 1));
    match_steps(m, 2);
    assert_ok(call_with(m->server, called, SHOUT, 0));
    assert_ok(onrep_set_owner(m->server, given, m->peers[0]));
    assert_ok(onrep_join_group(m->server, m->peers[0], 1));
    settle(m);
    assert_true(spawned_as_new(m, plain));
    assert_true(spawned_as_new(m, called));
    assert_int_equal(count_rpcs(m->clients[0], called, SHOUT), 1);
    assert_false(spawned_as_new(m, given));
    assert_false(spawned_as_new(m, roomed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(multicasts_reach_all_who_begin_to_join_in_their_tick),
        ON_ALL(rpc_that_waited_for_a_join_finds_its_subject),
        ON_ALL(peer_is_not_told_of_the_death_of_an_actor_just_hidden),
        ON_DEDICATED(multicasts_reach_all_who_enter_a_room_or_a_place_in_their_tick),
        ON_DEDICATED(group_fields_of_an_actor_in_sight_come_with_the_tick_of_the_join),
        ON_ALL(peer_is_not_told_of_the_death_of_a_child_whose_group_it_just_left),
        ON_ALL(rpc_that_waited_arrives_if_its_actor_dies_as_the_join_begins),
        ON_ALL(actor_is_new_only_to_those_who_could_see_it_from_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Spawning, destroying, tearing off, listing, and actors that stay on one machine. */
#include "support/pawns.h"

static void actor_starts_from_defaults_or_a_given_state(void **state) {
    match *m = match_with_clients(state, 1);
    int mine = 0;
    onrep_actor plain = onrep_spawn(m->server, PAWN, NULL);
    onrep_actor given = onrep_spawn(
        m->server, DURABLE_PAWN,
        ONREP_DESC(onrep_spawn_desc, .state = &(pawn){.score = 4, .glow = 5}, .user = &mine));
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], plain)->life, FULL_LIFE);
    assert_int_equal(read_pawn(m->clients[0], given)->life, 0);
    assert_int_equal(read_pawn(m->clients[0], given)->score, 4);
    assert_int_equal(onrep_class_of(m->clients[0], given), DURABLE_PAWN);
    assert_ptr_equal(onrep_user_of(m->server, given), &mine);
    assert_null(onrep_user_of(m->clients[0], given));
}

static void undeclared_member_stays_on_each_machine(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, actor)->glow = 1;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->glow, 0);

    write_pawn(m->clients[0], actor)->glow = 2;
    write_pawn(m->server, actor)->score = 3;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->glow, 2);
    assert_int_equal(read_pawn(m->server, actor)->glow, 1);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_WARNING, 0), 0);
}

static void state_keeps_its_address_as_the_world_grows(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    const pawn *on_server = read_pawn(m->server, actor);
    const pawn *on_client = read_pawn(m->clients[0], actor);
    for (int i = 0; i < 1000; i++) spawn_owned(m, PAWN, 0);
    write_pawn(m->server, actor)->score = 1;
    settle(m);
    assert_ptr_equal(write_pawn(m->server, actor), on_server);
    assert_ptr_equal(read_pawn(m->clients[0], actor), on_client);
    assert_int_equal(on_client->score, 1);
}

static void handles_fit_a_double_and_never_repeat(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor handles[200];
    for (size_t i = 0; i < ONREP_COUNT(handles); i++) {
        handles[i] = i % 2 ? spawn_local(m->server, PAWN) : spawn_owned(m, PAWN, 0);
        assert_true(handles[i] < (uint64_t)1 << 53);
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(handles[i], handles[j]);
            assert_false(onrep_exists(m->server, handles[j]));
        }
        match_step(m);
        assert_ok(onrep_destroy(m->server, handles[i]));
        match_step(m);
    }
}

static void destroyed_actor_is_stale_at_once_but_readable_in_its_despawn_event(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, actor)->score = 3;
    assert_ok(onrep_destroy(m->server, actor));
    assert_false(onrep_exists(m->server, actor));
    assert_null(onrep_read(m->server, actor));

    assert_int_equal(onrep_poll(m->server)->type, ONREP_EVENT_SPAWN);
    const onrep_event *despawn = onrep_poll(m->server);
    assert_int_equal(despawn->type, ONREP_EVENT_DESPAWN);
    assert_int_equal(despawn->reason, ONREP_REASON_DESTROYED);
    assert_int_equal(read_pawn(m->server, actor)->score, 3);
    assert_null(onrep_poll(m->server));
    assert_null(onrep_read(m->server, actor));
}

static void wipe_on_despawn(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_DESPAWN || !onrep_is_server(world)) return;
    write_pawn(world, event->actor)->life = 0;
    write_pawn(world, event->actor)->score = 0;
    assert_int_equal(read_pawn(world, event->actor)->life, 0);
}

static void cleaning_up_in_a_despawn_event_leaves_the_final_state_alone(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    onrep_actor unsent = spawn_owned(m, PAWN, 0);
    settle(m);
    m->on_event = wipe_on_despawn;
    write_pawn(m->server, actor)->score = 7;
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    const pawn *last = pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor));
    assert_int_equal(last->life, FULL_LIFE);
    assert_int_equal(last->score, 7);

    /* The world ends before this tick does, and must leak nothing. */
    assert_ok(onrep_destroy(m->server, unsent));
    assert_ok(onrep_dispatch(m->server));
}

static void only_a_watched_class_is_compared_without_being_told(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor plain = spawn_owned(m, PAWN, 0);
    onrep_actor watched = spawn_owned(m, WATCHED_PAWN, 0);
    pawn *plain_state = write_pawn(m->server, plain);
    pawn *watched_state = write_pawn(m->server, watched);
    settle(m);
    plain_state->score = watched_state->score = 1;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], plain)->score, 0);
    assert_int_equal(read_pawn(m->clients[0], watched)->score, 1);
}

static void local_actor_stays_on_its_machine_as_its_authority(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor on_server = spawn_local(m->server, PAWN);
    onrep_actor on_client = spawn_local(client, PAWN);
    write_pawn(client, on_client)->score = 6;
    onrep_actor shared = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, shared)->target = on_server;
    settle(m);
    assert_int_not_equal(on_client, shared);
    assert_int_equal(onrep_role_of(client, on_client), ONREP_ROLE_AUTHORITY);
    assert_int_equal(read_pawn(client, on_client)->score, 6);
    assert_int_equal(read_pawn(client, shared)->target, 0);
    assert_int_equal(onrep_get_world_stats(client)->actors, 2);
    assert_int_equal(onrep_get_world_stats(m->server)->actors, 2);

    assert_ok(onrep_destroy(client, on_client));
    settle(m);
    assert_string_equal(story_of(client, on_client), "spawn despawn");
}

static void local_actor_on_a_client_loses_its_reference_to_a_despawned_actor(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor shared = spawn_owned(m, PAWN, 0);
    settle(m);
    onrep_actor marker = spawn_local(m->clients[0], PAWN);
    write_pawn(m->clients[0], marker)->target = shared;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], marker)->target, shared);
    assert_ok(onrep_destroy(m->server, shared));
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], marker)->target, 0);
}

static void torn_off_actor_gets_its_last_words_and_becomes_each_machines_own(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor corpse = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    forget_events(m);
    write_pawn(m->server, corpse)->life = 0;
    assert_ok(call_with(m->server, corpse, SHOUT, 0));
    assert_ok(onrep_tear_off(m->server, corpse));
    write_pawn(m->server, corpse)->position[0] = 3;
    settle(m);
    assert_string_equal(story_of(client, corpse), "life shout role");
    const logged_event *role = only_event(client, ONREP_EVENT_ROLE, corpse);
    assert_true(role->event.flags & ONREP_EVENT_IS_TORN_OFF);
    assert_int_equal(role->role, ONREP_ROLE_AUTHORITY);
    assert_near(pawn_in(role)->position[0], 3, 0.005);
    assert_true(only_event(m->server, ONREP_EVENT_ROLE, corpse)->event.flags &
                ONREP_EVENT_IS_TORN_OFF);

    write_pawn(m->server, corpse)->score = 1;
    write_pawn(client, corpse)->life = 2;
    assert_false(onrep_exists(match_join(m), corpse));
    assert_ok(onrep_destroy(m->server, corpse));
    settle(m);
    assert_int_equal(read_pawn(client, corpse)->score, 0);
    assert_int_equal(read_pawn(client, corpse)->life, 2);
    assert_ok(onrep_destroy(client, corpse));
}

static void torn_off_actor_is_untouched_by_those_spawned_later(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor corpse = spawn_owned(m, PAWN, 0);
    onrep_actor limb = spawn_child(m, corpse, 0);
    settle(m);
    assert_ok(onrep_tear_off(m->server, corpse));
    settle(m);
    assert_int_equal(onrep_role_of(m->clients[0], limb), ONREP_ROLE_AUTHORITY);
    assert_ok(onrep_destroy(m->server, corpse));
    settle(m);
    onrep_actor later = spawn_owned(m, PAWN, 0);
    settle(m);
    write_pawn(m->server, later)->score = 8;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], later)->score, 8);
    assert_int_equal(read_pawn(m->clients[0], corpse)->score, 0);
    assert_int_equal(onrep_parent_of(m->clients[0], limb), corpse);
}

static void actor_torn_off_in_its_first_tick_with_a_pending_rpc_arrives_whole(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor spark = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, spark)->score = 1;
    assert_ok(call_with(m->server, spark, SHOUT, 0));
    assert_ok(onrep_tear_off(m->server, spark));
    settle(m);
    assert_string_equal(story_of(m->clients[0], spark), "spawn score shout role");
}

static void assert_lists(onrep_world *world, uint32_t class_id, const onrep_actor *expected,
                         size_t count) {
    onrep_actor actor = 0;
    for (size_t i = 0; i < count; i++) {
        actor = onrep_next_actor(world, class_id, actor);
        assert_int_equal(actor, expected[i]);
    }
    assert_int_equal(onrep_next_actor(world, class_id, actor), 0);
}

static void class_lists_its_actors_oldest_first(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actors[4];
    for (size_t i = 0; i < 4; i++) {
        actors[i] = spawn_owned(m, PAWN, 0);
        spawn_owned(m, DURABLE_PAWN, 0);
    }
    settle(m);
    assert_lists(m->server, PAWN, actors, 4);
    assert_lists(m->clients[0], PAWN, actors, 4);
    assert_lists(m->server, ROOM_PAWN, NULL, 0);
}

static void listing_survives_the_destruction_of_any_actor(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_actor actors[9];
    for (size_t i = 0; i < 9; i++) actors[i] = spawn_owned(m, PAWN, 0);
    size_t next = 0;
    for (onrep_actor actor = 0; (actor = onrep_next_actor(m->server, PAWN, actor)) != 0;) {
        assert_int_equal(actor, actors[next]);
        assert_ok(onrep_destroy(m->server, actor));
        assert_ok(onrep_destroy(m->server, actors[next + 1]));
        assert_ok(onrep_destroy(m->server, actors[next + 2]));
        next += 3;
    }
    assert_int_equal(next, 9);
    assert_lists(m->server, PAWN, NULL, 0);
}

static size_t count_owned(onrep_world *world, onrep_peer owner) {
    size_t count = 0;
    for (onrep_actor actor = 0; (actor = onrep_next_owned(world, owner, actor)) != 0; count++)
        assert_int_equal(onrep_owner_of(world, actor), owner);
    return count;
}

static void owner_lists_its_actors_while_they_change_hands_or_go(void **state) {
    match *m = match_with_clients(state, 2);
    for (int i = 0; i < 6; i++) spawn_owned(m, PAWN, m->peers[0]);
    spawn_child(m, spawn_owned(m, PAWN, m->peers[1]), 0);
    settle(m);
    assert_int_equal(count_owned(m->clients[0], m->peers[0]), 6);
    assert_int_equal(count_owned(m->server, m->peers[1]), 2);

    size_t visited = 0;
    for (onrep_actor actor = 0; (actor = onrep_next_owned(m->server, m->peers[0], actor)) != 0;)
        assert_ok(visited++ % 2 ? onrep_destroy(m->server, actor)
                                : onrep_set_owner(m->server, actor, m->peers[1]));
    assert_int_equal(visited, 6);
    assert_int_equal(count_owned(m->server, m->peers[0]), 0);
    assert_int_equal(count_owned(m->server, m->peers[1]), 5);
}

static void owners_list_stays_oldest_first_in_any_order_of_changes(void **state) {
    enum { ACTORS = 31 };
    match *m = match_with_clients(state, 2);
    onrep_actor actors[ACTORS];
    for (int i = 0; i < ACTORS; i++) actors[i] = spawn_owned(m, PAWN, m->peers[i % 2]);
    for (int turn = 0; turn < 300; turn++) {
        int moved = turn * (turn / ACTORS + 1) % ACTORS;
        assert_ok(onrep_set_owner(m->server, actors[moved], m->peers[turn % 3 == 0]));
        onrep_actor expected = 0;
        for (int i = ACTORS - 1; i >= 0; i--) {
            assert_int_equal(onrep_next_owned(m->server, m->peers[0], actors[i]), expected);
            if (onrep_owner_of(m->server, actors[i]) == m->peers[0]) expected = actors[i];
        }
        assert_int_equal(onrep_next_owned(m->server, m->peers[0], 0), expected);
    }
}

static void call_in_flight_to_a_torn_off_actor_is_dropped(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor corpse = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    assert_ok(call_with(m->clients[0], corpse, ASK, 0));
    assert_ok(onrep_tear_off(m->server, corpse));
    assert_fails(m->server, onrep_tear_off(m->server, corpse), ONREP_ERROR_ROLE);
    settle(m);
    assert_int_equal(count_rpcs(m->server, corpse, ASK), 0);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_ROLE), 1);
}

static void each_machine_keeps_its_own_user_pointer_through_the_despawn(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(onrep_set_user(m->server, actor, m));
    assert_null(onrep_user_of(m->clients[0], actor));
    assert_ok(onrep_destroy(m->server, actor));
    assert_int_equal(onrep_poll(m->server)->type, ONREP_EVENT_DESPAWN);
    assert_ptr_equal(onrep_user_of(m->server, actor), m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(actor_starts_from_defaults_or_a_given_state),
        ON_BOTH(undeclared_member_stays_on_each_machine),
        ON_DEDICATED(state_keeps_its_address_as_the_world_grows),
        ON_DEDICATED(handles_fit_a_double_and_never_repeat),
        ON_BOTH(destroyed_actor_is_stale_at_once_but_readable_in_its_despawn_event),
        ON_BOTH(cleaning_up_in_a_despawn_event_leaves_the_final_state_alone),
        ON_BOTH(only_a_watched_class_is_compared_without_being_told),
        ON_BOTH(local_actor_stays_on_its_machine_as_its_authority),
        ON_BOTH(local_actor_on_a_client_loses_its_reference_to_a_despawned_actor),
        ON_ALL(torn_off_actor_gets_its_last_words_and_becomes_each_machines_own),
        ON_ALL(torn_off_actor_is_untouched_by_those_spawned_later),
        ON_ALL(actor_torn_off_in_its_first_tick_with_a_pending_rpc_arrives_whole),
        ON_BOTH(class_lists_its_actors_oldest_first),
        ON_DEDICATED(listing_survives_the_destruction_of_any_actor),
        ON_BOTH(owner_lists_its_actors_while_they_change_hands_or_go),
        ON_DEDICATED(owners_list_stays_oldest_first_in_any_order_of_changes),
        ON_BOTH(call_in_flight_to_a_torn_off_actor_is_dropped),
        ON_BOTH(each_machine_keeps_its_own_user_pointer_through_the_despawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

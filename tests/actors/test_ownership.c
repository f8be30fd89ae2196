/* Owners, roles and parents. */
#include "support/pawns.h"

static void each_machine_knows_its_role_and_the_owner(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    onrep_world *worlds[] = {m->server, m->clients[0], m->clients[1]};
    const uint32_t roles[] = {ONREP_ROLE_AUTHORITY, ONREP_ROLE_AUTONOMOUS, ONREP_ROLE_SIMULATED};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(onrep_role_of(worlds[i], actor), roles[i]);
        assert_int_equal(only_event(worlds[i], ONREP_EVENT_SPAWN, actor)->role, roles[i]);
        assert_int_equal(onrep_owner_of(worlds[i], actor), m->peers[0]);
        assert_int_equal(onrep_is_mine(worlds[i], actor), i == 1);
    }
}

static void unowned_actor_is_nobodys(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_false(onrep_is_mine(m->server, actor));
    assert_false(onrep_is_mine(m->clients[0], actor));
}

static void hosts_actor_is_its_own_and_simulated_on_clients(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->host);
    settle(m);
    assert_true(onrep_is_mine(m->server, actor));
    assert_int_equal(onrep_role_of(m->clients[0], actor), ONREP_ROLE_SIMULATED);
    assert_int_equal(onrep_owner_of(m->clients[0], actor), m->host);
}

static void ownership_moves_from_one_client_to_another(void **state) {
    match *m = match_with_clients(state, 3);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, actor)->secret = 7;
    settle(m);
    forget_events(m);

    assert_ok(call_with(m->clients[0], actor, ASK, 0));
    assert_ok(onrep_set_owner(m->server, actor, m->peers[1]));
    settle(m);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_ROLE, actor)->role,
                     ONREP_ROLE_SIMULATED);
    const logged_event *gained = only_event(m->clients[1], ONREP_EVENT_ROLE, actor);
    assert_int_equal(gained->role, ONREP_ROLE_AUTONOMOUS);
    assert_int_equal(pawn_in(gained)->secret, 7);
    assert_int_equal(count_on_reps(m->clients[1], actor, PAWN_SECRET), 1);
    assert_string_equal(story_of(m->clients[2], actor), "");
    assert_int_equal(onrep_owner_of(m->clients[2], actor), m->peers[1]);
    assert_int_equal(count_rpcs(m->server, actor, ASK), 0);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_ROLE), 1);

    write_pawn(m->server, actor)->secret = 8;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->secret, 7);
    assert_int_equal(read_pawn(m->clients[1], actor)->secret, 8);
}

static void new_owner_has_its_role_before_a_client_rpc_runs(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    assert_ok(onrep_set_owner(m->server, actor, m->peers[1]));
    assert_ok(call_with(m->server, actor, TELL, 0));
    settle(m);
    assert_int_equal(only_event(m->clients[1], ONREP_EVENT_RPC, actor)->role,
                     ONREP_ROLE_AUTONOMOUS);
    assert_int_equal(count_rpcs(m->clients[0], actor, TELL), 0);
}

static void check_actors_outlast_the_left_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_LEFT && onrep_is_server(world))
        assert_int_not_equal(onrep_next_owned(world, event->peer, 0), 0);
}

static void leaving_owner_takes_its_actors_unless_their_class_outlives_it(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor mortal = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor durable = spawn_owned(m, DURABLE_PAWN, m->peers[0]);
    settle(m);
    forget_events(m);
    m->on_event = check_actors_outlast_the_left_event;
    assert_ok(onrep_close(m->clients[0], NULL));
    settle(m);
    assert_string_equal(story_of(m->server, 0), "left despawn");
    onrep_world *worlds[] = {m->server, m->clients[1]};
    for (size_t i = 0; i < 2; i++) {
        assert_false(onrep_exists(worlds[i], mortal));
        assert_true(onrep_exists(worlds[i], durable));
        assert_int_equal(onrep_owner_of(worlds[i], durable), 0);
    }
    assert_int_equal(read_pawn(m->clients[0], mortal)->life, FULL_LIFE);
}

static void child_follows_its_parents_owner(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor parent = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor child = spawn_child(m, parent, 0);
    onrep_actor grandchild = spawn_child(m, child, 0);
    settle(m);
    assert_int_equal(onrep_parent_of(m->clients[1], grandchild), child);
    assert_true(onrep_is_mine(m->clients[0], grandchild));

    assert_ok(onrep_set_owner(m->server, parent, m->peers[1]));
    assert_int_equal(onrep_owner_of(m->server, grandchild), m->peers[1]);
    settle(m);
    assert_false(onrep_is_mine(m->clients[0], grandchild));
    assert_true(onrep_is_mine(m->clients[1], grandchild));

    assert_ok(onrep_set_parent(m->server, child, 0));
    settle(m);
    assert_int_equal(onrep_owner_of(m->clients[1], grandchild), 0);
    assert_int_equal(onrep_parent_of(m->clients[1], child), 0);
}

static void child_follows_its_parents_relevancy(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor parent = spawn_owned(m, PRIVATE_PAWN, 0);
    onrep_actor child = spawn_child(m, spawn_child(m, parent, 0), 0);
    settle(m);
    assert_false(onrep_exists(m->clients[0], child));

    assert_ok(onrep_set_override(m->server, parent, m->peers[0], ONREP_OVERRIDE_SHOW));
    settle(m);
    assert_true(onrep_exists(m->clients[0], child));

    assert_ok(onrep_set_override(m->server, parent, m->peers[0], ONREP_OVERRIDE_NONE));
    settle(m);
    assert_false(onrep_exists(m->clients[0], child));

    assert_ok(onrep_set_parent(m->server, child, 0));
    settle(m);
    assert_true(onrep_exists(m->clients[0], child));
}

static void child_goes_with_its_parent(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor parent = spawn_owned(m, PAWN, 0);
    onrep_actor grandchild = spawn_child(m, spawn_child(m, parent, 0), 0);
    settle(m);
    assert_ok(onrep_destroy(m->server, parent));
    assert_false(onrep_exists(m->server, grandchild));
    settle(m);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_DESPAWN, 0), 3);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_DESPAWN, grandchild)->event.reason,
                     ONREP_REASON_DESTROYED);
}

static void driver_gets_neither_the_passengers_rpcs_nor_its_secrets(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_world *driver = m->clients[0];
    onrep_actor car = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor passenger = spawn_owned(m, PAWN, m->peers[1]);
    settle(m);
    assert_ok(onrep_set_parent(m->server, passenger, car));
    write_pawn(m->server, passenger)->secret = 7;
    assert_ok(call_with(m->server, passenger, TELL, 0));
    settle(m);
    assert_string_equal(story_of(driver, passenger), "spawn");
    assert_string_equal(story_of(m->clients[1], passenger), "spawn secret tell");
    assert_int_equal(read_pawn(driver, passenger)->secret, 0);
    assert_int_equal(call_with(driver, passenger, ASK, 0), ONREP_ERROR_ROLE);
}

static void passenger_outlives_the_car(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor car = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor passenger = spawn_child(m, car, m->peers[1]);
    onrep_actor hat = spawn_child(m, passenger, 0);
    settle(m);
    assert_ok(onrep_destroy(m->server, car));
    settle(m);
    assert_int_equal(onrep_parent_of(m->server, passenger), 0);
    assert_int_equal(onrep_parent_of(m->clients[0], passenger), 0);
    assert_true(onrep_is_mine(m->clients[1], hat));
}

static void passenger_of_an_unseen_car_has_no_parent_until_the_car_appears(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor car = spawn_owned(m, PRIVATE_PAWN, 0);
    onrep_actor passenger = spawn_child(m, car, m->peers[0]);
    settle(m);
    assert_true(onrep_is_mine(m->clients[0], passenger));
    assert_int_equal(onrep_parent_of(m->clients[0], passenger), 0);

    assert_ok(onrep_set_override(m->server, car, m->peers[0], ONREP_OVERRIDE_SHOW));
    settle(m);
    assert_int_equal(onrep_parent_of(m->clients[0], passenger), car);
}

static void parents_cannot_form_a_ring_or_be_local(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_actor parent = spawn_owned(m, PAWN, 0);
    onrep_actor child = spawn_child(m, parent, 0);
    onrep_actor local = spawn_local(m->server, PAWN);
    assert_fails(m->server, onrep_set_parent(m->server, parent, parent), ONREP_ERROR_ARGUMENT);
    assert_fails(m->server, onrep_set_parent(m->server, parent, child), ONREP_ERROR_ARGUMENT);
    assert_fails(m->server, onrep_set_parent(m->server, child, local), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_parent_of(m->server, parent), 0);
    assert_int_equal(onrep_parent_of(m->server, child), parent);
    assert_ok(onrep_set_parent(m->server, local, parent));
}

static void ancestors_are_limited_from_either_end(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_actor root = spawn_owned(m, PAWN, 0);
    onrep_actor leaf = root;
    for (int i = 0; i < ONREP_MAX_ANCESTORS; i++) leaf = spawn_child(m, leaf, 0);
    assert_int_equal(onrep_spawn(m->server, PAWN, ONREP_DESC(onrep_spawn_desc, .parent = leaf)), 0);
    assert_last_error(m->server, ONREP_ERROR_LIMIT);
    onrep_actor above = spawn_owned(m, PAWN, 0);
    assert_fails(m->server, onrep_set_parent(m->server, root, above), ONREP_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(each_machine_knows_its_role_and_the_owner),
        ON_BOTH(unowned_actor_is_nobodys),
        ON_HOST(hosts_actor_is_its_own_and_simulated_on_clients),
        ON_ALL(ownership_moves_from_one_client_to_another),
        ON_ALL(new_owner_has_its_role_before_a_client_rpc_runs),
        ON_ALL(leaving_owner_takes_its_actors_unless_their_class_outlives_it),
        ON_ALL(child_follows_its_parents_owner),
        ON_ALL(child_follows_its_parents_relevancy),
        ON_ALL(child_goes_with_its_parent),
        ON_ALL(driver_gets_neither_the_passengers_rpcs_nor_its_secrets),
        ON_ALL(passenger_outlives_the_car),
        ON_ALL(passenger_of_an_unseen_car_has_no_parent_until_the_car_appears),
        ON_DEDICATED(parents_cannot_form_a_ring_or_be_local),
        ON_DEDICATED(ancestors_are_limited_from_either_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

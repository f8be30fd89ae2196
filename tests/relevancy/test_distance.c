/* Relevancy by distance, and classes that a client keeps while they are out of sight. */
#include <math.h>

#include "base/random.h"
#include "support/pawns.h"

/* Just beyond the margin within which an actor may stay. */
#define BEYOND (SIGHT * 1.11F)

static bool is_seen(match *m, onrep_actor actor) {
    settle(m);
    return onrep_exists(m->clients[0], actor);
}

static match *match_with_a_camera(void **state, uint32_t axes, onrep_actor *camera) {
    match *m = match_start(
        state, &(match_desc){.schema = &pawn_schema, .clients = 1, .server.axes = axes});
    *camera = add_camera(m, m->peers[0], 0);
    return m;
}

static void actor_comes_and_goes_as_either_side_moves(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    onrep_actor actor = spawn_at(m, NEARBY_PAWN, BEYOND, 0, 0);
    assert_false(is_seen(m, actor));
    move_pawn(m, actor, SIGHT, 0, 0);
    assert_true(is_seen(m, actor));
    move_pawn(m, camera, SIGHT - BEYOND, 0, 0);
    assert_false(is_seen(m, actor));
    move_pawn(m, camera, 0, 0, 0);
    assert_true(is_seen(m, actor));
    move_pawn(m, actor, 5000, 0, 0);
    assert_false(is_seen(m, actor));
    const logged_event *last = last_event(m->clients[0], ONREP_EVENT_DESPAWN, actor);
    assert_int_equal(last->event.reason, ONREP_REASON_IRRELEVANT);
    assert_near(pawn_in(last)->position[0], SIGHT, 0.005);
}

static void axes_say_which_directions_count(void **state) {
    const uint32_t all_axes[] = {ONREP_AXES_XYZ, ONREP_AXES_XY, ONREP_AXES_XZ};
    for (size_t i = 0; i < ONREP_COUNT(all_axes); i++) {
        onrep_actor camera;
        match *m = match_with_a_camera(state, all_axes[i], &camera);
        assert_false(is_seen(m, spawn_at(m, NEARBY_PAWN, 500, 0, 0)));
        assert_int_equal(is_seen(m, spawn_at(m, NEARBY_PAWN, 0, 500, 0)),
                         all_axes[i] == ONREP_AXES_XZ);
        assert_int_equal(is_seen(m, spawn_at(m, NEARBY_PAWN, 0, 0, 500)),
                         all_axes[i] == ONREP_AXES_XY);
        assert_false(is_seen(m, spawn_at(m, NEARBY_PAWN, 80, 80, 80)));
    }
}

typedef struct token {
    float position[2];
} token;

static const onrep_field_desc token_fields[] = {
    ONREP_FIELD(token, position, ONREP_VEC2, .flags = ONREP_POSITION)};
static const onrep_class_desc token_classes[] = {
    ONREP_CLASS("token", ONREP_STATE(token, token_fields), .relevancy = ONREP_RELEVANT_NEARBY,
                .radius = 10),
};

static onrep_actor spawn_token(match *m, float x, float y) {
    return onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .state = &(token){{x, y}}));
}

static void flat_positions_work_on_any_axes(void **state) {
    for (uint32_t axes = ONREP_AXES_XYZ; axes <= ONREP_AXES_XZ; axes++) {
        match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(token_classes),
                                                    .clients = 1,
                                                    .server.axes = axes});
        assert_ok(onrep_set_viewpoint(m->server, m->peers[0], 0, spawn_token(m, 50, 50)));
        assert_true(is_seen(m, spawn_token(m, 57, 57)));
        assert_false(is_seen(m, spawn_token(m, 50, 62)));
        assert_false(is_seen(m, spawn_token(m, 62, 50)));
        assert_false(is_seen(m, spawn_token(m, NAN, INFINITY)));
    }
}

static void any_of_a_peers_viewpoints_will_do(void **state) {
    onrep_actor first;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &first);
    onrep_actor second = add_camera(m, m->peers[0], ONREP_MAX_VIEWPOINTS - 1);
    onrep_actor here = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    onrep_actor there = spawn_at(m, NEARBY_PAWN, 1000, 0, 0);
    assert_false(is_seen(m, there));
    move_pawn(m, second, 1000, 0, 0);
    assert_true(is_seen(m, there));
    assert_string_equal(story_of(m->clients[0], here), "spawn");

    assert_ok(onrep_set_viewpoint(m->server, m->peers[0], 0, 0));
    assert_false(is_seen(m, here));
    assert_true(is_seen(m, there));
    assert_ok(onrep_destroy(m->server, second));
    assert_false(is_seen(m, there));
}

static void actor_can_have_a_radius_of_its_own(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    onrep_actor tower = spawn_at(m, NEARBY_PAWN, 3000, 0, 0);
    onrep_actor mouse = spawn_at(m, NEARBY_PAWN, 20, 0, 0);
    settle(m);
    assert_ok(onrep_set_radius(m->server, tower, 3000));
    assert_ok(onrep_set_radius(m->server, mouse, 10));
    assert_true(is_seen(m, tower));
    assert_false(is_seen(m, mouse));
    assert_ok(onrep_set_radius(m->server, tower, 0));
    assert_ok(onrep_set_radius(m->server, mouse, 0));
    assert_false(is_seen(m, tower));
    assert_true(is_seen(m, mouse));
}

static void any_radius_that_is_accepted_works(void **state) {
    match *m = match_with_clients(state, 1);
    add_camera(m, m->peers[0], 0);
    onrep_actor actor = spawn_at(m, NEARBY_PAWN, 5000, 0, 0);
    assert_fails(m->server, onrep_set_radius(m->server, actor, 1e20), ONREP_ERROR_ARGUMENT);
    assert_contains(onrep_last_error(m->server)->message, "from 1e-09 to 1e+15, not 1e+20");
    assert_ok(onrep_set_radius(m->server, actor, 1e15));
    settle(m);
    assert_true(onrep_exists(m->clients[0], actor));
}

static void actor_that_trembles_at_the_edge_does_not_flicker(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    for (int distance = SIGHT - 2; distance <= SIGHT + 12; distance++) {
        onrep_actor actor = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
        for (int tick = 0; tick < 40; tick++) {
            match_step(m);
            move_pawn(m, actor, (float)distance + (tick % 2 ? 0.5F : -0.5F), 0, 0);
        }
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SPAWN, actor), 1);
    }
}

static void nearby_actor_in_a_group_needs_both(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    onrep_actor actor = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    assert_ok(onrep_set_group(m->server, actor, 3));
    assert_false(is_seen(m, actor));
    assert_ok(onrep_join_group(m->server, m->peers[0], 3));
    assert_true(is_seen(m, actor));
    move_pawn(m, actor, BEYOND, 0, 0);
    assert_false(is_seen(m, actor));
}

static void child_is_as_near_as_its_parent_and_an_owner_sees_its_own_at_any_distance(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    onrep_actor parent = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    onrep_actor child = spawn_at(m, NEARBY_PAWN, 900, 0, 0);
    assert_ok(onrep_set_parent(m->server, child, parent));
    assert_true(is_seen(m, child));
    move_pawn(m, parent, 900, 0, 0);
    move_pawn(m, child, 0, 0, 0);
    assert_false(is_seen(m, child));
    assert_ok(onrep_set_owner(m->server, parent, m->peers[0]));
    assert_true(is_seen(m, child));
}

static void synced_waits_for_what_a_viewpoint_set_on_joining_sees(void **state) {
    match *m = match_with_clients(state, 0);
    onrep_actor actor = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    onrep_world *client = match_add_client(m, NULL);
    while (count_events(m->server, ONREP_EVENT_PEER_JOINED, 0) < (m->host ? 2U : 1U)) {
        assert_ok(onrep_simulator_advance(m->simulator, 0.001, NULL));
        assert_ok(onrep_dispatch(m->server));
        assert_ok(onrep_dispatch(client));
    }
    add_camera(m, last_event(m->server, ONREP_EVENT_PEER_JOINED, 0)->event.peer, 0);
    assert_true(is_seen(m, actor));
    assert_string_equal(story_of(client, 0), "joined spawn synced");
}

static double distance_between(match *m, onrep_actor one, onrep_actor other) {
    double squares = 0;
    for (int axis = 0; axis < 3; axis++)
        squares += pow(read_pawn(m->server, one)->position[axis] -
                           read_pawn(m->server, other)->position[axis],
                       2);
    return sqrt(squares);
}

static void wandering_crowd_is_relevant_within_the_radius_and_never_far_beyond(void **state) {
    enum { PEERS = 3, CROWD = 80 };
    match *m = match_with_clients(state, PEERS);
    onrep_actor crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) crowd[i] = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    for (size_t i = 0; i < PEERS; i++)
        assert_ok(onrep_set_viewpoint(m->server, m->peers[i], 0, crowd[i]));
    uint64_t seed = 1;
    for (int tick = 0; tick < 300; tick++) {
        for (size_t i = 0; i < CROWD; i++)
            write_pawn(m->server, crowd[i])->position[onr_random(&seed) % 3] +=
                (float)(onr_random_share(&seed) * 30 - 15);
        match_step(m);
        for (size_t i = 0; i < (size_t)CROWD * PEERS; i++) {
            double distance = distance_between(m, crowd[i / PEERS], crowd[i % PEERS]);
            bool is_relevant = onrep_is_relevant(m->server, crowd[i / PEERS], m->peers[i % PEERS]);
            assert_true(is_relevant ? distance <= BEYOND : distance > SIGHT);
        }
    }
    settle(m);
    for (size_t i = 0; i < (size_t)CROWD * PEERS; i++)
        assert_int_equal(onrep_exists(m->clients[i % PEERS], crowd[i / PEERS]),
                         onrep_is_relevant(m->server, crowd[i / PEERS], m->peers[i % PEERS]));
}

static void kept_actor_leaves_and_returns_with_its_handle_and_current_state(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    onrep_world *client = m->clients[0];
    onrep_actor actor = spawn_at(m, KEPT_PAWN, 0, 0, 0);
    settle(m);
    const pawn *kept = read_pawn(client, actor);
    write_pawn(m->server, actor)->score = 1;
    match_step(m);
    move_pawn(m, camera, 1000, 0, 0);
    write_pawn(m->server, actor)->score = 2;
    assert_true(is_seen(m, actor));
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    settle(m);
    assert_int_equal(kept->score, 1);
    assert_false(onrep_is_relevant(client, actor, m->peers[0]));
    assert_false(only_event(client, ONREP_EVENT_RELEVANCY, actor)->event.flags &
                 ONREP_EVENT_IS_RELEVANT);

    move_pawn(m, camera, 0, 0, 0);
    settle(m);
    const logged_event *back = nth_event(client, ONREP_EVENT_RELEVANCY, actor, 1);
    assert_true(back->event.flags & ONREP_EVENT_IS_RELEVANT);
    assert_int_equal(pawn_in(back)->score, 2);
    assert_true(onrep_is_relevant(client, actor, m->peers[0]));
    assert_ptr_equal(read_pawn(client, actor), kept);
    assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, actor), 1);
    assert_int_equal(count_on_reps(client, actor, PAWN_SCORE), 2);
    assert_int_equal(count_rpcs(client, actor, SHOUT), 0);
}

static void kept_actor_that_is_destroyed_out_of_sight_despawns_as_it_was_last_seen(void **state) {
    onrep_actor camera;
    match *m = match_with_a_camera(state, ONREP_AXES_XYZ, &camera);
    onrep_actor actor = spawn_at(m, KEPT_PAWN, 0, 0, 0);
    settle(m);
    move_pawn(m, camera, 1000, 0, 0);
    settle(m);
    write_pawn(m->server, actor)->score = 2;
    assert_ok(onrep_destroy(m->server, actor));
    assert_false(is_seen(m, actor));
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor))->score, 0);
}

static void kept_actor_that_is_lost_with_its_ownership_is_simulated(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, KEPT_PAWN, m->peers[0]);
    settle(m);
    assert_ok(onrep_set_owner(m->server, actor, 0));
    assert_true(is_seen(m, actor));
    assert_false(onrep_is_mine(m->clients[0], actor));
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_ROLE, actor)->role,
                     ONREP_ROLE_SIMULATED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(actor_comes_and_goes_as_either_side_moves),
        ON_DEDICATED(axes_say_which_directions_count),
        ON_DEDICATED(flat_positions_work_on_any_axes),
        ON_BOTH(any_of_a_peers_viewpoints_will_do),
        ON_BOTH(actor_can_have_a_radius_of_its_own),
        ON_DEDICATED(any_radius_that_is_accepted_works),
        ON_DEDICATED(actor_that_trembles_at_the_edge_does_not_flicker),
        ON_BOTH(nearby_actor_in_a_group_needs_both),
        ON_BOTH(child_is_as_near_as_its_parent_and_an_owner_sees_its_own_at_any_distance),
        ON_BOTH(synced_waits_for_what_a_viewpoint_set_on_joining_sees),
        ON_ALL(wandering_crowd_is_relevant_within_the_radius_and_never_far_beyond),
        ON_ALL(kept_actor_leaves_and_returns_with_its_handle_and_current_state),
        ON_ALL(kept_actor_that_is_destroyed_out_of_sight_despawns_as_it_was_last_seen),
        ON_ALL(kept_actor_that_is_lost_with_its_ownership_is_simulated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

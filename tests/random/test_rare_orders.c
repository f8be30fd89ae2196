/* Rare orders of events that random matches have come upon, each as a story. */
#include "support/pawns.h"

static void rpcs_after_a_tear_off_in_its_tick_still_arrive(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor body = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    forget_events(m);
    assert_ok(onrep_tear_off(m->server, body));
    assert_ok(call_with(m->server, body, TELL, 0));
    assert_ok(call_with(m->server, body, SHOUT, 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 2);
    assert_int_equal(count_rpcs(m->server, body, TELL), 0);
}

static void multicast_reaches_a_peer_that_was_hidden_only_at_the_call(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor bell = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(onrep_set_override(m->server, bell, m->peers[0], ONREP_OVERRIDE_HIDE));
    assert_ok(call_with(m->server, bell, SHOUT, 0));
    assert_ok(onrep_set_override(m->server, bell, m->peers[0], ONREP_OVERRIDE_NONE));
    assert_ok(call_with(m->server, bell, SHOUT, 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 2);
}

static void kicked_peer_gets_an_earlier_multicast_on_a_new_actor(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor bell = spawn_owned(m, PAWN, 0);
    assert_ok(call_with(m->server, bell, SHOUT, 0));
    assert_ok(onrep_kick(m->server, m->peers[0], NULL));
    assert_ok(call_with(m->server, bell, SHOUT, 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 1);
}

static void passenger_outlives_both_its_owner_and_a_younger_parent(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor passenger = spawn_owned(m, DURABLE_PAWN, m->peers[0]);
    onrep_actor car = spawn_owned(m, PAWN, m->peers[0]);
    assert_ok(onrep_set_parent(m->server, passenger, car));
    assert_ok(onrep_kick(m->server, m->peers[0], NULL));
    settle(m);
    assert_false(onrep_exists(m->server, car));
    assert_true(onrep_exists(m->server, passenger));
    assert_int_equal(onrep_owner_of(m->server, passenger), 0);
}

static void new_child_is_seen_with_its_parent_from_beyond_the_radius(void **state) {
    match *m = match_with_clients(state, 1);
    add_camera(m, m->peers[0], 0);
    onrep_actor parent = spawn_at(m, NEARBY_PAWN, 0, 0, 0);
    settle(m);
    move_pawn(m, parent, SIGHT * 1.05F, 0, 0);
    settle(m);
    onrep_actor child = spawn_child(m, parent, 0);
    settle(m);
    assert_int_equal(onrep_exists(m->clients[0], child), onrep_exists(m->clients[0], parent));
}

static void guess_again(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_ON_REP || onrep_is_server(world)) return;
    if (event->index != PAWN_SCORE || event->flags & ONREP_EVENT_IS_PREDICTED) return;
    assert_ok(call_with(world, event->actor, ASK, 0));
    pawn *guess = onrep_predict(world, event->actor);
    if (guess) guess->score = 6;
}

static void torn_off_actor_keeps_no_guess_from_its_last_on_rep(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    assert_ok(onrep_tear_off(m->server, me));
    assert_ok(call_with(m->clients[0], me, ASK, 0));
    ((pawn *)must_exist(onrep_predict(m->clients[0], me)))->score = 5;
    m->on_event = guess_again;
    settle(m);
    assert_int_equal(onrep_role_of(m->clients[0], me), ONREP_ROLE_AUTHORITY);
    assert_int_equal(read_pawn(m->clients[0], me)->score, 0);
}

static void shout_when_ready(onrep_world *world, const onrep_event *event) {
    bool is_ready = event->type == ONREP_EVENT_PEER_READY && event->flags & ONREP_EVENT_IS_READY;
    if (!is_ready || !onrep_is_server(world)) return;
    assert_ok(call_with(world, onrep_next_actor(world, PAWN, 0), SHOUT, 0));
}

static void multicast_from_a_ready_event_reaches_that_peer(void **state) {
    match *m = match_with_clients(state, 1);
    spawn_owned(m, PAWN, 0);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    m->on_event = shout_when_ready;
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 1);
}

static void kick_the_caller(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC) assert_ok(onrep_kick(world, event->peer, NULL));
}

static void kick_stops_the_rpcs_of_a_peer_that_has_already_hung_up(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    for (int i = 0; i < 3; i++) assert_ok(call_with(m->clients[0], me, ASK, i));
    assert_ok(onrep_close(m->clients[0], NULL));
    for (int i = 0; i < 300; i++) assert_ok(onrep_simulator_advance(m->simulator, 0.02, NULL));
    m->on_event = kick_the_caller;
    settle(m);
    assert_int_equal(count_rpcs(m->server, me, ASK), 1);
}

static void late_owner_gets_a_torn_off_actor_as_its_owner(void **state) {
    match *m = match_with_clients(state, 1);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    onrep_actor body = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, body)->secret = 7;
    assert_ok(call_with(m->server, body, TELL, 0));
    assert_ok(onrep_tear_off(m->server, body));
    settle(m);
    assert_ok(onrep_set_owner(m->server, body, 0));
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 1);
    assert_int_equal(read_pawn(m->clients[0], body)->secret, 7);
}

static void whisper_to_a_new_actor(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC || event->index != ASK) return;
    onrep_actor fresh = spawn_owned(match_of(world), PAWN, event->peer);
    assert_ok(call_with(world, fresh, TELL_UNRELIABLY, 1));
    assert_ok(call_with(world, event->actor, TELL, 0));
}

static void unreliable_rpc_does_not_wait_for_an_unready_peer(void **state) {
    match *m = wired_match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    m->on_event = whisper_to_a_new_actor;
    assert_ok(call_with(m->clients[0], me, ASK, 0));
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 1);
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_dropped, 1);
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], 1);
}

static void
kept_actor_that_returns_only_to_die_as_its_peer_turns_unready_despawns_once(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor tower = spawn_owned(m, KEPT_PAWN, 0);
    assert_ok(onrep_set_override(m->server, tower, m->peers[0], ONREP_OVERRIDE_SHOW));
    settle(m);
    assert_ok(onrep_set_override(m->server, tower, m->peers[0], ONREP_OVERRIDE_HIDE));
    settle(m);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    assert_ok(onrep_simulator_advance(m->simulator, 3 * onrep_tick_seconds(m->server), NULL));
    assert_ok(onrep_set_override(m->server, tower, m->peers[0], ONREP_OVERRIDE_SHOW));
    assert_ok(onrep_destroy(m->server, tower));
    for (int i = 0; i < 2; i++) assert_true(onrep_next_tick(m->server));
    assert_ok(onrep_dispatch(m->server));
    while (onrep_next_tick(m->server)) continue;
    settle(m);
    assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_ONLINE);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_DESPAWN, tower), 1);
}

typedef struct doll {
    int32_t pose;
} doll;

static const onrep_field_desc doll_fields[] = {
    ONREP_FIELD(doll, pose, ONREP_I32, .flags = ONREP_OWNER_WRITTEN)};
static const onrep_rpc_desc doll_rpcs[] = {ONREP_RPC("wave", ONREP_RPC_SERVER)};
static const onrep_class_desc doll_classes[] = {
    ONREP_CLASS("doll", ONREP_STATE(doll, doll_fields), ONREP_RPCS(doll_rpcs))};

static void pose_doll(onrep_world *owner, onrep_actor actor, int32_t pose) {
    ((doll *)must_exist(onrep_write(owner, actor)))->pose = pose;
}

static int32_t pose_on_server(match *m, onrep_actor actor) {
    return ((const doll *)onrep_read(m->server, actor))->pose;
}

/* The first client owns it. */
static onrep_actor settled_doll(match *m) {
    onrep_actor own = onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    settle(m);
    return own;
}

/* The owner writes pose 1, which is held up on its way, and so many steps later pose 2. */
static void overtake_a_pose(match *m, onrep_actor own, uint32_t steps) {
    onrep_world *owner = m->clients[0];
    match_set_faults(m, owner, NULL, ONREP_DESC(onrep_faults, .delay = 0.5));
    pose_doll(owner, own, 1);
    assert_ok(onrep_call(owner, own, 0, NULL));
    match_steps(m, steps);
    match_mend(m);
    pose_doll(owner, own, 2);
}

/* A sample that was overtaken is the first that the server gets after it starts anew. */
static void owner_that_never_heard_of_losing_its_actor_still_writes_it(void **state) {
    for (uint32_t round = 0; round < 14; round++) {
        match *m =
            match_start(state, &(match_desc){.schema = ONREP_SCHEMA(doll_classes), .clients = 2});
        onrep_actor own = settled_doll(m);
        overtake_a_pose(m, own, 2);
        match_steps(m, 1 + round / 2);
        assert_ok(onrep_set_owner(m->server, own, m->peers[1]));
        /* It makes the server start anew, though no tick passes. */
        if (round % 2) assert_ok(onrep_move_owner(m->server, own));
        assert_ok(onrep_set_owner(m->server, own, m->peers[0]));
        match_run(m, 2);
        pose_doll(m->clients[0], own, 3);
        match_run(m, 2);
        assert_int_equal(pose_on_server(m, own), 3);
    }
}

static void write_that_waits_to_be_played_outlasts_a_change_of_owner_that_is_undone(void **state) {
    for (uint32_t wait = 1; wait < 8; wait++) {
        match *m =
            match_start(state, &(match_desc){.schema = ONREP_SCHEMA(doll_classes), .clients = 1});
        onrep_actor own = settled_doll(m);
        overtake_a_pose(m, own, 1);
        match_steps(m, wait);
        assert_ok(onrep_set_owner(m->server, own, 0));
        assert_ok(onrep_set_owner(m->server, own, m->peers[0]));
        match_run(m, 2);
        assert_int_equal(pose_on_server(m, own), 2);
    }
}

static void write_that_waits_to_be_played_ends_with_its_owners_turn(void **state) {
    for (uint32_t wait = 1; wait < 8; wait++) {
        match *m =
            match_start(state, &(match_desc){.schema = ONREP_SCHEMA(doll_classes), .clients = 1});
        onrep_actor own = settled_doll(m);
        pose_doll(m->clients[0], own, 1);
        match_steps(m, wait);
        assert_ok(onrep_set_owner(m->server, own, 0));
        pose_doll(m->server, own, 2);
        match_run(m, 1);
        assert_ok(onrep_set_owner(m->server, own, m->peers[0]));
        match_run(m, 1);
        assert_int_equal(pose_on_server(m, own), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(rpcs_after_a_tear_off_in_its_tick_still_arrive),
        ON_ALL(multicast_reaches_a_peer_that_was_hidden_only_at_the_call),
        ON_ALL(kicked_peer_gets_an_earlier_multicast_on_a_new_actor),
        ON_ALL(passenger_outlives_both_its_owner_and_a_younger_parent),
        ON_ALL(new_child_is_seen_with_its_parent_from_beyond_the_radius),
        ON_ALL(torn_off_actor_keeps_no_guess_from_its_last_on_rep),
        ON_ALL(multicast_from_a_ready_event_reaches_that_peer),
        ON_ALL(kick_stops_the_rpcs_of_a_peer_that_has_already_hung_up),
        ON_ALL(late_owner_gets_a_torn_off_actor_as_its_owner),
        ON_BOTH(kept_actor_that_returns_only_to_die_as_its_peer_turns_unready_despawns_once),
        ON_ALL(unreliable_rpc_does_not_wait_for_an_unready_peer),
        ON_BOTH(owner_that_never_heard_of_losing_its_actor_still_writes_it),
        ON_BOTH(write_that_waits_to_be_played_outlasts_a_change_of_owner_that_is_undone),
        ON_BOTH(write_that_waits_to_be_played_ends_with_its_owners_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* onrep_explain names the first thing that keeps an actor or a field from a peer. */
#include <math.h>

#include "support/pawns.h"

enum { HALL = 7 };

static const char *why(const match *m, onrep_actor actor, uint32_t field) {
    return must_exist((void *)onrep_explain(m->server, actor, field, m->peers[0]));
}

static const char *why_actor(const match *m, onrep_actor actor) {
    return why(m, actor, ONREP_NO_INDEX);
}

static const char *why_on_client(const match *m, onrep_actor actor, uint32_t field) {
    return must_exist((void *)onrep_explain(m->clients[0], actor, field, m->peers[0]));
}

static void follows_a_spawn_and_a_write_to_the_peer(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_contains(why_actor(m, actor), "not yet, the actor is sent when this tick ends");
    assert_contains(why_on_client(m, actor, ONREP_NO_INDEX), "ask the server");
    settle(m);
    assert_string_equal(why_actor(m, actor), "class \"pawn\": yes. The actor is relevant to all.");

    write_pawn(m->server, actor)->life = 5;
    assert_contains(why(m, actor, PAWN_LIFE), "not yet, it is sent when this tick ends");
    match_deafen(m, NULL);
    match_steps(m, 10);
    assert_contains(why(m, actor, PAWN_LIFE), "has to acknowledge");
    match_mend(m);
    settle(m);
    assert_string_equal(why(m, actor, PAWN_LIFE),
                        "class \"pawn\", field \"life\": yes, the peer has the latest value.");
    assert_contains(why_on_client(m, actor, PAWN_LIFE), "yes, as of the server's tick");
    assert_contains(why(m, actor, PAWN_POSITION), "steps of 0.01. It gives no OnRep");
    assert_contains(why(m, actor, PAWN_TARGET), "reads null");
}

static void names_the_rule_of_relevancy(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor private = spawn_owned(m, PRIVATE_PAWN, m->peers[1]);
    onrep_actor child = spawn_child(m, private, 0);
    onrep_actor room = spawn_owned(m, ROOM_PAWN, 0);
    settle(m);
    assert_contains(why_actor(m, private), "no, it is not relevant. The actor is relevant to its "
                                           "owner alone, and has another.");
    assert_contains(why(m, child, PAWN_LIFE), "follows its parent, of class \"private_pawn\"");
    assert_contains(why_actor(m, room), "is in none");
    assert_ok(onrep_set_group(m->server, room, HALL));
    assert_contains(why_actor(m, room), "is in group 7, and the peer is not");
    assert_ok(onrep_join_group(m->server, m->peers[0], HALL));
    assert_ok(onrep_set_owner(m->server, private, m->peers[0]));
    settle(m);
    assert_contains(why_actor(m, room), "yes. The actor is in group 7, as the peer is.");
    assert_contains(why_actor(m, private), "yes. The actor is the peer's own.");
    assert_ok(onrep_set_override(m->server, room, m->peers[0], ONREP_OVERRIDE_HIDE));
    assert_contains(why_actor(m, room), "hidden from the peer by onrep_set_override. The peer "
                                        "loses sight of it when this tick ends.");
}

static void gives_the_distance_or_the_missing_viewpoint(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_at(m, KEPT_PAWN, 30, 40, 0);
    settle(m);
    assert_contains(why_actor(m, actor), "the peer has no viewpoint");
    add_camera(m, m->peers[0], 0);
    settle(m);
    assert_contains(why_actor(m, actor), "yes. The actor is about 50 from");
    move_pawn(m, actor, 300, 400, 0);
    settle(m);
    assert_contains(why_actor(m, actor), "about 500 from the peer's nearest viewpoint, and its "
                                         "radius is 100. The peer keeps it");
    assert_contains(why_on_client(m, actor, PAWN_LIFE), "is not relevant, and is kept");
}

static void names_the_condition_on_both_sides(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_contains(why(m, actor, PAWN_SECRET), "no, the field is ONREP_COND_OWNER_ONLY");
    assert_contains(why_on_client(m, actor, PAWN_SECRET), "no, the field is ONREP_COND_OWNER_ONLY");
    assert_ok(onrep_set_owner(m->server, actor, m->peers[0]));
    assert_contains(why(m, actor, PAWN_SECRET), "not yet");
    settle(m);
    assert_contains(why(m, actor, PAWN_SECRET), "yes");
}

static void finds_the_fault_in_a_write(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    pawn *kept = write_pawn(m->server, actor);
    kept->life = MOST_LIFE + 1;
    kept->position[0] = NAN;
    settle(m);
    kept->score = 3;
    assert_contains(why(m, actor, PAWN_SCORE), "no, it was written without onrep_write");
    assert_contains(why(m, actor, PAWN_LIFE), "no, its value is out of range");
    assert_contains(why(m, actor, PAWN_POSITION), "not finite, so the peer gets the last good one");
    ((pawn *)read_pawn(m->clients[0], actor))->score = 4;
    assert_contains(why_on_client(m, actor, PAWN_SCORE), "this client has overwritten it");
}

static void tells_a_prediction_from_the_servers_value(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    assert_ok(call_with(m->clients[0], actor, ASK, 0));
    ((pawn *)must_exist(onrep_predict(m->clients[0], actor)))->score = 1;
    assert_ok(onrep_dispatch(m->clients[0]));
    assert_contains(why_on_client(m, actor, PAWN_SCORE), "shows a predicted write");
    settle(m);
    assert_contains(why_on_client(m, actor, PAWN_SCORE), "yes");
}

static void names_readiness_and_the_level(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    assert_contains(why_actor(m, actor), "the peer is not ready");
    assert_contains(why_on_client(m, actor, ONREP_NO_INDEX), "this client is not ready");

    const onrep_level_desc *level =
        ONREP_DESC(onrep_level_desc, .name = "cave", .placement_count = 1,
                   .placements = ONREP_DESC(onrep_placement_desc, .class_id = PAWN, .key = 1));
    assert_ok(onrep_set_ready(m->clients[0], 1));
    assert_ok(onrep_load_level(m->server, level));
    settle(m);
    assert_contains(why_actor(m, actor), "level is not the server's, \"cave\"");
    assert_ok(onrep_load_level(m->clients[0], level));
    settle(m);
    onrep_actor door = onrep_find_placed(m->server, 1);
    assert_contains(why_actor(m, door), "has it from the level");
    assert_contains(why(m, door, PAWN_LIFE), "yes");
}

static void says_when_a_spawn_waits_for_the_budget(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor last = 0;
    assert_ok(onrep_set_budget(m->server, m->peers[0], 2000));
    for (int i = 0; i < 5000; i++) last = spawn_at(m, PAWN, (float)i, 1, 2);
    match_steps(m, 5);
    assert_contains(why_actor(m, last), "waits for room in the peer's budget");
}

static void explains_what_never_travels_and_stale_handles(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_contains(why_actor(m, spawn_local(m->server, PAWN)), "ONREP_SPAWN_LOCAL");
    assert_contains(why_actor(m, 0), "the handle is null");
    assert_contains(onrep_explain(m->server, actor, PAWN_LIFE, m->host),
                    m->host ? "only with ONREP_NOTIFY_AUTHORITY" : "the peer has left");
    assert_null(onrep_explain(m->server, actor, 99, m->peers[0]));
    assert_last_error(m->server, ONREP_ERROR_ARGUMENT);
    assert_null(onrep_explain(NULL, actor, 0, 0));
    assert_ok(onrep_tear_off(m->server, actor));
    assert_contains(why_actor(m, actor), "torn off");
    assert_ok(onrep_destroy(m->server, actor));
    assert_contains(why_actor(m, actor), "it was destroyed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(follows_a_spawn_and_a_write_to_the_peer),
        ON_BOTH(names_the_rule_of_relevancy),
        ON_DEDICATED(gives_the_distance_or_the_missing_viewpoint),
        ON_ALL(names_the_condition_on_both_sides),
        ON_DEDICATED(finds_the_fault_in_a_write),
        ON_DEDICATED(tells_a_prediction_from_the_servers_value),
        ON_DEDICATED(names_readiness_and_the_level),
        ON_DEDICATED(says_when_a_spawn_waits_for_the_budget),
        ON_BOTH(explains_what_never_travels_and_stale_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A client stands in for an actor that it expects the server to spawn. */
#include "motion/rig.h"
#include "support/work.h"

static onrep_actor pawn;
static uint32_t most_bolts;

static void count_bolts(onrep_world *world, const onrep_event *event) {
    (void)event;
    assert_between(count_actors(world, BOLT), 0, most_bolts);
}

static rig *start(void **state, rig_desc desc, uint32_t most) {
    rig *r = rig_start(state, desc);
    pawn = rig_spawn(r, PAWN, r->player);
    most_bolts = most;
    r->player->on_event = count_bolts;
    forget_events(r->match);
    return r;
}

static onrep_actor predict_bolt(onrep_world *world) {
    mover bolt = {.orientation = {0, 0, 0, 1}, .velocity = {(float)SPEED}};
    return onrep_predict_spawn(world, BOLT, ONREP_DESC(onrep_spawn_desc, .state = &bolt));
}

/* The server will spawn `bolts`. */
static onrep_actor fire(onrep_world *world, uint8_t bolts) {
    assert_ok(onrep_call(world, pawn, FIRE, &(shot){bolts}));
    return predict_bolt(world);
}

static uint32_t end_of(const onrep_world *world, onrep_actor stand_in) {
    return only_event(world, ONREP_EVENT_DESPAWN, stand_in)->event.reason;
}

static onrep_actor replacement_of(const onrep_world *world, onrep_actor stand_in) {
    for (size_t n = 0;; n++) {
        const onrep_event *spawn = &nth_event(world, ONREP_EVENT_SPAWN, 0, n)->event;
        if (spawn->replaced == stand_in) return spawn->actor;
    }
}

static void confirmed_stand_in_is_replaced_and_there_are_never_two(void **state) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        rig *r = start(state, (rig_desc){.line = &bad_network, .seed = seed}, 1);
        onrep_world *world = r->player->world;
        onrep_actor stand_in = fire(world, 1);
        for (int frame = 0; frame < 120; frame++) {
            assert_int_equal(count_actors(world, BOLT), 1);
            rig_frame(r, r->player);
        }
        assert_int_equal(end_of(world, stand_in), ONREP_REASON_REPLACED);
        assert_int_equal(replacement_of(world, stand_in),
                         onrep_next_actor(r->server->world, BOLT, 0));
    }
}

static void unconfirmed_stand_in_is_removed(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, 1);
    onrep_actor stand_in = fire(r->player->world, 0);
    rig_run(r, 0.14);
    assert_true(onrep_exists(r->player->world, stand_in));
    rig_run(r, 0.5);
    assert_int_equal(end_of(r->player->world, stand_in), ONREP_REASON_UNCONFIRMED);
}

static void each_call_answers_its_own_stand_ins(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, 4);
    onrep_world *world = r->player->world;
    onrep_actor missed = fire(world, 0);
    onrep_actor first = fire(world, 2);
    onrep_actor second = predict_bolt(world);
    onrep_actor surplus = predict_bolt(world);
    rig_run(r, 1);
    onrep_actor real = onrep_next_actor(r->server->world, BOLT, 0);
    assert_int_equal(end_of(world, missed), ONREP_REASON_UNCONFIRMED);
    assert_int_equal(replacement_of(world, first), real);
    assert_int_equal(replacement_of(world, second), onrep_next_actor(r->server->world, BOLT, real));
    assert_int_equal(end_of(world, surplus), ONREP_REASON_UNCONFIRMED);
}

static void another_players_bolt_replaces_nothing(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line, .has_other = true}, 2);
    onrep_actor others_pawn = rig_spawn(r, PAWN, r->other);
    assert_ok(onrep_call(r->other->world, others_pawn, FIRE, &(shot){1}));
    rig_run(r, 0.05);
    onrep_actor stand_in = fire(r->player->world, 0);
    rig_run(r, 1);
    assert_int_equal(end_of(r->player->world, stand_in), ONREP_REASON_UNCONFIRMED);
    assert_int_equal(count_actors(r->player->world, BOLT), 1);
}

static void stand_in_is_replaced_however_many_spawns_wait(void **state) {
    rig *r =
        start(state, (rig_desc){.line = &steady_line, .server.send_bytes_per_second = 8000}, 1);
    for (int i = 0; i < 3000; i++) onrep_spawn(r->server->world, STONE, NULL);
    onrep_actor stand_in = fire(r->player->world, 1);
    rig_run(r, 10);
    assert_int_equal(end_of(r->player->world, stand_in), ONREP_REASON_REPLACED);
}

static void follow_replacement(onrep_world *world, const onrep_event *event) {
    if (event->replaced) seat_of(world)->trail.actor = event->actor;
}

static void view_passes_to_the_replacement_with_no_jump(void **state) {
    rig *r = start(state, (rig_desc){.line = &jittery_line}, 1);
    r->player->on_event = follow_replacement;
    onrep_actor stand_in = fire(r->player->world, 1);
    rig_run(r, 0.1);
    watch(r->player, stand_in);
    rig_run(r, 3);
    assert_true(r->player->trail.x > 2.5 * SPEED);
    assert_between(r->player->trail.slowest, -SPEED / 2, SPEED);
    assert_between(r->player->trail.fastest, 0.9 * SPEED, 1.1 * SPEED);

    /* Nothing is left of the stand-in's own history. */
    onrep_actor bolt = r->player->trail.actor;
    assert_ok(onrep_tear_off(r->server->world, bolt));
    rig_run(r, 4);
    assert_near(drawn_x(r->player->world, bolt), x_of(r->player->world, bolt), 0.006);
}

static void stand_in_that_the_game_destroyed_is_not_replaced(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, 1);
    assert_ok(onrep_destroy(r->player->world, fire(r->player->world, 1)));
    rig_run(r, 1);
    onrep_actor real = onrep_next_actor(r->server->world, BOLT, 0);
    assert_int_equal(only_event(r->player->world, ONREP_EVENT_SPAWN, real)->event.replaced, 0);
}

static void stand_in_ends_with_its_pawn_or_its_connection(void **state) {
    for (int closes = 0; closes < 2; closes++) {
        rig *r = start(state, (rig_desc){.line = &steady_line}, 1);
        onrep_actor stand_in = fire(r->player->world, 1);
        assert_ok(closes ? onrep_kick(r->server->world, r->player->peer, NULL)
                         : onrep_destroy(r->server->world, pawn));
        rig_run(r, 2);
        assert_int_equal(end_of(r->player->world, stand_in), ONREP_REASON_UNCONFIRMED);
    }
}

static void authority_has_no_stand_in_but_the_actor_itself(void **state) {
    rig *r = start(state, (rig_desc){0}, 1);
    assert_int_equal(fire(r->player->world, 1), 0);
    assert_last_error(r->player->world, ONREP_ERROR_ROLE);
    rig_frame(r, r->player);
    assert_int_equal(count_actors(r->player->world, BOLT), 1);
}

static void stand_in_needs_a_call_and_a_class_that_allows_it(void **state) {
    rig *r = start(state, (rig_desc){0}, 0);
    onrep_world *world = r->player->world;
    assert_int_equal(predict_bolt(world), 0);
    assert_last_error(world, ONREP_ERROR_STATE);
    assert_ok(onrep_call(world, pawn, FIRE, &(shot){0}));
    assert_int_equal(onrep_predict_spawn(world, RUNNER, NULL), 0);
    assert_contains(onrep_last_error(world)->message, "lacks ONREP_PREDICTED_SPAWN");
    assert_int_equal(onrep_predict_spawn(world, 99, NULL), 0);
    assert_int_equal(onrep_predict_spawn(world, BOLT, &(onrep_spawn_desc){.size = 1}), 0);
    assert_int_equal(onrep_predict_spawn(NULL, BOLT, NULL), 0);
    rig_run(r, 1);
}

static void each_spawn_finds_its_stand_in_among_many_in_a_step(void **state) {
    enum { CALLS = 50, BOLTS = 4, ALL = CALLS * BOLTS };
    rig *r = start(state, (rig_desc){.line = &lossy_line}, ALL);
    onrep_world *world = r->player->world;
    onrep_actor stand_ins[ALL];
    for (size_t i = 0; i < ALL; i++)
        stand_ins[i] = i % BOLTS == 0 ? fire(world, BOLTS) : predict_bolt(world);
    r->player->on_event = NULL;
    take_work(world);
    rig_run(r, 2);
    assert_between(take_work(world), ALL, 2 * ALL);
    onrep_actor real = 0;
    for (size_t i = 0; i < ALL; i++) {
        real = onrep_next_actor(r->server->world, BOLT, real);
        assert_int_equal(replacement_of(world, stand_ins[i]), real);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EACH_CLIENT(confirmed_stand_in_is_replaced_and_there_are_never_two),
        AS_EACH_CLIENT(unconfirmed_stand_in_is_removed),
        AS_CLIENT(each_call_answers_its_own_stand_ins),
        AS_CLIENT(each_spawn_finds_its_stand_in_among_many_in_a_step),
        AS_CLIENT(another_players_bolt_replaces_nothing),
        AS_CLIENT(stand_in_is_replaced_however_many_spawns_wait),
        AS_EACH_CLIENT(view_passes_to_the_replacement_with_no_jump),
        AS_CLIENT(stand_in_that_the_game_destroyed_is_not_replaced),
        AS_CLIENT(stand_in_ends_with_its_pawn_or_its_connection),
        AS_HOST(authority_has_no_stand_in_but_the_actor_itself),
        AS_SINGLE_PLAYER(authority_has_no_stand_in_but_the_actor_itself),
        AS_CLIENT(stand_in_needs_a_call_and_a_class_that_allows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

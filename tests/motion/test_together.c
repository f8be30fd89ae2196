/* A client predicts several actors at once, and replays them together. */
#include <math.h>

#include "motion/yard.h"

/* How far apart two actors were drawn on the player's machine. */
static struct {
    onrep_actor rider, carrier;
    double least, most;
} gap;

static void measure_gap(onrep_world *world) {
    double now = drawn_body(world, gap.rider)->x - drawn_body(world, gap.carrier)->x;
    gap.least = fmin(gap.least, now);
    gap.most = fmax(gap.most, now);
}

static void watch_gap(rig *r, onrep_actor rider, onrep_actor carrier) {
    gap.rider = rider;
    gap.carrier = carrier;
    gap.least = INFINITY;
    gap.most = -INFINITY;
    r->player->on_frame = measure_gap;
}

static void rider_stays_in_its_car_through_a_correction(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(yard_tick_rates); i++) {
        rig *r = yard_start(state, &jittery_line, yard_tick_rates[i], 0);
        onrep_world *server = r->server->world;
        onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
        onrep_actor car = yard_spawn(r, CAR, NULL, (body){.x = 2});
        rig_run(r, 2);
        edit_body(server, walker)->ride = car;
        assert_ok(onrep_set_owner(server, car, r->player->peer));
        the_yard.pressed.speed = 10;
        rig_run(r, 3);

        watch_gap(r, walker, car);
        assert_int_equal(corrections_in(r, 3), 0);
        edit_body(server, car)->x += 1.234F;
        assert_int_equal(corrections_in(r, 3), 1);
        assert_between(gap.least, -0.02, 0.02);
        assert_between(gap.most, -0.02, 0.02);
        assert_true(drawn_body(r->player->world, walker)->x > 80);
    }
}

/* Each trailer follows the one before it, which gives another result in another order. The client
 * hears of them last to first, and the server's handles are out of the order of their age. */
static void both_sides_step_in_the_same_order(void **state) {
    rig *r = yard_start(state, &jittery_line, 30, 0);
    onrep_world *server = r->server->world;
    onrep_actor train[4];
    onrep_actor scrap = yard_spawn(r, CAR, NULL, (body){0});
    train[0] = yard_spawn(r, CAR, NULL, (body){0});
    assert_ok(onrep_destroy(server, scrap));
    rig_run(r, 2);
    for (size_t i = 1; i < ONREP_COUNT(train); i++)
        train[i] = yard_spawn(r, CAR, NULL, (body){.ride = train[i - 1]});
    for (size_t i = 0; i < ONREP_COUNT(train); i++)
        assert_ok(onrep_set_override(server, train[i], r->player->peer, ONREP_OVERRIDE_HIDE));
    rig_run(r, 1);
    for (size_t i = ONREP_COUNT(train); i-- > 0; rig_run(r, 0.5))
        assert_ok(onrep_set_owner(server, train[i], r->player->peer));
    the_yard.pressed.speed = 7;
    rig_run(r, 2);
    assert_int_equal(corrections_in(r, 3), 0);
    assert_true(body_of(r->player->world, train[3])->x > 20);
}

/* Returns the corrections while a walker stands on a lift that turns round several times. */
static uint64_t ride_lift(rig *r, uint32_t class_id) {
    onrep_actor lift = yard_spawn(r, class_id, NULL, (body){.speed = LIFT_SPEED});
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){.ride = lift});
    rig_run(r, 1);
    assert_ok(onrep_set_predicted(r->player->world, lift, 1));
    rig_run(r, 4);
    watch_gap(r, walker, lift);
    return corrections_in(r, 12);
}

static void walker_does_not_slide_on_a_lift_that_it_predicts(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(yard_tick_rates); i++) {
        uint32_t flags = i == 1 ? ONREP_WORLD_TIMELINE : 0;
        rig *r = yard_start(state, &lossy_line, yard_tick_rates[i], flags);
        assert_between(ride_lift(r, LIFT), 0, 4);
        assert_between(gap.most - gap.least, 0, 0.03);
    }
}

static void lift_with_few_updates_is_predicted_as_well(void **state) {
    rig *r = yard_start(state, &lossy_line, 30, 0);
    assert_between(ride_lift(r, SLOW_LIFT), 0, 4);
    assert_between(gap.most - gap.least, 0, 0.03);

    edit_body(r->server->world, gap.carrier)->speed = 0;
    rig_run(r, 2);
    assert_near(body_of(r->player->world, gap.carrier)->x,
                body_of(r->server->world, gap.carrier)->x, 0.011);
    assert_near(body_of(r->player->world, gap.rider)->x, body_of(r->server->world, gap.rider)->x,
                0);
}

static void added_actor_follows_the_server_again_once_it_is_let_go(void **state) {
    for (int loses_walker = 0; loses_walker < 2; loses_walker++) {
        rig *r = yard_start(state, &steady_line, 30, 0);
        onrep_world *client = r->player->world;
        onrep_actor lift = yard_spawn(r, LIFT, NULL, (body){.speed = 1});
        onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
        rig_run(r, 1);
        assert_false(onrep_is_moved_here(client, lift));
        assert_ok(onrep_set_predicted(client, lift, 1));
        rig_run(r, 1);
        assert_true(onrep_is_moved_here(client, lift));
        assert_between(body_of(client, lift)->x - body_of(r->server->world, lift)->x, 0.05, 0.3);

        if (loses_walker) assert_ok(onrep_destroy(r->server->world, walker));
        if (!loses_walker) assert_ok(onrep_set_predicted(client, lift, 0));
        rig_run(r, 1);
        assert_false(onrep_is_moved_here(client, lift));
        assert_between(body_of(client, lift)->x - body_of(r->server->world, lift)->x, -0.2, -0.05);
        assert_int_equal(onrep_get_world_stats(client)->warnings, 0);
    }
}

static void step_can_set_a_predicted_reference(void **state) {
    rig *r = yard_start(state, &jittery_line, 30, 0);
    onrep_world *client = r->player->world;
    onrep_actor car = yard_spawn(r, CAR, r->player, (body){.x = 5});
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
    rig_run(r, 2);
    the_yard.pressed.mounts = 1;
    rig_tick(r, r->player);
    assert_int_equal(body_of(client, walker)->ride, car);
    assert_int_equal(body_of(r->server->world, walker)->ride, 0);
    the_yard.pressed.mounts = 0;
    assert_int_equal(corrections_in(r, 1), 0);
    assert_int_equal(body_of(r->server->world, walker)->ride, car);

    assert_ok(onrep_destroy(r->server->world, car));
    assert_between(corrections_in(r, 1), 0, 1);
    assert_int_equal(body_of(client, walker)->ride, 0);
}

static void predicted_reference_is_null_while_its_target_is_hidden(void **state) {
    rig *r = yard_start(state, &jittery_line, 30, 0);
    onrep_world *server = r->server->world;
    onrep_actor lift = yard_spawn(r, LIFT, NULL, (body){0});
    assert_ok(onrep_set_override(server, lift, r->player->peer, ONREP_OVERRIDE_HIDE));
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){.ride = lift});
    the_yard.pressed.speed = 1;
    rig_run(r, 1);
    assert_int_equal(corrections_in(r, 2), 0);
    assert_int_equal(body_of(r->player->world, walker)->ride, 0);

    assert_ok(onrep_set_override(server, lift, r->player->peer, ONREP_OVERRIDE_SHOW));
    assert_int_equal(corrections_in(r, 1), 1);
    assert_int_equal(body_of(r->player->world, walker)->ride, lift);
}

static void error_within_a_fields_tolerance_is_left_alone(void **state) {
    rig *r = yard_start(state, &jittery_line, 30, 0);
    onrep_world *server = r->server->world;
    onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){0});
    assert_ok(onrep_set_tolerance(r->player->world, WALKER, X_FIELD, 0.05));
    assert_ok(onrep_set_tolerance(r->player->world, WALKER, HEADING_FIELD, 0.1));
    assert_ok(onrep_set_tolerance(r->player->world, WALKER, FUEL_FIELD, 2));
    rig_run(r, 2);
    *edit_body(server, walker) = (body){.x = 0.05F, .heading = -0.09F, .fuel = -2};
    assert_int_equal(corrections_in(r, 1), 0);
    assert_near(body_of(r->player->world, walker)->x, 0, 0);

    edit_body(server, walker)->x = 0.06F;
    assert_int_equal(corrections_in(r, 1), 1);
    assert_int_equal(body_of(r->player->world, walker)->fuel, -2);
    edit_body(server, walker)->heading = 0.02F;
    assert_int_equal(corrections_in(r, 1), 1);
    edit_body(server, walker)->fuel = 1;
    assert_int_equal(corrections_in(r, 1), 1);
    edit_body(server, walker)->speed = 0.001F;
    assert_int_equal(corrections_in(r, 1), 1);
}

/* The player's events of one tick, a letter each; a capital for one that is not a replay. */
static char story[2048];
static size_t story_length;
static uint64_t replayed_tick;

static void note_event(onrep_world *world, const onrep_event *event) {
    if (onrep_is_server(world)) return;
    bool is_replay = event->flags & ONREP_EVENT_IS_REPLAY;
    const char *letters = event->type == ONREP_EVENT_STEP      ? "Ss"
                          : event->type == ONREP_EVENT_PHYSICS ? "Pp"
                                                               : "?r";
    assert_true(story_length + 1 < sizeof story);
    story[story_length++] = letters[is_replay];
    story[story_length] = '\0';
    if (event->type == ONREP_EVENT_PHYSICS && is_replay)
        assert_int_equal(event->tick, ++replayed_tick);
    if (event->type == ONREP_EVENT_RESTORE) replayed_tick = event->tick;
}

static void replay_goes_tick_by_tick_and_tells_only_a_game_that_asks(void **state) {
    for (int asks = 0; asks < 2; asks++) {
        rig *r = yard_start(state, &steady_line, 30, asks ? ONREP_WORLD_PHYSICS : 0);
        onrep_actor car = yard_spawn(r, CAR, r->player, (body){0});
        yard_spawn(r, WALKER, r->player, (body){.ride = car});
        rig_run(r, 2);
        story_length = 0;
        the_yard.spy = note_event;
        edit_body(r->server->world, car)->x = 1;
        assert_int_equal(corrections_in(r, 1), 1);
        assert_non_null(strstr(story, asks ? "SSPrsspsspssp" : "SSssssssss"));
        assert_non_null(strstr(story, asks ? "sspsspSSPSSP" : "ssSSSS"));
        assert_int_equal(strspn(story, "Ss") == story_length, !asks);
    }
}

static void skater_pushes_pucks_through_an_engine(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(yard_tick_rates); i++) {
        rig *r = yard_start(state, &jittery_line, yard_tick_rates[i], ONREP_WORLD_PHYSICS);
        onrep_actor skater = yard_spawn(r, SKATER, r->player, (body){0});
        onrep_actor first = yard_spawn(r, PUCK, NULL, (body){.x = 2});
        onrep_actor second = yard_spawn(r, PUCK, NULL, (body){.x = 4});
        rig_run(r, 1);
        assert_ok(onrep_set_predicted(r->player->world, first, 1));
        assert_ok(onrep_set_predicted(r->player->world, second, 1));
        rig_run(r, 2);
        watch_gap(r, first, skater);
        the_yard.pressed.speed = 2.7F;
        assert_int_equal(corrections_in(r, 3), 0);

        yard_shove(r->server->world, skater, 0.503F);
        assert_int_equal(corrections_in(r, 2), 1);
        assert_between(gap.least, PUCK_WIDTH - 0.02, PUCK_WIDTH);
        assert_true(body_of(r->player->world, second)->x > 15);
        assert_int_equal(onrep_get_world_stats(r->player->world)->warnings, 0);
    }
}

static void body_may_move_after_the_steps_and_a_replay_then_warns_once(void **state) {
    rig *r = yard_start(state, &jittery_line, 30, 0);
    onrep_actor skater = yard_spawn(r, SKATER, r->player, (body){0});
    the_yard.moves_late = true;
    rig_run(r, 1);
    the_yard.pressed.speed = 2.7F;
    assert_int_equal(corrections_in(r, 3), 0);
    assert_true(body_of(r->server->world, skater)->x > 7);
    assert_int_equal(count_warnings(r->player->world, ONREP_ERROR_STATE), 0);

    yard_shove(r->server->world, skater, 1);
    rig_run(r, 2);
    assert_int_equal(count_warnings(r->player->world, ONREP_ERROR_STATE), 1);
}

static size_t roll(size_t count) {
    return (size_t)((rig_random() + 1) / 2 * (double)count) % count;
}

static void disturb(rig *r, onrep_actor *actor, onrep_actor other) {
    onrep_world *server = r->server->world;
    onrep_world *client = r->player->world;
    const onrep_faults *lines[] = {&lossy_line, &bad_network, &lossy_line, &dead_line};
    size_t mishap = roll(10);
    if (mishap < 2 && onrep_exists(client, *actor))
        assert_ok(onrep_set_predicted(client, *actor, roll(3) > 0));
    if (mishap == 2) assert_ok(onrep_set_owner(server, *actor, roll(2) ? r->player->peer : 0));
    if (mishap == 3) edit_body(server, *actor)->x += (float)rig_random();
    if (mishap == 4 && onrep_class_of(server, *actor) == WALKER)
        edit_body(server, *actor)->ride = other;
    if (mishap == 5) the_yard.pressed.speed = roll(2) ? 5 * (float)rig_random() : 0;
    if (mishap == 6) stall(roll(2) ? r->player : r->server, (1 + rig_random()) / 4);
    if (mishap == 7) rig_set_line(r, lines[roll(4)], lines[roll(4)]);
    if (mishap == 8)
        assert_ok(onrep_set_override(server, *actor, r->player->peer, (uint32_t)roll(3)));
    if (mishap < 9) return;
    assert_ok(onrep_destroy(server, *actor));
    *actor = yard_spawn(r, (uint32_t)roll(WALKER + 1), r->player, (body){.speed = LIFT_SPEED});
}

static void all_agree_again_after_any_disturbances(void **state) {
    for (uint32_t tick_rate = 20; tick_rate < 140; tick_rate += 10) {
        rig *r =
            yard_start(state, &lossy_line, tick_rate, tick_rate % 20 ? ONREP_WORLD_TIMELINE : 0);
        onrep_actor actors[6];
        for (size_t i = 0; i < ONREP_COUNT(actors); i++)
            actors[i] = yard_spawn(r, i % (WALKER + 1), r->player, (body){.speed = LIFT_SPEED});
        for (int round = 0; round < 200; round++) {
            disturb(r, &actors[roll(ONREP_COUNT(actors))], actors[roll(ONREP_COUNT(actors))]);
            rig_run(r, (1 + rig_random()) / 10);
        }
        rig_set_line(r, &jittery_line, &jittery_line);
        the_yard.pressed.speed = 0;
        rig_run(r, 3);
        for (size_t i = 0; i < ONREP_COUNT(actors); i++) {
            edit_body(r->server->world, actors[i])->speed = 0;
            assert_ok(onrep_set_override(r->server->world, actors[i], r->player->peer, 0));
        }
        rig_run(r, 6);
        assert_int_equal(corrections_in(r, 1), 0);
        for (size_t i = 0; i < ONREP_COUNT(actors); i++) {
            float x = body_of(r->server->world, actors[i])->x;
            assert_near(body_of(r->player->world, actors[i])->x, x, 0.0101);
            assert_near(drawn_body(r->player->world, actors[i])->x, x, 0.0101);
        }
        assert_int_equal(onrep_get_world_stats(r->player->world)->warnings, 0);
    }
}

static void lift_is_predicted_among_many_under_a_short_budget(void **state) {
    rig *r = yard_start(state, &lossy_line, 30, 0);
    for (int i = 0; i < 300; i++)
        yard_spawn(r, LIFT, NULL, (body){.speed = 3 + (float)rig_random()});
    rig_run(r, 2);
    assert_ok(onrep_set_budget(r->server->world, r->player->peer, 4000));
    assert_between(ride_lift(r, LIFT), 0, 6);
    assert_between(gap.most - gap.least, 0, 0.03);
    assert_true(onrep_get_world_stats(r->server->world)->updates_deferred > 30000);
}

static void jump_at_physics(onrep_world *world, const onrep_event *event) {
    onrep_actor skater = onrep_next_actor(world, SKATER, 0);
    if (event->type != ONREP_EVENT_PHYSICS || body_of(world, skater)->x < 3) return;
    yard_shove(world, skater, -103);
    assert_ok(onrep_teleport(world, skater));
}

static void physics_can_teleport_a_predicted_actor(void **state) {
    rig *r = yard_start(state, &jittery_line, 30, ONREP_WORLD_PHYSICS);
    onrep_actor skater = yard_spawn(r, SKATER, r->player, (body){0});
    rig_run(r, 2);
    the_yard.spy = jump_at_physics;
    the_yard.pressed.speed = 6;
    for (int frame = 0; frame < 90; frame++) {
        rig_frame(r, r->player);
        assert_true(fabsf(drawn_body(r->player->world, skater)->x + 45) > 40);
    }
    assert_true(body_of(r->server->world, skater)->x < -90);
}

static void misuse_is_refused_with_its_cause(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_world *client = r->player->world;
    onrep_actor runner = rig_spawn(r, RUNNER, NULL);
    assert_int_equal(onrep_set_predicted(client, runner, 1), ONREP_ERROR_ARGUMENT);
    assert_non_null(strstr(onrep_last_error(client)->message, "no field with ONREP_PREDICTED"));
    assert_int_not_equal(onrep_set_predicted(client, runner + 1, 1), ONREP_OK);
    assert_int_equal(onrep_set_predicted(NULL, runner, 1), ONREP_ERROR_ARGUMENT);
    assert_false(onrep_is_moved_here(NULL, runner) || onrep_is_moved_here(client, 0));
    assert_true(onrep_is_moved_here(r->server->world, runner));

    assert_int_equal(onrep_set_tolerance(client, PAWN, 0, NAN), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_tolerance(client, PAWN, 0, -1), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_tolerance(client, PAWN, 3, 1), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_tolerance(client, STONE + 1, 0, 1), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_tolerance(client, PAWN, 2, 1), ONREP_ERROR_ARGUMENT);
    assert_non_null(strstr(onrep_last_error(client)->message, "\"life\": it is not ONREP_PRED"));
}

/* The pool hides most allocations, so this is at its sharpest with ONREP_NO_POOL. */
static void each_allocation_can_fail(void **state) {
    for (uint64_t request = 1, failures = 1; failures; request++) {
        rig *r = yard_start(state, NULL, 10, 0);
        onrep_world *client = r->player->world;
        onrep_actor lift = yard_spawn(r, LIFT, NULL, (body){.speed = 1});
        rig_run(r, 0.3);
        counting_allocator *counter = allocator_of(client);
        counter->fail_at = counter->requests + request;
        onrep_actor walker = yard_spawn(r, WALKER, r->player, (body){.ride = lift});
        onrep_set_predicted(client, lift, 1);
        onrep_set_tolerance(client, LIFT, X_FIELD, 0.01);
        rig_run(r, 1);
        failures = counter->failures;
        counter->fail_at = 0;
        edit_body(r->server->world, lift)->speed = 0;
        rig_run(r, 1);
        if (onrep_world_status(client) != ONREP_STATUS_ONLINE) continue;
        assert_near(body_of(client, walker)->x, body_of(r->server->world, walker)->x, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(rider_stays_in_its_car_through_a_correction),
        AS_CLIENT(both_sides_step_in_the_same_order),
        AS_CLIENT(walker_does_not_slide_on_a_lift_that_it_predicts),
        AS_CLIENT(lift_with_few_updates_is_predicted_as_well),
        AS_CLIENT(added_actor_follows_the_server_again_once_it_is_let_go),
        AS_CLIENT(step_can_set_a_predicted_reference),
        AS_CLIENT(predicted_reference_is_null_while_its_target_is_hidden),
        AS_CLIENT(error_within_a_fields_tolerance_is_left_alone),
        AS_CLIENT(replay_goes_tick_by_tick_and_tells_only_a_game_that_asks),
        AS_GUEST(skater_pushes_pucks_through_an_engine),
        AS_CLIENT(body_may_move_after_the_steps_and_a_replay_then_warns_once),
        AS_CLIENT(all_agree_again_after_any_disturbances),
        AS_CLIENT(lift_is_predicted_among_many_under_a_short_budget),
        AS_CLIENT(physics_can_teleport_a_predicted_actor),
        AS_CLIENT(misuse_is_refused_with_its_cause),
        AS_CLIENT(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

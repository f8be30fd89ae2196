/* The server reads an actor as a peer saw it when that peer acted. */
#include <math.h>

#include "motion/rig.h"

enum { MEMORY = 256 };

static struct {
    onrep_actor target;
    double heading;
    mover drawn[MEMORY]; /* by the number of the input, or of the strike */
    uint32_t last_number, strikes_made, strikes_judged;
    double rewinds, misses, refusals;
} the;

static void run_and_turn(onrep_world *world) {
    the.heading += sin((double)onrep_current_tick(world) / 20) * 3 * onrep_tick_seconds(world);
    mover *target = edit(world, the.target);
    target->velocity[0] = (float)(SPEED * cos(the.heading));
    target->velocity[1] = (float)(SPEED * sin(the.heading));
}

static void take_aim(onrep_world *world) {
    if (onrep_is_server(world)) run_and_turn(world);
    the.drawn[(seat_of(world)->input.number + 1) % MEMORY] = *view_of(world, the.target);
}

static void judge(onrep_world *world, onrep_peer peer, const mover *drawn) {
    const mover *rewound = onrep_rewind(world, the.target, peer);
    if (!rewound) {
        assert_last_error(world, ONREP_ERROR_LIMIT);
        the.refusals++;
        return;
    }
    the.rewinds++;
    the.misses += hypot((double)rewound->position[0] - drawn->position[0],
                        (double)rewound->position[1] - drawn->position[1]) > 0.03;
    assert_int_equal(rewound->life, state_of(world, the.target)->life);
}

static void judge_input(onrep_world *world, const onrep_event *event) {
    uint32_t number = ((const controls *)event->data)->number;
    if (number > the.last_number) judge(world, event->peer, &the.drawn[number % MEMORY]);
    the.last_number = number;
}

static rig *start(void **state, rig_desc desc, uint32_t target_class) {
    rig *r = rig_start(state, desc);
    memset(&the, 0, sizeof the);
    the.target = rig_spawn(r, target_class, NULL);
    r->server->on_tick = run_and_turn;
    r->player->on_tick = take_aim;
    rig_spawn(r, PAWN, r->player);
    return r;
}

static void assert_hits(void) {
    assert_true(the.rewinds > 0 && the.refusals == 0);
    assert_between(the.misses / the.rewinds, 0, 0.01);
}

static void step_sees_the_target_as_it_was_drawn_at_its_input(void **state) {
    static const struct {
        uint32_t tick_rate;
        double hz;
    } cases[] = {{30, 60}, {30, 37}, {60, 144}, {20, 60}, {128, 60}, {60, 45}};
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        rig *r = start(state,
                       (rig_desc){.line = &lossy_line,
                                  .seed = i,
                                  .hz = cases[i].hz,
                                  .server.tick_rate = cases[i].tick_rate},
                       RUNNER);
        r->server->on_step = judge_input;
        edit(r->server->world, the.target)->life = 5;
        rig_run(r, 30);
        assert_hits();
    }
}

static void class_with_a_lower_rate_is_rewound_between_its_updates(void **state) {
    static const uint32_t rates[] = {30, 25};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r =
            start(state, (rig_desc){.line = &jittery_line, .server.tick_rate = rates[i]}, PLODDER);
        r->server->on_step = judge_input;
        rig_run(r, 20);
        assert_hits();
    }
}

static void strike_between_ticks(onrep_world *world) {
    if (rig_random() < 0.5) return;
    the.drawn[the.strikes_made++ % MEMORY] = *view_of(world, the.target);
    assert_ok(onrep_call(world, onrep_next_actor(world, PAWN, 0), STRIKE, NULL));
}

static void judge_strike(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC)
        judge(world, event->peer, &the.drawn[the.strikes_judged++ % MEMORY]);
}

static void timed_rpc_sees_the_target_as_it_was_drawn_at_its_call(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line, .server.max_rewind = 0.9}, RUNNER);
    r->player->on_tick = NULL;
    r->server->on_tick = run_and_turn;
    r->player->on_frame = strike_between_ticks;
    r->server->on_event = judge_strike;
    rig_run(r, 30);
    assert_hits();
}

static void rewind_past_the_limit_is_refused(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line, .server.max_rewind = 0.4}, RUNNER);
    r->server->on_step = judge_input;
    rig_run(r, 2);
    assert_hits();

    onrep_faults slow = {.size = sizeof slow, .delay = 0.2};
    rig_set_line(r, &slow, &slow);
    rig_run(r, 5);
    the.rewinds = 0;
    rig_run(r, 2);
    assert_true(the.rewinds == 0 && the.refusals > 50);
    assert_contains(onrep_last_error(r->server->world)->message, "max_rewind of 0.4");
}

static void rewind_leaves_the_actor_as_it_is(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    rig_spawn(r, PAWN, r->player);
    onrep_actor runner = rig_spawn_running(r, RUNNER);
    double x = x_of(r->server->world, runner);
    const mover *rewound = onrep_rewind(r->server->world, runner, r->player->peer);
    assert_non_null(rewound);
    assert_between((x - rewound->position[0]) / SPEED, 0.15, 0.3);
    assert_near(x_of(r->server->world, runner), x, 0);
}

static void rewind_does_not_glide_across_a_teleport(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    rig_spawn(r, PAWN, r->player);
    onrep_actor runner = rig_spawn(r, RUNNER, NULL);
    edit(r->server->world, runner)->position[0] = 100;
    assert_ok(onrep_teleport(r->server->world, runner));
    int ticks_before = 0;
    for (int tick = 0; tick < 30; tick++) {
        rig_tick(r, r->server);
        const mover *rewound = onrep_rewind(r->server->world, runner, r->player->peer);
        assert_near(remainder(rewound->position[0], 100), 0, 0.01);
        ticks_before += rewound->position[0] < 50;
    }
    assert_between(ticks_before, 5, 12);
}

static void peers_own_pawn_and_a_new_actor_are_not_rewound(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_world *server = r->server->world;
    r->player->input.push = 1;
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    onrep_actor born = onrep_spawn(server, RUNNER, NULL);
    edit(server, born)->position[0] = 7;
    for (int tick = 0; tick < 3; tick++) {
        const mover *rewound = onrep_rewind(server, pawn, r->player->peer);
        assert_near(rewound->position[0], x_of(server, pawn), 0);
        rewound = onrep_rewind(server, born, r->player->peer);
        assert_near(rewound->position[0], 7, 0.001);
        rig_tick(r, r->server);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EVERYONE(step_sees_the_target_as_it_was_drawn_at_its_input),
        AS_CLIENT(class_with_a_lower_rate_is_rewound_between_its_updates),
        AS_HOST(class_with_a_lower_rate_is_rewound_between_its_updates),
        AS_EVERYONE(timed_rpc_sees_the_target_as_it_was_drawn_at_its_call),
        AS_EACH_CLIENT(rewind_past_the_limit_is_refused),
        AS_CLIENT(rewind_leaves_the_actor_as_it_is),
        AS_CLIENT(rewind_does_not_glide_across_a_teleport),
        AS_EVERYONE(peers_own_pawn_and_a_new_actor_are_not_rewound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a server does with an owner's samples: judging, teleports, moves, calls and handovers. */
#include <math.h>

#include "motion/rig.h"

#define FAR 10.0F

static const uint32_t tick_rates[] = {30, 60, 128};

static struct {
    onrep_actor held;
    double judged, marked, calls;
    double least_lead, most_lead; /* of the state that a call found, over the caller's */
    bool marks_jumps, is_strict;
    float x_at_call;
} the;

static bool is_on_timeline;

static void note_sample(onrep_world *world, const onrep_event *write) {
    const mover *next = write->data;
    the.judged++;
    the.marked += (write->flags & ONREP_EVENT_IS_TELEPORT) != 0;
    assert_near(remainderf(next->position[1], FAR), 0, 0.001);
    if (the.marks_jumps &&
        fabsf(next->position[1] - state_of(world, write->actor)->position[1]) > 1)
        assert_ok(onrep_teleport(world, write->actor));
}

static int32_t judge(onrep_world *world, const onrep_event *write) {
    note_sample(world, write);
    if (((const mover *)write->data)->position[1] >= 0) return 1;
    if (the.is_strict) assert_ok(onrep_move_owner(world, write->actor));
    return 0;
}

static void strike(onrep_world *world, const onrep_event *call) {
    const mover *found = state_of(world, call->actor);
    double lead = (double)found->position[0] - ((const mover *)call->data)->position[0];
    the.least_lead = fmin(the.least_lead, lead);
    the.most_lead = fmax(the.most_lead, lead);
    the.calls++;
    assert_true(found->position[1] >= 0);
}

static void note_call(onrep_world *world, const onrep_event *call) {
    the.x_at_call = state_of(world, call->actor)->position[0];
}

#define PLACE(...)                                                                                 \
    ONREP_FIELD(mover, position, ONREP_VEC2, .min = -5000, .max = 5000, .step = 0.001, __VA_ARGS__)
static const onrep_field_desc fields[] = {PLACE(.flags = ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN)};
static const onrep_field_desc unechoed_fields[] = {
    PLACE(.flags = ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN, .condition = ONREP_COND_SKIP_OWNER)};
static const onrep_field_desc arguments[] = {PLACE(.flags = 0)};
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("strike", ONREP_RPC_SERVER, ONREP_ARGS(mover, arguments), .handler = strike),
    ONREP_RPC("moved", ONREP_RPC_CLIENT, .handler = note_call)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("sword", ONREP_STATE(mover, fields), ONREP_RPCS(rpcs), .validate_write = judge),
    ONREP_CLASS("glove", ONREP_STATE(mover, unechoed_fields), ONREP_RPCS(rpcs),
                .validate_write = judge)};
enum { SWORD, GLOVE };
enum { SWORD_STRIKE, SWORD_MOVED };

/* A machine that polls runs no handler by itself. */
static void hear(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC) rpcs[event->index].handler(world, event);
}

static rig *start(void **state, rig_desc desc, uint32_t class_id) {
    memset(&the, 0, sizeof the);
    desc.schema = ONREP_SCHEMA(classes);
    desc.has_other = true;
    desc.hz = 90;
    desc.client.flags = is_on_timeline ? ONREP_WORLD_TIMELINE : 0;
    rig *r = rig_start(state, desc);
    r->match->on_event = hear;
    the.held = rig_spawn(r, class_id, r->player);
    return r;
}

static void swing(onrep_world *world) {
    if (onrep_is_mine(world, the.held)) edit(world, the.held)->position[0] += (float)(SPEED / 90);
}

static void run_and_see_no_glide(rig *r, double seconds) {
    for (double end = r->now + seconds; r->now < end;) {
        rig_frame(r, r->other);
        assert_near(remainderf(view_of(r->other->world, the.held)->position[1], FAR), 0, 0.001);
        assert_near(remainderf(state_of(r->server->world, the.held)->position[1], FAR), 0, 0.001);
    }
}

static void jump_about(rig *r, bool owner_marks) {
    r->player->on_frame = swing;
    for (int jump = 1; jump <= 12; jump++) {
        edit(r->player->world, the.held)->position[1] += FAR;
        if (owner_marks) assert_ok(onrep_teleport(r->player->world, the.held));
        if (jump % 3 == 0)
            assert_ok(onrep_call(r->player->world, the.held, SWORD_STRIKE, &(mover){0}));
        run_and_see_no_glide(r, 0.7 + rig_random() / 10);
    }
    run_and_see_no_glide(r, 1);
    assert_near(view_of(r->other->world, the.held)->position[1], 12 * FAR, 0.001);
}

static void nothing_glides_across_a_teleport_that_the_validator_marks(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(
            state, (rig_desc){.line = &lossy_line, .seed = i, .server.tick_rate = tick_rates[i]},
            SWORD);
        the.marks_jumps = true;
        jump_about(r, false);
        assert_true(the.judged > 200 && the.marked == 0);
    }
}

static void nothing_glides_across_a_teleport_that_the_owner_marks(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(
            state, (rig_desc){.line = &lossy_line, .seed = i, .server.tick_rate = tick_rates[i]},
            SWORD);
        jump_about(r, true);
        assert_near(the.marked, r->player == r->server ? 0 : 12, 0);
    }
}

static void refused_sample_leaves_no_trace(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, SWORD);
    r->player->on_frame = swing;
    for (int frame = 0; frame < 900; frame++) {
        edit(r->player->world, the.held)->position[1] = rig_random() < -0.5 ? -FAR : 0;
        if (frame % 7 == 0)
            assert_ok(onrep_call(r->player->world, the.held, SWORD_STRIKE, &(mover){0}));
        rig_frame(r, r->player);
        assert_near(state_of(r->server->world, the.held)->position[1], 0, 0);
        assert_near(view_of(r->other->world, the.held)->position[1], 0, 0);
    }
    assert_true(the.calls > 100 && count_warnings(r->server->world, ONREP_ERROR_REFUSED) > 50);
    assert_between(x_of(r->player->world, the.held) - x_of(r->server->world, the.held), 0,
                   SPEED / 2);
}

static void server_moves_an_owner_that_keeps_writing(void **state) {
    for (uint32_t i = 0; i < 2 * ONREP_COUNT(tick_rates); i++) {
        rig *r =
            start(state,
                  (rig_desc){.line = &lossy_line, .seed = i, .server.tick_rate = tick_rates[i / 2]},
                  i % 2);
        onrep_world *server = r->server->world;
        r->player->on_frame = swing;
        for (int move = 1; move <= 6; move++) {
            rig_run(r, 0.2);
            *edit(server, the.held) =
                (mover){.position = {-100.0F * (float)move, FAR * (float)move}};
            assert_ok(onrep_move_owner(server, the.held));
            assert_ok(onrep_call(server, the.held, SWORD_MOVED, NULL));
            for (double end = r->now + 1; r->now < end;) {
                run_and_see_no_glide(r, 0.001);
                assert_near(state_of(server, the.held)->position[1], FAR * (float)move, 0.001);
            }
            assert_between(the.x_at_call + 100.0 * move, -0.001, is_on_timeline ? SPEED / 2 : 0.2);
            assert_near(state_of(r->player->world, the.held)->position[1], FAR * (float)move,
                        0.001);
            assert_between(x_of(server, the.held) + 100 * move, 1, SPEED * 1.1);
        }
        assert_int_equal(count_events(r->player->world, ONREP_EVENT_WARNING, 0), 0);
    }
}

static void owner_is_moved_as_it_gets_the_actor(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, GLOVE);
    onrep_world *server = r->server->world;
    for (int round = 1; round <= 20; round++) {
        const seat *next = round % 2 ? r->other : r->player;
        if (round % 4 == 0) the.held = onrep_spawn(server, GLOVE, NULL);
        assert_ok(onrep_set_owner(server, the.held, next->peer));
        edit(server, the.held)->position[0] = (float)round;
        assert_ok(onrep_move_owner(server, the.held));
        rig_run(r, 1.5);
        assert_near(x_of(next->world, the.held), round, 0.001);
        edit(next->world, the.held)->position[0] += 0.5F;
        rig_run(r, 1);
        assert_near(x_of(server, the.held), round + 0.5, 0.001);
    }
}

static void validator_puts_an_owner_back(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, SWORD);
    the.is_strict = true;
    edit(r->player->world, the.held)->position[1] = FAR;
    assert_ok(onrep_teleport(r->player->world, the.held));
    rig_run(r, 1);
    edit(r->player->world, the.held)->position[1] = -FAR;
    rig_run(r, 1);
    assert_near(state_of(r->player->world, the.held)->position[1], FAR, 0.001);
    assert_int_equal(count_warnings(r->server->world, ONREP_ERROR_REFUSED), 1);
}

static void swing_and_strike(onrep_world *world) {
    swing(world);
    if (rig_random() > 0.7)
        assert_ok(onrep_call(world, the.held, SWORD_STRIKE, state_of(world, the.held)));
}

static void call_finds_its_callers_writes_and_the_others_see_no_jolt(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(
            state, (rig_desc){.line = &jittery_line, .seed = i, .server.tick_rate = tick_rates[i]},
            SWORD);
        r->player->on_frame = swing_and_strike;
        rig_run(r, 3);
        watch(r->other, the.held);
        while (r->now < 20) {
            double x = x_of(r->server->world, the.held);
            rig_frame(r, r->server);
            assert_true(x_of(r->server->world, the.held) >= x);
        }
        assert_true(the.calls > 150);
        assert_between(r->other->trail.uneven_frames / r->other->trail.frames, 0, 0.02);
        assert_between(the.least_lead, -0.001, 0);
    }
}

static void call_finds_the_very_pose_unless_it_is_late(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, SWORD);
    r->player->on_frame = swing_and_strike;
    rig_run(r, 5);
    assert_true(the.calls > 50);
    assert_between(the.most_lead, 0, 0.001);
}

static void call_finds_its_callers_writes_on_a_bad_line(void **state) {
    rig *r = start(state, (rig_desc){.line = &bad_network}, GLOVE);
    r->player->on_frame = swing_and_strike;
    for (int outage = 0; outage < 5; outage++) {
        rig_run(r, 3);
        rig_set_line(r, outage % 2 ? &dead_line : &bad_network,
                     outage % 2 ? &bad_network : &dead_line);
        rig_run(r, 1);
        rig_set_line(r, &bad_network, &bad_network);
    }
    assert_true(the.calls > 150);
    assert_between(the.least_lead, -0.001, 0);
}

static void last_call_finds_its_writes_and_comes_before_the_leave(void **state) {
    for (int closes_first = 0; closes_first < 2; closes_first++) {
        rig *r = start(state, (rig_desc){0}, SWORD);
        edit(r->player->world, the.held)->position[0] = 3;
        assert_ok(onrep_call(r->player->world, the.held, SWORD_STRIKE,
                             state_of(r->player->world, the.held)));
        if (!closes_first) rig_frame(r, r->player);
        assert_ok(onrep_close(r->player->world, NULL));
        rig_run(r, 2);
        assert_near(the.calls, 1, 0);
        assert_between(the.least_lead, -0.001, 0);
        assert_int_equal(count_events(r->server->world, ONREP_EVENT_PEER_LEFT, 0), 1);
    }
}

static const onrep_faults long_line = {.size = sizeof long_line, .delay = 0.2, .loss = 0.05};

/* Among the first so many of the two clients and the host. Returns how far the host drew it go. */
static double pass_round(rig *r, size_t owners, size_t passes, double tenure) {
    seat *seats[] = {r->player, r->other, r->server};
    for (size_t k = 0; k < ONREP_COUNT(seats); k++) seats[k]->on_frame = swing;
    rig_run(r, 2);
    double furthest[ONREP_COUNT(seats)] = {0};
    for (size_t pass = 1; pass <= passes; pass++) {
        assert_ok(onrep_set_owner(r->server->world, the.held, seats[pass % owners]->peer));
        for (double end = r->now + (pass < passes ? tenure : 2.5); r->now < end;
             rig_frame(r, r->server)) {
            for (size_t k = 0; k < ONREP_COUNT(seats); k++) {
                double x = drawn_x(seats[k]->world, the.held);
                assert_between(furthest[k] - x, -INFINITY, 0.02);
                furthest[k] = fmax(furthest[k], x);
            }
        }
    }
    /* No view is left far ahead. */
    for (size_t k = 0; k < ONREP_COUNT(seats); k++)
        assert_near(furthest[k], x_of(r->server->world, the.held), SPEED * 0.6);
    return furthest[2];
}

static void handover_of_a_moving_prop_never_runs_backwards(void **state) {
    for (uint32_t i = 0; i < 4 * ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state,
                       (rig_desc){.line = i & 2 ? &long_line : &lossy_line,
                                  .seed = i,
                                  .server.tick_rate = tick_rates[i / 4]},
                       i % 2);
        assert_true(pass_round(r, 3, 9, 2.5) > 15 * SPEED);
    }
}

static void prop_that_keeps_changing_hands_never_runs_backwards(void **state) {
    static const double tenures[] = {0.05, 0.11, 0.26, 0.7};
    for (uint32_t i = 0; i < 12 * ONREP_COUNT(tenures); i++) {
        double tenure = tenures[i / 12];
        rig *r = start(state,
                       (rig_desc){.line = tenure > 0.5 ? &long_line : &lossy_line,
                                  .seed = i,
                                  .server.tick_rate = tick_rates[i % 3]},
                       i / 3 % 2);
        assert_true(pass_round(r, 2 + i / 6 % 2, (size_t)(6 / tenure), tenure) > 3.5 * SPEED);
    }
}

static void owner_that_is_back_at_once_brings_no_old_sample(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(
            state, (rig_desc){.line = &steady_line, .seed = i, .server.tick_rate = tick_rates[i]},
            SWORD);
        onrep_world *server = r->server->world;
        r->player->on_frame = swing;
        for (int turn = 1; turn <= 6; turn++) {
            assert_ok(onrep_set_owner(server, the.held, 0));
            rig_run(r, 1);
            assert_ok(onrep_set_owner(server, the.held, r->player->peer));
            rig_run(r, 0.22); /* its samples arrive, and do not yet rest on acknowledged ones */
            assert_ok(onrep_set_owner(server, the.held, 0));
            edit(server, the.held)->position[1] = FAR * (float)turn;
            rig_run(r, 0.04);
            assert_ok(onrep_set_owner(server, the.held, r->player->peer));
            double x = x_of(server, the.held);
            for (double end = r->now + 1; r->now < end; rig_frame(r, r->server))
                assert_near(state_of(server, the.held)->position[1], FAR * (float)turn, 0.001);
            assert_true(x_of(server, the.held) > x + SPEED / 2);
        }
    }
}

static void old_owners_view_settles_where_a_dropped_prop_lies(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, SWORD);
    r->player->on_frame = swing;
    rig_run(r, 2);
    watch(r->player, the.held);
    assert_ok(onrep_set_owner(r->server->world, the.held, 0));
    rig_run(r, 6);
    assert_near(drawn_x(r->player->world, the.held), x_of(r->server->world, the.held), 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EACH_CLIENT(nothing_glides_across_a_teleport_that_the_validator_marks),
        AS_EACH_CLIENT(nothing_glides_across_a_teleport_that_the_owner_marks),
        AS_HOST(nothing_glides_across_a_teleport_that_the_owner_marks),
        AS_EACH_CLIENT(refused_sample_leaves_no_trace),
        AS_EACH_CLIENT(server_moves_an_owner_that_keeps_writing),
        AS_HOST(server_moves_an_owner_that_keeps_writing),
        AS_CLIENT(owner_is_moved_as_it_gets_the_actor),
        AS_EACH_CLIENT(validator_puts_an_owner_back),
        AS_EACH_CLIENT(call_finds_its_callers_writes_and_the_others_see_no_jolt),
        AS_CLIENT(call_finds_the_very_pose_unless_it_is_late),
        AS_EACH_CLIENT(call_finds_its_callers_writes_on_a_bad_line),
        AS_EACH_CLIENT(last_call_finds_its_writes_and_comes_before_the_leave),
        AS_GUEST(handover_of_a_moving_prop_never_runs_backwards),
        AS_GUEST(prop_that_keeps_changing_hands_never_runs_backwards),
        AS_CLIENT(owner_that_is_back_at_once_brings_no_old_sample),
        AS_CLIENT(old_owners_view_settles_where_a_dropped_prop_lies),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    is_on_timeline = true;
    return failures + cmocka_run_group_tests_name("on a timeline", tests, NULL, NULL);
}

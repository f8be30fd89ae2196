/* Views and rewinds at every rate, on a short budget, and without extrapolation. */
#include <math.h>

#include "motion/rig.h"

enum { TARGET, GUN };
enum { CROWD = 200 };

static struct {
    onrep_actor target, gun, crowd[CROWD];
    uint32_t crowd_count;
    double shots, misses;
    double wall;
} the;

static void shoot(onrep_world *world, const onrep_event *call) {
    const mover *drawn = call->data, *rewound = onrep_rewind(world, the.target, call->peer);
    the.shots++;
    the.misses += !rewound || hypotf(rewound->position[0] - drawn->position[0],
                                     rewound->position[1] - drawn->position[1]) > 0.05F;
}

static rig *start(void **state, rig_desc desc, double update_rate, uint32_t flags) {
    /* Exact, so that rounding does not show at the highest rates. */
    static const onrep_field_desc exact[] = {ONREP_FIELD(mover, position, ONREP_VEC2, .min = -2000,
                                                         .max = 2000, .step = 0.0001,
                                                         .flags = ONREP_INTERPOLATE)};
    static const onrep_field_desc arguments[] = {ONREP_FIELD(mover, position, ONREP_VEC2)};
    const onrep_rpc_desc rpcs[] = {
        ONREP_RPC("shoot", ONREP_RPC_SERVER, ONREP_ARGS(mover, arguments),
                  .flags = ONREP_TIMED | ONREP_UNRELIABLE, .handler = shoot)};
    const onrep_class_desc classes[] = {ONREP_CLASS("target", ONREP_STATE(mover, exact),
                                                    .update_rate = update_rate, .flags = flags),
                                        ONREP_CLASS("gun", ONREP_RPCS(rpcs))};
    memset(&the, 0, sizeof the);
    the.wall = INFINITY;
    desc.schema = ONREP_SCHEMA(classes);
    desc.client.flags = desc.seed % 4 >= 2 ? ONREP_WORLD_TIMELINE : 0;
    rig *r = rig_start(state, desc);
    the.target = onrep_spawn(r->server->world, TARGET, NULL);
    the.gun = rig_spawn(r, GUN, r->player);
    return r;
}

static void run_straight(onrep_world *world) {
    if (!onrep_is_server(world)) return;
    float *x = edit(world, the.target)->position;
    *x = (float)fmin(SPEED * (double)onrep_current_tick(world) * onrep_tick_seconds(world),
                     the.wall);
}

static const trail *glide(void **state, rig_desc desc, double update_rate) {
    rig *r = start(state, desc, update_rate, 0);
    r->match->on_tick = run_straight;
    rig_run(r, 8);
    watch(r->player, the.target);
    rig_run(r, 12);
    assert_between(r->player->trail.slowest, -0.01, SPEED * 1.01);
    return &r->player->trail;
}

/* Two updates of a slow class are seldom lost in a row, so with loss all the rates count together.
 */
static void gliding_is_even_at_every_tick_rate_and_update_rate(void **state) {
    static const uint32_t tick_rates[] = {1, 2, 3, 5, 8, 20, 30, 32, 64, 128, 1000};
    static const double update_rates[] = {0, 1, 1.5, 2, 4, 7, 25, 100};
    double frames = 0, uneven_frames = 0;
    rig_desc desc = {0};
    for (size_t t = 0; t < ONREP_COUNT(tick_rates); t++) {
        desc.server.tick_rate = tick_rates[t];
        for (size_t u = 0; u < ONREP_COUNT(update_rates) && update_rates[u] < tick_rates[t]; u++) {
            desc.seed++;
            desc.line = &jittery_line;
            assert_near(glide(state, desc, update_rates[u])->uneven_frames, 0, 0);
            desc.line = &lossy_line;
            const trail *seen = glide(state, desc, update_rates[u]);
            frames += seen->frames;
            uneven_frames += seen->uneven_frames;
        }
    }
    assert_between(uneven_frames / frames, 0, 0.01);
}

static void slow_class_comes_to_rest_where_the_actor_does(void **state) {
    static const uint32_t tick_rates[] = {2, 30, 128, 1000};
    for (size_t i = 0; i < 2 * ONREP_COUNT(tick_rates); i++) {
        rig *r =
            start(state,
                  (rig_desc){.line = &lossy_line, .seed = i, .server.tick_rate = tick_rates[i / 2]},
                  i % 2 ? 1 : 3, 0);
        r->match->on_tick = run_straight;
        the.wall = SPEED * (r->now + 4 + rig_random());
        rig_run(r, 14);
        assert_near(drawn_x(r->player->world, the.target), the.wall, 0.001);
    }
}

static void dash_enters_the_wall_only_as_far_as_its_class_allows(void **state) {
    static const struct {
        uint32_t flags;
        double seconds;
    } kinds[] = {{0, 0.1},
                 {ONREP_NO_EXTRAPOLATION, 0},
                 {ONREP_LONG_EXTRAPOLATION, 0.5},
                 {ONREP_NO_EXTRAPOLATION | ONREP_LONG_EXTRAPOLATION, 0}};
    for (size_t i = 0; i < ONREP_COUNT(kinds); i++) {
        rig *r = start(state, (rig_desc){.line = &jittery_line}, 0, kinds[i].flags);
        r->match->on_tick = run_straight;
        rig_run(r, 1);
        the.wall = x_of(r->server->world, the.target);
        double deepest = 0;
        for (int frame = 0; frame < 210; frame++) {
            rig_set_line(r, frame < 50 ? &dead_line : &jittery_line, &jittery_line);
            rig_frame(r, r->player);
            deepest = fmax(deepest, drawn_x(r->player->world, the.target) - the.wall);
        }
        assert_near(deepest, kinds[i].seconds * SPEED, 0.01);
        assert_near(drawn_x(r->player->world, the.target), the.wall, 0.001);
    }
}

static void long_extrapolation_keeps_an_even_pace_through_an_outage(void **state) {
    static const uint32_t tick_rates[] = {30, 60, 128};
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(
            state, (rig_desc){.line = &jittery_line, .seed = i, .server.tick_rate = tick_rates[i]},
            0, ONREP_LONG_EXTRAPOLATION);
        r->match->on_tick = run_straight;
        rig_run(r, 8);
        watch(r->player, the.target);
        rig_set_line(r, &dead_line, &jittery_line);
        rig_run(r, 0.45);
        rig_set_line(r, &jittery_line, &jittery_line);
        rig_run(r, 3);
        assert_near(r->player->trail.uneven_frames, 0, 0);
    }
}

/* The view of a slow class lies a second back, with as many teleports as there were since. */
static void later_teleports_do_not_make_a_view_glide_across_an_earlier_one(void **state) {
    static const double pauses[] = {0.02, 0.3, 0.6, 1.1};
    for (size_t i = 0; i < 4 * ONREP_COUNT(pauses); i++) {
        rig *r = start(state, (rig_desc){.line = &jittery_line, .seed = i, .server.tick_rate = 128},
                       1, 0);
        r->match->on_tick = run_straight;
        for (int jump = 0; jump < 12; jump++) {
            edit(r->server->world, the.target)->position[1] += 100;
            assert_ok(onrep_teleport(r->server->world, the.target));
            for (double end = r->now + pauses[i / 4]; r->now < end; rig_frame(r, r->player)) {
                assert_near(remainder(view_of(r->player->world, the.target)->position[1], 100), 0,
                            0.01);
            }
        }
        rig_run(r, 3);
        watch(r->player, the.target);
        rig_run(r, 2);
        assert_near(r->player->trail.uneven_frames, 0, 0);
    }
}

static void circle(onrep_world *world, onrep_actor actor, uint32_t index) {
    double radius = 5 + index % 7,
           time = (double)onrep_current_tick(world) * onrep_tick_seconds(world);
    mover *runner = edit(world, actor);
    runner->position[0] = (float)(radius * cos(time * SPEED / radius + index));
    runner->position[1] = (float)(radius * sin(time * SPEED / radius + index));
}

static void run_in_circles(onrep_world *world) {
    if (!onrep_is_server(world)) return;
    circle(world, the.target, 0);
    for (uint32_t i = 0; i < the.crowd_count; i++) circle(world, the.crowd[i], i);
}

static void aim(onrep_world *world) {
    assert_ok(onrep_call(world, the.gun, 0, view_of(world, the.target)));
}

static double missed_share(rig *r, double seconds) {
    r->match->on_tick = run_in_circles;
    r->player->on_frame = aim;
    the.shots = the.misses = 0;
    rig_run(r, seconds);
    assert_true(the.shots > 30 * seconds);
    return the.misses / the.shots;
}

/* Behind the views' time, along its circle. */
static double extra_delay(const rig *r) {
    const float *drawn = view_of(r->player->world, the.target)->position;
    double angle = onrep_view_time(r->player->world) * SPEED / 5;
    return remainder(angle - atan2f(drawn[1], drawn[0]), 2 * acos(-1)) * 5 / SPEED;
}

static void rewind_finds_what_was_drawn_as_a_budget_grows_short_and_ample(void **state) {
    static const uint32_t tick_rates[] = {30, 60, 128};
    for (size_t i = 0; i < 2 * ONREP_COUNT(tick_rates); i++) {
        rig_desc desc = {.line = i % 2 ? &lossy_line : &jittery_line,
                         .seed = i,
                         .server = {.tick_rate = tick_rates[i / 2], .send_bytes_per_second = 8000}};
        rig *r = start(state, desc, 0, 0);
        while (the.crowd_count < CROWD)
            the.crowd[the.crowd_count++] = onrep_spawn(r->server->world, TARGET, NULL);
        missed_share(r, 3);
        assert_between(missed_share(r, 15), 0, i % 2 ? 0.04 : 0.01);
        assert_between(extra_delay(r), 0.1, 0.5);
        the.crowd_count = 0;
        assert_between(missed_share(r, 15), 0, 0.01);
        assert_near(extra_delay(r), 0, 0.005);
    }
}

static void rewind_finds_what_was_drawn_of_a_slow_class(void **state) {
    static const double update_rates[] = {1, 2, 7};
    for (size_t i = 0; i < 2 * ONREP_COUNT(update_rates); i++) {
        rig *r = start(
            state,
            (rig_desc){.line = &jittery_line, .seed = i, .server.tick_rate = i % 2 ? 30 : 128},
            update_rates[i / 2], 0);
        missed_share(r, 5);
        assert_between(missed_share(r, 10), 0, 0.01);
    }
}

static void rewind_follows_a_view_through_outages(void **state) {
    static const uint32_t tick_rates[] = {30, 60, 128};
    static const uint32_t flags[] = {0, ONREP_NO_EXTRAPOLATION, ONREP_LONG_EXTRAPOLATION};
    for (uint32_t i = 0; i < 3 * ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state,
                       (rig_desc){.line = &steady_line,
                                  .seed = i,
                                  .server = {.tick_rate = tick_rates[i / 3], .max_rewind = 0.7}},
                       0, flags[i % 3]);
        missed_share(r, 3);
        the.shots = the.misses = 0;
        for (int outage = 0; outage < 15; outage++) {
            rig_set_line(r, &dead_line, &steady_line);
            rig_run(r, 0.17 + rig_random() / 15);
            rig_set_line(r, &steady_line, &steady_line);
            rig_run(r, 1);
        }
        assert_between(the.misses / the.shots, 0, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(gliding_is_even_at_every_tick_rate_and_update_rate),
        AS_CLIENT(slow_class_comes_to_rest_where_the_actor_does),
        AS_CLIENT(dash_enters_the_wall_only_as_far_as_its_class_allows),
        AS_CLIENT(long_extrapolation_keeps_an_even_pace_through_an_outage),
        AS_CLIENT(later_teleports_do_not_make_a_view_glide_across_an_earlier_one),
        AS_CLIENT(rewind_finds_what_was_drawn_as_a_budget_grows_short_and_ample),
        AS_CLIENT(rewind_finds_what_was_drawn_of_a_slow_class),
        AS_CLIENT(rewind_follows_a_view_through_outages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

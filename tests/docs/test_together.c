/* The recipes of docs/motion.md for predicting together: a vehicle and a platform. That for physics
 * is from examples/crates. */
#include "support/match.h"

enum { PLATFORM, CAR, HERO };

typedef struct body {
    float x, speed;
    onrep_actor ride;
} body;

typedef struct controls {
    float speed;
} controls;

static void roll(onrep_world *world, const onrep_event *step) {
    body *self = onrep_write(world, step->actor);
    if (step->data) self->speed = ((const controls *)step->data)->speed;
    self->x += self->speed * (float)onrep_tick_seconds(world);
}

static void step_hero(onrep_world *world, const onrep_event *step) {
    body *self = onrep_write(world, step->actor);
    const body *ride = self->ride ? onrep_read(world, self->ride) : NULL;
    if (ride) self->x += ride->speed * (float)onrep_tick_seconds(world);
}

static const onrep_field_desc body_fields[] = {
    ONREP_FIELD(body, x, ONREP_F32, .min = -500, .max = 500, .step = 0.01,
                .flags = ONREP_PREDICTED | ONREP_INTERPOLATE),
    ONREP_FIELD(body, speed, ONREP_F32, .flags = ONREP_PREDICTED),
    ONREP_FIELD(body, ride, ONREP_ACTOR, .flags = ONREP_PREDICTED),
};
static const onrep_field_desc controls_fields[] = {ONREP_FIELD(controls, speed, ONREP_F32)};
#define STEERED ONREP_STATE(body, body_fields), ONREP_INPUT(controls, controls_fields)
static const onrep_class_desc classes[] = {
    ONREP_CLASS("platform", ONREP_STATE(body, body_fields), .on_step = roll),
    ONREP_CLASS("car", STEERED, .on_step = roll),
    ONREP_CLASS("hero", STEERED, .on_step = step_hero),
};

static void give_gas(onrep_world *world) {
    onrep_actor car = onrep_next_actor(world, CAR, 0);
    if (onrep_is_mine(world, car)) onrep_give_input(world, car, &(controls){10});
}

static void assert_hero_rides(match *m, onrep_actor hero, onrep_actor ride) {
    onrep_world *client = m->clients[0];
    match_run(m, 2);
    uint64_t corrections = onrep_get_motion_stats(client)->corrections;
    float from = ((const body *)onrep_view(client, hero))->x;
    match_run(m, 3);
    float drawn = ((const body *)onrep_view(client, hero))->x;
    assert_true(drawn > from + 5);
    assert_near(drawn, ((const body *)onrep_view(client, ride))->x, 0.02);
    assert_int_equal(onrep_get_motion_stats(client)->corrections, corrections);
}

static match *start(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    const onrep_faults *line = ONREP_DESC(onrep_faults, .delay = 0.05);
    match_set_faults(m, NULL, line, line);
    m->on_tick = give_gas;
    return m;
}

static void hero_drives_a_car(void **state) {
    match *m = start(state);
    onrep_world *world = m->server;
    onrep_actor hero = onrep_spawn(world, HERO, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    onrep_actor car = onrep_spawn(world, CAR, NULL);
    match_run(m, 1);
    ((body *)onrep_write(world, hero))->ride = car;
    onrep_set_owner(world, car, onrep_owner_of(world, hero));
    assert_hero_rides(m, hero, car);
}

static void hero_stands_on_a_platform(void **state) {
    match *m = start(state);
    onrep_world *world = m->clients[0];
    onrep_actor platform = onrep_spawn(m->server, PLATFORM,
                                       ONREP_DESC(onrep_spawn_desc, .state = &(body){.speed = 2}));
    onrep_actor hero = onrep_spawn(
        m->server, HERO,
        ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0], .state = &(body){.ride = platform}));
    match_run(m, 1);
    onrep_set_predicted(world, platform, 1);
    assert_hero_rides(m, hero, platform);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH(hero_drives_a_car),
                                       ON_BOTH(hero_stands_on_a_platform)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

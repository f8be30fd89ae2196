/* The code of docs/motion.md, as one small game. */
#include <math.h>

#include "support/match.h"

enum { HERO, ARROW, HEADSET };
enum { HERO_SHOOT };

typedef struct hero {
    float position[2];
    float facing;
    int32_t life;
} hero;

typedef struct controls {
    float stick[2];
    bool strikes;
} controls;

typedef struct headset {
    float offset[3], turn[4];
} headset;

static int swings_heard;

static void play_swing_sound(void) {
    swings_heard++;
}

static void strike(onrep_world *world, const onrep_event *step, const hero *attacker) {
    for (onrep_actor other = 0; (other = onrep_next_actor(world, HERO, other)) != 0;) {
        const hero *seen = onrep_rewind(world, other, step->peer);
        if (!seen || other == step->actor) continue;
        float dx = seen->position[0] - attacker->position[0];
        float dy = seen->position[1] - attacker->position[1];
        if (hypotf(dx, dy) < 1) ((hero *)onrep_write(world, other))->life -= 10;
    }
}

static void move_hero(onrep_world *world, const onrep_event *step) {
    const controls *input = step->data;
    hero *self = onrep_write(world, step->actor);
    float stride = 6 * (float)onrep_tick_seconds(world);
    self->position[0] += input->stick[0] * stride;
    self->position[1] += input->stick[1] * stride;
    if (!input->strikes) return;
    if (!(step->flags & ONREP_EVENT_IS_REPLAY)) play_swing_sound();
    if (onrep_is_server(world)) strike(world, step, self);
}

static void shoot(onrep_world *world, const onrep_event *call) {
    onrep_spawn(world, ARROW, ONREP_DESC(onrep_spawn_desc, .owner = call->peer));
}

static int32_t is_plausible(onrep_world *world, const onrep_event *write) {
    (void)world;
    return ((const headset *)write->data)->offset[2] > 0; /* above the floor */
}

static const onrep_field_desc hero_fields[] = {
    ONREP_FIELD(hero, position, ONREP_VEC2, .min = -500, .max = 500, .step = 0.01,
                .flags = ONREP_INTERPOLATE | ONREP_PREDICTED),
    ONREP_FIELD(hero, facing, ONREP_ANGLE, .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(hero, life, ONREP_I32),
};

static const onrep_field_desc controls_fields[] = {
    ONREP_FIELD(controls, stick, ONREP_VEC2, .min = -1, .max = 1, .step = 0.01),
    ONREP_FIELD(controls, strikes, ONREP_BOOL),
};

static const onrep_rpc_desc hero_rpcs[] = {ONREP_RPC("shoot", ONREP_RPC_SERVER, .handler = shoot)};

static const onrep_field_desc headset_fields[] = {
    ONREP_FIELD(headset, offset, ONREP_VEC3, .min = -3, .max = 3, .step = 0.001,
                .flags = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE),
    ONREP_FIELD(headset, turn, ONREP_QUAT, .flags = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE),
};

static const onrep_class_desc classes[] = {
    ONREP_CLASS("hero", ONREP_STATE(hero, hero_fields), ONREP_RPCS(hero_rpcs),
                ONREP_INPUT(controls, controls_fields), .on_step = move_hero),
    ONREP_CLASS("arrow", .flags = ONREP_PREDICTED_SPAWN),
    ONREP_CLASS("headset", ONREP_STATE(headset, headset_fields), .validate_write = is_plausible),
};

static onrep_actor me;
static controls pressed;
static bool polls;

static void tick(onrep_world *world) {
    if (onrep_is_mine(world, me)) onrep_give_input(world, me, &pressed);
    pressed.strikes = pressed.strikes && !onrep_is_mine(world, me);
    if (!polls) return;
    for (const onrep_event *step; (step = onrep_next_step(world)) != NULL;) {
        if (step->type == ONREP_EVENT_STEP) move_hero(world, step);
    }
}

static match *start(void **state, uint32_t class_id) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    me = onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    pressed = (controls){0};
    swings_heard = 0;
    match_run(m, 1);
    return m;
}

static void clock_counts_down_alike_everywhere(void **state) {
    match *m = start(state, HERO);
    onrep_world *world = m->clients[0];
    double round_ends_at = onrep_server_time(m->server) + 60;
    double seconds_left = round_ends_at - onrep_server_time(world);
    assert_near(seconds_left, 60, 0.01);
}

static void hero_walks_up_and_strikes(void **state) {
    for (int round = 0; round < 2; round++) {
        match *m = start(state, HERO);
        onrep_world *world = m->clients[0];
        onrep_actor victim = onrep_spawn(
            m->server, HERO, ONREP_DESC(onrep_spawn_desc, .state = &(hero){{6}, 0, 50}));
        polls = round == 1;
        m->on_tick = tick;
        pressed.stick[0] = 1;
        match_run(m, 1);
        pressed = (controls){.strikes = true};
        match_run(m, 1);

        const hero *drawn = onrep_view(world, me);
        assert_near(drawn->position[0], 6, 0.01);
        assert_int_equal(((const hero *)onrep_read(world, victim))->life, 40);
        assert_int_equal(swings_heard, 2); /* once on each machine */
    }
}

static void arrow_flies_at_once(void **state) {
    match *m = start(state, HERO);
    onrep_world *world = m->clients[0];
    onrep_call(world, me, HERO_SHOOT, NULL);
    onrep_actor stand_in = onrep_predict_spawn(world, ARROW, NULL);
    assert_true(onrep_exists(world, stand_in));
    match_run(m, 1);
    assert_int_equal(last_event(world, ONREP_EVENT_SPAWN, 0)->event.replaced, stand_in);
}

static void headset_reaches_the_server(void **state) {
    match *m = start(state, HEADSET);
    onrep_world *world = m->clients[0];
    headset tracked = {{0, 0, 1.75F}, {0, 0, 0, 1}};
    *(headset *)onrep_write(world, me) = tracked;
    match_run(m, 1);
    assert_near(((const headset *)onrep_read(m->server, me))->offset[2], 1.75, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(clock_counts_down_alike_everywhere),
        ON_BOTH(hero_walks_up_and_strikes),
        ON_BOTH(arrow_flies_at_once),
        ON_BOTH(headset_reaches_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

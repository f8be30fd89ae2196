/* The code of docs/motion.md, as one small game. */
#include <math.h>

#include "support/match.h"

enum { HERO, ARROW, VR_RIG };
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

typedef struct joint {
    float offset[3], turn[4];
} joint;

typedef struct vr_rig {
    float origin[3];
    joint head, hands[52];
} vr_rig;

typedef struct device {
    joint head, hands[52];
    float way[3];
    bool blinks;
} device;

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

static const onrep_field_desc joint_fields[] = {
    ONREP_FIELD(joint, offset, ONREP_VEC3, .min = -3, .max = 3, .step = 0.001),
    ONREP_FIELD(joint, turn, ONREP_QUAT),
};

#define TRACKED .flags = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE, .condition = ONREP_COND_SKIP_OWNER
static const onrep_field_desc vr_rig_fields[] = {
    ONREP_FIELD(vr_rig, origin, ONREP_VEC3, .min = -500, .max = 500, .step = 0.01, TRACKED),
    ONREP_FIELD(vr_rig, head, ONREP_STRUCT, ONREP_MEMBERS(joint, joint_fields), TRACKED),
    ONREP_ARRAY(vr_rig, hands, ONREP_STRUCT, ONREP_MEMBERS(joint, joint_fields), TRACKED),
};

static int32_t is_plausible(onrep_world *world, const onrep_event *write) {
    const vr_rig *next = write->data, *last = onrep_read(world, write->actor);
    float way = hypotf(next->origin[0] - last->origin[0], next->origin[1] - last->origin[1]);
    if (way < (write->flags & ONREP_EVENT_IS_TELEPORT ? 10.0F : 2.0F)) return 1;
    onrep_move_owner(world, write->actor); /* back to the last accepted place */
    return 0;
}

static void track(onrep_world *world, onrep_actor rig, const device *read) {
    vr_rig *own = onrep_write(world, rig);
    own->head = read->head;
    memcpy(own->hands, read->hands, sizeof own->hands);
    for (int i = 0; i < 3; i++) own->origin[i] += read->way[i];
    if (read->blinks) onrep_teleport(world, rig);
}

static const onrep_class_desc classes[] = {
    ONREP_CLASS("hero", ONREP_STATE(hero, hero_fields), ONREP_RPCS(hero_rpcs),
                ONREP_INPUT(controls, controls_fields), .on_step = move_hero),
    ONREP_CLASS("arrow", .flags = ONREP_PREDICTED_SPAWN),
    ONREP_CLASS("vr_rig", ONREP_STATE(vr_rig, vr_rig_fields), .validate_write = is_plausible),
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

static void vr_rig_blinks_but_not_too_far(void **state) {
    match *m = start(state, VR_RIG);
    device read = {
        .head.offset = {0, 0, 1.75F}, .hands[51].offset = {0.5F}, .way = {8}, .blinks = true};
    track(m->clients[0], me, &read);
    match_run(m, 1);
    read.way[0] = 50;
    track(m->clients[0], me, &read);
    match_run(m, 1);

    const vr_rig *relayed = onrep_read(m->server, me), *own = onrep_read(m->clients[0], me);
    assert_near(relayed->head.offset[2], 1.75, 0.001);
    assert_near(relayed->hands[51].offset[0], 0.5, 0.001);
    assert_near(relayed->origin[0], 8, 0.01);
    assert_near(own->origin[0], 8, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(clock_counts_down_alike_everywhere),
        ON_BOTH(hero_walks_up_and_strikes),
        ON_BOTH(arrow_flies_at_once),
        ON_BOTH(vr_rig_blinks_but_not_too_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

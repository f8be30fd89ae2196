/* A class with two tracked hands: 52 joints, each a position and a quaternion. */
#include <math.h>

#include "motion/rig.h"

enum { JOINTS = 52, DEVICE_HZ = 90 };
enum { ROUNDED, EXACT };

typedef struct joint {
    float position[3], turn[4];
} joint;

typedef struct hands {
    double time; /* of the pose, so that any machine can tell what it should be */
    joint joints[JOINTS];
} hands;

static struct {
    onrep_actor hands;
    double time, calls;
} the;

static joint joint_at(double time, int index) {
    double wave = 5 * time + index, half_angle = sin(wave) / 2 + index;
    return (joint){{(float)(0.3 * sin(wave)), (float)(0.2 * cos(wave)), (float)(0.01 * index)},
                   {(float)(0.6 * sin(half_angle)), 0, (float)(0.8 * sin(half_angle)),
                    (float)cos(half_angle)}};
}

/* The worst of any joint, in metres or in half radians. */
static double error_of(const hands *pose) {
    double worst = 0;
    for (int i = 0; i < JOINTS; i++) {
        joint wanted = joint_at(pose->time, i);
        double dot = 0;
        for (int k = 0; k < 4; k++) dot += (double)wanted.turn[k] * pose->joints[i].turn[k];
        for (int k = 0; k < 3; k++)
            worst = fmax(worst, fabsf(wanted.position[k] - pose->joints[i].position[k]));
        worst = fmax(worst, acos(fmin(fabs(dot), 1)));
    }
    return worst;
}

static int32_t is_whole(onrep_world *world, const onrep_event *write) {
    (void)world;
    assert_between(error_of(write->data), 0, 0.003);
    return 1;
}

static void grab(onrep_world *world, const onrep_event *call) {
    assert_between(((const hands *)onrep_read(world, call->actor))->time -
                       ((const hands *)call->data)->time,
                   0, 2);
    the.calls++;
}

static const onrep_field_desc rounded_joint[] = {
    ONREP_FIELD(joint, position, ONREP_VEC3, .min = -2, .max = 2, .step = 0.001),
    ONREP_FIELD(joint, turn, ONREP_QUAT)};
static const onrep_field_desc exact_joint[] = {ONREP_FIELD(joint, position, ONREP_VEC3),
                                               ONREP_FIELD(joint, turn, ONREP_QUAT, .step = 1e-6)};
#define TRACKED .flags = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE, .condition = ONREP_COND_SKIP_OWNER
static const onrep_field_desc rounded_fields[] = {
    ONREP_FIELD(hands, time, ONREP_F64, TRACKED),
    ONREP_ARRAY(hands, joints, ONREP_STRUCT, ONREP_MEMBERS(joint, rounded_joint), TRACKED)};
static const onrep_field_desc exact_fields[] = {
    ONREP_FIELD(hands, time, ONREP_F64, TRACKED),
    ONREP_ARRAY(hands, joints, ONREP_STRUCT, ONREP_MEMBERS(joint, exact_joint), TRACKED)};
static const onrep_field_desc arguments[] = {ONREP_FIELD(hands, time, ONREP_F64)};
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("grab", ONREP_RPC_SERVER, ONREP_ARGS(hands, arguments), .handler = grab)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("rounded", ONREP_STATE(hands, rounded_fields), ONREP_RPCS(rpcs),
                .validate_write = is_whole),
    ONREP_CLASS("exact", ONREP_STATE(hands, exact_fields), ONREP_RPCS(rpcs),
                .validate_write = is_whole)};

static void pose_at(hands *pose, double time) {
    pose->time = time;
    for (int i = 0; i < JOINTS; i++) pose->joints[i] = joint_at(time, i);
}

static void track(onrep_world *world) {
    hands *pose = onrep_write(world, the.hands);
    pose_at(pose, the.time += 1.0 / DEVICE_HZ);
    if (rig_random() > 0.95) assert_ok(onrep_call(world, the.hands, 0, pose));
}

static rig *start(void **state, rig_desc desc, uint32_t class_id) {
    memset(&the, 0, sizeof the);
    desc.schema = ONREP_SCHEMA(classes);
    desc.has_other = true;
    desc.hz = DEVICE_HZ;
    rig *r = rig_start(state, desc);
    the.hands = rig_spawn(r, class_id, r->player);
    r->player->on_frame = track;
    rig_run(r, 4);
    return r;
}

static void hands_play_evenly_under_loss(void **state) {
    static const uint32_t tick_rates[] = {30, 60, 128};
    const onrep_faults *line = ONREP_DESC(onrep_faults, .delay = 0.05, .jitter = 0.01, .loss = 0.1);
    for (uint32_t i = 0; i < 2 * ONREP_COUNT(tick_rates); i++) {
        rig *r =
            start(state, (rig_desc){.line = line, .seed = i, .server.tick_rate = tick_rates[i / 2]},
                  i % 2);
        const int frames = 8 * DEVICE_HZ;
        double uneven = 0, wrong = 0, delay = 0, last = 0;
        uint64_t bytes = onrep_get_world_stats(r->player->world)->bytes_sent;
        for (int frame = 0; frame < frames; frame++) {
            rig_frame(r, r->other);
            const hands *drawn = onrep_view(r->other->world, the.hands);
            uneven += fabs((drawn->time - last) * DEVICE_HZ - 1) > 0.1;
            wrong += error_of(drawn) > 0.02;
            delay += the.time - drawn->time;
            last = drawn->time;
        }
        assert_between(uneven / frames, 0, 0.01);
        assert_between(wrong / frames, 0, 0.01);
        assert_between(delay / frames, 0.1, 0.25);
        bytes = onrep_get_world_stats(r->player->world)->bytes_sent - bytes;
        assert_between((double)bytes / frames, 100, i % 2 == ROUNDED ? 500 : 1200);
        assert_true(the.calls > 5);
    }
}

static void hands_stay_fresh_on_a_line_that_cannot_take_every_sample(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, ROUNDED);
    rig_set_line(
        r, &steady_line,
        ONREP_DESC(onrep_faults, .delay = 0.075, .bytes_per_second = 16000, .queue_bytes = 3000));
    rig_run(r, 10);
    for (int frame = 0; frame < 5 * DEVICE_HZ; frame++) {
        rig_frame(r, r->server);
        assert_between(the.time - ((const hands *)onrep_read(r->server->world, the.hands))->time, 0,
                       0.8);
    }
}

static void server_moves_every_joint(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, EXACT);
    r->player->on_frame = NULL;
    pose_at(onrep_write(r->server->world, the.hands), 1000);
    assert_ok(onrep_move_owner(r->server->world, the.hands));
    rig_run(r, 2);
    const hands *pose = onrep_read(r->player->world, the.hands);
    assert_near(pose->time, 1000, 0);
    assert_between(error_of(pose), 0, 0.003);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(hands_play_evenly_under_loss),
        AS_CLIENT(hands_stay_fresh_on_a_line_that_cannot_take_every_sample),
        AS_CLIENT(server_moves_every_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

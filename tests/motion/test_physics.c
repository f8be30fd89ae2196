/* A buggy that steers by a quaternion, and jumps under gravity: movement with no straight line. */
#include <math.h>

#include "motion/rig.h"

typedef struct buggy {
    float position[3], velocity[3], rotation[4], wheel;
    uint8_t is_airborne;
} buggy;

enum { BUGGY, MEMORY = 512 };

#define GRAVITY 20.0F
#define JUMP_SPEED 8.0F

static struct {
    onrep_actor buggy;
    buggy path[MEMORY]; /* by the server's tick */
    double frames, stray_frames, highest;
} the;

static void turn(float q[4], float yaw, float roll) {
    float next[4] = {q[0] + q[3] * roll + q[1] * yaw, q[1] - q[0] * yaw + q[2] * roll,
                     q[2] + q[3] * yaw - q[1] * roll, q[3] - q[2] * yaw - q[0] * roll};
    float length = hypotf(hypotf(next[0], next[1]), hypotf(next[2], next[3]));
    for (int i = 0; i < 4; i++) q[i] = next[i] / length;
}

static void drive(onrep_world *world, const onrep_event *step) {
    const controls *input = step->data;
    buggy *b = must_exist(onrep_write(world, step->actor));
    float seconds = (float)onrep_tick_seconds(world);
    const float *q = b->rotation;
    turn(b->rotation, input->push * seconds, (float)b->is_airborne * seconds);
    b->velocity[0] += ((1 - 2 * (q[1] * q[1] + q[2] * q[2])) * 10 - b->velocity[0]) * seconds;
    b->velocity[1] += (2 * (q[0] * q[1] + q[2] * q[3]) * 10 - b->velocity[1]) * seconds;
    b->velocity[2] -= GRAVITY * seconds;
    if (!b->is_airborne) b->velocity[2] = input->blinks ? JUMP_SPEED : 0;
    for (int i = 0; i < 3; i++) b->position[i] += b->velocity[i] * seconds;
    b->position[2] = fmaxf(b->position[2], 0);
    b->is_airborne = b->position[2] > 0;
    b->wheel += 9 * seconds;
}

#define GLIDES (ONREP_PREDICTED | ONREP_INTERPOLATE)
static const onrep_field_desc buggy_fields[] = {
    ONREP_FIELD(buggy, position, ONREP_VEC3, .min = -2000, .max = 2000, .step = 0.001,
                .flags = GLIDES),
    ONREP_FIELD(buggy, velocity, ONREP_VEC3, .condition = ONREP_COND_OWNER_ONLY,
                .flags = ONREP_PREDICTED),
    ONREP_FIELD(buggy, rotation, ONREP_QUAT, .flags = GLIDES),
    ONREP_FIELD(buggy, wheel, ONREP_ANGLE, .flags = GLIDES),
    ONREP_FIELD(buggy, is_airborne, ONREP_BOOL, .flags = ONREP_PREDICTED),
};
static const onrep_field_desc controls_fields[] = {
    ONREP_FIELD(controls, push, ONREP_F32, .min = -1, .max = 1, .step = 0.01),
    ONREP_FIELD(controls, blinks, ONREP_BOOL),
};
static const onrep_class_desc classes[] = {ONREP_CLASS("buggy", ONREP_STATE(buggy, buggy_fields),
                                                       ONREP_INPUT(controls, controls_fields),
                                                       .on_step = drive)};

static void play_tick(onrep_world *world) {
    if (!the.buggy || !onrep_exists(world, the.buggy)) return;
    if (onrep_is_mine(world, the.buggy)) {
        controls input = {.push = (float)(0.5 + rig_random() / 2), .blinks = rig_random() > 0.9};
        assert_ok(onrep_give_input(world, the.buggy, &input));
    }
    assert_ok(onrep_run_steps(world));
    if (onrep_is_server(world))
        the.path[onrep_current_tick(world) % MEMORY] = *(const buggy *)onrep_read(world, the.buggy);
}

/* A frame strays if it is 5 cm or two degrees off the server's path at the view's time. */
static void compare_with_path(onrep_world *world) {
    double moment = onrep_view_time(world) / onrep_tick_seconds(world);
    const buggy *from = &the.path[(uint64_t)moment % MEMORY];
    const buggy *to = &the.path[((uint64_t)moment + 1) % MEMORY];
    const buggy *drawn = must_exist((void *)onrep_view(world, the.buggy));
    double share = moment - floor(moment);
    double distance = 0;
    for (int i = 0; i < 3; i++) {
        double place = from->position[i] + (to->position[i] - from->position[i]) * share;
        distance = hypot(distance, drawn->position[i] - place);
    }
    const float *nearest = share < 0.5 ? from->rotation : to->rotation;
    double alike = 0;
    double square = 0;
    for (int i = 0; i < 4; i++) {
        alike += (double)drawn->rotation[i] * nearest[i];
        square += (double)drawn->rotation[i] * drawn->rotation[i];
    }
    assert_near(square, 1, 1e-4);
    double half_a_ticks_turn = 1.5 * onrep_tick_seconds(world);
    the.frames++;
    the.stray_frames +=
        distance > 0.05 || 2 * acos(fmin(fabs(alike), 1)) > half_a_ticks_turn + 0.035;
    the.highest = fmax(the.highest, drawn->position[2]);
}

/* Returns the share of ticks with a correction. */
static double race(void **state, const onrep_faults *line, uint32_t tick_rate) {
    memset(&the, 0, sizeof the);
    rig *r = rig_start(state, (rig_desc){.line = line,
                                         .seed = tick_rate,
                                         .server.tick_rate = tick_rate,
                                         .has_other = true,
                                         .schema = ONREP_SCHEMA(classes)});
    r->match->on_tick = play_tick;
    the.buggy = onrep_spawn(r->server->world, BUGGY,
                            ONREP_DESC(onrep_spawn_desc, .owner = r->player->peer));
    rig_run(r, 10);
    onrep_motion_stats before = stats_of(r->player);
    r->other->on_frame = compare_with_path;
    rig_run(r, 30);
    onrep_motion_stats after = stats_of(r->player);
    assert_between(the.highest, 1.3, 2);
    return (double)(after.corrections - before.corrections) /
           (double)(after.predicted_steps - before.predicted_steps);
}

static const uint32_t tick_rates[] = {20, 30, 128};

static void buggy_is_neither_corrected_nor_astray_without_loss(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        assert_near(race(state, &jittery_line, tick_rates[i]), 0, 0);
        assert_near(the.stray_frames, 0, 0);
    }
}

static void buggy_is_seldom_corrected_or_astray_with_loss(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        assert_between(race(state, &lossy_line, tick_rates[i]), 0, 0.01);
        assert_between(the.stray_frames / the.frames, 0, 0.01);
    }
}

/* Some bursts outlast the buffers, so the bound is the share of time that the line is out. */
static void buggy_recovers_from_bursts_of_loss(void **state) {
    onrep_faults bursts = lossy_line;
    bursts.burst = 4;
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        assert_between(race(state, &bursts, tick_rates[i]), 0, bursts.loss);
        assert_between(the.stray_frames / the.frames, 0, bursts.loss);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(buggy_is_neither_corrected_nor_astray_without_loss),
        AS_CLIENT(buggy_is_seldom_corrected_or_astray_with_loss),
        AS_CLIENT(buggy_recovers_from_bursts_of_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

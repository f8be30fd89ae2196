/* Predicted fields are rounded, and yet move as they would without a network. */
#include <math.h>

#include "motion/yard.h"

typedef struct wheel {
    double distance;
    uint8_t spokes;
} wheel;

typedef struct snail {
    float at[2], heading, turn[4], ledge;
    wheel wheels[2];
} snail;

typedef struct urge {
    float speed;
} urge;

static struct {
    onrep_actor actor;
    urge pressed;
    bool moves_late, writes_late;
    float shove;     /* by the server, after its next steps */
    snail unrounded; /* moved by the server's steps, outside the library */
} the;

static void creep(snail *self, float stride) {
    self->at[0] += stride * 0.98F;
    self->at[1] += stride * 0.17F;
    self->heading += stride / 20;
    self->wheels[1].distance += stride;
    float z = self->turn[2] + self->turn[3] * stride / 40;
    float w = self->turn[3] - self->turn[2] * stride / 40;
    self->turn[2] = z / hypotf(z, w);
    self->turn[3] = w / hypotf(z, w);
    self->ledge = 0.004F; /* between two values that can travel */
}

static const onrep_field_desc wheel_fields[] = {
    ONREP_FIELD(wheel, distance, ONREP_F64, .max = 5, .step = 0.1),
    ONREP_FIELD(wheel, spokes, ONREP_U8)};
#define COARSE(...) .step = 0.01, .flags = ONREP_PREDICTED, __VA_ARGS__
static const onrep_field_desc snail_fields[] = {
    ONREP_FIELD(snail, at, ONREP_VEC2, COARSE(.min = -500, .max = 500)),
    ONREP_FIELD(snail, heading, ONREP_ANGLE, COARSE()),
    ONREP_FIELD(snail, turn, ONREP_QUAT, COARSE()),
    ONREP_FIELD(snail, ledge, ONREP_F32, COARSE(.max = 1)),
    ONREP_ARRAY(snail, wheels, ONREP_STRUCT, ONREP_MEMBERS(wheel, wheel_fields),
                .flags = ONREP_PREDICTED),
};
static const onrep_field_desc urge_fields[] = {ONREP_FIELD(urge, speed, ONREP_F32)};
static const snail first = {.turn = {0, 0, 0, 1}};
static const onrep_class_desc classes[] = {ONREP_CLASS(
    "snail", ONREP_STATE(snail, snail_fields), ONREP_INPUT(urge, urge_fields), .defaults = &first)};

static const snail *snail_in(onrep_world *world) {
    return must_exist((void *)onrep_read(world, the.actor));
}

static void assert_rounded(const snail *self) {
    assert_near(remainder(self->at[0], 0.01), 0, 1e-5);
    assert_near(remainder(self->wheels[1].distance, 0.1), 0, 1e-9);
    assert_near(self->ledge, 0, 0);
}

static void play_tick(onrep_world *world) {
    if (!onrep_exists(world, the.actor)) return;
    if (onrep_is_mine(world, the.actor))
        assert_ok(onrep_give_input(world, the.actor, &the.pressed));
    float stride = 0;
    for (const onrep_event *step; (step = onrep_next_step(world)) != NULL;) {
        stride = ((const urge *)step->data)->speed * (float)onrep_tick_seconds(world);
        if (!the.moves_late) creep(onrep_write(world, the.actor), stride);
    }
    assert_rounded(snail_in(world));
    if (the.moves_late) creep(onrep_write(world, the.actor), stride);
    if (the.writes_late) assert_rounded(onrep_write(world, the.actor));
    if (the.shove > 0 && onrep_is_server(world)) {
        ((snail *)onrep_write(world, the.actor))->at[1] += the.shove;
        the.shove = 0;
    }
    if (onrep_is_server(world)) creep(&the.unrounded, stride);
}

static rig *start(void **state, const onrep_faults *line, uint32_t tick_rate) {
    memset(&the, 0, sizeof the);
    the.unrounded = first;
    rig *r = rig_start(
        state,
        (rig_desc){.line = line, .server.tick_rate = tick_rate, .schema = ONREP_SCHEMA(classes)});
    r->match->on_tick = play_tick;
    the.actor = rig_spawn(r, 0, r->player);
    return r;
}

static void walk(rig *r, float speed, double seconds) {
    the.pressed.speed = speed;
    rig_run(r, seconds);
    the.pressed.speed = 0;
    rig_run(r, 1);
}

static void assert_as_without_rounding(onrep_world *world) {
    const snail *self = snail_in(world);
    assert_rounded(self);
    assert_near(self->at[0], the.unrounded.at[0], 0.0051);
    assert_near(self->at[1], the.unrounded.at[1], 0.0051);
    assert_near(self->heading, the.unrounded.heading, 0.0051);
    assert_near(self->turn[2], the.unrounded.turn[2], 0.0051);
    assert_near(self->wheels[1].distance, the.unrounded.wheels[1].distance, 0.051);
}

static void slow_walk_arrives_where_it_would_without_rounding(void **state) {
    for (size_t i = 0; i < 2 * ONREP_COUNT(yard_tick_rates); i++) {
        rig *r = start(state, &jittery_line, yard_tick_rates[i / 2]);
        the.moves_late = i % 2;
        walk(r, 0.12F, 5);
        walk(r, 1.4F, 2);
        assert_near(the.unrounded.at[0], 3.33, 0.1);
        assert_as_without_rounding(r->server->world);
        assert_as_without_rounding(r->player->world);
        assert_int_equal(stats_of(r->player).corrections, 0);
    }
}

static void write_after_the_steps_finds_rounded_fields_and_loses_no_remainder(void **state) {
    rig *r = start(state, &jittery_line, 30);
    the.writes_late = true;
    walk(r, 0.12F, 5);
    assert_as_without_rounding(r->player->world);
    assert_int_equal(stats_of(r->player).corrections, 0);

    the.writes_late = false;
    the.shove = 1;
    rig_run(r, 0.2);
    the.writes_late = true;
    walk(r, 0.12F, 1);
    assert_near(snail_in(r->player->world)->at[1], the.unrounded.at[1] + 1, 0.0101);
}

static void one_correction_brings_the_servers_remainders(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(yard_tick_rates); i++) {
        rig *r = start(state, &jittery_line, yard_tick_rates[i]);
        the.pressed.speed = 0.23F;
        for (int shove = 0; shove < 4; shove++) {
            ((snail *)onrep_write(r->server->world, the.actor))->at[0] += 0.1037F;
            assert_int_equal(corrections_in(r, 2), 1);
        }
    }
}

static void remainders_reach_a_client_with_its_fields_in_another_order(void **state) {
    enum { COUNT = ONREP_COUNT(snail_fields) };
    onrep_field_desc fields[COUNT];
    for (size_t i = 0; i < COUNT; i++) fields[i] = snail_fields[COUNT - 1 - i];
    onrep_class_desc patched[] = {classes[0]};
    patched[0].state = ONREP_LAYOUT(snail, fields);
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(patched), NULL));
    memset(&the, 0, sizeof the);
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line,
                                         .server.flags = ONREP_WORLD_ALLOW_PATCHES,
                                         .client.schema = schema,
                                         .schema = ONREP_SCHEMA(classes)});
    assert_true(onrep_world_settings(r->player->world)->schema == schema);
    onrep_schema_destroy(schema);
    r->match->on_tick = play_tick;
    the.actor = rig_spawn(r, 0, r->player);
    the.pressed.speed = 0.23F;
    rig_run(r, 1);
    ((snail *)onrep_write(r->server->world, the.actor))->at[0] += 0.1037F;
    assert_int_equal(corrections_in(r, 5), 1);
}

static void nothing_is_carried_beyond_the_end_of_a_range(void **state) {
    rig *r = start(state, &steady_line, 30);
    walk(r, 3, 3);
    assert_near(snail_in(r->server->world)->wheels[1].distance, 5, 0);
    walk(r, -1, 1);
    assert_near(snail_in(r->server->world)->wheels[1].distance, 4, 0.051);
    assert_int_equal(stats_of(r->player).corrections, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(slow_walk_arrives_where_it_would_without_rounding),
        AS_SINGLE_PLAYER(slow_walk_arrives_where_it_would_without_rounding),
        AS_CLIENT(write_after_the_steps_finds_rounded_fields_and_loses_no_remainder),
        AS_CLIENT(one_correction_brings_the_servers_remainders),
        AS_CLIENT(remainders_reach_a_client_with_its_fields_in_another_order),
        AS_CLIENT(nothing_is_carried_beyond_the_end_of_a_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

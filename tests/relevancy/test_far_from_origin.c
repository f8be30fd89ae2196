/* Positions of doubles, where a float could not tell two places a kilometre apart. */
#include "support/match.h"

#define FAR 3e12

typedef struct probe {
    double position[3];
    double chart[2];
} probe;

typedef struct thrust {
    float amount;
} thrust;

static void fly(onrep_world *world, const onrep_event *event) {
    probe *self = onrep_write(world, event->actor);
    self->position[0] += ((const thrust *)event->data)->amount;
}

static const onrep_field_desc probe_fields[] = {
    ONREP_FIELD(probe, position, ONREP_DVEC3, .flags = ONREP_POSITION | ONREP_INTERPOLATE),
    ONREP_FIELD(probe, chart, ONREP_DVEC2, .min = -4e12, .max = 4e12, .step = 0.01)};
static const onrep_field_desc marker_fields[] = {
    ONREP_FIELD(probe, chart, ONREP_DVEC2, .flags = ONREP_POSITION)};
static const onrep_field_desc ship_fields[] = {
    ONREP_FIELD(probe, position, ONREP_DVEC3, .flags = ONREP_PREDICTED)};
static const onrep_field_desc thrust_fields[] = {ONREP_FIELD(thrust, amount, ONREP_F32)};

enum { PROBE, MARKER, SHIP };
static const onrep_class_desc classes[] = {
    ONREP_CLASS("probe", ONREP_STATE(probe, probe_fields), .relevancy = ONREP_RELEVANT_NEARBY,
                .radius = 10),
    ONREP_CLASS("marker", ONREP_STATE(probe, marker_fields), .relevancy = ONREP_RELEVANT_NEARBY,
                .radius = 10),
    ONREP_CLASS("ship", ONREP_STATE(probe, ship_fields), ONREP_INPUT(thrust, thrust_fields),
                .on_step = fly)};

static onrep_actor spawn_far(match *m, uint32_t class_id, double x, double y, double z) {
    probe first = {{FAR + x, -FAR + y, z}, {FAR + x, -FAR + y}};
    return onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .state = &first));
}

static match *start_far(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    assert_ok(onrep_set_viewpoint(m->server, m->peers[0], 0, spawn_far(m, PROBE, 0, 0, 0)));
    return m;
}

static probe *write_probe(match *m, onrep_actor actor) {
    return must_exist(onrep_write(m->server, actor));
}

static void a_small_radius_holds_far_out(void **state) {
    match *m = start_far(state);
    onrep_actor near = spawn_far(m, PROBE, 5, 5, 7), beyond = spawn_far(m, PROBE, 7, 7, 7);
    onrep_actor flat = spawn_far(m, MARKER, 7, 7, 0), flat_beyond = spawn_far(m, MARKER, 0, 12, 0);
    settle(m);
    assert_true(onrep_exists(m->clients[0], near));
    assert_true(onrep_exists(m->clients[0], flat));
    assert_false(onrep_exists(m->clients[0], beyond));
    assert_false(onrep_exists(m->clients[0], flat_beyond));

    write_probe(m, near)->position[0] += 3;
    write_probe(m, beyond)->position[1] -= 6;
    settle(m);
    assert_false(onrep_exists(m->clients[0], near));
    assert_true(onrep_exists(m->clients[0], beyond));
}

static void each_component_arrives_exactly_or_by_its_step(void **state) {
    match *m = start_far(state);
    onrep_actor actor = spawn_far(m, PROBE, 1.231, 2.349, 0.1);
    settle(m);
    const probe *sent = onrep_read(m->server, actor), *seen = onrep_read(m->clients[0], actor);
    assert_memory_equal(seen->position, sent->position, sizeof sent->position);
    assert_near(seen->chart[0] - FAR, 1.23, 0.001);
    assert_near(seen->chart[1] + FAR, 2.35, 0.001);
}

static void a_view_glides_by_fractions_of_a_unit(void **state) {
    match *m = start_far(state);
    onrep_actor actor = spawn_far(m, PROBE, 0, 0, 0);
    settle(m);
    double before = 0;
    for (int tick = 0; tick < 90; tick++) {
        write_probe(m, actor)->position[1] += 0.1;
        match_step(m);
        double shown = ((const probe *)onrep_view(m->clients[0], actor))->position[1] + FAR;
        double latest = ((const probe *)onrep_read(m->clients[0], actor))->position[1] + FAR;
        if (tick > 60) assert_near(shown - before, 0.1, 0.02);
        if (tick > 60) assert_true(shown < latest);
        before = shown;
    }
}

static void push_ship(onrep_world *world) {
    onrep_actor ship = onrep_find_owned(world, onrep_local_peer(world), SHIP);
    if (ship) assert_ok(onrep_give_input(world, ship, &(thrust){0.25F}));
}

static void prediction_needs_no_correction(void **state) {
    match *m = start_far(state);
    onrep_actor ship = spawn_far(m, SHIP, 0, 0, 0);
    assert_ok(onrep_set_owner(m->server, ship, m->peers[0]));
    m->on_tick = push_ship;
    match_run(m, 3);
    uint64_t corrections = onrep_get_motion_stats(m->clients[0])->corrections;
    double before = ((const probe *)onrep_read(m->server, ship))->position[0];
    match_steps(m, 30);
    assert_near(((const probe *)onrep_read(m->server, ship))->position[0] - before, 7.5, 0);
    assert_int_equal(onrep_get_motion_stats(m->clients[0])->corrections, corrections);
}

static void a_component_is_reached_by_its_path(void **state) {
    match *m = start_far(state);
    probe value = {.position = {0}};
    onrep_path path = {sizeof path, 2, onrep_schema_class(m->schema, PROBE, NULL)->state,
                       (uint32_t[]){0, 2}};
    assert_ok(onrep_set_real(&value, &path, FAR + 0.5, NULL));
    assert_near(value.position[2], FAR + 0.5, 0);
}

static void a_patch_may_widen_a_position(void **state) {
    typedef struct old_probe {
        float position[3];
    } old_probe;
    const onrep_field_desc fields[] = {
        ONREP_FIELD(old_probe, position, ONREP_VEC3, .flags = ONREP_POSITION | ONREP_INTERPOLATE)};
    const onrep_class_desc old_classes[] = {ONREP_CLASS("probe", ONREP_STATE(old_probe, fields))};
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes),
                                                .server.flags = ONREP_WORLD_ALLOW_PATCHES});
    onrep_schema *old = onrep_schema_create(ONREP_SCHEMA(old_classes), NULL);
    onrep_world *client = match_add_client(m, &(onrep_world_desc){.schema = old});
    onrep_schema_destroy(old);
    settle(m);
    onrep_actor actor = onrep_spawn(m->server, PROBE,
                                    ONREP_DESC(onrep_spawn_desc, .owner = onrep_local_peer(client),
                                               .state = &(probe){.position = {1.5, -2, 0.1}}));
    settle(m);
    const old_probe expected = {{1.5F, -2, 0.1F}};
    assert_memory_equal(must_exist((void *)onrep_read(client, actor)), &expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(a_small_radius_holds_far_out),
        ON_DEDICATED(each_component_arrives_exactly_or_by_its_step),
        ON_DEDICATED(a_view_glides_by_fractions_of_a_unit),
        ON_DEDICATED(prediction_needs_no_correction),
        ON_DEDICATED(a_component_is_reached_by_its_path),
        ON_DEDICATED(a_patch_may_widen_a_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

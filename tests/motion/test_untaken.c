/* A game with no callbacks hears of the steps and the writes that it does not take. */
#include "motion/rig.h"

static const onrep_field_desc hand_fields[] = {
    ONREP_FIELD(mover, glide, ONREP_F32, .flags = ONREP_OWNER_WRITTEN)};
static const onrep_field_desc controls_fields[] = {ONREP_FIELD(controls, push, ONREP_F32)};
static const onrep_field_desc raft_fields[] = {
    ONREP_FIELD(mover, glide, ONREP_F32, .flags = ONREP_PREDICTED)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("cart", ONREP_INPUT(controls, controls_fields)),
    ONREP_CLASS("hand", ONREP_STATE(mover, hand_fields)),
    ONREP_CLASS("crate", ONREP_STATE(mover, raft_fields)),
    ONREP_CLASS("raft", .base = "crate", .flags = ONREP_STEPPED)};
enum { CART_CLASS, HAND_CLASS, CRATE_CLASS, RAFT_CLASS };

typedef enum habit { POLLS_NO_STEP, POLLS_ONE_STEP, POLLS_ALL, RUNS_STEPS, DISPATCHES } habit;

static void run_frame(onrep_world *world, habit way) {
    if (way == DISPATCHES) assert_ok(onrep_dispatch(world));
    while (way != DISPATCHES && onrep_poll(world)) continue;
    while (onrep_next_tick(world)) {
        if (way == POLLS_ONE_STEP) onrep_next_step(world);
        if (way == RUNS_STEPS) assert_ok(onrep_run_steps(world));
        while (way == POLLS_ALL && onrep_next_step(world)) continue;
    }
}

static onrep_world *add_world(onrep_simulator *network, onrep_schema *schema, uint32_t mode) {
    onrep_world *world = must_exist(
        onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = mode, .schema = schema), NULL));
    assert_ok(onrep_simulator_add(network, world, NULL));
    return world;
}

/* The server's warnings, when a client owns two actors of the class for two seconds. */
static uint64_t warnings_for(uint32_t class_id, habit way) {
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    onrep_simulator *network =
        must_exist(onrep_simulator_create(ONREP_DESC(onrep_simulator_desc, .seed = 1), NULL));
    onrep_world *server = add_world(network, schema, ONREP_MODE_DEDICATED);
    onrep_world *client = add_world(network, schema, ONREP_MODE_CLIENT);
    for (int frame = 0; frame < 180; frame++) {
        assert_ok(onrep_simulator_advance(network, 1.0 / 60, NULL));
        if (frame == 60 || frame == 61) {
            onrep_spawn(server, class_id,
                        ONREP_DESC(onrep_spawn_desc, .owner = onrep_local_peer(client)));
        }
        run_frame(server, way);
        run_frame(client, POLLS_ALL);
        for (onrep_actor a = 0; (a = onrep_next_actor(client, HAND_CLASS, a)) != 0;)
            edit(client, a)->glide++;
    }
    if (class_id == HAND_CLASS)
        assert_true(state_of(server, onrep_next_actor(server, HAND_CLASS, 0))->glide > 100);
    uint64_t warnings = onrep_get_world_stats(server)->warnings;
    onrep_simulator_destroy(network);
    onrep_world_destroy(client);
    onrep_world_destroy(server);
    onrep_schema_destroy(schema);
    return warnings;
}

static void step_that_nobody_takes_warns_once(void **state) {
    (void)state;
    for (habit way = POLLS_NO_STEP; way <= DISPATCHES; way++)
        assert_int_equal(warnings_for(CART_CLASS, way), way != POLLS_ALL);
}

static void write_that_a_polling_server_leaves_unjudged_warns_once(void **state) {
    (void)state;
    for (habit way = POLLS_NO_STEP; way <= DISPATCHES; way++)
        assert_int_equal(warnings_for(HAND_CLASS, way), way < POLLS_ALL);
}

static void flag_gives_steps_without_an_input_or_a_callback(void **state) {
    (void)state;
    for (habit way = POLLS_NO_STEP; way <= DISPATCHES; way++) {
        assert_int_equal(warnings_for(RAFT_CLASS, way), way != POLLS_ALL);
        assert_int_equal(warnings_for(CRATE_CLASS, way), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(step_that_nobody_takes_warns_once),
        cmocka_unit_test(flag_gives_steps_without_an_input_or_a_callback),
        cmocka_unit_test(write_that_a_polling_server_leaves_unjudged_warns_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

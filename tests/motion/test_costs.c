/* What motion takes in bytes and memory, and that it does without memory when there is none. */
#include <math.h>

#include "motion/rig.h"

static uint64_t datagrams_in(rig *r, double seconds) {
    uint64_t before = onrep_get_world_stats(r->player->world)->datagrams_sent;
    rig_run(r, seconds);
    return onrep_get_world_stats(r->player->world)->datagrams_sent - before;
}

static void game_without_motion_sends_and_keeps_nothing_for_it(void **state) {
    const onrep_field_desc fields[] = {ONREP_FIELD(mover, position, ONREP_VEC2)};
    const onrep_class_desc classes[] = {ONREP_CLASS("stone", ONREP_STATE(mover, fields))};
    rig *r = rig_start(state, (rig_desc){.schema = ONREP_SCHEMA(classes)});
    onrep_actor stone = rig_spawn(r, 0, r->player);
    uint64_t updates = onrep_get_world_stats(r->server->world)->updates_sent;
    uint64_t requests = allocator_of(r->player->world)->requests;
    assert_ptr_equal(onrep_view(r->player->world, stone), onrep_read(r->player->world, stone));
    assert_int_equal(allocator_of(r->player->world)->requests, requests);

    /* Signs of life, and no requests for the time, of which there would be 200. */
    assert_between(datagrams_in(r, 10), 0, 20);
    assert_int_equal(onrep_get_world_stats(r->server->world)->updates_sent, updates);
    onrep_server_time(r->player->world);
    assert_between(datagrams_in(r, 10), 150, 450);
}

static void draw_all(onrep_world *world) {
    for (uint32_t id = PAWN; id <= STONE; id++) {
        for (onrep_actor a = 0; (a = onrep_next_actor(world, id, a)) != 0;) {
            const mover *view = onrep_view(world, a);
            if (!view) assert_last_error(world, ONREP_ERROR_MEMORY);
            if (view) assert_true(isfinite(view->position[0]));
        }
    }
}

static void steady_motion_allocates_nothing(void **state) {
#ifdef ONREP_NO_POOL
    skip();
#endif
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    r->player->input.push = 1;
    r->player->on_frame = draw_all;
    rig_spawn(r, PAWN, r->player);
    rig_spawn_running(r, RUNNER);
    edit(r->player->world, rig_spawn(r, PROP, r->player))->velocity[0] = 1;
    rig_run(r, 20);
    uint64_t before[] = {allocator_of(r->server->world)->requests,
                         allocator_of(r->player->world)->requests};
    rig_run(r, 20);
    assert_int_equal(allocator_of(r->server->world)->requests, before[0]);
    assert_int_equal(allocator_of(r->player->world)->requests, before[1]);
}

static void assert_alike(const rig *r, onrep_actor actor) {
    if (!onrep_exists(r->server->world, actor)) return;
    assert_near(drawn_x(r->player->world, actor), x_of(r->server->world, actor), 0.02);
}

static void play_each_part(rig *r) {
    onrep_world *server = r->server->world;
    onrep_world *client = r->player->world;
    onrep_spawn_desc owned = {.size = sizeof owned, .owner = r->player->peer};
    onrep_actor pawn = onrep_spawn(server, PAWN, &owned);
    onrep_actor prop = onrep_spawn(server, PROP, &owned);
    onrep_spawn(server, PAWN, NULL);
    r->server->on_frame = r->player->on_frame = draw_all;
    r->player->input.push = 1;
    rig_run(r, 0.6);

    if (onrep_exists(client, prop)) edit(client, prop)->position[0] = 2;
    if (onrep_exists(server, pawn)) edit(server, pawn)->position[0] += 1;
    onrep_call(client, pawn, FIRE, &(shot){1});
    onrep_predict_spawn(client, BOLT, NULL);
    onrep_rewind(server, prop, r->player->peer);
    r->player->input.push = 0;
    rig_run(r, 0.4);
    allocator_of(server)->fail_at = allocator_of(client)->fail_at = 0;
    rig_run(r, 1.5);

    /* A client that is still connected has come to no harm. */
    if (onrep_world_status(client) != ONREP_STATUS_ONLINE) return;
    assert_alike(r, pawn);
    assert_alike(r, prop);
    assert_between(count_actors(client, BOLT), 0, count_actors(server, BOLT));
}

/* The pool hides most allocations, so this is at its sharpest with ONREP_NO_POOL. */
static void each_allocation_can_fail(void **state) {
    uint64_t failures = 0;
    for (int on_server = 0; on_server < 2; on_server++) {
        for (uint64_t request = 1;; request++) {
            rig *r = rig_start(state, (rig_desc){.hz = 10, .server.tick_rate = 10});
            counting_allocator *counter = allocator_of((on_server ? r->server : r->player)->world);
            counter->fail_at = counter->requests + request;
            play_each_part(r);
            if (!counter->failures) break;
            failures++;
        }
    }
    assert_true(failures > 0);
}

static void world_that_cannot_get_its_memory_is_not_created(void **state) {
    onrep_schema *schema = must_exist(onrep_schema_create(game_schema, NULL));
    (void)state;
    for (uint64_t request = 1, failures = 1; failures; request++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = request;
        onrep_error error;
        onrep_world *world = onrep_world_create(
            ONREP_DESC(onrep_world_desc, .schema = schema, .allocator = &counter.allocator),
            &error);
        failures = counter.failures;
        if (failures) assert_true(!world && error.code == ONREP_ERROR_MEMORY);
        assert_ok(onrep_world_destroy(world));
        assert_int_equal(counter.live_blocks, 0);
    }
    onrep_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_CLIENT(game_without_motion_sends_and_keeps_nothing_for_it),
        AS_CLIENT(steady_motion_allocates_nothing),
        AS_GUEST(each_allocation_can_fail),
        cmocka_unit_test(world_that_cannot_get_its_memory_is_not_created),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A steady tick allocates nothing, and no failed allocation leaks, crashes or corrupts. */
#include "support/match.h"

enum { CROWD = 50 };

typedef struct item {
    uint32_t id;
} item;

/* A little of every feature that allocates. */
typedef struct unit {
    float position[3];
    int32_t score, team_score;
    onrep_actor target;
    uint32_t item_count;
    item items[4];
    uint8_t portrait[3000];
} unit;

typedef struct order {
    onrep_actor subject;
} order;

enum { UNIT, SCOUT };
enum { SCORE = 1 };
enum { ASK, TELL, SHOUT, MURMUR };

static const onrep_field_desc item_fields[] = {ONREP_FIELD(item, id, ONREP_U32)};
static const onrep_field_desc unit_fields[] = {
    ONREP_FIELD(unit, position, ONREP_VEC3, .min = -999, .max = 999, .step = 0.1,
                .flags = ONREP_POSITION),
    ONREP_FIELD(unit, score, ONREP_I32, .flags = ONREP_NOTIFY_AUTHORITY),
    ONREP_FIELD(unit, team_score, ONREP_I32, .condition = ONREP_COND_GROUP),
    ONREP_FIELD(unit, target, ONREP_ACTOR, .flags = ONREP_NOTIFY),
    ONREP_ARRAY(unit, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(unit, item_count), .key = "id", .flags = ONREP_NOTIFY),
    ONREP_FIELD(unit, portrait, ONREP_BYTES, .flags = ONREP_STREAMED),
};
static const onrep_field_desc order_fields[] = {ONREP_FIELD(order, subject, ONREP_ACTOR)};
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, ONREP_ARGS(order, order_fields), .max_per_second = 100),
    ONREP_RPC("tell", ONREP_RPC_CLIENT, ONREP_ARGS(order, order_fields)),
    ONREP_RPC("shout", ONREP_RPC_MULTICAST, ONREP_ARGS(order, order_fields)),
    ONREP_RPC("murmur", ONREP_RPC_MULTICAST, ONREP_ARGS(order, order_fields),
              .flags = ONREP_UNRELIABLE),
};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("unit", ONREP_STATE(unit, unit_fields), ONREP_RPCS(rpcs)),
    ONREP_CLASS("scout", ONREP_STATE(unit, unit_fields), ONREP_RPCS(rpcs),
                .relevancy = ONREP_RELEVANT_NEARBY, .radius = 50,
                .flags = ONREP_KEEP_WHEN_IRRELEVANT),
};

#ifndef ONREP_NO_POOL
static void play_steadily(match *m, const onrep_actor *crowd, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < CROWD; i++) {
            unit *written = must_exist(onrep_write(m->server, crowd[i]));
            written->score++;
            written->position[0] = (float)((tick + i * 3) % 100);
        }
        assert_ok(onrep_call(m->server, crowd[0], tick % 2 ? SHOUT : MURMUR, &(order){crowd[1]}));
        assert_ok(onrep_call(m->clients[0], crowd[0], ASK, &(order){0}));
        match_step(m);
    }
}
#endif

static void steady_tick_allocates_nothing(void **state) {
#ifdef ONREP_NO_POOL
    (void)state;
    skip();
#else
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 2});
    m->is_unlogged = true;
    onrep_actor crowd[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) crowd[i] = onrep_spawn(m->server, i % 2, NULL);
    assert_ok(onrep_set_owner(m->server, crowd[0], m->peers[0]));
    for (size_t i = 0; i < 2; i++)
        assert_ok(onrep_set_viewpoint(m->server, m->peers[i], 0, crowd[i]));
    settle(m);
    play_steadily(m, crowd, 500);
    uint64_t on_server = allocator_of(m->server)->requests;
    uint64_t on_client = allocator_of(m->clients[0])->requests;
    play_steadily(m, crowd, 500);
    assert_int_equal(allocator_of(m->server)->requests, on_server);
    assert_int_equal(allocator_of(m->clients[0])->requests, on_client);
#endif
}

static void memory_does_not_grow_as_actors_and_peers_come_and_go(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    m->is_unlogged = true;
    size_t warm[2] = {0};
    for (int round = 0; round < 30; round++) {
        onrep_world *guest = match_join(m);
        onrep_spawn_desc owned = {
            .size = sizeof owned, .owner = onrep_local_peer(guest), .group = (uint64_t)round + 1};
        for (int i = 0; i < CROWD; i++)
            assert_ok(
                onrep_call(m->server, onrep_spawn(m->server, UNIT, &owned), SHOUT, &(order){0}));
        assert_ok(onrep_close(guest, NULL));
        settle(m);
        if (round != 9) continue;
        warm[0] = allocator_of(m->server)->live_bytes;
        warm[1] = allocator_of(m->clients[0])->live_bytes;
    }
    assert_between(allocator_of(m->server)->live_bytes, 0, (double)warm[0] * 1.2);
    assert_between(allocator_of(m->clients[0])->live_bytes, 0, (double)warm[1] * 1.2);
}

/* A short game in which any call may fail. It does without the match, which allows no failure. */
typedef struct trial {
    test_wire wire;
    onrep_world *server, *client;
    onrep_peer peer;
    onrep_actor hero, scout;
    int32_t bound_score;
} trial;

static void run(trial *t, int steps) {
    for (int i = 0; i < steps; i++) {
        wire_advance(&t->wire, 0.1);
        onrep_world *worlds[] = {t->server, t->client};
        for (size_t j = 0; j < 2; j++) {
            onrep_dispatch(worlds[j]);
            while (onrep_next_tick(worlds[j])) continue;
        }
    }
}

static void change(trial *t, onrep_actor actor, onrep_actor target) {
    unit *written = onrep_write(t->server, actor);
    if (!written) return;
    written->score++;
    written->team_score++;
    written->target = target;
    written->item_count = (written->item_count + 2) % 5;
    for (uint32_t i = 0; i < 4; i++) written->items[i].id = i + (uint32_t)written->score;
    memset(written->portrait, written->score, sizeof written->portrait);
}

static void set_the_scene(trial *t) {
    onrep_world *server = t->server;
    t->peer = onrep_local_peer(t->client);
    t->hero = onrep_spawn(server, UNIT, ONREP_DESC(onrep_spawn_desc, .owner = t->peer, .group = 1));
    t->scout = onrep_spawn(server, SCOUT, NULL);
    onrep_spawn(server, UNIT, ONREP_DESC(onrep_spawn_desc, .parent = t->scout));
    onrep_set_viewpoint(server, t->peer, 0, t->hero);
    onrep_join_group(server, t->peer, 1);
    onrep_set_radius(server, t->scout, 70);
    onrep_set_priority(server, t->scout, 2);
    change(t, t->hero, t->scout);
    onrep_call(server, t->hero, TELL, &(order){t->scout});
}

static void play(trial *t) {
    onrep_world *server = t->server;
    run(t, 6);
    set_the_scene(t);
    run(t, 4);
    onrep_call(t->client, t->hero, ASK, &(order){t->scout});
    unit *guess = onrep_predict(t->client, t->hero);
    if (guess) guess->score = -1;
    onrep_bind_field(t->client, t->scout, SCORE, &t->bound_score, NULL);
    onrep_spawn(t->client, UNIT, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL));
    onrep_call(server, t->scout, MURMUR, &(order){t->hero});
    change(t, t->scout, t->hero);
    run(t, 3);
    onrep_set_override(server, t->scout, t->peer, ONREP_OVERRIDE_HIDE);
    onrep_set_ready(t->client, 0);
    run(t, 2);
    onrep_call(server, t->hero, TELL, &(order){0});
    onrep_set_ready(t->client, 1);
    onrep_set_owner(server, t->scout, t->peer);
    run(t, 4);
    onrep_actor spark = onrep_spawn(server, UNIT, NULL);
    onrep_call(server, spark, SHOUT, &(order){t->hero});
    onrep_tear_off(server, spark);
    onrep_destroy(server, t->scout);
    change(t, t->hero, 0);
    run(t, 10);
}

/* A client that is still connected must have come to no harm. */
static void assert_converged_or_disconnected(trial *t) {
    if (!t->peer || !onrep_is_ready(t->server, t->peer) || !onrep_exists(t->server, t->hero))
        return;
    if (onrep_world_status(t->client) != ONREP_STATUS_ONLINE) return;
    const unit *truth = onrep_read(t->server, t->hero);
    const unit *seen = onrep_read(t->client, t->hero);
    assert_non_null(seen);
    assert_int_equal(seen->score, truth->score);
    assert_int_equal(seen->item_count, truth->item_count);
    assert_memory_equal(seen->portrait, truth->portrait, sizeof seen->portrait);
}

static onrep_world *try_world(const onrep_schema *schema, uint32_t mode,
                              counting_allocator *counter) {
    onrep_error error;
    onrep_world *world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = schema, .mode = mode, .tick_rate = 10,
                   .flags = ONREP_WORLD_NO_ENCRYPTION, .allocator = &counter->allocator),
        &error);
    if (!world) assert_int_equal(error.code, ONREP_ERROR_MEMORY);
    return world;
}

/* Returns whether the allocation that was to fail came about. */
static bool try_failing(const onrep_schema *schema, size_t side, uint64_t request) {
    counting_allocator counters[2];
    for (size_t i = 0; i < 2; i++) counting_allocator_init(&counters[i]);
    counters[side].fail_at = request;
    trial t = {.server = try_world(schema, ONREP_MODE_HOST, &counters[0]),
               .client = try_world(schema, ONREP_MODE_CLIENT, &counters[1])};
    if (t.server && t.client && wire_plug(&t.wire, t.server) == ONREP_OK &&
        wire_plug(&t.wire, t.client) == ONREP_OK) {
        play(&t);
        if (!counters[side].failures) assert_true(onrep_is_mine(t.client, t.hero));
        assert_converged_or_disconnected(&t);
        onrep_close(t.server, "over");
        run(&t, 3);
    }
    wire_free(&t.wire);
    assert_ok(onrep_world_destroy(t.server));
    assert_ok(onrep_world_destroy(t.client));
    for (size_t i = 0; i < 2; i++) assert_int_equal(counters[i].live_blocks, 0);
    return counters[side].failures > 0;
}

/* The pool hides most allocations, so this is at its sharpest with ONREP_NO_POOL. */
static void fail_each_in_turn(size_t side) {
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    uint64_t request = 1;
    while (try_failing(schema, side, request)) request++;
    assert_true(request > 2);
    onrep_schema_destroy(schema);
}

static void each_allocation_of_a_server_can_fail(void **state) {
    (void)state;
    fail_each_in_turn(0);
}

static void each_allocation_of_a_client_can_fail(void **state) {
    (void)state;
    fail_each_in_turn(1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(steady_tick_allocates_nothing),
        ON_ALL(memory_does_not_grow_as_actors_and_peers_come_and_go),
        cmocka_unit_test(each_allocation_of_a_server_can_fail),
        cmocka_unit_test(each_allocation_of_a_client_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* An old client on a new server: joining, calls, motion, levels, and what it costs. */
#include "support/match.h"

typedef struct old_door {
    int32_t life, code;
    uint8_t paint;
} old_door;

typedef struct new_door {
    uint64_t secret;
    int32_t code, life, hinges;
} new_door;

typedef struct walker {
    float x, lean, twist;
} walker;

typedef struct stride {
    int8_t ahead;
    uint8_t pace;
} stride;

typedef struct order {
    int32_t amount, haste;
} order;

enum { OLD_DOOR, OLD_WALKER };
enum { NEW_GHOST, NEW_WALKER, NEW_DOOR };
enum { OLD_LIFE, OLD_CODE, OLD_PAINT };
enum { OLD_PUSH, OLD_KICK, OLD_CREAK };
enum { NEW_GLOW, NEW_WHISPER, NEW_CREAK, NEW_PUSH };

static void walk(onrep_world *world, const onrep_event *event) {
    const stride *input = event->data;
    ((walker *)onrep_write(world, event->actor))->x += (float)(input->ahead * input->pace);
}

static int32_t is_gentle(onrep_world *world, const onrep_event *event) {
    (void)world;
    return ((const order *)event->data)->amount != 13;
}

#define X_FIELD ONREP_FIELD(walker, x, ONREP_F32, .flags = ONREP_PREDICTED)
#define WRITTEN(member, most)                                                                      \
    ONREP_FIELD(walker, member, ONREP_F32, .max = (most), .step = 0.5, .flags = ONREP_OWNER_WRITTEN)

static const onrep_field_desc old_door_fields[] = {
    ONREP_FIELD(old_door, life, ONREP_I32, .int_max = 100, .flags = ONREP_NOTIFY),
    ONREP_FIELD(old_door, code, ONREP_I32),
    ONREP_FIELD(old_door, paint, ONREP_U8),
};
static const onrep_field_desc old_order[] = {ONREP_FIELD(order, amount, ONREP_I32, .int_max = 50)};
static const onrep_rpc_desc old_rpcs[] = {
    ONREP_RPC("push", ONREP_RPC_SERVER, ONREP_ARGS(order, old_order)),
    ONREP_RPC("kick", ONREP_RPC_SERVER),
    ONREP_RPC("creak", ONREP_RPC_MULTICAST, ONREP_ARGS(order, old_order)),
};
static const onrep_field_desc old_walker[] = {X_FIELD, WRITTEN(lean, 9), WRITTEN(twist, 90)};
static const onrep_field_desc old_stride[] = {ONREP_FIELD(stride, ahead, ONREP_I8),
                                              ONREP_FIELD(stride, pace, ONREP_U8, .int_max = 3)};
static const onrep_class_desc old_classes[] = {
    ONREP_CLASS("door", ONREP_STATE(old_door, old_door_fields), ONREP_RPCS(old_rpcs),
                .defaults = &(old_door){.life = 50, .paint = 4}),
    ONREP_CLASS("walker", ONREP_STATE(walker, old_walker), ONREP_INPUT(stride, old_stride),
                .on_step = walk),
};

static const onrep_field_desc new_door_fields[] = {
    ONREP_FIELD(new_door, secret, ONREP_U64, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_FIELD(new_door, code, ONREP_I32, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_FIELD(new_door, hinges, ONREP_I32),
    ONREP_FIELD(new_door, life, ONREP_I32, .int_max = 1000),
};
static const onrep_field_desc new_push[] = {
    ONREP_FIELD(order, haste, ONREP_I32, .int_min = 1, .int_max = 3),
    ONREP_FIELD(order, amount, ONREP_I32, .int_max = 20)};
static const onrep_field_desc new_creak[] = {ONREP_FIELD(order, amount, ONREP_I32)};
static const onrep_rpc_desc new_rpcs[] = {
    ONREP_RPC("glow", ONREP_RPC_MULTICAST),
    ONREP_RPC("whisper", ONREP_RPC_CLIENT),
    ONREP_RPC("creak", ONREP_RPC_MULTICAST, ONREP_ARGS(order, new_creak)),
    ONREP_RPC("shove", ONREP_RPC_SERVER, ONREP_ARGS(order, new_push), .former_names = "push",
              .validate = is_gentle, .flags = ONREP_TIMED),
};
static const onrep_field_desc new_walker[] = {WRITTEN(twist, 90), WRITTEN(lean, 9), X_FIELD};
static const onrep_field_desc new_stride[] = {ONREP_FIELD(stride, pace, ONREP_U8, .int_max = 3),
                                              ONREP_FIELD(stride, ahead, ONREP_I8)};
static const onrep_class_desc new_classes[] = {
    ONREP_CLASS("ghost", ONREP_STATE(order, new_creak), ONREP_RPCS(new_rpcs)),
    ONREP_CLASS("walker", ONREP_STATE(walker, new_walker), ONREP_INPUT(stride, new_stride),
                .on_step = walk, .defaults = &(walker){.twist = 45}),
    ONREP_CLASS("gate", ONREP_STATE(new_door, new_door_fields), ONREP_RPCS(new_rpcs),
                .defaults = &(new_door){.life = 70}, .former_names = "door"),
};

static match *start_new_server(void **state, uint32_t flags) {
    return match_start(state,
                       &(match_desc){.schema = ONREP_SCHEMA(new_classes), .server.flags = flags});
}

static onrep_world *add_old_client(match *m) {
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(old_classes), NULL));
    onrep_world *client = match_add_client(m, &(onrep_world_desc){.schema = schema});
    onrep_schema_destroy(schema);
    return client;
}

/* Client 0 is old, and client 1 is new. */
static match *start(void **state) {
    match *m = start_new_server(state, ONREP_WORLD_ALLOW_PATCHES);
    add_old_client(m);
    match_join(m);
    assert_int_not_equal(m->peers[0], 0);
    forget_events(m);
    return m;
}

static onrep_actor spawn(match *m, uint32_t class_id, onrep_peer owner) {
    onrep_actor actor =
        onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = owner));
    settle(m);
    return actor;
}

static const old_door *old_view(match *m, onrep_actor door) {
    assert_true(onrep_exists(m->clients[0], door));
    return onrep_read(m->clients[0], door);
}

static void fields_are_skipped_defaulted_and_clamped(void **state) {
    match *m = start(state);
    onrep_actor door = spawn(m, NEW_DOOR, 0);
    assert_int_equal(onrep_class_of(m->clients[0], door), OLD_DOOR);
    assert_int_equal(old_view(m, door)->life, 70);
    assert_int_equal(old_view(m, door)->paint, 4);
    assert_contains(onrep_explain(m->clients[0], door, OLD_PAINT, m->peers[0]), "schema lacks it");

    forget_events(m);
    for (int32_t life = 500; life < 503; life++) {
        *(new_door *)onrep_write(m->server, door) = (new_door){.life = life, .hinges = life};
        settle(m);
    }
    assert_int_equal(old_view(m, door)->life, 100);
    assert_int_equal(count_on_reps(m->clients[0], door, OLD_LIFE), 1);
    assert_contains(only_event(m->clients[0], ONREP_EVENT_WARNING, door)->event.text, "\"life\"");

    /* What the server does not send is the client's to write. */
    ((old_door *)onrep_write(m->clients[0], door))->paint = 9;
    ((new_door *)onrep_write(m->server, door))->life = 3;
    settle(m);
    assert_int_equal(old_view(m, door)->paint, 9);
    assert_int_equal(old_view(m, door)->life, 3);
}

static void an_actor_of_an_unknown_class_is_absent(void **state) {
    match *m = start(state);
    onrep_actor ghost = spawn(m, NEW_GHOST, m->peers[0]);
    ((order *)onrep_write(m->server, ghost))->amount = 5;
    assert_ok(onrep_call(m->server, ghost, NEW_GLOW, NULL));
    assert_fails(m->server, onrep_call(m->server, ghost, NEW_WHISPER, NULL), ONREP_ERROR_SCHEMA);
    settle(m);
    assert_ok(onrep_destroy(m->server, ghost));
    settle(m);
    assert_int_equal(log_of(m->clients[0])->count, 0);
    assert_string_equal(story_of(m->clients[1], ghost), "spawn glow despawn");
}

/* The old client lacks one secret, and takes the other for public. */
static void the_servers_conditions_keep_its_secrets(void **state) {
    match *m = NULL;
    onrep_actor door = 0;
    uint64_t bytes[2];
    for (int32_t is_changing = 0; is_changing < 2; is_changing++) {
        m = start(state);
        door = spawn(m, NEW_DOOR, m->peers[1]);
        for (int32_t tick = 1; tick <= 60; tick++) {
            new_door *written = onrep_write(m->server, door);
            written->secret = (uint64_t)(tick * is_changing) << 40;
            written->code = (1294 - tick) * is_changing;
            match_step(m);
        }
        match_run(m, 1);
        bytes[is_changing] = onrep_get_peer_stats(m->server, m->peers[0])->bytes_sent;
    }
    assert_int_equal(bytes[0], bytes[1]);
    assert_int_equal(old_view(m, door)->code, 0);
    assert_contains(onrep_explain(m->clients[0], door, OLD_CODE, m->peers[0]), "OWNER_ONLY");

    assert_ok(onrep_set_owner(m->server, door, m->peers[0]));
    settle(m);
    assert_int_equal(old_view(m, door)->code, 1234);
}

static void a_call_that_the_other_side_lacks_is_not_sent(void **state) {
    match *m = start(state);
    onrep_actor door = spawn(m, NEW_DOOR, m->peers[0]);
    assert_fails(m->clients[0], onrep_call(m->clients[0], door, OLD_KICK, NULL),
                 ONREP_ERROR_SCHEMA);
    assert_contains(onrep_last_error(m->clients[0])->message, "RPC \"kick\"");
    assert_fails(m->server, onrep_call(m->server, door, NEW_WHISPER, NULL), ONREP_ERROR_SCHEMA);
    assert_fails(m->server, onrep_call_peer(m->server, door, NEW_GLOW, NULL, m->peers[0]),
                 ONREP_ERROR_SCHEMA);
    assert_ok(onrep_call(m->server, door, NEW_GLOW, NULL));
    settle(m);
    assert_int_equal(count_rpcs(m->clients[1], door, NEW_GLOW), 1);
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_sent, 1);
    assert_int_equal(onrep_get_world_stats(m->clients[0])->rpcs_received, 0);
}

static void arguments_are_converted_but_never_clamped_for_the_server(void **state) {
    match *m = start(state);
    onrep_world *old = m->clients[0];
    onrep_actor door = spawn(m, NEW_DOOR, m->peers[0]);
    assert_fails(old, onrep_call(old, door, OLD_PUSH, &(order){.amount = 21}), ONREP_ERROR_VALUE);
    assert_contains(onrep_last_error(old)->message, "argument \"amount\"");
    assert_ok(onrep_call(old, door, OLD_PUSH, &(order){.amount = 20}));
    assert_ok(onrep_call(old, door, OLD_PUSH, &(order){.amount = 13}));
    settle(m);
    const onrep_event *push = &only_event(m->server, ONREP_EVENT_RPC, door)->event;
    assert_int_equal(push->index, NEW_PUSH);
    assert_memory_equal(push->data, &((order){20, 1}), sizeof(order));
    const onrep_event *refusal = &only_event(old, ONREP_EVENT_CALL_REFUSED, door)->event;
    assert_int_equal(refusal->class_id, OLD_DOOR);
    assert_int_equal(refusal->index, OLD_PUSH);

    assert_ok(onrep_call(m->server, door, NEW_CREAK, &(order){.amount = 99}));
    settle(m);
    const onrep_event *creak = &only_event(old, ONREP_EVENT_RPC, door)->event;
    assert_int_equal(creak->index, OLD_CREAK);
    assert_int_equal(((const order *)creak->data)->amount, 50);
    assert_int_equal(count_warnings(old, ONREP_ERROR_VALUE), 1);
}

static void a_prediction_gives_way_to_the_converted_state(void **state) {
    match *m = start(state);
    onrep_actor door = spawn(m, NEW_DOOR, m->peers[0]);
    assert_ok(onrep_call(m->clients[0], door, OLD_PUSH, &(order){.amount = 5}));
    ((old_door *)onrep_predict(m->clients[0], door))->life = 1;
    ((new_door *)onrep_write(m->server, door))->life = 65;
    match_step(m);
    assert_int_equal(old_view(m, door)->life, 1);
    settle(m);
    assert_int_equal(old_view(m, door)->life, 65);
}

static void stride_and_lean(onrep_world *world) {
    match *m = match_of(world);
    if (world != m->clients[0]) return;
    onrep_actor own = onrep_next_actor(world, OLD_WALKER, 0);
    assert_ok(onrep_give_input(world, own, &(stride){.ahead = -1, .pace = 2}));
    ((walker *)onrep_write(world, own))->lean = 3.5F;
}

static void inputs_and_owner_writes_go_in_the_servers_order(void **state) {
    match *m = start(state);
    onrep_actor own = spawn(m, NEW_WALKER, m->peers[0]);
    m->on_tick = stride_and_lean;
    match_steps(m, 30);
    m->on_tick = NULL;
    match_run(m, 2);
    for (int i = 0; i < 2; i++) {
        const walker *seen = onrep_read(i ? m->server : m->clients[0], own);
        assert_near(seen->x, -60, 4);
        assert_near(seen->lean, 3.5, 0);
        assert_near(seen->twist, 45, 0);
    }
    assert_int_equal(count_events(m->server, ONREP_EVENT_WARNING, 0), 0);
}

static void load(onrep_world *world, const char *name, uint32_t class_id, const void *state) {
    onrep_placement_desc doors[] = {{sizeof doors[0], class_id, .key = 1},
                                    {sizeof doors[0], class_id, .key = 2, .state = state}};
    assert_ok(onrep_load_level(world, ONREP_DESC(onrep_level_desc, .name = name,
                                                 .placements = doors, .placement_count = 2)));
}

static void a_level_is_the_same_if_the_fields_that_both_have_are(void **state) {
    match *m = start_new_server(state, ONREP_WORLD_ALLOW_PATCHES);
    load(m->server, "hall", NEW_DOOR, &(new_door){.life = 50, .hinges = 3, .secret = 8});
    onrep_world *old = add_old_client(m);
    load(old, "hall", OLD_DOOR, &(old_door){.life = 50, .paint = 6});
    settle(m);
    assert_true(only_event(m->server, ONREP_EVENT_PEER_JOINED, 0)->event.flags &
                ONREP_EVENT_IS_READY);
    assert_int_equal(count_events(old, ONREP_EVENT_LEVEL, 0), 0);
    assert_int_equal(onrep_get_world_stats(m->server)->spawns_sent, 0);
    onrep_actor door = onrep_find_placed(m->server, 2);
    assert_int_equal(old_view(m, onrep_find_placed(m->server, 1))->life, 70);
    assert_int_equal(old_view(m, door)->life, 50);

    ((new_door *)onrep_write(m->server, door))->life = 9;
    settle(m);
    assert_int_equal(old_view(m, door)->life, 9);
    assert_int_equal(old_view(m, door)->paint, 6);
}

static void an_old_client_follows_the_server_from_level_to_level(void **state) {
    match *m = start(state);
    onrep_world *old = m->clients[0];
    load(m->server, "hall", NEW_DOOR, &(new_door){.life = 20});
    settle(m);
    assert_string_equal(only_event(old, ONREP_EVENT_LEVEL, 0)->event.text, "hall");
    load(old, "hall", OLD_DOOR, &(old_door){.life = 21});
    settle(m);
    assert_false(onrep_is_ready(m->server, m->peers[0]));
    load(old, "hall", OLD_DOOR, &(old_door){.life = 20});
    settle(m);
    assert_int_equal(old_view(m, onrep_find_placed(m->server, 2))->life, 20);

    /* It may load the next one first, and the server may change only what the client lacks. */
    load(old, "yard", OLD_DOOR, &(old_door){.life = 30});
    settle(m);
    for (int32_t hinges = 0; hinges < 2; hinges++) {
        forget_events(m);
        load(m->server, "yard", NEW_DOOR, &(new_door){.life = 30, .hinges = hinges});
        settle(m);
        assert_int_equal(count_events(old, ONREP_EVENT_LEVEL, 0), 0);
        assert_int_equal(old_view(m, onrep_find_placed(m->server, 2))->life, 30);
    }
}

static void admission_goes_on_after_the_schemas_are_compared(void **state) {
    match *m = start_new_server(state, ONREP_WORLD_ALLOW_PATCHES | ONREP_WORLD_MANUAL_ADMISSION);
    onrep_world *old = add_old_client(m);
    match_run(m, 3);
    assert_ok(
        onrep_admit(m->server, only_event(m->server, ONREP_EVENT_PEER_ASKS, 0)->event.peer, 7));
    settle(m);
    assert_int_equal(onrep_world_status(old), ONREP_STATUS_ONLINE);
}

static void the_option_costs_a_client_with_the_same_schema_nothing(void **state) {
    uint64_t bytes[2];
    uint64_t blocks[2];
    for (uint32_t i = 0; i < 2; i++) {
        match *m = start_new_server(state, i ? ONREP_WORLD_ALLOW_PATCHES : 0);
        load(m->server, "hall", NEW_DOOR, NULL);
        load(match_add_client(m, NULL), "hall", NEW_DOOR, NULL);
        spawn(m, NEW_DOOR, 0);
        bytes[i] = onrep_get_world_stats(m->server)->bytes_sent;
        blocks[i] = allocator_of(m->server)->requests + allocator_of(m->clients[0])->requests;
    }
    assert_int_equal(bytes[0], bytes[1]);
    assert_int_equal(blocks[0], blocks[1]);
}

/* The match's teardown finds any leak. */
static void short_of_memory_either_side_plays_on_or_says_so(void **state) {
    for (uint32_t side = 0; side < 2; side++) {
        for (uint64_t failing = 1, failures = 1; failures > 0; failing++) {
            match *m = start_new_server(state, ONREP_WORLD_ALLOW_PATCHES);
            load(m->server, "hall", NEW_DOOR, NULL);
            onrep_actor door = onrep_spawn(m->server, NEW_DOOR, NULL);
            onrep_world *old = add_old_client(m);
            load(old, "hall", OLD_DOOR, NULL);
            counting_allocator *counter = allocator_of(side ? m->server : old);
            counter->fail_at = counter->requests + failing;
            match_run(m, 1.5);
            failures = counter->failures;
            if (onrep_world_status(old) == ONREP_STATUS_ONLINE) {
                assert_int_equal(old_view(m, door)->life, 70);
            } else if (count_events(old, ONREP_EVENT_PEER_REFUSED, 0)) {
                assert_int_equal(only_event(old, ONREP_EVENT_PEER_REFUSED, 0)->event.reason,
                                 ONREP_REASON_MEMORY);
            }
            assert_true(failures > 0 || onrep_exists(old, door));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(fields_are_skipped_defaulted_and_clamped),
        ON_DEDICATED(an_actor_of_an_unknown_class_is_absent),
        ON_DEDICATED(the_servers_conditions_keep_its_secrets),
        ON_BOTH(a_call_that_the_other_side_lacks_is_not_sent),
        ON_DEDICATED(arguments_are_converted_but_never_clamped_for_the_server),
        ON_DEDICATED(a_prediction_gives_way_to_the_converted_state),
        ON_DEDICATED(inputs_and_owner_writes_go_in_the_servers_order),
        ON_DEDICATED(a_level_is_the_same_if_the_fields_that_both_have_are),
        ON_ALL(an_old_client_follows_the_server_from_level_to_level),
        ON_DEDICATED(admission_goes_on_after_the_schemas_are_compared),
        ON_DEDICATED(the_option_costs_a_client_with_the_same_schema_nothing),
        ON_DEDICATED(short_of_memory_either_side_plays_on_or_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The sizes that the documentation promises, and what happens beyond the configured ones. */
#include <stdio.h>

#include "support/pawns.h"

static void check_all_are_here_when_synced(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_SYNCED && !onrep_is_server(world))
        assert_int_equal(onrep_get_world_stats(world)->actors, 5000);
}

static void client_joins_five_thousand_actors_at_ten_percent_loss(void **state) {
    match *m = match_with_clients(state, 0);
    const onrep_faults lossy = {.size = sizeof lossy, .delay = 0.05, .loss = 0.1};
    match_set_faults(m, NULL, &lossy, &lossy);
    for (int32_t i = 0; i < 5000; i++) write_pawn(m->server, spawn_owned(m, PAWN, 0))->score = i;
    m->on_event = check_all_are_here_when_synced;
    onrep_world *client = match_join(m);
    assert_int_equal(count_events(client, ONREP_EVENT_SYNCED, 0), 1);
    assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, 0), 5000);
    for (onrep_actor actor = 0; (actor = onrep_next_actor(m->server, PAWN, actor)) != 0;)
        assert_int_equal(read_pawn(client, actor)->score, read_pawn(m->server, actor)->score);
}

static int32_t call_ten_thousand(onrep_world *world, onrep_actor actor, uint32_t rpc) {
    int32_t accepted = 0;
    for (int i = 0; i < 10000; i++) {
        onrep_result result = call_with(world, actor, rpc, accepted);
        if (result == ONREP_OK)
            accepted++;
        else
            assert_int_equal(result, ONREP_ERROR_BUSY);
    }
    return accepted;
}

static void ten_thousand_calls_in_one_tick_arrive_in_order_or_return_busy(void **state) {
    const uint32_t queues[] = {0, 16384};
    for (size_t i = 0; i < ONREP_COUNT(queues); i++) {
        onrep_world_desc settings = {.max_queued_bytes = queues[i]};
        match *m = match_start(state, &(match_desc){.schema = &pawn_schema,
                                                    .clients = 1,
                                                    .server = settings,
                                                    .client = settings});
        onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
        settle(m);
        int32_t told = call_ten_thousand(m->server, me, TELL);
        int32_t asked = call_ten_thousand(m->clients[0], me, ASK);
        assert_between(told, queues[i] ? 100 : 10000, queues[i] ? 9999 : 10000);
        assert_between(asked, queues[i] ? 100 : 10000, queues[i] ? 9999 : 10000);
        settle(m);
        assert_rpcs_count_up(m->clients[0], (size_t)told);
        assert_rpcs_count_up(m->server, (size_t)asked);
        assert_ok(call_with(m->server, me, TELL, 0));
    }
}

static void calls_that_wait_for_an_unready_client_are_bounded(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema,
                                                .clients = 1,
                                                .server.max_queued_bytes = 16384,
                                                .client.flags = ONREP_WORLD_START_UNREADY});
    int32_t told = call_ten_thousand(m->server, spawn_owned(m, PAWN, m->peers[0]), TELL);
    assert_between(told, 100, 9999);
    match_run(m, 1);
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_rpcs_count_up(m->clients[0], (size_t)told);
}

static void actor_limit_is_refused_by_name_and_frees_up(void **state) {
    match *m = match_start(
        state, &(match_desc){.schema = &pawn_schema, .clients = 1, .server.max_actors = 3});
    onrep_actor last = 0;
    for (int i = 0; i < 3; i++) last = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_int_equal(onrep_spawn(m->server, PAWN, NULL), 0);
    assert_last_error(m->server, ONREP_ERROR_LIMIT);
    assert_contains(onrep_last_error(m->server)->message, "max_actors");
    assert_ok(onrep_destroy(m->server, last));
    last = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_true(onrep_exists(m->clients[0], last));
}

static void warnings_that_nobody_takes_are_bounded_and_counted(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    for (int i = 0; i < 3000; i++) assert_ok(call_with(m->clients[0], me, ASK, 0));
    assert_ok(onrep_destroy(m->server, me));
    for (int i = 0; i < 100; i++) assert_ok(onrep_simulator_advance(m->simulator, 0.03, NULL));
    settle(m);
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_dropped, 3000);
    assert_int_equal(onrep_get_world_stats(m->server)->warnings, 3000);
    assert_between(count_warnings(m->server, ONREP_ERROR_STALE), 1024, 3000);
}

enum { CLASSES = 1024 };

/* The last class has every field and every RPC that a class can have. */
static const onrep_schema_desc *widest_schema(void) {
    static char names[CLASSES][8];
    static onrep_field_desc fields[ONREP_MAX_FIELDS];
    static onrep_field_desc notifying[ONREP_MAX_FIELDS];
    static onrep_struct_desc state;
    static onrep_rpc_desc rpcs[ONREP_MAX_RPCS];
    static onrep_class_desc classes[CLASSES];
    static const onrep_struct_desc layout = {.size = sizeof layout,
                                             .struct_size = ONREP_MAX_FIELDS * sizeof(uint64_t),
                                             .field_count = ONREP_MAX_FIELDS,
                                             .fields = fields};
    static const onrep_schema_desc schema = {
        .size = sizeof schema, .class_count = CLASSES, .classes = classes};
    for (uint32_t i = 0; i < CLASSES; i++) {
        snprintf(names[i], sizeof names[i], "n%u", (unsigned)i);
        classes[i] = (onrep_class_desc)ONREP_CLASS(names[i]);
    }
    for (uint32_t i = 0; i < ONREP_MAX_FIELDS; i++) {
        fields[i] = (onrep_field_desc){.size = sizeof fields[i],
                                       .type = ONREP_U64,
                                       .name = names[i],
                                       .offset = i * (uint32_t)sizeof(uint64_t)};
        notifying[i] = fields[i];
        notifying[i].flags = ONREP_NOTIFY;
        rpcs[i] = (onrep_rpc_desc)ONREP_RPC(names[i], ONREP_RPC_MULTICAST, .args = &layout);
    }
    state = layout;
    state.fields = notifying;
    classes[CLASSES - 1] =
        (onrep_class_desc)ONREP_CLASS("widest", .state = &state, ONREP_RPCS(rpcs));
    return &schema;
}

static void thousand_classes_and_every_field_and_rpc_work(void **state) {
    match *m = match_start(state, &(match_desc){.schema = widest_schema(), .clients = 1});
    onrep_actor actors[CLASSES];
    for (uint32_t i = 0; i < CLASSES; i++) actors[i] = onrep_spawn(m->server, i, NULL);
    settle(m);
    for (uint32_t i = 0; i < CLASSES; i++)
        assert_int_equal(onrep_class_of(m->clients[0], actors[i]), i);

    onrep_actor widest = actors[CLASSES - 1];
    uint64_t *values = must_exist(onrep_write(m->server, widest));
    for (uint32_t i = 0; i < ONREP_MAX_FIELDS; i++)
        values[i] = (i + 1) * UINT64_C(0x9E3779B97F4A7C15);
    settle(m);
    assert_ok(onrep_call(m->server, widest, ONREP_MAX_RPCS - 1, values));
    settle(m);
    size_t size = ONREP_MAX_FIELDS * sizeof *values;
    assert_memory_equal(onrep_read(m->clients[0], widest), values, size);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_ON_REP, widest), ONREP_MAX_FIELDS);
    const onrep_event *call = &only_event(m->clients[0], ONREP_EVENT_RPC, widest)->event;
    assert_int_equal(call->index, ONREP_MAX_RPCS - 1);
    assert_memory_equal(call->data, values, size);
}

static void server_holds_a_million_actors(void **state) {
    match *m = match_with_clients(state, 1);
    m->is_unlogged = true;
    for (int i = 1; i < 1000000; i++) {
        spawn_owned(m, PRIVATE_PAWN, 0);
        if (i % 10000 == 0) match_step(m);
    }
    onrep_actor last = spawn_owned(m, PAWN, 0);
    settle(m);
    write_pawn(m->server, last)->score = 1;
    settle(m);
    assert_int_equal(onrep_get_world_stats(m->server)->actors, 1000000);
    assert_int_equal(read_pawn(m->clients[0], last)->score, 1);
}

static void server_holds_four_thousand_peers(void **state) {
    enum { PEERS = 4096, AT_ONCE = 256 };
    match *m = match_start(
        state, &(match_desc){.schema = &pawn_schema,
                             .is_wired = true,
                             .server = {.max_peers = PEERS, .flags = ONREP_WORLD_NO_ENCRYPTION},
                             .client.flags = ONREP_WORLD_NO_ENCRYPTION});
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    for (int i = 1; i <= PEERS; i++) {
        match_add_client(m, NULL);
        if (i % AT_ONCE == 0) match_steps(m, 8);
    }
    settle(m);
    write_pawn(m->server, actor)->score = 1;
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    match_steps(m, 3);
    for (int i = 0; i < PEERS; i++)
        assert_string_equal(story_of(m->clients[i], actor), "spawn score shout");
}

static void unreliable_calls_beyond_the_budget_are_refused_or_reported(void **state) {
    match *m = match_start(
        state,
        &(match_desc){.schema = &pawn_schema, .clients = 1, .server.send_bytes_per_second = 2000});
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    for (int32_t n = 0; n < 6000; n++) {
        assert_ok(call_with(m->server, actor, SHOUT_UNRELIABLY, n));
        if (n % 100 == 0) match_step(m);
    }
    settle(m);
    size_t ran = count_rpcs(m->clients[0], actor, SHOUT_UNRELIABLY);
    assert_between(ran, 100, 5000);
    assert_int_equal(ran + onrep_get_world_stats(m->server)->rpcs_dropped, 6000);
    assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_ONLINE);
}

static void full_queue_of_unreliable_calls_names_its_own_limit(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    for (int i = 0; i < 100000; i++) call_with(m->clients[0], me, ASK_UNRELIABLY, 0);
    assert_last_error(m->clients[0], ONREP_ERROR_BUSY);
    assert_contains(onrep_last_error(m->clients[0])->message, "256 KiB of unreliable calls");
}

static void client_leaves_a_server_that_exceeds_its_actor_limit(void **state) {
    match *m = match_start(
        state, &(match_desc){.schema = &pawn_schema, .clients = 1, .client.max_actors = 3});
    for (int i = 0; i < 4; i++) spawn_owned(m, PAWN, 0);
    settle(m);
    assert_contains(only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0)->event.text, "max_actors");
    assert_int_equal(onrep_get_world_stats(m->clients[0])->actors, 3);
}

static void client_that_takes_no_events_does_not_grow_and_then_catches_up(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    size_t early_bytes = 0;
    for (int32_t score = 1; score <= 5000; score++) {
        write_pawn(m->server, actor)->score = score;
        assert_ok(onrep_simulator_advance(m->simulator, onrep_tick_seconds(m->server), NULL));
        while (onrep_next_tick(m->server)) continue;
        if (score == 1000) early_bytes = allocator_of(m->clients[0])->live_bytes;
    }
    assert_between(allocator_of(m->clients[0])->live_bytes, 0, early_bytes + 4096);
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(client_joins_five_thousand_actors_at_ten_percent_loss),
        ON_ALL(ten_thousand_calls_in_one_tick_arrive_in_order_or_return_busy),
        ON_DEDICATED(calls_that_wait_for_an_unready_client_are_bounded),
        ON_DEDICATED(actor_limit_is_refused_by_name_and_frees_up),
        ON_DEDICATED(warnings_that_nobody_takes_are_bounded_and_counted),
        ON_ALL(thousand_classes_and_every_field_and_rpc_work),
        ON_DEDICATED(server_holds_a_million_actors),
        ON_DEDICATED(server_holds_four_thousand_peers),
        ON_DEDICATED(unreliable_calls_beyond_the_budget_are_refused_or_reported),
        ON_DEDICATED(full_queue_of_unreliable_calls_names_its_own_limit),
        ON_DEDICATED(client_leaves_a_server_that_exceeds_its_actor_limit),
        ON_DEDICATED(client_that_takes_no_events_does_not_grow_and_then_catches_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

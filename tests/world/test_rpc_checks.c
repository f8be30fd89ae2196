/* What stands between a call and its handler: validators, rate limits and size limits. */
#include <math.h>

#include "support/match.h"

enum { MEBIBYTE = 1024 * 1024, BIG_BYTES = MEBIBYTE + 64, CALLS_A_SECOND = 5 };

typedef struct number_args {
    int32_t number;
} number_args;

typedef struct checked_args {
    float speed;
    float exact;
    char name[8];
    uint8_t count;
    uint8_t items[3];
} checked_args;

typedef struct big_args {
    uint32_t size;
    uint8_t bytes[BIG_BYTES];
} big_args;

enum { ASK, TELL, SHOUT, UNHANDLED, LIMITED, CHECKED, BIG_ASK, BIG_TELL, BIG_UNRELIABLE, PING };

static int32_t number_in(const onrep_event *event) {
    return ((const number_args *)event->data)->number;
}

static int32_t is_even(onrep_world *world, const onrep_event *event) {
    (void)world;
    return number_in(event) % 2 == 0;
}

static const onrep_field_desc number_fields[] = {
    ONREP_FIELD(number_args, number, ONREP_I32, .int_max = 100000)};
static const onrep_field_desc checked_fields[] = {
    ONREP_FIELD(checked_args, speed, ONREP_F32, .max = 10, .step = 0.5),
    ONREP_FIELD(checked_args, exact, ONREP_F32),
    ONREP_FIELD(checked_args, name, ONREP_STRING),
    ONREP_ARRAY(checked_args, items, ONREP_U8, ONREP_COUNTED_BY(checked_args, count)),
};
static const onrep_field_desc big_fields[] = {
    ONREP_FIELD(big_args, bytes, ONREP_BYTES, ONREP_COUNTED_BY(big_args, size)),
};

#define NUMBERED ONREP_ARGS(number_args, number_fields)
#define VALIDATED NUMBERED, .validate = is_even, .handler = match_record

static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, VALIDATED),
    ONREP_RPC("tell", ONREP_RPC_CLIENT, VALIDATED),
    ONREP_RPC("shout", ONREP_RPC_MULTICAST, VALIDATED),
    ONREP_RPC("unhandled", ONREP_RPC_SERVER, NUMBERED),
    ONREP_RPC("limited", ONREP_RPC_SERVER, NUMBERED, .max_per_second = CALLS_A_SECOND),
    ONREP_RPC("checked", ONREP_RPC_SERVER, ONREP_ARGS(checked_args, checked_fields)),
    ONREP_RPC("big_ask", ONREP_RPC_SERVER, ONREP_ARGS(big_args, big_fields)),
    ONREP_RPC("big_tell", ONREP_RPC_CLIENT, ONREP_ARGS(big_args, big_fields)),
    ONREP_RPC("big_unreliable", ONREP_RPC_SERVER, ONREP_ARGS(big_args, big_fields),
              .flags = ONREP_UNRELIABLE),
    ONREP_RPC("ping", ONREP_RPC_SERVER, .flags = ONREP_UNRELIABLE),
};
static const onrep_class_desc classes[] = {ONREP_CLASS("caller", ONREP_RPCS(rpcs))};

/* A match in which each client owns one actor, which is its `actors` entry. */
static match *start(void **state, match_desc desc, onrep_actor *actors) {
    desc.schema = ONREP_SCHEMA(classes);
    match *m = match_start(state, &desc);
    for (uint32_t i = 0; i < desc.clients; i++)
        actors[i] = onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[i]));
    settle(m);
    forget_events(m);
    return m;
}

static onrep_result call(onrep_world *world, onrep_actor actor, uint32_t rpc, int32_t number) {
    return onrep_call(world, actor, rpc, &(number_args){number});
}

static void validator_drops_a_call_from_a_client_and_kicks_nobody(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    for (int32_t number = 1; number <= 2; number++) assert_ok(call(m->clients[0], me, ASK, number));
    settle(m);
    assert_int_equal(number_in(&only_event(m->server, ONREP_EVENT_RPC, me)->event), 2);
    const onrep_event *warning = &only_event(m->server, ONREP_EVENT_WARNING, 0)->event;
    assert_int_equal(warning->code, ONREP_ERROR_REFUSED);
    assert_int_equal(warning->peer, m->peers[0]);
    assert_contains(warning->text, "ask");
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_dropped, 1);
    assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_ONLINE);
}

static void validator_runs_on_the_client_for_a_client_rpc(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    for (int32_t number = 1; number <= 2; number++) assert_ok(call(m->server, me, TELL, number));
    settle(m);
    assert_int_equal(number_in(&only_event(m->clients[0], ONREP_EVENT_RPC, me)->event), 2);
    assert_int_equal(count_warnings(m->clients[0], ONREP_ERROR_REFUSED), 1);
}

static void validator_refuses_a_local_call_at_once(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    assert_fails(m->server, call(m->server, me, ASK, 1), ONREP_ERROR_REFUSED);
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_RPC, 0), 0);
}

static void validator_judges_a_multicast_on_each_machine(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    for (int32_t number = 1; number <= 2; number++) assert_ok(call(m->server, me, SHOUT, number));
    settle(m);
    onrep_world *worlds[] = {m->server, m->clients[0]};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(number_in(&only_event(worlds[i], ONREP_EVENT_RPC, me)->event), 2);
        assert_int_equal(count_warnings(worlds[i], ONREP_ERROR_REFUSED), 1);
    }
}

static void validator_runs_for_a_game_that_polls(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .is_polled = true}, &me);
    for (int32_t number = 1; number <= 2; number++) assert_ok(call(m->clients[0], me, ASK, number));
    settle(m);
    assert_int_equal(number_in(&only_event(m->server, ONREP_EVENT_RPC, me)->event), 2);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_REFUSED), 1);
}

static void local_call_runs_its_handler_at_once_and_is_queued_without_one(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    assert_ok(call(m->server, me, UNHANDLED, 0));
    assert_ok(call(m->server, me, ASK, 0));
    assert_string_equal(story_of(m->server, me), "ask");
    assert_ok(onrep_dispatch(m->server));
    assert_string_equal(story_of(m->server, me), "ask unhandled");
}

static void refuse_odd_calls(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC && !is_even(world, event))
        assert_ok(onrep_refuse_call(world, "too odd"));
}

static void polled_call_can_be_refused(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .is_polled = true}, &me);
    m->on_event = refuse_odd_calls;
    for (int32_t number = 1; number <= 2; number++)
        assert_ok(call(m->clients[0], me, UNHANDLED, number));
    settle(m);
    const onrep_event *warning = &only_event(m->server, ONREP_EVENT_WARNING, 0)->event;
    assert_int_equal(warning->code, ONREP_ERROR_REFUSED);
    assert_contains(warning->text, "too odd");
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_dropped, 1);
    assert_fails(m->server, onrep_refuse_call(m->server, NULL), ONREP_ERROR_STATE);
}

static void rate_limit_allows_each_client_a_seconds_worth_and_refills(void **state) {
    onrep_actor actors[2];
    match *m = start(state, (match_desc){.clients = 2}, actors);
    for (size_t round = 1; round <= 2; round++) {
        for (int i = 0; i < 20; i++) assert_ok(call(m->clients[0], actors[0], LIMITED, i));
        assert_ok(call(m->clients[1], actors[1], LIMITED, 0));
        settle(m);
        assert_int_equal(count_rpcs(m->server, actors[0], LIMITED), round * CALLS_A_SECOND);
        assert_int_equal(count_rpcs(m->server, actors[1], LIMITED), round);
        assert_int_equal(count_warnings(m->server, ONREP_ERROR_RATE),
                         round * (20 - CALLS_A_SECOND));
    }
    assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_ONLINE);
}

static void rate_limit_passes_calls_that_keep_to_it(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    for (int i = 0; i < 50; i++) {
        assert_ok(call(m->clients[0], me, LIMITED, i));
        match_run(m, 1.0 / CALLS_A_SECOND);
    }
    assert_int_equal(count_rpcs(m->server, me, LIMITED), 50);
}

static void reliable_calls_above_the_worlds_rate_wait(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .server.receive_rpcs_per_second = 200}, &me);
    for (int i = 0; i < 4000; i++) assert_ok(call(m->clients[0], me, UNHANDLED, i));
    match_run(m, 2);
    /* Ten seconds' worth and two more, and the rest of the datagram that crossed the limit. */
    assert_between(count_rpcs(m->server, me, UNHANDLED), 2000,
                   2400 + ONREP_MAX_DATAGRAM_BYTES / 4.0);
    settle(m);
    for (size_t i = 0; i < 4000; i++)
        assert_int_equal(number_in(&nth_event(m->server, ONREP_EVENT_RPC, me, i)->event), i);
}

static void unreliable_calls_above_the_worlds_rate_are_dropped_and_counted(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .server.receive_rpcs_per_second = 10}, &me);
    for (int i = 0; i < 200; i++) {
        assert_ok(onrep_call(m->clients[0], me, PING, NULL));
        if (i % 10 == 0) match_step(m);
    }
    settle(m);
    size_t ran = count_rpcs(m->server, me, PING);
    assert_between(ran, 100, 110);
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_dropped, 200 - ran);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_RATE), 200 - ran);
}

static void flood_of_calls_is_counted_but_does_not_flood_the_log(void **state) {
    enum { CALLS = 10000 };
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .server.receive_rpcs_per_second = 10}, &me);
    for (int i = 0; i < CALLS; i++) {
        assert_ok(onrep_call(m->clients[0], me, PING, NULL));
        if (i % 500 == 0) match_step(m);
    }
    settle(m);
    const onrep_world_stats *stats = onrep_get_world_stats(m->server);
    assert_int_equal(stats->rpcs_dropped + count_rpcs(m->server, me, PING), CALLS);
    assert_between(stats->warnings, 1000, 1200);
}

static void call_with_a_big_struct_counts_as_several(void **state) {
    static const big_args empty;
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .server.receive_rpcs_per_second = 17}, &me);
    for (int i = 0; i < 30; i++) {
        assert_ok(onrep_call(m->clients[0], me, BIG_ASK, &empty));
        match_step(m);
    }
    assert_between(count_rpcs(m->server, me, BIG_ASK), 10, 15);
    match_run(m, 30);
    assert_int_equal(count_rpcs(m->server, me, BIG_ASK), 30);
}

static void assert_argument_refused(onrep_world *world, onrep_actor actor, checked_args args,
                                    const char *name) {
    assert_fails(world, onrep_call(world, actor, CHECKED, &args), ONREP_ERROR_VALUE);
    assert_contains(onrep_last_error(world)->message, name);
}

static void bad_argument_fails_the_call_and_is_named(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    onrep_world *callers[] = {m->server, m->clients[0]};
    for (size_t i = 0; i < ONREP_COUNT(callers); i++) {
        assert_argument_refused(callers[i], me, (checked_args){.speed = 11}, "speed");
        assert_argument_refused(callers[i], me, (checked_args){.speed = NAN}, "speed");
        assert_argument_refused(callers[i], me, (checked_args){.exact = INFINITY}, "exact");
        assert_argument_refused(callers[i], me, (checked_args){.name = "\xC3\x28"}, "name");
        assert_argument_refused(callers[i], me, (checked_args){.count = 4}, "items");
        checked_args unterminated = {0};
        memset(unterminated.name, 'x', sizeof unterminated.name);
        assert_argument_refused(callers[i], me, unterminated, "name");
    }
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_RPC, 0), 0);
}

static uint8_t byte_at(uint32_t index) {
    return (uint8_t)(index * 2654435761U >> 24);
}

static void check_big_args(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC) return;
    const big_args *args = event->data;
    assert_int_equal(args->size, *(uint32_t *)match_of(world)->user);
    uint32_t same = 0;
    while (same < args->size && args->bytes[same] == byte_at(same)) same++;
    assert_int_equal(same, args->size);
}

static void check_size_limit(match *m, onrep_world *caller, onrep_actor actor, uint32_t rpc,
                             uint32_t limit, const char *limit_text) {
    static big_args args;
    for (uint32_t i = 0; i < BIG_BYTES; i++) args.bytes[i] = byte_at(i);
    m->on_event = check_big_args;
    m->user = &limit;

    args.size = limit + 1;
    assert_fails(caller, onrep_call(caller, actor, rpc, &args), ONREP_ERROR_LIMIT);
    assert_contains(onrep_last_error(caller)->message, limit_text);
    args.size = limit;
    assert_ok(onrep_call(caller, actor, rpc, &args));
    settle(m);
    assert_int_equal(count_rpcs(caller == m->server ? m->clients[0] : m->server, actor, rpc), 1);
    m->user = NULL;
}

static void reliable_call_carries_a_mebibyte_and_no_more(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    check_size_limit(m, m->clients[0], me, BIG_ASK, MEBIBYTE, "1048576");
    check_size_limit(m, m->server, me, BIG_TELL, MEBIBYTE, "1048576");
}

static void reliable_limit_is_configurable(void **state) {
    onrep_actor me;
    match_desc desc = {.clients = 1, .server.max_rpc_bytes = 5000, .client.max_rpc_bytes = 5000};
    match *m = start(state, desc, &me);
    check_size_limit(m, m->clients[0], me, BIG_ASK, 5000, "5000");
    check_size_limit(m, m->server, me, BIG_TELL, 5000, "5000");
}

static void unreliable_call_carries_its_limit_and_no_more(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1}, &me);
    check_size_limit(m, m->clients[0], me, BIG_UNRELIABLE, ONREP_MAX_UNRELIABLE_BYTES, "1024");
}

static void server_holds_a_client_to_its_own_size_limit(void **state) {
    onrep_actor me;
    match *m = start(state, (match_desc){.clients = 1, .server.max_rpc_bytes = 100}, &me);
    static big_args args;
    args.size = 101;
    assert_ok(onrep_call(m->clients[0], me, BIG_ASK, &args));
    settle(m);
    assert_string_equal(story_of(m->server, 0), "warning");
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_LIMIT), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(validator_drops_a_call_from_a_client_and_kicks_nobody),
        ON_BOTH(validator_runs_on_the_client_for_a_client_rpc),
        ON_BOTH(validator_refuses_a_local_call_at_once),
        ON_BOTH(validator_judges_a_multicast_on_each_machine),
        ON_BOTH(validator_runs_for_a_game_that_polls),
        ON_BOTH(local_call_runs_its_handler_at_once_and_is_queued_without_one),
        ON_BOTH(polled_call_can_be_refused),
        ON_BOTH(rate_limit_allows_each_client_a_seconds_worth_and_refills),
        ON_BOTH(rate_limit_passes_calls_that_keep_to_it),
        ON_DEDICATED(reliable_calls_above_the_worlds_rate_wait),
        ON_DEDICATED(unreliable_calls_above_the_worlds_rate_are_dropped_and_counted),
        ON_DEDICATED(flood_of_calls_is_counted_but_does_not_flood_the_log),
        ON_DEDICATED(call_with_a_big_struct_counts_as_several),
        ON_BOTH(bad_argument_fails_the_call_and_is_named),
        ON_DEDICATED(reliable_call_carries_a_mebibyte_and_no_more),
        ON_ALL(reliable_limit_is_configurable),
        ON_DEDICATED(unreliable_call_carries_its_limit_and_no_more),
        ON_DEDICATED(server_holds_a_client_to_its_own_size_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

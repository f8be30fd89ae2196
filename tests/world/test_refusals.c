/* A player hears when the server turns down its reliable Server RPC, on a host as on a client. */
#include "support/match.h"

enum { VALIDATED, EXPLAINED, HANDLED, POLLED, LIMITED, UNRELIABLE };

static int32_t say_no(onrep_world *world, const onrep_event *event) {
    (void)world;
    (void)event;
    return 0;
}

static void refuse(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC) assert_ok(onrep_refuse_call(world, "not your\aturn"));
}

static int32_t say_why(onrep_world *world, const onrep_event *event) {
    refuse(world, event);
    assert_fails(world, onrep_refuse_call(world, "twice"), ONREP_ERROR_STATE);
    return 1;
}

static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("validated", ONREP_RPC_SERVER, .validate = say_no, .handler = match_record),
    ONREP_RPC("explained", ONREP_RPC_SERVER, .validate = say_why, .handler = match_record),
    ONREP_RPC("handled", ONREP_RPC_SERVER, .handler = refuse),
    ONREP_RPC("polled", ONREP_RPC_SERVER),
    ONREP_RPC("limited", ONREP_RPC_SERVER, .max_per_second = 2),
    ONREP_RPC("unreliable", ONREP_RPC_SERVER, .validate = say_no, .flags = ONREP_UNRELIABLE),
};
static const onrep_class_desc classes[] = {ONREP_CLASS("bystander"),
                                           ONREP_CLASS("player", ONREP_RPCS(rpcs))};

typedef struct seat {
    match *match;
    onrep_world *world;
    onrep_actor actor;
} seat;

/* The host's player, or else the first client's. */
static seat take_seat(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 2});
    onrep_peer owner = m->host ? m->host : m->peers[0];
    onrep_actor actor = onrep_spawn(m->server, 1, ONREP_DESC(onrep_spawn_desc, .owner = owner));
    settle(m);
    return (seat){m, m->host ? m->server : m->clients[0], actor};
}

static void assert_refusal(seat s, uint32_t rpc, onrep_result code, const char *text) {
    settle(s.match);
    const onrep_event *event = &only_event(s.world, ONREP_EVENT_CALL_REFUSED, s.actor)->event;
    assert_int_equal(event->class_id, 1);
    assert_int_equal(event->index, rpc);
    assert_int_equal(event->peer, onrep_local_peer(s.world));
    assert_int_equal(event->code, code);
    assert_string_equal(event->text, text);
    assert_int_equal(count_warnings(s.match->server, code), 1);
    assert_int_equal(count_events(s.match->clients[1], ONREP_EVENT_CALL_REFUSED, 0), 0);
    forget_events(s.match);
}

static void caller_hears_from_a_validator_a_handler_and_a_poll(void **state) {
    seat s = take_seat(state);
    onrep_result at_once = s.match->host ? ONREP_ERROR_REFUSED : ONREP_OK;
    assert_int_equal(onrep_call(s.world, s.actor, VALIDATED, NULL), at_once);
    assert_refusal(s, VALIDATED, ONREP_ERROR_REFUSED, "its validator refused it");
    for (uint32_t rpc = EXPLAINED; rpc <= HANDLED; rpc++) {
        assert_int_equal(onrep_call(s.world, s.actor, rpc, NULL), at_once);
        settle(s.match);
        assert_int_equal(count_events(s.match->server, ONREP_EVENT_RPC, 0), 0);
        assert_refusal(s, rpc, ONREP_ERROR_REFUSED, "not your?turn");
    }
    s.match->on_event = refuse;
    assert_ok(onrep_call(s.world, s.actor, POLLED, NULL));
    assert_refusal(s, POLLED, ONREP_ERROR_REFUSED, "not your?turn");
}

static void caller_hears_of_a_call_over_its_rate(void **state) {
    seat s = take_seat(state);
    for (int i = 0; i < 3; i++) assert_ok(onrep_call(s.world, s.actor, LIMITED, NULL));
    assert_refusal(s, LIMITED, ONREP_ERROR_RATE, "it is over its max_per_second");
}

static void unreliable_call_gets_no_answer(void **state) {
    seat s = take_seat(state);
    assert_ok(onrep_call(s.world, s.actor, UNRELIABLE, NULL));
    settle(s.match);
    assert_int_equal(count_warnings(s.match->server, ONREP_ERROR_REFUSED), 1);
    assert_int_equal(count_events(s.world, ONREP_EVENT_CALL_REFUSED, 0), 0);
}

static void call_the_handled_one(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC) return;
    assert_int_equal(onrep_call(world, event->actor, HANDLED, NULL), ONREP_ERROR_REFUSED);
}

static void inner_calls_refusal_leaves_the_outer_one_alone(void **state) {
    seat s = take_seat(state);
    s.match->on_event = call_the_handled_one;
    assert_ok(onrep_call(s.world, s.actor, POLLED, NULL));
    settle(s.match);
    assert_int_equal(count_warnings(s.match->server, ONREP_ERROR_REFUSED), 1);
    assert_int_equal(count_events(s.world, ONREP_EVENT_CALL_REFUSED, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(caller_hears_from_a_validator_a_handler_and_a_poll),
        ON_DEDICATED(caller_hears_of_a_call_over_its_rate),
        ON_BOTH(unreliable_call_gets_no_answer),
        ON_DEDICATED(inner_calls_refusal_leaves_the_outer_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

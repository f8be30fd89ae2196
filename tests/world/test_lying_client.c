/* A client that was changed to skip its own checks gets nothing past the server's. */
#include <math.h>

#include "schema/schema.h"
#include "support/match.h"
#include "world/world.h"

typedef struct plea {
    uint32_t number;
    float speed;

} plea;

/* Long enough that bytes travel just as a string does. */
typedef struct letter {
    char text[4001];
} letter;

enum { NUMBER, SPEED, TEXT, ORDER, GUESS, SURPLUS };

static const onrep_field_desc honest_number[] = {
    ONREP_FIELD(plea, number, ONREP_U32, .int_max = 100)};
static const onrep_field_desc lying_number[] = {
    ONREP_FIELD(plea, number, ONREP_U32, .int_max = 127)};
static const onrep_field_desc honest_speed[] = {ONREP_FIELD(plea, speed, ONREP_F32)};
static const onrep_field_desc lying_speed[] = {ONREP_FIELD(plea, speed, ONREP_U32)};

typedef struct raw_letter {
    uint8_t bytes[4000];
} raw_letter;

static const onrep_field_desc honest_text[] = {ONREP_FIELD(letter, text, ONREP_STRING)};
static const onrep_field_desc lying_text[] = {ONREP_FIELD(raw_letter, bytes, ONREP_BYTES)};

static const onrep_rpc_desc honest_rpcs[] = {
    ONREP_RPC("number", ONREP_RPC_SERVER, ONREP_ARGS(plea, honest_number)),
    ONREP_RPC("speed", ONREP_RPC_SERVER, ONREP_ARGS(plea, honest_speed)),
    ONREP_RPC("text", ONREP_RPC_SERVER, ONREP_ARGS(letter, honest_text)),
    ONREP_RPC("order", ONREP_RPC_MULTICAST),
    ONREP_RPC("guess", ONREP_RPC_SERVER),
};
static const onrep_rpc_desc lying_rpcs[] = {
    ONREP_RPC("number", ONREP_RPC_SERVER, ONREP_ARGS(plea, lying_number)),
    ONREP_RPC("speed", ONREP_RPC_SERVER, ONREP_ARGS(plea, lying_speed)),
    ONREP_RPC("text", ONREP_RPC_SERVER, ONREP_ARGS(raw_letter, lying_text)),
    ONREP_RPC("order", ONREP_RPC_SERVER),
    ONREP_RPC("guess", ONREP_RPC_SERVER, .flags = ONREP_UNRELIABLE),
    ONREP_RPC("surplus", ONREP_RPC_SERVER),
};
static const onrep_class_desc honest_classes[] = {ONREP_CLASS("player", ONREP_RPCS(honest_rpcs))};
static const onrep_class_desc lying_classes[] = {ONREP_CLASS("player", ONREP_RPCS(lying_rpcs))};

/* The client has looser declarations than the server, under the server's hash. */
static match *start(void **state, onrep_actor *me) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(honest_classes)});
    onrep_schema *lies =
        match_start(state, &(match_desc){.schema = ONREP_SCHEMA(lying_classes)})->schema;
    lies->hash = m->schema->hash;
    match_add_client(m, &(onrep_world_desc){.schema = lies});
    settle(m);
    *me = onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    settle(m);
    return m;
}

static void assert_outcome(match *m, onrep_actor me, uint32_t rpc, const void *args,
                           onrep_result code) {
    forget_events(m);
    assert_ok(onrep_call(m->clients[0], me, rpc, args));
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_RPC, 0), code == ONREP_OK);
    assert_int_equal(count_warnings(m->server, code), code != ONREP_OK);
}

static void integer_out_of_range_is_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    assert_outcome(m, me, NUMBER, &(plea){.number = 101}, ONREP_ERROR_VALUE);
    assert_outcome(m, me, NUMBER, &(plea){.number = 100}, ONREP_OK);
}

static void real_that_is_not_finite_is_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    assert_outcome(m, me, SPEED, &(plea){.speed = NAN}, ONREP_ERROR_VALUE);
    assert_outcome(m, me, SPEED, &(plea){.speed = -INFINITY}, ONREP_ERROR_VALUE);
    assert_outcome(m, me, SPEED, &(plea){.speed = 1}, ONREP_OK);
}

static void text_that_is_not_utf8_is_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    assert_outcome(m, me, TEXT, &(raw_letter){{0xC3, 0x28}}, ONREP_ERROR_VALUE);
    assert_outcome(m, me, TEXT, &(raw_letter){{0xED, 0xA0, 0x80}}, ONREP_ERROR_VALUE);
    assert_outcome(m, me, TEXT, &(raw_letter){{0xC3, 0xA9}}, ONREP_OK);
}

static void rpc_that_is_not_a_clients_to_call_is_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    for (uint32_t rpc = ORDER; rpc <= SURPLUS; rpc++)
        assert_outcome(m, me, rpc, NULL, ONREP_ERROR_ROLE);
}

static void client_cannot_change_its_readiness_in_every_tick_for_ever(void **state) {
    match *m =
        match_start(state, &(match_desc){.schema = ONREP_SCHEMA(honest_classes), .clients = 1});
    for (int tick = 0; tick < 600; tick++) {
        assert_ok(onrep_set_ready(m->clients[0], tick % 2));
        match_step(m);
    }
    uint64_t ticks_with_a_change = 0, last = 0;
    for (size_t i = 0; i < count_events(m->server, ONREP_EVENT_PEER_READY, 0); i++) {
        uint64_t tick = nth_event(m->server, ONREP_EVENT_PEER_READY, 0, i)->local_tick;
        ticks_with_a_change += tick != last;
        last = tick;
    }
    /* Four a second, for twenty seconds and the ten that may come at once. */
    assert_between(ticks_with_a_change, 40, 121);
}

static void client_cannot_end_a_change_of_level_that_never_began(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    onrep_world *liar = m->clients[0];
    onr_put_loading(onr_begin_message(&liar->work, ONR_LOADING), 1);
    onr_send_message(&liar->work, &liar->client->connection, ONR_PROMPT);
    match_run(m, 2);
    assert_int_equal(nth_event(m->server, ONREP_EVENT_PEER_LEFT, 0, 0)->event.reason,
                     ONREP_REASON_PROTOCOL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(client_cannot_change_its_readiness_in_every_tick_for_ever),
        ON_BOTH(integer_out_of_range_is_dropped),
        ON_BOTH(real_that_is_not_finite_is_dropped),
        ON_BOTH(text_that_is_not_utf8_is_dropped),
        ON_BOTH(rpc_that_is_not_a_clients_to_call_is_dropped),
        ON_DEDICATED(client_cannot_end_a_change_of_level_that_never_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

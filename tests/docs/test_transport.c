/* The code in docs/transport.md. */
#include <stdio.h>

#include "support/test.h"

enum { SERVER, CLIENT, WORLDS };

static const onrep_class_desc classes[] = {ONREP_CLASS("rock")};
static onrep_schema *schema;
static onrep_world *worlds[WORLDS];
static void (*step)(onrep_world *world);

static void spawn_a_rock(onrep_world *world) {
    if (onrep_is_server(world) && onrep_current_tick(world) == 1) onrep_spawn(world, 0, NULL);
}

static void close_at_the_third_tick(onrep_world *world) {
    if (onrep_current_tick(world) == 3) onrep_close(world, NULL);
}

static int set_up(void **state) {
    (void)state;
    step = spawn_a_rock;
    schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    onrep_world_desc desc = {.size = sizeof desc, .schema = schema};
    worlds[SERVER] = onrep_world_create(&desc, NULL);
    desc.mode = ONREP_MODE_CLIENT;
    worlds[CLIENT] = onrep_world_create(&desc, NULL);
    return !worlds[SERVER] || !worlds[CLIENT];
}

static int tear_down(void **state) {
    (void)state;
    for (int i = 0; i < WORLDS; i++) onrep_world_destroy(worlds[i]);
    onrep_schema_destroy(schema);
    return 0;
}

static int run(onrep_world *world, const char *address) {
    onrep_udp *udp = onrep_udp_create(world, ONREP_DESC(onrep_udp_desc, .address = address));
    if (!udp) return fprintf(stderr, "%s\n", onrep_last_error(world)->message);

    while (onrep_world_status(world) != ONREP_STATUS_CLOSED) {
        onrep_udp_receive(udp);
        onrep_dispatch(world);
        while (onrep_next_tick(world)) step(world);
        onrep_udp_send(udp);
        onrep_udp_wait(udp, 1); /* leave this out if a display paces the loop */
    }
    onrep_udp_destroy(udp);
    return 0;
}

static void the_loop_runs_until_the_world_closes(void **state) {
    (void)state;
    step = close_at_the_third_tick;
    assert_int_equal(run(worlds[SERVER], "localhost"), 0);
    assert_true(onrep_current_tick(worlds[SERVER]) >= 3);
}

static void a_socket_takes_faults(void **state) {
    (void)state;
    onrep_udp *listener = must_exist(onrep_udp_create(worlds[SERVER], NULL));
    uint32_t port = onrep_udp_port(listener);
    onrep_world *client = worlds[CLIENT];
    const onrep_faults *faults = ONREP_DESC(onrep_faults, .delay = 0.05, .loss = 0.2);
    onrep_udp *udp =
        onrep_udp_create(client, ONREP_DESC(onrep_udp_desc, .port = port, .faults = faults));
    assert_non_null(udp);
    onrep_faults worse = *onrep_udp_faults(udp); /* later, from a debug menu */
    worse.loss += 0.1;
    onrep_udp_set_faults(udp, &worse);
    assert_near(onrep_udp_faults(udp)->loss, 0.3, 1e-9);
    onrep_udp_destroy(udp);
    onrep_udp_destroy(listener);
}

static void the_simulator_carries_a_game(void **state) {
    (void)state;
    onrep_error error;
    const onrep_faults *faults = ONREP_DESC(onrep_faults, .delay = 0.05, .loss = 0.2);
    int count = WORLDS;
    onrep_simulator_desc desc = {.size = sizeof desc, .seed = 1, .faults = faults};
    onrep_simulator *net = onrep_simulator_create(&desc, &error);
    for (int i = 0; i < count; i++) onrep_simulator_add(net, worlds[i], &error);

    while (onrep_simulator_time(net) < 60) {
        onrep_simulator_advance(net, 1.0 / 60, &error);
        for (int i = 0; i < count; i++) {
            onrep_dispatch(worlds[i]);
            while (onrep_next_tick(worlds[i])) step(worlds[i]);
        }
    }
    onrep_simulator_destroy(net);
    assert_true(onrep_next_actor(worlds[CLIENT], 0, 0));
}

static void a_deaf_client_never_joins(void **state) {
    (void)state;
    onrep_error error;
    onrep_world *client = worlds[CLIENT];
    const onrep_faults *faults = ONREP_DESC(onrep_faults, .delay = 0.05);
    onrep_simulator *net =
        onrep_simulator_create(ONREP_DESC(onrep_simulator_desc, .faults = faults), &error);
    for (int i = 0; i < WORLDS; i++) assert_ok(onrep_simulator_add(net, worlds[i], &error));
    onrep_faults deaf = *onrep_simulator_faults(net, client, 0, &error);
    deaf.loss = 1;
    onrep_simulator_set_faults(net, client, &deaf, faults, &error);
    for (int frame = 0; frame < 60; frame++) {
        assert_ok(onrep_simulator_advance(net, 1.0 / 60, &error));
        for (int i = 0; i < WORLDS; i++) onrep_dispatch(worlds[i]);
    }
    onrep_simulator_destroy(net);
    assert_true(onrep_get_world_stats(worlds[SERVER])->datagrams_sent > 0);
    assert_int_equal(onrep_get_world_stats(client)->datagrams_received, 0);
}

typedef struct relay_message {
    uint8_t sender_id;
    uint32_t size;
    uint8_t data[ONREP_MAX_DATAGRAM_BYTES];
} relay_message;

/* A relay that holds one message for each machine, and loses the rest. */
static relay_message mailboxes[WORLDS];
static int running;

static bool relay_read(relay_message *message) {
    *message = mailboxes[running];
    mailboxes[running].size = 0;
    return message->size > 0;
}

static void relay_write(const onrep_address *to, const uint8_t *data, uint32_t size) {
    relay_message *message = &mailboxes[to->bytes[0]];
    message->sender_id = (uint8_t)running;
    message->size = size;
    memcpy(message->data, data, size);
}

static void run_frame(onrep_world *world, double seconds) {
    onrep_set_time(world, seconds);
    for (relay_message message; relay_read(&message);) {
        onrep_address from = {0};
        memcpy(from.bytes, &message.sender_id, sizeof message.sender_id);
        onrep_receive(world, &from, message.data, message.size);
    }
    onrep_dispatch(world);
    while (onrep_next_tick(world)) step(world);
    for (const onrep_datagram *d; (d = onrep_next_datagram(world));)
        relay_write(d->to, d->data, d->data_size);
}

static void a_relay_carries_a_game(void **state) {
    (void)state;
    for (int i = 0; i < WORLDS; i++) assert_ok(onrep_set_time(worlds[i], 0));
    assert_ok(onrep_listen(worlds[SERVER]));
    assert_ok(onrep_connect(worlds[CLIENT], &(onrep_address){{SERVER}}, 1));
    for (int frame = 0; frame < 300; frame++)
        for (running = 0; running < WORLDS; running++) run_frame(worlds[running], frame / 60.0);
    assert_true(onrep_next_actor(worlds[CLIENT], 0, 0));
}

static void run_attached_frame(onrep_world *world, onrep_transport *relay, double seconds) {
    onrep_transport_set_time(relay, seconds);
    for (relay_message message; relay_read(&message);) {
        onrep_address from = {{message.sender_id}};
        onrep_transport_receive(relay, &from, message.data, message.size);
    }
    onrep_dispatch(world);
    while (onrep_next_tick(world)) step(world);
    for (const onrep_datagram *d; (d = onrep_transport_next_datagram(relay));)
        relay_write(d->to, d->data, d->data_size);
}

static void an_attached_relay_carries_a_game(void **state) {
    onrep_world *world = worlds[SERVER];
    (void)state;
    onrep_transport *relay = onrep_transport_create(world);
    assert_ok(onrep_listen(world));
    assert_ok(onrep_connect(worlds[CLIENT], &(onrep_address){{SERVER}}, 1));
    for (int frame = 0; frame < 300; frame++) {
        running = SERVER;
        run_attached_frame(world, relay, frame / 60.0);
        running = CLIENT;
        run_frame(worlds[CLIENT], frame / 60.0);
    }
    assert_true(onrep_next_actor(worlds[CLIENT], 0, 0));
    onrep_transport_destroy(relay);
}

#define WITH_WORLDS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_WORLDS(the_loop_runs_until_the_world_closes),
        WITH_WORLDS(a_socket_takes_faults),
        WITH_WORLDS(the_simulator_carries_a_game),
        WITH_WORLDS(a_relay_carries_a_game),
        WITH_WORLDS(a_deaf_client_never_joins),
        WITH_WORLDS(an_attached_relay_carries_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

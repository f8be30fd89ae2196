/* One server behind several transports at once: its default one, a game's own, and simulators. */
#include <math.h>

#include "support/pawns.h"

enum { DEFAULT, FIRST, SECOND, WAYS, MOST_CLIENTS = 8 };

#define FRAME (1.0 / 60)

typedef struct player {
    onrep_world *world;
    int way;
    uint8_t address; /* within its way */
} player;

typedef struct hub {
    counting_allocator memory;
    onrep_schema *schema;
    onrep_world *server;
    onrep_transport *transports[WAYS]; /* NULL for the default one */
    bool is_idle[WAYS];                /* the server does not send by it */
    uint32_t taken[WAYS];
    player players[MOST_CLIENTS];
    int count;
    double now;
} hub;

static const onrep_address servers_address = {{200}};

static int open_hub(void **state) {
    hub *h = *state = must_exist(calloc(1, sizeof *h));
    counting_allocator_init(&h->memory);
    h->schema = must_exist(onrep_schema_create(&pawn_schema, NULL));
    h->server = must_exist(onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = h->schema,
                                                         .mode = ONREP_MODE_DEDICATED,
                                                         .allocator = &h->memory.allocator),
                                              NULL));
    for (int way = FIRST; way < WAYS; way++)
        h->transports[way] = must_exist(onrep_transport_create(h->server));
    assert_ok(onrep_set_time(h->server, 0));
    assert_ok(onrep_listen(h->server));
    return 0;
}

static int close_hub(void **state) {
    hub *h = *state;
    for (int i = 0; i < h->count; i++) onrep_world_destroy(h->players[i].world);
    onrep_world_destroy(h->server);
    for (int way = 0; way < WAYS; way++) onrep_transport_destroy(h->transports[way]);
    onrep_schema_destroy(h->schema);
    int has_leaked = h->memory.live_blocks != 0;
    free(h);
    return has_leaked;
}

static onrep_world *create_client(const hub *h) {
    return must_exist(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = h->schema, .mode = ONREP_MODE_CLIENT), NULL));
}

static player *add_player(hub *h, int way, uint8_t address) {
    player *p = &h->players[h->count++];
    *p = (player){create_client(h), way, address};
    assert_ok(onrep_connect(p->world, &servers_address, 1));
    return p;
}

static void run_game(onrep_world *world) {
    while (onrep_poll(world)) continue;
    while (onrep_next_tick(world)) continue;
}

static const onrep_datagram *next_by(hub *h, int way) {
    const onrep_datagram *d = way == DEFAULT ? onrep_next_datagram(h->server)
                                             : onrep_transport_next_datagram(h->transports[way]);
    h->taken[way] += d != NULL;
    return d;
}

static void send_to_server(hub *h, const player *p) {
    onrep_address from = {{p->address}};
    for (const onrep_datagram *d; (d = onrep_next_datagram(p->world));) {
        if (p->way == DEFAULT) {
            onrep_receive(h->server, &from, d->data, d->data_size);
        } else {
            onrep_transport_receive(h->transports[p->way], &from, d->data, d->data_size);
        }
    }
}

/* A client would drop another's datagram, so none may go astray. */
static void send_to_players(hub *h, int way) {
    for (const onrep_datagram *d; (d = next_by(h, way));) {
        for (const player *p = h->players; p < h->players + h->count; p++) {
            if (p->way == way && p->address == d->to->bytes[0])
                assert_ok(onrep_receive(p->world, &servers_address, d->data, d->data_size));
        }
    }
}

static void run_hub(hub *h, double seconds) {
    for (double end = h->now + seconds; h->now < end;) {
        h->now += FRAME;
        assert_ok(onrep_set_time(h->server, h->now));
        for (const player *p = h->players; p < h->players + h->count; p++) {
            assert_ok(onrep_set_time(p->world, h->now));
            run_game(p->world);
            send_to_server(h, p);
        }
        run_game(h->server);
        for (int way = 0; way < WAYS; way++) {
            if (!h->is_idle[way]) send_to_players(h, way);
        }
    }
}

static void assert_all_get_a_spawn(hub *h) {
    onrep_actor actor = onrep_spawn(h->server, PAWN, NULL);
    run_hub(h, 2);
    for (int i = 0; i < h->count; i++) assert_true(onrep_exists(h->players[i].world, actor));
}

static void equal_addresses_of_three_transports_are_three_peers(void **state) {
    hub *h = *state;
    for (int way = 0; way < WAYS; way++) add_player(h, way, 1);
    assert_all_get_a_spawn(h);
}

static void a_transport_that_does_not_send_holds_up_no_other(void **state) {
    hub *h = *state;
    const player *waiting = add_player(h, FIRST, 1), *other = add_player(h, SECOND, 1);
    h->is_idle[FIRST] = true;
    run_hub(h, 0.15);
    assert_int_equal(onrep_world_status(waiting->world), ONREP_STATUS_CONNECTING);
    assert_int_equal(onrep_world_status(other->world), ONREP_STATUS_ONLINE);
    assert_int_equal(h->taken[DEFAULT], 0);

    /* The answer to its one hello has waited. */
    send_to_players(h, FIRST);
    assert_int_equal(h->taken[FIRST], 1);
    h->is_idle[FIRST] = false;
    assert_all_get_a_spawn(h);
}

static void what_waits_for_a_transport_is_bounded(void **state) {
    hub *h = *state;
    uint8_t hello[ONREP_MAX_DATAGRAM_BYTES];
    const onrep_datagram *d = onrep_next_datagram(add_player(h, FIRST, 1)->world);
    uint32_t size = d->data_size;
    memcpy(hello, d->data, size);
    size_t before = h->memory.live_bytes;
    for (int i = 0; i < 50000; i++) {
        assert_ok(onrep_transport_receive(h->transports[FIRST], &servers_address, hello, size));
        assert_null(next_by(h, SECOND));
    }
    assert_between(h->memory.live_bytes - before, 1, 1 << 20);
}

static void a_round_that_is_broken_off_goes_on_where_it_stopped(void **state) {
    hub *h = *state;
    for (uint8_t address = 1; address <= 3; address++) {
        add_player(h, FIRST, address);
        add_player(h, SECOND, address);
        run_hub(h, 0.5);
    }
    h->is_idle[FIRST] = true;
    for (uint8_t address = 1; address <= 3; address++) {
        onrep_actor actor = onrep_spawn(h->server, PAWN, NULL);
        run_hub(h, 0.2);
        assert_true(onrep_exists(h->players[1].world, actor));
        const onrep_datagram *d;
        do d = next_by(h, FIRST);
        while (d && d->to->bytes[0] == address - 1);
        assert_true(d && d->to->bytes[0] == address);
    }
    /* The peer whose turn is next may be gone by then. */
    send_to_players(h, FIRST);
    run_hub(h, 2);
    assert_non_null(next_by(h, FIRST));
    assert_ok(onrep_close(h->players[2].world, NULL));
    run_hub(h, 0.5);
    h->is_idle[FIRST] = false;
    onrep_actor actor = onrep_spawn(h->server, PAWN, NULL);
    run_hub(h, 2);
    assert_true(onrep_exists(h->players[0].world, actor));
    assert_true(onrep_exists(h->players[4].world, actor));
}

static void a_peer_moves_to_another_transport_or_times_out(void **state) {
    hub *h = *state;
    player *mover = add_player(h, FIRST, 1), *stranded = add_player(h, FIRST, 2);
    run_hub(h, 1);
    onrep_peer moved = onrep_local_peer(mover->world), lost = onrep_local_peer(stranded->world);
    onrep_transport_destroy(h->transports[FIRST]);
    h->transports[FIRST] = NULL;
    mover->way = SECOND;
    run_hub(h, 12);
    assert_true(onrep_is_ready(h->server, moved));
    assert_false(onrep_is_ready(h->server, lost));
    onrep_actor actor = onrep_spawn(h->server, PAWN, NULL);
    run_hub(h, 0.2);
    assert_true(onrep_exists(mover->world, actor));
    assert_int_equal(h->taken[DEFAULT], 0);
}

static void a_client_sends_through_its_newest_transport(void **state) {
    hub *h = *state;
    onrep_world *client = add_player(h, DEFAULT, 1)->world;
    onrep_transport *older = onrep_transport_create(client),
                    *newer = onrep_transport_create(client);
    assert_null(onrep_next_datagram(client));
    assert_null(onrep_transport_next_datagram(older));
    assert_non_null(onrep_transport_next_datagram(newer));
    onrep_transport_destroy(newer);
    assert_ok(onrep_transport_set_time(older, 0));
    h->now = 0.5;
    assert_ok(onrep_transport_set_time(older, h->now));
    assert_non_null(onrep_transport_next_datagram(older));
    onrep_transport_destroy(older);
    assert_all_get_a_spawn(h);
}

static void two_simulators_serve_one_server_at_one_pace(void **state) {
    hub *h = *state;
    onrep_simulator *nets[2];
    onrep_world *clients[2];
    onrep_actor actor = onrep_spawn(h->server, PAWN, NULL);
    for (int i = 0; i < 2; i++) {
        nets[i] = must_exist(onrep_simulator_create(NULL, NULL));
        assert_ok(onrep_simulator_advance(nets[i], 100.0 * i, NULL));
        assert_ok(onrep_simulator_add(nets[i], h->server, NULL));
        assert_ok(onrep_simulator_add(nets[i], clients[i] = create_client(h), NULL));
    }
    for (int frame = 0; frame < 120; frame++) {
        for (int i = 0; i < 2; i++) {
            assert_ok(onrep_simulator_advance(nets[i], FRAME, NULL));
            run_game(clients[i]);
        }
        run_game(h->server);
    }
    assert_near(onrep_time(h->server), 2, 1e-5);
    for (int i = 0; i < 2; i++) {
        assert_true(onrep_exists(clients[i], actor));
        onrep_world_destroy(clients[i]);
        onrep_simulator_destroy(nets[i]);
    }
}

static void a_fine_and_a_coarse_clock_do_not_hurry_the_world(void **state) {
    hub *h = *state;
    for (int frame = 0; frame <= 6000; frame++) {
        double now = frame * FRAME;
        assert_ok(onrep_transport_set_time(h->transports[FIRST], 5000 + floor(now * 100) / 100));
        assert_ok(onrep_transport_set_time(h->transports[SECOND], now - 77));
        assert_ok(onrep_set_time(h->server, now * 0.999));
    }
    assert_near(onrep_time(h->server), 100, 1e-5);
}

static void a_clock_that_lags_takes_over_when_the_leader_falls_silent(void **state) {
    hub *h = *state;
    assert_ok(onrep_transport_set_time(h->transports[FIRST], 10));
    /* The game loads for three seconds, and then attaches another. */
    for (int frame = 0; frame <= 60; frame++) {
        assert_ok(onrep_transport_set_time(h->transports[SECOND], 13 + frame * FRAME));
        assert_ok(onrep_transport_set_time(h->transports[FIRST], 13 + frame * FRAME));
    }
    assert_near(onrep_time(h->server), 4, 1e-5);
    for (int frame = 1; frame <= 60; frame++)
        assert_ok(onrep_transport_set_time(h->transports[SECOND], 14 + frame * FRAME));
    assert_near(onrep_time(h->server), 5, 2 * FRAME);
}

static void misuse_is_an_error_and_either_may_be_destroyed_first(void **state) {
    hub *h = *state;
    onrep_transport *transport = h->transports[FIRST];
    assert_ok(onrep_transport_set_time(transport, 5));
    assert_int_equal(onrep_transport_set_time(transport, 4), ONREP_ERROR_ARGUMENT);
    assert_contains(onrep_last_error(h->server)->message, "backwards");
    assert_int_equal(onrep_transport_set_time(transport, NAN), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_transport_set_time(transport, 1e12), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_transport_set_time(h->transports[SECOND], INFINITY),
                     ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_time(h->server, -1), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_transport_receive(transport, NULL, "x", 1), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_transport_receive(transport, &servers_address, "x", 1),
                     ONREP_ERROR_DATAGRAM);
    assert_null(onrep_transport_create(NULL));
    assert_null(onrep_transport_next_datagram(NULL));
    assert_int_equal(onrep_transport_set_time(NULL, 0), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_transport_receive(NULL, &servers_address, "x", 1), ONREP_ERROR_ARGUMENT);

    h->memory.is_exhausted = true;
    assert_null(onrep_transport_create(h->server));
    assert_int_equal(onrep_last_error(h->server)->code, ONREP_ERROR_MEMORY);

    assert_ok(onrep_world_destroy(h->server));
    h->server = NULL;
    assert_int_equal(onrep_transport_set_time(transport, 6), ONREP_ERROR_STATE);
    assert_int_equal(onrep_transport_receive(transport, &servers_address, "x", 1),
                     ONREP_ERROR_STATE);
    assert_null(onrep_transport_next_datagram(transport));
}

#define AT_HUB(test) cmocka_unit_test_setup_teardown(test, open_hub, close_hub)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_HUB(equal_addresses_of_three_transports_are_three_peers),
        AT_HUB(a_transport_that_does_not_send_holds_up_no_other),
        AT_HUB(what_waits_for_a_transport_is_bounded),
        AT_HUB(a_round_that_is_broken_off_goes_on_where_it_stopped),
        AT_HUB(a_peer_moves_to_another_transport_or_times_out),
        AT_HUB(a_client_sends_through_its_newest_transport),
        AT_HUB(two_simulators_serve_one_server_at_one_pace),
        AT_HUB(a_fine_and_a_coarse_clock_do_not_hurry_the_world),
        AT_HUB(a_clock_that_lags_takes_over_when_the_leader_falls_silent),
        AT_HUB(misuse_is_an_error_and_either_may_be_destroyed_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

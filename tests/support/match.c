/* Builds a server and its clients, runs their frames, and frees them after the test. */
#include "support/match.h"

#include "support/machine.h"

enum { QUIET_SECONDS = 2, MOST_SECONDS_TO_SETTLE = 600 };

const onrep_faults bad_network = {.size = sizeof(onrep_faults),
                                  .delay = 0.04,
                                  .jitter = 0.03,
                                  .loss = 0.2,
                                  .duplicates = 0.1,
                                  .reordering = 0.1};

/* A test's cmocka state. */
typedef struct fixture {
    uint32_t mode;
    const onrep_faults *faults;
    match *matches;
} fixture;

static int set_up(void **state, uint32_t mode, const onrep_faults *faults) {
    fixture *test = must_exist(malloc(sizeof *test));
    *test = (fixture){.mode = mode, .faults = faults};
    *state = test;
    return 0;
}

int match_on_dedicated(void **state) {
    return set_up(state, ONREP_MODE_DEDICATED, NULL);
}

int match_on_host(void **state) {
    return set_up(state, ONREP_MODE_HOST, NULL);
}

int match_on_bad_network(void **state) {
    return set_up(state, ONREP_MODE_DEDICATED, &bad_network);
}

static onrep_world *create_world(match *m, onrep_world_desc settings, uint32_t mode) {
    machine *here = must_exist(calloc(1, sizeof *here));
    here->match = m;
    counting_allocator_init(&here->allocator);
    settings.size = sizeof settings;
    settings.mode = mode;
    if (!settings.schema) settings.schema = m->schema;
    settings.allocator = &here->allocator.allocator;
    settings.on_event = match_record;
    settings.user = here;
    onrep_error error;
    onrep_world *world = onrep_world_create(&settings, &error);
    if (world) return world;
    free(here);
    fail_msg("%s", error.message);
    return NULL;
}

/* Returns the blocks that leaked. */
static size_t destroy_world(onrep_world *world) {
    if (!world) return 0;
    machine *here = machine_of(world);
    onrep_world_destroy(world);
    size_t leaked = here->allocator.live_blocks;
    event_log_free(&here->log);
    free(here);
    return leaked;
}

static size_t destroy_match(match *m) {
    onrep_simulator_destroy(m->simulator);
    wire_free(&m->wire);
    size_t leaked = destroy_world(m->server);
    for (uint32_t i = 0; i < m->client_count; i++) leaked += destroy_world(m->clients[i]);
    free((void *)m->clients);
    free(m->peers);
    return leaked;
}

int match_teardown(void **state) {
    fixture *test = *state;
    size_t leaked = 0;
    for (match *m = test->matches; m; m = m->next) leaked += destroy_match(m);
    /* Schemas go last, since a client may use another match's. */
    while (test->matches) {
        match *m = test->matches;
        test->matches = m->next;
        onrep_schema_destroy(m->schema);
        free(m);
    }
    free(test);
    if (leaked) print_error("%u blocks leaked\n", (unsigned)leaked);
    return leaked != 0;
}

static void plug(match *m, onrep_world *world) {
    assert_ok(m->simulator ? onrep_simulator_add(m->simulator, world, NULL)
                           : wire_plug(&m->wire, world));
}

match *match_start_offline(void **state, const match_desc *desc) {
    fixture *test = *state;
    match *m = must_exist(calloc(1, sizeof *m));
    m->desc = *desc;
    m->faults = test->faults;
    m->next = test->matches;
    test->matches = m;

    onrep_error error;
    m->schema = onrep_schema_create(desc->schema, &error);
    if (!m->schema) fail_msg("%s", error.message);
    m->server = create_world(m, desc->server, test->mode);
    m->host = onrep_local_peer(m->server);
    machine_of(m->server)->is_unplugged = true;
    if (!desc->is_wired)
        m->simulator = must_exist(onrep_simulator_create(
            ONREP_DESC(onrep_simulator_desc, .seed = desc->seed, .faults = m->faults), NULL));
    return m;
}

void match_listen(match *m) {
    machine_of(m->server)->is_unplugged = false;
    plug(m, m->server);
}

match *match_start(void **state, const match_desc *desc) {
    match *m = match_start_offline(state, desc);
    match_listen(m);
    if (desc->clients == 0) return m;
    for (uint32_t i = 0; i < desc->clients; i++) match_add_client(m, NULL);
    settle(m);
    for (uint32_t i = 0; i < desc->clients; i++) assert_int_not_equal(m->peers[i], 0);
    forget_events(m);
    return m;
}

onrep_world *match_add_offline(match *m, const onrep_world_desc *settings) {
    onrep_world *client = create_world(m, settings ? *settings : m->desc.client, ONREP_MODE_CLIENT);
    size_t count = (size_t)m->client_count + 1;
    m->clients = must_exist(realloc((void *)m->clients, count * sizeof(void *)));
    m->peers = must_exist(realloc(m->peers, count * sizeof *m->peers));
    m->clients[m->client_count] = client;
    m->peers[m->client_count++] = 0;
    machine_of(client)->is_unplugged = true;
    return client;
}

onrep_world *match_add_client(match *m, const onrep_world_desc *settings) {
    onrep_world *client = match_add_offline(m, settings);
    machine_of(client)->is_unplugged = false;
    plug(m, client);
    return client;
}

onrep_world *match_join(match *m) {
    onrep_world *client = match_add_client(m, NULL);
    settle(m);
    assert_int_equal(onrep_world_status(client), ONREP_STATUS_ONLINE);
    return client;
}

void match_unplug(match *m, onrep_world *client) {
    machine_of(client)->is_unplugged = true;
    if (m->simulator) assert_ok(onrep_simulator_remove(m->simulator, client, NULL));
    for (uint32_t port = 0; port < m->wire.port_count; port++)
        if (m->wire.ports[port] == client) m->wire.ports[port] = NULL;
}

void match_set_faults(match *m, onrep_world *client, const onrep_faults *to_client,
                      const onrep_faults *to_server) {
    assert_ok(onrep_simulator_set_faults(m->simulator, client, to_client, to_server, NULL));
}

void match_deafen(match *m, onrep_world *client) {
    match_set_faults(m, client, ONREP_DESC(onrep_faults, .loss = 1), m->faults);
}

void match_mend(match *m) {
    match_set_faults(m, NULL, m->faults, m->faults);
}

static void run_frame(match *m, onrep_world *world) {
    if (machine_of(world)->is_unplugged) assert_ok(onrep_set_time(world, match_time(m)));
    if (m->desc.is_polled) {
        const onrep_event *event;
        while ((event = onrep_poll(world)) != NULL) match_record(world, event);
    } else {
        assert_ok(onrep_dispatch(world));
    }
    while (onrep_next_tick(world))
        if (m->on_tick) m->on_tick(world);
}

void match_step(match *m) {
    double seconds = onrep_tick_seconds(m->server);
    if (m->simulator)
        assert_ok(onrep_simulator_advance(m->simulator, seconds, NULL));
    else
        wire_advance(&m->wire, seconds);
    run_frame(m, m->server);
    for (uint32_t i = 0; i < m->client_count; i++) {
        run_frame(m, m->clients[i]);
        if (!m->peers[i]) m->peers[i] = onrep_local_peer(m->clients[i]);
    }
}

void match_steps(match *m, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) match_step(m);
}

void match_run(match *m, double seconds) {
    match_steps(m, (uint32_t)(seconds / onrep_tick_seconds(m->server) + 0.5));
}

double match_time(const match *m) {
    return m->simulator ? onrep_simulator_time(m->simulator) : m->wire.now;
}

/* A number that grows whenever the world does something besides keeping its links alive. */
static uint64_t activity_of(onrep_world *world) {
    const onrep_world_stats *stats = onrep_get_world_stats(world);
    return machine_of(world)->events_taken + stats->spawns_sent + stats->updates_sent +
           stats->updates_deferred + stats->rpcs_sent;
}

static bool is_waiting(onrep_world *world) {
    uint32_t status = onrep_world_status(world);
    if (status == ONREP_STATUS_CONNECTING || status == ONREP_STATUS_CLOSING) return true;
    if (status != ONREP_STATUS_ONLINE) return false;
    for (onrep_peer peer = 0; (peer = onrep_next_peer(world, peer)) != 0;) {
        const onrep_peer_stats *stats = onrep_get_peer_stats(world, peer);
        if (stats && stats->queued_bytes > 0 && onrep_is_ready(world, peer)) return true;
    }
    return false;
}

void settle(match *m) {
    double start = match_time(m);
    double last_busy = start;
    uint64_t last_activity = 0;
    while (match_time(m) - last_busy < QUIET_SECONDS) {
        if (match_time(m) - start > MOST_SECONDS_TO_SETTLE) fail_msg("%s", "it never settles");
        match_step(m);
        uint64_t activity = activity_of(m->server);
        bool is_busy = is_waiting(m->server);
        for (uint32_t i = 0; i < m->client_count; i++) {
            activity += activity_of(m->clients[i]);
            is_busy = is_busy || is_waiting(m->clients[i]);
        }
        if (is_busy || activity != last_activity) last_busy = match_time(m);
        last_activity = activity;
    }
}

void forget_events(match *m) {
    event_log_free(&machine_of(m->server)->log);
    for (uint32_t i = 0; i < m->client_count; i++) event_log_free(&machine_of(m->clients[i])->log);
}

void match_record(onrep_world *world, const onrep_event *event) {
    machine *here = machine_of(world);
    here->events_taken++;
    if (!here->match->is_unlogged) event_log_add(&here->log, world, event);
    if (here->match->on_event) here->match->on_event(world, event);
}

match *match_of(const onrep_world *world) {
    return machine_of(world)->match;
}

counting_allocator *allocator_of(const onrep_world *world) {
    return &machine_of(world)->allocator;
}

uint64_t bytes_sent_in(match *m, double seconds) {
    uint64_t before = onrep_get_world_stats(m->server)->bytes_sent;
    match_run(m, seconds);
    return onrep_get_world_stats(m->server)->bytes_sent - before;
}

void assert_change_costs_tens_of_bytes(match *m) {
    double tick = onrep_tick_seconds(m->server);
    assert_between(bytes_sent_in(m, 2 * tick), 1, 99);
    /* The link repeats a small message until its ack comes, which here is once. */
    assert_between(bytes_sent_in(m, 3 * tick), 0, 99);
}

/* The game, its lines, and the checks at its end. */
#include "threads/bazaar.h"

#include <sodium.h>
#include <stdio.h>
#include <xxhash.h>

#include "support/counting_allocator.h"

enum { STALLS = 3100, SIDE = 800, BUSY_TICKS = 40, QUIET_TICKS = 50, MOST_UPWARD = 2048 };
enum { BANNER_BYTES = 1500 };

/* Too long for the heap's slabs, so sending it makes a worker ask the game's allocator. */
typedef struct mural {
    uint8_t paint[70000];
} mural;

typedef struct stall {
    float position[3];
    int32_t price, takings;
    char sign[24];
    uint8_t banner[BANNER_BYTES];
    uint16_t banner_size;
} stall;

typedef struct ware {
    int32_t id, count;
} ware;

static const onrep_field_desc ware_fields[] = {ONREP_FIELD(ware, id, ONREP_I32),
                                               ONREP_FIELD(ware, count, ONREP_I32)};

#define POSITION_FIELD                                                                             \
    ONREP_FIELD(stall, position, ONREP_VEC3, .min = -2000, .max = 2000, .step = 0.01,              \
                .flags = ONREP_POSITION)

enum { WARES_FIELD = 5 };
static const onrep_field_desc stall_fields[] = {
    POSITION_FIELD,
    ONREP_FIELD(stall, price, ONREP_I32),
    ONREP_FIELD(stall, takings, ONREP_I32, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_FIELD(stall, sign, ONREP_STRING),
    ONREP_FIELD(stall, banner, ONREP_BYTES, ONREP_COUNTED_BY(stall, banner_size),
                .flags = ONREP_STREAMED),
    ONREP_COLLECTION_OF("wares", ware, ware_fields, .key = "id")};
static const onrep_field_desc cart_fields[] = {POSITION_FIELD,
                                               ONREP_FIELD(stall, price, ONREP_I32)};

static const onrep_field_desc mural_fields[] = {
    ONREP_FIELD(mural, paint, ONREP_BYTES, .flags = ONREP_STREAMED)};

enum { CRY, WHISTLE, BID, WAVE };
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("cry", ONREP_RPC_MULTICAST, ONREP_ARGS(ware, ware_fields)),
    ONREP_RPC("whistle", ONREP_RPC_MULTICAST, ONREP_ARGS(ware, ware_fields),
              .flags = ONREP_UNRELIABLE),
    ONREP_RPC("bid", ONREP_RPC_SERVER, ONREP_ARGS(ware, ware_fields)),
    ONREP_RPC("wave", ONREP_RPC_SERVER, ONREP_ARGS(ware, ware_fields), .flags = ONREP_UNRELIABLE)};

enum { STALL, CART, SLOW_CART, MURAL };
static const onrep_class_desc classes[] = {
    ONREP_CLASS("stall", ONREP_STATE(stall, stall_fields), ONREP_RPCS(rpcs),
                .relevancy = ONREP_RELEVANT_NEARBY, .radius = 45),
    ONREP_CLASS("cart", ONREP_STATE(stall, cart_fields), ONREP_RPCS(rpcs),
                .relevancy = ONREP_RELEVANT_NEARBY, .radius = 45),
    ONREP_CLASS("slow_cart", ONREP_STATE(stall, cart_fields), ONREP_RPCS(rpcs),
                .relevancy = ONREP_RELEVANT_NEARBY, .radius = 20, .update_rate = 10),
    ONREP_CLASS("mural", ONREP_STATE(mural, mural_fields), .relevancy = ONREP_RELEVANT_TO_OWNER)};
static const onrep_schema_desc *const schema_desc = ONREP_SCHEMA(classes);

typedef struct bazaar {
    const bazaar_plan *plan;
    bazaar_outcome outcome;
    uv_thread_t own_thread;
    counting_allocator memory;
    job_system jobs;
    uint64_t dice;
    uint32_t tick;
    onrep_world *server, *clients[BAZAAR_CLIENTS];
    onrep_transport *transport;
    onrep_actor stalls[STALLS], avatars[BAZAAR_CLIENTS];
    /* On their way to the server. */
    uint32_t count, sizes[MOST_UPWARD];
    onrep_address from[MOST_UPWARD];
    size_t total_size;
    uint8_t data[MOST_UPWARD * ONREP_MAX_DATAGRAM_BYTES];
} bazaar;

/* ---- Chance ---- */

static uint32_t roll(uint64_t *dice, uint32_t sides) {
    ++*dice;
    return (uint32_t)(XXH3_64bits(dice, sizeof *dice) % sides);
}

static uint64_t key_dice;

static void fill_seeded(void *const bytes, const size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)roll(&key_dice, 256);
}

static uint32_t seeded_word(void) {
    return roll(&key_dice, UINT32_MAX);
}

static const char *seeded_name(void) {
    return "seeded";
}

static void seed_keys(uint64_t seed) {
    static randombytes_implementation seeded = {
        .implementation_name = seeded_name, .random = seeded_word, .buf = fill_seeded};
    assert_true(sodium_init() >= 0);
    randombytes_set_implementation(&seeded);
    key_dice = ~seed;
}

/* ---- What the server calls ---- */

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    *hash = XXH3_64bits_withSeed(bytes, size, *hash);
}

static void check_thread(bazaar *b) {
    uv_thread_t self = uv_thread_self();
    b->outcome.foreign_calls += !uv_thread_equal(&self, &b->own_thread);
}

static void *allocate(void *context, size_t bytes) {
    bazaar *b = context;
    check_thread(b);
    if (b->jobs.count > 0) {
        uint32_t number = ++b->outcome.allocations_in_jobs, one_in = b->plan->fails_one_in;
        if (one_in > 0 && number % one_in == 0 && b->tick < BUSY_TICKS) {
            b->outcome.failed_allocations++;
            return NULL;
        }
    }
    return b->memory.allocator.allocate(&b->memory, bytes);
}

static void release(void *context, void *memory, size_t bytes) {
    bazaar *b = context;
    check_thread(b);
    b->memory.allocator.release(&b->memory, memory, bytes);
}

static void take_log(void *context, uint32_t level, const char *message) {
    bazaar *b = context;
    (void)level;
    check_thread(b);
    mix(&b->outcome.report_hash, message, strlen(message));
}

/* ---- The server's game ---- */

static onrep_actor spawn_stall(bazaar *b, uint32_t class_id, onrep_peer owner) {
    stall state = {.position = {(float)roll(&b->dice, SIDE), (float)roll(&b->dice, SIDE)}};
    return onrep_spawn(b->server, class_id,
                       ONREP_DESC(onrep_spawn_desc, .state = &state, .owner = owner));
}

static void seat_player(bazaar *b, onrep_peer peer) {
    onrep_actor avatar = spawn_stall(b, STALL, peer);
    assert_ok(onrep_set_viewpoint(b->server, peer, 0, avatar));
    uint32_t lot = roll(&b->dice, 4);
    if (lot == 0) assert_ok(onrep_set_budget(b->server, peer, 6000));
    if (lot != 1) return;
    onrep_actor wall = onrep_spawn(b->server, MURAL, ONREP_DESC(onrep_spawn_desc, .owner = peer));
    mural *state = must_exist(onrep_write(b->server, wall));
    for (size_t i = 0; i < sizeof state->paint; i++) state->paint[i] = (uint8_t)roll(&b->dice, 256);
}

static void take_server_events(bazaar *b) {
    for (const onrep_event *event; (event = onrep_poll(b->server));) {
        uint64_t facts[] = {event->type, event->actor, event->peer};
        mix(&b->outcome.report_hash, facts, sizeof facts);
        if (event->type == ONREP_EVENT_PEER_JOINED) seat_player(b, event->peer);
        if (event->type == ONREP_EVENT_PEER_LEFT)
            b->outcome.dropped_for_memory += event->reason == ONREP_REASON_MEMORY;
    }
}

static void walk(bazaar *b, onrep_actor actor) {
    stall *state = must_exist(onrep_write(b->server, actor));
    for (int axis = 0; axis < 2; axis++)
        state->position[axis] += (float)roll(&b->dice, 300) / 100 - 1.5F;
}

static void trade(bazaar *b, onrep_actor actor) {
    stall *state = must_exist(onrep_write(b->server, actor));
    ware some = {(int32_t)roll(&b->dice, 8), (int32_t)b->tick};
    state->takings++;
    snprintf(state->sign, sizeof state->sign, "open at %u", b->tick);
    if (roll(&b->dice, 8) == 0) {
        state->banner_size = (uint16_t)roll(&b->dice, BANNER_BYTES);
        for (uint32_t i = 0; i < state->banner_size; i++) state->banner[i] = (uint8_t)(i * b->tick);
    }
    assert_ok(onrep_set_element(b->server, actor, WARES_FIELD, &some));
    onrep_call(b->server, actor, roll(&b->dice, 2) ? CRY : WHISTLE, &some);
}

static void play_tick(bazaar *b) {
    for (uint32_t i = 0; i < STALLS; i++) {
        uint32_t deed = roll(&b->dice, 100);
        if (deed < 70) walk(b, b->stalls[i]);
        if (deed < 10) ((stall *)onrep_write(b->server, b->stalls[i]))->price++;
        if (deed < 4 && i % 3 == STALL) trade(b, b->stalls[i]);
        if (deed == 50)
            assert_ok(onrep_set_radius(b->server, b->stalls[i], 10 + roll(&b->dice, 60)));
        if (deed < 99) continue;
        assert_ok(onrep_destroy(b->server, b->stalls[i]));
        b->stalls[i] = spawn_stall(b, i % 3, 0);
    }
    for (uint32_t i = 0; i < BAZAAR_CLIENTS; i++) {
        if (!onrep_exists(b->server, b->avatars[i])) continue;
        walk(b, b->avatars[i]);
        if (roll(&b->dice, 10) == 0) trade(b, b->avatars[i]);
        onrep_peer peer = onrep_owner_of(b->server, b->avatars[i]);
        if (roll(&b->dice, 40) == 0)
            onrep_set_viewpoint(b->server, peer, 1, roll(&b->dice, 2) ? b->stalls[i] : 0);
        if (i == 0 && b->tick == BUSY_TICKS / 2) onrep_kick(b->server, peer, "no hawking");
    }
}

/* ---- The lines ---- */

static bool happens(bazaar *b, uint32_t one_in) {
    return b->tick < BUSY_TICKS && roll(&b->dice, one_in) == 0;
}

static void post_upward(bazaar *b, uint32_t client, const onrep_datagram *datagram) {
    assert_true(b->count < MOST_UPWARD);
    /* One client moves to another port half way through. */
    bool has_moved = client == 2 && b->tick > BUSY_TICKS / 2;
    b->from[b->count] = (onrep_address){{(uint8_t)client, [ONREP_ADDRESS_HOST_BYTES] = has_moved}};
    uint8_t *copy = memcpy(b->data + b->total_size, datagram->data, datagram->data_size);
    if (happens(b, 40)) copy[roll(&b->dice, datagram->data_size)] ^= 1;
    b->total_size += datagram->data_size;
    b->sizes[b->count++] = datagram->data_size;
}

static void flush_client(bazaar *b, uint32_t client) {
    for (const onrep_datagram *datagram; (datagram = onrep_next_datagram(b->clients[client]));) {
        if (!happens(b, 12)) post_upward(b, client, datagram);
        if (happens(b, 12)) post_upward(b, client, datagram);
    }
}

static void run_client(bazaar *b, uint32_t client) {
    onrep_world *world = b->clients[client];
    for (const onrep_event *event; (event = onrep_poll(world));) {
        if (event->type == ONREP_EVENT_SPAWN && event->class_id == STALL &&
            onrep_owner_of(world, event->actor) == onrep_local_peer(world))
            b->avatars[client] = event->actor;
    }
    while (onrep_next_tick(world)) continue;
    if (client == 1 && b->tick == BUSY_TICKS / 2) assert_ok(onrep_close(world, "home"));
    flush_client(b, client);
    /* Several datagrams of one client reach the server together. */
    for (uint32_t rpc = BID; rpc <= WAVE && b->avatars[client]; rpc++) {
        if (happens(b, 3)) continue;
        onrep_call(world, b->avatars[client], rpc, &(ware){1, (int32_t)b->tick});
        flush_client(b, client);
    }
}

static void run_server(bazaar *b) {
    onrep_transport_receive_many(b->transport, b->from, b->data, b->sizes, b->count);
    b->total_size = b->count = 0;
    take_server_events(b);
    while (onrep_next_tick(b->server)) {
        if (b->tick < BUSY_TICKS) play_tick(b);
    }
    for (const onrep_datagram *sent; (sent = onrep_transport_next_datagram(b->transport));) {
        mix(&b->outcome.sent_hash, sent->to, sizeof *sent->to);
        mix(&b->outcome.sent_hash, sent->data, sent->data_size);
        if (!happens(b, 12))
            onrep_receive(b->clients[sent->to->bytes[0]], &(onrep_address){{0}}, sent->data,
                          sent->data_size);
    }
}

/* ---- A whole game ---- */

static void set_threads(bazaar *b, uint32_t threads) {
    onrep_jobs_desc jobs = describe_jobs(&b->jobs, threads);
    assert_ok(onrep_set_jobs(b->server, threads > 0 ? &jobs : NULL));
}

static void open_worlds(bazaar *b) {
    onrep_schema *schema = must_exist(onrep_schema_create(schema_desc, NULL));
    const onrep_allocator *allocator =
        ONREP_DESC(onrep_allocator, .allocate = allocate, .release = release, .context = b);
    b->server = must_exist(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED, .schema = schema,
                   .allocator = b->plan->uses_malloc ? NULL : allocator, .log = take_log,
                   .log_context = b),
        NULL));
    b->transport = must_exist(onrep_transport_create(b->server));
    assert_ok(onrep_transport_set_time(b->transport, 0));
    assert_ok(onrep_listen(b->server));
    for (uint32_t i = 0; i < STALLS; i++) b->stalls[i] = spawn_stall(b, i % 3, 0);
    for (uint32_t i = 0; i < BAZAAR_CLIENTS; i++) {
        b->clients[i] = must_exist(onrep_world_create(
            ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = schema), NULL));
        assert_ok(onrep_set_time(b->clients[i], 0));
        assert_ok(onrep_connect(b->clients[i], &(onrep_address){{0}}, 1));
    }
    onrep_schema_destroy(schema);
    set_threads(b, b->plan->threads);
}

static void run_frame(bazaar *b) {
    double now = (b->tick + 1) / 30.0;
    if (b->plan->changes_threads) set_threads(b, b->tick % (b->plan->threads + 1));
    if (b->plan->has_profile && b->tick == 10) assert_ok(onrep_start_profile(b->server));
    if (b->plan->has_profile && b->tick == BUSY_TICKS) assert_ok(onrep_stop_profile(b->server));
    for (onrep_peer peer = 0; b->tick == BUSY_TICKS && (peer = onrep_next_peer(b->server, peer));)
        onrep_set_budget(b->server, peer, 0);
    assert_ok(onrep_transport_set_time(b->transport, now));
    for (uint32_t i = 0; i < BAZAAR_CLIENTS; i++) assert_ok(onrep_set_time(b->clients[i], now));
    run_server(b);
    for (uint32_t i = 0; i < BAZAAR_CLIENTS; i++) run_client(b, i);
}

static void check_client(bazaar *b, onrep_world *client) {
    onrep_peer peer = onrep_local_peer(client);
    if (onrep_world_status(client) != ONREP_STATUS_ONLINE) return;
    for (uint32_t i = 0; i < STALLS; i++) {
        bool is_held = onrep_exists(client, b->stalls[i]);
        assert_int_equal(is_held, onrep_is_relevant(b->server, b->stalls[i], peer));
        if (!is_held) continue;
        const stall *own = onrep_read(client, b->stalls[i]);
        const stall *true_one = onrep_read(b->server, b->stalls[i]);
        assert_near(own->position[0], true_one->position[0], 0.011);
        assert_int_equal(own->price, true_one->price);
        assert_string_equal(own->sign, true_one->sign);
        assert_int_equal(own->banner_size, true_one->banner_size);
        b->outcome.checked_actors++;
    }
}

static void note_reports(bazaar *b) {
    const onrep_world_stats *stats = onrep_get_world_stats(b->server);
    uint64_t figures[] = {stats->spawns_sent, stats->updates_sent, stats->updates_deferred,
                          stats->bytes_received, stats->datagrams_dropped};
    mix(&b->outcome.report_hash, figures, sizeof figures);
    for (onrep_peer peer = 0; b->plan->has_profile;) {
        const char *table = onrep_format_profile(b->server, peer);
        assert_non_null(table);
        mix(&b->outcome.report_hash, table, strlen(table));
        if (!(peer = onrep_next_peer(b->server, peer))) break;
    }
}

bazaar_outcome play_bazaar(const bazaar_plan *plan) {
    bazaar *b = must_exist(calloc(1, sizeof *b));
    b->plan = plan;
    b->own_thread = uv_thread_self();
    b->jobs.style = plan->style;
    b->dice = plan->seed << 32;
    counting_allocator_init(&b->memory);
    seed_keys(plan->seed);
    open_worlds(b);
    for (; b->tick < BUSY_TICKS + QUIET_TICKS; b->tick++) run_frame(b);
    note_reports(b);
    for (uint32_t i = 0; i < BAZAAR_CLIENTS; i++) {
        check_client(b, b->clients[i]);
        onrep_world_destroy(b->clients[i]);
    }
    onrep_transport_destroy(b->transport);
    onrep_world_destroy(b->server);
    assert_int_equal(b->memory.live_blocks, 0);
    bazaar_outcome outcome = b->outcome;
    outcome.job_starts = b->jobs.starts;
    free(b);
    return outcome;
}

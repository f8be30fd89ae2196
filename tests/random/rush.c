/* Chooses a line and a crowd, keeps every runner busy, and tells the judge what arrives. */
#include "rush.h"

#include <math.h>
#include <string.h>

#include "base/compiler.h"
#include "base/random.h"
#include "support/test.h"

enum { RUSH_CLASSES = 6, RADIUS = 100, NOISE_BYTES = 64, SCROLL_BYTES = 2500 };

/* Noise does not compress, so it shows how many bytes each kind gets. */
typedef struct load {
    float position[3];
    int32_t guess;
    uint32_t lanes[NOISE_BYTES / 4];
    uint32_t sign_size, scroll_size;
    uint8_t sign[400];
    uint8_t scroll[SCROLL_BYTES];
} load;

typedef struct parcel {
    uint32_t size;
    uint8_t bytes[4000];
} parcel;

enum { POSITION, GUESS, LANES, SIGN, SCROLL };
enum { ASK, TELL, MURMUR };

static const onrep_field_desc load_fields[] = {
    ONREP_FIELD(load, position, ONREP_VEC3, .flags = ONREP_POSITION),
    ONREP_FIELD(load, guess, ONREP_I32, .flags = ONREP_NOTIFY),
    ONREP_ARRAY(load, lanes, ONREP_U32, .flags = ONREP_NOTIFY),
    ONREP_FIELD(load, sign, ONREP_BYTES, ONREP_COUNTED_BY(load, sign_size), .flags = ONREP_NOTIFY),
    ONREP_FIELD(load, scroll, ONREP_BYTES, ONREP_COUNTED_BY(load, scroll_size),
                .flags = ONREP_NOTIFY | ONREP_STREAMED),
};
static const onrep_field_desc parcel_fields[] = {
    ONREP_FIELD(parcel, bytes, ONREP_BYTES, ONREP_COUNTED_BY(parcel, size)),
};
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER),
    ONREP_RPC("tell", ONREP_RPC_MULTICAST, ONREP_ARGS(parcel, parcel_fields)),
    ONREP_RPC("murmur", ONREP_RPC_MULTICAST, ONREP_ARGS(parcel, parcel_fields),
              .flags = ONREP_UNRELIABLE),
};

static uint32_t draw(rush *r, uint32_t sides) {
    return (uint32_t)((onr_random(&r->random) >> 32) * sides >> 32);
}

/* From 1 up to `most`, with each doubling as likely as any other. */
static double draw_scale(rush *r, double most) {
    return pow(most, onr_random_share(&r->random));
}

static void make_noise(rush *r, void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t noise = onr_random(&r->random);
        memcpy((char *)bytes + at, &noise, ONR_MIN(sizeof noise, size - at));
    }
}

/* By then congestion control has found what the line carries. */
static bool is_warm(const rush *r) {
    return rush_time(r) > (r->queue_bytes ? 4 : 1);
}

/* ---- The server ---- */

static void write_noise(rush *r, onrep_actor actor, traffic kind) {
    load *state = must_exist(onrep_write(r->server, actor));
    if (kind == RECORDS) make_noise(r, state->lanes, sizeof state->lanes);
    if (kind == ANCHORS) make_noise(r, state->sign, state->sign_size = NOISE_BYTES);
    if (kind == LONG_STATE) make_noise(r, state->scroll, state->scroll_size = SCROLL_BYTES);
}

static void call_with_noise(rush *r, onrep_actor actor, uint32_t rpc, uint32_t size) {
    parcel args;
    make_noise(r, args.bytes, args.size = size);
    assert_ok(onrep_call(r->server, actor, rpc, &args));
}

/* Any that the client holds all the time. */
static onrep_actor pick_held(rush *r) {
    const runner *picked = &r->runners[draw(r, r->runner_count)];
    return picked->kind < SPAWNS ? picked->handle : r->hero;
}

static void raise_priority(rush *r) {
    runner *picked = &r->runners[draw(r, r->runner_count)];
    double rise = draw_scale(r, 30);
    picked->priority *= rise;
    picked->own_priority *= rise;
    picked->raised = rush_time(r);
    assert_ok(onrep_set_priority(r->server, picked->handle, picked->own_priority));
}

static void run_server_tick(rush *r) {
    if (draw(r, 2 * r->tick_rate) == 0) raise_priority(r);
    for (uint32_t i = 0; i < r->runner_count; i++) {
        if (r->runners[i].kind < SPAWNS) write_noise(r, r->runners[i].handle, r->runners[i].kind);
    }
    for (uint32_t i = 0; i < r->flood; i++) call_with_noise(r, r->hero, MURMUR, NOISE_BYTES);
    if (!is_warm(r) || r->call.since > 0 || draw(r, r->tick_rate / 2) > 0) return;
    r->call = (probe){rush_time(r), draw(r, 4) ? 8 : 1 + draw(r, 4000), pick_held(r)};
    call_with_noise(r, r->call.actor, TELL, r->call.bytes);
}

static void show_or_hide(rush *r, runner *blinker) {
    bool hides = blinker->kind == SPAWNS;
    assert_ok(onrep_set_override(r->server, blinker->handle, r->peer,
                                 hides ? ONREP_OVERRIDE_HIDE : ONREP_OVERRIDE_NONE));
    if (blinker->is_owned)
        assert_ok(onrep_set_owner(r->server, blinker->handle, hides ? 0 : r->peer));
    blinker->kind = hides ? DEPARTURES : SPAWNS;
    blinker->since = rush_time(r);
}

/* ---- The client ---- */

static void predict(rush *r) {
    if (!is_warm(r) || !r->predicts || r->guess.since > 0) return;
    r->guess = (probe){rush_time(r), 0, r->hero};
    assert_ok(onrep_call(r->client, r->hero, ASK, NULL));
    load *state = must_exist(onrep_predict(r->client, r->hero));
    state->guess = -1;
    state->scroll[0]++;
}

static void take_turn(rush *r, onrep_actor actor, traffic kind, uint32_t bytes) {
    for (uint32_t i = 0; i < r->runner_count; i++) {
        runner *served = &r->runners[i];
        if (served->handle != actor || served->kind != kind) continue;
        r->judge->turn(r, served);
        r->turns[kind][r->frame] += !spawns_first(served);
        r->bytes[kind] += bytes;
        served->since = rush_time(r);
        if (kind >= SPAWNS) show_or_hide(r, served);
        return;
    }
}

static void take_on_rep(rush *r, const onrep_event *event) {
    if (event->flags & ONREP_EVENT_IS_PREDICTED) return;
    if (event->index == LANES) take_turn(r, event->actor, RECORDS, NOISE_BYTES);
    if (event->index == SIGN) take_turn(r, event->actor, ANCHORS, NOISE_BYTES);
    if (event->index == SCROLL) take_turn(r, event->actor, LONG_STATE, SCROLL_BYTES);
    if (event->index != GUESS) return;
    r->judge->receipt(r, &r->guess);
    r->guess.since = 0;
}

static void take_event(onrep_world *world, const onrep_event *event) {
    rush *r = onrep_world_user(world);
    if (event->type == ONREP_EVENT_PEER_LEFT) fail_msg("a healthy peer left: %s", event->text);
    if (world == r->server || r->frame == 0) return;
    if (event->type == ONREP_EVENT_ON_REP) take_on_rep(r, event);
    if (event->type == ONREP_EVENT_SPAWN) take_turn(r, event->actor, SPAWNS, NOISE_BYTES);
    if (event->type == ONREP_EVENT_DESPAWN) take_turn(r, event->actor, DEPARTURES, 0);
    if (event->type != ONREP_EVENT_RPC) return;
    if (event->index == MURMUR) r->bytes[UNRELIABLE_CALLS] += NOISE_BYTES;
    if (event->index != TELL) return;
    r->judge->call(r, &r->call);
    r->call.since = 0;
}

/* ---- The scene ---- */

static onrep_schema *choose_schema(rush *r) {
    static const char *const names[RUSH_CLASSES] = {"a", "b", "c", "d", "e", "f"};
    onrep_class_desc classes[RUSH_CLASSES];
    const onrep_struct_desc *state =
        ONREP_DESC(onrep_struct_desc, .struct_size = sizeof(load),
                   .field_count = ONREP_COUNT(load_fields), .fields = load_fields);
    for (int i = 0; i < RUSH_CLASSES; i++) {
        classes[i] = (onrep_class_desc)ONREP_CLASS(
            names[i], .state = state, ONREP_RPCS(rpcs), .relevancy = ONREP_RELEVANT_NEARBY,
            .radius = RADIUS, .priority = draw_scale(r, 10),
            .update_rate = draw(r, 3) ? 0 : draw_scale(r, 60) / 2);
    }
    return must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
}

static void add_runner(rush *r, const onrep_schema *schema, traffic kind, double spread) {
    runner *added = &r->runners[r->runner_count++];
    uint32_t class_id = draw(r, RUSH_CLASSES);
    const onrep_class_desc *type = onrep_schema_class(schema, class_id, NULL);
    bool is_owned = draw(r, 10) == 0;
    double priority = draw_scale(r, spread), remoteness = 0.99 * onr_random_share(&r->random);
    *added =
        (runner){.kind = kind,
                 .is_owned = is_owned,
                 .priority = type->priority * priority,
                 .own_priority = priority,
                 .factor = is_owned ? 16 : 4 - 3 * remoteness,
                 .interval = kind == RECORDS && type->update_rate > 0 ? 1 / type->update_rate : 0};
    added->handle = onrep_spawn(r->server, class_id,
                                ONREP_DESC(onrep_spawn_desc, .owner = is_owned ? r->peer : 0));
    assert_ok(onrep_set_priority(r->server, added->handle, priority));
    ((load *)onrep_write(r->server, added->handle))->position[0] = (float)(remoteness * RADIUS);
    if (kind == SPAWNS) write_noise(r, added->handle, RECORDS);
    double per_second = 1 / ONR_MAX(added->interval, 1.0 / r->tick_rate);
    if (kind < SPAWNS)
        r->offered[kind] += (kind == LONG_STATE ? SCROLL_BYTES : NOISE_BYTES) * per_second;
}

static void set_the_scene(rush *r, const onrep_schema *schema) {
    static const uint32_t most[] = {
        [RECORDS] = 90, [ANCHORS] = 40, [LONG_STATE] = 9, [SPAWNS] = 60};
    r->peer = onrep_local_peer(r->client);
    r->hero = onrep_spawn(r->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = r->peer));
    write_noise(r, r->hero, LONG_STATE);
    assert_ok(onrep_set_viewpoint(r->server, r->peer, 0, r->hero));
    double spread = draw_scale(r, 100);
    for (traffic kind = RECORDS; kind <= SPAWNS; kind++) {
        uint32_t count = kind == RECORDS || draw(r, 3) ? 1 + draw(r, most[kind]) : 0;
        while (count-- > 0) add_runner(r, schema, kind, spread);
    }
    r->flood = draw(r, 2) ? 0 : 1 + 2 * r->budget / (NOISE_BYTES * r->tick_rate);
    r->offered[UNRELIABLE_CALLS] = (double)r->flood * NOISE_BYTES * r->tick_rate;
    r->predicts = draw(r, 2);
}

static void run_frame(rush *r, onrep_simulator *network) {
    assert_ok(onrep_simulator_advance(network, 1.0 / r->frame_rate, NULL));
    assert_ok(onrep_dispatch(r->client));
    while (onrep_next_tick(r->client)) {
        if (r->frame > 0) predict(r);
    }
    assert_ok(onrep_dispatch(r->server));
    while (onrep_next_tick(r->server)) {
        if (r->frame > 0) run_server_tick(r);
    }
}

static onrep_world *add_world(rush *r, const onrep_schema *schema, onrep_simulator *network,
                              uint32_t mode) {
    onrep_world *world = must_exist(
        onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema, .mode = mode,
                                      .tick_rate = r->tick_rate, .flags = ONREP_WORLD_NO_ENCRYPTION,
                                      .on_event = take_event, .user = r, .max_queued_bytes = 32768),
                           NULL));
    assert_ok(onrep_simulator_add(network, world, NULL));
    return world;
}

static void run_rush(rush *r, onrep_simulator *network) {
    if (!r->queue_bytes) assert_ok(onrep_set_budget(r->server, r->peer, r->budget));
    for (uint32_t i = 0; i < r->runner_count; i++) {
        if (r->runners[i].kind == SPAWNS) show_or_hide(r, &r->runners[i]);
    }
    while (r->frame < RUSH_SECONDS * r->frame_rate) {
        r->frame++;
        for (int kind = 0; kind < TRAFFIC_KINDS; kind++)
            r->turns[kind][r->frame] = r->turns[kind][r->frame - 1];
        run_frame(r, network);
    }
    for (uint32_t i = 0; i < r->runner_count; i++) r->judge->turn(r, &r->runners[i]);
    if (r->call.since > 0) r->judge->call(r, &r->call);
    if (r->guess.since > 0) r->judge->receipt(r, &r->guess);
    r->judge->end(r);
}

void play_rush(uint64_t seed, const rush_judge *judge) {
    static const uint32_t tick_rates[] = {2, 3, 5, 9, 10, 20, 30, 30, 60, 128};
    static rush r;
    r = (rush){.random = seed, .judge = judge};
    r.tick_rate = tick_rates[draw(&r, ONREP_COUNT(tick_rates))];
    r.frame_rate = r.tick_rate * (r.tick_rate < 20 || draw(&r, 2) ? 1 + 59 / r.tick_rate : 1);
    r.budget = (uint32_t)(3000 * draw_scale(&r, 20));
    r.delay = 0.01 * draw(&r, 10);
    r.queue_bytes = draw(&r, 4) ? 0 : 2500 + draw(&r, r.budget / 4);
    onrep_schema *schema = choose_schema(&r);
    const onrep_faults *line =
        ONREP_DESC(onrep_faults, .delay = r.delay, .queue_bytes = r.queue_bytes,
                   .bytes_per_second = r.queue_bytes ? r.budget : 0);
    onrep_simulator *network =
        must_exist(onrep_simulator_create(ONREP_DESC(onrep_simulator_desc, .faults = line), NULL));
    r.server = add_world(&r, schema, network, ONREP_MODE_DEDICATED);
    r.client = add_world(&r, schema, network, ONREP_MODE_CLIENT);
    for (uint32_t i = 0; i < r.frame_rate; i++) run_frame(&r, network);
    set_the_scene(&r, schema);
    for (uint32_t i = 0; i < (r.queue_bytes ? 15 : 2) * r.frame_rate; i++) run_frame(&r, network);
    assert_int_equal(onrep_get_world_stats(r.client)->actors, r.runner_count + 1);
    run_rush(&r, network);
    onrep_simulator_destroy(network);
    assert_ok(onrep_world_destroy(r.client));
    assert_ok(onrep_world_destroy(r.server));
    onrep_schema_destroy(schema);
}

/* The valley's schema, and short ways to play in it. */
#include "valley.h"

#include "base/random.h"

typedef struct parcel {
    uint32_t stamp;
    uint8_t bytes[PARCEL_BYTES];
} parcel;

static const onrep_field_desc walker_fields[] = {
    ONREP_FIELD(walker, position, ONREP_VEC3, .flags = ONREP_POSITION),
    ONREP_FIELD(walker, stamp, ONREP_U32, .flags = ONREP_NOTIFY),
    ONREP_FIELD(walker, noise, ONREP_U64),
    ONREP_FIELD(walker, name, ONREP_STRING),
};
static const onrep_field_desc chunk_fields[] = {
    ONREP_FIELD(chunk, position, ONREP_VEC3, .flags = ONREP_POSITION),
    ONREP_FIELD(chunk, stamp, ONREP_U32),
    ONREP_FIELD(chunk, voxels, ONREP_BYTES, .flags = ONREP_STREAMED),
};

typedef struct gossip {
    uint32_t stamp;
    uint8_t bytes[GOSSIP_BYTES];
} gossip;

static const onrep_field_desc stamped_fields[] = {ONREP_FIELD(stamped, stamp, ONREP_U32)};
static const onrep_field_desc parcel_fields[] = {ONREP_FIELD(parcel, stamp, ONREP_U32),
                                                 ONREP_FIELD(parcel, bytes, ONREP_BYTES)};
static const onrep_field_desc gossip_fields[] = {ONREP_FIELD(gossip, stamp, ONREP_U32),
                                                 ONREP_FIELD(gossip, bytes, ONREP_BYTES)};

static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("ping", ONREP_RPC_CLIENT, ONREP_ARGS(stamped, stamped_fields)),
    ONREP_RPC("deliver", ONREP_RPC_CLIENT, ONREP_ARGS(parcel, parcel_fields)),
    ONREP_RPC("ring", ONREP_RPC_MULTICAST, ONREP_ARGS(stamped, stamped_fields)),
    ONREP_RPC("gossip", ONREP_RPC_MULTICAST, ONREP_ARGS(gossip, gossip_fields),
              .flags = ONREP_UNRELIABLE),
    ONREP_RPC("pick", ONREP_RPC_SERVER, ONREP_ARGS(stamped, stamped_fields)),
};

#define LIKE_A_WALKER ONREP_STATE(walker, walker_fields), ONREP_RPCS(rpcs)
#define WITHIN_RADIUS .relevancy = ONREP_RELEVANT_NEARBY, .radius = VALLEY_RADIUS

static const onrep_class_desc classes[] = {
    ONREP_CLASS("walker", LIKE_A_WALKER),
    ONREP_CLASS("rock", LIKE_A_WALKER, WITHIN_RADIUS),
    ONREP_CLASS("alarm", LIKE_A_WALKER, WITHIN_RADIUS, .priority = 200),
    ONREP_CLASS("guest", LIKE_A_WALKER, .relevancy = ONREP_RELEVANT_TO_GROUP),
    ONREP_CLASS("scoreboard", LIKE_A_WALKER, .update_rate = SLOW_RATE, .priority = 50),
    ONREP_CLASS("weather", LIKE_A_WALKER, .update_rate = SLOW_RATE),
    ONREP_CLASS("chunk", ONREP_STATE(chunk, chunk_fields), WITHIN_RADIUS),
};

const onrep_schema_desc valley_schema = {
    .size = sizeof(onrep_schema_desc), .classes = classes, .class_count = ONREP_COUNT(classes)};

match *start_valley(void **state, valley_desc desc) {
    match *m = match_start(state, &(match_desc){.schema = &valley_schema,
                                                .seed = desc.tick_rate + desc.budget,
                                                .server.tick_rate = desc.tick_rate,
                                                .server.send_bytes_per_second = desc.budget,
                                                .server.max_queued_bytes = desc.max_queued_bytes});
    match_add_client(m, NULL);
    match_set_faults(m, NULL,
                     ONREP_DESC(onrep_faults, .delay = desc.delay, .bytes_per_second = desc.line,
                                .queue_bytes = (uint32_t)(desc.line / 10) + 3600),
                     ONREP_DESC(onrep_faults, .delay = desc.delay));
    settle(m);
    assert_int_not_equal(m->peers[0], 0);
    forget_events(m);
    return m;
}

static uint64_t seed_for(const match *m, onrep_actor actor) {
    return onr_scramble(actor) + onrep_current_tick(m->server);
}

static void fill_with_noise(uint8_t *bytes, size_t size, uint64_t seed) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)onr_random(&seed);
}

walker *write_walker(match *m, onrep_actor actor) {
    return must_exist(onrep_write(m->server, actor));
}

void repaint(match *m, onrep_actor terrain) {
    chunk *painted = must_exist(onrep_write(m->server, terrain));
    fill_with_noise(painted->voxels, VOXEL_BYTES, seed_for(m, terrain));
}

void stir_walkers(match *m, const onrep_actor *walkers, size_t count) {
    for (size_t i = 0; i < count; i++)
        write_walker(m, walkers[i])->noise = onr_scramble(seed_for(m, walkers[i]));
}

onrep_actor spawn_in_valley(match *m, uint32_t class_id, float x, onrep_peer owner) {
    onrep_actor actor =
        onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = owner));
    float *position = must_exist(onrep_write(m->server, actor));
    position[0] = x;
    if (class_id == CHUNK) {
        repaint(m, actor);
    } else {
        stir_walkers(m, &actor, 1);
    }
    return actor;
}

onrep_actor spawn_hero(match *m, onrep_peer peer) {
    onrep_actor hero = spawn_in_valley(m, WALKER, 0, peer);
    assert_ok(onrep_set_viewpoint(m->server, peer, 0, hero));
    return hero;
}

uint32_t stamp_now(const match *m) {
    return (uint32_t)onrep_current_tick(m->server);
}

onrep_result call_stamped(match *m, onrep_actor actor, uint32_t rpc) {
    static parcel longest;
    longest.stamp = stamp_now(m);
    if (rpc == DELIVER || rpc == GOSSIP)
        fill_with_noise(longest.bytes, rpc == GOSSIP ? GOSSIP_BYTES : PARCEL_BYTES,
                        seed_for(m, actor));
    return onrep_call(m->server, actor, rpc, &longest);
}

double seconds_since(const match *m, uint32_t stamp) {
    return (stamp_now(m) - stamp) * onrep_tick_seconds(m->server);
}

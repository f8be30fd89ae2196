/* onrep at the ends of the line: reliable RPCs, encrypted. */
#include "latency.h"
#include "mail.h"

enum { MESSAGES = 50000, TO_SERVER = 0, TO_CLIENT = 1 };

typedef struct note {
    uint8_t bytes[MESSAGE_BYTES];
} note;

typedef struct pair {
    onrep_world *worlds[2];
    uint32_t rpc;
    onrep_actor actor; /* once the client has it */
} pair;

static bool is_ready(void *context) {
    return ((pair *)context)->actor != 0;
}

static void take_events(pair *both, line *wire, onrep_world *world) {
    for (const onrep_event *event; (event = onrep_poll(world));) {
        bool is_server = onrep_is_server(world);
        if (event->type == ONREP_EVENT_RPC) line_deliver(wire, event->data);
        if (event->type == ONREP_EVENT_SPAWN && !is_server) both->actor = event->actor;
        if (event->type == ONREP_EVENT_PEER_JOINED && is_server) {
            must(world, onrep_spawn(world, 0, ONREP_DESC(onrep_spawn_desc, .owner = event->peer)));
        }
        if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED) {
            give_up("the connection ended: %s", event->text);
        }
    }
}

static void frame(void *context, line *wire, int side, int64_t now, const uint8_t *message) {
    pair *both = context;
    onrep_world *world = both->worlds[side];
    must(world, onrep_set_time(world, (double)now / 1e6) == ONREP_OK);
    take_events(both, wire, world);
    while (onrep_next_tick(world)) continue;
    if (message) must(world, onrep_call(world, both->actor, both->rpc, message) == ONREP_OK);
    for (const onrep_datagram *out; (out = onrep_next_datagram(world));) {
        line_send(wire, side, out->data, out->data_size);
    }
}

static void arrive(void *context, line *wire, int side, int64_t now, const uint8_t *data,
                   uint32_t size) {
    pair *both = context;
    onrep_world *world = both->worlds[side];
    onrep_address from = address_of(0);
    must(world, onrep_set_time(world, (double)now / 1e6) == ONREP_OK);
    onrep_receive(world, &from, data, size);
    take_events(both, wire, world);
}

static onrep_world *create(const onrep_schema *schema, uint32_t mode) {
    onrep_error error;
    onrep_world *world =
        onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = mode, .schema = schema), &error);
    if (!world) give_up("%s", error.message);
    must(world, onrep_set_time(world, 0) == ONREP_OK);
    return world;
}

static latency measure(const onrep_schema *schema, uint32_t rpc, int32_t hz, uint64_t seed) {
    onrep_world *host = create(schema, ONREP_MODE_DEDICATED);
    onrep_world *guest = create(schema, ONREP_MODE_CLIENT);
    onrep_address address = address_of(0);
    must(host, onrep_listen(host) == ONREP_OK);
    must(guest, onrep_connect(guest, &address, 1) == ONREP_OK);
    pair both = {.rpc = rpc};
    both.worlds[SENDER] = rpc == TO_SERVER ? guest : host;
    both.worlds[RECEIVER] = rpc == TO_SERVER ? host : guest;
    latency result = line_measure(&(line_ends){&both, is_ready, frame, arrive}, hz, MESSAGES, seed);
    onrep_world_destroy(host);
    onrep_world_destroy(guest);
    return result;
}

latency latency_of_onrep(int32_t hz, uint64_t seed) {
    const onrep_field_desc fields[] = {ONREP_FIELD(note, bytes, ONREP_BYTES)};
    const onrep_rpc_desc rpcs[] = {
        [TO_SERVER] = ONREP_RPC("to_server", ONREP_RPC_SERVER, ONREP_ARGS(note, fields)),
        [TO_CLIENT] = ONREP_RPC("to_client", ONREP_RPC_CLIENT, ONREP_ARGS(note, fields)),
    };
    const onrep_class_desc classes[] = {ONREP_CLASS("messenger", ONREP_RPCS(rpcs))};
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!schema) give_up("%s", error.message);
    latency up = measure(schema, TO_SERVER, hz, seed), down = measure(schema, TO_CLIENT, hz, seed);
    onrep_schema_destroy(schema);
    return (latency){ONR_MAX(up.median_ms, down.median_ms), ONR_MAX(up.p99_ms, down.p99_ms),
                     ONR_MAX(up.bytes, down.bytes)};
}

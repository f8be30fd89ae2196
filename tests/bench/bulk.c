/* Transfers through the public API. The line is made of the simulator's parts, since the simulator
 * itself gives no two clients one bottleneck. */
#include "bulk.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/faults.h"
#include "base/random.h"
#include "mail.h"

enum { CRATE_BYTES = 1000, FILE_BYTES = 1000000, MOST_CLIENTS = 2, FRAMES_PER_SECOND = 60 };
enum { CRATE = 0, TO_CLIENT = 0, TO_SERVER = 1 };

#define FAST_RATE 12.5e6
#define FAST_QUEUE_BYTES 625000
#define LONGEST_WAIT 200.0

typedef struct crate {
    uint8_t bytes[CRATE_BYTES];
} crate;

typedef struct file {
    uint8_t bytes[FILE_BYTES];
} file;

typedef struct station {
    onrep_world *world;
    onr_path path; /* away from it; the server's is shared by all clients */
    uint64_t bytes_sent, bytes_received;
    onrep_peer peer;
    onrep_actor actor; /* the latest that it saw spawn */
    bool is_synced, was_called;
} station;

typedef struct network {
    onrep_schema *schema;
    onr_heap *heap;
    onr_transit down, up;
    station server, clients[MOST_CLIENTS];
    int32_t client_count;
    onrep_faults faults;
    uint64_t seed, random, frames;
} network;

static double time_of(const network *net) {
    return (double)net->frames / FRAMES_PER_SECOND;
}

/* Bytes that no codec can shrink. */
static void fill(network *net, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)onr_random(&net->random);
}

static void open_station(network *net, station *s, uint32_t mode, uint64_t number) {
    onrep_error error;
    s->world = onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = mode, .schema = net->schema),
                                  &error);
    if (!s->world) give_up("%s", error.message);
    must(s->world, onrep_set_time(s->world, time_of(net)) == ONREP_OK);
    s->path = onr_path_of(net->seed, number);
    onr_path_set_faults(&s->path, &net->faults);
}

static void add_client(network *net) {
    station *client = &net->clients[net->client_count++];
    open_station(net, client, ONREP_MODE_CLIENT, (uint64_t)net->client_count);
    onrep_address server = address_of(0);
    must(client->world, onrep_connect(client->world, &server, 1) == ONREP_OK);
}

/* A server with so many crates, and one client that starts to connect. */
static network *open_network(onrep_faults faults, uint32_t crates, uint64_t seed) {
    const onrep_field_desc state[] = {ONREP_FIELD(crate, bytes, ONREP_BYTES)};
    const onrep_field_desc args[] = {ONREP_FIELD(file, bytes, ONREP_BYTES)};
    const onrep_rpc_desc rpcs[] = {
        [TO_CLIENT] = ONREP_RPC("to_client", ONREP_RPC_CLIENT, ONREP_ARGS(file, args)),
        [TO_SERVER] = ONREP_RPC("to_server", ONREP_RPC_SERVER, ONREP_ARGS(file, args)),
    };
    const onrep_class_desc classes[] = {
        ONREP_CLASS("crate", ONREP_STATE(crate, state), ONREP_RPCS(rpcs))};
    network *net = zeroed(1, sizeof *net);
    onrep_error error;
    net->schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!net->schema) give_up("%s", error.message);
    net->heap = onr_owner_create(sizeof *net->heap, NULL, &error);
    if (!net->heap) give_up("%s", error.message);
    net->down.heap = net->up.heap = net->heap;
    net->faults = faults;
    net->seed = net->random = seed;
    open_station(net, &net->server, ONREP_MODE_DEDICATED, 0);
    onrep_world *server = net->server.world;
    must(server, onrep_listen(server) == ONREP_OK);
    for (uint32_t i = 0; i < crates; i++) {
        crate *made = onrep_write(server, onrep_spawn(server, CRATE, NULL));
        must(server, made != NULL);
        fill(net, made->bytes, sizeof made->bytes);
    }
    add_client(net);
    return net;
}

static void close_network(network *net) {
    for (int32_t i = 0; i < net->client_count; i++) onrep_world_destroy(net->clients[i].world);
    onrep_world_destroy(net->server.world);
    onr_transit_release(&net->down);
    onr_transit_release(&net->up);
    onr_owner_destroy(net->heap, sizeof *net->heap);
    onrep_schema_destroy(net->schema);
    free(net);
}

/* Polls, ticks and sends. A parcel has its client's address, which is `own` for a client. */
static void play(network *net, station *s, const onrep_address *own) {
    for (const onrep_event *event; (event = onrep_poll(s->world));) {
        if (event->type == ONREP_EVENT_PEER_JOINED) s->peer = event->peer;
        if (event->type == ONREP_EVENT_SPAWN) s->actor = event->actor;
        if (event->type == ONREP_EVENT_SYNCED) s->is_synced = true;
        if (event->type == ONREP_EVENT_RPC) s->was_called = true;
        if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED)
            give_up("the connection ended: %s", event->text);
    }
    while (onrep_next_tick(s->world)) continue;
    for (const onrep_datagram *out; (out = onrep_next_datagram(s->world));) {
        s->bytes_sent += out->data_size;
        if (!onr_transit_send(own ? &net->up : &net->down, &s->path, time_of(net),
                              own ? own : out->to, out->data, out->data_size))
            give_up("out of memory");
    }
}

static void run_frame(network *net) {
    net->frames++;
    double now = time_of(net);
    onrep_address server = address_of(0);
    must(net->server.world, onrep_set_time(net->server.world, now) == ONREP_OK);
    for (int32_t i = 0; i < net->client_count; i++)
        must(net->clients[i].world, onrep_set_time(net->clients[i].world, now) == ONREP_OK);
    for (const onr_parcel *in; (in = onr_transit_take(&net->up, now));)
        onrep_receive(net->server.world, &in->address, in->data, in->size);
    for (const onr_parcel *in; (in = onr_transit_take(&net->down, now));) {
        station *client = &net->clients[client_at(&in->address)];
        client->bytes_received += in->size;
        onrep_receive(client->world, &server, in->data, in->size);
    }
    play(net, &net->server, NULL);
    for (int32_t i = 0; i < net->client_count; i++) {
        onrep_address own = address_of(i);
        play(net, &net->clients[i], &own);
    }
}

static void run_for(network *net, double seconds) {
    for (double end = time_of(net) + seconds; time_of(net) < end;) run_frame(net);
}

/* Returns the seconds that it took. */
static double run_until(network *net, const bool *is_done) {
    double start = time_of(net);
    while (!*is_done) {
        if (time_of(net) - start > LONGEST_WAIT) give_up("a transfer never ended");
        run_frame(net);
    }
    return time_of(net) - start;
}

double bulk_call_seconds(onrep_faults faults, bool is_to_server, uint64_t seed) {
    faults.delay = 0.05;
    faults.bytes_per_second = FAST_RATE;
    faults.queue_bytes = FAST_QUEUE_BYTES;
    network *net = open_network(faults, 0, seed);
    station *server = &net->server, *client = &net->clients[0];
    run_until(net, &client->is_synced);
    onrep_spawn(server->world, CRATE, ONREP_DESC(onrep_spawn_desc, .owner = server->peer));
    while (!client->actor) run_frame(net);
    run_for(net, 1);
    file *args = zeroed(1, sizeof *args);
    fill(net, args->bytes, sizeof args->bytes);
    onrep_world *from = is_to_server ? client->world : server->world;
    must(from,
         onrep_call(from, client->actor, is_to_server ? TO_SERVER : TO_CLIENT, args) == ONREP_OK);
    free(args);
    double seconds = run_until(net, is_to_server ? &server->was_called : &client->was_called);
    close_network(net);
    return seconds;
}

double bulk_join_seconds(uint64_t seed) {
    onrep_faults faults = {
        .delay = 0.3, .bytes_per_second = FAST_RATE, .queue_bytes = FAST_QUEUE_BYTES};
    network *net = open_network(faults, 10000, seed);
    double seconds = run_until(net, &net->clients[0].is_synced);
    close_network(net);
    return seconds;
}

double bulk_slow_line_load(uint32_t queue_bytes, double seconds, uint64_t seed) {
    const double rate = 4000;
    onrep_faults faults = {.delay = 0.05, .bytes_per_second = rate, .queue_bytes = queue_bytes};
    network *net = open_network(faults, 500, seed);
    run_for(net, seconds);
    double load = (double)net->server.bytes_sent / (rate * seconds);
    close_network(net);
    return load;
}

double bulk_share_ratio(double round_trip, double queue, double head_start, uint64_t seed) {
    onrep_faults faults = {.delay = round_trip / 2,
                           .jitter = 0.002,
                           .bytes_per_second = 250000,
                           .queue_bytes = (uint32_t)(250000 * queue)};
    network *net = open_network(faults, 12000, seed);
    run_for(net, head_start);
    add_client(net);
    run_for(net, 15);
    net->clients[0].bytes_received = net->clients[1].bytes_received = 0;
    run_for(net, 20);
    double ratio = (double)net->clients[0].bytes_received / (double)net->clients[1].bytes_received;
    close_network(net);
    return ONR_MAX(ratio, 1 / ratio);
}

/* Half of the seeds call each way. */
static void report_calls(report *out, const char *name, onrep_faults faults, uint64_t seed) {
    double seconds[40];
    for (uint64_t i = 0; i < ONREP_COUNT(seconds); i++)
        seconds[i] = bulk_call_seconds(faults, i % 2, seed * ONREP_COUNT(seconds) + i);
    char key[40];
    snprintf(key, sizeof key, "1mb_%s_p50_s", name);
    report_real(out, key, percentile(seconds, ONREP_COUNT(seconds), 0.5), 1);
    snprintf(key, sizeof key, "1mb_%s_worst_s", name);
    report_real(out, key, percentile(seconds, ONREP_COUNT(seconds), 1), 1);
}

/* The worse of starting together and apart. */
static void report_shares(report *out, const char *key, double round_trip, double queue,
                          uint64_t seed) {
    double together = bulk_share_ratio(round_trip, queue, 0, seed);
    double apart = bulk_share_ratio(round_trip, queue, 5, seed);
    report_real(out, key, ONR_MAX(together, apart), 2);
}

void bulk_report(report *out, uint64_t seed) {
    report_calls(out, "clean", (onrep_faults){0}, seed);
    report_calls(out, "loss", (onrep_faults){.loss = 0.05}, seed);
    report_calls(out, "bursts", (onrep_faults){.loss = 0.05, .burst = 5}, seed);
    report_calls(out, "jitter", (onrep_faults){.jitter = 0.045}, seed);
    report_real(out, "10mb_join_s", bulk_join_seconds(seed), 1);
    report_real(out, "slow_line_load", bulk_slow_line_load(3000, 30, seed), 2);
    report_shares(out, "two_flows_ratio", 0.1, 0.2, seed);
    report_shares(out, "two_far_flows_ratio", 0.3, 0.2, seed);
    report_shares(out, "two_shallow_flows_ratio", 0.1, 0.05, seed);
}

/* Carries datagrams between the worlds of a party, and counts their events. */
#include "party.h"

#include <stdlib.h>

enum { PARTY_TICK_RATE = 60, QUIET_FRAMES = 12, MOST_PEERS = 65535 };

static onrep_world *create_world(party *p, uint32_t mode, uint32_t flags) {
    onrep_error error;
    onrep_world *world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = mode, .schema = p->schema, .user = p,
                   .flags = flags | ONREP_WORLD_NO_ENCRYPTION, .tick_rate = PARTY_TICK_RATE,
                   .max_peers = MOST_PEERS, .max_pending_peers = MOST_PEERS,
                   .max_queued_bytes = 128 << 20, .receive_bytes_per_second = 128 << 20,
                   .receive_rpcs_per_second = 1000000),
        &error);
    if (!world) give_up("%s", error.message);
    must(world, onrep_set_time(world, p->now) == ONREP_OK);
    return world;
}

void party_open(party *p, const onrep_schema *schema, int32_t most_clients) {
    *p = (party){.schema = schema, .clients = zeroed((size_t)most_clients, sizeof(onrep_world *))};
    p->server = create_world(p, ONREP_MODE_DEDICATED,
                             ONREP_WORLD_MANUAL_ADMISSION | ONREP_WORLD_UNIQUE_IDS);
    must(p->server, onrep_listen(p->server) == ONREP_OK);
}

void party_close(party *p) {
    for (int32_t i = 0; i < p->client_count; i++) onrep_world_destroy(p->clients[i]);
    onrep_world_destroy(p->server);
    free((void *)p->clients);
    free(p->on_server.inbox.bytes);
    free(p->on_clients.inbox.bytes);
}

onrep_world *party_add_client(party *p) {
    onrep_world *client = create_world(p, ONREP_MODE_CLIENT, 0);
    onrep_address address = address_of(p->client_count);
    must(client, onrep_connect(client, &address, 1) == ONREP_OK);
    p->clients[p->client_count++] = client;
    return client;
}

static void deliver(party *p, party_side *side) {
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&side->inbox, &at, &head)) != NULL;) {
        onrep_address from = address_of(head.client);
        onrep_world *world = side == &p->on_server ? p->server : p->clients[head.client];
        onrep_receive(world, &from, data, head.size);
    }
    side->inbox.size = 0;
}

/* Returns whether it had an event. */
static bool run_world(onrep_world *world, party_side *side, mailbag *outbox) {
    bool is_busy = false;
    for (const onrep_event *event; (event = onrep_poll(world)) != NULL; is_busy = true) {
        side->events[event->type % PARTY_EVENT_TYPES]++;
        if (event->type == ONREP_EVENT_PEER_ASKS) onrep_admit(world, event->peer, event->peer);
        if (side->on_event) side->on_event(world, event);
    }
    while (onrep_next_tick(world)) continue;
    for (const onrep_datagram *sent; (sent = onrep_next_datagram(world)) != NULL;)
        mail_post(outbox, (letter){client_at(sent->to), sent->data_size}, sent->data);
    return is_busy;
}

static bool run_server(party *p) {
    onrep_set_time(p->server, p->now);
    deliver(p, &p->on_server);
    return run_world(p->server, &p->on_server, &p->on_clients.inbox);
}

static bool run_clients(party *p) {
    bool is_busy = false;
    for (int32_t i = 0; i < p->client_count; i++) onrep_set_time(p->clients[i], p->now);
    deliver(p, &p->on_clients);
    for (int32_t i = 0; i < p->client_count; i++)
        is_busy |= run_world(p->clients[i], &p->on_clients, &p->on_server.inbox);
    return is_busy;
}

void party_settle(party *p) {
    uint64_t spent_before = p->on_server.ns;
    for (uint32_t quiet = 0; quiet < QUIET_FRAMES; spent_before = 0) {
        p->now += 1.0 / PARTY_TICK_RATE;
        uint64_t start = thread_ns();
        bool is_busy = run_server(p);
        uint64_t middle = thread_ns();
        is_busy |= run_clients(p);
        p->on_clients.ns += thread_ns() - middle;
        p->on_server.ns += middle - start;
        p->worst_server_ns = ONR_MAX(p->worst_server_ns, spent_before + middle - start);
        if (is_busy) p->frames += quiet + 1;
        quiet = is_busy ? 0 : quiet + 1;
    }
}

static void reset_side(party_side *side) {
    side->ns = 0;
    memset(side->events, 0, sizeof side->events);
}

void party_reset(party *p) {
    reset_side(&p->on_server);
    reset_side(&p->on_clients);
    p->frames = p->worst_server_ns = 0;
}

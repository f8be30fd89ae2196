/* Plays one game on two servers, frame by frame in turn, so that both meet the same noise. */
#include "sockets.h"

#include <stdlib.h>
#include <uv.h>

#include "mail.h"

/* They fill a datagram to about 250 bytes, as the scenes do. */
enum { DICE = 48, MOST_JOIN_FRAMES = 3000, SETTLING_FRAMES = 30, JOINS_PER_FRAME = 32 };

typedef struct die {
    uint32_t face;
} die;

static const onrep_field_desc die_fields[] = {ONREP_FIELD(die, face, ONREP_U32)};
static const onrep_class_desc classes[] = {ONREP_CLASS("die", ONREP_STATE(die, die_fields))};

typedef struct machine {
    onrep_world *world;
    onrep_udp *udp; /* NULL if its datagrams are handed over */
    mailbag inbox;
} machine;

typedef struct table {
    machine server, *clients;
    int32_t client_count;
    uv_loop_t *loop; /* NULL without sockets */
    onrep_actor dice[DICE];
    mailbag outbox;
    uint32_t random;
    double *frame_ns;
} table;

static machine open_machine(const table *t, onrep_world_desc desc, uint32_t port, double now) {
    onrep_error error;
    desc.size = sizeof desc;
    desc.flags = t->loop ? 0 : ONREP_WORLD_NO_ENCRYPTION;
    desc.timeout = desc.connect_timeout = 120; /* a busy machine's frames are slow */
    machine made = {.world = onrep_world_create(&desc, &error)};
    if (!made.world) give_up("%s", error.message);
    if (t->loop) {
        made.udp =
            onrep_udp_create(made.world, ONREP_DESC(onrep_udp_desc, .port = port, .loop = t->loop));
        must(made.world, made.udp != NULL);
        return made;
    }
    onrep_address address = address_of(t->client_count);
    must(made.world, onrep_set_time(made.world, now) == ONREP_OK);
    must(made.world, (desc.mode == ONREP_MODE_CLIENT ? onrep_connect(made.world, &address, 1)
                                                     : onrep_listen(made.world)) == ONREP_OK);
    return made;
}

static void close_machine(machine *m) {
    onrep_udp_destroy(m->udp);
    onrep_world_destroy(m->world);
    free(m->inbox.bytes);
}

static void take_in(machine *m, double now) {
    must(m->world,
         (m->udp ? onrep_udp_receive(m->udp) : onrep_set_time(m->world, now)) == ONREP_OK);
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&m->inbox, &at, &head));) {
        onrep_address from = address_of(head.client);
        onrep_receive(m->world, &from, data, head.size);
    }
    m->inbox.size = 0;
    for (const onrep_event *event; (event = onrep_poll(m->world));) {
        if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED)
            give_up("a connection ended: %s", event->text);
    }
}

static void send_out(const machine *m, mailbag *to) {
    if (m->udp) must(m->world, onrep_udp_send(m->udp) == ONREP_OK);
    for (const onrep_datagram *out; !m->udp && (out = onrep_next_datagram(m->world));)
        mail_post(to, (letter){client_at(out->to), out->data_size}, out->data);
}

static void roll_dice(table *t) {
    for (int i = 0; i < DICE; i++) {
        die *state = onrep_write(t->server.world, t->dice[i]);
        if (!state) give_up("%s", onrep_last_error(t->server.world)->message);
        state->face = t->random = t->random * 1664525 + 1013904223;
    }
}

/* Returns the server's CPU time. */
static double run_frame(table *t, double now) {
    uint64_t start = thread_ns();
    take_in(&t->server, now);
    while (onrep_next_tick(t->server.world)) roll_dice(t);
    send_out(&t->server, &t->outbox);
    uint64_t spent = thread_ns() - start;
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&t->outbox, &at, &head));)
        mail_post(&t->clients[head.client].inbox, head, data);
    t->outbox.size = 0;
    for (machine *client = t->clients; client < t->clients + t->client_count; client++) {
        take_in(client, now);
        while (onrep_next_tick(client->world)) continue;
        send_out(client, &t->server.inbox);
    }
    return (double)spent;
}

static void open_table(table *t, const onrep_schema *schema, int32_t clients, int32_t ticks) {
    t->clients = zeroed((size_t)clients, sizeof *t->clients);
    t->frame_ns = zeroed((size_t)ticks, sizeof *t->frame_ns);
    onrep_world_desc desc = {
        .mode = ONREP_MODE_DEDICATED, .schema = schema, .max_peers = (uint32_t)clients};
    t->server = open_machine(t, desc, 0, 0);
    for (int i = 0; i < DICE; i++) t->dice[i] = onrep_spawn(t->server.world, 0, NULL);
}

/* Returns whether all have joined. */
static bool add_clients(table *t, const onrep_schema *schema, int32_t clients, double now) {
    onrep_world_desc desc = {.mode = ONREP_MODE_CLIENT, .schema = schema};
    for (int32_t i = 0; i < JOINS_PER_FRAME && t->client_count < clients; i++, t->client_count++)
        t->clients[t->client_count] = open_machine(t, desc, onrep_udp_port(t->server.udp), now);
    for (int32_t i = 0; i < t->client_count; i++) {
        if (!onrep_exists(t->clients[i].world, t->dice[DICE - 1])) return false;
    }
    return t->client_count == clients;
}

static void close_table(table *t) {
    for (int32_t i = 0; i < t->client_count; i++) close_machine(&t->clients[i]);
    close_machine(&t->server);
    free(t->clients);
    free(t->outbox.bytes);
    free(t->frame_ns);
}

/* The driver tells its world the real time, so the frames keep to that. */
static void await_tick(const table *t) {
    while ((double)uv_hrtime() / 1e9 < onrep_next_tick_time(t->server.world)) uv_sleep(1);
}

socket_figures measure_sockets(int32_t clients, int32_t ticks) {
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0) give_up("could not make a loop");
    onrep_schema *schema = declared(ONREP_SCHEMA(classes));
    table udp = {.loop = &loop}, memory = {0};
    uint64_t bytes_before = 0;
    open_table(&udp, schema, clients, ticks);
    open_table(&memory, schema, clients, ticks);
    for (int32_t frame = 0, tick = -SETTLING_FRAMES; tick < ticks; frame++) {
        if (frame - tick > MOST_JOIN_FRAMES) give_up("the clients never joined");
        double now = (frame + 1) / 30.0;
        await_tick(&udp);
        if (tick == 0) bytes_before = onrep_get_world_stats(udp.server.world)->bytes_sent;
        udp.frame_ns[ONR_MAX(tick, 0)] = run_frame(&udp, now);
        memory.frame_ns[ONR_MAX(tick, 0)] = run_frame(&memory, now);
        bool have_joined = add_clients(&udp, schema, clients, now);
        tick += add_clients(&memory, schema, clients, now) && have_joined;
    }
    uint64_t bytes = onrep_get_world_stats(udp.server.world)->bytes_sent - bytes_before;
    socket_figures result = {percentile(udp.frame_ns, (size_t)ticks, 0.5) / 1000 / clients,
                             percentile(memory.frame_ns, (size_t)ticks, 0.5) / 1000 / clients,
                             (double)bytes / clients / ticks};
    close_table(&udp);
    close_table(&memory);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    onrep_schema_destroy(schema);
    return result;
}

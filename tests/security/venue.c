/* The venue's schema, its wire, and the record that it keeps of each machine's events. */
#include "security/venue.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "security/counted.h"

static const onrep_field_desc box_fields[] = {ONREP_FIELD(box, number, ONREP_U32)};
static const onrep_field_desc parcel_fields[] = {
    ONREP_FIELD(parcel, number, ONREP_U32),
    ONREP_FIELD(parcel, bytes, ONREP_BYTES, ONREP_COUNTED_BY(parcel, size)),
};

#define WITH_PARCEL ONREP_ARGS(parcel, parcel_fields)
static const onrep_rpc_desc box_rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, WITH_PARCEL),
    ONREP_RPC("hint", ONREP_RPC_SERVER, WITH_PARCEL, .flags = ONREP_UNRELIABLE),
    ONREP_RPC("rare", ONREP_RPC_SERVER, WITH_PARCEL, .max_per_second = 5),
    ONREP_RPC("upload", ONREP_RPC_SERVER, WITH_PARCEL),
    ONREP_RPC("tell", ONREP_RPC_CLIENT, WITH_PARCEL),
    ONREP_RPC("download", ONREP_RPC_CLIENT, WITH_PARCEL),
    ONREP_RPC("broadcast", ONREP_RPC_MULTICAST, WITH_PARCEL),
};

static const onrep_class_desc classes[] = {
    ONREP_CLASS("box", ONREP_STATE(box, box_fields), ONREP_RPCS(box_rpcs)),
};

int venue_open(void **state) {
    venue *v = calloc(1, sizeof *v);
    if (!v) return -1;
    v->schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    *state = v;
    return v->schema ? 0 : -1;
}

int venue_close(void **state) {
    venue *v = *state;
    for (uint32_t i = 0; i < v->count; i++) {
        onrep_world_destroy(v->machines[i].world);
        assert_int_equal(v->machines[i].memory, 0);
    }
    onrep_schema_destroy(v->schema);
    free(v);
    return 0;
}

machine *venue_add(venue *v, onrep_world_desc desc) {
    assert_true(v->count < ONREP_COUNT(v->machines));
    machine *m = &v->machines[v->count++];
    desc.size = sizeof desc;
    desc.schema = v->schema;
    desc.allocator = COUNTED(&m->memory);
    onrep_error error;
    m->world = onrep_world_create(&desc, &error);
    if (!m->world) fail_msg("%s", error.message);
    assert_int_equal(onrep_set_time(m->world, v->now), ONREP_OK);
    const onrep_address server = {{0}};
    assert_int_equal(v->count == 1 ? onrep_listen(m->world) : onrep_connect(m->world, &server, 1),
                     ONREP_OK);
    return m;
}

static void note(machine *m, const onrep_event *event) {
    if (event->type < ONREP_COUNT(m->events)) m->events[event->type]++;
    if (event->type == ONREP_EVENT_WARNING) m->warning = event->code;
    if (event->type == ONREP_EVENT_PEER_ASKS || event->type == ONREP_EVENT_PEER_JOINED)
        m->peer = event->peer;
    if (event->type == ONREP_EVENT_PEER_ASKS && event->data_size > 0)
        snprintf(m->ticket, sizeof m->ticket, "%.*s", (int)event->data_size, (char *)event->data);
    if (event->type == ONREP_EVENT_PEER_REFUSED || event->type == ONREP_EVENT_PEER_LEFT) {
        m->ending = event->type;
        m->reason = event->reason;
        snprintf(m->text, sizeof m->text, "%s", event->text);
    }
    if (event->type == ONREP_EVENT_RPC) {
        uint32_t number = ((const parcel *)event->data)->number;
        assert_true(number > m->last_number[event->index]);
        m->last_number[event->index] = number;
        m->rpcs[event->index]++;
    }
}

/* A machine's address is its index. */
static void run_frame(venue *v, machine *m) {
    onrep_set_time(m->world, v->now);
    for (const onrep_event *event; !m->is_napping && (event = onrep_poll(m->world));)
        note(m, event);
    while (onrep_next_tick(m->world)) continue;
    const onrep_address from = {{(uint8_t)(m - v->machines)}};
    for (const onrep_datagram *d; (d = onrep_next_datagram(m->world));) {
        if (d->to->bytes[0] >= v->count) continue;
        machine *to = &v->machines[d->to->bytes[0]];
        if (to->is_frozen) continue;
        onrep_set_time(to->world, v->now);
        if (v->tap) v->tap(v, to, &from, d);
        onrep_receive(to->world, &from, d->data, d->data_size);
    }
}

void venue_run(venue *v, double seconds) {
    for (int frames = (int)(seconds * 60 + 1e-6); frames > 0; frames--) {
        v->now += 1.0 / 60;
        for (uint32_t i = 0; i < v->count; i++) {
            if (!v->machines[i].is_frozen) run_frame(v, &v->machines[i]);
        }
    }
}

void assert_joins(venue *v, machine *client) {
    venue_run(v, 1);
    if (client->ending) fail_msg("%s: %s", onrep_reason_name(client->reason), client->text);
    assert_int_equal(client->events[ONREP_EVENT_PEER_JOINED], 1);
    assert_int_equal(onrep_world_status(client->world), ONREP_STATUS_ONLINE);
    assert_int_equal(v->machines[0].peer, client->peer);
}

void assert_ended(const machine *m, uint32_t ending, uint32_t reason, const char *words) {
    assert_string_equal(onrep_reason_name(m->reason), onrep_reason_name(reason));
    assert_int_equal(m->ending, ending);
    assert_true(m->text[0] != '\0');
    if (!strstr(m->text, words)) fail_msg("\"%s\" lacks \"%s\"", m->text, words);
}

void assert_refused(venue *v, machine *client, uint32_t reason, const char *words) {
    machine *server = &v->machines[0];
    venue_run(v, 1);
    assert_ended(client, ONREP_EVENT_PEER_REFUSED, reason, words);
    assert_ended(server, ONREP_EVENT_PEER_REFUSED, reason, words);
    assert_string_equal(client->text, server->text);
    assert_int_equal(client->events[ONREP_EVENT_PEER_JOINED], 0);
    assert_int_equal(onrep_get_world_stats(client->world)->actors, 0);
    assert_int_equal(onrep_world_status(client->world), ONREP_STATUS_CLOSED);
    server->ending = server->reason = 0;
}

onrep_actor give_box(venue *v, const machine *client) {
    onrep_actor actor =
        onrep_spawn(v->machines[0].world, BOX, ONREP_DESC(onrep_spawn_desc, .owner = client->peer));
    venue_run(v, 0.5);
    assert_true(onrep_is_mine(client->world, actor));
    return actor;
}

onrep_result send_parcel(const machine *m, onrep_actor actor, uint32_t rpc, uint32_t number,
                         uint32_t size) {
    parcel args = {.number = number, .size = size};
    uint64_t random = number;
    for (uint32_t i = 0; i < size; i++) args.bytes[i] = (uint8_t)onr_random(&random);
    return onrep_call(m->world, actor, rpc, &args);
}

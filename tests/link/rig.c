/* Two endpoints and the network between them. */
#include "link/rig.h"

#include <stdio.h>

#include "base/bits.h"
#include "base/random.h"

enum { SENT = 1, TAKEN = 2, DELIVERED = 4, OFFERED = 8 };

const onrep_faults clean_faults = {.delay = 0.05};
const onrep_faults wild_faults = {
    .delay = 0.05, .jitter = 0.02, .loss = 0.3, .duplicates = 0.1, .reordering = 0.1};

onrep_address address_of(uint32_t port) {
    onrep_address address = {{0}};
    memcpy(address.bytes, &port, sizeof port);
    return address;
}

static uint32_t port_of(const onrep_address *address, size_t index) {
    uint32_t port;
    memcpy(&port, address->bytes + index * sizeof port, sizeof port);
    return port;
}

static uint8_t byte_of(uint64_t number, size_t size, size_t index) {
    return (uint8_t)(number * 31 + size + index * 7 + (index >> 8) + (index >> 16));
}

static void fill(uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++) bytes[i] = byte_of(number, size, i);
}

static void check(const uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != byte_of(number, size, i)) fail_msg("byte %zu of %zu is wrong", i, size);
    }
}

static uint8_t *mark_of(side *s, uint64_t packet) {
    if (packet >= s->mark_count) {
        size_t count = (size_t)packet * 2 + 64;
        s->marks = must_exist(realloc(s->marks, count));
        memset(s->marks + s->mark_count, 0, count - s->mark_count);
        s->mark_count = count;
    }
    return &s->marks[packet];
}

static bool on_connected(void *context, onr_link *link) {
    side *s = context;
    s->connects++;
    if (!s->stays_pending) onr_link_admit(link, RIG_MAX_MESSAGE);
    if (s->link) return true;
    s->link = link;
    onr_link_set_user(link, s);
    return true;
}

static bool on_has_room(void *user) {
    return !((side *)user)->is_full;
}

static void on_message(void *user, const uint8_t *bytes, size_t size) {
    side *s = user;
    if (s->is_unchecked) return;
    check(bytes, size, s->messages++);
    s->message_bytes += size;
}

static bool on_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    side *s = user;
    if (s->is_unchecked) return true;
    check(bytes, size, packet);
    uint8_t *mark = mark_of(s->other, packet);
    assert_int_equal(*mark, SENT);
    *mark |= s->refuses_payloads ? OFFERED : TAKEN;
    s->payloads++;
    s->payload_bytes += size;
    return !s->refuses_payloads;
}

static void on_delivered(void *user, uint64_t packet) {
    side *s = user;
    assert_int_equal(*mark_of(s, packet), SENT | TAKEN);
    *mark_of(s, packet) |= DELIVERED;
    s->deliveries++;
}

static void on_closed(void *context, void *user, uint32_t reason, const char *text) {
    side *s = context;
    s->closes++;
    s->reason = reason;
    snprintf(s->text, sizeof s->text, "%s", text);
    if (user) s->link = NULL;
}

static const onr_link_handlers handlers = {on_connected, on_has_room,  on_message,
                                           on_payload,   on_delivered, on_closed};

void side_create(side *s, onr_endpoint_config config, uint32_t port) {
    *s = (side){.port = port};
    counting_allocator_init(&s->allocator);
    s->heap = must_exist(onr_owner_create(sizeof *s->heap, &s->allocator.allocator, NULL));
    config.handlers = &handlers;
    config.context = s;
    if (!config.timeout) config.timeout = 10 * ONR_SECOND;
    if (!config.connect_timeout) config.connect_timeout = 5 * ONR_SECOND;
    if (!config.max_pending) config.max_pending = 256;
    if (!config.max_message_bytes) config.max_message_bytes = 5000;
    s->endpoint = must_exist(onr_endpoint_create(s->heap, &config, 0));
}

void side_destroy(side *s) {
    onr_endpoint_destroy(s->endpoint);
    onr_owner_destroy(s->heap, sizeof *s->heap);
    free(s->marks);
    assert_int_equal(s->allocator.live_blocks, 0);
}

void rig_set_faults(rig *r, const onrep_faults *faults) {
    onr_path_set_faults(&r->server.path, faults);
    onr_path_set_faults(&r->client.path, faults);
}

rig *rig_create(const rig_desc *desc) {
    rig *r = must_exist(calloc(1, sizeof *r));
    onr_endpoint_config server = desc->server;
    onr_endpoint_config client = desc->client;
    server.is_server = true;
    if (!desc->has_own_modes) server.is_encrypted = client.is_encrypted = !desc->is_plain;
    side_create(&r->server, server, SERVER_PORT);
    side_create(&r->client, client, CLIENT_PORT);
    r->server.other = &r->client;
    r->client.other = &r->server;
    r->network_heap = must_exist(onr_owner_create(sizeof *r->network_heap, NULL, NULL));
    r->server.inbox.heap = r->client.inbox.heap = r->network_heap;
    r->server.path = onr_path_of(desc->seed, 0);
    r->client.path = onr_path_of(desc->seed, 1);
    rig_set_faults(r, &desc->faults);
    r->step = 1 / (desc->hz > 0 ? desc->hz : 30);
    onrep_address address = address_of(SERVER_PORT);
    if (!desc->is_idle) assert_true(onr_endpoint_connect(r->client.endpoint, &address, 1));
    return r;
}

rig *rig_connect(const rig_desc *desc) {
    rig *r = rig_create(desc);
    while (!r->server.link && r->now < 15) rig_step(r);
    assert_non_null(r->server.link);
    assert_non_null(r->client.link);
    return r;
}

void rig_destroy(rig *r) {
    onr_transit_release(&r->server.inbox);
    onr_transit_release(&r->client.inbox);
    onr_owner_destroy(r->network_heap, sizeof *r->network_heap);
    side_destroy(&r->server);
    side_destroy(&r->client);
    free(r);
}

bool take_datagram(side *s, datagram *sent) {
    const onrep_datagram *next = onr_endpoint_next_datagram(s->endpoint, NULL);
    if (!next) return false;
    assert_between(next->data_size, 1, ONREP_MAX_DATAGRAM_BYTES);
    memcpy(sent->bytes, next->data, next->data_size);
    sent->size = next->data_size;
    sent->to = port_of(next->to, 0);
    return true;
}

static void make_pass(side *s) {
    int64_t stream_room = onr_link_begin(s->link, s->to_feed > 0).stream_bytes;
    for (; s->to_feed > 0 && stream_room > 0; s->to_feed--, stream_room -= FED_BYTES)
        send_message(s, FED_BYTES, ONR_BULK);
    uint32_t granted = onr_link_grant(s->link, s->offer, s->to_feed > 0);
    s->passes++;
    if (granted < s->offer) s->held_passes++;
    while (granted > 0) {
        uint32_t room;
        uint64_t packet;
        uint32_t least = ONR_MIN(granted, 200);
        uint8_t *bytes = onr_link_open(s->link, least, &room, &packet);
        assert_true(room >= least);
        uint32_t used = ONR_MIN(granted, room);
        fill(bytes, used, packet);
        assert_int_equal(*mark_of(s, packet), 0);
        *mark_of(s, packet) = SENT;
        onr_link_seal(s->link, used);
        s->payloads_sent++;
        granted -= used;
    }
    onr_link_end(s->link);
}

void rig_pass(rig *r, side *s) {
    if (s->is_stalled) return;
    if (s->link) make_pass(s);
    while (take_datagram(s, &s->last)) {
        s->bytes_sent += s->last.size;
        s->datagrams_sent++;
        s->trace = onr_scramble(s->trace + s->last.size + (uint64_t)onr_time_of(r->now) * 2048);
        if (r->tap && !r->tap(r, s, &s->last)) continue;
        onrep_address ends = address_of(s->port);
        memcpy(ends.bytes + sizeof s->port, &s->last.to, sizeof s->last.to);
        assert_true(onr_transit_send(&s->other->inbox, &s->path, r->now, &ends, s->last.bytes,
                                     s->last.size));
    }
}

static void receive(const rig *r, side *s) {
    if (s->is_stalled) return;
    onr_endpoint_set_time(s->endpoint, onr_time_of(r->now));
    for (const onr_parcel *parcel; (parcel = onr_transit_take(&s->inbox, r->now)) != NULL;) {
        if (port_of(&parcel->address, 1) != s->port) continue;
        onrep_address from = address_of(port_of(&parcel->address, 0));
        if (onr_endpoint_receive(s->endpoint, &(onr_route){from, 0}, parcel->data, parcel->size))
            s->drops++;
    }
}

void rig_advance(rig *r, double seconds) {
    r->now += seconds;
    receive(r, &r->server);
    receive(r, &r->client);
}

void rig_step(rig *r) {
    rig_pass(r, &r->server);
    rig_pass(r, &r->client);
    rig_advance(r, r->step);
}

void rig_run(rig *r, double seconds) {
    double end = r->now + seconds - 1e-6;
    while (r->now < end) rig_step(r);
}

double rig_deliver(rig *r, side *from, double most) {
    double start = r->now;
    uint32_t all = from->messages_sent + from->to_feed;
    while (from->other->messages < all && r->now - start <= most) rig_step(r);
    assert_int_equal(from->other->messages, all);
    return r->now - start;
}

double queueing(const rig *r, const side *from) {
    return ONR_MAX(from->path.busy_until - r->now, 0);
}

bool try_message(side *s, size_t size, onr_urgency urgency) {
    uint8_t *bytes = must_exist(malloc(size));
    fill(bytes, size, s->messages_sent);
    bool is_queued = onr_link_send(s->link, bytes, size, urgency);
    free(bytes);
    if (is_queued) s->messages_sent++;
    return is_queued;
}

void send_message(side *s, size_t size, onr_urgency urgency) {
    assert_true(try_message(s, size, urgency));
}

const char *inject(side *to, uint32_t from_port, const datagram *sent) {
    onrep_address from = address_of(from_port);
    return onr_endpoint_receive(to->endpoint, &(onr_route){from, 0}, sent->bytes, sent->size);
}

onrep_peer_stats stats_of(const side *s) {
    onrep_peer_stats stats = {0};
    onr_link_stats(must_exist(s->link), &stats);
    return stats;
}

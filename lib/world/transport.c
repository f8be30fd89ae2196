/* A world's datagrams, in and out, by each of its transports.
 *
 * A transport that sends makes a round of its own links, so their packets are written only as it
 * takes them. What belongs to no link's pass, such as a handshake's answer, may come out while
 * another transport sends, and then waits in its own transport's queue. */
#include "world/transport.h"

#include "link/outbox.h"
#include "motion/motion.h"
#include "send/crew.h"
#include "session/server.h"
#include "world/checks.h"
#include "world/ticks.h"

/* More is lost, so that a transport which never sends takes no more memory than this. */
enum { MAX_TRANSPORT_QUEUE_BYTES = 512 * 1024 };

/* One from onrep_transport_create. It may outlast its world's heap. */
typedef struct games_transport {
    onr_heap heap;
    onrep_transport transport;
} games_transport;

void onr_attach(onrep_world *world, onrep_transport *transport) {
    ONR_ASSERT(!transport->world);
    transport->world = world;
    transport->number = ++world->last_transport_number;
    onr_list_append(&world->transports, &transport->node);
}

static void free_send_queue(onrep_transport *transport) {
    if (!transport->queue) return;
    ONR_RELEASE(&transport->world->heap, &transport->queue->bytes);
    onr_free(&transport->world->heap, transport->queue, sizeof *transport->queue);
    transport->queue = NULL;
}

void onr_detach(onrep_transport *transport) {
    if (!transport->world) return;
    free_send_queue(transport);
    onr_list_remove(&transport->world->transports, &transport->node);
    transport->world = NULL;
}

static onrep_transport *transport_at(onr_node *node) {
    return ONR_CONTAINER(node, onrep_transport, node);
}

void onr_detach_all(onrep_world *world) {
    free_send_queue(&world->default_transport);
    while (world->transports.first) {
        onrep_transport *transport = transport_at(world->transports.first);
        onr_detach(transport);
        if (transport->world_destroyed) transport->world_destroyed(transport);
    }
}

onrep_transport *onrep_transport_create(onrep_world *world) {
    if (!world) return NULL;
    games_transport *made = onr_owner_create(sizeof *made, &world->heap.allocator, NULL);
    if (!made) {
        onr_refuse_memory(world, __func__);
        return NULL;
    }
    onr_attach(world, &made->transport);
    return &made->transport;
}

void onrep_transport_destroy(onrep_transport *transport) {
    if (!transport) return;
    onr_detach(transport);
    onr_owner_destroy(ONR_CONTAINER(transport, games_transport, transport),
                      sizeof(games_transport));
}

static onrep_result check_attached(const onrep_transport *transport) {
    if (!transport) return ONREP_ERROR_ARGUMENT;
    return transport->world ? ONREP_OK : ONREP_ERROR_STATE;
}

onrep_result onrep_transport_set_time(onrep_transport *transport, double seconds) {
    onrep_result result = check_attached(transport);
    return result == ONREP_OK
               ? onr_follow_clock(transport->world, &transport->clock, seconds, __func__)
               : result;
}

static bool is_on_network(const onrep_world *world) {
    return world->context.endpoint && world->context.status != ONREP_STATUS_OFFLINE;
}

/* Not logged: anyone can send these, as fast as they like. */
static onrep_result note_dropped(onrep_world *world, uint32_t count, const char *fault) {
    world->registry.stats.datagrams_dropped += count;
    return onr_fail(&world->error, ONREP_ERROR_DATAGRAM, "a datagram was dropped: %s", fault);
}

static onrep_result receive_by(onrep_transport *transport, const onrep_address *from,
                               const void *data, uint32_t size, const char *function) {
    onrep_world *world = transport->world;
    if (!onr_need_no_callback(world, function)) return onr_failure(world);
    if (!from || (!data && size > 0))
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: from or data is NULL", function);
    onrep_world_stats *stats = &world->registry.stats;
    stats->datagrams_received++;
    stats->bytes_received += size;
    if (world->client) world->client->receiver.first_despawn = NULL;
    if (world->server) onr_expect_acks(&world->server->sender);
    onr_route route = {*from, world->server ? transport->number : 0};
    const char *fault = is_on_network(world)
                            ? onr_endpoint_receive(world->context.endpoint, &route, data, size)
                            : "the world neither listens nor connects";
    onr_follow_tick_rate(world);
    return fault ? note_dropped(world, 1, fault) : ONREP_OK;
}

onrep_result onrep_receive(onrep_world *world, const onrep_address *from, const void *data,
                           uint32_t size) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    return receive_by(&world->default_transport, from, data, size, __func__);
}

onrep_result onrep_transport_receive(onrep_transport *transport, const onrep_address *from,
                                     const void *data, uint32_t size) {
    onrep_result result = check_attached(transport);
    return result == ONREP_OK ? receive_by(transport, from, data, size, __func__) : result;
}

static onrep_result receive_together(onrep_world *world, const onr_datagrams *datagrams) {
    onrep_world_stats *stats = &world->registry.stats;
    stats->datagrams_received += datagrams->count;
    stats->bytes_received += datagrams->total_size;
    const char *fault = NULL;
    uint32_t dropped =
        onr_endpoint_receive_many(world->context.endpoint, &world->work.jobs, datagrams, &fault);
    return dropped > 0 ? note_dropped(world, dropped, fault) : ONREP_OK;
}

onrep_result onrep_transport_receive_many(onrep_transport *transport, const onrep_address *from,
                                          const void *data, const uint32_t *sizes, uint32_t count) {
    onrep_result result = check_attached(transport);
    if (result != ONREP_OK) return result;
    onrep_world *world = transport->world;
    if (!onr_need_no_callback(world, __func__)) return onr_failure(world);
    if (count > 0 && (!from || !data || !sizes))
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: from, data or sizes is NULL", __func__);
    bool uses_workers =
        world->server && is_on_network(world) && onr_worker_count(&world->work.jobs) > 1;
    onr_datagrams some = {.data = data, .transport = transport->number};
    for (uint32_t at = 0; at < count; at += some.count, some.data += some.total_size) {
        some.from = from + at;
        some.sizes = sizes + at;
        some.count = uses_workers ? ONR_MIN(count - at, ONR_MOST_RECEIVED_AT_ONCE) : 1;
        some.total_size = 0;
        for (uint32_t i = 0; i < some.count; i++) some.total_size += some.sizes[i];
        onrep_result own = uses_workers
                               ? receive_together(world, &some)
                               : receive_by(transport, some.from, some.data, sizes[at], __func__);
        if (own != ONREP_OK) result = own;
    }
    return result;
}

/* NULL when memory runs out. */
static onr_outbox *send_queue_of(onrep_transport *transport) {
    if (!transport->queue)
        transport->queue = onr_alloc_zeroed(&transport->world->heap, sizeof *transport->queue);
    return transport->queue;
}

/* Makes the pass over one more link or, with workers, over many. False after the last. */
static bool send_more(onrep_transport *transport) {
    onrep_world *world = transport->world;
    bool is_first = !transport->is_sending;
    if (world->client) return is_first && onr_send_client(world->client);
    if (is_first) {
        /* A game may stop ticking once it has closed, and its last writes must still go out. */
        if (world->context.status == ONREP_STATUS_CLOSING && world->server->parting &&
            !world->ticker.is_within_tick)
            onr_end_tick(world);
        onr_motion_send(&world->motion);
        transport->next_peer = onr_first_session(world->server);
    }
    bool uses_workers = onr_worker_count(&world->work.jobs) > 1 &&
                        onr_remote_count(&world->server->sender) >= ONR_LEAST_SERVED_AT_ONCE;
    return onr_send_next_sessions(world->server, transport->number, &transport->next_peer,
                                  uses_workers ? send_queue_of(transport) : NULL);
}

/* NULL if it has been detached. */
static onrep_transport *find_transport(onrep_world *world, uint32_t number) {
    for (onr_node *node = world->transports.first; node; node = node->next) {
        if (transport_at(node)->number == number) return transport_at(node);
    }
    return number == 0 ? &world->default_transport : NULL;
}

/* Without a transport, room or memory, the datagram is lost, as it might be on its way. */
static void set_aside(onrep_world *world, uint32_t number, const onrep_datagram *datagram) {
    onrep_transport *owner = find_transport(world, number);
    if (!owner || !send_queue_of(owner) ||
        onr_outbox_bytes(owner->queue) > MAX_TRANSPORT_QUEUE_BYTES)
        return;
    memcpy(onr_outbox_draft(&world->heap, owner->queue), datagram->data, datagram->data_size);
    onr_outbox_post(owner->queue, &(onr_route){*datagram->to, number}, datagram->data_size);
}

/* Of those that are written already. */
static const onrep_datagram *take_waiting(onrep_transport *transport) {
    onrep_world *world = transport->world;
    const onrep_datagram *datagram =
        transport->queue ? onr_outbox_take(transport->queue, NULL) : NULL;
    if (datagram) return datagram;
    uint32_t number;
    while ((datagram = onr_endpoint_next_datagram(world->context.endpoint, &number)) != NULL) {
        if (world->client || number == transport->number) break;
        set_aside(world, number, datagram);
    }
    return datagram;
}

static const onrep_transport *newest_transport(const onrep_world *world) {
    return world->transports.last ? transport_at(world->transports.last)
                                  : &world->default_transport;
}

static const onrep_datagram *next_datagram_of(onrep_transport *transport, const char *function) {
    onrep_world *world = transport->world;
    if (!onr_need_no_callback(world, function) || !world->context.endpoint) return NULL;
    if (world->client && transport != newest_transport(world)) return NULL;
    const onrep_datagram *datagram;
    while ((datagram = take_waiting(transport)) == NULL) {
        transport->is_sending = send_more(transport);
        if (!transport->is_sending) return NULL;
    }
    world->registry.stats.datagrams_sent++;
    world->registry.stats.bytes_sent += datagram->data_size;
    return datagram;
}

const onrep_datagram *onrep_next_datagram(onrep_world *world) {
    return world ? next_datagram_of(&world->default_transport, __func__) : NULL;
}

const onrep_datagram *onrep_transport_next_datagram(onrep_transport *transport) {
    return transport ? next_datagram_of(transport, __func__) : NULL;
}

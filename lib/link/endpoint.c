/* An endpoint: its life, its clock, and which part each datagram goes to. */
#include <sodium.h>

#include "link/keys.h"
#include "link/state.h"

#define LONGEST_STEP ONR_SECOND

onr_endpoint *onr_endpoint_create(onr_heap *heap, const onr_endpoint_config *config, onr_time now) {
    if (onr_start_sodium(NULL) != ONREP_OK) return NULL;
    onr_endpoint *endpoint = onr_alloc_zeroed(heap, sizeof *endpoint);
    if (!endpoint) return NULL;
    endpoint->heap = heap;
    endpoint->pass.outbox = &endpoint->outbox;
    endpoint->outer_time = now;
    endpoint->handlers = *config->handlers;
    endpoint->context = config->context;
    endpoint->is_server = config->is_server;
    endpoint->is_encrypted = config->is_encrypted;
    endpoint->timeout = config->timeout;
    endpoint->connect_timeout = config->connect_timeout;
    endpoint->max_pending = config->max_pending;
    endpoint->receive_rate = config->receive_bytes_per_second;
    endpoint->max_message_bytes = config->max_message_bytes;
    endpoint->is_pinned = !config->is_server && config->pinned_key;
    if (endpoint->is_pinned)
        memcpy(endpoint->server_key, config->pinned_key, sizeof endpoint->server_key);
    if (config->is_server && !onr_listener_start(endpoint, config->secret_key)) {
        onr_endpoint_destroy(endpoint);
        return NULL;
    }
    return endpoint;
}

void onr_endpoint_destroy(onr_endpoint *endpoint) {
    if (!endpoint) return;
    onr_heap *heap = endpoint->heap;
    while (endpoint->links.first)
        onr_link_free(ONR_CONTAINER(endpoint->links.first, onr_link, node));
    onr_free(heap, endpoint->reserved, sizeof(onr_link));
    onr_listener_release(endpoint);
    onr_dialer_release(endpoint);
    onr_map_release(heap, &endpoint->links_by_id);
    ONR_RELEASE(heap, &endpoint->outbox.bytes);
    ONR_RELEASE(heap, &endpoint->intakes);
    ONR_RELEASE(heap, &endpoint->plains);
    sodium_memzero(endpoint, sizeof *endpoint);
    onr_free(heap, endpoint, sizeof *endpoint);
}

bool onr_endpoint_connect(onr_endpoint *endpoint, const onrep_address *addresses, uint32_t count) {
    return onr_dialer_start(endpoint, addresses, count);
}

void onr_endpoint_stop(onr_endpoint *endpoint) {
    endpoint->is_stopped = true;
    onr_dialer_release(endpoint);
}

void onr_endpoint_set_time(onr_endpoint *endpoint, onr_time now) {
    onr_time elapsed = ONR_MAX(now - endpoint->outer_time, 0);
    endpoint->outer_time += elapsed;
    elapsed = ONR_MIN(elapsed, LONGEST_STEP);
    endpoint->now += elapsed;
    endpoint->lost += (uint64_t)onr_swap_shared(&endpoint->newly_lost, 0);
    if (endpoint->is_server) onr_listener_advance(endpoint, elapsed);
    if (endpoint->dialer) onr_dialer_advance(endpoint);
    if (endpoint->now >= endpoint->sweep_at || endpoint->must_sweep) onr_sweep(endpoint);
}

const char *onr_endpoint_receive(onr_endpoint *endpoint, const onr_route *from,
                                 const uint8_t *bytes, size_t size) {
    if (size < ONR_HEADER_BYTES) return "too short";
    if (size > ONREP_MAX_DATAGRAM_BYTES) return "too long";
    if (!(bytes[0] & ONR_FLAG_PACKET)) {
        return endpoint->is_server ? onr_listener_take_hello(endpoint, from, bytes, size)
                                   : onr_dialer_take(endpoint, from, bytes, size);
    }
    onr_link *link = onr_map_get(&endpoint->links_by_id, onr_packet_id(bytes));
    if (!link) {
        const char *fault = onr_listener_take_packet(endpoint, bytes, size, &link);
        if (!link) return fault;
    }
    onr_link_prefetch(link);
    onr_link_prefetch_queues(link);
    return onr_link_receive(link, from, bytes, size);
}

const onrep_datagram *onr_endpoint_next_datagram(onr_endpoint *endpoint, uint32_t *transport) {
    return onr_outbox_take(&endpoint->outbox, transport);
}

void onr_endpoint_stats(const onr_endpoint *endpoint, onrep_world_stats *stats) {
    stats->datagrams_lost = endpoint->lost;
    stats->refused_version = endpoint->refused.version;
    stats->refused_encryption = endpoint->refused.encryption;
    stats->refused_closing = endpoint->refused.closing;
    stats->refused_crowded = endpoint->refused.crowded;
}

const uint8_t *onr_endpoint_server_key(const onr_endpoint *endpoint) {
    return endpoint->has_server_key ? endpoint->server_key : NULL;
}

/* The world pings each of its peers. So a channel that it leaves alone for its timeout carries no
 * peer, whatever it may have sent: that one rule ends the silent, the lost and the stray. */
#include "web/hub.h"

#include <sodium.h>
#include <string.h>

#include "udp/address.h"

/* The link replaces lost state with newer state, so to drop a stale datagram helps a slow client.
 */
#define STALE_SECONDS 0.1

enum {
    NUMBER_AT = ONREP_ADDRESS_HOST_BYTES,
    MAX_CHANNEL_DATAGRAMS = 256, /* each way */
    MAX_INCOMING_DATAGRAMS = 32768
};

static uint64_t word_at(const onrep_address *address, size_t offset) {
    uint64_t word;
    memcpy(&word, address->bytes + offset, sizeof word);
    return word;
}

static onr_channel *channel_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_channel, node);
}

static onr_channel *find_channel(const onr_hub *hub, const onrep_address *address) {
    return onr_map_get(&hub->by_number, word_at(address, NUMBER_AT));
}

/* NULL when memory runs out. */
static uint32_t *count_of_host(onr_hub *hub, uint64_t host) {
    if (!hub->by_host.secret) {
        randombytes_buf(hub->secret, sizeof hub->secret);
        hub->by_host.secret = hub->secret;
    }
    uint32_t *count = onr_map_get(&hub->by_host, host);
    if (count || !onr_map_reserve(hub->heap, &hub->by_host, hub->by_host.count + 1)) return count;
    count = onr_alloc_zeroed(hub->heap, sizeof *count);
    if (count) onr_map_put(hub->heap, &hub->by_host, host, count);
    return count;
}

bool onr_hub_add(onr_hub *hub, onr_channel *channel, const onr_channel_kind *kind,
                 const struct sockaddr *from) {
    if (hub->by_number.count >= hub->max_channels ||
        !onr_map_reserve(hub->heap, &hub->by_number, hub->by_number.count + 1))
        return false;
    onrep_address source = onr_address_of(from);
    uint32_t *count = count_of_host(hub, word_at(&source, 0));
    if (!count || *count >= hub->max_host_channels) return false;
    ++*count;

    uint64_t number = ++hub->last_number;
    memcpy(channel->address.bytes, source.bytes, ONREP_ADDRESS_HOST_BYTES);
    memcpy(channel->address.bytes + NUMBER_AT, &number, sizeof number);
    channel->kind = kind;
    channel->deadline = onr_web_clock() + hub->timeout;
    onr_map_put(hub->heap, &hub->by_number, number, channel);
    onr_list_append(&hub->channels, &channel->node);
    return true;
}

void onr_hub_remove(onr_hub *hub, onr_channel *channel) {
    uint64_t host = word_at(&channel->address, 0);
    uint32_t *count = onr_map_get(&hub->by_host, host);
    if (--*count == 0) {
        onr_map_remove(&hub->by_host, host);
        onr_free(hub->heap, count, sizeof *count);
    }
    onr_map_remove(&hub->by_number, word_at(&channel->address, NUMBER_AT));
    onr_list_remove(&hub->channels, &channel->node);
    onr_web_queue_clear(hub->heap, &channel->outgoing);
}

void onr_hub_take(onr_hub *hub, onr_channel *channel, const void *data, size_t size) {
    if (size > ONREP_MAX_DATAGRAM_BYTES || channel->taken >= MAX_CHANNEL_DATAGRAMS ||
        hub->incoming.count >= MAX_INCOMING_DATAGRAMS)
        return;
    channel->taken++;
    onr_web_queue_add(hub->heap, &hub->incoming, &channel->address, data, (uint32_t)size, 0);
}

void onr_hub_deliver(onr_hub *hub, onrep_transport *transport) {
    for (const onr_waiting *next; (next = hub->incoming.first) != NULL;) {
        onr_channel *channel = find_channel(hub, &next->address);
        if (channel) channel->taken = 0;
        onrep_transport_receive(transport, &next->address, next->data, next->size);
        onr_web_queue_drop_first(hub->heap, &hub->incoming);
    }
}

static void post(onr_hub *hub, const onrep_datagram *datagram, double now) {
    onr_channel *channel = find_channel(hub, datagram->to);
    if (!channel) return;
    channel->deadline = now + hub->timeout;
    onr_web_queue *queue = &channel->outgoing;
    while (queue->first &&
           (queue->count >= MAX_CHANNEL_DATAGRAMS || now - queue->first->since > STALE_SECONDS))
        onr_web_queue_drop_first(hub->heap, queue);
    onr_web_queue_add(hub->heap, queue, datagram->to, datagram->data, datagram->data_size, now);
}

void onr_hub_send(onr_hub *hub, onrep_transport *transport) {
    double now = onr_web_clock();
    for (const onrep_datagram *next; (next = onrep_transport_next_datagram(transport)) != NULL;)
        post(hub, next, now);
    for (onr_node *node = hub->channels.first; node;) {
        onr_channel *channel = channel_at(node);
        node = node->next;
        (now > channel->deadline ? channel->kind->hang_up : channel->kind->flush)(channel);
    }
}

void onr_hub_hang_up_all(onr_hub *hub, const onr_channel_kind *kind) {
    for (onr_node *node = hub->channels.first; node;) {
        onr_channel *channel = channel_at(node);
        node = node->next;
        if (!kind || channel->kind == kind) channel->kind->hang_up(channel);
    }
}

void onr_hub_release(onr_hub *hub) {
    onr_web_queue_clear(hub->heap, &hub->incoming);
    onr_map_release(hub->heap, &hub->by_number);
    onr_map_release(hub->heap, &hub->by_host);
}

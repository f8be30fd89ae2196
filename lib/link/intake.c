/* Takes in a link's packets: checks each, then hands its frames to whom they concern. */
#include "link/state.h"

static void deliver(void *context, const uint8_t *bytes, size_t size) {
    const onr_link *link = context;
    if (link->phase == ONR_LINK_OPEN) link->endpoint->handlers.message(link->user, bytes, size);
}

static bool has_new_bytes(const onr_link *link, const onr_packet *packet) {
    for (uint32_t i = 0; i < packet->chunk_count; i++) {
        if (onr_inflow_is_new(&link->inflow, &packet->chunks[i])) return true;
    }
    return false;
}

static bool take_chunk(onr_link *link, const onr_chunk *chunk) {
    onr_inflow_result result =
        onr_inflow_take(link->endpoint->heap, &link->inflow, chunk, deliver, link);
    if (result == ONR_INFLOW_NO_MEMORY)
        onr_link_close(link, ONREP_REASON_MEMORY, "out of memory for an incoming message", false);
    if (result == ONR_INFLOW_BAD_SIZE)
        onr_link_close(link, ONREP_REASON_PROTOCOL, "a message is empty or over the limit", false);
    return result == ONR_INFLOW_TAKEN;
}

/* Returns whether to acknowledge the packet. A link that is closing acknowledges without reading,
 * so that two sides that drain at once do not wait for each other. */
static bool take_contents(onr_link *link, const onr_packet *packet) {
    const onr_link_handlers *handlers = &link->endpoint->handlers;
    if (link->phase == ONR_LINK_OPEN && has_new_bytes(link, packet) &&
        !handlers->has_room(link->user))
        return false;
    for (uint32_t i = 0; i < packet->chunk_count && link->phase == ONR_LINK_OPEN; i++) {
        if (!take_chunk(link, &packet->chunks[i])) return false;
    }
    if (!packet->payload || link->phase != ONR_LINK_OPEN) return true;
    return handlers->payload(link->user, packet->number, packet->payload, packet->payload_size);
}

/* Notes that the peer lives. False if it is over its rate; a second's worth may come at once. */
static bool note_heard(onr_link *link, size_t size) {
    onr_endpoint *endpoint = link->endpoint;
    onr_time elapsed = endpoint->now - link->heard_at;
    link->heard_at = link->silent_since = endpoint->now;
    link->awaits_answer = false;
    link->bytes_received += size;
    link->datagrams_received++;
    if (link->is_pending) {
        onr_list_remove(&endpoint->pending, &link->pending_node);
        onr_list_append(&endpoint->pending, &link->pending_node);
    }
    uint32_t rate = endpoint->receive_rate;
    if (rate == 0) return true;
    onr_bucket_fill(&link->intake_left, rate, elapsed, ONR_MAX(rate, ONREP_MAX_DATAGRAM_BYTES));
    if (onr_bucket_level(&link->intake_left) < (int64_t)size) return false;
    onr_bucket_spend(&link->intake_left, (int64_t)size, 0);
    return true;
}

static const char late_fault[] = "a repeated or very late packet";
static const char rate_fault[] = "the peer sends more bytes a second than it may";

static bool parse_opened(const onr_link *link, const onr_opened *opened, onr_packet *packet) {
    packet->number = opened->number;
    return onr_packet_parse(packet, opened->bytes, opened->frames,
                            opened->size - ONR_HEADER_BYTES - onr_tag_bytes(&link->session));
}

/* Returns NULL, or why the packet is dropped. It changes nothing. */
static const char *open_packet(const onr_link *link, onr_opened *opened, uint8_t *plain,
                               onr_packet *packet) {
    opened->number = onr_packet_number(opened->bytes, link->arrivals.newest_seen);
    if (!onr_arrivals_is_new(&link->arrivals, opened->number)) return late_fault;
    opened->frames =
        onr_packet_unseal(&link->session, opened->number, opened->bytes, opened->size, plain);
    if (!opened->frames) return "a damaged or forged packet";
    return parse_opened(link, opened, packet) ? NULL : "a malformed packet";
}

/* False if the peer is over its rate. */
static bool take_header(onr_link *link, const onr_packet *packet, size_t size) {
    onr_arrivals_see(&link->arrivals, packet->number);
    if (!note_heard(link, size)) return false;
    if (packet->number == link->arrivals.newest_seen) onr_flight_take_acks(link, &packet->acks);
    return true;
}

static void take_body(onr_link *link, const onr_packet *packet) {
    if (!take_contents(link, packet)) return;
    onr_arrivals_take(&link->arrivals, packet->number, link->endpoint->now);
    if (packet->flags & ONR_FLAGS_WANTING_ACK) link->owes_ack = true;
}

static bool concerns_path(const onr_link *link, const onr_route *from, const onr_packet *packet) {
    return packet->probe || !onr_same_route(from, &link->address);
}

const char *onr_link_receive(onr_link *link, const onr_route *from, const uint8_t *bytes,
                             size_t size) {
    onr_chunk chunks[ONR_MAX_CHUNKS];
    onr_packet packet;
    packet.chunks = chunks;
    const char *fault = open_packet(link, &(onr_opened){.bytes = bytes, .size = size},
                                    link->endpoint->plain, &packet);
    if (fault) return fault;
    if (packet.text) {
        onr_arrivals_see(&link->arrivals, packet.number);
        onr_link_take_goodbye(link, &packet);
        return NULL;
    }
    if (!take_header(link, &packet, size)) return rate_fault;
    take_body(link, &packet);
    if (concerns_path(link, from, &packet))
        onr_link_check_path(link, from, &packet, (uint32_t)size);
    return NULL;
}

onr_rest onr_link_start_receiving(onr_link *link, const onr_route *from, onr_opened *opened,
                                  uint8_t *plain, const char **fault) {
    if (link->is_pending || link->rest == ONR_REST_IS_ALL) return ONR_REST_IS_ALL;
    onr_chunk chunks[ONR_MAX_CHUNKS];
    onr_packet packet;
    packet.chunks = chunks;
    *fault = open_packet(link, opened, plain, &packet);
    if (*fault) return ONR_REST_IS_NOTHING;
    if (packet.text || concerns_path(link, from, &packet)) return link->rest = ONR_REST_IS_ALL;
    if (!take_header(link, &packet, opened->size)) {
        *fault = rate_fault;
        return ONR_REST_IS_NOTHING;
    }
    if (packet.chunk_count > 0 || packet.payload) link->rest = ONR_REST_IS_CONTENTS;
    if (link->rest == ONR_REST_IS_NOTHING) take_body(link, &packet);
    return link->rest;
}

const char *onr_link_finish_receiving(onr_link *link, const onr_opened *opened) {
    onr_chunk chunks[ONR_MAX_CHUNKS];
    onr_packet packet;
    packet.chunks = chunks;
    /* Those that were opened since may have moved the window past it. */
    if (opened->number + ONR_REPLAY_WINDOW < link->arrivals.newest_seen) return late_fault;
    if (parse_opened(link, opened, &packet)) take_body(link, &packet);
    return NULL;
}

/* A link's start and end, its settings and its figures. */
#include <sodium.h>

#include "base/random.h"
#include "link/state.h"

/* The memory for stream bytes that come out of order. */
enum { APPLICANT_EARLY_BYTES = 16384, EARLY_BYTES = ONR_STREAM_WINDOW };

bool onr_link_reserve(onr_endpoint *endpoint) {
    if (!endpoint->reserved)
        endpoint->reserved = onr_alloc_zeroed(endpoint->heap, sizeof(onr_link));
    return endpoint->reserved && onr_map_reserve(endpoint->heap, &endpoint->links_by_id,
                                                 (size_t)endpoint->links_by_id.count + 1);
}

onr_link *onr_link_create(onr_endpoint *endpoint, const onr_agreement *session,
                          const onr_route *address, onr_time round_trip) {
    if (!onr_link_reserve(endpoint)) return NULL;
    onr_link *link = endpoint->reserved;
    onr_time now = endpoint->now;
    endpoint->reserved = NULL;
    link->endpoint = endpoint;
    link->pass = &endpoint->pass;
    link->session = *session;
    link->address = *address;
    link->heard_at = link->silent_since = link->passed_at = link->sent_at = now;
    link->asked_at = now - ONR_SECOND; /* so the first pass pings */
    link->intake_left.millionths = INT64_MAX / 2;
    link->inflow.max_message_bytes = endpoint->max_message_bytes;
    link->inflow.max_early_bytes = endpoint->is_server ? APPLICANT_EARLY_BYTES : EARLY_BYTES;
    onr_flight_start(&link->flight, now, round_trip);
    onr_congestion_start(&link->congestion, now, round_trip);
    (void)onr_map_put(endpoint->heap, &endpoint->links_by_id, session->id, link);
    onr_list_append(&endpoint->links, &link->node);
    onr_list_append(&endpoint->pending, &link->pending_node);
    endpoint->pending_count++;
    link->host = onr_host_of(&endpoint->listener.hosts, address);
    link->host->pending++;
    link->is_pending = true;
    onr_link_set_timeout(link, endpoint->timeout);
    if (endpoint->handlers.connected(endpoint->context, link)) return link;
    onr_link_free(link);
    return NULL;
}

static void stop_pending(onr_link *link) {
    if (!link->is_pending) return;
    link->is_pending = false;
    link->endpoint->pending_count--;
    link->host->pending--;
    onr_list_remove(&link->endpoint->pending, &link->pending_node);
}

void onr_link_free(onr_link *link) {
    onr_endpoint *endpoint = link->endpoint;
    stop_pending(link);
    onr_list_remove(&endpoint->links, &link->node);
    onr_map_remove(&endpoint->links_by_id, link->session.id);
    onr_flight_release(endpoint->heap, &link->flight);
    onr_outflow_release(endpoint->heap, &link->outflow);
    onr_inflow_release(endpoint->heap, &link->inflow);
    sodium_memzero(&link->session, sizeof link->session);
    onr_free(endpoint->heap, link, sizeof *link);
}

void onr_link_set_user(onr_link *link, void *user) {
    link->user = user;
}

uint32_t onr_link_transport(const onr_link *link) {
    return link->address.transport;
}

void onr_link_admit(onr_link *link, uint32_t max_message_bytes) {
    stop_pending(link);
    link->inflow.max_message_bytes = max_message_bytes;
    link->inflow.max_early_bytes = EARLY_BYTES;
}

void onr_link_set_timeout(onr_link *link, onr_time timeout) {
    link->timeout = timeout;
    onr_link_watch(link);
}

uint32_t onr_link_budget(const onr_link *link) {
    return link->budget;
}

void onr_link_set_budget(onr_link *link, uint32_t bytes_per_second) {
    /* A first budget starts full; the next pass trims it to what it can hold. */
    if (link->budget == 0) link->budget_left.millionths = INT64_MAX / 2;
    link->budget = bytes_per_second;
}

bool onr_link_send(onr_link *link, const uint8_t *bytes, size_t size, onr_urgency urgency) {
    if (!onr_outflow_push(link->endpoint->heap, &link->outflow, bytes, size, urgency != ONR_BULK))
        return false;
    if (urgency == ONR_VITAL) link->is_vital = true;
    return true;
}

uint64_t onr_link_queued(const onr_link *link) {
    return link->outflow.queued;
}

uint64_t onr_link_acked(const onr_link *link) {
    return link->outflow.acked;
}

bool onr_link_wants_first_turn(const onr_link *link) {
    const onr_congestion *control = &link->congestion;
    return control->was_held && control->loss.has_overflowed &&
           onr_scramble(link->flight.next + (uint64_t)link->endpoint->now) % 2;
}

bool onr_link_loses_runs(const onr_link *link, float share) {
    return link->flight.further_losses > share * link->flight.losses + 1.5F;
}

void onr_link_stats(const onr_link *link, onrep_peer_stats *stats) {
    *stats = (onrep_peer_stats){.size = stats->size,
                                .round_trip = onr_seconds_of(link->flight.round_trip),
                                .jitter = onr_seconds_of(link->flight.deviation),
                                .loss = (double)link->flight.loss,
                                .send_rate = link->congestion.rate,
                                .bytes_sent = link->bytes_sent,
                                .bytes_received = link->bytes_received,
                                .datagrams_sent = link->datagrams_sent,
                                .datagrams_received = link->datagrams_received,
                                .datagrams_lost = link->flight.lost_count,
                                .queued_bytes = link->outflow.queued - link->outflow.acked};
}

void onr_link_prefetch_stream(const onr_link *link) {
    onr_prefetch_bytes(&link->outflow, offsetof(onr_outflow, repeat_count));
}

void onr_link_prefetch(const onr_link *link) {
    onr_prefetch_bytes(link, offsetof(onr_link, outflow.repeats));
}

void onr_link_prefetch_queues(const onr_link *link) {
    ONR_PREFETCH_QUEUE(&link->flight.packets);
    if (onr_outflow_is_settled(&link->outflow)) return;
    ONR_PREFETCH(&link->repeated_at);
    ONR_PREFETCH_QUEUE(&link->flight.ranges);
    ONR_PREFETCH_QUEUE(&link->outflow.bytes);
}

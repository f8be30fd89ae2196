/* Follows a client to a new address. A packet's source can be forged, so the server first sends a
 * token there, and moves only when the client has echoed it. */
#include <sodium.h>

#include "link/state.h"

#define PROBE_INTERVAL (100 * ONR_MILLISECOND)

/* At a new path's round trip. Timers had better guess short, and congestion control long. */
#define SHORT_GUESS (100 * ONR_MILLISECOND)
#define LONG_GUESS (300 * ONR_MILLISECOND)

static void send_token(onr_link *link, uint32_t flags, const uint8_t *token, const onr_route *to) {
    if (link->flight.next - link->flight.newest_acked >= 2 * (uint64_t)ONR_MOST_UNANSWERED) return;
    onr_draft *draft = onr_draft_start(link);
    draft->flags = flags;
    memcpy(draft->at, token, ONR_TOKEN_BYTES);
    draft->at += ONR_TOKEN_BYTES;
    onr_draft_send(link, to);
}

static void probe_path(onr_link *link, uint32_t received) {
    onr_path_claim *claim = &link->claim;
    uint32_t size = ONR_HEADER_BYTES + ONR_TOKEN_BYTES + onr_tag_bytes(&link->session);
    claim->credit = ONR_MIN(claim->credit + received, ONREP_MAX_DATAGRAM_BYTES);
    if (claim->credit < size || link->endpoint->now - claim->probed_at < PROBE_INTERVAL) return;
    claim->credit -= size;
    claim->probed_at = link->endpoint->now;
    send_token(link, ONR_FLAG_PROBE, claim->token, &claim->address);
}

/* What was learnt of the old path says nothing of the new (RFC 9000, 9.4). */
static void start_afresh(onr_link *link) {
    onr_time now = link->endpoint->now;
    onr_flight_change_path(&link->flight, now, SHORT_GUESS);
    onr_congestion_start(&link->congestion, now, LONG_GUESS);
}

static void move_to_path(onr_link *link) {
    link->address = link->claim.address;
    link->claim.is_set = false;
    start_afresh(link);
}

/* A token that it has not seen is how a client learns that its own path has changed. */
static void answer_probe(onr_link *link, const uint8_t *token) {
    if (memcmp(token, link->claim.token, ONR_TOKEN_BYTES) != 0) {
        memcpy(link->claim.token, token, ONR_TOKEN_BYTES);
        start_afresh(link);
    }
    /* With a ping, the client soon notices if the echo was lost. */
    send_token(link, ONR_FLAG_ECHO | ONR_FLAG_PING, token, &link->address);
}

void onr_link_check_path(onr_link *link, const onr_route *from, const onr_packet *packet,
                         uint32_t size) {
    if (!link->endpoint->is_server) {
        if (packet->probe) answer_probe(link, packet->probe);
        return;
    }
    /* A straggler from an old address is no reason to go back. */
    if (onr_same_route(from, &link->address) || packet->number < link->arrivals.newest_seen) return;
    onr_path_claim *claim = &link->claim;
    if (!claim->is_set || !onr_same_route(from, &claim->address)) {
        *claim = (onr_path_claim){
            .address = *from, .probed_at = link->endpoint->now - PROBE_INTERVAL, .is_set = true};
        randombytes_buf(claim->token, sizeof claim->token);
    }
    if (packet->echo && sodium_memcmp(packet->echo, claim->token, sizeof claim->token) == 0) {
        move_to_path(link);
    } else {
        probe_path(link, size);
    }
}

/* Follows a client to a new address. A packet's source can be forged, so the server first sends a
 * token there, and moves only when the client has echoed it. */
#include <sodium.h>

#include "link/state.h"

#define PROBE_INTERVAL (100 * ONR_MILLISECOND)

static void send_token(onr_link *link, uint32_t flag, const uint8_t *token,
                       const onrep_address *to) {
    if (link->flight.next - link->flight.newest_acked >= 2 * (uint64_t)ONR_MOST_UNANSWERED) return;
    onr_draft *draft = onr_draft_start(link);
    draft->flags = flag;
    memcpy(draft->at, token, ONR_TOKEN_BYTES);
    draft->at += ONR_TOKEN_BYTES;
    onr_draft_send(link, to);
}

static void probe(onr_link *link, uint32_t received) {
    onr_path *path = &link->path;
    uint32_t size = ONR_HEADER_BYTES + ONR_TOKEN_BYTES + onr_tag_bytes(&link->session);
    path->credit = ONR_MIN(path->credit + received, ONREP_MAX_DATAGRAM_BYTES);
    if (path->credit < size || link->endpoint->now - path->probed_at < PROBE_INTERVAL) return;
    path->credit -= size;
    path->probed_at = link->endpoint->now;
    send_token(link, ONR_FLAG_PROBE, path->token, &path->address);
}

/* What was learnt of the old path says nothing of the new. */
static void move(onr_link *link) {
    link->address = link->path.address;
    link->path.is_set = false;
    onr_congestion_start(&link->congestion, link->endpoint->now, link->flight.round_trip);
}

void onr_link_check_path(onr_link *link, const onrep_address *from, const onr_packet *packet,
                         uint32_t size) {
    if (!link->endpoint->is_server) {
        if (packet->probe) send_token(link, ONR_FLAG_ECHO, packet->probe, &link->address);
        return;
    }
    /* A straggler from an old address is no reason to go back. */
    if (onr_same_address(from, &link->address) || packet->number < link->arrivals.newest_seen)
        return;
    onr_path *path = &link->path;
    if (!path->is_set || !onr_same_address(from, &path->address)) {
        *path = (onr_path){
            .address = *from, .probed_at = link->endpoint->now - PROBE_INTERVAL, .is_set = true};
        randombytes_buf(path->token, sizeof path->token);
    }
    if (packet->echo && sodium_memcmp(packet->echo, path->token, sizeof path->token) == 0) {
        move(link);
    } else {
        probe(link, size);
    }
}

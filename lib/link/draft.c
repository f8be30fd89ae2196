/* Writes one packet, and sends it. */
#include "link/state.h"

enum { MOST_BUDGET_DEBT = 8 * ONREP_MAX_DATAGRAM_BYTES };

onr_draft *onr_draft_start(onr_link *link) {
    onr_endpoint *endpoint = link->endpoint;
    onr_draft *draft = &link->pass->draft;
    draft->start = onr_outbox_draft(endpoint->heap, link->pass->outbox);
    draft->at = draft->start + ONR_HEADER_BYTES;
    draft->end = draft->start + ONREP_MAX_DATAGRAM_BYTES - onr_tag_bytes(&link->session);
    draft->flags = draft->range_count = 0;
    return draft;
}

static uint32_t size_of(onr_range range) {
    return (uint32_t)(range.end - range.start);
}

uint32_t onr_draft_add_stream(onr_link *link, uint32_t most, uint32_t reserve) {
    onr_draft *draft = &link->pass->draft;
    uint32_t room = (uint32_t)(draft->end - draft->at) - reserve;
    uint32_t added = 0;
    while (added < most && room > ONR_CHUNK_HEADER_BYTES && draft->range_count < ONR_MAX_CHUNKS) {
        room -= ONR_CHUNK_HEADER_BYTES;
        onr_range range =
            onr_outflow_next(link->endpoint->heap, &link->outflow, ONR_MIN(room, most - added));
        if (size_of(range) == 0) break;
        draft->ranges[draft->range_count++] = range;
        room -= size_of(range);
        added += size_of(range);
    }
    for (uint32_t i = 0; i < draft->range_count; i++) {
        onr_range range = draft->ranges[i];
        bool has_next = i + 1 < draft->range_count;
        draft->at = onr_write_chunk_header(draft->at, range.start, size_of(range),
                                           has_next || reserve > 0, has_next);
        onr_outflow_copy(&link->outflow, range, draft->at);
        draft->at += size_of(range);
        draft->flags |= ONR_FLAG_STREAM;
    }
    return added;
}

void onr_draft_send(onr_link *link, const onr_route *to) {
    onr_endpoint *endpoint = link->endpoint;
    onr_draft *draft = &link->pass->draft;
    onr_acks acks = onr_arrivals_acks(&link->arrivals, endpoint->now);
    uint32_t size = onr_packet_seal(&link->session, link->flight.next, draft->flags, &acks,
                                    draft->start, (uint32_t)(draft->at - draft->start));
    onr_outbox_post(link->pass->outbox, to, size);
    onr_flight_add(link, draft->flags | ONR_FLAG_PACKET, size, draft->ranges, draft->range_count);
    link->bytes_sent += size;
    link->datagrams_sent++;
    if (link->budget > 0) onr_bucket_spend(&link->budget_left, size, MOST_BUDGET_DEBT);
    if (draft->flags & ONR_FLAGS_WANTING_ACK) {
        onr_congestion_sent(&link->congestion, size);
        link->asked_at = endpoint->now;
        if (!link->awaits_answer) link->silent_since = endpoint->now;
        link->awaits_answer = true;
    }
}

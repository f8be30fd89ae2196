/* A pass over a link: shares out what may be sent now, and fills packets with it. */
#include "link/state.h"

enum {
    LEAST_USEFUL_BYTES = 64,
    LEAST_PIECE = 600, /* stream bytes wait for this much room, or headers would take too much */
    LEAST_BUDGET_BURST = ONREP_MAX_DATAGRAM_BYTES,
    MOST_LEAD = 2 * ONREP_MAX_DATAGRAM_BYTES,
    BYTES_PER_PROBE = 600, /* so that the pings of a stall take a twentieth of the rate */
    VITAL_COPIES = 4,
    MOST_VITAL_BYTES = 4 * ONR_MAX_PAYLOAD_BYTES
};

#define BUDGET_BURST (100 * ONR_MILLISECOND)
#define REPEAT_INTERVAL (4 * ONR_MILLISECOND)
#define KEEP_ALIVE ONR_SECOND
#define THRIFTY_ACK_INTERVAL (200 * ONR_MILLISECOND)
#define LEAST_PROBE_INTERVAL (15 * ONR_MILLISECOND)
#define LONGEST_STALL (2 * ONR_SECOND)
#define LOST_PING_INTERVAL (250 * ONR_MILLISECOND)

static uint64_t unanswered(const onr_link *link) {
    return link->flight.next - link->flight.newest_acked;
}

static bool may_carry_data(const onr_link *link) {
    return link->phase != ONR_LINK_LEAVING && unanswered(link) < ONR_MOST_UNANSWERED;
}

static int64_t refill_budget(onr_link *link, onr_time elapsed) {
    if (link->budget == 0) return INT32_MAX;
    int64_t burst = link->budget * ONR_MIN(elapsed + BUDGET_BURST, ONR_SECOND) / ONR_SECOND;
    onr_bucket_fill(&link->budget_left, link->budget, elapsed, ONR_MAX(burst, LEAST_BUDGET_BURST));
    return onr_bucket_level(&link->budget_left);
}

/* What is left of `allowance` once its packets have their headers. */
static uint32_t content_of(const onr_link *link, int64_t allowance) {
    if (allowance < LEAST_USEFUL_BYTES) return 0;
    int64_t packets = (allowance + ONREP_MAX_DATAGRAM_BYTES - 1) / ONREP_MAX_DATAGRAM_BYTES;
    return (uint32_t)(allowance - packets * (ONR_HEADER_BYTES + onr_tag_bytes(&link->session)));
}

/* Sets the stream's share of `room`, which is too little for both, and returns the payloads'. */
static uint32_t share_out(onr_link *link, uint32_t room, uint32_t backlog, uint32_t wanted) {
    onr_pass *pass = link->pass;
    if (wanted == 0) {
        /* Whole packets waste the least on headers, but rounding up would lengthen a queue. */
        uint32_t rest = room % ONR_MAX_PAYLOAD_BYTES;
        bool is_worth_a_packet = rest >= LEAST_PIECE;
        pass->stream_share = is_worth_a_packet ? room : room - rest;
        return 0;
    }
    pass->is_contended = backlog > 0;
    int64_t half = ((int64_t)room + link->payload_lead) / 2;
    int64_t share = ONR_MAX(ONR_MAX(half, (int64_t)room - wanted), 0);
    pass->stream_share = (uint32_t)ONR_MIN(share, ONR_MIN(backlog, room));
    return ONR_MIN(room - pass->stream_share, wanted);
}

/* Repeats use only room that nothing else wants. Returns the backlog with them. */
static uint32_t plan_repeats(onr_link *link, uint32_t spare) {
    onr_endpoint *endpoint = link->endpoint;
    if (endpoint->now - link->repeated_at >= REPEAT_INTERVAL) {
        onr_outflow_repeat(endpoint->heap, &link->outflow, spare);
        link->repeated_at = endpoint->now;
    }
    return onr_outflow_backlog(&link->outflow);
}

static uint32_t backlog_of(const onr_link *link) {
    return onr_outflow_is_settled(&link->outflow) ? 0 : onr_outflow_backlog(&link->outflow);
}

void onr_link_divert(onr_link *link, onr_pass *pass) {
    link->pass = pass ? pass : &link->endpoint->pass;
}

onr_allowance onr_link_begin(onr_link *link, bool is_bulk) {
    onr_pass *pass = link->pass;
    onr_time elapsed = ONR_MIN(link->endpoint->now - link->passed_at, ONR_SECOND);
    link->passed_at = link->endpoint->now;
    onr_flight_find_losses(link);
    uint32_t backlog = backlog_of(link);
    int64_t by_path =
        onr_congestion_allow(&link->congestion, elapsed, onr_flight_bytes(&link->flight),
                             link->flight.silences, is_bulk || backlog > ONR_MAX_PAYLOAD_BYTES);
    int64_t by_budget = refill_budget(link, elapsed);
    pass->stream_share = pass->packets = 0;
    pass->is_contended = false;
    pass->has_budget = by_budget > 0;
    pass->is_limited_by_path = by_path <= by_budget;
    pass->room = may_carry_data(link) ? content_of(link, ONR_MIN(by_path, by_budget)) : 0;
    uint32_t bytes = link->phase == ONR_LINK_OPEN ? pass->room - ONR_MIN(backlog, pass->room) : 0;
    uint64_t ahead = ONR_MIN(link->outflow.queued - link->outflow.acked, ONR_STREAM_WINDOW);
    return (onr_allowance){bytes, ONR_MIN(bytes, ONR_STREAM_WINDOW - (uint32_t)ahead),
                           !pass->is_limited_by_path};
}

uint32_t onr_link_grant(onr_link *link, uint32_t wanted, bool has_more) {
    onr_pass *pass = link->pass;
    if (!may_carry_data(link)) return 0;
    if (link->phase != ONR_LINK_OPEN) wanted = 0;
    uint32_t backlog = backlog_of(link);
    bool is_short = (uint64_t)backlog + wanted > pass->room;
    if ((is_short || has_more) && pass->is_limited_by_path)
        onr_congestion_held_back(&link->congestion);
    if (is_short) return share_out(link, pass->room, backlog, wanted);
    if (!onr_outflow_is_settled(&link->outflow))
        pass->stream_share = plan_repeats(link, pass->room - backlog - wanted);
    return wanted;
}

static void add_lead(onr_link *link, int32_t bytes) {
    if (!link->pass->is_contended) return;
    int32_t lead = link->payload_lead + bytes;
    link->payload_lead = ONR_MAX(ONR_MIN(lead, MOST_LEAD), -MOST_LEAD);
}

/* The first packet of a pass carries the acks that its header cannot. */
static onr_draft *start_packet(onr_link *link) {
    onr_draft *draft = onr_draft_start(link);
    if (link->pass->packets == 0 && onr_arrivals_more_size(&link->arrivals) > 0) {
        draft->flags = ONR_FLAG_MORE_ACKS;
        draft->at = onr_arrivals_write_more(&link->arrivals, draft->at);
    }
    return draft;
}

static void add_stream(onr_link *link, uint32_t reserve) {
    onr_pass *pass = link->pass;
    if (pass->stream_share == 0) return;
    uint32_t added = onr_draft_add_stream(link, pass->stream_share, reserve);
    pass->stream_share = added > 0 ? pass->stream_share - added : 0;
    add_lead(link, -(int32_t)added);
}

static void send_packet(onr_link *link) {
    onr_draft_send(link, &link->address);
    link->pass->packets++;
}

uint8_t *onr_link_open(onr_link *link, uint32_t least, uint32_t *room, uint64_t *packet) {
    onr_pass *pass = link->pass;
    least = ONR_MAX(ONR_MIN(least, ONR_MAX_PAYLOAD_BYTES), 1);
    for (;;) {
        onr_draft *draft = start_packet(link);
        uint32_t stream = pass->stream_share > 0 ? pass->stream_share + ONR_CHUNK_HEADER_BYTES : 0;
        if (stream + least <= (uint32_t)(draft->end - draft->at)) {
            add_stream(link, least);
            *room = (uint32_t)(draft->end - draft->at);
            *packet = link->flight.next;
            return draft->at;
        }
        add_stream(link, 0);
        send_packet(link);
    }
}

void onr_link_seal(onr_link *link, uint32_t used) {
    onr_draft *draft = &link->pass->draft;
    if (used > 0) draft->flags |= ONR_FLAG_PAYLOAD;
    draft->at += used;
    add_lead(link, (int32_t)used);
    if (draft->flags) {
        send_packet(link);
    } else {
        /* Nothing is sent, but the caller was told the number, so no other packet may have it. */
        onr_flight_add(link, 0, 0, NULL, 0);
    }
}

static void flush_stream(onr_link *link) {
    while (link->pass->stream_share > 0) {
        const onr_draft *draft = start_packet(link);
        add_stream(link, 0);
        if (draft->flags) send_packet(link);
    }
}

/* A message is of use only with all that precedes it, so the copies hold all that is in doubt. */
static void send_vital_copies(onr_link *link) {
    onr_outflow *flow = &link->outflow;
    link->is_vital = false;
    if (!may_carry_data(link) || flow->queued - flow->acked > MOST_VITAL_BYTES) return;
    for (int i = 0; i < VITAL_COPIES; i++) {
        onr_outflow_lost(link->endpoint->heap, flow, (onr_range){flow->acked, flow->fresh});
        link->pass->stream_share = onr_outflow_backlog(flow);
        flush_stream(link);
    }
}

/* Stream bytes are out, and their acks are overdue. Losses come in runs, so small pings will get
 * an answer long before a timeout's few large packets do. An outage is not worth their bytes. */
static bool is_stalled(const onr_link *link) {
    if (onr_outflow_is_settled(&link->outflow) || !link->awaits_answer) return false;
    onr_time overdue = link->endpoint->now - link->silent_since - link->flight.round_trip;
    return overdue > 2 * link->flight.deviation + link->flight.ack_delay && overdue < LONGEST_STALL;
}

/* Pings come faster while the other side is silent, so that loss alone does not end a link. */
static onr_time ping_interval(const onr_link *link) {
    if (unanswered(link) >= ONR_MOST_UNANSWERED) return LOST_PING_INTERVAL;
    if (is_stalled(link))
        return ONR_MAX(BYTES_PER_PROBE * ONR_SECOND / link->congestion.rate, LEAST_PROBE_INTERVAL);
    onr_time interval = ONR_MIN(KEEP_ALIVE, link->timeout / 8);
    bool is_silent = link->awaits_answer && link->endpoint->now - link->silent_since >
                                                link->flight.round_trip + interval / 4;
    return is_silent ? interval / 8 : interval;
}

static bool should_ack(const onr_link *link) {
    const onr_endpoint *endpoint = link->endpoint;
    if (!link->owes_ack || unanswered(link) >= ONR_MOST_UNANSWERED) return false;
    return link->pass->has_budget || endpoint->now - link->sent_at >= THRIFTY_ACK_INTERVAL;
}

static void send_ack_or_ping(onr_link *link) {
    onr_time waited = link->endpoint->now - link->asked_at;
    onr_time interval = ping_interval(link);
    if (waited < interval && !should_ack(link)) return;
    onr_draft *draft = start_packet(link);
    /* A ping that rides on an ack saves a packet of its own. */
    if (waited >= interval / 2) draft->flags |= ONR_FLAG_PING;
    send_packet(link);
}

void onr_link_end(onr_link *link) {
    const onr_pass *pass = link->pass;
    flush_stream(link);
    if (link->is_vital) send_vital_copies(link);
    if (link->phase != ONR_LINK_OPEN) onr_link_pass_closing(link);
    if (link->phase == ONR_LINK_LEAVING) return;
    if (pass->packets == 0) send_ack_or_ping(link);
    if (pass->packets == 0) return;
    link->owes_ack = false;
    link->sent_at = link->endpoint->now;
    onr_arrivals_reported(&link->arrivals);
    if (unanswered(link) >= 2 * (uint64_t)ONR_MOST_UNANSWERED)
        onr_link_close(link, ONREP_REASON_TIMEOUT, "nothing was acknowledged for too long", false);
}

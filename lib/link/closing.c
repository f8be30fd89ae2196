/* How a link ends: draining, goodbyes and timeouts. */
#include "base/text.h"
#include "link/state.h"

enum { LAST_WORD_COPIES = 3 }; /* of a goodbye that may never be repeated */

#define LONGEST_DRAIN (60 * ONR_SECOND)
#define LONGEST_LEAVING ONR_SECOND
#define GOODBYE_INTERVAL (100 * ONR_MILLISECOND)

static void send_goodbye(onr_link *link, uint32_t reason, const char *text, int copies) {
    for (int i = 0; i < copies; i++) {
        onr_draft *draft = onr_draft_start(link);
        draft->flags = ONR_FLAG_GOODBYE;
        draft->at = onr_write_goodbye(draft->at, reason, text);
        onr_draft_send(link, &link->address);
    }
}

void onr_decline(onr_endpoint *endpoint, const onr_agreement *session, const onr_route *to,
                 uint32_t reason, const char *text) {
    /* A session declines with only one text, so using its numbers again reveals nothing. */
    for (uint64_t number = 1; number <= LAST_WORD_COPIES; number++) {
        uint8_t *start = onr_outbox_draft(endpoint->heap, &endpoint->outbox);
        uint32_t size =
            (uint32_t)(onr_write_goodbye(start + ONR_HEADER_BYTES, reason, text) - start);
        size = onr_packet_seal(session, number, ONR_FLAG_GOODBYE, &(onr_acks){0}, start, size);
        onr_outbox_post(&endpoint->outbox, to, size);
    }
}

static onr_time deadline_of(const onr_link *link) {
    if (link->phase == ONR_LINK_OPEN) return link->silent_since + link->timeout;
    if (link->phase == ONR_LINK_LEAVING) return link->closed_at + LONGEST_LEAVING;
    return ONR_MIN(link->progress_at + link->timeout, link->closed_at + LONGEST_DRAIN);
}

void onr_link_watch(onr_link *link) {
    onr_endpoint *endpoint = link->endpoint;
    if (link->pass == &endpoint->pass) {
        endpoint->sweep_at = ONR_MIN(endpoint->sweep_at, deadline_of(link));
    } else {
        onr_store_shared(&endpoint->must_sweep, 1);
    }
}

static void enter_phase(onr_link *link, onr_link_phase phase) {
    link->phase = phase;
    link->closed_at = link->progress_at = link->goodbye_at = link->endpoint->now;
    onr_link_watch(link);
}

static void set_reason(onr_link *link, uint32_t reason, const char *text, size_t length) {
    if (link->phase != ONR_LINK_OPEN) return;
    link->reason = reason;
    onr_copy_printable(link->text, sizeof link->text, text, length);
}

void onr_link_close(onr_link *link, uint32_t reason, const char *text, bool should_drain) {
    if (link->phase == ONR_LINK_LEAVING || (link->phase == ONR_LINK_DRAINING && should_drain))
        return;
    set_reason(link, reason, text ? text : "", text ? strlen(text) : 0);
    enter_phase(link, should_drain ? ONR_LINK_DRAINING : ONR_LINK_LEAVING);
}

void onr_link_pass_closing(onr_link *link) {
    onr_time now = link->endpoint->now;
    if (link->phase == ONR_LINK_DRAINING) {
        if (link->outflow.acked > link->progress) link->progress_at = now;
        link->progress = link->outflow.acked;
        if (!onr_outflow_is_settled(&link->outflow)) return;
        enter_phase(link, ONR_LINK_LEAVING);
    }
    if (now < link->goodbye_at) return;
    /* The program may exit after this pass. */
    bool is_first = link->goodbye_at == link->closed_at;
    send_goodbye(link, link->reason, link->text, is_first ? LAST_WORD_COPIES : 1);
    link->goodbye_at = now + GOODBYE_INTERVAL;
}

static void finish_closing(onr_link *link) {
    link->phase = ONR_LINK_LEAVING;
    link->endpoint->handlers.closed(link->endpoint->context, link->user, link->reason, link->text);
    onr_link_free(link);
}

void onr_link_abandon(onr_link *link, uint32_t reason, const char *text) {
    set_reason(link, reason, text, strlen(text));
    bool has_spoken = link->phase == ONR_LINK_LEAVING && link->goodbye_at > link->closed_at;
    if (!has_spoken) send_goodbye(link, link->reason, link->text, LAST_WORD_COPIES);
    finish_closing(link);
}

void onr_link_take_goodbye(onr_link *link, const onr_packet *packet) {
    bool is_known = packet->reason >= ONREP_REASON_CLOSED && packet->reason <= ONREP_REASON_MEMORY;
    set_reason(link, is_known ? packet->reason : ONREP_REASON_CLOSED, (const char *)packet->text,
               packet->text_size);
    /* The answer spares the other side its wait. */
    bool has_spoken = link->phase == ONR_LINK_LEAVING && link->goodbye_at > link->closed_at;
    if (!has_spoken) send_goodbye(link, link->reason, link->text, 1);
    finish_closing(link);
}

void onr_sweep(onr_endpoint *endpoint) {
    endpoint->sweep_at = INT64_MAX;
    endpoint->must_sweep = 0;
    onr_node *node = endpoint->links.first;
    while (node) {
        onr_link *link = ONR_CONTAINER(node, onr_link, node);
        node = node->next;
        if (endpoint->now >= deadline_of(link)) {
            onr_link_abandon(link, ONREP_REASON_TIMEOUT, "nothing came through for too long");
        } else {
            onr_link_watch(link);
        }
    }
}

/* Takes in many datagrams at once. Workers decrypt the packets and take their acks, each for links
 * of its own. The game's thread then does the rest, in the order of arrival. */
#include "link/state.h"

/* A link's packets stay in one group, and so in order. */
enum { DATAGRAMS_PER_GROUP = 24, MOST_GROUPS = ONR_MOST_RECEIVED_AT_ONCE / DATAGRAMS_PER_GROUP };

typedef struct bulk_run {
    const onr_endpoint *endpoint;
    const onr_datagrams *datagrams;
    uint32_t groups[MOST_GROUPS]; /* the first datagram of each */
} bulk_run;

static bool is_packet(const uint8_t *bytes, uint32_t size) {
    return size >= ONR_HEADER_BYTES && size <= ONREP_MAX_DATAGRAM_BYTES &&
           bytes[0] & ONR_FLAG_PACKET;
}

static onr_route route_at(const onr_datagrams *datagrams, uint32_t index) {
    return (onr_route){datagrams->from[index], datagrams->transport};
}

static onr_link *find_link_for(const onr_endpoint *endpoint, const onr_intake *intake) {
    return onr_map_get(&endpoint->links_by_id, onr_packet_id(intake->opened.bytes));
}

static void open_group(const bulk_run *run, uint32_t first) {
    const onr_datagrams *datagrams = run->datagrams;
    onr_intake *intakes = run->endpoint->intakes.items;
    for (uint32_t i = first; i != ONREP_NO_INDEX; i = intakes[i].next) {
        intakes[i].link = find_link_for(run->endpoint, &intakes[i]);
        if (intakes[i].link) onr_link_prefetch(intakes[i].link);
    }
    for (uint32_t i = first; i != ONREP_NO_INDEX; i = intakes[i].next) {
        if (intakes[i].link) onr_link_prefetch_queues(intakes[i].link);
    }
    for (uint32_t i = first; i != ONREP_NO_INDEX; i = intakes[i].next) {
        onr_intake *intake = &intakes[i];
        onr_route from = route_at(datagrams, i);
        if (!intake->link) continue;
        intake->rest = onr_link_start_receiving(intake->link, &from, &intake->opened,
                                                run->endpoint->plains.items + intake->plain_at,
                                                &intake->fault);
    }
}

static void open_groups(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const bulk_run *run = context;
    (void)worker;
    for (uint32_t group = first; group < end; group++) open_group(run, run->groups[group]);
}

/* False when memory runs out. */
static bool open_in_groups(onr_endpoint *endpoint, const onr_jobs *jobs,
                           const onr_datagrams *datagrams) {
    if (!ONR_RESERVE(endpoint->heap, &endpoint->intakes, datagrams->count)) return false;
    bulk_run run = {.endpoint = endpoint, .datagrams = datagrams};
    uint32_t group_count = ONR_MAX(datagrams->count / DATAGRAMS_PER_GROUP, 1), plain_bytes = 0;
    for (uint32_t group = 0; group < group_count; group++) run.groups[group] = ONREP_NO_INDEX;
    const uint8_t *bytes = datagrams->data + datagrams->total_size;
    for (uint32_t i = datagrams->count; i-- > 0;) {
        onr_intake *intake = &endpoint->intakes.items[i];
        uint32_t size = datagrams->sizes[i];
        bytes -= size;
        *intake = (onr_intake){.opened = {.bytes = bytes, .size = size},
                               .plain_at = plain_bytes,
                               .rest = ONR_REST_IS_ALL};
        if (!is_packet(bytes, size)) continue;
        uint32_t *first = &run.groups[onr_packet_id(bytes) % group_count];
        intake->next = *first;
        *first = i;
        plain_bytes += size;
    }
    if (!ONR_RESERVE(endpoint->heap, &endpoint->plains, plain_bytes)) return false;
    onr_run_jobs(jobs, group_count, 1, open_groups, &run);
    return true;
}

static const char *finish_intake(onr_endpoint *endpoint, const onr_route *from,
                                 const onr_intake *intake) {
    if (intake->rest == ONR_REST_IS_NOTHING) return intake->fault;
    /* An earlier datagram may have ended the link. */
    onr_link *link = intake->link ? find_link_for(endpoint, intake) : NULL;
    if (link) link->rest = ONR_REST_IS_NOTHING;
    if (link && intake->rest == ONR_REST_IS_CONTENTS)
        return onr_link_finish_receiving(link, &intake->opened);
    return onr_endpoint_receive(endpoint, from, intake->opened.bytes, intake->opened.size);
}

uint32_t onr_endpoint_receive_many(onr_endpoint *endpoint, const onr_jobs *jobs,
                                   const onr_datagrams *datagrams, const char **last_fault) {
    bool are_open = open_in_groups(endpoint, jobs, datagrams);
    uint32_t dropped = 0;
    const uint8_t *bytes = datagrams->data;
    for (uint32_t i = 0; i < datagrams->count; bytes += datagrams->sizes[i++]) {
        onr_route from = route_at(datagrams, i);
        const char *fault = are_open
                                ? finish_intake(endpoint, &from, &endpoint->intakes.items[i])
                                : onr_endpoint_receive(endpoint, &from, bytes, datagrams->sizes[i]);
        if (fault) *last_fault = fault;
        dropped += fault != NULL;
    }
    return dropped;
}

/* Decides which of the sent packets have arrived or are lost, and measures the round trip. */
#include "link/flight.h"

#include "link/state.h"

enum { UNDECIDED, ARRIVED, LOST };
enum { LONGEST_COUNTED_RUN = 4 };
enum { MOST_PACKETS = 4096, MOST_BACKOFF = 2, DATA_FLAGS = ONR_FLAG_STREAM | ONR_FLAG_PAYLOAD };

#define LOSS_GAIN (1.0F / 64)
#define RUN_DECAY (1 - 1.0F / 4096)
#define MOST_REORDERING (100 * ONR_MILLISECOND) /* beyond a second round trip */
#define LEAST_PATIENCE (60 * ONR_MILLISECOND)

void onr_flight_start(onr_flight *flight, onr_time now, onr_time round_trip) {
    *flight = (onr_flight){.next = 1, .undecided = 1};
    onr_flight_change_path(flight, now, round_trip);
    flight->least_round_trip = round_trip;
}

void onr_flight_change_path(onr_flight *flight, onr_time now, onr_time round_trip) {
    flight->first_on_path = flight->next;
    flight->landed = flight->total;
    flight->acked_at = now;
    flight->silences = 0;
    flight->least_round_trip = INT64_MAX;
    flight->round_trip = ONR_MIN(round_trip, ONR_SECOND);
    flight->deviation = flight->round_trip / 4;
    flight->ack_delay = flight->lateness = 0;
    flight->has_sample = false;
}

void onr_flight_release(onr_heap *heap, onr_flight *flight) {
    ONR_RELEASE(heap, &flight->packets);
    ONR_RELEASE(heap, &flight->ranges);
}

static uint64_t oldest(const onr_flight *flight) {
    return flight->next - flight->packets.count;
}

static onr_sent *packet_at(const onr_flight *flight, uint64_t number) {
    return &ONR_QUEUE_AT(&flight->packets, (uint32_t)(number - oldest(flight)));
}

static onr_range range_at(const onr_flight *flight, const onr_sent *packet, uint32_t index) {
    return ONR_QUEUE_AT(&flight->ranges, packet->first_range - flight->ranges_dropped + index);
}

static void land(onr_flight *flight, const onr_sent *packet) {
    if (flight->total - packet->total < onr_flight_bytes(flight)) flight->landed = packet->total;
}

/* A long run is an outage, which says little of the path. */
static void count_runs(onr_flight *flight, bool is_lost) {
    if (!is_lost) flight->lost_in_a_row = 0;
    if (flight->lost_in_a_row == LONGEST_COUNTED_RUN) return;
    flight->losses = flight->losses * RUN_DECAY + (float)is_lost;
    flight->further_losses =
        flight->further_losses * RUN_DECAY + (float)(flight->lost_in_a_row > 0);
    flight->lost_in_a_row += is_lost;
}

static void count_fate(onr_link *link, const onr_sent *packet, bool is_lost) {
    onr_flight *flight = &link->flight;
    if (!packet->flags) return;
    flight->loss += ((is_lost ? 1.0F : 0.0F) - flight->loss) * LOSS_GAIN;
    count_runs(flight, is_lost);
    if (!is_lost) return;
    flight->lost_count++;
    onr_add_shared(&link->endpoint->newly_lost, 1);
}

/* Gives the oldest undecided packet its verdict. */
static void decide_next(onr_link *link) {
    onr_flight *flight = &link->flight;
    bool is_overtaken = flight->undecided <= flight->newest_acked;
    onr_sent *packet = packet_at(flight, flight->undecided++);
    bool is_lost = packet->fate != ARRIVED;
    if (is_overtaken || packet->flags & ONR_FLAGS_WANTING_ACK) count_fate(link, packet, is_lost);
    /* In order of sending, or else arrivals would be counted sooner than losses. */
    if (is_overtaken && packet->flags & DATA_FLAGS)
        onr_loss_count(&link->congestion.loss, packet->time, packet->size, is_lost);
    if (!is_lost) return;
    packet->fate = LOST;
    land(flight, packet);
    for (uint32_t i = 0; i < packet->range_count; i++)
        onr_outflow_lost(link->endpoint->heap, &link->outflow, range_at(flight, packet, i));
}

static void forget_oldest(onr_link *link) {
    onr_flight *flight = &link->flight;
    if (flight->undecided == oldest(flight)) decide_next(link);
    uint32_t range_count = ONR_QUEUE_AT(&flight->packets, 0).range_count;
    if (range_count > 0) {
        ONR_DEQUEUE(&flight->ranges, range_count);
        flight->ranges_dropped += range_count;
    }
    ONR_DEQUEUE(&flight->packets, 1);
}

void onr_flight_add(onr_link *link, uint32_t flags, uint32_t size, const onr_range *ranges,
                    uint32_t range_count) {
    onr_flight *flight = &link->flight;
    onr_heap *heap = link->endpoint->heap;
    if (flight->packets.count == MOST_PACKETS) forget_oldest(link);
    if (!ONR_QUEUE_RESERVE(heap, &flight->packets, flight->packets.count + 1) ||
        (range_count > 0 &&
         !ONR_QUEUE_RESERVE(heap, &flight->ranges, flight->ranges.count + range_count))) {
        /* The record of packets can have no hole, so it starts afresh. */
        while (flight->packets.count > 0) forget_oldest(link);
        for (uint32_t i = 0; i < range_count; i++)
            onr_outflow_lost(heap, &link->outflow, ranges[i]);
        flight->undecided = ++flight->next;
        return;
    }
    if (flags & ONR_FLAGS_WANTING_ACK) flight->total += size;
    onr_sent *packet = &ONR_QUEUE_AT(&flight->packets, flight->packets.count);
    *packet = (onr_sent){.time = link->endpoint->now,
                         .total = flight->total,
                         .in_flight = onr_flight_bytes(flight),
                         .size = (uint16_t)size,
                         .range_count = (uint8_t)range_count,
                         .flags = (uint8_t)flags};
    if (range_count > 0) packet->first_range = flight->ranges_dropped + flight->ranges.count;
    for (uint32_t i = 0; i < range_count; i++) {
        ONR_QUEUE_AT(&flight->ranges, flight->ranges.count) = ranges[i];
        flight->ranges.count++;
    }
    flight->packets.count++;
    flight->next++;
}

static void measure(onr_link *link, const onr_sent *packet, onr_time delay) {
    onr_flight *flight = &link->flight;
    onr_time now = link->endpoint->now;
    /* The delay is only the other side's word (RFC 9002, 5.3). */
    flight->least_round_trip = ONR_MIN(flight->least_round_trip, now - packet->time);
    onr_time sample = ONR_MAX(now - packet->time - delay, flight->least_round_trip);
    if (!flight->has_sample) flight->round_trip = sample;
    flight->has_sample = true;
    onr_time error = sample - flight->round_trip;
    flight->round_trip += error / 8;
    flight->deviation += (ONR_MAX(error, -error) - flight->deviation) / 4;
    if (!(packet->flags & ONR_FLAGS_WANTING_ACK)) return;
    flight->lateness -= flight->lateness / 256;
    flight->ack_delay = ONR_MAX(delay, flight->ack_delay - flight->ack_delay / 16);
    /* A ping gets through even when all else is refused, so it shows nothing of what is carried. */
    uint32_t in_flight = packet->flags & DATA_FLAGS ? packet->in_flight : 0;
    onr_congestion_sample(&link->congestion, now,
                          &(onr_ack_sample){packet->time, sample, flight->round_trip, in_flight});
}

/* An overtaken packet has arrived after all, so others deserve as much patience, and a margin. */
static void note_lateness(onr_link *link, const onr_sent *packet) {
    onr_flight *flight = &link->flight;
    onr_time lateness = link->endpoint->now - packet->time - flight->round_trip;
    lateness = ONR_MIN(lateness + lateness / 4, flight->round_trip + MOST_REORDERING);
    flight->lateness = ONR_MAX(flight->lateness, lateness);
}

/* An ack counts even after the packet was given up for lost. */
static void acknowledge(onr_link *link, uint64_t number, bool was_overtaken) {
    onr_flight *flight = &link->flight;
    onr_sent *packet = packet_at(flight, number);
    if (packet->fate == ARRIVED) return;
    if (packet->fate == LOST && packet->flags & ONR_FLAGS_WANTING_ACK) {
        flight->lost_count--;
        flight->loss = ONR_MAX(flight->loss - LOSS_GAIN, 0.0F);
    }
    if (was_overtaken && number >= flight->first_on_path) note_lateness(link, packet);
    packet->fate = ARRIVED;
    onr_congestion_arrived(&link->congestion, packet->size);
    for (uint32_t i = 0; i < packet->range_count; i++)
        onr_outflow_arrived(link->endpoint->heap, &link->outflow, range_at(flight, packet, i));
    if (packet->flags & ONR_FLAG_PAYLOAD && link->phase == ONR_LINK_OPEN)
        link->endpoint->handlers.delivered(link->user, number);
}

/* Those that lie too far back for the header, the oldest first. */
static void take_more_acks(onr_link *link, const onr_acks *acks, uint64_t newest_before) {
    const onr_flight *flight = &link->flight;
    for (uint32_t index = 8U * acks->more_size; index-- > 0;) {
        uint64_t behind = ONR_HEADER_ACKS + 1 + index, number = flight->newest_acked - behind;
        if (acks->more[index / 8] >> index % 8 & 1 &&
            oldest(flight) + behind <= flight->newest_acked)
            acknowledge(link, number, number < newest_before);
    }
}

/* Each header repeats most of the last one's acks. */
static void take_header_acks(onr_link *link, const onr_acks *acks, uint64_t newest_before) {
    onr_flight *flight = &link->flight;
    uint32_t fresh = (acks->bits << 1 | 1) & ~flight->taken_acks;
    flight->taken_acks |= fresh;
    while (fresh) {
        uint32_t behind = onr_bit_length(fresh) - 1;
        uint64_t number = flight->newest_acked - behind;
        fresh ^= 1U << behind;
        if (oldest(flight) + behind <= flight->newest_acked)
            acknowledge(link, number, number < newest_before);
    }
}

void onr_flight_take_acks(onr_link *link, const onr_acks *acks) {
    onr_flight *flight = &link->flight;
    uint64_t newest = flight->newest_acked + (uint16_t)(acks->newest - flight->newest_acked);
    if (newest >= flight->next) return;
    uint64_t newest_before = flight->newest_acked;
    if (newest > newest_before) {
        uint64_t step = newest - newest_before;
        flight->taken_acks = step < 32 ? flight->taken_acks << step : 0;
        flight->newest_acked = newest;
        flight->acked_at = link->endpoint->now;
        flight->silences = 0;
        if (newest < oldest(flight)) return;
        const onr_sent *packet = packet_at(flight, newest);
        land(flight, packet);
        if (acks->delay != ONR_UNKNOWN_DELAY && newest >= flight->first_on_path)
            measure(link, packet, acks->delay * ONR_MILLISECOND);
    }
    take_more_acks(link, acks, newest_before);
    take_header_acks(link, acks, newest_before);
}

/* Reordering is common, so a later ack alone does not prove a loss. */
static void decide_overtaken(onr_link *link) {
    onr_flight *flight = &link->flight;
    onr_time patience = flight->round_trip / 8 + 2 * flight->deviation + flight->ack_delay;
    patience = flight->round_trip + ONR_MAX(patience, flight->lateness);
    while (flight->undecided <= flight->newest_acked) {
        const onr_sent *packet = packet_at(flight, flight->undecided);
        if (packet->fate != ARRIVED && link->endpoint->now - packet->time <= patience) return;
        decide_next(link);
    }
}

/* When no acks come at all, only time can tell. */
static void decide_unanswered(onr_link *link) {
    onr_flight *flight = &link->flight;
    onr_time now = link->endpoint->now;
    onr_time patience = flight->round_trip + 4 * flight->deviation + flight->ack_delay;
    patience = (patience + LEAST_PATIENCE) << ONR_MIN(flight->silences / 2, MOST_BACKOFF);
    if (now - flight->acked_at <= patience) return;
    uint32_t before = onr_flight_bytes(flight);
    while (flight->undecided < flight->next &&
           now - packet_at(flight, flight->undecided)->time > patience)
        decide_next(link);
    if (onr_flight_bytes(flight) == before) return;
    flight->silences++;
    flight->acked_at = now;
}

void onr_flight_find_losses(onr_link *link) {
    onr_flight *flight = &link->flight;
    if (flight->packets.count == 0) return;
    decide_overtaken(link);
    decide_unanswered(link);
    /* A lost packet is remembered for as long as a header could still acknowledge it. */
    while (oldest(flight) < flight->undecided &&
           (ONR_QUEUE_AT(&flight->packets, 0).fate == ARRIVED ||
            oldest(flight) + ONR_HEADER_ACKS < flight->newest_acked))
        forget_oldest(link);
}

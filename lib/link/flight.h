/* Decides which of the sent packets have arrived or are lost, and measures the round trip. */
#ifndef ONR_LINK_FLIGHT_H
#define ONR_LINK_FLIGHT_H

#include "base/time.h"
#include "link/link.h"
#include "link/packet.h"
#include "link/ranges.h"

typedef struct onr_sent {
    onr_time time;
    uint32_t total;       /* onr_flight::total after it */
    uint32_t in_flight;   /* likewise */
    uint32_t first_range; /* counted from the first range that the link ever sent */
    uint16_t size;
    uint8_t range_count, flags, fate;
} onr_sent;

typedef struct onr_flight {
    uint64_t next;      /* the number of the next packet */
    uint64_t undecided; /* all before it have arrived or are lost */
    uint64_t newest_acked;
    /* The bytes of all packets that want an ack, and of those that have left the network: the lost
     * ones, and all up to the newest that was acknowledged. Both wrap. */
    uint32_t total, landed;
    uint32_t taken_acks; /* bit i: the ack of newest_acked - i has been taken */
    uint32_t silences;   /* timeouts since the last ack */
    uint32_t ranges_dropped;
    ONR_QUEUE(onr_sent) packets; /* up to `next` */
    onr_time acked_at;
    onr_time round_trip, deviation, ack_delay;
    onr_time least_round_trip; /* on this path, with no ack delay taken off */
    uint64_t first_on_path;    /* earlier packets went to an old address */
    onr_time lateness;         /* how much later than expected acks have come, of late */
    float loss;
    /* Over the last few thousand packets: those lost, and those lost right after another. */
    float losses, further_losses;
    uint8_t lost_in_a_row;
    bool has_sample;
    uint64_t lost_count;
    ONR_QUEUE(onr_range) ranges; /* the stream bytes in those packets */
} onr_flight;

static inline uint32_t onr_flight_bytes(const onr_flight *flight) {
    return flight->total - flight->landed;
}

/* `round_trip` is the handshake's. */
void onr_flight_start(onr_flight *flight, onr_time now, onr_time round_trip);

/* Forgets the round trip, and what is in flight on the old path. Those packets still get their
 * verdicts, but measure nothing. `round_trip` is a guess, which the first ack replaces. */
void onr_flight_change_path(onr_flight *flight, onr_time now, onr_time round_trip);
void onr_flight_release(onr_heap *heap, onr_flight *flight);

/* Uses up the next number. `flags` is 0 for a packet whose fate means nothing. With no memory to
 * note it, the packet counts as lost. */
void onr_flight_add(onr_link *link, uint32_t flags, uint32_t size, const onr_range *ranges,
                    uint32_t range_count);

/* The acks must be from the newest packet so far: only then is their number beyond doubt. */
void onr_flight_take_acks(onr_link *link, const onr_acks *acks);

void onr_flight_find_losses(onr_link *link);

#endif

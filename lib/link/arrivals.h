/* Remembers which packets came, to drop replays, and which were taken, to acknowledge them.
 * Numbers start at 1. All zeros is the state before any. */
#ifndef ONR_LINK_ARRIVALS_H
#define ONR_LINK_ARRIVALS_H

#include "base/time.h"
#include "link/packet.h"

enum {
    ONR_ARRIVAL_WORDS = 8,
    ONR_REPLAY_WINDOW = (ONR_ARRIVAL_WORDS - 1) * 64,
    ONR_ACK_REPORTS = 3, /* passes that mention each packet, since acks get lost too */
    /* At a rate that outruns the header, a burst of lost acks would have many packets sent again,
     * so it pays to mention each this many times more often. */
    ONR_WIDE_FACTOR = 4
};

typedef struct onr_arrivals {
    uint64_t newest_seen, newest_taken;
    onr_time taken_at;
    uint64_t recent_bits; /* bit i: packet newest_taken - 1 - i was taken */
    /* How far behind `newest_taken` lies the oldest packet that was new to each of the last
     * reports, the coming one first. */
    uint16_t reach[ONR_ACK_REPORTS];
    uint16_t wide_reach;  /* the last that a header was too small for */
    uint8_t wide_reports; /* how many more reports are to keep it */
    bool has_news;
    struct {
        uint64_t seen, taken;
    } words[ONR_ARRIVAL_WORDS];
} onr_arrivals;

bool onr_arrivals_is_new(const onr_arrivals *arrivals, uint64_t number);

/* `see` is for a new and authentic packet. `take` follows if it is to be acknowledged. */
void onr_arrivals_see(onr_arrivals *arrivals, uint64_t number);
void onr_arrivals_take(onr_arrivals *arrivals, uint64_t number, onr_time now);

/* The acks for a header. */
onr_acks onr_arrivals_acks(const onr_arrivals *arrivals, onr_time now);

/* The size of the frame that acknowledges what a header cannot reach, or 0 if none is needed. */
uint32_t onr_arrivals_more_size(const onr_arrivals *arrivals);
uint8_t *onr_arrivals_write_more(const onr_arrivals *arrivals, uint8_t *at);

/* A pass has sent the acks. */
void onr_arrivals_reported(onr_arrivals *arrivals);

#endif

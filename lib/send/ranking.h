/* Slots that wait for their turn, the most urgent first. Urgency is a slot's weight times the ticks
 * that it has waited, so turns come in proportion to weight, and none starves.
 *
 * Weights are rounded down to eight levels for each doubling, and each level is a queue. Its head
 * is its most urgent, so the cost of a turn does not grow with the number that wait. */
#ifndef ONR_SEND_RANKING_H
#define ONR_SEND_RANKING_H

#include "base/vector.h"

typedef struct onr_waiter {
    uint32_t slot;
    uint32_t since;  /* the low half of a tick */
    uint16_t ticket; /* it counts only while its slot still has this one */
} onr_waiter;

typedef struct onr_rank_of_slot {
    uint16_t level; /* 0 unless it waits */
    uint16_t ticket;
} onr_rank_of_slot;

typedef struct onr_weight_level {
    ONR_QUEUE(onr_waiter) waiters; /* one that has since left or risen stays until it is the head */
    uint32_t level;
    /* Scratch, while the most urgent are looked for: the next waiter to look at, and its urgency.
     */
    uint32_t next;
    float urgency;
} onr_weight_level;

/* All zeros is an empty one. */
typedef struct onr_ranking {
    uint32_t count;
    uint32_t next_review;                /* a slot */
    double weight;                       /* of all that wait */
    ONR_VECTOR(onr_weight_level) levels; /* in rising order */
    ONR_VECTOR(onr_rank_of_slot) slots;
    uint8_t places[32]; /* by the low bits of a level: where it was last found among `levels` */
} onr_ranking;

void onr_ranking_release(onr_heap *heap, onr_ranking *ranking);

static inline bool onr_is_ranked(const onr_ranking *ranking, uint32_t slot) {
    return slot < ranking->slots.count && ranking->slots.items[slot].level;
}

/* Adds a slot that has waited since tick `since`. One that is there already keeps its place, unless
 * it has become much heavier. False when memory runs out. */
bool onr_rank(onr_heap *heap, onr_ranking *ranking, uint32_t slot, double weight, uint64_t since);

/* Takes a slot that does not wait too. */
void onr_unrank(onr_ranking *ranking, uint32_t slot);

typedef struct onr_urgent_slot {
    uint32_t slot;
    uint32_t wait; /* in ticks */
} onr_urgent_slot;

/* Lists up to `most` slots, the most urgent in tick `now` first, and returns how many. They stay
 * until they are unranked. */
uint32_t onr_most_urgent(onr_ranking *ranking, uint64_t now, onr_urgent_slot *turns, uint32_t most);

/* The ticks that the one which has waited longest has waited. */
uint32_t onr_longest_wait(const onr_ranking *ranking, uint64_t now);

/* Goes round the slots, so that weights can be renewed a few at a time. Returns the next that
 * waits, or ONREP_NO_INDEX once it has looked at `*most` slots. */
uint32_t onr_next_to_review(onr_ranking *ranking, uint32_t *most);

#endif

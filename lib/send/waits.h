/* How long the records of one client's gliding actors wait for their turns, and the extra delays
 * that it has been given for that. All zeros, until one has waited. */
#ifndef ONR_SEND_WAITS_H
#define ONR_SEND_WAITS_H

#include "base/vector.h"
#include "wire/gliding.h"

typedef struct onr_slot_waits {
    onr_extra_delay delay;
    onrep_actor actor; /* whose waits these are */
    uint64_t turn_tick;
    float wait; /* in ticks: near the longest of its recent ones */
    bool is_due;
} onr_slot_waits;

typedef struct onr_waits {
    ONR_VECTOR(onr_slot_waits) slots;
    ONR_QUEUE(uint32_t) due; /* slots whose delay is to change */
    uint64_t review_tick;    /* when to look for delays that are no longer needed, or 0 */
    double loss;             /* the link's, over a longer time */
} onr_waits;

#endif

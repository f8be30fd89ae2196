/* Why something that a client may see has not reached it yet. */
#ifndef ONR_SEND_DELAYS_H
#define ONR_SEND_DELAYS_H

#include "send/state.h"

typedef enum onr_delay {
    ONR_NO_DELAY,
    ONR_AWAITS_TICK,     /* the end of this one */
    ONR_AWAITS_SEARCH,   /* the server is spreading many joins or spawns over ticks */
    ONR_AWAITS_CLEARING, /* the client must first lose what its last watch had */
    ONR_AWAITS_BEAT,     /* of its class's update rate */
    ONR_AWAITS_PASS,     /* nothing holds it back, but the game has not sent since */
    ONR_AWAITS_BUDGET,
    ONR_AWAITS_PATH,
    ONR_AWAITS_BACKLOG,
    ONR_AWAITS_ACK
} onr_delay;

/* For an actor that is relevant to the client. A NULL field asks about the actor's spawn. */
onr_delay onr_delay_of(const onr_sender *sender, const onr_remote *remote,
                       const onr_observed *observed, const onr_field *field);

/* How many slots wait for a turn. */
uint32_t onr_count_waiting(const onr_remote *remote);

#endif

/* Fetches the memory of the clients that a loop will reach next. A big server's data leaves the
 * processor's cache between ticks, and waiting for it piece by piece costs more than the work.
 *
 * A `place` is the loop's present one among the sender's remotes. Nothing here changes anything. */
#ifndef ONR_SEND_LOOKAHEAD_H
#define ONR_SEND_LOOKAHEAD_H

#include "send/state.h"

void onr_prefetch_for_binding(const onr_sender *sender, uint32_t place);
void onr_prefetch_for_serving(const onr_sender *sender, uint32_t place);

/* The slot that each client will give out next; and those that clients have for this actor. */
void onr_prefetch_for_arrivals(const onr_sender *sender);
void onr_prefetch_observers(const onr_sender *sender, const onr_observed *observed);

#endif

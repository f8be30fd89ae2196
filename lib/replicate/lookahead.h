/* Fetches the memory of the actors and clients that a loop will reach next. A big server's data
 * leaves the cache between ticks, and waiting for it piece by piece costs more than the work.
 *
 * A `place` is the loop's present one. No function here changes anything. */
#ifndef ONR_REPLICATE_LOOKAHEAD_H
#define ONR_REPLICATE_LOOKAHEAD_H

#include "replicate/sender.h"

/* Over the registry's `changed`. */
void onr_prefetch_for_capture(const onr_sender *sender, uint32_t place);

/* All of a few at once. */
void onr_prefetch_replicas(onr_replica *const *replicas, uint32_t count);
void onr_prefetch_observed_slots(const onr_sender *sender, const onr_replica *replica);

/* Over the sender's `remotes`. */
void onr_prefetch_viewer(const onr_sender *sender, uint32_t place);
void onr_prefetch_for_feeding(const onr_sender *sender, uint32_t place);
void onr_prefetch_for_sending(const onr_sender *sender, uint32_t place);

#endif

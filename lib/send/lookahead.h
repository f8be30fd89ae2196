/* Fetches the memory of the clients that a loop will reach next. A big server's data leaves the
 * processor's cache between ticks, and waiting for it piece by piece costs more than the work.
 *
 * A `place` is the loop's present one among the sender's remotes. Nothing here changes anything. */
#ifndef ONR_SEND_LOOKAHEAD_H
#define ONR_SEND_LOOKAHEAD_H

#include "send/state.h"

/* For every client, before a tick's first datagram: each will bring an ack, in no known order. */
void onr_prefetch_for_acks(const onr_sender *sender);

void onr_prefetch_for_binding(const onr_sender *sender, uint32_t place);

/* Both take the clients that this thread has yet to serve, and look at no others. The second comes
 * before each is served, and the first before that, if the loop has just begun. */
void onr_start_prefetching(const onr_sender *sender, onr_watcher *const *clients, uint32_t count);
void onr_prefetch_for_serving(const onr_sender *sender, onr_watcher *const *clients,
                              uint32_t count);

/* The slot that each client will give out next; and those that clients have for this actor. */
void onr_prefetch_for_arrivals(const onr_sender *sender);
void onr_prefetch_observers(const onr_sender *sender, const onr_observed *observed);

/* Within the pass of a client that is short of room: before its records are ranked, and before some
 * of them get their turns. */
void onr_prefetch_for_ranking(const onr_remote *remote);
void onr_prefetch_for_turns(const onr_remote *remote, const onr_urgent_slot *turns, uint32_t count);

#endif

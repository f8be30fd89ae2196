/* Serves many clients at once, each on whichever worker is free. What they leave for shared data is
 * then applied client by client, so that the outcome is that of serving them in turn. */
#ifndef ONR_SEND_CREW_H
#define ONR_SEND_CREW_H

#include "link/outbox.h"
#include "send/state.h"

/* Bounds the packets that are written before any is taken. */
enum { ONR_MOST_SERVED_AT_ONCE = 1024 };

/* Fewer are not worth waking a thread for. */
enum { ONR_LEAST_SERVED_AT_ONCE = 16 };

/* Returns room for ONR_MOST_SERVED_AT_ONCE clients to serve, or NULL when memory runs out. */
onr_watcher **onr_prepare_crew(onr_sender *sender);

/* Makes one pass over the link of each of the first `count`. Their packets join `outbox`. */
void onr_send_to_many(onr_sender *sender, uint32_t count, onr_outbox *outbox);

void onr_close_crew(onr_sender *sender);

#endif

/* Commits a tick: captures what changed, has its records encoded, and tells each observer's slot
 * what it now lacks. */
#ifndef ONR_SEND_PUBLISH_H
#define ONR_SEND_PUBLISH_H

#include "send/state.h"

/* After sight is settled. */
void onr_publish_tick(onr_sender *sender);

#endif

/* RPCs that have come from another machine. They wait in the order of their arrival, and are judged
 * as the game polls. */
#ifndef ONR_SESSION_INCOMING_H
#define ONR_SESSION_INCOMING_H

#include "session/caller.h"

void onr_take_call(onr_caller *caller, const uint8_t *bytes, size_t size);

/* Takes a payload's calls, ahead of `later` unless that is NULL. False if it is malformed. */
bool onr_take_unreliable(onr_caller *caller, uint64_t packet, onr_reader reader, onr_task *later);

#endif

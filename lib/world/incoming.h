/* RPCs that have come from another machine, and a client's other requests. They wait in the order
 * of their arrival, and are judged as the game polls. */
#ifndef ONR_WORLD_INCOMING_H
#define ONR_WORLD_INCOMING_H

#include "world/server.h"

/* Whether the connection is within its limits. If not, its reliable messages wait at their sender.
 */
bool onr_inlet_has_room(const onr_inlet *inlet);

void onr_take_call(onr_inlet *inlet, const uint8_t *bytes, size_t size);

/* Takes a payload's calls, ahead of `later` unless that is NULL. False if it is malformed. */
bool onr_take_unreliable(onr_inlet *inlet, uint64_t packet, onr_reader reader, onr_task *later);

/* Takes ONR_READY or ONR_RECEIPT after its kind. */
void onr_take_request(onr_session *session, onr_kind kind, onr_reader *reader);

void onr_close_inlet(onr_inlet *inlet);

#endif

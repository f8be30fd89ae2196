/* Decides how slots end: when their actors leave sight, are destroyed or torn off, or the client's
 * watch is over. Nothing here writes to a stream. What a client is owed waits for its turn.
 *
 * A function that runs out of memory drops the client. */
#ifndef ONR_SEND_DEPARTURES_H
#define ONR_SEND_DEPARTURES_H

#include "send/state.h"

/* Both come before the actor's next change is captured. The second removes the observer. */
void onr_hide_slot(onr_sender *sender, onr_sighting sighting);
void onr_part_slot(onr_sender *sender, onr_sighting sighting);

/* For an observer of an actor that has ended. Returns whether the client will hear of that by a
 * despawn. It may remove the observer. */
bool onr_end_slot(onr_sender *sender, onr_sighting sighting);

/* Parts the client's stale observers, as far as `*budget` slots go, which it reduces. */
void onr_part_stale(onr_sender *sender, onr_remote *remote, uint64_t *budget);

#endif

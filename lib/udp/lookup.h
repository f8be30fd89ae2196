/* Looking up a host's name, at once or in the background. */
#ifndef ONR_UDP_LOOKUP_H
#define ONR_UDP_LOOKUP_H

#include "udp/address.h"

/* Fills in the place's addresses, at least one. Blocks for as long as the system takes. */
onrep_result onr_resolve_host(onr_destination *place, onrep_error *error);

typedef struct onr_lookup onr_lookup;

/* Runs onr_resolve_host on a copy of the place, in a thread of its own. Returns NULL if it cannot.
 */
onr_lookup *onr_lookup_start(const onr_destination *place, onrep_error *error);

bool onr_lookup_is_done(onr_lookup *lookup);

/* For a lookup that is done. Returns NULL if it failed. */
const onr_destination *onr_lookup_result(const onr_lookup *lookup, onrep_error *error);

/* Gives a lookup up, done or not, and never waits for it. Does nothing with NULL. */
void onr_lookup_release(onr_lookup *lookup);

#endif

/* Compares an actor's live state with what the server last committed of it. */
#ifndef ONR_REPLICATE_COMPARE_H
#define ONR_REPLICATE_COMPARE_H

#include "replicate/sender.h"

/* Whether the field would travel as something else now. Gather the state first. `faults` gets what
 * is wrong with the live value, and may be NULL. */
bool onr_has_new_value(onr_workspace *work, const onr_replica *replica, const onr_field *field,
                       uint32_t *faults);

#endif

/* Gives a client a slot for an actor that comes into its sight. A function that runs out of memory
 * drops the client. */
#ifndef ONR_SEND_ARRIVALS_H
#define ONR_SEND_ARRIVALS_H

#include "send/state.h"

/* For a new observer. False if the client cannot have a slot. */
bool onr_give_slot(onr_sender *sender, onr_sighting sighting);

/* The observer is in sight now: for the first time, again, or with another audience. */
void onr_show_slot(onr_sender *sender, onr_sighting sighting, bool is_new);
void onr_change_slot_audience(onr_sender *sender, onr_sighting sighting);

#endif

/* Takes events from the queue of tasks. */
#ifndef ONR_ACTORS_POLL_H
#define ONR_ACTORS_POLL_H

#include "actors/registry.h"

/* Finishes the last event, and runs tasks until one gives another. */
const onrep_event *onr_next_event(onr_registry *registry);

/* Releases every task. */
void onr_close_events(onr_registry *registry);

#endif

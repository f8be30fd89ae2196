/* A world's ticks. */
#ifndef ONR_WORLD_TICKS_H
#define ONR_WORLD_TICKS_H

#include "world/world.h"

/* Takes a transport's time, and moves the world's clock if that one is the furthest ahead. */
onrep_result onr_follow_clock(onrep_world *world, onr_transport_clock *clock, double seconds,
                              const char *function);

/* Ends the tick that writes belong to. */
void onr_end_tick(onrep_world *world);

/* After a load has moved the tick on. */
void onr_resume_ticks(onrep_world *world);

/* After a datagram: a client's welcome may have brought another rate. */
void onr_follow_tick_rate(onrep_world *world);

#endif

/* Makes a small world spread its joins, spawns and ends over ticks, as only a huge one would. */
#ifndef RANDOM_SPREADING_H
#define RANDOM_SPREADING_H

#include "onrep/onrep.h"

void limit_pairs_per_tick(onrep_world *server, uint32_t pairs);

#endif

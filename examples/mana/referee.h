/* The course of a match, on the server: waiting for players, sending enemies, and ending it. */
#ifndef MANA_REFEREE_H
#define MANA_REFEREE_H

#include "game.h"

/* An endless match keeps no more life manas than this. */
enum { REFEREE_MAX_MANAS = 15 };

void referee_tick(onrep_world *world);

#endif

/* What the server does as time passes: starts games, moves for bots, and changes the level. */
#ifndef CARDS_PACE_H
#define CARDS_PACE_H

#include "server.h"

void pace_tick(server *s);

/* Loads the next level, or the first. */
bool pace_next_level(server *s);

#endif

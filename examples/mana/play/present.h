/* The part of a frame that a window and a browser's page have in common. */
#ifndef MANA_PLAY_PRESENT_H
#define MANA_PLAY_PRESENT_H

#include "play.h"

/* Obeys the keys that switch something on or off, and the one that quits. */
void present_take_switches(play *p);

/* Draws the machines into `pixels`, as they are at `now`. */
void present_draw(play *p, double now);

#endif

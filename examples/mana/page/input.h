/* A browser's keyboard and first gamepad. */
#ifndef MANA_PAGE_INPUT_H
#define MANA_PAGE_INPUT_H

#include "play/player.h"

/* From now on, what the player does reaches `c`. */
void input_listen(controls *c);

/* A gamepad gives no events, so call this in each frame. */
void input_poll_gamepad(void);

#endif

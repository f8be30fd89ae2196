/* Lays out and draws one whole frame. */
#ifndef MANA_PLAY_SCREEN_H
#define MANA_PLAY_SCREEN_H

#include "play.h"

/* Draws into the play's pixels, `seconds` after the last frame. */
void screen_draw(play *p, float seconds);

/* One pane's level and actors, with nothing over them. */
void screen_draw_world(const pane *p);

#endif

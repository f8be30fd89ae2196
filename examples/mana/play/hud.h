/* The words on the screen. */
#ifndef MANA_PLAY_HUD_H
#define MANA_PLAY_HUD_H

#include "play.h"

/* What one machine is, its scores, and what its player should know. */
void hud_draw_pane(const play *p, size_t machine);

void hud_draw_scores(const pane *p);

/* The keys or the buttons, and the settings that they change. */
void hud_draw_controls(const play *p, const canvas *c);

/* Says why, if the game has not begun or has ended. */
void hud_draw_banner(const play *p, const canvas *c);

#endif

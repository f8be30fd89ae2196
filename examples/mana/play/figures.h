/* Draws the actors. */
#ifndef MANA_PLAY_FIGURES_H
#define MANA_PLAY_FIGURES_H

#include "pane.h"

/* A player's colour, which is the same on every machine. */
colour figure_colour(onrep_world *world, onrep_actor actor);

/* The three layers of a sprite: its shadow or light on the floor, itself, and what is never hidden,
 * such as a life bar or a drain's beam. */
void figure_draw_below(const pane *p, const sprite *s);
void figure_draw(const pane *p, const sprite *s);
void figure_draw_above(const pane *p, const sprite *s);

#endif

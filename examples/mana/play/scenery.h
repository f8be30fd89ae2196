/* Draws the level. */
#ifndef MANA_PLAY_SCENERY_H
#define MANA_PLAY_SCENERY_H

#include "level.h"
#include "pane.h"

/* The floor, the walls and the light on them: all that is behind every actor. Beyond the walls
 * it leaves the canvas as it is. */
void scenery_draw_ground(const pane *p);

void scenery_draw_pillar(const pane *p, const pillar *which);

#endif

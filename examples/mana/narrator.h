/* Tells the fight on standard output. It fits game_settings::on_news. */
#ifndef MANA_NARRATOR_H
#define MANA_NARRATOR_H

#include "game.h"

void narrate(onrep_world *world, const news *item, void *context);

const char *narrate_drain_end(drain_end why);

#endif

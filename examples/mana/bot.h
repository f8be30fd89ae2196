/* A player without a person. It sees what its machine sees, and asks as a window would. */
#ifndef MANA_BOT_H
#define MANA_BOT_H

#include "game.h"

/* All zero is a fresh bot. */
typedef struct bot {
    double next_drain_time;
    float lane; /* how far from the middle it likes to walk */
} bot;

/* Plays one tick for the local player. Fits game_settings::on_tick, with a bot as the context. */
void bot_play(onrep_world *world, void *context);

#endif

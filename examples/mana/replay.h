/* A recording's file, played by the game's own client. Functions that fail have said why. */
#ifndef MANA_REPLAY_H
#define MANA_REPLAY_H

#include "commands.h"
#include "game.h"

typedef struct replay {
    game game;
    const char *path;
    FILE *file;
    double time; /* of its world's clock */
    bool is_damaged;
} replay;

/* It must not move until it is closed. Close it even if this fails. */
status replay_open(replay *r, const program *p);
void replay_close(replay *r);

/* Feeds what the file has gained, and runs one frame, so many seconds after the last. */
status replay_frame(replay *r, double seconds);

/* In play/, if SDL2 was there to build it. */
status replay_show(replay *r, program *p);

#endif

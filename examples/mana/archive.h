/* A server's --record and --save files. Functions that fail have said why on standard error. */
#ifndef MANA_ARCHIVE_H
#define MANA_ARCHIVE_H

#include "game.h"
#include "options.h"

/* All zero keeps no file. */
typedef struct archive {
    const char *save_path, *recording_path;
    FILE *recording;
    double next_save_time;
} archive;

/* For a game that has just been opened: carries on from the save, if it exists. */
bool archive_load(game *g, const options *opts);

/* Once nothing else can keep the server from starting, since it empties the recording's file. */
bool archive_open(archive *a, game *g, const options *opts);

/* After each frame. It saves now and then, and once more when the game is over. */
bool archive_frame(archive *a, game *g);

void archive_close(archive *a);

#endif

/* mana play: the machines that this process runs, the person who plays, and the screen. */
#ifndef MANA_PLAY_PLAY_H
#define MANA_PLAY_PLAY_H

#include "meter.h"
#include "node.h"
#include "pane.h"
#include "player.h"
#include "window.h"

/* Side by side: the server, the player's client and a bot's. Otherwise there is one. */
enum { MAX_MACHINES = 3 };

typedef struct play {
    program *program;
    node machines[MAX_MACHINES];
    pane panes[MAX_MACHINES];
    size_t machine_count;
    node *mine; /* the player's machine */
    player player;
    window window;
    meter meter; /* of the first machine */

    /* What keys change, with game_settings::waits_for_server. */
    onrep_faults faults;
    bool interpolates;
    bool shows_overlay;

    double time;
    vec3 focus;
    uint32_t pixels[CANVAS_WIDTH * CANVAS_HEIGHT];
} play;

/* `p` starts as all zero. Close it even if this fails. */
status play_open(play *p, program *owner);

/* Takes the keys, runs each machine's frame and draws. Returns false when it is time to close. */
bool play_frame(play *p);

/* Says goodbye to the other machines, and returns how the game ended. */
status play_close(play *p);

#endif

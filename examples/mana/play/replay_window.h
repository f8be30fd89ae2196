/* mana replay's window: the match, and under it a bar to scrub. */
#ifndef MANA_PLAY_REPLAY_WINDOW_H
#define MANA_PLAY_REPLAY_WINDOW_H

#include "pane.h"
#include "replay.h"
#include "window.h"

typedef struct replay_window {
    replay *replay;
    window window;
    controls controls;
    double speed; /* at which it plays, unless it is paused or scrubbed */
    bool is_paused, is_scrubbing;
    pane pane;
    uint32_t pixels[CANVAS_WIDTH * CANVAS_HEIGHT];
} replay_window;

static const box REPLAY_BAR = {130, CANVAS_HEIGHT - 58, CANVAS_WIDTH - 160, 8};

/* Takes the input, plays on by so many seconds, and draws. */
status replay_window_frame(replay_window *w, double seconds);

#endif

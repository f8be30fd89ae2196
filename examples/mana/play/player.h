/* The person at the window: turns what is held down into the rules' requests. */
#ifndef MANA_PLAY_PLAYER_H
#define MANA_PLAY_PLAYER_H

#include "bot.h"
#include "movement.h"

typedef enum action {
    /* Held. */
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_ATTACK,
    ACTION_DRAIN,
    /* Pressed. */
    ACTION_LESS_LAG,
    ACTION_MORE_LAG,
    ACTION_LESS_LOSS,
    ACTION_MORE_LOSS,
    ACTION_INTERPOLATION,
    ACTION_PREDICTION,
    ACTION_OVERLAY,
    ACTION_BOT,
    ACTION_QUIT,
    ACTION_COUNT
} action;

/* The keyboard and the gamepads, as one. */
typedef struct controls {
    bool is_held[ACTION_COUNT];
    unsigned presses[ACTION_COUNT]; /* kept until taken, so that no tap falls between two ticks */
    move_input stick;
    int gamepads;
    float pointer_x, pointer_y; /* on the canvas */
    bool is_pointer_down, has_clicked;
} controls;

typedef struct player {
    controls controls;
    bool is_bot_playing; /* until the person moves or strikes */
    bot bot;
    double next_drain_time;
    const char *notice; /* why a drain ended or did not start, or NULL */
    double notice_until;
} player;

/* Returns how often the action was pressed since it was last taken. */
unsigned controls_take(controls *c, action which);

/* These fit game_settings, with a player as the context. */
void player_on_tick(onrep_world *world, void *context);
void player_on_news(onrep_world *world, const news *item, void *context);

#endif

/* All that the game asks of SDL. Functions that fail have said why on standard error. */
#ifndef MANA_PLAY_WINDOW_H
#define MANA_PLAY_WINDOW_H

#include "complain.h"
#include "player.h"

/* All zero is a window that is not open. */
typedef struct window {
    struct SDL_Window *frame;
    struct SDL_Renderer *renderer;
    struct SDL_Texture *texture;
} window;

/* Close it even if this fails. */
status window_open(window *w, const char *title);
void window_close(window *w);

/* Applies what has happened on the keyboard and the gamepads. */
void window_poll(controls *c);

/* Shows a canvas's pixels, stretched to fit. */
void window_show(window *w, const uint32_t *pixels);

/* Needs no window and no display. */
status window_save_bmp(uint32_t *pixels, const char *path);

#endif

/* The window, the keyboard and gamepads, on SDL2. */
#include "window.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "canvas.h"

enum { PITCH = CANVAS_WIDTH * sizeof(uint32_t), DEAD_ZONE = 7000 };

/* Keys for walking go by their place, which suits any layout. The rest go by their label. */
static const struct binding {
    SDL_Scancode place, other_place;
    SDL_Keycode label;
    SDL_GameControllerButton button;
} bindings[ACTION_COUNT] = {
    [ACTION_UP] = {SDL_SCANCODE_W, SDL_SCANCODE_UP, 0, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_DOWN] = {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, 0, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_LEFT] = {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, 0, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_RIGHT] = {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, 0, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_ATTACK] = {.label = SDLK_SPACE, .button = SDL_CONTROLLER_BUTTON_A},
    [ACTION_DRAIN] = {.label = SDLK_e, .button = SDL_CONTROLLER_BUTTON_B},
    [ACTION_LESS_LAG] = {SDL_SCANCODE_1, .button = SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    [ACTION_MORE_LAG] = {SDL_SCANCODE_2, .button = SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [ACTION_LESS_LOSS] = {SDL_SCANCODE_3, .button = SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [ACTION_MORE_LOSS] = {SDL_SCANCODE_4, .button = SDL_CONTROLLER_BUTTON_DPAD_UP},
    [ACTION_INTERPOLATION] = {.label = SDLK_i, .button = SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    [ACTION_PREDICTION] = {.label = SDLK_p, .button = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    [ACTION_OVERLAY] = {.label = SDLK_o, .button = SDL_CONTROLLER_BUTTON_Y},
    [ACTION_BOT] = {.label = SDLK_b, .button = SDL_CONTROLLER_BUTTON_X},
    [ACTION_QUIT] = {.label = SDLK_ESCAPE, .button = SDL_CONTROLLER_BUTTON_BACK},
};

static status fail_to_open(const char *why) {
    complain("cannot open a window: %s", why);
    return STATUS_NO_WINDOW;
}

/* Without a display, SDL falls back on a driver that shows nothing. */
static bool is_unseen(void) {
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    const char *driver = SDL_GetCurrentVideoDriver();
    if (asked && *asked) return false;
    return SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
}

status window_open(window *w, const char *title) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail_to_open(SDL_GetError());
    if (is_unseen()) return fail_to_open("there is no display");
    /* If this fails, there is still the keyboard. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    w->frame = SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                CANVAS_WIDTH, CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (w->frame) w->renderer = SDL_CreateRenderer(w->frame, -1, SDL_RENDERER_PRESENTVSYNC);
    if (w->frame && !w->renderer) w->renderer = SDL_CreateRenderer(w->frame, -1, 0);
    if (!w->renderer) return fail_to_open(SDL_GetError());
    SDL_RenderSetLogicalSize(w->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    w->texture = SDL_CreateTexture(w->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                   CANVAS_WIDTH, CANVAS_HEIGHT);
    if (!w->texture) return fail_to_open(SDL_GetError());
    /* Or a held key may bring up a menu of accents. */
    SDL_StopTextInput();
    return STATUS_OK;
}

void window_close(window *w) {
    if (w->texture) SDL_DestroyTexture(w->texture);
    if (w->renderer) SDL_DestroyRenderer(w->renderer);
    if (w->frame) SDL_DestroyWindow(w->frame);
    SDL_Quit();
    *w = (window){0};
}

static void set_held(controls *c, int which, bool is_held) {
    c->is_held[which] = is_held;
    if (is_held) c->presses[which]++;
}

static void on_key(controls *c, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    for (int i = 0; i < ACTION_COUNT && !event->repeat; i++) {
        const struct binding *b = &bindings[i];
        bool is_placed =
            key.scancode && (key.scancode == b->place || key.scancode == b->other_place);
        if (is_placed || (key.sym && key.sym == b->label)) set_held(c, i, event->state);
    }
}

static void move_pointer(controls *c, int x, int y) {
    c->pointer_x = (float)x;
    c->pointer_y = (float)y;
}

static void on_click(controls *c, const SDL_MouseButtonEvent *event) {
    if (event->button != SDL_BUTTON_LEFT) return;
    move_pointer(c, event->x, event->y);
    c->is_pointer_down = event->state;
    c->has_clicked |= c->is_pointer_down;
}

static void on_button(controls *c, const SDL_ControllerButtonEvent *event) {
    for (int i = 0; i < ACTION_COUNT; i++) {
        if ((int)bindings[i].button == event->button) set_held(c, i, event->state);
    }
}

static int8_t tilt_of(int value) {
    if (abs(value) < DEAD_ZONE) return 0;
    return (int8_t)(value * STICK_MAX / SDL_JOYSTICK_AXIS_MAX);
}

static void on_axis(controls *c, const SDL_ControllerAxisEvent *event) {
    if (event->axis == SDL_CONTROLLER_AXIS_LEFTX) c->stick.x = tilt_of(event->value);
    if (event->axis == SDL_CONTROLLER_AXIS_LEFTY) c->stick.y = tilt_of(-event->value);
}

static void on_device(controls *c, const SDL_ControllerDeviceEvent *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        if (SDL_GameControllerOpen(event->which)) c->gamepads++;
        return;
    }
    SDL_GameController *gone = SDL_GameControllerFromInstanceID(event->which);
    if (!gone) return;
    SDL_GameControllerClose(gone);
    c->gamepads--;
    c->stick = (move_input){0, 0};
}

void window_poll(controls *c) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT:
            c->presses[ACTION_QUIT]++;
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            on_key(c, &event.key);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            on_click(c, &event.button);
            break;
        case SDL_MOUSEMOTION:
            move_pointer(c, event.motion.x, event.motion.y);
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            on_button(c, &event.cbutton);
            break;
        case SDL_CONTROLLERAXISMOTION:
            on_axis(c, &event.caxis);
            break;
        case SDL_CONTROLLERDEVICEADDED:
        case SDL_CONTROLLERDEVICEREMOVED:
            on_device(c, &event.cdevice);
            break;
        default:
            break;
        }
    }
}

void window_show(window *w, const uint32_t *pixels) {
    SDL_UpdateTexture(w->texture, NULL, pixels, PITCH);
    SDL_RenderClear(w->renderer);
    SDL_RenderCopy(w->renderer, w->texture, NULL, NULL);
    SDL_RenderPresent(w->renderer);
}

status window_save_bmp(uint32_t *pixels, const char *path) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(pixels, CANVAS_WIDTH, CANVAS_HEIGHT,
                                                              32, PITCH, SDL_PIXELFORMAT_RGB888);
    errno = 0;
    bool is_saved = picture && SDL_SaveBMP(picture, path) == 0;
    if (!is_saved) complain("cannot write %s: %s", path, errno ? strerror(errno) : SDL_GetError());
    SDL_FreeSurface(picture);
    return is_saved ? STATUS_OK : STATUS_FAILED;
}

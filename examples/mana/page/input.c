/* The window's keys and buttons, by emscripten's html5.h. A page has no socket to lay faults on. */
#include "input.h"

#include <emscripten/html5.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static const double DEAD_ZONE = 0.2;

enum { NO_BUTTON = -1 };

/* Keys for walking go by their place, and the rest by their label. Buttons are the standard pad's.
 */
static const struct binding {
    action action;
    const char *place, *label;
    int button;
} bindings[] = {
    {ACTION_UP, "KeyW", "ArrowUp", NO_BUTTON},
    {ACTION_DOWN, "KeyS", "ArrowDown", NO_BUTTON},
    {ACTION_LEFT, "KeyA", "ArrowLeft", NO_BUTTON},
    {ACTION_RIGHT, "KeyD", "ArrowRight", NO_BUTTON},
    {ACTION_ATTACK, NULL, " ", 0},
    {ACTION_DRAIN, NULL, "e", 1},
    {ACTION_BOT, NULL, "b", 2},
    {ACTION_OVERLAY, NULL, "o", 3},
    {ACTION_INTERPOLATION, NULL, "i", 4},
    {ACTION_PREDICTION, NULL, "p", 5},
    {ACTION_QUIT, NULL, "Escape", 8},
};

static controls *held;
static bool is_button_down[ACTION_COUNT];

static void hold(action which, bool is_down) {
    if (is_down && !held->is_held[which]) held->presses[which]++;
    held->is_held[which] = is_down;
}

/* True keeps the key from the browser, whose own shortcuts stay its own. */
static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *key, void *user) {
    (void)user;
    bool is_down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    if (is_down && (key->ctrlKey || key->metaKey || key->altKey)) return false;
    for (const struct binding *b = bindings; b < bindings + ONREP_COUNT(bindings); b++) {
        bool is_placed = b->place && strcmp(key->code, b->place) == 0;
        if (!is_placed && strcasecmp(key->key, b->label) != 0) continue;
        hold(b->action, is_down);
        return true;
    }
    return false;
}

/* A key that is let go elsewhere sends no event here. */
static EM_BOOL on_blur(int type, const EmscriptenFocusEvent *event, void *user) {
    (void)type;
    (void)event;
    (void)user;
    memset(held->is_held, 0, sizeof held->is_held);
    return false;
}

void input_listen(controls *c) {
    held = c;
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_key);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_key);
    emscripten_set_blur_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_blur);
}

static int8_t lean_of(double axis) {
    return (int8_t)(fabs(axis) < DEAD_ZONE ? 0 : axis * STICK_MAX);
}

void input_poll_gamepad(void) {
    EmscriptenGamepadEvent pad = {0};
    held->gamepads = emscripten_sample_gamepad_data() == EMSCRIPTEN_RESULT_SUCCESS &&
                     emscripten_get_gamepad_status(0, &pad) == EMSCRIPTEN_RESULT_SUCCESS;
    held->stick = (move_input){lean_of(pad.axis[0]), lean_of(-pad.axis[1])};
    for (const struct binding *b = bindings; b < bindings + ONREP_COUNT(bindings); b++) {
        bool is_down = b->button != NO_BUTTON && pad.digitalButton[b->button];
        if (is_down != is_button_down[b->action]) hold(b->action, is_down);
        is_button_down[b->action] = is_down;
    }
}

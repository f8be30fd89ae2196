/* Reads lines from standard input without blocking, since a world that stops running times out. */
#ifndef CARDS_KEYBOARD_H
#define CARDS_KEYBOARD_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as zeros. */
typedef struct keyboard {
    char line[512]; /* Longer than any command, so one that is cut is refused. */
    size_t length;
    bool has_ended;
} keyboard;

/* Returns a whole line, which lasts until the next call, or NULL if there is none yet. */
const char *keyboard_line(keyboard *k);

#endif

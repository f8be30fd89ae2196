/* The one table from which flags are read, checked, given defaults and explained. */
#ifndef MANA_FLAGS_H
#define MANA_FLAGS_H

#include <stddef.h>

#include "options.h"

typedef enum flag_type { FLAG_SWITCH, FLAG_WHOLE, FLAG_REAL, FLAG_TEXT } flag_type;

/* The ways to run `play`. */
typedef enum play_mode {
    PLAY_ALONE = 1,
    PLAY_HOST = 2,
    PLAY_JOIN = 4,
    PLAY_SIDE_BY_SIDE = 8
} play_mode;

typedef struct flag {
    const char *name;
    const char *value_name;
    unsigned commands; /* a set of command */
    unsigned modes;    /* a set of play_mode, if it has no use in the others */
    flag_type type;
    size_t offset;       /* in options */
    const char *initial; /* the default, as it would be typed */
    uint64_t min, max;   /* of a number, or of the bytes in a text */
    const char *unit;    /* may be typed after a real */
    const char *help;
} flag;

/* Each table ends with a NULL name. */
extern const flag flag_table[];

typedef struct command_info {
    const char *name;
    command command;
    const char *help;
} command_info;

extern const command_info command_table[];

/* Prints one command's help, or with NULL the list of commands. */
void flags_print_help(const command_info *info);

#endif

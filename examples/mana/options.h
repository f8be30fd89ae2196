/* The command line. */
#ifndef MANA_OPTIONS_H
#define MANA_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Bits, so that a flag can name all the commands that take it. */
typedef enum command {
    COMMAND_DEMO = 1,
    COMMAND_SERVER = 2,
    COMMAND_BOT = 4,
    COMMAND_PLAY = 8,
    COMMAND_TICKET = 16,
    COMMAND_REPLAY = 32
} command;

enum { NO_PORT = 65536, PATH_MOST_BYTES = 4096 };

/* flags.c says what each one means. A text that is not given and has no default is NULL. */
typedef struct options {
    command command;
    const char *bind, *connect, *name, *password, *key_file, *pin, *issuer, *ticket, *screenshot;
    const char *record, *save, *file; /* the last is the word that replay takes */
    uint64_t port, max_players, players, kills, tick_rate, count, seed, seconds, threads;
    const char *web_certificate, *web_key, *web_origins, *web_folder;
    uint64_t web_port, metrics_port; /* NO_PORT without the flag */
    const char *metrics_bind;
    uint64_t idle_seconds;
    double lag_ms, jitter_ms, loss_percent;
    bool send_seeds, json, profile, host, side_by_side, agones;
} options;

typedef enum options_outcome { OPTIONS_RUN, OPTIONS_HELP_SHOWN, OPTIONS_BAD } options_outcome;

/* Prints the help if that is asked for, and one line on standard error if something is wrong. */
options_outcome options_parse(options *opts, int argc, char **argv);

#endif

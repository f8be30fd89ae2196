/* mana: a small co-operative sword fight. Start reading at game.c, or at docs/mana.md. */
#include <stdio.h>

#include "commands.h"

#ifndef MANA_HAS_SDL
status command_play(program *owner) {
    (void)owner;
    complain("play needs SDL2: install it (libsdl2-dev, SDL2-devel or sdl2) and run make again");
    return STATUS_NO_WINDOW;
}
#endif

static status dispatch(program *p) {
    if (p->opts->command == COMMAND_DEMO) return command_demo(p);
    if (p->opts->command == COMMAND_SERVER) return command_server(p);
    if (p->opts->command == COMMAND_PLAY) return command_play(p);
    return command_bot(p);
}

static status run(const options *opts) {
    program p;
    status result = program_open(&p, opts);
    if (result != STATUS_OK) return result;
    result = dispatch(&p);
    program_close(&p);

    if (fflush(stdout) == 0 && !ferror(stdout)) return result;
    complain("cannot write to standard output");
    return STATUS_FAILED;
}

int main(int argc, char **argv) {
    options opts;
    switch (options_parse(&opts, argc, argv)) {
    case OPTIONS_RUN:
        return (int)run(&opts);
    case OPTIONS_HELP_SHOWN:
        return STATUS_OK;
    default:
        return STATUS_USAGE;
    }
}

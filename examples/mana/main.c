/* mana: a small co-operative sword fight. Start reading at game.c, or at docs/mana.md. */
#include <stdio.h>

#include "commands.h"
#include "replay.h"

#ifndef MANA_HAS_SDL
status command_play(program *owner) {
    (void)owner;
    complain("play needs SDL2: install it (libsdl2-dev, SDL2-devel or sdl2) and run make again");
    return STATUS_NO_WINDOW;
}

status replay_show(replay *r, program *p) {
    (void)r, (void)p;
    complain("replay needs SDL2 for its window: install it and run make again, or add --json");
    return STATUS_NO_WINDOW;
}
#endif

static status dispatch(program *p) {
    if (p->opts->command == COMMAND_DEMO) return command_demo(p);
    if (p->opts->command == COMMAND_SERVER) return command_server(p);
    if (p->opts->command == COMMAND_PLAY) return command_play(p);
    if (p->opts->command == COMMAND_TICKET) return command_ticket(p);
    if (p->opts->command == COMMAND_REPLAY) return command_replay(p);
    return command_bot(p);
}

static status run(const options *opts) {
    program p;
    status result = program_open(&p, opts);
    if (result != STATUS_OK) return result;
    result = dispatch(&p);
    program_close(&p);
    return result;
}

int main(int argc, char **argv) {
    options opts;
    options_outcome outcome = options_parse(&opts, argc, argv);
    if (outcome == OPTIONS_BAD) return STATUS_USAGE;
    status result = outcome == OPTIONS_RUN ? run(&opts) : STATUS_OK;

    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)result;
    complain("cannot write to standard output");
    return STATUS_FAILED;
}

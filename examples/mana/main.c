/* mana: a small co-operative sword fight. Start reading at game.c, or at docs/mana.md. */
#include "commands.h"

int main(int argc, char **argv) {
    options opts;
    switch (options_parse(&opts, argc, argv)) {
    case OPTIONS_RUN:
        return (int)command_run(&opts);
    case OPTIONS_HELP_SHOWN:
        return STATUS_OK;
    default:
        return STATUS_USAGE;
    }
}

/* Has bots play whole games on the simulator, while spectators wander and players drop. */
#ifndef CARDS_DEMO_H
#define CARDS_DEMO_H

#include "server.h"

#include <stdio.h>

typedef struct demo_report {
    server_counts server;
    uint64_t cards_leaked;
    uint64_t cards_inspected;
    uint64_t chat_lines_heard;
    uint64_t notes_written;
    uint64_t frames_spectated;
    uint64_t frames;
} demo_report;

/* `loss` is from 0 to 1. If the games do not finish it fails, and reports how far they came. */
bool demo_run(uint32_t games, double loss, uint64_t seed, demo_report *report, onrep_error *error);

void demo_print(FILE *out, const demo_report *report, bool as_json);

#endif

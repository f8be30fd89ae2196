/* One machine's view of the match, read from its own actors. */
#ifndef MANA_REPORT_H
#define MANA_REPORT_H

#include "game.h"

uint64_t report_life_mana_left(onrep_world *world);

/* Prints one line for each player, and the totals. */
void report_print(FILE *out, onrep_world *world);

/* Prints the same as one JSON object. */
void report_print_json(FILE *out, onrep_world *world);

/* Returns the first thing on which a client differs from the server, in words, or NULL. */
const char *report_difference(onrep_world *server, onrep_world *client);

#endif

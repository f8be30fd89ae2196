/* Turns a line that a person typed into a request. */
#ifndef CARDS_COMMANDS_H
#define CARDS_COMMANDS_H

#include "client.h"

#include <stdio.h>

/* Returns NULL, or what is wrong with the line. The server's own refusal comes as a message. */
const char *command_run(client *c, const char *line, FILE *out);

#endif

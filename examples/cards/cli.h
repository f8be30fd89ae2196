/* Reads the command line, and runs what it names. */
#ifndef CARDS_CLI_H
#define CARDS_CLI_H

#include <stdio.h>

enum exit_status { STATUS_OK, STATUS_FAILED, STATUS_USAGE };

/* Returns an exit_status. Help and the demo's report go to `out`, and errors to `err`. */
int cli_run(int argc, char **argv, FILE *out, FILE *err);

#endif

/* The program's commands, and what they share. */
#ifndef MANA_COMMANDS_H
#define MANA_COMMANDS_H

/* A page draws from a program too, but has no loop and no signals. */
#ifndef __EMSCRIPTEN__
#include <uv.h>
#endif

#include <onrep/onrep.h>

#include "complain.h"
#include "options.h"

typedef struct program {
    const options *opts;
    onrep_schema *schema; /* one for all the worlds */
#ifndef __EMSCRIPTEN__
    uv_loop_t loop; /* one for all the sockets */
    uv_signal_t on_interrupt, on_terminate;
#endif
    bool is_stopping; /* a signal came: close gracefully */
} program;

/* The program must not move until it is closed. If this fails, there is nothing to close. */
status program_open(program *p, const options *opts);
void program_close(program *p);

status command_demo(program *p);
status command_server(program *p);
status command_bot(program *p);
status command_replay(program *p);
status command_ticket(program *p);
status command_play(program *owner); /* in play/, if SDL2 was there to build it */

#endif

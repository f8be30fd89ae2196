/* A world's log on standard error. Strangers can cause its lines, so it drops those that come too
 * fast, or that would make a tick wait for the reader, and later says how many. */
#ifndef MANA_SERVER_LOG_H
#define MANA_SERVER_LOG_H

#include <stdbool.h>

#include <onrep/onrep.h>

/* All zero has yet to start. */
typedef struct server_log {
    bool has_started;
    char advice[256]; /* what the socket said as it opened */
    /* Each level has its own allowance, so that a rush of refusals hides no warning. */
    double second_ends;
    uint32_t lines[ONREP_LOG_INFO + 1];
    uint64_t dropped;
} server_log;

void server_log_write(server_log *log, uint32_t level, const char *message);

/* It is silent until now, so that scripts find a server's key and port on its first lines. */
void server_log_start(server_log *log);

#endif

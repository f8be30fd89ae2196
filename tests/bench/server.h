/* The benchmark's server: a dedicated world that follows the game. */
#ifndef BENCH_SERVER_H
#define BENCH_SERVER_H

#include "mail.h"
#include "rules.h"

typedef struct server {
    onrep_world *world;
    struct threads *team; /* NULL without a job system */
    const rules *rules;
    void *game;
    const onrep_schema *schema;
    uint32_t flags; /* that its clients share */
    double now;
    size_t heap_bytes, peak_heap_bytes;
    uint64_t allocations;
} server;

void server_open(server *host, const plan *what, uint32_t flags);
void server_close(server *host);

/* All of the server's work for one tick, and all that is timed. */
void server_tick(server *host, const mailbag *arrived, mailbag *sent);

/* The CPU time that this thread has spent in jobs so far. */
uint64_t server_shared_ns(const server *host);

/* Marks the end of the warm-up, for the count of allocations and for a profiler. */
void server_start_measuring(server *host);
void server_stop_measuring(void);

#endif

/* The benchmark's server: a dedicated world that follows the game. */
#ifndef BENCH_SERVER_H
#define BENCH_SERVER_H

#include "game.h"
#include "mail.h"

typedef struct server {
    onrep_world *world;
    const game *play;
    onrep_actor *handles; /* by the game's index; each actor's user pointer is to its entry */
    double now;
    size_t heap_bytes, peak_heap_bytes;
    uint64_t allocations;
} server;

void server_open(server *host, const game *play, uint32_t flags);
void server_close(server *host);

/* All of the server's work for one tick, and all that is timed. */
void server_tick(server *host, const mailbag *arrived, mailbag *sent);

/* Marks the end of the warm-up, for the count of allocations and for a profiler. */
void server_start_measuring(server *host);

/* The game's index of an actor, or -1 if it is destroyed. */
int32_t server_index_of(const server *host, onrep_actor actor);

#endif

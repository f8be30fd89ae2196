/* One of the benchmark's clients: a real world that follows the game's rules. */
#ifndef BENCH_CLIENT_H
#define BENCH_CLIENT_H

#include "server.h"

typedef struct client {
    onrep_world *world;
    int32_t number;
    bool is_synced;
} client;

void client_open(client *player, int32_t number, const server *host);
void client_close(client *player);

/* One frame, at the server's time. */
void client_tick(client *player, const server *host, const mailbag *arrived, mailbag *sent);

#endif

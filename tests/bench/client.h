/* One of the benchmark's clients: a real world, and a list of the actors that it holds. */
#ifndef BENCH_CLIENT_H
#define BENCH_CLIENT_H

#include "checker.h"
#include "server.h"

typedef struct client {
    onrep_world *world;
    int32_t number;
    bool is_synced;
    held_actor *held;
    size_t held_count, held_capacity;
} client;

void client_open(client *player, int32_t number, const server *host, uint32_t flags);
void client_close(client *player);

/* One frame, at the server's time. */
void client_tick(client *player, const server *host, const mailbag *arrived, mailbag *sent);

#endif

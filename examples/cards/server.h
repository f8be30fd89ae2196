/* A dedicated server with a lobby and several tables, over any transport. */
#ifndef CARDS_SERVER_H
#define CARDS_SERVER_H

#include "dealer.h"

typedef struct server_settings {
    uint8_t tables;
    uint64_t seed;
    uint32_t games;       /* How many may start. Zero is no limit. */
    double fill_seconds;  /* From the last player's sitting down until bots take the free seats. */
    double turn_seconds;  /* Until a bot moves for a player. */
    double pause_seconds; /* Before a bot's move and after a round, so that people can follow. */
} server_settings;

typedef struct server_counts {
    uint32_t games_started;
    uint32_t games_finished;
    uint32_t level_changes;
    uint32_t rejoins;
    uint32_t moves_by_server;
} server_counts;

typedef struct server {
    onrep_world *world;
    server_settings settings;
    server_counts counts;
    dealer dealer;
    onrep_actor lobby;
    table tables[MAX_TABLES];
} server;

/* Actors are bound to `s`, so it must not move. After a failure there is nothing to destroy. */
bool server_create(server *s, const onrep_schema *schema, server_settings settings,
                   onrep_error *error);
void server_destroy(server *s);

/* Runs one frame, between the transport's receiving and its sending. */
void server_update(server *s);

#endif

/* One player's connection and their copy of the game, for a person or a bot, over any transport. */
#ifndef CARDS_CLIENT_H
#define CARDS_CLIENT_H

#include "schema.h"

typedef struct client {
    onrep_world *world; /* NULL before client_create and after client_destroy. */
    char name[NAME_BYTES];
    bool is_introduced;
    bool is_synced;
    bool has_failed; /* It closed the connection, but not at the player's wish. */
    /* One for each table, since the next one's actors may come before the last one's go. */
    table tables[MAX_TABLES];
} client;

/* The same `token` takes a seat again. Actors are bound to `c`, so it must not
 * move. */
bool client_create(client *c, const onrep_schema *schema, const char *name, uint64_t token,
                   onrep_error *error);
void client_destroy(client *c);

/* Applies the next event and returns it. Call it in each frame until it returns NULL. */
const onrep_event *client_poll(client *c);

/* Returns NULL while the client joins or changes level, when it can ask for nothing. */
const player_state *client_player(const client *c);
/* Returns NULL in the lobby, and until the table has arrived. */
const table *client_table(const client *c);
/* Returns NULL without a seat. */
const seat_state *client_seat(const client *c);
bool client_has_turn(const client *c);

/* Calls a Server RPC. Returns NULL, or why it could not be sent. */
const char *client_ask(client *c, uint32_t rpc, const request *asked);

#endif

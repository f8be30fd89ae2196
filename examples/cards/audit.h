/* Looks through a client's state for cards that it should not see.
 *
 * It goes by the rules of the game, and never asks onrep what is owned or relevant. A client lags
 * behind the server, so the audit remembers to whom each card was dealt. */
#ifndef CARDS_AUDIT_H
#define CARDS_AUDIT_H

#include "client.h"
#include "server.h"

typedef struct card_record {
    uint64_t holder; /* Player ids. */
    uint64_t partner;
    uint64_t held_in_frame; /* The last frame in which it was in a hand or a deck. */
} card_record;

/* Starts as zeros. */
typedef struct audit {
    card_record *records; /* By card id. */
    size_t capacity;
    uint64_t frame;
    uint64_t cards_inspected;
    uint64_t cards_leaked; /* One for each card, in each client, in each frame. */
} audit;

/* Notes who holds what. Call it after each of the server's frames. Fails without memory. */
bool audit_server(audit *a, const server *s);
void audit_client(audit *a, const client *c, uint64_t player_id);
void audit_destroy(audit *a);

#endif

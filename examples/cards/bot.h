/* Plays or watches as a client, knowing only what that client has received. */
#ifndef CARDS_BOT_H
#define CARDS_BOT_H

#include "client.h"

typedef struct bot {
    uint64_t random;
    uint8_t room; /* Where it plays. With LOBBY_ROOM it is a spectator, and wanders. */
    double busy_until;
} bot;

/* Does at most one thing. */
void bot_act(bot *b, client *c, double now);

#endif

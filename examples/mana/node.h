/* A game on a UDP socket. Functions that fail have said why on standard error. */
#ifndef MANA_NODE_H
#define MANA_NODE_H

#include "bot.h"
#include "commands.h"

enum { DEFAULT_PORT = 7777 };

/* All zero is a node that is not open. */
typedef struct node {
    game game;
    onrep_udp *udp;
    bot bot;
    bool has_failed;
} node;

/* What the flags say about the match and the network. */
game_settings node_game_settings(const options *opts);
onrep_faults node_faults(const options *opts);

status node_open(node *n, program *p, const game_settings *settings, onrep_world_desc world,
                 onrep_udp_desc socket);

/* Opens a client that a bot plays. `number` gives each bot of a program its own luck. */
status node_open_bot(node *n, program *p, const char *name, uint32_t number, const char *address,
                     const uint8_t *pinned_key);

void node_close(node *n);

/* Runs frames until every node's world has closed. If one fails, the others close. */
status node_run_all(node *nodes, size_t count, program *p);

#endif

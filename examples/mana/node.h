/* A game on a UDP socket. Functions that fail have said why on standard error. */
#ifndef MANA_NODE_H
#define MANA_NODE_H

#include "archive.h"
#include "bot.h"
#include "commands.h"

enum { DEFAULT_PORT = 7777, LOOPBACK_ADDRESS_SIZE = 32 };

/* All zero is a node that is not open. */
typedef struct node {
    game game;
    onrep_udp *udp; /* NULL in single player */
    uint32_t port;  /* of `udp` */
    /* A server's port for browsers, or NULL. Its calls come with it, since its library is optional.
     */
    struct onrep_web *web;
    onrep_result (*web_receive)(struct onrep_web *web), (*web_send)(struct onrep_web *web);
    /* Optional, and set before it opens. Both get the context of the game's settings. */
    onrep_log_fn log;
    void (*after_frame)(void *context, double seconds_taken);
    archive archive;
    bot bot;
    bool has_failed;
} node;

/* What the flags say about the match and the network. */
game_settings node_game_settings(const options *opts);
onrep_faults node_faults(const options *opts);

/* The time that worlds go by, in seconds. */
double node_clock(void);

/* Opens a dedicated server or a host as the flags say, and prints its key and its port. */
status node_open_server(node *n, program *p, const game_settings *settings, uint32_t mode);

/* Opens a dedicated server for clients in this process, without faults, and gives its address. */
status node_open_loopback_server(node *n, program *p, const game_settings *settings,
                                 char address[LOOPBACK_ADDRESS_SIZE]);

/* Opens a host that has no socket: single player. */
status node_open_alone(node *n, program *p, const game_settings *settings);

status node_open_client(node *n, program *p, const game_settings *settings, const char *address);

/* Opens a client that a bot plays. `number` gives each bot of a program its own luck. */
status node_open_bot(node *n, program *p, const char *name, uint32_t number, const char *address);

void node_close(node *n);

/* Receives, runs the game and sends, once. Does nothing after a failure. */
void node_frame(node *n, const program *p);

/* Runs frames until every node's world has closed. If one fails, the others close. */
status node_run_all(node *nodes, size_t count, program *p);

#endif

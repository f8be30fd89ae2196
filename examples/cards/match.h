/* A server and its clients on the simulator, audited in every frame. */
#ifndef CARDS_MATCH_H
#define CARDS_MATCH_H

#include "audit.h"

enum { MAX_GUESTS = 10, FRAMES_PER_SECOND = 30 };

typedef struct guest {
    client client;
    uint32_t lines_heard; /* From other players, or its own. */
    message last_heard;   /* From them or from the server. */
    char last_refusal[ONREP_MAX_TEXT_BYTES + 1];
    uint64_t player_id; /* As the server knows it. */
} guest;

typedef struct match {
    onrep_schema *schema;
    onrep_simulator *network;
    server server;
    guest guests[MAX_GUESTS];
    audit audit;
    onrep_error error; /* Why a call returned false. */
} match;

/* `loss` is from 0 to 1, each way. `m` must not move. Destroy it even after a failure. */
bool match_create(match *m, server_settings settings, double loss);
void match_destroy(match *m);

/* Connects guest `index` with a new world. It is the same player each time. */
bool match_connect(match *m, int index);
/* Ends the guest's world with no goodbye, as a crash would. */
void match_drop(match *m, int index);

/* Runs one frame on every machine. */
bool match_step(match *m);

#endif

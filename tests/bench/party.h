/* A server and its clients on a perfect wire, with each side's time kept apart. */
#ifndef BENCH_PARTY_H
#define BENCH_PARTY_H

#include "mail.h"

enum { PARTY_EVENT_TYPES = 32 };

typedef struct party_side {
    uint64_t ns;
    uint64_t events[PARTY_EVENT_TYPES]; /* by type */
    onrep_event_fn on_event;            /* optional */
    mailbag inbox;
} party_side;

typedef struct party {
    const onrep_schema *schema;
    onrep_world *server, **clients;
    int32_t client_count;
    party_side on_server, on_clients;
    uint64_t frames, worst_server_ns; /* of one frame */
    double now;
} party;

/* Its limits are as high as they go, so that only time stands in a path's way. It must not move. */
void party_open(party *p, const onrep_schema *schema, int32_t most_clients);
void party_close(party *p);

/* Starts one more connecting. The server admits each with a player id of its own. */
onrep_world *party_add_client(party *p);

/* Runs frames of one tick each until no world has had an event for a while. The first frame's
 * server time includes what `on_server.ns` already holds. */
void party_settle(party *p);

/* Zeroes the times and the counts. */
void party_reset(party *p);

#endif

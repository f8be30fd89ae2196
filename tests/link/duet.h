/* A server's world and a client's, each with frames of its own, as on two real machines. On the
 * simulator both run in step, which hides how much a round trip depends on when frames fall. */
#ifndef ONREP_TESTS_LINK_DUET_H
#define ONREP_TESTS_LINK_DUET_H

#include "base/faults.h"
#include "support/test.h"

typedef struct duet_desc {
    const onrep_schema_desc *schema;
    uint64_t seed;
    uint32_t tick_rate;
    double server_hz, client_hz;
    double phase;  /* the share of a frame by which the client starts later */
    double wobble; /* each frame's length varies by up to this share */
    onrep_faults faults;
} duet_desc;

typedef struct duet_side {
    onrep_world *world;
    double next_frame, hz;
    onr_path path; /* away from this side */
    onr_transit inbox;
    uint32_t events[ONREP_EVENT_ELEMENT_REMOVED + 1]; /* how many of each type */
} duet_side;

typedef struct duet {
    duet_side server, client;
    double now, wobble;
    uint64_t random;
    onrep_schema *schema;
    onr_heap *heap;
} duet;

/* The client starts to connect. */
duet *duet_create(const duet_desc *desc);
void duet_destroy(duet *d);

/* Runs frames until the server has ticked and sent. Returns the seconds that its path then needs to
 * carry all that waits. */
double duet_tick(duet *d);

#endif

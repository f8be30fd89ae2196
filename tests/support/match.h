/* A server and its clients, for tests that read as stories. It works with any schema.
 *
 * Register a test with ON_DEDICATED, ON_HOST or the like. Its matches are then freed after it, and
 * it fails if a world leaked. */
#ifndef ONREP_TESTS_SUPPORT_MATCH_H
#define ONREP_TESTS_SUPPORT_MATCH_H

#include "support/counting_allocator.h"
#include "support/event_log.h"
#include "support/wire.h"

#define MATCH_TEST(title, test, setup)                                                             \
    { .name = (title), .test_func = (test), .setup_func = (setup), .teardown_func = match_teardown }

#define ON_DEDICATED(test) MATCH_TEST(#test, test, match_on_dedicated)
#define ON_HOST(test) MATCH_TEST(#test " (host)", test, match_on_host)
#define ON_BOTH(test) ON_DEDICATED(test), ON_HOST(test)
/* A dedicated server behind `bad_network`. */
#define ON_BAD_NETWORK(test) MATCH_TEST(#test " (bad network)", test, match_on_bad_network)
#define ON_ALL(test) ON_BOTH(test), ON_BAD_NETWORK(test)

/* Delay, jitter, 20% loss, duplicates and reordering. */
extern const onrep_faults bad_network;

typedef struct match_desc {
    const onrep_schema_desc *schema;
    uint32_t clients;
    /* Settings of the test's own. The match fills in size, mode, schema, allocator and callbacks.
     */
    onrep_world_desc server, client;
    uint64_t seed;
    bool is_wired;  /* runs on `wire`, with no faults, in place of the simulator */
    bool is_polled; /* takes events with onrep_poll in place of onrep_dispatch */
} match_desc;

typedef struct match {
    onrep_world *server;
    onrep_world **clients;
    onrep_peer *peers; /* each client's, once it has joined */
    uint32_t client_count;
    onrep_peer host; /* null on a dedicated server */
    onrep_schema *schema;
    onrep_simulator *simulator; /* NULL in a wired match */
    test_wire wire;             /* client i is at port i + 1 */

    /* A test may set these at any time. */
    onrep_event_fn on_event;             /* runs after each event is logged */
    void (*on_tick)(onrep_world *world); /* runs within each tick of each world */
    void *user;
    bool is_unlogged; /* for matches too big to log */

    match_desc desc;
    const onrep_faults *faults;
    struct match *next;
} match;

int match_on_dedicated(void **state);
int match_on_host(void **state);
int match_on_bad_network(void **state);
int match_teardown(void **state);

/* Starts a match, and runs it until its clients have joined and all is quiet. The logs are then
 * empty. With no clients it has not run yet. */
match *match_start(void **state, const match_desc *desc);

/* Starts a server that is on no network: single player, on a host. */
match *match_start_offline(void **state, const match_desc *desc);

/* Makes an offline match's server listen. */
void match_listen(match *m);

/* Starts one more client connecting, and returns it. `settings` may be NULL for the match's, and
 * may name another schema. */
onrep_world *match_add_client(match *m, const onrep_world_desc *settings);

/* Adds a client that is on no network, for playback. */
onrep_world *match_add_offline(match *m, const onrep_world_desc *settings);

/* Adds a client, and settles. Its log is kept. */
onrep_world *match_join(match *m);

/* Pulls a client's cable. */
void match_unplug(match *m, onrep_world *client);

/* Sets the faults of one client, or of all if it is NULL. NULL faults are none. */
void match_set_faults(match *m, onrep_world *client, const onrep_faults *to_client,
                      const onrep_faults *to_server);

/* Loses every datagram to one client, or to all, until match_mend. */
void match_deafen(match *m, onrep_world *client);

/* Returns to the faults that the match started with. */
void match_mend(match *m);

/* One frame on every machine, one tick long: datagrams move, events are taken, the tick runs. So on
 * a perfect network a client sees a write in the second step after it. */
void match_step(match *m);
void match_steps(match *m, uint32_t count);
void match_run(match *m, double seconds);
double match_time(const match *m);

/* Steps until nothing has happened for a while, and fails if that never comes. */
void settle(match *m);

/* Empties every log. */
void forget_events(match *m);

/* Logs an event and gives it to the match's `on_event`. A callback from a schema's tables calls
 * this, or is this, since its events do not reach the world's own callback. */
void match_record(onrep_world *world, const onrep_event *event);

match *match_of(const onrep_world *world);
counting_allocator *allocator_of(const onrep_world *world);

/* The bytes that the server sends in so many seconds from now. */
uint64_t bytes_sent_in(match *m, double seconds);

/* Runs the server's writes through to the client, on a perfect network that was quiet. */
void assert_change_costs_tens_of_bytes(match *m);

#endif

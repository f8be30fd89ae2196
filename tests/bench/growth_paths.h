/* The paths whose growth is measured: each does one thing to many items, through the public API. */
#ifndef BENCH_GROWTH_PATHS_H
#define BENCH_GROWTH_PATHS_H

#include "party.h"

typedef struct trial {
    party p; /* first, so that a world's user pointer is the trial too */
    onrep_schema *schema;
    onrep_world *server, *client;
    onrep_peer peer;
    uint32_t count;
    uint32_t *order;     /* the numbers below `count`, in order or shuffled */
    onrep_actor *actors; /* by age */
    onrep_actor hub;     /* one that the others have to do with */
    void *roster;        /* room for a state or arguments that list them all */
} trial;

typedef void trial_fn(trial *t);
typedef void item_fn(trial *t, uint32_t item);

typedef struct growth_path {
    const char *name;
    trial_fn *prepare; /* not timed; optional, as are the next two */
    /* What is timed: these, in this order, and then the frames until all is quiet. */
    trial_fn *first;
    item_fn *each;
    uint32_t event; /* of which each item must give at least one, or 0 */
    uint32_t flags;
} growth_path;

enum {
    PATH_SHUFFLES = 1,       /* the order of the items may matter */
    PATH_CLIENT_ACTS = 2,    /* it calls the client, not the server */
    PATH_SERVER_HEARS = 4,   /* the events are the server's, not the client's */
    PATH_ITEMS_ARE_PEERS = 8 /* and so there are fewer */
};

extern const growth_path growth_paths[];
extern const size_t growth_path_count;

/* Starts a server and one client. The trial must not move. */
void trial_open(trial *t, uint32_t count, uint64_t shuffling_seed); /* 0 keeps the order */
void trial_close(trial *t);

/* Many peers join many actors; then all of those give way to another level's. The party has the
 * figures after each. */
void trial_join_crowd(trial *t, int32_t peers);
void trial_change_level(trial *t);

/* Fills a collection, and then changes one element a tick. The party has the figures of that. */
enum { TRIAL_EDITS = 5000 };
void trial_edit_in_every_tick(trial *t);

#endif

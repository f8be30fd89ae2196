/* One seed's rush: a server with far more to send than one client's line carries. It is played in
 * rush.c, and test_waits.c judges how long everything took, as the client saw it. */
#ifndef RANDOM_RUSH_H
#define RANDOM_RUSH_H

#include <stdbool.h>

#include "onrep/onrep.h"
#include "onrep/simulator.h"

/* The kinds of traffic that a client can tell apart. */
typedef enum traffic {
    RECORDS,
    ANCHORS,
    LONG_STATE,
    SPAWNS,
    DEPARTURES,
    UNRELIABLE_CALLS,
    TRAFFIC_KINDS
} traffic;

enum { MAX_RUNNERS = 200, MAX_FRAMES = 2048, RUSH_SECONDS = 12 };

/* An actor that always has something to send. One of SPAWNS is hidden as soon as the client has it,
 * and shown again as soon as it is gone, so it is of DEPARTURES half of the time. */
typedef struct runner {
    onrep_actor handle;
    traffic kind;
    double priority; /* its class's times its own */
    double own_priority;
    double factor;   /* for its owner, or for its distance */
    double interval; /* of its update rate, or 0 */
    double since;    /* from when it has had something to send */
    double raised;   /* when its priority last rose, or 0 */
    bool is_owned;   /* while it is in sight */
} runner;

static inline bool spawns_first(const runner *waiter) {
    return waiter->kind == SPAWNS && waiter->is_owned;
}

/* A reliable call, or a prediction, that is under way. */
typedef struct probe {
    double since; /* 0 if there is none */
    uint32_t bytes;
    onrep_actor actor;
} probe;

typedef struct rush rush;

typedef struct rush_judge {
    /* The client got the runner's turn, or the rush has ended without it. */
    void (*turn)(const rush *r, const runner *waiter);
    /* Likewise, for a reliable call from the server, and for the end of a prediction. */
    void (*call)(const rush *r, const probe *call);
    void (*receipt)(const rush *r, const probe *guess);
    void (*end)(const rush *r);
} rush_judge;

struct rush {
    uint64_t random;
    const rush_judge *judge;
    uint32_t tick_rate, frame_rate;
    uint32_t budget;      /* in bytes a second */
    double delay;         /* one way */
    uint32_t queue_bytes; /* unless 0, the limit is no budget but a link with such a queue */
    uint32_t frame;       /* counts from the start of the rush */
    double offered[TRAFFIC_KINDS];             /* the bytes a second that each kind would fill */
    double bytes[TRAFFIC_KINDS];               /* of noise that has arrived */
    uint32_t turns[TRAFFIC_KINDS][MAX_FRAMES]; /* by the end of each frame, but for own spawns */
    uint32_t runner_count;
    runner runners[MAX_RUNNERS];
    onrep_actor hero; /* the client's own, and its viewpoint */
    uint32_t flood;   /* unreliable calls in each tick */
    bool predicts;
    probe call, guess;
    onrep_world *server, *client;
    onrep_peer peer;
};

static inline double rush_time(const rush *r) {
    return (double)r->frame / r->frame_rate;
}

void play_rush(uint64_t seed, const rush_judge *judge);

#endif

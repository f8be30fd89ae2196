/* What a match runs: a plan, and the rules of the game that it names. */
#ifndef BENCH_RULES_H
#define BENCH_RULES_H

#include "onrep/onrep.h"
#include "trace.h"
#include "workload.h"

typedef struct rules rules;

typedef struct plan {
    const rules *rules;
    wl_scene scene;         /* a game or a recording uses only some of its members */
    const trace *recording; /* or NULL */
    uint64_t seed;
    int32_t measured_ticks;
    int32_t warm_up_ticks;     /* or 0 for the workload's */
    uint32_t bytes_per_second; /* that a client is sent, or 0 for the library's default */
    uint32_t threads;          /* that work on the server, or 0 for no job system */
    int32_t perfect_trip;      /* if not 0, every round trip has so many ticks and loses nothing */
} plan;

/* Each function takes the state that `open` returned, which is also each world's user pointer.
 * Those for one client may run on any thread, beside those for other clients. */
struct rules {
    void *(*open)(const plan *what, const onrep_schema **schema);
    void (*close)(void *context);
    void (*populate)(void *context, onrep_world *server);
    /* The actor that a client owns and sees from, or 0. */
    onrep_actor (*avatar_of)(void *context, int32_t client);
    /* Advances the game's own simulation, which is not timed, and not run while clients join. */
    void (*step)(void *context);
    /* The game's part of the server's tick. */
    void (*write)(void *context, onrep_world *server);

    /* Optional: what a client does with an event, in a tick, and to draw a frame. */
    void (*take_event)(void *context, int32_t client, onrep_world *world, const onrep_event *event);
    void (*control)(void *context, int32_t client, onrep_world *world);
    void (*draw)(void *context, onrep_world *world);

    /* Optional, and returns the failed checks. It follows each tick whose datagrams all reached the
     * client; `is_clean` if those of the last CLEAN_TICKS did too. */
    uint32_t (*check)(void *context, int32_t client, onrep_world *world, bool is_clean);
    /* For a game whose clients lag by design, in place of `check`: brings it to a halt, after which
     * the match runs on for a while and audits each client against the server. */
    void (*halt)(void *context);
};

enum { CLEAN_TICKS = 12 };

extern const rules pawn_rules, shooter_rules, crowd_rules, standing_rules, rock_rules;

#endif

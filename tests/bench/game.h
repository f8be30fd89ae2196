/* The game that is replicated, from a scene or a recording, and its declaration to onrep. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "rules.h"
#include "tools.h"

enum { TRACE_CLIENTS = 4 };

typedef struct pawn {
    float position[3]; /* metres */
    float yaw;         /* degrees */
    int32_t health, state, target;
} pawn;

typedef struct game {
    const plan *plan;
    onrep_schema *schema;
    /* After a step, each actor in `replaced` has gone if it was there, and come if it is alive. */
    wl_world world;
    bool *is_alive;
    int32_t alive_count;
    size_t next_row;
    int32_t next_tick; /* of the recording */
} game;

void game_open(game *play, const plan *what);
void game_step(game *play);
void game_close(game *play);

static inline pawn pawn_of(const wl_actor *actor) {
    const int32_t *cm = actor->position;
    return (pawn){{(float)cm[0] * 0.01F, (float)cm[1] * 0.01F, (float)cm[2] * 0.01F},
                  (float)actor->yaw * (360.0F / 1024),
                  actor->health,
                  actor->state,
                  actor->target};
}

/* Whether the pawn holds the actor's values, to the centimetre and the step of yaw. */
bool pawn_is(const pawn *state, const wl_actor *actor);

#endif

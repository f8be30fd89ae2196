/* Compares what clients hold with the game itself. */
#ifndef BENCH_CHECKER_H
#define BENCH_CHECKER_H

#include "game.h"

typedef struct held_actor {
    onrep_actor handle;
    const pawn *state;
    int32_t index; /* in the game, or -1 if it was destroyed before it arrived */
} held_actor;

/* The game's actors sorted into cells as wide as the view's radius. */
typedef struct checker {
    const game *play;
    const onrep_actor *handles; /* the server's, by index */
    int32_t columns;
    wl_world sorted;          /* copies of the actors, cell by cell */
    int32_t *starts, *places; /* in `sorted`: of each cell, and of each actor */
} checker;

void checker_open(checker *judge, const game *play, const onrep_actor *handles);
void checker_close(checker *judge);

/* Call it after each step of the game. */
void checker_update(checker *judge);

/* Returns how many checks failed: that the visible actors have their values, and, with
 * `checks_membership`, that the client holds all that it must and none that it must not. */
uint32_t checker_failures(const checker *judge, int32_t client, const held_actor *held,
                          size_t count, bool checks_membership);

#endif

/* A game that uses every field type, condition, kind of RPC and part of motion, and checks what
 * reaches it. */
#ifndef FUZZ_GAME_H
#define FUZZ_GAME_H

#include "base/compiler.h"
#include "onrep/onrep.h"

/* Ends the process, which the fuzzer reports as a finding. */
#define REQUIRE(condition) ((condition) ? (void)0 : game_broke(#condition, __FILE__, __LINE__))
_Noreturn void game_broke(const char *condition, const char *file, int line);

/* The user pointer of a world that plays it. Start with zeros. */
typedef struct game {
    uint64_t random;
    uint32_t remote_rpcs, on_reps;
    uint32_t remote_inputs, remote_writes, replays;
    bool has_levels;
    onrep_peer asking;
    onrep_actor secret; /* on a server: never shown to a client */
} game;

onrep_schema *game_schema(uint32_t classes_left_out);

/* The world's `on_event`. */
void game_on_event(onrep_world *world, const onrep_event *event);

/* Loads a few placed props under this name, or none if it is empty. */
void game_load_level(onrep_world *world, const char *name);

/* Plays one tick. Equal moves in equal worlds do the same. */
void game_play(onrep_world *world, uint8_t move);

/* Moves from here up end a connection. */
enum { FIRST_FINAL_MOVE = 254 };

#endif

/* A game that uses every field type, condition, kind of RPC and part of motion, and checks what
 * reaches it. */
#ifndef FUZZ_GAME_H
#define FUZZ_GAME_H

#include "base/compiler.h"
#include "onrep/onrep.h"

/* Ends the process, which the fuzzer reports as a finding. */
#define REQUIRE(condition) ((condition) ? (void)0 : game_broke(#condition, __FILE__, __LINE__))
_Noreturn void game_broke(const char *condition, const char *file, int line);

/* What the other side can cause, and the seeds must. */
typedef enum feat {
    FEAT_RPC,
    FEAT_INPUT, /* these are a server's */
    FEAT_WRITE,
    FEAT_GUEST_ID,
    FEAT_ON_REP, /* and these a client's */
    FEAT_REPLAY,
    FEAT_REFUSAL,
    FEAT_UNREADY_DESPAWN,
    FEAT_RESET,
    FEAT_ELEMENT,
    FEATS
} feat;

/* The user pointer of a world that plays it. Start with zeros. */
typedef struct game {
    uint64_t random;
    uint32_t feats; /* a bit for each */
    bool has_levels, has_guests;
    onrep_peer asking;
    onrep_actor secret; /* on a server: never shown to a client */
} game;

onrep_schema *game_schema(bool is_old);

/* The world's `on_event`. */
void game_on_event(onrep_world *world, const onrep_event *event);

/* Loads a few placed props under this name, or none if it is empty. */
void game_load_level(onrep_world *world, const char *name);

/* Plays one tick. Equal moves in equal worlds do the same. */
void game_play(onrep_world *world, uint8_t move);

/* Moves from here up end a connection. */
enum { FIRST_FINAL_MOVE = 254 };

#endif

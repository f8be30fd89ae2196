/* A small game with a class for each part of motion. They all share one state struct. */
#ifndef TESTS_MOTION_GAME_H
#define TESTS_MOTION_GAME_H

#include "support/match.h"

#define SPEED 6.0
#define BLINK_METRES 50.0F
#define ARM_LENGTH 1000.0F /* validate_write refuses a hand beyond it */

typedef struct limb {
    float bend;
    uint8_t pose;
} limb;

typedef struct mover {
    float position[2];
    float heading, orientation[4];
    double fuel;
    limb limbs[2];
    float glide; /* a pawn's speed along y, which lasts */
    int32_t life;
    float velocity[2]; /* not declared: whoever writes the position moves it by this */
} mover;

typedef struct controls {
    float push, lift;
    float aim;
    uint8_t blinks;
    uint32_t number;
} controls;

typedef struct shot {
    uint8_t bolts;
} shot;

enum {
    PAWN,    /* predicted from its input */
    RUNNER,  /* interpolated, in every kind of real */
    PLODDER, /* a runner with 10 updates a second */
    SCOUT,   /* a runner that is relevant within 30 m, and kept beyond */
    PROP,    /* owner-written */
    HAND,    /* the same, and not sent back to its owner */
    BOLT,    /* a runner whose spawn can be predicted */
    STONE    /* no motion */
};

/* A pawn's RPCs. FIRE spawns `bolts` of them. */
enum { FIRE, STRIKE };

extern const onrep_schema_desc *const game_schema;

/* What the rig runs: a STEP or WRITE event, any other event, and the game's part of a tick. */
void game_step(onrep_world *world, const onrep_event *event);
void game_hear(onrep_world *world, const onrep_event *event);
void game_tick(onrep_world *world);

const mover *state_of(onrep_world *world, onrep_actor actor);
const mover *view_of(onrep_world *world, onrep_actor actor);
mover *edit(onrep_world *world, onrep_actor actor);

static inline double x_of(onrep_world *world, onrep_actor actor) {
    return state_of(world, actor)->position[0];
}

static inline double drawn_x(onrep_world *world, onrep_actor actor) {
    return view_of(world, actor)->position[0];
}

uint32_t count_actors(onrep_world *world, uint32_t class_id);

#endif

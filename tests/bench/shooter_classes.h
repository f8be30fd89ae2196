/* The shooter's state, its declaration to onrep, and how its bodies move. */
#ifndef BENCH_SHOOTER_CLASSES_H
#define BENCH_SHOOTER_CLASSES_H

#include "tools.h"

enum { CLASS_PLAYER, CLASS_NPC, CLASS_BULLET, CLASS_COUNT };
enum { RPC_HIT, RPC_DEATH };
enum { FULL_HEALTH = 1000, MAGAZINE = 30, SPARE_ROUNDS = 300, BAG_SIZE = 24, ITEM_KINDS = 500 };

#define FULL_TURN 6.283185307179586

/* A bullet or an NPC, and the start of a player. */
typedef struct body {
    float position[3], yaw, velocity[3];
    int32_t health, pose, pose_tick, target, model, level;
} body;

typedef struct loot {
    int32_t id, kind, amount;
} loot;

typedef struct soldier {
    body body;
    float pitch, lean[4];
    bool is_on_ground, is_shooting;
    int32_t shield, weapon, team, score, shot_counter;
    char name[24];
    /* Only the owner is sent the rest. */
    float stamina;
    int32_t rounds, spare_rounds, gold, experience, bag_count;
    loot bag[BAG_SIZE];
} soldier;

typedef struct command {
    float move[2]; /* forward and sideways */
    float yaw, pitch;
    bool is_jumping, is_sprinting;
} command;

typedef struct impact {
    float position[3];
    int32_t damage;
} impact;

/* The map is a square of `side` metres. `on_step` moves a player by a command. */
onrep_schema *shooter_declare(float side, onrep_event_fn on_step);

/* Moves it by its velocity for one tick, within the map. */
void body_drift(body *mover, float side);

/* One tick of walking, jumping and falling. */
void body_walk(body *mover, const command *order, float side);

static inline float clamped(float value, float least, float most) {
    return ONR_MAX(least, ONR_MIN(value, most));
}

#endif

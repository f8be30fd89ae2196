/* A player's character: its state, its RPCs and its life. */
#ifndef MANA_CHARACTER_H
#define MANA_CHARACTER_H

#include "game.h"
#include "movement.h"

enum { CHARACTER_FULL_LIFE = 1000 };

enum character_rpc {
    RPC_ENTER,
    RPC_ATTACK,
    RPC_SWING,
    RPC_HANDLE_MANA,
    RPC_DRAIN_ENDED,
    CHARACTER_RPC_COUNT
};

typedef struct character {
    /* Replicated. */
    char name[NAME_SIZE];
    vec3 position;
    float facing;
    int32_t life;
    uint32_t score;
    onrep_actor handled_mana;

    /* Not declared, so each machine has its own. These are for showing it. */
    bool shows_drain;
    double shows_swing_until;
    double next_request_time;

    /* These are the server's. */
    bool has_entered;
    double next_attack_time;
    double comeback_time;
    uint32_t drain_remainder;
} character;

extern const onrep_class_desc character_class;

/* Returns the local player's character, or null. */
onrep_actor character_mine(onrep_world *world);

/* Walks the characters in an order that has no ties, from 0 until it returns 0. */
typedef bool (*character_order)(onrep_world *world, onrep_actor a, onrep_actor b);
onrep_actor character_next(onrep_world *world, onrep_actor after, character_order comes_before);

/* Gives the owner's input for this tick. A tick without one stands still. */
void character_request_move(onrep_world *world, onrep_actor me, move_input input);

/* The rest is for the server. */
onrep_actor character_spawn(onrep_world *world, onrep_peer owner);
void character_remove(onrep_world *world, onrep_peer owner);
void character_hurt(onrep_world *world, onrep_actor actor, int32_t damage);
void character_tick(onrep_world *world);

#endif

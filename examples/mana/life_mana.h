/* Life mana: a pickup that rises from a fallen enemy, and shrinks as it is drained. */
#ifndef MANA_LIFE_MANA_H
#define MANA_LIFE_MANA_H

#include "game.h"
#include "vec3.h"

enum { LIFE_MANAS_PER_KILL = 5, LIFE_PER_MANA = 100 };

#define LIFE_MANA_REST_HEIGHT 1.5F

typedef struct life_mana {
    /* Sent once. A seed that is not zero stands for the vector. */
    vec3 origin;
    vec3 initial_vector;
    uint32_t seed;

    /* Replicated. */
    int32_t life;

    /* Simulated by each machine. */
    vec3 position;
    float size; /* as drawn, from 0 to 1 */
    double age;
    uint32_t rise_steps;
    bool is_at_rest;
    bool is_torn_off;
} life_mana;

extern const onrep_class_desc life_mana_class;

/* Returns the nearest mana within `range` that has life left, or null. */
onrep_actor life_mana_nearest(onrep_world *world, vec3 place, float range);

/* Spawns a kill's life manas, on the server. */
void life_mana_drop(onrep_world *world, vec3 place);

/* Takes up to `wanted` life out of a mana, on the server, and returns how much it took. */
int32_t life_mana_take(onrep_world *world, onrep_actor actor, int32_t wanted);

void life_mana_tick(onrep_world *world);

#endif

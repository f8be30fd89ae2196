/* An enemy: it belongs to the server, walks toward the nearest character and hurts it. */
#ifndef MANA_ENEMY_H
#define MANA_ENEMY_H

#include "game.h"
#include "vec3.h"

enum { ENEMY_FULL_LIFE = 100 };

typedef struct enemy {
    /* Replicated. */
    vec3 position;
    float facing;
    int32_t life;
    onrep_actor last_damager;

    /* The server's. */
    double next_blow_time;
    double vanish_time;
} enemy;

extern const onrep_class_desc enemy_class;

/* Returns the nearest living enemy within `range`, or null. It goes by where `viewer` sees them: a
 * client can ask for its own player, and a server for any whose ONREP_TIMED call it is handling. */
onrep_actor enemy_nearest(onrep_world *world, onrep_peer viewer, vec3 place, float range);

/* The rest is for the server. */
onrep_actor enemy_spawn(onrep_world *world, vec3 position);
void enemy_hurt(onrep_world *world, onrep_actor actor, int32_t damage, onrep_actor damager);
void enemy_tick(onrep_world *world);

#endif

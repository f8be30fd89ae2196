/* Score mana: points for a kill, and orbs that show them at no cost in traffic. */
#ifndef MANA_SCORE_MANA_H
#define MANA_SCORE_MANA_H

#include "game.h"
#include "vec3.h"

enum { SCORE_PER_KILL = 5, ORBS_PER_KILL = 5 };

/* None of it is replicated. */
typedef struct score_orb {
    vec3 position;
    vec3 velocity;
    float age;
    float opacity;
    onrep_actor killer; /* may go stale at any time */
} score_orb;

extern const onrep_class_desc score_orb_class;

/* Gives the killer its points, on the server. */
void score_mana_award(onrep_world *world, onrep_actor killer);

/* The OnRep of an enemy's life. */
void score_mana_on_enemy_life(onrep_world *world, const onrep_event *event);

void score_mana_tick(onrep_world *world);

#endif

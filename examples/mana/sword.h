/* The attack: a Server RPC that does the damage, and a Multicast that shows the swing. */
#ifndef MANA_SWORD_H
#define MANA_SWORD_H

#include "game.h"

enum { SWORD_REACH = 2, SWORD_DAMAGE = 20 };

/* The least time between two attacks. */
#define SWORD_SECONDS 0.5

/* Asks the server to strike the nearest enemy within reach. */
void sword_request_attack(onrep_world *world, onrep_actor me);

/* For the character's tables. */
void sword_on_attack(onrep_world *world, const onrep_event *event);
void sword_on_swing(onrep_world *world, const onrep_event *event);

#endif

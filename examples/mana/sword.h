/* The attack: a Server RPC that does the damage, and a Multicast that shows the swing. */
#ifndef MANA_SWORD_H
#define MANA_SWORD_H

#include "game.h"

enum { SWORD_REACH = 2, SWORD_DAMAGE = 20 };

#define SWORD_SECONDS 0.5  /* from one attack to the next */
#define SWING_SECONDS 0.25 /* for which a swing shows */

/* Swings, and asks the server to strike the nearest enemy within reach. Does nothing until the
 * sword is ready again, so a held key can call it in every tick. */
void sword_request_attack(onrep_world *world, onrep_actor me);

/* For the character's tables. */
void sword_on_attack(onrep_world *world, const onrep_event *event);
void sword_on_swing(onrep_world *world, const onrep_event *event);

#endif

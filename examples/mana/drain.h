/* Draining: how life moves from a life mana into a character. */
#ifndef MANA_DRAIN_H
#define MANA_DRAIN_H

#include "game.h"

enum { DRAIN_RANGE = 3, DRAIN_PER_SECOND = 100 };

/* An owner walks ahead of the server, so it asks from nearer than the rules require. If it is
 * refused all the same, it waits before it asks again. */
#define DRAIN_SURE_RANGE (DRAIN_RANGE - 0.5F)
#define DRAIN_RETRY_SECONDS 0.5

typedef struct handle_mana_args {
    onrep_actor mana;
} handle_mana_args;

typedef struct drain_ended_args {
    uint8_t why; /* a drain_end */
} drain_ended_args;

/* Starts to drain a mana, or with null stops. Call it when the key goes down or up. */
void drain_request(onrep_world *world, onrep_actor me, onrep_actor mana);

/* Moves this tick's life, on the server. */
void drain_tick(onrep_world *world);

/* For the character's tables. */
int32_t drain_may_handle_mana(onrep_world *world, const onrep_event *event);
void drain_on_handle_mana(onrep_world *world, const onrep_event *event);
void drain_on_ended(onrep_world *world, const onrep_event *event);
void drain_on_rep(onrep_world *world, const onrep_event *event);

#endif

/* Puts players in rooms and seats, on the server. That alone decides who receives what. */
#ifndef CARDS_ROOMS_H
#define CARDS_ROOMS_H

#include "schema.h"

/* Spawns a table's actors, and binds them to `t`, which must then stay where it is. */
bool room_open(onrep_world *world, table *t, uint8_t index);

void room_enter(onrep_world *world, const table *tables, onrep_actor player, uint8_t room);

/* Tells everyone in the room. An empty speaker is the server. */
void room_tell(onrep_world *world, uint8_t room, const char *speaker, const char *text);

/* Returns the seat that is kept for the peer's player id, or -1. */
int seat_of(onrep_world *world, const table *t, onrep_peer peer);
void seat_give(onrep_world *world, table *t, int seat, onrep_peer peer);
void seat_vacate(onrep_world *world, table *t, int seat);

#endif

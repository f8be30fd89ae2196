/* Attaching a transport that lies within a larger struct, as a socket's or the simulator's does. */
#ifndef ONR_WORLD_TRANSPORT_H
#define ONR_WORLD_TRANSPORT_H

#include "world/world.h"

/* Takes a zeroed one, but for `world_destroyed`. */
void onr_attach(onrep_world *world, onrep_transport *transport);

/* Does nothing to one that is not attached. */
void onr_detach(onrep_transport *transport);

/* As the world is destroyed. */
void onr_detach_all(onrep_world *world);

#endif

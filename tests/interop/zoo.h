/* A game with every kind of field, which changes them at random. */
#ifndef ONREP_TESTS_INTEROP_ZOO_H
#define ONREP_TESTS_INTEROP_ZOO_H

#include "onrep/onrep.h"

extern const onrep_schema_desc zoo_schema;

/* Plays one tick for the world's first peer, once there is one. `dice` is the random state. */
void zoo_tick(onrep_world *world, uint64_t *dice);

#endif

/* First inputs, recorded from real play so that they follow the protocol as it changes. */
#ifndef FUZZ_SEEDS_H
#define FUZZ_SEEDS_H

#include "base/compiler.h"

/* Writes them into the folder that FUZZ_CORPUS names, if it is set. Fails if a kind of seed no
 * longer reaches the game when it is replayed. */
void write_seeds(bool is_server);

#endif

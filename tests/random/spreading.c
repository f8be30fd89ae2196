/* The one place where these tests reach into a world. */
#include "spreading.h"

#include "session/server.h"
#include "world/world.h"

void limit_pairs_per_tick(onrep_world *server, uint32_t pairs) {
    server->server->sender.sight.pairs_per_tick = pairs;
}

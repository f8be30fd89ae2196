/* Reads the count that a checked build keeps. */
#include "support/work.h"

#include "base/random.h"
#include "world/world.h"

uint64_t take_work(onrep_world *world) {
    uint64_t work = world->registry.work;
    world->registry.work = 0;
    return work;
}

void shuffle_handles(uint64_t *handles, size_t count, uint64_t seed) {
    for (; count > 1; count--) {
        size_t other = (size_t)(onr_random(&seed) % count);
        uint64_t last = handles[count - 1];
        handles[count - 1] = handles[other];
        handles[other] = last;
    }
}

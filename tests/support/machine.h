/* What a match keeps with each of its worlds, as the world's user pointer. */
#ifndef ONREP_TESTS_SUPPORT_MACHINE_H
#define ONREP_TESTS_SUPPORT_MACHINE_H

#include "support/match.h"

typedef struct machine {
    match *match;
    counting_allocator allocator;
    event_log log;
    uint64_t events_taken;
    bool is_unplugged;
} machine;

static inline machine *machine_of(const onrep_world *world) {
    return onrep_world_user(world);
}

#endif

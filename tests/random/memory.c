/* Counts the memory that each machine holds, and in some matches fails its allocations. */
#include <stdlib.h>

/* First, or the heap's inner names would meet the model's. */
#include "unpooled.h"

#include "trial.h"

/* A failure often comes with others, which meet the code that handles the first. */
static bool should_fail(machine *m) {
    trial *t = m->trial;
    if (t->failure_odds == 0 || t->phase == CALM || !m->is_set_up) return false;
    if (m->failures_to_come == 0 && one_in(t, t->failure_odds))
        m->failures_to_come = one_in(t, 3) ? 2 + roll(t, 12) : 1;
    if (m->failures_to_come == 0) return false;
    trace(t, "an allocation fails on machine %d", m->index);
    m->failures_to_come--;
    m->failures++;
    return true;
}

static void *allocate(void *context, size_t bytes) {
    machine *m = context;
    if (should_fail(m)) return NULL;
    m->bytes_held += bytes;
    return malloc(bytes);
}

static void release(void *context, void *memory, size_t bytes) {
    ((machine *)context)->bytes_held -= bytes;
    free(memory);
}

onrep_allocator allocator_for(machine *m) {
    return *ONREP_DESC(onrep_allocator, .allocate = allocate, .release = release, .context = m);
}

bool lacks_memory(machine *m, onrep_result result) {
    if (result != ONREP_ERROR_MEMORY) return false;
    REQUIRE(m->trial, m->failures > m->failures_reported,
            "guarantee 12: machine %d reports a failed allocation that never was", m->index);
    m->failures_reported++;
    return true;
}

bool succeeds(machine *m, onrep_result result) {
    if (lacks_memory(m, result)) return false;
    expect_ok(m, result);
    return true;
}

bool has_lacked_memory(const machine *client) {
    return client->failures > 0 || client->trial->machines[SERVER].failures > 0;
}

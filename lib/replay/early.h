/* The states that a client has applied ahead of its timeline, as those of its own actors are. They
 * wait here, in the order of their ticks, until its recording has got that far. */
#ifndef ONR_REPLAY_EARLY_H
#define ONR_REPLAY_EARLY_H

#include "replay/entries.h"

typedef struct onr_early_state {
    onr_node node;
    onr_recorded *recorded;
    uint64_t tick;
    uint64_t former_tick; /* of the actor's state before this one */
    size_t weight;
    onr_portrait portrait; /* its blobs are held */
    onr_blob *blobs[];     /* and then the lanes */
} onr_early_state;

typedef struct onr_early_states {
    onr_list list;
    size_t weight;
} onr_early_states;

/* Takes NULL. */
static inline onr_early_state *onr_early_state_at(onr_node *node) {
    return node ? ONR_CONTAINER(node, onr_early_state, node) : NULL;
}

/* Keeps a copy of the portrait. False when memory runs out, or too much waits already. */
bool onr_keep_early_state(onr_heap *heap, onr_early_states *states, onr_recorded *recorded,
                          const onr_portrait *portrait, uint64_t former_tick, uint64_t tick);

/* Both come before the state's actor leaves the cast. */
void onr_drop_early_state(onr_heap *heap, onr_early_states *states, onr_early_state *state);
void onr_drop_early_states(onr_heap *heap, onr_early_states *states);

#endif

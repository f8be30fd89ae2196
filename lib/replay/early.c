/* The memory of early states. */
#include "replay/early.h"

/* A server chooses the ticks, so it could keep them all waiting. The second bounds their number. */
#define MOST_EARLY_WEIGHT ((size_t)32 << 20)
enum { EARLY_STATE_WEIGHT = 2048 };

static size_t early_state_size(const onr_layout *layout) {
    return sizeof(onr_early_state) + layout->blob_count * sizeof(onr_blob *) +
           layout->lane_count * sizeof(uint32_t);
}

bool onr_keep_early_state(onr_heap *heap, onr_early_states *states, onr_recorded *recorded,
                          const onr_portrait *portrait, uint64_t former_tick, uint64_t tick) {
    const onr_layout *layout = &recorded->type->state;
    size_t size = early_state_size(layout);
    onr_early_state *state = states->weight < MOST_EARLY_WEIGHT ? onr_alloc(heap, size) : NULL;
    if (!state) return false;
    *state = (onr_early_state){.recorded = recorded,
                               .tick = tick,
                               .former_tick = former_tick,
                               .weight = EARLY_STATE_WEIGHT + size,
                               .portrait = *portrait};
    for (uint32_t i = 0; i < layout->blob_count; i++) {
        onr_blob *blob = state->blobs[i] = onr_blob_hold(portrait->blobs[i]);
        if (blob != recorded->blobs[i]) state->weight += onr_blob_own_bytes(blob);
    }
    state->portrait.blobs = state->blobs;
    state->portrait.lanes = memcpy(state->blobs + layout->blob_count, portrait->lanes,
                                   layout->lane_count * sizeof(uint32_t));
    onr_node *before = states->list.last;
    while (before && onr_early_state_at(before)->tick > tick) before = before->previous;
    onr_list_insert(&states->list, before, &state->node);
    states->weight += state->weight;
    return true;
}

void onr_drop_early_state(onr_heap *heap, onr_early_states *states, onr_early_state *state) {
    const onr_layout *layout = &state->recorded->type->state;
    onr_list_remove(&states->list, &state->node);
    states->weight -= state->weight;
    for (uint32_t i = 0; i < layout->blob_count; i++) onr_blob_release(heap, state->blobs[i]);
    onr_free(heap, state, early_state_size(layout));
}

void onr_drop_early_states(onr_heap *heap, onr_early_states *states) {
    while (states->list.first)
        onr_drop_early_state(heap, states, onr_early_state_at(states->list.first));
}

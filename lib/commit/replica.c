/* The memory of a replica. */
#include "commit/replica.h"

static bool has_conditions(const onr_class *type) {
    return type->conditions & ~(1U << ONREP_COND_NONE);
}

static bool has_custom_fields(const onr_class *type) {
    return type->conditions & 1U << ONREP_COND_CUSTOM;
}

size_t onr_replica_tail_bytes(const onr_class *type) {
    return (has_conditions(type) ? ONR_AUDIENCES * sizeof(uint64_t) : 0) +
           (has_custom_fields(type) ? sizeof(onr_switches) : 0) +
           type->state.blob_count * sizeof(onr_blob *) +
           onr_first_entries_bytes(type->state.lane_count);
}

void onr_replica_open(onr_replica *replica, void *tail) {
    const onr_class *type = onr_class_of(replica);
    uint64_t *at = tail;
    if (has_conditions(type)) {
        replica->audience_ticks = at;
        at += ONR_AUDIENCES;
    }
    if (has_custom_fields(type)) {
        replica->inactive = (onr_switches *)at;
        at += ONREP_COUNT(replica->inactive->words);
    }
    replica->blobs = (onr_blob **)at;
    replica->priority = 1;
    onr_history_open(&replica->history, replica->blobs + type->state.blob_count,
                     type->default_lanes, type->state.lane_count);
}

void onr_replica_close(onr_heap *heap, onr_replica *replica) {
    for (uint32_t i = 0; i < onr_class_of(replica)->state.blob_count; i++)
        onr_blob_release(heap, replica->blobs[i]);
    onr_history_close(heap, &replica->history);
}

void onr_validate_replica(const onr_replica *replica, uint64_t tick) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    const onr_history *history = &replica->history;
    onr_validate_history(history);
    ONR_ASSERT(history->newest_tick <= tick && replica->final_tick <= tick);
    ONR_ASSERT(!replica->final_tick || history->newest_tick <= replica->final_tick);
    for (uint32_t audience = 0; audience < ONR_AUDIENCES; audience++)
        ONR_ASSERT(onr_changed_tick(replica, audience) <= history->newest_tick);
    for (uint32_t i = 0; i < layout->lane_count; i++)
        ONR_ASSERT(onr_history_entry(history, 0)[i] <= layout->lanes[i].max);
    for (uint32_t i = 0; i < layout->blob_count; i++)
        ONR_ASSERT(!replica->blobs[i] || replica->blobs[i]->holders > 0);
}

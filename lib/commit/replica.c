/* The memory of a replica. */
#include "commit/replica.h"

static bool has_conditions(const onr_class *type) {
    return type->conditions & ~(1U << ONREP_COND_NONE);
}

static bool has_custom_fields(const onr_class *type) {
    return type->conditions & 1U << ONREP_COND_CUSTOM;
}

/* Each audience's filter follows the switches. */
static size_t switches_bytes(const onr_class *type) {
    if (!has_custom_fields(type)) return 0;
    return onr_set_bytes(&type->state) + ONR_AUDIENCES * onr_filter_bytes(type);
}

static size_t blob_and_copy_places(const onr_class *type) {
    return type->state.blob_count + (type->state.blob_count > 0);
}

void onr_switch_fields(onr_replica *replica, const uint64_t *inactive) {
    const onr_class *type = onr_class_of(replica);
    memcpy(replica->inactive, inactive, onr_set_bytes(&type->state));
    for (uint32_t audience = 0; audience < ONR_AUDIENCES; audience++) {
        uint8_t *filter = onr_own_filter(replica, audience);
        memcpy(filter, type->audience_lanes[audience], (type->state.lane_count + 7) / 8);
        for (uint32_t i = 0; i < type->state.field_count; i++) {
            const onr_field *field = &type->state.fields[i];
            if (field->is_blob || !onr_is_off(inactive, field)) continue;
            for (uint32_t lane = field->first; lane < field->first + field->lane_count; lane++)
                filter[lane / 8] &= (uint8_t) ~(1U << lane % 8);
        }
    }
}

size_t onr_replica_tail_bytes(const onr_class *type) {
    return (has_conditions(type) ? ONR_AUDIENCES * sizeof(uint64_t) : 0) + switches_bytes(type) +
           blob_and_copy_places(type) * sizeof(void *) +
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
        replica->inactive = at;
        at += switches_bytes(type) / sizeof *at;
        onr_switch_fields(replica, (onr_field_set){0});
    }
    replica->blobs = (onr_blob **)at;
    replica->priority = 1;
    onr_history_open(&replica->history, replica->blobs + blob_and_copy_places(type),
                     type->default_lanes, type->state.lane_count);
}

void onr_replica_close(onr_heap *heap, onr_replica *replica) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    for (uint32_t i = 0; i < layout->blob_count; i++) onr_blob_release(heap, replica->blobs[i]);
    if (layout->blob_count > 0) onr_free(heap, *onr_captured_state(replica), layout->struct_size);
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

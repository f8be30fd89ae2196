/* The memory of a cast. */
#include "replay/cast.h"

/* Which fields are inline is part of the format. */
_Static_assert(ONR_MAX_INLINE_LANES == 256, "recordings of format 1 have up to 256 inline lanes");

static size_t costs_size(const onr_cast *cast) {
    return cast->first_costs[cast->schema->class_count] * sizeof(onr_lane_costs);
}

static size_t scratch_size(const onrep_schema *schema) {
    size_t lanes = schema->max_total_lanes;
    for (const onr_layout *layout = schema->first_nested; layout; layout = layout->next_nested)
        lanes = ONR_MAX(lanes, layout->total_lanes);
    return (lanes + 1) * sizeof(uint32_t);
}

bool onr_open_cast(onr_cast *cast, onr_heap *heap, const onrep_schema *schema) {
    *cast = (onr_cast){.heap = heap, .schema = schema};
    cast->first_costs = onr_alloc_zeroed(heap, (schema->class_count + 1) * sizeof(size_t));
    if (!cast->first_costs) return false;
    for (uint32_t id = 0; id < schema->class_count; id++)
        cast->first_costs[id + 1] = cast->first_costs[id] + schema->classes[id].state.lane_count;
    cast->costs = onr_alloc_zeroed(heap, costs_size(cast));
    cast->scratch = onr_alloc(heap, scratch_size(schema));
    return cast->costs && cast->scratch;
}

static void remove_all_recorded(onr_cast *cast) {
    for (uint32_t slot = 0; slot < cast->slots.count; slot++) {
        if (cast->slots.items[slot]) onr_remove_recorded(cast, cast->slots.items[slot]);
    }
    cast->slots.count = 0;
}

void onr_close_cast(onr_cast *cast) {
    if (!cast->first_costs) return;
    remove_all_recorded(cast);
    ONR_RELEASE(cast->heap, &cast->slots);
    onr_free(cast->heap, cast->scratch, scratch_size(cast->schema));
    onr_free(cast->heap, cast->costs, costs_size(cast));
    onr_free(cast->heap, cast->first_costs, (cast->schema->class_count + 1) * sizeof(size_t));
}

static size_t recorded_size(const onr_layout *layout) {
    return sizeof(onr_recorded) + layout->blob_count * sizeof(onr_blob *) +
           2 * (size_t)layout->lane_count * sizeof(uint32_t);
}

onr_recorded *onr_add_recorded(onr_cast *cast, uint32_t slot, const onr_class *type) {
    const onr_layout *layout = &type->state;
    if (!ONR_RESERVE(cast->heap, &cast->slots, (size_t)slot + 1)) return NULL;
    for (; cast->slots.count <= slot; cast->work++) cast->slots.items[cast->slots.count++] = NULL;
    onr_recorded *recorded = onr_alloc_zeroed(cast->heap, recorded_size(layout));
    if (!recorded) return NULL;
    recorded->type = type;
    recorded->slot = slot;
    recorded->follower = slot + 1;
    recorded->lanes = (uint32_t *)(recorded->blobs + layout->blob_count);
    recorded->steps = recorded->lanes + layout->lane_count;
    memcpy(recorded->lanes, type->default_lanes, layout->lane_count * sizeof(uint32_t));
    cast->slots.items[slot] = recorded;
    cast->count++;
    cast->bytes += recorded_size(layout);
    return recorded;
}

static uint64_t weigh_blob(const onr_field *field, const onr_blob *blob) {
    if (field->is_collection) return (uint64_t)onr_trie_count(blob) * onr_element_weight(field);
    return blob ? blob->count * sizeof(uint32_t) : 0;
}

void onr_set_recorded_blob(onr_cast *cast, onr_recorded *recorded, const onr_field *field,
                           onr_blob *blob) {
    onr_blob **place = &recorded->blobs[field->first];
    cast->bytes += weigh_blob(field, blob) - weigh_blob(field, *place);
    onr_blob_release(cast->heap, *place);
    *place = blob;
}

void onr_remove_recorded(onr_cast *cast, onr_recorded *recorded) {
    const onr_layout *layout = &recorded->type->state;
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        if (layout->fields[i].is_blob)
            onr_set_recorded_blob(cast, recorded, &layout->fields[i], NULL);
    }
    cast->slots.items[recorded->slot] = NULL;
    cast->count--;
    cast->bytes -= recorded_size(layout);
    onr_free(cast->heap, recorded, recorded_size(layout));
}

void onr_forget_steps(onr_cast *cast) {
    memset(cast->costs, 0, costs_size(cast));
    cast->leader = cast->next_slot = 0;
    cast->work += costs_size(cast) / sizeof(onr_lane_costs) + cast->slots.count;
    for (uint32_t slot = 0; slot < cast->slots.count; slot++) {
        onr_recorded *recorded = cast->slots.items[slot];
        if (!recorded) continue;
        recorded->follower = slot + 1;
        memset(recorded->steps, 0, recorded->type->state.lane_count * sizeof(uint32_t));
        cast->work += recorded->type->state.lane_count;
    }
}

void onr_clear_cast(onr_cast *cast) {
    remove_all_recorded(cast);
    onr_forget_steps(cast);
    cast->level = (onr_recorded_level){0};
}

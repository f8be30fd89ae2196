/* Copies state between the library's memory and the game's. */
#include "actors/binding.h"

#include <string.h>

#include "schema/types.h"

static void copy_piece(void *within_state, void *bound, size_t size, bool is_gathering) {
    if (!bound) return;
    memmove(is_gathering ? within_state : bound, is_gathering ? bound : within_state, size);
}

static size_t bound_bytes_in_reach(const onr_actor *actor, const onr_field *field) {
    const onr_binding *binding = &actor->bindings[field->index];
    if (!binding->count) return field->storage_bytes;
    uint64_t used = onr_load_unsigned(binding->count, field->desc->count_size);
    used = ONR_MAX(ONR_MIN(used, field->units), onr_units_in_use(field->desc, actor->state));
    const uint8_t *values = (const uint8_t *)actor->state + field->offset;
    return (size_t)field->unit_size *
           onr_units_in_reach(field, values, binding->value, (uint32_t)used);
}

static void copy_bound_field(onr_actor *actor, const onr_field *field, size_t size,
                             bool is_gathering) {
    const onr_binding *binding = &actor->bindings[field->index];
    const onrep_field_desc *desc = field->desc;
    uint8_t *state = actor->state;
    copy_piece(state + desc->offset, binding->value, size, is_gathering);
    copy_piece(state + desc->count_offset, binding->count, desc->count_size, is_gathering);
}

void onr_copy_bound_fields(onr_actor *actor, bool is_gathering) {
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        copy_bound_field(actor, field, bound_bytes_in_reach(actor, field), is_gathering);
    }
}

void *onr_place_in_game(const onr_actor *actor, const onr_field *field, uint32_t offset) {
    uint8_t *bound = actor->bindings ? actor->bindings[field->index].value : NULL;
    return bound ? bound + (offset - field->desc->offset) : (uint8_t *)actor->state + offset;
}

void onr_bind(onr_actor *actor, void *state) {
    void *home = state ? state : actor->own_state;
    bool has_moved = state && actor->state != actor->own_state;
    if (!has_moved) memmove(home, actor->state, actor->type->state.struct_size);
    actor->state = home;
}

static size_t bindings_size(const onr_actor *actor) {
    return actor->type->state.field_count * sizeof(onr_binding);
}

bool onr_bind_field(onr_heap *heap, onr_actor *actor, const onr_field *field, onr_binding binding) {
    if (!actor->bindings) actor->bindings = onr_alloc_zeroed(heap, bindings_size(actor));
    if (!actor->bindings) return false;
    bool is_first = !actor->bindings[field->index].value;
    if (!binding.value) copy_bound_field(actor, field, field->storage_bytes, true);
    actor->bindings[field->index] = binding;
    if (is_first) copy_bound_field(actor, field, field->storage_bytes, false);
    return true;
}

void onr_unbind(onr_heap *heap, onr_actor *actor) {
    onr_bind(actor, NULL);
    onr_gather(actor);
    onr_release_bindings(heap, actor);
}

void onr_release_bindings(onr_heap *heap, onr_actor *actor) {
    onr_free(heap, actor->bindings, bindings_size(actor));
    actor->bindings = NULL;
}

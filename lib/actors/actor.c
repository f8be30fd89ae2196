/* The memory of a mirror, which is one block. */
#include "actors/actor.h"

#include <string.h>

static size_t expected_offset(const onr_layout *layout) {
    size_t size = sizeof(onr_mirror) + layout->field_count * sizeof(uint64_t) +
                  layout->blob_count * (sizeof(onr_guesses *) + sizeof(onr_blob *)) +
                  layout->lane_count * sizeof(uint32_t);
    return (size + ONR_STATE_ALIGNMENT - 1) / ONR_STATE_ALIGNMENT * ONR_STATE_ALIGNMENT;
}

static size_t mirror_size(const onr_layout *layout) {
    return expected_offset(layout) + layout->struct_size;
}

bool onr_own_standing(onr_heap *heap, onr_standing *standing) {
    const uint64_t *borrowed = standing->inactive;
    if (!borrowed) return true;
    standing->inactive = onr_alloc(heap, sizeof(onr_field_set));
    if (standing->inactive) memcpy(standing->inactive, borrowed, sizeof(onr_field_set));
    return standing->inactive != NULL;
}

onr_mirror *onr_mirror_create(onr_heap *heap, const onr_class *type) {
    const onr_layout *layout = &type->state;
    onr_mirror *mirror = onr_alloc_zeroed(heap, mirror_size(layout));
    if (!mirror) return NULL;
    mirror->tags = (uint64_t *)(mirror + 1);
    mirror->guesses = (onr_guesses **)(mirror->tags + layout->field_count);
    mirror->blobs = (onr_blob **)(mirror->guesses + layout->blob_count);
    mirror->lanes = (uint32_t *)(mirror->blobs + layout->blob_count);
    mirror->expected = (uint8_t *)mirror + expected_offset(layout);
    memcpy(mirror->expected, type->desc->defaults, layout->struct_size);
    for (uint32_t i = 0; i < layout->lane_count; i++) mirror->lanes[i] = type->default_lanes[i];
    return mirror;
}

void onr_mirror_destroy(onr_heap *heap, const onr_class *type, onr_mirror *mirror) {
    if (!mirror) return;
    for (uint32_t i = 0; i < type->state.blob_count; i++) {
        if (mirror->guesses[i]) onr_blob_release(heap, mirror->guesses[i]->keys);
        onr_free(heap, mirror->guesses[i], sizeof(onr_guesses));
        onr_blob_release(heap, mirror->blobs[i]);
    }
    onr_release_standing(heap, &mirror->standing);
    onr_tree_release(heap, &mirror->woken);
    onr_free(heap, mirror, mirror_size(&type->state));
}

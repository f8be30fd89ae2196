/* Shared, immutable versions of a field. */
#include <string.h>

#include "schema/lanes.h"

static size_t size_for_lanes(uint32_t count) {
    return sizeof(onr_blob) + count * sizeof(uint32_t);
}

static size_t size_for_children(uint32_t room) {
    return sizeof(onr_blob) + sizeof(onr_fork) + room * sizeof(onr_blob *);
}

static size_t blob_size(const onr_blob *blob) {
    return onr_is_fork(blob) ? size_for_children(onr_fork_of(blob)->room)
                             : size_for_lanes(blob->count);
}

onr_blob *onr_blob_create(onr_heap *heap, const uint32_t *lanes, uint32_t count) {
    onr_blob *blob = onr_alloc(heap, size_for_lanes(count));
    if (!blob) return NULL;
    blob->holders = 1;
    blob->count = count;
    if (lanes) memcpy(blob->lanes, lanes, count * sizeof *lanes);
    return blob;
}

onr_blob *onr_fork_create(onr_heap *heap, uint32_t room, uint32_t leaves) {
    onr_blob *blob = onr_alloc(heap, size_for_children(room));
    if (!blob) return NULL;
    blob->holders = 1;
    blob->count = ONR_FORK + leaves;
    *onr_fork_of(blob) = (onr_fork){.room = (uint8_t)room};
    return blob;
}

bool onr_blob_equals(const onr_blob *blob, const uint32_t *lanes, uint32_t count) {
    return blob->count == count &&
           (count == 0 || memcmp(blob->lanes, lanes, count * sizeof *lanes) == 0);
}

size_t onr_blob_own_bytes(const onr_blob *blob) {
    if (!blob || blob->holders > 1) return 0;
    size_t size = blob_size(blob);
    if (!onr_is_fork(blob)) return size;
    const onr_fork *fork = onr_fork_of(blob);
    for (uint32_t i = 0; i < fork->width; i++) {
        if (fork->children[i]->holders == 1) size += onr_blob_own_bytes(fork->children[i]);
    }
    return size;
}

onr_blob *onr_blob_hold(onr_blob *blob) {
    if (blob) blob->holders++;
    return blob;
}

static void free_blob(onr_heap *heap, onr_blob *blob) {
    if (onr_is_fork(blob)) {
        const onr_fork *fork = onr_fork_of(blob);
        for (uint32_t i = 0, width = fork->width; i < width; i++) {
            if (--fork->children[i]->holders == 0) free_blob(heap, fork->children[i]);
        }
    }
    onr_free(heap, blob, blob_size(blob));
}

void onr_blob_release(onr_heap *heap, onr_blob *blob) {
    if (blob && --blob->holders == 0) free_blob(heap, blob);
}

void onr_blob_assign(onr_heap *heap, onr_blob **place, onr_blob *blob) {
    onr_blob *old = *place;
    *place = onr_blob_hold(blob);
    onr_blob_release(heap, old);
}

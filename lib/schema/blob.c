/* Shared, immutable versions of a field. */
#include <string.h>

#include "schema/lanes.h"

static size_t blob_size(uint32_t count) {
    return sizeof(onr_blob) + (count >= ONR_FORK ? sizeof(onr_fork) : count * sizeof(uint32_t));
}

onr_blob *onr_blob_create(onr_heap *heap, const uint32_t *lanes, uint32_t count) {
    onr_blob *blob = onr_alloc(heap, blob_size(count));
    if (!blob) return NULL;
    blob->holders = 1;
    blob->count = count;
    if (lanes) memcpy(blob->lanes, lanes, count * sizeof *lanes);
    return blob;
}

bool onr_blob_equals(const onr_blob *blob, const uint32_t *lanes, uint32_t count) {
    return blob->count == count &&
           (count == 0 || memcmp(blob->lanes, lanes, count * sizeof *lanes) == 0);
}

size_t onr_blob_own_bytes(const onr_blob *blob) {
    if (!blob || blob->holders > 1) return 0;
    size_t size = blob_size(blob->count);
    for (int side = 0; onr_is_fork(blob) && side < 2; side++)
        size += onr_blob_own_bytes(onr_fork_of(blob)->sides[side]);
    return size;
}

onr_blob *onr_blob_hold(onr_blob *blob) {
    if (blob) blob->holders++;
    return blob;
}

void onr_blob_release(onr_heap *heap, onr_blob *blob) {
    if (!blob || --blob->holders > 0) return;
    if (onr_is_fork(blob)) {
        onr_blob_release(heap, onr_fork_of(blob)->sides[0]);
        onr_blob_release(heap, onr_fork_of(blob)->sides[1]);
    }
    onr_free(heap, blob, blob_size(blob->count));
}

void onr_blob_assign(onr_heap *heap, onr_blob **place, onr_blob *blob) {
    onr_blob *old = *place;
    *place = onr_blob_hold(blob);
    onr_blob_release(heap, old);
}

/* Captures one field into scratch lanes, and commits nothing. */
#include "replicate/compare.h"

#include "actors/level.h"

bool onr_has_new_value(onr_workspace *work, const onr_replica *replica, const onr_field *field,
                       uint32_t *faults) {
    const onr_actor *actor = &replica->subject.actor;
    uint32_t *lanes = work->blob_lanes;
    uint32_t unwanted = 0;
    if (!faults) faults = &unwanted;
    if (field->is_blob) {
        const onr_blob *before = replica->blobs[field->first];
        if (!before) before = onr_first_blob(work->registry, actor, field);
        return !onr_blob_equals(before, lanes,
                                onr_capture_blob(field, actor->state, before, lanes, faults));
    }
    const uint32_t *before = onr_history_frame(&replica->history, 0) + field->first;
    size_t size = field->lane_count * sizeof(uint32_t);
    *faults |= onr_capture(field, actor->state, memcpy(lanes, before, size));
    return memcmp(lanes, before, size) != 0;
}

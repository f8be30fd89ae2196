/* Converts the elements that changed, and no others. */
#include "patch/collections.h"

#include "patch/convert.h"
#include "schema/types.h"

typedef struct edit_translation {
    onr_heap *heap;
    const onr_field_pair *pair;
    onr_blob **ours;
    onr_element_quota *quota;
    uint32_t faults;
} edit_translation;

/* Clamping would give two elements one key, so a key converts exactly or not at all. */
static bool convert_key(const onr_field_pair *pair, const onr_blob *leaf, uint64_t *key) {
    const onr_field *theirs = pair->field[ONR_THEIRS]->key, *ours = pair->field[ONR_OURS]->key;
    uint64_t value = onr_load_integer(theirs, (uint8_t *)onr_leaf_value(leaf) + theirs->offset);
    if (value >> 63 && !theirs->scale.sign_bit != !ours->scale.sign_bit) return false;
    return onr_key_from_value(pair->field[ONR_OURS], (int64_t)value, key);
}

static bool translate_edit(void *context, onr_leaf_change change) {
    edit_translation *work = context;
    const onr_field *field = work->pair->field[ONR_OURS];
    uint64_t key;
    if (!convert_key(work->pair, change.after ? change.after : change.before, &key)) {
        work->faults |= ONR_FAULT_RANGE;
        return true;
    }
    if (!change.after)
        return onr_put_within_quota(work->heap, field, work->ours, key, NULL, work->quota);
    onr_blob *leaf = onr_element_create(work->heap, field, key, NULL);
    if (!leaf) return false;
    if (onr_convert_struct(work->pair->members, ONR_OURS, onr_leaf_value(change.after),
                           onr_leaf_value(leaf)))
        work->faults |= ONR_FAULT_RANGE;
    uint32_t of_missing_members; /* zeros that are out of range, which is no fault */
    onr_capture_element(field, leaf, &of_missing_members);
    onr_restore_element(field, leaf);
    bool is_put = onr_put_within_quota(work->heap, field, work->ours, key, leaf, work->quota);
    onr_blob_release(work->heap, leaf);
    return is_put;
}

bool onr_translate_edits(onr_heap *heap, const onr_field_pair *pair, const onr_blob *before,
                         const onr_blob *after, onr_blob **ours, onr_element_quota *quota,
                         uint32_t *faults) {
    edit_translation work = {heap, pair, ours, quota, 0};
    bool is_done = onr_trie_compare(&(onr_trie_walk){.visit = translate_edit, .context = &work},
                                    before, after);
    *faults |= work.faults;
    return is_done;
}

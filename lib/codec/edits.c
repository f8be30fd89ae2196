/* Writes and reads edits, in the order of their keys.
 *
 *   edits  = (1 gap (0 | 1 member...))... 0       0 removes the key, and 1 sets its element
 *   gap    = golomb(its bits) all but the top one  from the key after the last edit's, or from 0
 *   member = 0 | 1 (lanes | blob)                  each but the key; 0 keeps it, or leaves it zero
 */
#include "codec/edits.h"

#include "codec/absolute.h"
#include "schema/types.h"

enum { GAP_WIDTH_ORDER = 1, GAP_PIECE_BITS = 32 };

static void put_key_gap(onr_writer *writer, uint64_t gap) {
    uint32_t width = onr_bit_length(gap);
    onr_put_golomb(writer, width, GAP_WIDTH_ORDER);
    for (uint32_t at = 0; at + 1 < width; at += GAP_PIECE_BITS) {
        uint32_t count = ONR_MIN(width - 1 - at, GAP_PIECE_BITS);
        onr_put(writer, onr_low_bits(gap >> at, count), count);
    }
}

static uint64_t get_key_gap(onr_reader *reader) {
    uint64_t width = onr_get_golomb(reader, GAP_WIDTH_ORDER);
    if (width > 64) onr_reader_fail(reader);
    if (width == 0 || width > 64) return 0;
    uint64_t gap = (uint64_t)1 << (width - 1);
    for (uint32_t at = 0; at + 1 < width; at += GAP_PIECE_BITS)
        gap |= onr_get(reader, (uint32_t)ONR_MIN(width - 1 - at, GAP_PIECE_BITS)) << at;
    return gap;
}

/* `before` is NULL for a new element. */
static void put_element_member(onr_writer *writer, const onr_field *member, const uint32_t *before,
                               const uint32_t *after) {
    const uint32_t *lanes = after + member->lane_offset;
    uint32_t count = member->lane_count;
    while (count > 0 && lanes[count - 1] == 0) count--;
    bool is_sent = count > 0;
    if (before)
        is_sent = memcmp(before + member->lane_offset, lanes, member->lane_count * sizeof *lanes);
    onr_put(writer, is_sent, 1);
    if (is_sent && member->is_blob) onr_put_blob(writer, member, NULL, lanes, count);
    if (is_sent && !member->is_blob) onr_put_lanes(writer, member, lanes);
}

static void get_element_member(onr_reader *reader, const onr_field *member, uint32_t *element) {
    uint32_t *lanes = element + member->lane_offset;
    if (!onr_get(reader, 1)) return;
    if (member->is_blob) {
        memset(lanes, 0, member->lane_count * sizeof *lanes);
        onr_get_blob(reader, member, NULL, lanes);
    } else {
        onr_get_lanes(reader, member, lanes);
    }
}

typedef struct edit_output {
    onr_writer *writer;
    const onr_field *field;
    uint64_t next_key;
} edit_output;

static bool put_edit(void *context, onr_leaf_change change) {
    edit_output *out = context;
    const onr_field *field = out->field;
    if (!onr_changes_lanes(field, change)) return true;
    onr_put(out->writer, 1, 1);
    put_key_gap(out->writer, change.key - out->next_key);
    out->next_key = change.key + 1;
    onr_put(out->writer, change.after != NULL, 1);
    const uint32_t *before = change.before ? onr_lanes_of_element(field, change.before) : NULL;
    for (uint32_t i = 0; change.after && i < field->members->field_count; i++) {
        if (i == field->key->index) continue;
        put_element_member(out->writer, &field->members->fields[i], before,
                           onr_lanes_of_element(field, change.after));
    }
    return !out->writer->has_failed;
}

void onr_put_edits(onr_writer *writer, const onr_field *field, const onr_blob *base,
                   const onr_blob *version) {
    edit_output out = {.writer = writer, .field = field};
    onr_trie_compare(&(onr_trie_walk){.visit = put_edit, .context = &out}, base, version);
    onr_put(writer, 0, 1);
}

static bool get_edit(onr_reader *reader, const onr_field *field, onr_heap *heap, onr_blob **version,
                     uint64_t key, onr_element_quota *quota) {
    const onr_blob *before = onr_trie_find_to_edit(*version, key);
    if (!onr_get(reader, 1)) {
        if (!before) onr_reader_fail(reader);
        return onr_put_within_quota(heap, field, version, key, NULL, quota);
    }
    onr_blob *leaf = onr_element_create(heap, field, key, NULL);
    if (!leaf) return false;
    uint32_t *lanes = onr_lanes_of_element(field, leaf);
    if (before)
        memcpy(lanes, onr_lanes_of_element(field, before), field->value_lanes * sizeof *lanes);
    onr_set_number(lanes + field->key_lane, field->key_lanes, key);
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        if (i != field->key->index) get_element_member(reader, &field->members->fields[i], lanes);
    }
    onr_restore_element(field, leaf);
    bool is_put = onr_put_within_quota(heap, field, version, key, leaf, quota);
    onr_blob_release(heap, leaf);
    return is_put;
}

bool onr_get_edits(onr_reader *reader, const onr_field *field, onr_heap *heap, onr_blob **version,
                   onr_element_quota *quota) {
    uint64_t last_key = field->key->scale.span, next_key = 0;
    for (bool has_keys_left = true; onr_get(reader, 1);) {
        uint64_t gap = get_key_gap(reader);
        if (!has_keys_left || gap > last_key - next_key) onr_reader_fail(reader);
        if (onr_reader_failed(reader)) return true;
        if (!get_edit(reader, field, heap, version, next_key + gap, quota)) return false;
        has_keys_left = next_key + gap < last_key;
        next_key += gap + 1;
    }
    /* Only now, as additions may come before the removals that make room for them. */
    if (onr_trie_count(*version) > onr_max_elements(field)) onr_reader_fail(reader);
    return true;
}

/* Writes and reads runs of lanes, and a collection's edits. */
#include "replay/runs.h"

enum { RUN_GAP_ORDER = 2, RUN_LENGTH_ORDER = 1, LANE_COUNT_ORDER = 3, WORK_PER_EDIT = 64 };

static uint32_t width_in(onr_shape shape, uint32_t at) {
    return shape.lanes[at < shape.head ? at : shape.head + (at - shape.head) % shape.period].bits;
}

static onr_shape shape_of_field(const onr_field *field) {
    return (onr_shape){field->shape, field->head_lanes, field->element_lanes};
}

void onr_put_runs(onr_writer *writer, onr_shape shape, onr_source before, onr_source after) {
    for (uint32_t at = 0, passed = 0; at < after.count; at++) {
        if (after.lanes[at] == onr_source_lane(before, at)) continue;
        uint32_t end = at + 1;
        while (end < after.count && after.lanes[end] != onr_source_lane(before, end)) end++;
        onr_put_golomb(writer, at - passed + 1, RUN_GAP_ORDER);
        onr_put_golomb(writer, end - at - 1, RUN_LENGTH_ORDER);
        for (; at < end; at++) onr_put(writer, after.lanes[at], width_in(shape, at));
        passed = end;
    }
    onr_put_golomb(writer, 0, RUN_GAP_ORDER);
}

void onr_get_runs(onr_reader *reader, onr_shape shape, uint32_t *lanes, uint32_t count,
                  uint64_t *lane_bits) {
    for (uint64_t at = 0, gap; (gap = onr_get_golomb(reader, RUN_GAP_ORDER)) != 0;) {
        at += gap - 1;
        uint64_t end = at + onr_get_golomb(reader, RUN_LENGTH_ORDER) + 1;
        if (end > count) onr_reader_fail(reader);
        if (onr_reader_failed(reader)) return;
        for (; at < end; at++) {
            uint32_t width = width_in(shape, (uint32_t)at);
            lanes[at] = (uint32_t)onr_get(reader, width);
            if (lane_bits) lane_bits[at] += width;
        }
    }
}

void onr_put_field_lanes(onr_writer *writer, onr_cast *cast, const onr_field *field,
                         onr_source before, onr_source after) {
    cast->work += after.count;
    onr_put_golomb(writer, after.count, LANE_COUNT_ORDER);
    onr_put_runs(writer, shape_of_field(field), before, after);
}

onr_source onr_get_field_lanes(onr_reader *reader, onr_cast *cast, const onr_field *field,
                               onr_source before) {
    uint64_t count = onr_get_golomb(reader, LANE_COUNT_ORDER);
    if (count > field->lane_count) onr_reader_fail(reader);
    if (onr_reader_failed(reader)) count = 0;
    cast->work += count;
    for (uint32_t i = 0; i < count; i++) cast->scratch[i] = onr_source_lane(before, i);
    onr_get_runs(reader, shape_of_field(field), cast->scratch, (uint32_t)count, NULL);
    return onr_source_trimmed((onr_source){cast->scratch, (uint32_t)count});
}

typedef struct edit_writer {
    onr_writer *writer;
    onr_cast *cast;
    const onr_field *field;
    uint64_t least_key;
} edit_writer;

static bool put_element_edit(void *context, onr_leaf_change change) {
    edit_writer *edits = context;
    const onr_field *field = edits->field;
    if (!onr_changes_lanes(field, change)) return true;
    edits->cast->work += WORK_PER_EDIT + field->value_lanes;
    onr_put(edits->writer, 1, 1);
    onr_put_number(edits->writer, change.key - edits->least_key);
    edits->least_key = change.key + 1;
    onr_put(edits->writer, change.after != NULL, 1);
    if (!change.after) return true;
    onr_source after = {onr_lanes_of_element(field, change.after), field->value_lanes};
    onr_source before = {edits->cast->scratch, field->key_lane + field->key_lanes};
    if (change.before) {
        before = (onr_source){onr_lanes_of_element(field, change.before), field->value_lanes};
    } else {
        memset(edits->cast->scratch, 0, field->key_lane * sizeof(uint32_t));
        onr_set_number(edits->cast->scratch + field->key_lane, field->key_lanes, change.key);
    }
    onr_put_runs(edits->writer, shape_of_field(field), before, after);
    return true;
}

void onr_put_element_edits(onr_writer *writer, onr_cast *cast, const onr_field *field,
                           const onr_blob *before, const onr_blob *after) {
    edit_writer edits = {writer, cast, field, 0};
    onr_trie_compare(&(onr_trie_walk){.visit = put_element_edit, .context = &edits}, before, after);
    onr_put(writer, 0, 1);
}

static bool get_set_element(onr_reader *reader, onr_cast *cast, const onr_field *field,
                            onr_blob **elements, uint64_t key) {
    const onr_blob *before = onr_trie_find(*elements, key);
    onr_blob *leaf = onr_element_create(cast->heap, field, key, NULL);
    if (!leaf) return false;
    uint32_t *lanes = onr_lanes_of_element(field, leaf);
    if (before)
        memcpy(lanes, onr_lanes_of_element(field, before), field->value_lanes * sizeof *lanes);
    onr_get_runs(reader, shape_of_field(field), lanes, field->value_lanes, NULL);
    onr_set_number(lanes + field->key_lane, field->key_lanes, key);
    onr_restore_element(field, leaf);
    bool is_put = onr_trie_put(cast->heap, elements, key, leaf);
    onr_blob_release(cast->heap, leaf);
    return is_put;
}

bool onr_get_element_edits(onr_reader *reader, onr_cast *cast, const onr_field *field,
                           onr_blob **elements) {
    uint64_t span = field->key->scale.span;
    for (uint64_t least = 0; onr_get(reader, 1);) {
        uint64_t key = least + onr_get_number(reader);
        if (key < least || key > span) onr_reader_fail(reader);
        cast->work += WORK_PER_EDIT + field->value_lanes;
        if (onr_reader_failed(reader) || cast->work > ONR_MAX_CAST_WORK ||
            onr_trie_count(*elements) > onr_max_elements(field))
            break;
        least = key + 1;
        if (onr_get(reader, 1) ? !get_set_element(reader, cast, field, elements, key)
                               : !onr_trie_put(cast->heap, elements, key, NULL))
            return false;
    }
    return true;
}

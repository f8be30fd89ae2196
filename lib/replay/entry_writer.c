/* Writes entries. */
#include "replay/entries.h"
#include "replay/runs.h"
#include "replay/steps.h"

enum { WRITERS_WORK_PER_ENTRY = 16 };

static void put_entry_head(onr_writer *writer, onr_cast *cast, onr_entry_kind kind,
                           const onr_recorded *recorded) {
    const onr_layout *layout = &recorded->type->state;
    cast->work += WRITERS_WORK_PER_ENTRY + layout->lane_count + layout->field_count;
    /* A reader finds the last entry's slot empty, if this spawn is what fills it again. */
    bool is_refill = kind == ONR_ENTRY_SPAWN && cast->next_slot == recorded->slot + 1;
    uint32_t *likely = is_refill ? NULL : onr_likely_slot(cast);
    bool is_likely = likely && *likely == recorded->slot;
    if (kind == ONR_ENTRY_MOVE) {
        onr_put(writer, is_likely ? 3 : 1, 2); /* the same as below, and quicker */
    } else {
        onr_put_golomb(writer, kind, 0);
        onr_put(writer, is_likely, 1);
    }
    if (!is_likely)
        onr_put_golomb(writer, onr_zigzag((int64_t)recorded->slot - cast->next_slot),
                       ONR_ENTRY_SLOT_ORDER);
    if (likely) *likely = recorded->slot;
    cast->next_slot = recorded->slot + 1;
}

static void put_lead(onr_writer *writer, const onr_recorded *recorded, uint64_t tick) {
    if (recorded->state_tick <= tick) return;
    onr_put_golomb(writer, ONR_ENTRY_LEAD, 0);
    onr_put_golomb(writer, ONR_MIN(recorded->state_tick - tick, ONR_MAX_ENTRY_LEAD),
                   ONR_ENTRY_LEAD_ORDER);
}

static void put_optional_number(onr_writer *writer, uint64_t number) {
    onr_put(writer, number != 0, 1);
    if (number) onr_put_number(writer, number);
}

static void put_recorded_relations(onr_writer *writer, const onr_recorded_relations *relations) {
    put_optional_number(writer, relations->owner);
    put_optional_number(writer, relations->parent);
    if (relations->parent) onr_put(writer, relations->has_own_owner, 1);
}

static onr_source lanes_of_version(const onr_field *field, const onr_blob *blob) {
    if (!blob) blob = field->default_blob;
    return (onr_source){blob->lanes, blob->count};
}

/* `before` is NULL for the defaults. */
static void put_recorded_blobs(onr_writer *writer, onr_cast *cast, const onr_layout *layout,
                               onr_blob *const *before, onr_blob *const *after) {
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!field->is_blob) continue;
        const onr_blob *was = before ? before[field->first] : NULL, *is = after[field->first];
        onr_put(writer, was != is, 1);
        if (was == is) continue;
        if (field->is_collection) {
            onr_put_element_edits(writer, cast, field, was, is);
        } else {
            onr_put_field_lanes(writer, cast, field, lanes_of_version(field, was),
                                lanes_of_version(field, is));
        }
    }
}

static void adopt_blobs(onr_cast *cast, onr_recorded *recorded, onr_blob *const *blobs) {
    const onr_layout *layout = &recorded->type->state;
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->is_blob && recorded->blobs[field->first] != blobs[field->first])
            onr_set_recorded_blob(cast, recorded, field, onr_blob_hold(blobs[field->first]));
    }
}

void onr_adopt_portrait(onr_cast *cast, onr_recorded *recorded, const onr_portrait *portrait) {
    recorded->relations = portrait->relations;
    recorded->state_tick = portrait->tick;
    memcpy(recorded->lanes, portrait->lanes, recorded->type->state.lane_count * sizeof(uint32_t));
    adopt_blobs(cast, recorded, portrait->blobs);
}

void onr_put_spawn_entry(onr_writer *writer, onr_cast *cast, const onr_recorded *recorded,
                         uint64_t tick, bool is_new) {
    const onr_class *type = recorded->type;
    uint32_t count = type->state.lane_count;
    put_lead(writer, recorded, tick);
    put_entry_head(writer, cast, ONR_ENTRY_SPAWN, recorded);
    onr_put_golomb(writer, type->id, ONR_ENTRY_CLASS_ORDER);
    onr_put_number(writer, recorded->handle);
    onr_put_number(writer, tick - recorded->spawn_tick);
    onr_put(writer, is_new, 1);
    put_recorded_relations(writer, &recorded->relations);
    onr_put_runs(writer, onr_inline_shape(&type->state), (onr_source){type->default_lanes, count},
                 (onr_source){recorded->lanes, count});
    put_recorded_blobs(writer, cast, &type->state, NULL, recorded->blobs);
}

void onr_put_change_entry(onr_writer *writer, onr_cast *cast, onr_recorded *recorded,
                          const onr_portrait *portrait, uint64_t tick) {
    const onr_layout *layout = &recorded->type->state;
    const onr_recorded_relations *was = &recorded->relations, *is = &portrait->relations;
    bool has_relations = was->owner != is->owner || was->parent != is->parent ||
                         was->has_own_owner != is->has_own_owner;
    bool is_change = has_relations || recorded->is_away || portrait->has_teleported;
    for (uint32_t i = 0; i < layout->blob_count; i++)
        is_change |= recorded->blobs[i] != portrait->blobs[i];
    recorded->state_tick = portrait->tick;
    if (!is_change &&
        memcmp(recorded->lanes, portrait->lanes, layout->lane_count * sizeof(uint32_t)) == 0)
        return;
    put_lead(writer, recorded, tick);
    if (portrait->follows_rest && !recorded->is_away) {
        put_entry_head(writer, cast, ONR_ENTRY_MOVE, recorded);
        onr_put_steps(writer, cast, recorded, recorded->lanes);
    }
    put_entry_head(writer, cast, is_change ? ONR_ENTRY_CHANGE : ONR_ENTRY_MOVE, recorded);
    if (is_change) {
        onr_put(writer, portrait->has_teleported, 1);
        onr_put(writer, has_relations, 1);
        if (has_relations) put_recorded_relations(writer, is);
    }
    onr_put_steps(writer, cast, recorded, portrait->lanes);
    if (!is_change) return;
    put_recorded_blobs(writer, cast, layout, recorded->blobs, portrait->blobs);
    adopt_blobs(cast, recorded, portrait->blobs);
    recorded->relations = *is;
    recorded->is_away = false;
}

void onr_put_end_entry(onr_writer *writer, onr_cast *cast, const onr_recorded *recorded,
                       onr_recorded_ending ending) {
    put_entry_head(writer, cast, ONR_ENTRY_END, recorded);
    onr_put(writer, ending, ONR_ENTRY_ENDING_BITS);
}

void onr_put_call_entry(onr_writer *writer, onr_cast *cast, const onr_recorded *recorded) {
    put_entry_head(writer, cast, ONR_ENTRY_CALL, recorded);
}

void onr_put_call_body(onr_writer *writer, onr_cast *cast, const onr_rpc *rpc, const void *args) {
    cast->work += rpc->args.struct_size / sizeof(uint32_t);
    onr_put_golomb(writer, rpc->index, 0);
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        const onr_field *field = &rpc->args.fields[i];
        uint32_t count = onr_capture_blob(field, args, NULL, cast->scratch, &(uint32_t){0});
        onr_put_field_lanes(writer, cast, field, (onr_source){0},
                            (onr_source){cast->scratch, count});
    }
}

void onr_put_level_entry(onr_writer *writer, const onr_cast *cast) {
    onr_put_golomb(writer, ONR_ENTRY_LEVEL, 0);
    onr_put_text(writer, cast->level.name);
    onr_put_number(writer, cast->level.first);
    onr_put64(writer, cast->level.keys_hash);
}

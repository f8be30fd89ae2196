/* Decides which fields a snapshot carries. */
#include "commit/describe.h"

static bool same_lanes(const onr_field *field, const uint32_t *a, const uint32_t *b) {
    uint32_t difference = 0;
    for (uint32_t i = field->first; i < field->first + field->lane_count; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

/* The reader may hold any of the entries in between, so a field that changed back counts too. */
static bool has_changed_within(const onr_history *history, const onr_field *field,
                               uint32_t entries) {
    if (entries == history->count) return true;
    for (uint32_t back = 1; back <= entries; back++) {
        if (!same_lanes(field, onr_history_entry(history, 0), onr_history_entry(history, back)))
            return true;
    }
    return false;
}

void onr_find_changed_fields(const onr_replica *replica, uint32_t audience, uint64_t since,
                             onr_field_set fields) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    const onr_history *history = &replica->history;
    uint32_t entries = since == ONR_NEVER ? history->count : onr_history_find(history, since);
    onr_set_clear(fields, layout);
    for (uint32_t i = 0; entries > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!field->is_blob && onr_receives(field, audience, replica->inactive) &&
            has_changed_within(history, field, entries)) {
            onr_set_put(fields, i, true);
        }
    }
}

onr_snapshot onr_describe(const onr_replica *replica, uint32_t audience, uint64_t tick,
                          onr_field_set room) {
    const onr_actor *actor = &replica->subject.actor;
    const onr_history *history = &replica->history;
    if (replica->final_tick) tick = ONR_MIN(tick, replica->final_tick);
    onr_snapshot snapshot = {
        .kind = ONR_ANCHOR,
        .tick = tick,
        .origin = {.type = actor->type, .handle = actor->handle, .spawn_tick = actor->spawn_tick},
        .standing = {.owner = replica->owner,
                     .parent = replica->parent,
                     .inactive = replica->inactive,
                     .audience = audience,
                     .has_own_owner = replica->has_own_owner},
        .ending = ONR_NO_ENDING,
        .fields = room,
        .lanes = onr_history_entry(history, 0),
        .blobs = replica->blobs};
    onr_set_clear(room, &actor->type->state);
    return snapshot;
}

void onr_make_spawn(onr_snapshot *snapshot) {
    const onr_class *type = snapshot->origin.type;
    snapshot->kind = ONR_SPAWN;
    onr_set_clear(snapshot->fields, &type->state);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (!field->is_blob && !same_lanes(field, snapshot->lanes, type->default_lanes) &&
            onr_comes_with_spawn(snapshot, field)) {
            onr_set_put(snapshot->fields, i, true);
        }
    }
}

void onr_add_changed_blobs(onr_snapshot *snapshot, onr_blob *const *held) {
    const onr_layout *layout = &snapshot->origin.type->state;
    snapshot->held_blobs = held;
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!onr_carries_blob(snapshot->kind, field)) continue;
        bool is_sent = snapshot->kind == ONR_SPAWN ? onr_comes_with_spawn(snapshot, field)
                                                   : onr_is_received(snapshot, field);
        onr_set_put(snapshot->fields, i,
                    is_sent && snapshot->blobs[field->first] != held[field->first]);
    }
}

/* A kept snapshot is followed by its fields, the inactive ones, its blobs and then its lanes. */
static size_t kept_size(const onr_layout *layout) {
    return sizeof(onr_snapshot) + 2 * onr_set_bytes(layout) +
           layout->blob_count * sizeof(onr_blob *) + layout->lane_count * sizeof(uint32_t);
}

onr_snapshot *onr_keep_snapshot(onr_heap *heap, const onr_snapshot *snapshot) {
    const onr_layout *layout = &snapshot->origin.type->state;
    onr_snapshot *kept = onr_alloc(heap, kept_size(layout));
    if (!kept) return NULL;
    uint64_t *fields = (uint64_t *)(kept + 1);
    uint64_t *inactive = fields + onr_set_words(layout);
    onr_blob **blobs = (onr_blob **)(inactive + onr_set_words(layout));
    for (uint32_t i = 0; i < layout->blob_count; i++) blobs[i] = onr_blob_hold(snapshot->blobs[i]);
    *kept = *snapshot;
    kept->fields = memcpy(fields, snapshot->fields, onr_set_bytes(layout));
    if (snapshot->standing.inactive)
        kept->standing.inactive =
            memcpy(inactive, snapshot->standing.inactive, onr_set_bytes(layout));
    kept->blobs = blobs;
    kept->lanes =
        memcpy(blobs + layout->blob_count, snapshot->lanes, layout->lane_count * sizeof(uint32_t));
    return kept;
}

onr_snapshot onr_copy_snapshot(const onr_snapshot *kept, onr_field_set room) {
    onr_snapshot copy = *kept;
    copy.fields =
        memcpy(room, kept->fields, onr_set_words(&kept->origin.type->state) * sizeof *room);
    return copy;
}

void onr_free_snapshot(onr_heap *heap, onr_snapshot *snapshot) {
    if (!snapshot) return;
    const onr_layout *layout = &snapshot->origin.type->state;
    for (uint32_t i = 0; i < layout->blob_count; i++) onr_blob_release(heap, snapshot->blobs[i]);
    onr_free(heap, snapshot, kept_size(layout));
}

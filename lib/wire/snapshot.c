/* Writes and reads snapshots and despawns. */
#include "wire/snapshot.h"

#include "actors/level.h"
#include "codec/absolute.h"
#include "codec/edits.h"

enum { SLOT_ORDER = 8, LIFETIME_ORDER = 6, CALL_NUMBER_ORDER = 8, ENDING_BITS = 3 };

uint64_t onr_get_slot(onr_reader *reader) {
    return onr_get_golomb(reader, SLOT_ORDER);
}

/* A final state is older than what was sent just before it, so the distance has a sign. */
static void put_tick(onr_writer *writer, uint64_t tick, uint64_t base_tick) {
    onr_put_golomb(writer, onr_zigzag((int64_t)(base_tick - tick)), 0);
}

uint64_t onr_get_tick(onr_reader *reader, uint64_t base_tick) {
    uint64_t tick = base_tick - (uint64_t)onr_unzigzag(onr_get_golomb(reader, 0));
    if (tick >> ONR_TICK_RANGE_BITS == 0) return tick;
    onr_reader_fail(reader);
    return 0;
}

static uint32_t class_bits(const onrep_schema *schema) {
    return onr_bit_length(schema->class_count - 1);
}

static bool may_leave_place(const onr_origin *origin) {
    return origin->type->motion && origin->handle & ONR_HANDLE_PLACED;
}

static void put_origin(onr_writer *writer, const onrep_schema *schema, const onr_origin *origin,
                       uint64_t tick) {
    onr_put(writer, origin->type->id, class_bits(schema));
    onr_put_handle(writer, origin->handle);
    onr_put_golomb(writer, tick - origin->spawn_tick, LIFETIME_ORDER);
    onr_put(writer, origin->is_new, 1);
    if (origin->type->desc->flags & ONREP_PREDICTED_SPAWN)
        onr_put_golomb(writer, origin->call, CALL_NUMBER_ORDER);
    if (may_leave_place(origin)) onr_put(writer, origin->leaves_place, 1);
}

onr_origin onr_get_origin(onr_reader *reader, const onrep_schema *schema, uint64_t tick) {
    uint64_t class_id = onr_get(reader, class_bits(schema));
    onr_origin origin = {.handle = onr_get_handle(reader)};
    uint64_t lifetime = onr_get_golomb(reader, LIFETIME_ORDER);
    if (class_id >= schema->class_count || lifetime > tick || !origin.handle ||
        origin.handle & (ONR_HANDLE_LOCAL | ONR_HANDLE_PEER)) {
        onr_reader_fail(reader);
        return origin;
    }
    origin.type = &schema->classes[class_id];
    origin.spawn_tick = tick - lifetime;
    origin.is_new = onr_get(reader, 1);
    if (origin.type->desc->flags & ONREP_PREDICTED_SPAWN)
        origin.call = onr_get_golomb(reader, CALL_NUMBER_ORDER);
    origin.leaves_place = may_leave_place(&origin) && onr_get(reader, 1);
    return origin;
}

bool onr_get_teleport(onr_reader *reader, const onr_class *type) {
    return type->motion && onr_get(reader, 1);
}

static bool has_condition(const onr_class *type, uint32_t condition) {
    return type->conditions >> condition & 1;
}

static void put_standing(onr_writer *writer, const onr_class *type, const onr_standing *standing) {
    onr_put_handle(writer, standing->owner);
    onr_put_handle(writer, standing->parent);
    if (standing->parent) onr_put(writer, standing->has_own_owner, 1);
    if (has_condition(type, ONREP_COND_GROUP))
        onr_put(writer, (standing->audience & ONR_AUDIENCE_GROUP) != 0, 1);
    if (!has_condition(type, ONREP_COND_CUSTOM)) return;
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        if (type->state.fields[i].desc->condition == ONREP_COND_CUSTOM)
            onr_put(writer, onr_is_off(standing->inactive, &type->state.fields[i]), 1);
    }
}

onr_standing onr_get_standing(onr_reader *reader, const onr_class *type, onrep_peer receiver,
                              onr_field_set room) {
    onr_standing standing = {.owner = onr_get_handle(reader)};
    standing.parent = onr_get_handle(reader);
    standing.has_own_owner = standing.parent && onr_get(reader, 1);
    if (standing.owner && standing.owner == receiver) standing.audience = ONR_AUDIENCE_OWNER;
    if (has_condition(type, ONREP_COND_GROUP) && onr_get(reader, 1))
        standing.audience |= ONR_AUDIENCE_GROUP;
    if (!has_condition(type, ONREP_COND_CUSTOM)) return standing;
    memset(room, 0, sizeof(onr_field_set));
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        if (type->state.fields[i].desc->condition == ONREP_COND_CUSTOM)
            onr_set_put(room, i, onr_get(reader, 1));
    }
    if (onr_set_has_any(room, &type->state)) standing.inactive = room;
    return standing;
}

uint64_t onr_get_receipt_count(onr_reader *reader) {
    return onr_get_golomb(reader, 0);
}

void onr_put_absolute(onr_writer *writer, const onr_class *type, const uint64_t *fields,
                      const uint32_t *lanes, uint32_t *field_bits) {
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (field->is_blob) continue;
        size_t start = writer->bits;
        onr_put(writer, onr_set_has(fields, i), 1);
        if (!onr_set_has(fields, i)) continue;
        onr_put_lanes(writer, field, lanes + field->first);
        if (field_bits) field_bits[i] = (uint32_t)(writer->bits - start);
    }
}

void onr_get_absolute(onr_reader *reader, const onr_class *type, uint32_t *lanes) {
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (!field->is_blob && onr_get(reader, 1))
            onr_get_lanes(reader, field, lanes + field->first);
    }
}

static void put_version(onr_writer *writer, const onr_class *type, const onr_field *field,
                        const onr_blob *held, const onr_blob *version) {
    if (field->is_collection) {
        onr_put_edits(writer, field, held, version);
        return;
    }
    version = onr_blob_or_default(type, field, version);
    onr_put_blob(writer, field, onr_blob_or_default(type, field, held), version->lanes,
                 version->count);
}

static void put_blobs(onr_writer *writer, const onr_snapshot *snapshot, uint32_t *field_bits) {
    const onr_class *type = snapshot->origin.type;
    for (uint32_t i = 0; type->state.blob_count > 0 && i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (!onr_carries_blob(snapshot->kind, field)) continue;
        size_t start = writer->bits;
        onr_put(writer, onr_set_has(snapshot->fields, i), 1);
        if (!onr_set_has(snapshot->fields, i)) continue;
        put_version(writer, type, field, snapshot->held_blobs[field->first],
                    snapshot->blobs[field->first]);
        if (field_bits) field_bits[i] = (uint32_t)(writer->bits - start);
    }
}

bool onr_get_blobs(onr_reader *reader, onr_kind kind, const onr_class *type, onr_blob **blobs,
                   onr_heap *heap, uint32_t *scratch, onr_element_quota *quota) {
    for (uint32_t i = 0; type->state.blob_count > 0 && i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (!onr_carries_blob(kind, field) || !onr_get(reader, 1)) continue;
        onr_blob **held = &blobs[field->first];
        if (field->is_collection) {
            if (!onr_get_edits(reader, field, heap, held, quota)) return false;
            continue;
        }
        uint32_t count =
            onr_get_blob(reader, field, onr_blob_or_default(type, field, *held), scratch);
        if (onr_reader_failed(reader)) return true;
        onr_blob *blob = onr_blob_create(heap, scratch, count);
        if (!blob) return false;
        onr_blob_release(heap, *held);
        *held = blob;
    }
    return true;
}

void onr_put_despawn(onr_writer *writer, uint32_t slot, onr_ending ending) {
    onr_put_kind(writer, ONR_DESPAWN);
    onr_put_golomb(writer, slot, SLOT_ORDER);
    onr_put(writer, ending, ENDING_BITS);
}

onr_ending onr_get_ending(onr_reader *reader) {
    uint64_t ending = onr_get(reader, ENDING_BITS);
    if (ending < ONR_NO_ENDING) return (onr_ending)ending;
    onr_reader_fail(reader);
    return ONR_NO_ENDING;
}

static void put_optional_ending(onr_writer *writer, onr_ending ending) {
    onr_put(writer, ending != ONR_NO_ENDING, 1);
    if (ending != ONR_NO_ENDING) onr_put(writer, ending, ENDING_BITS);
}

onr_ending onr_get_optional_ending(onr_reader *reader) {
    return onr_get(reader, 1) ? onr_get_ending(reader) : ONR_NO_ENDING;
}

void onr_put_snapshot(onr_writer *writer, const onrep_schema *schema, const onr_snapshot *snapshot,
                      uint64_t base_tick, uint32_t *field_bits) {
    const onr_class *type = snapshot->origin.type;
    onr_kind kind = snapshot->kind;
    onr_put_kind(writer, kind);
    onr_put_golomb(writer, snapshot->slot, SLOT_ORDER);
    if (kind == ONR_STREAMED) {
        onr_put_golomb(writer, snapshot->receipts, 0);
        put_blobs(writer, snapshot, field_bits);
        return;
    }
    put_tick(writer, snapshot->tick, base_tick);
    if (kind == ONR_SPAWN) put_origin(writer, schema, &snapshot->origin, snapshot->tick);
    if (kind == ONR_ANCHOR && type->motion) onr_put(writer, snapshot->has_teleported, 1);
    if (kind != ONR_REFRESH) put_standing(writer, type, &snapshot->standing);
    onr_put_absolute(writer, type, snapshot->fields, snapshot->lanes, field_bits);
    put_blobs(writer, snapshot, field_bits);
    if (kind == ONR_REFRESH) put_optional_ending(writer, snapshot->ending);
}

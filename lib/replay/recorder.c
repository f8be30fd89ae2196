/* Puts deltas, keyframes and markers together, and hands them out. */
#include "replay/recorder.h"

#include <xxhash.h>

#include "actors/events.h"
#include "replay/parts.h"

/* A seek reads a keyframe and the deltas since, and keyframes take their share of the file. No
 * interval in ticks suits both a busy world and a large, quiet one. */
enum { DELTA_BYTES_PER_KEYFRAME_BYTE = 12, LEAST_KEYFRAME_BYTES = 256 };

static size_t portrait_lanes_size(const onr_recorder *recorder) {
    return recorder->cast.schema->max_lanes * sizeof(uint32_t);
}

static bool add_waiting_part(onr_recorder *recorder, onr_part_type type, uint64_t tick) {
    static const uint32_t kinds[] = {ONREP_PART_KEYFRAME, ONREP_PART_KEYFRAME, ONREP_PART_MARKER,
                                     ONREP_PART_DELTA};
    size_t before = onr_writer_size(&recorder->out);
    if (!ONR_QUEUE_RESERVE(recorder->work->heap, &recorder->waiting, recorder->waiting.count + 1) ||
        !onr_append_part(&recorder->out, &recorder->body, type, tick))
        return false;
    onr_waiting_part part = {tick, kinds[type],
                             (uint32_t)(onr_writer_size(&recorder->out) - before)};
    return ONR_ENQUEUE(recorder->work->heap, &recorder->waiting, part);
}

onr_recorder *onr_create_recorder(onr_workspace *work, onr_file_header *header) {
    const onr_registry *registry = work->registry;
    onr_heap *heap = work->heap;
    onr_recorder *recorder = onr_alloc_zeroed(heap, sizeof *recorder);
    if (!recorder) return NULL;
    recorder->work = work;
    recorder->peer = header->peer;
    recorder->by_handle.secret = registry->foreign.secret;
    recorder->body.heap = recorder->out.heap = recorder->call_bodies.heap = heap;
    bool is_open = onr_open_cast(&recorder->cast, heap, registry->schema);
    recorder->lanes = onr_alloc(heap, portrait_lanes_size(recorder));
    recorder->blobs = onr_alloc(heap, ONREP_MAX_CLASS_FIELDS * sizeof(onr_blob *));
    if (registry->level) memcpy(header->level, registry->level->name, sizeof header->level);
    onr_put_file_header(&recorder->out, header, registry->schema);
    onr_waiting_part part = {header->tick, ONREP_PART_HEADER,
                             (uint32_t)onr_writer_size(&recorder->out)};
    if (is_open && recorder->lanes && recorder->blobs && !recorder->out.has_failed &&
        ONR_ENQUEUE(heap, &recorder->waiting, part))
        return recorder;
    onr_destroy_recorder(recorder);
    return NULL;
}

void onr_destroy_recorder(onr_recorder *recorder) {
    onr_heap *heap = recorder->work->heap;
    onr_free(heap, recorder->lanes, portrait_lanes_size(recorder));
    onr_free(heap, recorder->blobs, ONREP_MAX_CLASS_FIELDS * sizeof(onr_blob *));
    onr_close_cast(&recorder->cast);
    onr_map_release(heap, &recorder->by_handle);
    onr_writer_release(&recorder->body);
    onr_writer_release(&recorder->out);
    onr_writer_release(&recorder->call_bodies);
    ONR_RELEASE(heap, &recorder->spare_slots);
    ONR_RELEASE(heap, &recorder->waiting);
    ONR_RELEASE(heap, &recorder->calls);
    ONR_RELEASE(heap, &recorder->sighted);
    onr_free(heap, recorder, sizeof *recorder);
}

/* Its keyframe is empty, so that the first delta can tell what is new and what is called. */
static void restart_recording(onr_recorder *recorder, uint64_t tick) {
    onr_clear_cast(&recorder->cast);
    onr_map_release(recorder->work->heap, &recorder->by_handle);
    recorder->spare_slots.count = recorder->sighted.count = 0;
    recorder->level_hash = recorder->shown_first = 0;
    recorder->tick = recorder->keyframe_tick = tick;
    recorder->keyframe_bytes = recorder->bytes_since = recorder->cast.work = 0;
    onr_begin_part(&recorder->body, ONR_PART_RESTART, tick, 0);
    recorder->has_failed = !add_waiting_part(recorder, ONR_PART_RESTART, tick);
}

bool onr_begin_delta(onr_recorder *recorder, uint64_t tick) {
    bool is_first = !recorder->is_started;
    if (is_first) restart_recording(recorder, tick);
    onr_begin_part(&recorder->body, ONR_PART_DELTA, tick, recorder->tick);
    recorder->tick = tick;
    recorder->cast.next_slot = 0;
    recorder->is_in_delta = recorder->is_started = true;
    return is_first;
}

static bool add_keyframe(onr_recorder *recorder) {
    onr_cast *cast = &recorder->cast;
    onr_writer *body = &recorder->body;
    onr_begin_part(body, ONR_PART_KEYFRAME, recorder->tick, 0);
    onr_forget_steps(cast);
    if (cast->level.first) onr_put_level_entry(body, cast);
    for (uint32_t slot = 0; slot < cast->slots.count; slot++) {
        const onr_recorded *recorded = cast->slots.items[slot];
        if (!recorded) continue;
        onr_put_spawn_entry(body, cast, recorded, recorder->tick, false);
        if (recorded->is_away) onr_put_end_entry(body, cast, recorded, ONR_RECORDED_KEPT);
    }
    onr_forget_steps(cast);
    recorder->keyframe_tick = recorder->tick;
    recorder->keyframe_bytes = onr_writer_size(body);
    recorder->bytes_since = cast->work = 0;
    return add_waiting_part(recorder, ONR_PART_KEYFRAME, recorder->tick);
}

static bool needs_keyframe(const onr_recorder *recorder) {
    uint64_t bytes = ONR_MAX(recorder->keyframe_bytes, LEAST_KEYFRAME_BYTES);
    return recorder->bytes_since >= DELTA_BYTES_PER_KEYFRAME_BYTE * bytes ||
           recorder->cast.work > ONR_AMPLE_CAST_WORK ||
           (recorder->keyframe_ticks > 0 &&
            (double)(recorder->tick - recorder->keyframe_tick) >= recorder->keyframe_ticks);
}

static void give_up_delta(onr_recorder *recorder) {
    onr_registry *registry = recorder->work->registry;
    recorder->is_started = recorder->has_failed = false;
    if (recorder->has_warned) return;
    recorder->has_warned = true;
    onr_warn(registry, onr_make_event(registry, ONREP_EVENT_WARNING, NULL), ONREP_ERROR_MEMORY,
             "recording %u skips ticks from %llu on: memory ran out, or 1 GiB of its parts wait "
             "to be taken",
             recorder->number, (unsigned long long)recorder->tick);
}

void onr_end_delta(onr_recorder *recorder) {
    if (!recorder->is_in_delta) return;
    recorder->is_in_delta = false;
    if (recorder->has_failed || !add_waiting_part(recorder, ONR_PART_DELTA, recorder->tick)) {
        give_up_delta(recorder);
        return;
    }
    recorder->has_warned = false;
    if (recorder->keyframe_bytes == 0) recorder->keyframe_bytes = onr_writer_size(&recorder->body);
    recorder->bytes_since += ONR_QUEUE_AT(&recorder->waiting, recorder->waiting.count - 1).size;
    if (needs_keyframe(recorder) && !add_keyframe(recorder)) give_up_delta(recorder);
}

uint64_t onr_hash_level_keys(const onr_level *level) {
    uint64_t hash = 0;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        uint8_t key[8];
        onr_store64(key, level->placements[rank].key);
        hash = XXH3_64bits_withSeed(key, sizeof key, hash);
    }
    return hash;
}

void onr_record_level(onr_recorder *recorder, const onr_level *level) {
    onr_recorded_level *own = &recorder->cast.level;
    if (level ? level->first == own->first && level->hash == recorder->level_hash : !own->first)
        return;
    *own = (onr_recorded_level){0};
    if (level) {
        own->first = level->first;
        own->keys_hash = onr_hash_level_keys(level);
        memcpy(own->name, level->name, sizeof own->name);
        recorder->level_hash = level->hash;
    }
    onr_put_level_entry(&recorder->body, &recorder->cast);
}

onr_recorded *onr_record_spawn(onr_recorder *recorder, const onr_actor *actor,
                               const onr_portrait *portrait, uint64_t age, bool is_new) {
    onr_cast *cast = &recorder->cast;
    uint32_t slot = recorder->spare_slots.count
                        ? recorder->spare_slots.items[--recorder->spare_slots.count]
                        : cast->slots.count;
    onr_recorded *recorded = onr_add_recorded(cast, slot, actor->type);
    if (!recorded || !onr_map_put(cast->heap, &recorder->by_handle, actor->handle, recorded)) {
        recorder->has_failed = true;
        return NULL;
    }
    recorded->handle = actor->handle;
    recorded->spawn_tick = recorder->tick - ONR_MIN(age, recorder->tick);
    onr_adopt_portrait(cast, recorded, portrait);
    onr_put_spawn_entry(&recorder->body, cast, recorded, recorder->tick, is_new);
    return recorded;
}

void onr_record_end(onr_recorder *recorder, onr_recorded *recorded, onr_recorded_ending ending) {
    if (ending == ONR_RECORDED_KEPT && recorded->is_away) return;
    onr_put_end_entry(&recorder->body, &recorder->cast, recorded, ending);
    recorded->is_away = true;
    if (ending == ONR_RECORDED_KEPT) return;
    recorder->has_failed |= !ONR_PUSH(recorder->work->heap, &recorder->spare_slots, recorded->slot);
    onr_map_remove(&recorder->by_handle, recorded->handle);
    onr_remove_recorded(&recorder->cast, recorded);
}

onr_portrait onr_copy_portrait(onr_recorder *recorder, const onr_class *type,
                               const onr_portrait *portrait) {
    onr_portrait copy = *portrait;
    copy.lanes =
        memcpy(recorder->lanes, portrait->lanes, type->state.lane_count * sizeof(uint32_t));
    copy.blobs = recorder->blobs;
    for (uint32_t i = 0; i < type->state.blob_count; i++)
        recorder->blobs[i] = portrait->blobs ? portrait->blobs[i] : NULL;
    return copy;
}

void onr_repaint_field(onr_recorder *recorder, const onr_class *type, const onr_field *field,
                       const onr_portrait *from) {
    if (field->is_blob) {
        recorder->blobs[field->first] = from ? from->blobs[field->first] : NULL;
    } else {
        memcpy(recorder->lanes + field->first,
               (from ? from->lanes : type->default_lanes) + field->first,
               field->lane_count * sizeof(uint32_t));
    }
}

bool onr_record_marker(onr_recorder *recorder, uint64_t tick, const char *text) {
    onr_begin_part(&recorder->body, ONR_PART_MARKER, tick, 0);
    onr_put_text(&recorder->body, text);
    return add_waiting_part(recorder, ONR_PART_MARKER, tick);
}

/* A game that always leaves some parts waiting must not make the buffer grow for ever. */
static void drop_taken_bytes(onr_recorder *recorder) {
    onr_writer *out = &recorder->out;
    size_t left = onr_writer_size(out) - recorder->taken_bytes;
    if (recorder->taken_bytes <= left) return;
    memmove(out->bytes, out->bytes + recorder->taken_bytes, left);
    onr_writer_rewind(out, left * 8);
    recorder->taken_bytes = 0;
}

const onrep_part *onr_take_part(onr_recorder *recorder) {
    drop_taken_bytes(recorder);
    if (recorder->waiting.count == 0) return NULL;
    onr_waiting_part part = ONR_QUEUE_AT(&recorder->waiting, 0);
    ONR_DEQUEUE(&recorder->waiting, 1);
    recorder->given = (onrep_part){.size = sizeof(onrep_part),
                                   .kind = part.kind,
                                   .tick = part.tick,
                                   .data = recorder->out.bytes + recorder->taken_bytes,
                                   .data_size = part.size};
    recorder->taken_bytes += part.size;
    return &recorder->given;
}

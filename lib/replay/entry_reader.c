/* Reads entries, which may come from anyone. */
#include "actors/level.h"
#include "replay/entries.h"
#include "replay/runs.h"
#include "replay/steps.h"

enum { READERS_WORK_PER_ENTRY = 16 };

bool onr_open_entry_reader(onr_entry_reader *reader, onr_heap *heap, const onrep_schema *schema,
                           uint32_t max_actors) {
    *reader = (onr_entry_reader){.max_actors = max_actors};
    bool is_open = onr_open_cast(&reader->cast, heap, schema);
    reader->args = onr_alloc_zeroed(heap, schema->max_args_size);
    return is_open && reader->args;
}

void onr_close_entry_reader(onr_entry_reader *reader) {
    if (!reader->cast.heap) return;
    onr_free(reader->cast.heap, reader->args, reader->cast.schema->max_args_size);
    onr_close_cast(&reader->cast);
}

void onr_begin_entries(onr_entry_reader *reader, onr_reader part, uint64_t tick) {
    reader->part = part;
    reader->tick = tick;
    reader->cast.next_slot = 0;
}

static void fail_for_memory(onr_entry_reader *reader) {
    onr_fail(&reader->error, ONREP_ERROR_MEMORY, "memory ran out for playback");
}

static bool is_within_limits(onr_entry_reader *reader) {
    const onr_cast *cast = &reader->cast;
    if (reader->error.code != ONREP_OK) return false;
    if (cast->bytes <= ONR_MAX_CAST_BYTES && cast->work <= ONR_MAX_CAST_WORK) return true;
    onr_fail(&reader->error, ONREP_ERROR_LIMIT, "the recording asks for %s at tick %llu",
             cast->bytes > ONR_MAX_CAST_BYTES ? "over 1 GiB of state" : "too much work at once",
             (unsigned long long)reader->tick);
    return false;
}

static uint64_t get_optional_handle(onr_reader *part) {
    return onr_get(part, 1) ? onr_get_at_most(part, ONR_HANDLE_LOCAL - 1) : 0;
}

static onr_recorded_relations get_recorded_relations(onr_reader *part) {
    onr_recorded_relations relations = {.owner = get_optional_handle(part)};
    relations.parent = get_optional_handle(part);
    relations.has_own_owner = relations.parent && onr_get(part, 1);
    return relations;
}

static void get_recorded_blob(onr_entry_reader *reader, onr_recorded *recorded,
                              const onr_field *field) {
    onr_cast *cast = &reader->cast;
    onr_blob *blob = recorded->blobs[field->first];
    if (field->is_collection) {
        onr_blob_hold(blob);
        if (!onr_get_element_edits(&reader->part, cast, field, &blob)) fail_for_memory(reader);
        if (onr_trie_count(blob) > onr_max_elements(field)) onr_reader_fail(&reader->part);
    } else {
        const onr_blob *before = blob ? blob : field->default_blob;
        onr_source after = onr_get_field_lanes(&reader->part, cast, field,
                                               (onr_source){before->lanes, before->count});
        blob = onr_blob_create(cast->heap, after.lanes, after.count);
        if (!blob) fail_for_memory(reader);
    }
    onr_set_recorded_blob(cast, recorded, field, blob);
}

static void get_recorded_blobs(onr_entry_reader *reader, onr_recorded *recorded) {
    const onr_layout *layout = &recorded->type->state;
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        size_t start = reader->part.bits;
        if (!layout->fields[i].is_blob || !onr_get(&reader->part, 1)) continue;
        get_recorded_blob(reader, recorded, &layout->fields[i]);
        if (!is_within_limits(reader)) return;
        if (reader->tally.fields)
            reader->tally.fields[recorded->type->first_field + i] += reader->part.bits - start;
    }
}

static uint64_t *lane_tally(const onr_entry_reader *reader, const onr_class *type) {
    return reader->tally.lanes ? reader->tally.lanes + reader->cast.first_costs[type->id] : NULL;
}

/* While actors come and go, a tick needs more slots than either end of it has actors. */
static void get_spawn_entry(onr_entry_reader *reader, onr_entry *entry) {
    onr_reader *part = &reader->part;
    uint64_t id = onr_get_golomb(part, ONR_ENTRY_CLASS_ORDER);
    onrep_actor handle = onr_get_at_most(part, ONR_HANDLE_LOCAL - 1);
    if (id >= reader->cast.schema->class_count || !handle) onr_reader_fail(part);
    if (onr_reader_failed(part)) return;
    if (entry->slot / 2 > reader->max_actors) {
        onr_fail(&reader->error, ONREP_ERROR_LIMIT,
                 "the recording has more actors than the world's max_actors of %u",
                 reader->max_actors);
        return;
    }
    const onr_class *type = entry->type = &reader->cast.schema->classes[id];
    onr_recorded *recorded = entry->recorded = onr_add_recorded(&reader->cast, entry->slot, type);
    if (!recorded) {
        fail_for_memory(reader);
        return;
    }
    recorded->handle = handle;
    recorded->spawn_tick = reader->tick - onr_get_at_most(part, reader->tick);
    entry->is_new = onr_get(part, 1);
    recorded->relations = get_recorded_relations(part);
    onr_get_runs(part, onr_inline_shape(&type->state), recorded->lanes, type->state.lane_count,
                 lane_tally(reader, type));
    get_recorded_blobs(reader, recorded);
}

static void get_move_entry(onr_entry_reader *reader, onr_entry *entry) {
    if (entry->recorded->is_away) onr_reader_fail(&reader->part);
    onr_get_steps(&reader->part, &reader->cast, entry->recorded, lane_tally(reader, entry->type));
}

static void get_change_entry(onr_entry_reader *reader, onr_entry *entry) {
    entry->recorded->is_away = false;
    entry->has_teleported = onr_get(&reader->part, 1);
    if (onr_get(&reader->part, 1))
        entry->recorded->relations = get_recorded_relations(&reader->part);
    get_move_entry(reader, entry);
    get_recorded_blobs(reader, entry->recorded);
}

static void get_end_entry(onr_entry_reader *reader, onr_entry *entry) {
    entry->ending = (onr_recorded_ending)onr_get(&reader->part, ONR_ENTRY_ENDING_BITS);
    entry->recorded->is_away = true;
    if (entry->ending == ONR_RECORDED_KEPT) return;
    onr_remove_recorded(&reader->cast, entry->recorded);
    entry->recorded = NULL;
}

static void get_call_entry(onr_entry_reader *reader, onr_entry *entry) {
    onr_reader *part = &reader->part;
    uint64_t index = onr_get_golomb(part, 0);
    if (index >= entry->type->desc->rpc_count ||
        entry->type->rpcs[index].desc->kind == ONREP_RPC_SERVER) {
        onr_reader_fail(part);
        return;
    }
    entry->rpc = &entry->type->rpcs[index];
    const onr_layout *args = &entry->rpc->args;
    reader->cast.work += args->struct_size / sizeof(uint32_t);
    memset(reader->args, 0, args->struct_size);
    for (uint32_t i = 0; i < args->field_count && !onr_reader_failed(part); i++) {
        onr_source lanes =
            onr_get_field_lanes(part, &reader->cast, &args->fields[i], (onr_source){0});
        if (onr_restore(&args->fields[i], lanes.lanes, lanes.count, reader->args))
            onr_reader_fail(part);
    }
}

static void get_level_entry(onr_entry_reader *reader) {
    onr_recorded_level *level = &reader->cast.level;
    onr_get_text(&reader->part, level->name, sizeof level->name);
    level->first = onr_get_at_most(&reader->part, ONR_HANDLE_PLACED + ONR_HANDLE_PLACED / 2);
    level->keys_hash = onr_get64(&reader->part);
    if (level->name[0] ? level->first < ONR_HANDLE_PLACED : level->first != 0)
        onr_reader_fail(&reader->part);
}

static void get_actors_entry(onr_entry_reader *reader, onr_entry *entry) {
    static void (*const readers[])(onr_entry_reader *, onr_entry *) = {
        get_move_entry, get_change_entry, get_spawn_entry, get_end_entry, get_call_entry};
    onr_cast *cast = &reader->cast;
    uint32_t *likely = onr_likely_slot(cast);
    int64_t slot = likely ? (int64_t)*likely : -1;
    if (!onr_get(&reader->part, 1))
        slot = cast->next_slot + onr_unzigzag(onr_get_golomb(&reader->part, ONR_ENTRY_SLOT_ORDER));
    entry->slot = (uint32_t)slot;
    entry->recorded = onr_recorded_at(cast, entry->slot);
    if (slot != entry->slot || !entry->recorded != (entry->kind == ONR_ENTRY_SPAWN)) {
        onr_reader_fail(&reader->part);
        return;
    }
    if (likely) *likely = entry->slot;
    cast->next_slot = entry->slot + 1;
    entry->type = entry->recorded ? entry->recorded->type : NULL;
    readers[entry->kind](reader, entry);
    if (entry->type) cast->work += entry->type->state.lane_count + entry->type->state.field_count;
}

bool onr_next_entry(onr_entry_reader *reader, onr_entry *entry) {
    onr_reader *part = &reader->part;
    if (reader->error.code != ONREP_OK) return false;
    if (onr_reader_bits_left(part) < 8 && onr_peek(part) == 0) return false;
    uint64_t kind = onr_get_golomb(part, 0), lead = 0;
    if (kind == ONR_ENTRY_LEAD) {
        lead = onr_get_golomb(part, ONR_ENTRY_LEAD_ORDER);
        kind = onr_get_golomb(part, 0);
        if (lead > ONR_MAX_ENTRY_LEAD || kind > ONR_ENTRY_SPAWN) onr_reader_fail(part);
    }
    reader->cast.work += READERS_WORK_PER_ENTRY;
    if (kind >= ONR_ENTRY_LEAD) onr_reader_fail(part);
    *entry = (onr_entry){.kind = (onr_entry_kind)(kind % ONR_ENTRY_LEAD)};
    if (entry->kind == ONR_ENTRY_LEVEL) {
        get_level_entry(reader);
    } else {
        get_actors_entry(reader, entry);
    }
    if (entry->recorded && kind <= ONR_ENTRY_SPAWN)
        entry->recorded->state_tick = ONR_MAX(entry->recorded->state_tick, reader->tick + lead);
    if (!is_within_limits(reader)) return false;
    if (!onr_reader_failed(part)) return true;
    onr_fail(&reader->error, ONREP_ERROR_FILE, "the recording is malformed at tick %llu",
             (unsigned long long)reader->tick);
    return false;
}

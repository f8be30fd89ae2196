/* Checks, copies and hashes a level. */
#include "actors/level.h"

#include <stdlib.h>
#include <xxhash.h>

#include "actors/lifetime.h"
#include "base/bits.h"
#include "base/text.h"

enum { VALUE_ALIGNMENT = 16 };

typedef struct loader {
    onr_registry *registry;
    onr_level *level;
    uint32_t *scratch;
    onrep_error *error;
} loader;

static bool run_out_of_memory(const loader *load) {
    onr_fail(load->error, ONREP_ERROR_MEMORY, "onrep_load_level: out of memory");
    return false;
}

static bool refuse_key(const loader *load, uint64_t key, const char *why) {
    onr_fail(load->error, ONREP_ERROR_ARGUMENT, "level \"%s\", key %llu: %s", load->level->name,
             (unsigned long long)key, why);
    return false;
}

static bool check_desc(const onr_registry *registry, const onrep_level_desc *desc,
                       onrep_error *error) {
    size_t length = desc->name ? strlen(desc->name) : 0;
    if (length == 0 || length > ONREP_MAX_LEVEL_NAME_BYTES ||
        onr_utf8_prefix(desc->name, length) != length) {
        onr_fail(error, ONREP_ERROR_ARGUMENT,
                 "onrep_level_desc: name must be 1 to %d bytes of UTF-8",
                 ONREP_MAX_LEVEL_NAME_BYTES);
    } else if (desc->placement_count > 0 && !desc->placements) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "level \"%s\": placements is NULL", desc->name);
    } else if (desc->placement_count > ONR_MIN(registry->max_actors, ONREP_MAX_PLACEMENTS)) {
        onr_fail(error, ONREP_ERROR_LIMIT,
                 "level \"%s\": %u placements are over max_actors (%u) or ONREP_MAX_PLACEMENTS",
                 desc->name, desc->placement_count, registry->max_actors);
    } else {
        return true;
    }
    return false;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = ((const onr_placement *)a)->key;
    uint64_t second = ((const onr_placement *)b)->key;
    return (first > second) - (first < second);
}

/* Their states are still the caller's. */
static bool read_placements(const loader *load, const onrep_level_desc *desc) {
    const onrep_schema *schema = load->registry->schema;
    onr_level *level = load->level;
    for (uint32_t i = 0; i < level->count; i++) {
        const uint8_t *at = (const uint8_t *)desc->placements + (size_t)i * desc->placements->size;
        onrep_placement_desc own;
        if (memcmp(at, &desc->placements->size, sizeof own.size) != 0) {
            onr_fail(load->error, ONREP_ERROR_ARGUMENT,
                     "level \"%s\": the size of placement %u is not the first one's", level->name,
                     i);
            return false;
        }
        if (ONR_READ_DESC(onrep_placement_desc, &own, at, load->error) != ONREP_OK) return false;
        if (own.class_id >= schema->class_count)
            return refuse_key(load, own.key, "its class_id is not of the schema");
        const onr_class *type = &schema->classes[own.class_id];
        level->placements[i] =
            (onr_placement){.key = own.key,
                            .type = type,
                            .user = own.user,
                            .has_own_state = own.state != NULL,
                            .state = own.state ? own.state : type->desc->defaults};
    }
    qsort(level->placements, level->count, sizeof(onr_placement), compare_keys);
    for (uint32_t rank = 1; rank < level->count; rank++) {
        if (level->placements[rank].key == level->placements[rank - 1].key)
            return refuse_key(load, level->placements[rank].key, "two placements have this key");
    }
    return true;
}

static size_t padded_size(size_t size) {
    return (size + VALUE_ALIGNMENT - 1) / VALUE_ALIGNMENT * VALUE_ALIGNMENT;
}

/* A placement's values are its state, its blobs and its lanes. */
static size_t values_size(const onr_layout *layout) {
    return padded_size(layout->struct_size) + padded_size(layout->blob_count * sizeof(onr_blob *) +
                                                          layout->lane_count * sizeof(uint32_t));
}

static uint64_t note_placed_reference(void *context, uint32_t type, uint64_t handle) {
    (void)type;
    *(bool *)context = true;
    return handle;
}

static bool capture_placed_blob(const loader *load, onr_placement *placement,
                                const onr_field *field) {
    const onr_blob *standard = onr_blob_or_default(placement->type, field, NULL);
    uint32_t faults = 0; /* the server warns of them when it captures the actor */
    uint32_t count = onr_capture_blob(field, placement->state, standard, load->scratch, &faults);
    if (onr_blob_equals(standard, load->scratch, count)) return true;
    placement->blobs[field->first] = onr_blob_create(load->registry->heap, load->scratch, count);
    return placement->blobs[field->first] || run_out_of_memory(load);
}

static bool keep_values(const loader *load, onr_placement *placement, uint8_t *values) {
    const onr_layout *layout = &placement->type->state;
    placement->state = memcpy(values, placement->state, layout->struct_size);
    placement->blobs = (onr_blob **)(values + padded_size(layout->struct_size));
    placement->lanes = (uint32_t *)(placement->blobs + layout->blob_count);
    for (uint32_t i = 0; i < layout->lane_count; i++)
        placement->lanes[i] = placement->type->default_lanes[i];
    onr_capture_inline(layout, values, placement->lanes);
    bool refers = false;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->has_references)
            onr_visit_references(field, values, note_placed_reference, &refers);
        if (field->is_blob && !capture_placed_blob(load, placement, field)) return false;
    }
    return !refers ||
           refuse_key(load, placement->key,
                      "its state holds a reference; set that after the level has loaded");
}

static bool keep_all_values(const loader *load) {
    onr_level *level = load->level;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        size_t size = values_size(&level->placements[rank].type->state);
        if (size > SIZE_MAX / 2 - level->values_size) return run_out_of_memory(load);
        level->values_size += size;
    }
    level->values = onr_alloc_zeroed(load->registry->heap, level->values_size);
    if (!level->values) return run_out_of_memory(load);
    uint8_t *values = level->values;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        if (!keep_values(load, &level->placements[rank], values)) return false;
        values += values_size(&level->placements[rank].type->state);
    }
    return true;
}

static void put_placed_lanes(onr_writer *form, const uint32_t *lanes, uint32_t count) {
    onr_put(form, count, 32);
    for (uint32_t i = 0; i < count; i++) onr_put(form, lanes[i], 32);
}

static void put_placement(onr_writer *form, const onr_placement *placement) {
    const onr_class *type = placement->type;
    onr_put64(form, placement->key);
    onr_put(form, type->id, 32);
    put_placed_lanes(form, placement->lanes, type->state.lane_count);
    for (uint32_t i = 0; i < type->state.blob_count; i++) {
        const onr_blob *blob = placement->blobs[i] ? placement->blobs[i] : type->default_blobs[i];
        put_placed_lanes(form, blob->lanes, blob->count);
    }
}

/* Each placement's canonical form is hashed with the hash so far as its seed. */
static bool hash_level(const loader *load) {
    onr_level *level = load->level;
    onr_writer form = {.heap = load->registry->heap};
    uint64_t hash = XXH3_64bits(level->name, strlen(level->name));
    for (uint32_t rank = 0; rank < level->count && !form.has_failed; rank++) {
        onr_writer_rewind(&form, 0);
        put_placement(&form, &level->placements[rank]);
        hash = XXH3_64bits_withSeed(form.bytes, onr_writer_size(&form), hash);
    }
    bool is_hashed = !form.has_failed;
    onr_writer_release(&form);
    level->hash = hash ? hash : 1;
    return is_hashed || run_out_of_memory(load);
}

static bool allocate_level(loader *load, const onrep_level_desc *desc) {
    onr_heap *heap = load->registry->heap;
    onr_level *level = load->level = onr_alloc_zeroed(heap, sizeof *level);
    if (!level) return run_out_of_memory(load);
    memcpy(level->name, desc->name, strlen(desc->name) + 1);
    level->count = desc->placement_count;
    level->placements = onr_alloc_zeroed(heap, level->count * sizeof(onr_placement));
    level->gone = onr_alloc_zeroed(heap, onr_rank_set_bytes(level));
    return (level->placements && level->gone) || run_out_of_memory(load);
}

onr_level *onr_level_create(onr_registry *registry, const onrep_level_desc *desc, uint32_t *scratch,
                            onrep_error *error) {
    loader load = {.registry = registry, .error = error};
    onrep_level_desc own;
    load.scratch = scratch;
    if (ONR_READ_DESC(onrep_level_desc, &own, desc, error) == ONREP_OK &&
        check_desc(registry, &own, error) && allocate_level(&load, &own) &&
        read_placements(&load, &own) && keep_all_values(&load) && hash_level(&load)) {
        return load.level;
    }
    onr_level_destroy(registry->heap, load.level);
    return NULL;
}

void onr_level_destroy(onr_heap *heap, onr_level *level) {
    if (!level) return;
    for (uint32_t rank = 0; level->placements && rank < level->count; rank++) {
        const onr_placement *placement = &level->placements[rank];
        for (uint32_t i = 0; placement->blobs && i < placement->type->state.blob_count; i++)
            onr_blob_release(heap, placement->blobs[i]);
    }
    onr_free(heap, level->values, level->values_size);
    onr_free(heap, level->gone, onr_rank_set_bytes(level));
    onr_free(heap, level->placements, level->count * sizeof(onr_placement));
    onr_free(heap, level, sizeof *level);
}

uint32_t onr_rank_of_key(const onr_level *level, uint64_t key) {
    if (!level) return ONREP_NO_INDEX;
    const onr_placement *found = bsearch(&(onr_placement){.key = key}, level->placements,
                                         level->count, sizeof *found, compare_keys);
    return found ? (uint32_t)(found - level->placements) : ONREP_NO_INDEX;
}

void onr_note_gone(onr_registry *registry, onrep_actor handle) {
    uint32_t rank = onr_rank_of(registry->level, handle);
    if (rank != ONREP_NO_INDEX) onr_add_rank(registry->level->gone, rank);
}

const onr_blob *onr_first_blob(const onr_registry *registry, const onr_actor *actor,
                               const onr_field *field) {
    uint32_t rank = onr_rank_of(registry->level, actor->handle);
    const onr_blob *placed =
        rank == ONREP_NO_INDEX ? NULL : registry->level->placements[rank].blobs[field->first];
    return onr_blob_or_default(actor->type, field, placed);
}

void onr_clear_level(onr_registry *registry, onr_level *level, uint32_t reason) {
    if (!level || !level->first) return;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        onr_actor *actor = onr_find_any(registry, level->first + rank);
        if (!actor) continue;
        /* A client that has only the next level must not be sent it. */
        actor->flags |= ONR_ACTOR_DORMANT;
        if (!(actor->flags & (ONR_ACTOR_DEAD | ONR_ACTOR_TORN_OFF)))
            onr_destroy(registry, actor, reason);
    }
    memset(level->gone, 0, onr_rank_set_bytes(level));
    level->first = 0;
}

/* Lanes are translated by way of their values: restored, converted, and captured again. */
#include "patch/translator.h"

#include "patch/convert.h"
#include "schema/stored.h"

/* What their schema may take, beyond twice that of ours. */
enum { SPARE_SCHEMA_BYTES = 64 << 20, SPARE_SCHEMA_VALUES = 8000000 };

static bool keep_scratch(onr_translator *translator, onr_side side, onrep_error *error) {
    onr_arena *arena = &translator->schemas.arena;
    const onrep_schema *schema = translator->schemas.schema[side];
    translator->values[side] =
        onr_arena_alloc(arena, ONR_MAX(schema->max_state_size, schema->max_args_size), error);
    translator->lanes[side] =
        onr_arena_alloc(arena, (uint64_t)schema->max_total_lanes * sizeof(uint32_t), error);
    if (side == ONR_OURS)
        translator->inline_lanes =
            onr_arena_alloc(arena, schema->max_lanes * sizeof(uint32_t), error);
    return translator->values[side] && translator->lanes[side] &&
           (side != ONR_OURS || translator->inline_lanes);
}

static bool list_sources(onr_translator *translator, onrep_error *error) {
    onr_schema_pair *schemas = &translator->schemas;
    uint64_t count = schemas->schema[ONR_OURS]->field_count;
    translator->sources =
        onr_arena_alloc(&schemas->arena, count * sizeof(const onr_field *), error);
    if (!translator->sources) return false;
    for (uint32_t id = 0; id < translator->theirs->class_count; id++) {
        const onr_class_pair *owner = &schemas->classes[id];
        for (uint32_t i = 0; i < owner->state.partners.count[ONR_THEIRS]; i++) {
            const onr_field_pair *pair = &owner->state.fields[i];
            if (!onr_converts(pair)) continue;
            uint32_t number = owner->type[ONR_OURS]->first_field + pair->field[ONR_OURS]->index;
            translator->sources[number] = pair->field[ONR_THEIRS];
        }
    }
    return true;
}

onr_translator *onr_translator_create(onr_heap *heap, const onrep_schema *ours, const void *bytes,
                                      size_t size, onrep_error *error) {
    onr_translator *translator = onr_alloc_zeroed(heap, sizeof *translator);
    if (!translator) {
        onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    translator->schemas.arena.heap = heap;
    onr_schema_limits limits = {SPARE_SCHEMA_BYTES + 2 * ours->arena.used,
                                SPARE_SCHEMA_VALUES + 2 * ours->values};
    translator->theirs = onr_read_schema(bytes, size, &heap->allocator, limits, error);
    if (translator->theirs &&
        onr_pair_schemas(&translator->schemas, heap, translator->theirs, ours, error) == ONREP_OK &&
        keep_scratch(translator, ONR_THEIRS, error) && keep_scratch(translator, ONR_OURS, error) &&
        list_sources(translator, error))
        return translator;
    onr_translator_destroy(translator);
    return NULL;
}

void onr_translator_destroy(onr_translator *translator) {
    if (!translator) return;
    onr_release_pairs(&translator->schemas);
    onrep_schema_destroy(translator->theirs);
    onr_free(translator->schemas.arena.heap, translator, sizeof *translator);
}

onr_source onr_translate_value(onr_translator *translator, const onr_class_pair *owner,
                               const onr_field_pair *pair, onr_side target, const void *state,
                               uint32_t *faults) {
    const onr_field *field = pair->field[target];
    void *values = translator->values[target];
    /* Nothing of a default shows through a count. */
    if (!field->head_lanes) onr_copy_field(field, values, owner->type[target]->desc->defaults);
    *faults |= onr_convert_field(pair, target, state, values);
    uint32_t of_missing_members = 0; /* zeros that are out of range, which is no fault */
    uint32_t *lanes = translator->lanes[target];
    return (onr_source){lanes, onr_capture_blob(field, values, NULL, lanes, &of_missing_members)};
}

onr_source onr_translate_lanes(onr_translator *translator, const onr_class_pair *owner,
                               const onr_field_pair *pair, onr_source theirs, uint32_t *faults) {
    if (pair->is_alike) return onr_source_trimmed(theirs);
    void *values = translator->values[ONR_THEIRS];
    onr_restore(pair->field[ONR_THEIRS], theirs.lanes, theirs.count, values);
    return onr_translate_value(translator, owner, pair, ONR_OURS, values, faults);
}

void onr_place_lanes(const onr_field *field, onr_source source, uint32_t *lanes) {
    for (uint32_t i = 0; i < field->lane_count; i++)
        lanes[field->first + i] = onr_source_lane(source, i);
}

const onr_field *onr_translate_args(const onr_rpc_pair *pair, onr_side target, const void *from,
                                    void *to) {
    const onr_layout *layout = pair->args.layout[target];
    memset(to, 0, layout->struct_size);
    const onr_field *unfit = onr_convert_struct(&pair->args, target, from, to);
    for (uint32_t i = 0; i < layout->field_count; i++) onr_round(&layout->fields[i], to);
    return unfit;
}

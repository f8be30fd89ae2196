/* Hashes a level field by field, as the server has it or as a client expects the server to. */
#include "patch/digest.h"

#include <xxhash.h>

/* What a client's placement means where it has the client's default: that value, or whatever the
 * default is. A level cannot say, so for each field the digest decides. */
typedef enum level_reading { AS_VALUE, AS_DEFAULT, LEVEL_READINGS } level_reading;

/* One field of one of the server's classes, over all its placements. */
typedef struct level_column {
    uint64_t hashes[LEVEL_READINGS]; /* a server has only the first */
    level_reading reading;
    bool is_placed;
} level_column;

typedef struct level_survey {
    const onrep_schema *schema; /* the server's */
    onr_writer form;            /* what is about to be hashed */
    uint64_t outline;           /* the name, and each placement's key and class */
    level_column *columns;      /* by the number of the field in the schema */
} level_survey;

/* Close it even if this fails for want of memory. */
static bool open_survey(level_survey *survey, onr_heap *heap, const onrep_schema *schema,
                        const onr_level *level) {
    *survey = (level_survey){.schema = schema,
                             .form = {.heap = heap},
                             .outline = XXH3_64bits(level->name, strlen(level->name))};
    survey->columns = onr_alloc_zeroed(heap, schema->field_count * sizeof(level_column));
    return survey->columns != NULL;
}

static void close_survey(level_survey *survey) {
    onr_free(survey->form.heap, survey->columns,
             survey->schema->field_count * sizeof(level_column));
    onr_writer_release(&survey->form);
}

/* A failure of the form sticks. */
static void fold_lanes(level_survey *survey, uint64_t *hash, onr_source lanes) {
    onr_writer *form = &survey->form;
    lanes = onr_source_trimmed(lanes);
    onr_put(form, lanes.count, 32);
    for (uint32_t i = 0; i < lanes.count; i++) onr_put(form, lanes.lanes[i], 32);
    if (form->has_failed) return;
    *hash = XXH3_64bits_withSeed(form->bytes, onr_writer_size(form), *hash);
    onr_writer_rewind(form, 0);
}

/* `type` is the server's. Returns its columns. */
static level_column *survey_placement(level_survey *survey, uint64_t key, const onr_class *type) {
    const uint32_t outline[] = {(uint32_t)key, (uint32_t)(key >> 32), type->id};
    fold_lanes(survey, &survey->outline, (onr_source){outline, ONREP_COUNT(outline)});
    level_column *columns = survey->columns + type->first_field;
    for (uint32_t i = 0; i < type->state.field_count; i++) columns[i].is_placed = true;
    return columns;
}

static onr_source placed_lanes(const onr_placement *placement, const onr_field *field) {
    if (!field->is_blob) return (onr_source){placement->lanes + field->first, field->lane_count};
    const onr_blob *blob = placement->blobs[field->first];
    return blob ? (onr_source){blob->lanes, blob->count}
                : onr_default_lanes(placement->type, field);
}

void onr_put_digest(onr_writer *writer, const onrep_schema *schema, const onr_level *level) {
    level_survey survey;
    bool is_open = open_survey(&survey, writer->heap, schema, level);
    for (uint32_t rank = 0; is_open && rank < level->count; rank++) {
        const onr_placement *placement = &level->placements[rank];
        const onr_layout *layout = &placement->type->state;
        level_column *columns = survey_placement(&survey, placement->key, placement->type);
        for (uint32_t i = 0; i < layout->field_count; i++)
            fold_lanes(&survey, columns[i].hashes, placed_lanes(placement, &layout->fields[i]));
    }
    onr_put64(writer, level->hash);
    onr_put64(writer, survey.outline);
    for (uint32_t i = 0; is_open && i < schema->field_count; i++) {
        if (survey.columns[i].is_placed) onr_put64(writer, survey.columns[i].hashes[0]);
    }
    writer->has_failed |= !is_open || survey.form.has_failed;
    close_survey(&survey);
}

void onr_disown_level_hash(onr_level *level) {
    if (level) level->hash = ~level->hash | 1;
}

/* What the server's placement holds, if the client's is read in this way. */
static onr_source expected_lanes(onr_translator *translator, const onr_class_pair *owner,
                                 const onr_field_pair *pair, const onr_placement *placement,
                                 level_reading reading) {
    const void *defaults = placement->type->desc->defaults;
    if (!placement->has_own_state ||
        (reading == AS_DEFAULT && !onr_differs(pair->field[ONR_OURS], defaults, placement->state)))
        return onr_default_lanes(owner->type[ONR_THEIRS], pair->field[ONR_THEIRS]);
    uint32_t faults = 0; /* the server has warned of them */
    return onr_translate_value(translator, owner, pair, ONR_THEIRS, placement->state, &faults);
}

/* False if it places a class that the server lacks. */
static bool survey_as_server(level_survey *survey, onr_translator *translator,
                             const onr_level *level) {
    for (uint32_t rank = 0; rank < level->count; rank++) {
        const onr_placement *placement = &level->placements[rank];
        const onr_class_pair *owner = onr_pair_of_class(&translator->schemas, placement->type);
        if (!owner) return false;
        level_column *columns = survey_placement(survey, placement->key, owner->type[ONR_THEIRS]);
        for (uint32_t i = 0; i < owner->state.partners.count[ONR_THEIRS]; i++) {
            const onr_field_pair *pair = &owner->state.fields[i];
            for (level_reading way = 0; onr_converts(pair) && way < LEVEL_READINGS; way++) {
                fold_lanes(survey, &columns[i].hashes[way],
                           expected_lanes(translator, owner, pair, placement, way));
            }
        }
    }
    return true;
}

static bool agrees_with_digest(level_survey *survey, const onr_translator *translator,
                               onr_reader *digest) {
    if (onr_get64(digest) != survey->outline) return false;
    for (uint32_t id = 0; id < survey->schema->class_count; id++) {
        const onr_class_pair *owner = &translator->schemas.classes[id];
        level_column *columns = survey->columns + owner->type[ONR_THEIRS]->first_field;
        for (uint32_t i = 0; i < owner->state.partners.count[ONR_THEIRS]; i++) {
            if (!columns[i].is_placed) break;
            uint64_t hash = onr_get64(digest);
            columns[i].reading = hash == columns[i].hashes[AS_VALUE] ? AS_VALUE : AS_DEFAULT;
            if (onr_converts(&owner->state.fields[i]) &&
                hash != columns[i].hashes[columns[i].reading])
                return false;
        }
    }
    return onr_reader_is_done(digest);
}

static bool replace_placed_lanes(onr_heap *heap, onr_placement *placement, const onr_field *field,
                                 onr_source lanes) {
    if (!field->is_blob) {
        onr_place_lanes(field, lanes, placement->lanes);
        return true;
    }
    onr_blob **held = &placement->blobs[field->first];
    if (onr_blob_equals(*held ? *held : field->default_blob, lanes.lanes, lanes.count)) return true;
    onr_blob *blob = onr_blob_create(heap, lanes.lanes, lanes.count);
    if (!blob) return false;
    onr_blob_release(heap, *held);
    *held = blob;
    return true;
}

/* Each placement's `state` stays as the game gave it, so this can be done again. */
static bool take_servers_values(const level_survey *survey, onr_translator *translator,
                                onr_level *level) {
    for (uint32_t rank = 0; rank < level->count; rank++) {
        onr_placement *placement = &level->placements[rank];
        const onr_class_pair *owner = onr_pair_of_class(&translator->schemas, placement->type);
        const level_column *columns = survey->columns + owner->type[ONR_THEIRS]->first_field;
        for (uint32_t i = 0; i < owner->state.partners.count[ONR_THEIRS]; i++) {
            const onr_field_pair *pair = &owner->state.fields[i];
            if (!onr_converts(pair)) continue;
            uint32_t faults = 0;
            onr_source lanes =
                expected_lanes(translator, owner, pair, placement, columns[i].reading);
            lanes = onr_translate_lanes(translator, owner, pair, lanes, &faults);
            if (!replace_placed_lanes(survey->form.heap, placement, pair->field[ONR_OURS], lanes))
                return false;
        }
    }
    return true;
}

bool onr_adopt_level(onr_translator *translator, onr_level *level, onr_reader digest) {
    uint64_t hash = onr_get64(&digest);
    if (!level || hash == 0 || hash == level->hash) return true;
    level_survey survey;
    bool has_memory =
        open_survey(&survey, translator->schemas.arena.heap, translator->theirs, level);
    if (has_memory && survey_as_server(&survey, translator, level) &&
        agrees_with_digest(&survey, translator, &digest)) {
        has_memory = take_servers_values(&survey, translator, level);
        if (has_memory) level->hash = hash;
    }
    has_memory = has_memory && !survey.form.has_failed;
    close_survey(&survey);
    return has_memory;
}

/* Writes and reads a save's claims and actors. */
#include "save/layout.h"

#include <float.h>

#include "onrep/relevancy.h"

/* The bits of an actor's options, in the order of what follows for them. */
enum {
    SAVED_TORN_OFF = 1,
    SAVED_PLAYER = 2,
    SAVED_PARENT = 4,
    SAVED_GROUP = 8,
    SAVED_RADIUS = 16,
    SAVED_PRIORITY = 32,
    SAVED_INACTIVE = 64
};

void onr_put_claim(onr_writer *writer, const onr_claim *claim) {
    onr_put_number(writer, claim->kind);
    onr_put_number(writer, claim->number);
    if (claim->kind != ONR_CLAIM_GROUP) onr_put_number(writer, claim->actor);
}

onr_claim onr_get_claim(onr_reader *reader) {
    static const uint64_t most[] = {UINT64_MAX, ONREP_MAX_VIEWPOINTS - 1, ONREP_OVERRIDE_HIDE};
    onr_claim claim = {.kind = (onr_claim_kind)onr_get_at_most(reader, ONR_CLAIM_OVERRIDE)};
    claim.number = onr_get_at_most(reader, most[claim.kind]);
    if (claim.kind != ONR_CLAIM_GROUP) claim.actor = onr_get_number(reader);
    if (claim.kind != ONR_CLAIM_VIEWPOINT && claim.number == 0) onr_reader_fail(reader);
    return claim;
}

static void put_saved_float(onr_writer *writer, float value) {
    onr_put(writer, onr_load_unsigned((const uint8_t *)&value, sizeof value), 32);
}

static float get_saved_float(onr_reader *reader, float least, float most) {
    float value;
    onr_store_unsigned((uint8_t *)&value, sizeof value, onr_get(reader, 32));
    if (value >= least && value <= most) return value;
    onr_reader_fail(reader);
    return 0;
}

static void put_inactive(onr_writer *writer, const onr_saved_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    const onr_field *previous = NULL;
    for (const onr_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        if (!onr_is_off(actor->inactive, field)) continue;
        onr_put_field_gap(writer, previous, field);
        previous = field;
    }
    onr_put_field_gap(writer, previous, NULL);
}

static void get_inactive(onr_reader *reader, onr_saved_actor *actor) {
    onr_set_clear(actor->inactive, &actor->type->state);
    for (const onr_field *field = NULL;
         (field = onr_get_field_gap(reader, &actor->type->state, field)) != NULL;) {
        if (field->desc->condition == ONREP_COND_CUSTOM) {
            onr_set_put(actor->inactive, field->index, true);
        } else {
            onr_reader_fail(reader);
        }
    }
}

void onr_put_saved_actor(onr_writer *writer, const onr_saved_actor *actor) {
    onr_put_number(writer, actor->handle);
    if (!actor->handle) return;
    onr_put_number(writer, actor->type->id);
    onr_put_number(writer, actor->age);
    onr_put_number(writer,
                   (actor->is_torn_off ? SAVED_TORN_OFF : 0U) |
                       (actor->player ? SAVED_PLAYER : 0U) | (actor->parent ? SAVED_PARENT : 0U) |
                       (actor->group ? SAVED_GROUP : 0U) | (actor->radius > 0 ? SAVED_RADIUS : 0U) |
                       (actor->priority > 0 ? SAVED_PRIORITY : 0U) |
                       (actor->has_inactive ? SAVED_INACTIVE : 0U));
    if (actor->player) onr_put_number(writer, actor->player);
    if (actor->parent) onr_put_number(writer, actor->parent);
    if (actor->group) onr_put_number(writer, actor->group);
    if (actor->radius > 0) put_saved_float(writer, actor->radius);
    if (actor->priority > 0) put_saved_float(writer, actor->priority);
    if (actor->has_inactive) put_inactive(writer, actor);
}

bool onr_get_saved_actor(onr_reader *reader, const onrep_schema *schema, onr_saved_actor *actor) {
    actor->handle = onr_get_number(reader);
    if (!actor->handle) return false;
    actor->type = &schema->classes[onr_get_at_most(reader, schema->class_count - 1)];
    actor->age = onr_get_number(reader);
    uint64_t options = onr_get_at_most(reader, 2 * SAVED_INACTIVE - 1);
    actor->is_torn_off = options & SAVED_TORN_OFF;
    actor->player = options & SAVED_PLAYER ? onr_get_number(reader) : 0;
    actor->parent = options & SAVED_PARENT ? onr_get_number(reader) : 0;
    actor->group = options & SAVED_GROUP ? onr_get_number(reader) : 0;
    actor->radius = options & SAVED_RADIUS
                        ? get_saved_float(reader, (float)ONR_MIN_RADIUS, (float)ONR_MAX_RADIUS)
                        : 0;
    actor->priority = options & SAVED_PRIORITY ? get_saved_float(reader, FLT_MIN, FLT_MAX) : 0;
    actor->has_inactive = options & SAVED_INACTIVE;
    if (actor->has_inactive) get_inactive(reader, actor);
    return !onr_reader_failed(reader);
}

onrep_result onr_open_save(const void *bytes, uint64_t size, onr_file_header *header,
                           onr_reader *body, onrep_error *error) {
    if (size > ONR_MAX_BLOCK_BYTES)
        return onr_fail(error, ONREP_ERROR_LIMIT, "a save takes at most %u MiB",
                        (unsigned)(ONR_MAX_BLOCK_BYTES >> 20));
    onr_reader file = onr_reader_of(bytes, (size_t)size);
    if (onr_get_file_header(&file, ONREP_FILE_SAVE, header, error) != ONR_WHOLE)
        return ONREP_ERROR_FILE;
    switch (onr_get_block(&file, body)) {
    case ONR_CUT_SHORT:
        return onr_fail(error, ONREP_ERROR_FILE, "the save is cut short, at %llu bytes",
                        (unsigned long long)size);
    case ONR_DAMAGED:
        return onr_fail(error, ONREP_ERROR_FILE, "the save is damaged: its checksum is wrong");
    default:
        if (onr_reader_is_done(&file)) return ONREP_OK;
        return onr_fail(error, ONREP_ERROR_FILE, "the save is damaged: %llu bytes follow its end",
                        (unsigned long long)(onr_reader_bits_left(&file) / 8));
    }
}

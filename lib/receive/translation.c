/* Keeps an arrival's newest state equal to the translation of its original's, so that only the
 * fields that change are translated. A field may be a blob on one side and inline on the other. */
#include "receive/translation.h"

#include "actors/events.h"
#include "actors/level.h"
#include "patch/collections.h"
#include "schema/elements.h"

/* The server chose its schema, so max_actors alone does not bound what its actors take here. */
#define MAX_EXCESS_BYTES ((size_t)256 << 20)

/* What the server has not sent of a placed actor is as the level has it. */
static void start_as_placed(const onr_receiver *receiver, onr_arrival *arrival) {
    const onr_level *level = receiver->work->registry->level;
    uint64_t rank = arrival->handle - receiver->first_placed;
    if (level && receiver->first_placed && rank < level->count &&
        level->placements[rank].type == arrival->type)
        onr_history_restart(&arrival->history, 0, level->placements[rank].lanes);
}

static size_t bytes_held(const onr_class *type, const onr_history *history,
                         onr_blob *const *blobs) {
    size_t lanes = (size_t)history->capacity * history->stride;
    for (uint32_t i = 0; i < type->state.blob_count; i++)
        lanes += 4 + (blobs[i] && !onr_is_fork(blobs[i]) ? blobs[i]->count : 0);
    return lanes * sizeof(uint32_t) + (size_t)onr_weigh_collections(&type->state, blobs);
}

static void weigh_original(onr_receiver *receiver, const onr_arrival *arrival) {
    onr_original *original = arrival->original;
    size_t theirs = bytes_held(onr_coded_type(arrival), &original->history, original->blobs);
    size_t ours = bytes_held(arrival->type, &arrival->history, arrival->blobs);
    receiver->excess_bytes -= original->excess;
    original->excess = theirs - ONR_MIN(theirs, ours);
    receiver->excess_bytes += original->excess;
    if (receiver->excess_bytes <= MAX_EXCESS_BYTES) return;
    onr_set_fault(
        receiver, ONREP_REASON_SCHEMA,
        "class \"%s\": over 256 MiB of the server's state has no place in the client's schema",
        onr_coded_type(arrival)->desc->name);
}

/* One call's work on one arrival. */
typedef struct translation {
    onr_receiver *receiver;
    onr_arrival *arrival;
    uint32_t *lanes; /* the result */
    bool has_new_blob;
} translation;

static translation begin_translation(onr_receiver *receiver, onr_arrival *arrival) {
    size_t size = arrival->type->state.lane_count * sizeof(uint32_t);
    uint32_t *lanes = receiver->work->translator->inline_lanes;
    return (translation){receiver, arrival,
                         memcpy(lanes, onr_history_entry(&arrival->history, 0), size), false};
}

static void warn_of_misfit(const translation *work, const onr_field *field) {
    onr_registry *registry = work->receiver->work->registry;
    const onr_class *type = work->arrival->type;
    if (!onr_take_first_faults(registry, type, field, ONR_FAULT_PATCH)) return;
    onrep_event about = onr_make_event(registry, ONREP_EVENT_WARNING, NULL);
    about.actor = work->arrival->handle;
    about.class_id = type->id;
    about.index = field->index;
    onr_warn(registry, about, ONREP_ERROR_VALUE,
             "class \"%s\", field \"%s\": the server's value does not fit this client's schema, "
             "and was clamped or cut",
             type->desc->name, field->desc->name);
}

/* Takes over the hold on `blob`, which is NULL if memory ran out. */
static void keep_translated_blob(translation *work, const onr_field *field, onr_blob *blob) {
    if (!blob) {
        onr_fault_for_memory(work->receiver);
        return;
    }
    onr_blob_release(work->receiver->work->heap, work->arrival->blobs[field->first]);
    work->arrival->blobs[field->first] = blob;
    work->has_new_blob = true;
}

static void translate_field(translation *work, const onr_field_pair *pair, onr_source theirs) {
    onr_workspace *space = work->receiver->work;
    const onr_field *field = pair->field[ONR_OURS];
    uint32_t faults = 0;
    onr_source ours = onr_translate_lanes(space->translator, work->arrival->original->pair, pair,
                                          theirs, &faults);
    if (faults) warn_of_misfit(work, field);
    if (!field->is_blob) {
        onr_place_lanes(field, ours, work->lanes);
        return;
    }
    /* For a placed actor, no blob means the level's value rather than the default. */
    const onr_blob *held = work->arrival->blobs[field->first];
    if (!held && !(work->arrival->handle & ONR_HANDLE_PLACED)) held = field->default_blob;
    if (!held || !onr_blob_equals(held, ours.lanes, ours.count))
        keep_translated_blob(work, field, onr_blob_create(space->heap, ours.lanes, ours.count));
}

/* Comes before the lanes are added to the original. A blob has only its newest version. */
static void translate_inline(translation *work, const uint32_t *lanes, bool is_newest) {
    const onr_original *original = work->arrival->original;
    const onr_struct_pair *state = &original->pair->state;
    const uint32_t *before = onr_history_entry(&original->history, 0);
    for (uint32_t i = 0; i < state->partners.count[ONR_THEIRS]; i++) {
        const onr_field_pair *pair = &state->fields[i];
        const onr_field *field = pair->field[ONR_THEIRS];
        if (field->is_blob || !onr_converts(pair) || (pair->field[ONR_OURS]->is_blob && !is_newest))
            continue;
        onr_source theirs = {lanes + field->first, field->lane_count};
        if (!original->is_translated ||
            memcmp(theirs.lanes, before + field->first, theirs.count * sizeof *lanes) != 0)
            translate_field(work, pair, theirs);
    }
}

static void translate_blob(translation *work, const onr_field_pair *pair, onr_blob *blob) {
    const onr_blob *value = blob ? blob : pair->field[ONR_THEIRS]->default_blob;
    if (!blob && work->arrival->handle & ONR_HANDLE_PLACED) return;
    if (blob && pair->is_alike && pair->field[ONR_OURS]->is_blob) {
        keep_translated_blob(work, pair->field[ONR_OURS], onr_blob_hold(blob));
    } else {
        translate_field(work, pair, (onr_source){value->lanes, value->count});
    }
}

static void translate_collection(translation *work, const onr_field_pair *pair,
                                 const onr_blob *before, const onr_blob *after) {
    const onr_field *field = pair->field[ONR_OURS];
    uint32_t faults = 0;
    if (!onr_translate_edits(work->receiver->work->heap, pair, before, after,
                             &work->arrival->blobs[field->first], &work->receiver->quota, &faults))
        onr_fault_for_room(work->receiver);
    if (faults) warn_of_misfit(work, field);
}

static void translate_blobs(translation *work) {
    onr_original *original = work->arrival->original;
    const onr_struct_pair *state = &original->pair->state;
    for (uint32_t i = 0; i < state->partners.count[ONR_THEIRS]; i++) {
        const onr_field_pair *pair = &state->fields[i];
        const onr_field *field = pair->field[ONR_THEIRS];
        if (!field->is_blob || !onr_converts(pair)) continue;
        onr_blob **last = &original->translated_blobs[field->first];
        if (original->is_translated && *last == original->blobs[field->first]) continue;
        if (field->is_collection) {
            translate_collection(work, pair, *last, original->blobs[field->first]);
        } else {
            translate_blob(work, pair, original->blobs[field->first]);
        }
        onr_blob_assign(work->receiver->work->heap, last, original->blobs[field->first]);
    }
}

uint32_t *onr_translate_anchor(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                               const uint32_t *lanes) {
    onr_original *original = arrival->original;
    if (!original->is_translated) start_as_placed(receiver, arrival);
    translation work = begin_translation(receiver, arrival);
    translate_inline(&work, lanes, true);
    translate_blobs(&work);
    original->is_translated = true;
    onr_history_restart(&original->history, tick, lanes);
    weigh_original(receiver, arrival);
    return work.lanes;
}

const uint32_t *onr_translate_tick(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                                   const uint32_t *lanes, bool *has_new_blob) {
    onr_history *history = &arrival->original->history;
    translation work = begin_translation(receiver, arrival);
    translate_inline(&work, lanes, tick > history->newest_tick);
    *has_new_blob = work.has_new_blob;
    bool is_added = onr_history_add(receiver->work->heap, history, tick, lanes, receiver->window);
    weigh_original(receiver, arrival);
    return is_added ? work.lanes : NULL;
}

void onr_translate_streamed(onr_receiver *receiver, onr_arrival *arrival) {
    translation work = begin_translation(receiver, arrival);
    translate_blobs(&work);
    memcpy(onr_history_entry(&arrival->history, 0), work.lanes,
           arrival->type->state.lane_count * sizeof(uint32_t));
    weigh_original(receiver, arrival);
}

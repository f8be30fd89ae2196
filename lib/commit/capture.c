/* Fills replicas from the actors' state at the end of a tick. */
#include "commit/capture.h"

#include "actors/binding.h"
#include "actors/collection.h"
#include "actors/events.h"
#include "actors/level.h"
#include "wire/gliding.h"

/* A copy of a larger state would cost more memory than it saves time. */
enum { MOST_COPIED_BYTES = 4096 };

static uint8_t audiences_of(const onr_replica *replica, const onr_field *field) {
    uint32_t audiences = 0;
    for (uint32_t audience = 0; audience < ONR_AUDIENCES; audience++)
        audiences |= (onr_receives(field, audience, replica->inactive) ? 1U : 0U) << audience;
    return (uint8_t)audiences;
}

static onrep_actor live_parent(const onr_actor *actor) {
    return actor->parent ? actor->parent->handle : 0;
}

static bool has_live_own_owner(const onr_actor *actor) {
    return actor->parent && actor->flags & ONR_ACTOR_OWN_OWNER;
}

static bool has_switched_fields(const onr_replica *replica) {
    const uint64_t *live = replica->subject.actor.inactive;
    return live &&
           memcmp(replica->inactive, live, onr_set_bytes(&onr_class_of(replica)->state)) != 0;
}

static bool has_new_relations(const onr_replica *replica, uint64_t tick) {
    const onr_actor *actor = &replica->subject.actor;
    return has_switched_fields(replica) || (actor->type->motion && actor->jumps.tick == tick) ||
           replica->owner != actor->owner || replica->parent != live_parent(actor) ||
           replica->has_own_owner != has_live_own_owner(actor);
}

static ONR_NEVER_INLINE void capture_relations(onr_replica *replica, uint64_t tick,
                                               onr_news *news) {
    const onr_actor *actor = &replica->subject.actor;
    if (!has_new_relations(replica, tick)) return;
    news->anchor = ONR_ALL_AUDIENCES;
    news->has_new_fields = has_switched_fields(replica);
    if (news->has_new_fields) onr_switch_fields(replica, actor->inactive);
    replica->owner = actor->owner;
    replica->parent = live_parent(actor);
    replica->has_own_owner = has_live_own_owner(actor);
}

static void warn_of_inline_faults(onr_workspace *work, const onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->is_blob) continue;
        uint32_t faults = onr_capture(field, actor->state, work->lanes + field->first);
        onr_warn_of_faults(work->registry, actor, field, faults);
    }
}

static bool has_any_lane(const uint8_t *changed, const uint8_t *filter, uint32_t lane_count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < (lane_count + 7) / 8; i++) bits |= changed[i] & filter[i];
    return bits != 0;
}

/* For a class with conditions. */
static ONR_NEVER_INLINE void note_changed_audiences(const onr_capturer *capturer,
                                                    onr_replica *replica, onr_news *news) {
    uint64_t tick = capturer->tick;
    for (uint32_t audience = 0; audience < ONR_AUDIENCES; audience++) {
        uint32_t alike = audience & onr_class_of(replica)->audience_bits;
        if (alike < audience ? !(news->lanes >> alike & 1)
                             : !has_any_lane(capturer->changed, onr_filter_of(replica, audience),
                                             onr_class_of(replica)->state.lane_count)) {
            continue;
        }
        news->lanes |= (uint8_t)(1U << audience);
        if (replica->audience_ticks[audience] + 1 != tick)
            news->after_rest |= (uint8_t)(1U << audience);
        replica->audience_ticks[audience] = tick;
    }
}

static void capture_lanes(const onr_capturer *capturer, onr_replica *replica, onr_news *news) {
    const onr_actor *actor = &replica->subject.actor;
    const onr_layout *layout = &actor->type->state;
    onr_history *history = &replica->history;
    const onr_lane_plan *plan = &capturer->plans[actor->type->id];
    onr_captured captured = plan->capture(plan, layout, actor->state, onr_history_entry(history, 0),
                                          capturer->lanes, capturer->changed);
    news->has_faults = captured.faults != 0;
    if (history->newest_tick == 0) {
        onr_history_restart(history, capturer->tick, capturer->lanes);
        return;
    }
    if (!captured.has_changed) return;
    if (replica->audience_ticks) {
        note_changed_audiences(capturer, replica, news);
    } else {
        news->lanes = ONR_ALL_AUDIENCES;
        news->after_rest = history->newest_tick + 1 == capturer->tick ? 0 : ONR_ALL_AUDIENCES;
    }
    onr_history_add(capturer->heap, history, capturer->tick, capturer->lanes,
                    onr_history_window(actor->type, capturer->window, capturer->tick_rate));
}

/* Leaves the live value in the workspace's `blob_lanes`, and their number in `count`. */
static bool has_new_blob(onr_workspace *work, const onr_replica *replica, const onr_field *field,
                         uint32_t *count, uint32_t *faults) {
    const onr_actor *actor = &replica->subject.actor;
    const onr_blob *before = replica->blobs[field->first];
    if (!before) before = onr_first_blob(work->registry, actor, field);
    *count = onr_capture_blob(field, actor->state, before, work->blob_lanes, faults);
    return !onr_blob_equals(before, work->blob_lanes, *count);
}

static bool has_new_elements(const onr_replica *replica, const onr_field *field) {
    const onr_blob *live = onr_collection_of(&replica->subject.actor, field)->shown;
    return !onr_same_element_lanes(field, replica->blobs[field->first], live);
}

static void note_new_version(const onr_replica *replica, const onr_field *field, onr_news *news) {
    *(field->desc->flags & ONREP_STREAMED ? &news->streamed : &news->anchor) |=
        audiences_of(replica, field);
}

/* It takes even a version with the same lanes, so that no element is compared twice. */
static void capture_collection(onr_workspace *work, onr_replica *replica, const onr_field *field,
                               onr_news *news) {
    if (has_new_elements(replica, field)) note_new_version(replica, field, news);
    onr_blob_assign(work->heap, &replica->blobs[field->first],
                    onr_collection_of(&replica->subject.actor, field)->shown);
}

/* Returns whether the blob now stands for the live value, which has no fault to warn of again. */
static bool capture_blob(onr_workspace *work, onr_replica *replica, const onr_field *field,
                         onr_news *news) {
    uint32_t count, faults = 0;
    bool is_new = has_new_blob(work, replica, field, &count, &faults);
    if (faults) onr_warn_of_faults(work->registry, &replica->subject.actor, field, faults);
    if (!is_new) return !faults;
    onr_blob *blob = onr_blob_create(work->heap, work->blob_lanes, count);
    if (!blob) {
        replica->subject.actor.flags |= ONR_ACTOR_UNFINISHED;
        news->is_torn = true;
        return false;
    }
    onr_blob_release(work->heap, replica->blobs[field->first]);
    replica->blobs[field->first] = blob;
    note_new_version(replica, field, news);
    return !faults;
}

/* An actor that moves in every tick seldom changes its name or its inventory. Comparing bytes says
 * so much sooner than capturing them. */
static bool may_have_new_blob(const onr_replica *replica, const onr_field *field) {
    const onr_actor *actor = &replica->subject.actor;
    const void *captured = *onr_captured_state(replica);
    if (field->is_collection)
        return replica->blobs[field->first] != onr_collection_of(actor, field)->shown;
    return !captured || !onr_same_bytes(field, captured, actor->state);
}

static ONR_NEVER_INLINE bool may_have_new_blobs(const onr_replica *replica) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    const onr_field *field = layout->fields + layout->field_count;
    for (uint32_t left = layout->blob_count; left > 0; left -= field->is_blob) {
        if ((--field)->is_blob && may_have_new_blob(replica, field)) return true;
    }
    return false;
}

void onr_capture_replica(const onr_capturer *capturer, onr_replica *replica, onr_news *news) {
    onr_actor *actor = &replica->subject.actor;
    ONR_ASSERT(!replica->final_tick);
    onr_gather(actor);
    if (actor->flags & ONR_ACTOR_RELATIONS) capture_relations(replica, capturer->tick, news);
    capture_lanes(capturer, replica, news);
    if (actor->type->state.blob_count > 0) news->may_have_new_blobs = may_have_new_blobs(replica);
    if (ONR_HAS_CHECKS) onr_validate_replica(replica, capturer->tick);
}

/* Only an actor that changes often gets a copy, and it does without one if memory is short. */
static void copy_captured_blobs(onr_heap *heap, onr_replica *replica, bool are_faultless) {
    const onr_actor *actor = &replica->subject.actor;
    const onr_layout *layout = &actor->type->state;
    void **copy = onr_captured_state(replica);
    if (!are_faultless) {
        onr_free(heap, *copy, layout->struct_size);
        *copy = NULL;
    } else if (!*copy && replica->history.capacity > ONR_FIRST_ENTRIES &&
               layout->struct_size <= MOST_COPIED_BYTES) {
        *copy = onr_alloc_zeroed(heap, layout->struct_size);
    }
    for (uint32_t i = 0; *copy && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->is_blob && !field->is_collection) onr_copy_field(field, *copy, actor->state);
    }
}

void onr_finish_capture(onr_workspace *work, onr_replica *replica, onr_news *news) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    bool are_faultless = true;
    if (news->has_faults) warn_of_inline_faults(work, &replica->subject.actor);
    for (uint32_t i = 0; news->may_have_new_blobs && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!field->is_blob || !may_have_new_blob(replica, field)) continue;
        if (field->is_collection) {
            capture_collection(work, replica, field, news);
        } else {
            are_faultless &= capture_blob(work, replica, field, news);
        }
    }
    if (news->may_have_new_blobs) copy_captured_blobs(work->heap, replica, are_faultless);
}

bool onr_has_new_value(onr_workspace *work, const onr_replica *replica, const onr_field *field,
                       uint32_t *faults) {
    uint32_t count, unwanted = 0;
    if (!faults) faults = &unwanted;
    if (field->is_collection) return has_new_elements(replica, field);
    if (field->is_blob) return has_new_blob(work, replica, field, &count, faults);
    const uint32_t *before = onr_history_entry(&replica->history, 0) + field->first;
    size_t size = field->lane_count * sizeof(uint32_t);
    uint32_t *lanes = memcpy(work->blob_lanes, before, size);
    *faults |= onr_capture(field, replica->subject.actor.state, lanes);
    return memcmp(lanes, before, size) != 0;
}

bool onr_has_any_news(onr_workspace *work, onr_replica *replica) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    if (has_new_relations(replica, work->registry->tick)) return true;
    onr_gather(&replica->subject.actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (onr_has_new_value(work, replica, &layout->fields[i], NULL)) return true;
    }
    return false;
}

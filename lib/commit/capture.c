/* Fills replicas from the actors' state at the end of a tick. */
#include "commit/capture.h"

#include "actors/binding.h"
#include "actors/collection.h"
#include "actors/events.h"
#include "actors/level.h"
#include "wire/gliding.h"

static uint8_t views_of(const onr_replica *replica, const onr_field *field) {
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
    const onr_switches *live = replica->subject.actor.inactive;
    return live && memcmp(replica->inactive, live, sizeof *live) != 0;
}

static bool has_new_relations(const onr_replica *replica, uint64_t tick) {
    const onr_actor *actor = &replica->subject.actor;
    return has_switched_fields(replica) || (actor->type->motion && actor->jumps.tick == tick) ||
           replica->owner != actor->owner || replica->parent != live_parent(actor) ||
           replica->has_own_owner != has_live_own_owner(actor);
}

static void capture_relations(onr_replica *replica, uint64_t tick, onr_news *news) {
    const onr_actor *actor = &replica->subject.actor;
    if (!has_new_relations(replica, tick)) return;
    news->anchor = ONR_ALL_AUDIENCES;
    news->has_new_fields = has_switched_fields(replica);
    if (news->has_new_fields) *replica->inactive = *actor->inactive;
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

static uint8_t changed_views(const onr_replica *replica, const uint32_t *lanes) {
    const onr_layout *layout = &onr_class_of(replica)->state;
    const uint32_t *before = onr_history_entry(&replica->history, 0);
    uint8_t audiences = 0;
    for (uint32_t i = 0; i < layout->field_count && audiences != ONR_ALL_AUDIENCES; i++) {
        const onr_field *field = &layout->fields[i];
        size_t size = field->lane_count * sizeof(uint32_t);
        if (!field->is_blob && memcmp(lanes + field->first, before + field->first, size) != 0)
            audiences |= views_of(replica, field);
    }
    return audiences;
}

static void note_changed_views(onr_replica *replica, const uint32_t *lanes, uint64_t tick,
                               onr_news *news) {
    if (!replica->audience_ticks) {
        news->lanes = ONR_ALL_AUDIENCES;
        news->after_rest = replica->history.newest_tick + 1 == tick ? 0 : ONR_ALL_AUDIENCES;
        return;
    }
    news->lanes = changed_views(replica, lanes);
    for (uint32_t audience = 0; audience < ONR_AUDIENCES; audience++) {
        if (!(news->lanes >> audience & 1)) continue;
        if (replica->audience_ticks[audience] + 1 != tick)
            news->after_rest |= (uint8_t)(1U << audience);
        replica->audience_ticks[audience] = tick;
    }
}

static void capture_lanes(onr_workspace *work, onr_replica *replica, uint32_t window,
                          onr_news *news) {
    const onr_actor *actor = &replica->subject.actor;
    const onr_layout *layout = &actor->type->state;
    const uint32_t *before = onr_history_entry(&replica->history, 0);
    uint64_t tick = work->registry->tick;
    memcpy(work->lanes, before, layout->lane_count * sizeof(uint32_t));
    if (onr_capture_inline(layout, actor->state, work->lanes) & ~(uint32_t)ONR_FAULT_ODD_REAL)
        warn_of_inline_faults(work, actor);
    if (replica->history.newest_tick == 0) {
        onr_history_restart(&replica->history, tick, work->lanes);
        return;
    }
    uint32_t difference = 0;
    /* A wider read of lanes that were just written one by one would stall. */
    for (uint32_t i = 0; i < layout->lane_count; i++) difference |= work->lanes[i] ^ before[i];
    if (!difference) return;
    note_changed_views(replica, work->lanes, tick, news);
    onr_history_add(work->heap, &replica->history, tick, work->lanes,
                    onr_history_window(actor->type, window, work->tick_rate));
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
        views_of(replica, field);
}

/* It takes even a version with the same lanes, so that no element is compared twice. */
static void capture_collection(onr_workspace *work, onr_replica *replica, const onr_field *field,
                               onr_news *news) {
    if (has_new_elements(replica, field)) note_new_version(replica, field, news);
    onr_blob_assign(work->heap, &replica->blobs[field->first],
                    onr_collection_of(&replica->subject.actor, field)->shown);
}

static void capture_blob(onr_workspace *work, onr_replica *replica, const onr_field *field,
                         onr_news *news) {
    uint32_t count, faults = 0;
    bool is_new = has_new_blob(work, replica, field, &count, &faults);
    if (faults) onr_warn_of_faults(work->registry, &replica->subject.actor, field, faults);
    if (!is_new) return;
    onr_blob *blob = onr_blob_create(work->heap, work->blob_lanes, count);
    if (!blob) {
        replica->subject.actor.flags |= ONR_ACTOR_UNFINISHED;
        news->is_torn = true;
        return;
    }
    onr_blob_release(work->heap, replica->blobs[field->first]);
    replica->blobs[field->first] = blob;
    note_new_version(replica, field, news);
}

onr_news onr_capture_replica(onr_workspace *work, onr_replica *replica, uint32_t window) {
    onr_actor *actor = &replica->subject.actor;
    const onr_layout *layout = &actor->type->state;
    onr_news news = {0};
    ONR_ASSERT(!replica->final_tick);
    onr_gather(actor);
    if (actor->flags & ONR_ACTOR_RELATIONS) capture_relations(replica, work->registry->tick, &news);
    capture_lanes(work, replica, window, &news);
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->is_blob)
            (field->is_collection ? capture_collection : capture_blob)(work, replica, field, &news);
    }
    if (ONR_HAS_CHECKS) onr_validate_replica(replica, work->registry->tick);
    return news;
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

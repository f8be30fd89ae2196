/* The memory of replicas, and filling it from the actors' state at the end of a tick. */
#include "replicate/capture.h"

#include "actors/binding.h"
#include "actors/events.h"
#include "actors/level.h"
#include "replicate/forecast.h"
#include "replicate/lookahead.h"
#include "replicate/slots.h"

enum { ALL_VIEWS = (1 << ONR_VIEWS) - 1 };

/* For each way of travelling, a bit for each view that has something new to get. */
typedef struct news {
    uint32_t records, anchors, streaming;
    bool has_new_fields;
} news;

static bool has_conditions(const onr_class *type) {
    return type->conditions & ~(1U << ONREP_COND_NONE);
}

static bool has_custom_fields(const onr_class *type) {
    return type->conditions & 1U << ONREP_COND_CUSTOM;
}

/* After the struct come its view ticks, inactive fields, blobs and first frame. */
static size_t replica_size(const onr_class *type) {
    return sizeof(onr_replica) + (has_conditions(type) ? ONR_VIEWS * sizeof(uint64_t) : 0) +
           (has_custom_fields(type) ? sizeof(onr_field_set) : 0) +
           type->state.blob_count * sizeof(onr_blob *) +
           onr_first_frames_bytes(type->state.lane_count);
}

static void open_replica(onr_registry *registry, onr_actor *actor) {
    const onr_class *type = actor->type;
    onr_replica *replica = (onr_replica *)actor;
    uint64_t *tail = (uint64_t *)(replica + 1);
    (void)registry;
    if (has_conditions(type)) {
        replica->view_ticks = tail;
        tail += ONR_VIEWS;
    }
    if (has_custom_fields(type)) {
        replica->inactive = (onr_field_set *)tail;
        tail += ONREP_COUNT(replica->inactive->words);
    }
    replica->blobs = (onr_blob **)tail;
    replica->priority = 1;
    onr_history_open(&replica->history, replica->blobs + type->state.blob_count,
                     type->default_lanes, type->state.lane_count);
}

static void close_replica(onr_registry *registry, onr_actor *actor) {
    onr_replica *replica = (onr_replica *)actor;
    onr_forget_subject(registry->extension_context, &replica->subject);
    onr_end_stir(registry->extension_context, replica);
    for (uint32_t i = 0; i < actor->type->state.blob_count; i++)
        onr_blob_release(registry->heap, replica->blobs[i]);
    onr_history_close(registry->heap, &replica->history);
    ONR_RELEASE(registry->heap, &replica->observers);
}

const onr_extension onr_replica_extension = {replica_size, open_replica, close_replica};

static uint32_t views_of(const onr_replica *replica, const onr_field *field) {
    uint32_t views = 0;
    for (uint32_t view = 0; view < ONR_VIEWS; view++)
        views |= (onr_receives(field, view, replica->inactive) ? 1U : 0U) << view;
    return views;
}

static void capture_relations(onr_replica *replica, uint64_t tick, news *found) {
    const onr_actor *actor = &replica->subject.actor;
    onrep_actor parent = actor->parent ? actor->parent->handle : 0;
    bool has_own_owner = parent && actor->flags & ONR_ACTOR_OWN_OWNER;
    if (actor->inactive && memcmp(replica->inactive, actor->inactive, sizeof(onr_field_set)) != 0) {
        *replica->inactive = *actor->inactive;
        found->has_new_fields = true;
    }
    bool has_jumped = actor->type->motion && actor->jumps.tick == tick;
    if (found->has_new_fields || has_jumped || replica->owner != actor->owner ||
        replica->parent != parent || replica->has_own_owner != has_own_owner) {
        found->anchors = ALL_VIEWS;
    }
    replica->owner = actor->owner;
    replica->parent = parent;
    replica->has_own_owner = has_own_owner;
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

static uint32_t changed_views(const onr_replica *replica, const uint32_t *lanes) {
    const onr_layout *layout = &replica->subject.actor.type->state;
    const uint32_t *before = onr_history_frame(&replica->history, 0);
    uint32_t views = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        size_t size = field->lane_count * sizeof(uint32_t);
        if (!field->is_blob && memcmp(lanes + field->first, before + field->first, size) != 0)
            views |= views_of(replica, field);
    }
    return views;
}

static void capture_lanes(onr_sender *sender, onr_replica *replica, news *found) {
    onr_workspace *work = sender->work;
    const onr_actor *actor = &replica->subject.actor;
    const onr_layout *layout = &actor->type->state;
    const uint32_t *before = onr_history_frame(&replica->history, 0);
    size_t size = layout->lane_count * sizeof(uint32_t);
    memcpy(work->lanes, before, size);
    if (onr_capture_inline(layout, actor->state, work->lanes) & ~(uint32_t)ONR_FAULT_ODD_REAL)
        warn_of_inline_faults(work, actor);
    if (replica->history.newest_tick == 0) {
        onr_history_restart(&replica->history, sender->tick, work->lanes);
        return;
    }
    uint32_t difference = 0;
    /* A wider read of lanes that were just written one by one would stall. */
    for (uint32_t i = 0; i < layout->lane_count; i++) difference |= work->lanes[i] ^ before[i];
    if (!difference) return;
    found->records = replica->view_ticks ? changed_views(replica, work->lanes) : ALL_VIEWS;
    for (uint32_t view = 0; replica->view_ticks && view < ONR_VIEWS; view++) {
        if (found->records >> view & 1) replica->view_ticks[view] = sender->tick;
    }
    onr_history_add(work->heap, &replica->history, sender->tick, work->lanes, sender->window);
}

/* False when memory runs out. */
static bool capture_blob(onr_workspace *work, onr_replica *replica, const onr_field *field,
                         news *found) {
    const onr_actor *actor = &replica->subject.actor;
    onr_blob **current = &replica->blobs[field->first];
    const onr_blob *before = *current ? *current : onr_first_blob(work->registry, actor, field);
    uint32_t faults = 0;
    uint32_t count = onr_capture_blob(field, actor->state, before, work->blob_lanes, &faults);
    if (faults) onr_warn_of_faults(work->registry, actor, field, faults);
    if (onr_blob_equals(before, work->blob_lanes, count)) return true;
    onr_blob *blob = onr_blob_create(work->heap, work->blob_lanes, count);
    if (!blob) return false;
    onr_blob_release(work->heap, *current);
    *current = blob;
    *(field->desc->flags & ONREP_STREAMED ? &found->streaming : &found->anchors) |=
        views_of(replica, field);
    return true;
}

static void capture_blobs(onr_sender *sender, onr_replica *replica, news *found) {
    onr_workspace *work = sender->work;
    onr_actor *actor = &replica->subject.actor;
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!field->is_blob || capture_blob(work, replica, field, found)) continue;
        /* The replica now mixes two ticks, which no client may be shown. */
        actor->flags |= ONR_ACTOR_UNFINISHED;
        for (uint32_t k = 0; k < replica->observers.count; k++) {
            const onr_observer *observer = &replica->observers.items[k];
            if (!observer->is_away)
                onr_drop_for_memory(&onr_remote_of(sender, observer)->connection);
        }
    }
}

static void tell_observer(onr_sender *sender, const onr_observer *observer, const news *found) {
    onr_remote *remote = onr_remote_of(sender, observer);
    onr_slot *slot = &remote->slots.items[observer->slot];
    if (slot->holding != ONR_HELD) return;
    if (found->has_new_fields) slot->flags |= ONR_SLOT_NEW_VIEW;
    if (found->records >> slot->view & 1) onr_mark_dirty(remote, observer->slot);
    if (found->anchors >> slot->view & 1) onr_need_anchor(sender, remote, observer->slot);
    if (found->streaming >> slot->view & 1) onr_need_streaming(sender, remote, observer->slot);
}

static void tell_observers(onr_sender *sender, onr_replica *replica, const news *found) {
    bool is_plain = found->records == ALL_VIEWS && !found->anchors && !found->streaming;
    if (is_plain && !replica->view_ticks && onr_is_full_rate(sender, replica->subject.actor.type) &&
        onr_forecast_records(sender, replica)) {
        return;
    }
    const onr_observer *observers = replica->observers.items;
    for (uint32_t i = 0, count = replica->observers.count; i < count; i++) {
        if (observers[i].is_away) continue;
        /* This case sets a bit, and does not touch the slot. */
        if (is_plain) {
            onr_mark_dirty(onr_remote_of(sender, &observers[i]), observers[i].slot);
        } else {
            tell_observer(sender, &observers[i], found);
        }
    }
}

static void capture_replica(onr_sender *sender, onr_replica *replica) {
    onr_actor *actor = &replica->subject.actor;
    news found = {0};
    onr_gather(actor);
    if (actor->flags & ONR_ACTOR_RELATIONS) capture_relations(replica, sender->tick, &found);
    capture_lanes(sender, replica, &found);
    if (actor->type->state.blob_count > 0) capture_blobs(sender, replica, &found);
    if (found.records | found.anchors | found.streaming) tell_observers(sender, replica, &found);
}

void onr_capture_changes(onr_sender *sender) {
    const onr_registry *registry = sender->work->registry;
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        onr_prefetch_for_capture(sender, i);
        if (actor->flags & ONR_ACTOR_REPLICA && !((onr_replica *)actor)->is_finished)
            capture_replica(sender, (onr_replica *)actor);
    }
}

/* OnReps, the same way on every machine: the state is compared with the one last reported. */
#include "actors/report.h"

#include <string.h>

#include "actors/binding.h"
#include "actors/children.h"
#include "actors/collection.h"
#include "actors/events.h"
#include "actors/mirror.h"
#include "schema/types.h"

static bool notifies_here(const onr_actor *actor, const onr_field *field) {
    return actor->mirror ? field->notifies : (field->desc->flags & ONREP_NOTIFY_AUTHORITY) != 0;
}

static void open_report(onr_report *report, onr_actor *actor, uint32_t flags) {
    report->actor = onr_hold(actor);
    report->flags = flags;
    report->next_field = 0;
}

static void compare_relations(onr_registry *registry, const onr_actor *actor, uint32_t flags) {
    onr_report *report = &registry->events.report;
    onr_relations now = {actor->owner, onr_present_parent(registry, actor)};
    bool is_told = !(flags & ONREP_EVENT_IS_INITIAL) && !(actor->flags & ONR_ACTOR_DEAD);
    report->former = *onr_reported_relations(actor);
    report->has_new_owner = is_told && now.owner != report->former.owner;
    report->has_new_parent = is_told && now.parent != report->former.parent;
    *onr_reported_relations(actor) = now;
}

static bool give_new_relation(onr_registry *registry) {
    onr_report *report = &registry->events.report;
    if (report->has_new_owner) {
        onrep_event *event = onr_give_event(registry, ONREP_EVENT_OWNER, report->actor);
        event->peer = onr_reported_relations(report->actor)->owner;
        event->old_value = &report->former.owner;
        report->has_new_owner = false;
        return true;
    }
    if (!report->has_new_parent) return false;
    onr_give_event(registry, ONREP_EVENT_PARENT, report->actor)->old_value = &report->former.parent;
    report->has_new_parent = false;
    return true;
}

/* Looks from `change->key` on, between the versions that are being told of. */
static bool find_untold_change(onr_registry *registry, const onr_actor *actor,
                               const onr_field *field, onr_leaf_change *change) {
    const onr_collection *collection = onr_collection_of(actor, field);
    uint64_t steps = 0;
    bool is_found =
        onr_find_element_change(field, collection->told_from, collection->told_to, change, &steps);
    onr_count_work(registry, steps);
    return is_found;
}

static void end_telling(onr_heap *heap, onr_collection *collection) {
    onr_blob_assign(heap, &collection->told_from, NULL);
    onr_blob_assign(heap, &collection->told_to, NULL);
}

/* Each of these two returns whether the field has changed, and keeps what it was for the events. */
static bool begin_telling(onr_registry *registry, const onr_actor *actor, const onr_field *field) {
    onr_collection *collection = onr_collection_of(actor, field);
    collection->told_from = collection->reported;
    collection->told_to = onr_blob_hold(collection->shown);
    collection->reported = onr_blob_hold(collection->shown);
    if (find_untold_change(registry, actor, field, &(onr_leaf_change){0})) return true;
    end_telling(registry->heap, collection);
    return false;
}

static bool take_old_value(onr_report *report, onr_actor *actor, const onr_field *field) {
    if (!onr_differs(field, actor->reported, actor->state)) return false;
    onr_copy_field(field, report->old_state, actor->reported);
    onr_copy_field(field, actor->reported, actor->state);
    return true;
}

void onr_begin_report(onr_registry *registry, onr_actor *actor, uint32_t flags) {
    onr_report *report = &registry->events.report;
    const onr_layout *layout = &actor->type->state;
    if (!actor->reported && !report->has_new_role) return;
    onr_set_clear(report->fields, &actor->type->state);
    ONR_ASSERT(report->patches.count == 0);
    if (onr_notifies_relations(actor->type)) compare_relations(registry, actor, flags);
    onr_gather(actor);
    for (uint32_t i = 0; actor->reported && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!notifies_here(actor, field)) continue;
        onr_set_put(report->fields, i,
                    field->is_collection ? begin_telling(registry, actor, field)
                                         : take_old_value(report, actor, field));
    }
    open_report(report, actor, flags);
}

bool onr_report_patch(onr_registry *registry, onr_actor *actor, onr_patch patch) {
    onr_report *report = &registry->events.report;
    if (!notifies_here(actor, &actor->type->state.fields[patch.field])) return true;
    const uint8_t *told = (const uint8_t *)actor->reported + patch.offset;
    if (memcmp(told, &patch.handle, sizeof patch.handle) == 0) return true;
    if (!ONR_PUSH(registry->heap, &report->patches, patch)) {
        report->patches.count = 0;
        return false;
    }
    return true;
}

void onr_begin_patch_report(onr_registry *registry, onr_actor *actor) {
    onr_report *report = &registry->events.report;
    if (report->patches.count == 0) return;
    onr_set_clear(report->fields, &actor->type->state);
    for (uint32_t i = 0; i < report->patches.count; i++)
        onr_set_put(report->fields, report->patches.items[i].field, true);
    open_report(report, actor, 0);
}

/* No key is a reference, so each element that was patched has changed, and stayed in its place. */
static uint32_t list_patched_elements(const onr_report *report, const onr_field *field) {
    onr_element_change *changes = report->changes.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < report->patches.count; i++) {
        const onr_patch *patch = &report->patches.items[i];
        if (patch->field != field->index) continue;
        uint32_t element = (patch->offset - field->desc->offset) / field->desc->element_size;
        if (count == 0 || changes[count - 1].new_index != element)
            changes[count++] = (onr_element_change){ONREP_EVENT_ELEMENT_CHANGED, element, element};
    }
    return count;
}

static void match_elements(onr_registry *registry, const onr_field *field) {
    onr_report *report = &registry->events.report;
    uint32_t faults = 0;
    uint32_t count = ONREP_NO_INDEX;
    size_t most = (size_t)onr_units_in_use(field->desc, report->old_state) +
                  onr_units_in_use(field->desc, report->actor->reported);
    if (ONR_RESERVE(registry->heap, &report->changes, most)) {
        count = report->patches.count > 0
                    ? list_patched_elements(report, field)
                    : onr_keyed_changes(registry->heap, field, report->old_state,
                                        report->actor->reported, report->changes.items, &faults);
    }
    onr_warn_of_faults(registry, report->actor, field, faults);
    if (count == ONREP_NO_INDEX) {
        onr_warn(registry, onr_make_event(registry, 0, report->actor), ONREP_ERROR_MEMORY,
                 "class \"%s\", field \"%s\": out of memory for its element events",
                 report->actor->type->desc->name, field->desc->name);
        count = 0;
    }
    report->changes.count = count;
    report->next_change = 0;
    report->is_matched = true;
}

static void describe_element(onrep_event *event, const onr_actor *actor, const onr_field *field,
                             const onr_element_change *change) {
    const uint8_t *old_elements = event->old_value;
    bool is_added = change->old_index == ONREP_NO_INDEX;
    event->type = change->type;
    event->element = change->new_index == ONREP_NO_INDEX ? change->old_index : change->new_index;
    event->old_value =
        is_added ? NULL : old_elements + (size_t)change->old_index * field->desc->element_size;
    const uint8_t *elements = (const uint8_t *)actor->reported + field->offset;
    const void *element =
        is_added ? elements + (size_t)change->new_index * field->unit_size : event->old_value;
    if (!onr_is_element_predicted(actor, field, element))
        event->flags &= ~(uint32_t)ONREP_EVENT_IS_PREDICTED;
}

/* Makes the event one for the collection's next changed element, if there is one. */
static bool tell_of_element(onr_registry *registry, onrep_event *event, const onr_field *field) {
    onr_report *report = &registry->events.report;
    onr_leaf_change change = {.key = report->next_key};
    if (report->is_matched || !find_untold_change(registry, report->actor, field, &change)) {
        end_telling(registry->heap, onr_collection_of(report->actor, field));
        report->next_key = 0;
        return false;
    }
    report->is_matched = change.key == UINT64_MAX;
    report->next_key = change.key + 1;
    event->type = change.before ? ONREP_EVENT_ELEMENT_REMOVED : ONREP_EVENT_ELEMENT_ADDED;
    if (change.before && change.after) event->type = ONREP_EVENT_ELEMENT_CHANGED;
    if (change.before) event->old_value = onr_leaf_value(change.before);
    if (change.after) event->data = onr_leaf_value(change.after);
    if (change.after) event->data_size = field->unit_size;
    if (!onr_is_element_predicted(report->actor, field,
                                  change.after ? event->data : event->old_value))
        event->flags &= ~(uint32_t)ONREP_EVENT_IS_PREDICTED;
    return true;
}

static void finish_field(onr_report *report) {
    report->is_matched = false;
    report->next_field++;
}

/* Element events come first, and their field's OnRep last. */
static void give_on_rep(onr_registry *registry, const onr_field *field) {
    onr_report *report = &registry->events.report;
    if (field->key && !field->is_collection && !report->is_matched) match_elements(registry, field);
    onrep_event *event = onr_give_event(registry, ONREP_EVENT_ON_REP, report->actor);
    event->index = field->index;
    event->flags = report->flags;
    if (onr_is_predicted(report->actor, field->index)) event->flags |= ONREP_EVENT_IS_PREDICTED;
    if (field->is_collection) {
        if (!tell_of_element(registry, event, field)) finish_field(report);
        return;
    }
    event->old_state = report->patches.count > 0 ? report->actor->reported : report->old_state;
    event->old_value = (const uint8_t *)event->old_state + field->desc->offset;
    if (report->is_matched && report->next_change < report->changes.count) {
        describe_element(event, report->actor, field,
                         &report->changes.items[report->next_change++]);
        return;
    }
    finish_field(report);
}

static void close_report(onr_registry *registry) {
    onr_report *report = &registry->events.report;
    for (uint32_t i = 0; i < report->patches.count; i++) {
        const onr_patch *patch = &report->patches.items[i];
        memcpy((uint8_t *)report->actor->reported + patch->offset, &patch->handle,
               sizeof patch->handle);
    }
    report->patches.count = 0;
    /* Copies into it reach only as far as an array is used, so the rest must be zeros already. */
    const onr_layout *layout = &report->actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (onr_set_has(report->fields, i)) onr_set_count(&layout->fields[i], report->old_state, 0);
    }
    onr_let_go(registry, report->actor);
    report->actor = NULL;
}

bool onr_continue_report(onr_registry *registry) {
    onr_report *report = &registry->events.report;
    if (!report->actor) return false;
    if (report->has_new_role) {
        report->has_new_role = false;
        return onr_give_event(registry, ONREP_EVENT_ROLE, report->actor);
    }
    if (give_new_relation(registry)) return true;
    const onr_layout *layout = &report->actor->type->state;
    for (; report->next_field < layout->field_count; report->next_field++) {
        if (!onr_set_has(report->fields, report->next_field)) continue;
        give_on_rep(registry, &layout->fields[report->next_field]);
        return true;
    }
    close_report(registry);
    return false;
}

/* OnReps, the same way on every machine: the state is compared with the one last reported. */
#include "actors/report.h"

#include "actors/binding.h"
#include "actors/events.h"
#include "actors/mirror.h"
#include "actors/references.h"

uint64_t onr_tick_of(const onr_registry *registry, const onr_actor *actor) {
    return actor->mirror ? actor->mirror->tick : registry->tick;
}

static bool notifies_here(const onr_actor *actor, const onr_field *field) {
    return actor->mirror ? field->notifies : (field->desc->flags & ONREP_NOTIFY_AUTHORITY) != 0;
}

void onr_begin_report(onr_registry *registry, onr_actor *actor, uint32_t flags) {
    onr_report *report = &registry->events.report;
    const onr_layout *layout = &actor->type->state;
    if (!actor->reported && !report->has_new_role) return;
    report->fields = (onr_field_set){{0}};
    onr_gather(actor);
    for (uint32_t i = 0; actor->reported && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        bool has_changed =
            notifies_here(actor, field) && onr_differs(field, actor->reported, actor->state);
        onr_set_put(&report->fields, i, has_changed);
        if (!has_changed) continue;
        onr_copy_field(field, report->old_state, actor->reported);
        onr_copy_field(field, actor->reported, actor->state);
    }
    report->actor = onr_hold(actor);
    report->flags = flags;
    report->next_field = 0;
}

static void match_elements(onr_registry *registry, const onr_field *field) {
    onr_report *report = &registry->events.report;
    uint32_t faults = 0;
    uint32_t count = ONREP_NO_INDEX;
    if (ONR_RESERVE(registry->heap, &report->changes, (size_t)field->desc->capacity * 2)) {
        count = onr_keyed_changes(registry->heap, field, report->old_state, report->actor->reported,
                                  report->changes.items, &faults);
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

static void describe_element(onrep_event *event, const onr_field *field,
                             const onr_element_change *change) {
    const uint8_t *old_elements = event->old_value;
    bool is_added = change->old_index == ONREP_NO_INDEX;
    event->type = change->type;
    event->element = change->new_index == ONREP_NO_INDEX ? change->old_index : change->new_index;
    event->old_value =
        is_added ? NULL : old_elements + (size_t)change->old_index * field->desc->element_size;
}

/* A keyed array's element events come first, and its OnRep last. */
static void give_on_rep(onr_registry *registry, const onr_field *field) {
    onr_report *report = &registry->events.report;
    if (field->key_lanes && !report->is_matched) match_elements(registry, field);
    onrep_event *event = onr_give_event(registry, ONREP_EVENT_ON_REP, report->actor);
    event->index = field->index;
    event->flags = report->flags;
    if (onr_is_predicted(report->actor, field->index)) event->flags |= ONREP_EVENT_IS_PREDICTED;
    event->old_state = report->old_state;
    event->old_value = (const uint8_t *)report->old_state + field->desc->offset;
    if (report->is_matched && report->next_change < report->changes.count) {
        describe_element(event, field, &report->changes.items[report->next_change++]);
        return;
    }
    report->is_matched = false;
    report->next_field++;
}

bool onr_continue_report(onr_registry *registry) {
    onr_report *report = &registry->events.report;
    if (!report->actor) return false;
    if (report->has_new_role) {
        report->has_new_role = false;
        return onr_give_event(registry, ONREP_EVENT_ROLE, report->actor);
    }
    const onr_layout *layout = &report->actor->type->state;
    for (; report->next_field < layout->field_count; report->next_field++) {
        if (!onr_set_has(&report->fields, report->next_field)) continue;
        give_on_rep(registry, &layout->fields[report->next_field]);
        return true;
    }
    onr_let_go(registry, report->actor);
    report->actor = NULL;
    return false;
}

static bool run_check(onr_registry *registry, onr_task *task) {
    onr_actor *actor = ONR_CONTAINER(task, onr_actor, check_task);
    actor->flags &= ~(uint32_t)ONR_ACTOR_DEFERRED;
    if (actor->flags & ONR_ACTOR_DEAD && (actor->mirror || !actor->end_task.type)) return false;
    if (actor->mirror) {
        onr_mirror_check(registry, actor);
    } else {
        /* If this fails, the end of the tick tries again. */
        onr_heal(registry, actor);
    }
    onr_begin_report(registry, actor, 0);
    return false;
}

static void finish_check(onr_registry *registry, onr_task *task) {
    onr_let_go(registry, ONR_CONTAINER(task, onr_actor, check_task));
}

/* An OnRep that writes its own field would never let the queue run empty. So once OnReps have led
 * to one check of an actor, the next that they ask for waits for the next round. */
void onr_queue_check(onr_registry *registry, onr_actor *actor) {
    static const onr_task_type check_task = {.run = run_check, .finish = finish_check};
    onr_events *events = &registry->events;
    bool is_from_on_rep = events->event.type == ONREP_EVENT_ON_REP;
    if (!actor->check_task.type) {
        onr_hold(actor);
    } else if (actor->flags & ONR_ACTOR_DEFERRED && actor->checked_round == events->round &&
               !is_from_on_rep) {
        onr_list_remove(&events->deferred, &actor->check_task.node);
    } else {
        return;
    }
    onr_list *list = actor->mirror ? &events->urgent : &events->inbox;
    actor->flags &= ~(uint32_t)ONR_ACTOR_DEFERRED;
    if (is_from_on_rep && actor->checked_round == events->round) {
        actor->flags |= ONR_ACTOR_DEFERRED;
        list = &events->deferred;
    }
    if (is_from_on_rep) actor->checked_round = events->round;
    onr_queue(list, &actor->check_task, &check_task);
}

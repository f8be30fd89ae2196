/* Runs tasks one at a time, so that each change is applied only as its event is taken. */
#include "actors/poll.h"

#include "actors/report.h"

static void finish_current(onr_registry *registry) {
    onr_events *events = &registry->events;
    onr_task *task = events->current;
    const onr_task_type *type = events->current_type;
    events->current = NULL;
    events->departed = NULL;
    events->is_refused = false;
    events->call = 0;
    events->event.type = 0;
    if (!task) return;
    if (type->finish) type->finish(registry, task);
    if (type->release) type->release(registry, task);
}

static onr_task *take_task(onr_events *events) {
    onr_list *list = events->urgent.first ? &events->urgent : &events->inbox;
    if (!list->first) return NULL;
    onr_task *task = ONR_CONTAINER(list->first, onr_task, node);
    onr_list_remove(list, &task->node);
    events->current = task;
    events->current_type = task->type;
    task->type = NULL;
    return task;
}

static void begin_round(onr_events *events) {
    events->round++;
    events->inbox = events->deferred;
    events->deferred = (onr_list){0};
}

const onrep_event *onr_next_event(onr_registry *registry) {
    onr_events *events = &registry->events;
    for (;;) {
        finish_current(registry);
        if (onr_continue_report(registry)) return &events->event;
        onr_task *task = take_task(events);
        if (!task) break;
        if (events->current_type->run(registry, task)) return &events->event;
    }
    begin_round(events);
    return NULL;
}

void onr_close_events(onr_registry *registry) {
    onr_events *events = &registry->events;
    for (onr_node *node; (node = events->deferred.first) != NULL;) {
        onr_list_remove(&events->deferred, node);
        onr_list_append(&events->inbox, node);
    }
    do {
        const onr_task_type *type = events->current ? events->current_type : NULL;
        if (type && type->release) type->release(registry, events->current);
        events->current = NULL;
    } while (take_task(events));
}

/* The queue of tasks, from which events come, and warnings. */
#ifndef ONR_ACTORS_EVENTS_H
#define ONR_ACTORS_EVENTS_H

#include "actors/registry.h"

static inline void onr_queue(onr_list *list, onr_task *task, const onr_task_type *type) {
    task->type = type;
    onr_list_append(list, &task->node);
}

/* `actor` may be NULL. */
onrep_event onr_make_event(const onr_registry *registry, uint32_t type, const onr_actor *actor);

/* For a task that runs: starts the event that it gives, and returns it to be filled in. */
onrep_event *onr_give_event(onr_registry *registry, uint32_t type, onr_actor *actor);

/* Queues an event that changes nothing, with a copy of its text. False when memory runs out. */
bool onr_post(onr_registry *registry, const onrep_event *event);

/* Removes the event that was just posted. */
void onr_take_back_post(onr_registry *registry);

void onr_log(const onr_registry *registry, uint32_t level, const char *format, ...)
    ONR_PRINTF(3, 4);

/* Counts and logs a warning and, if there is room, queues it. `about` has its actor, peer, class
 * and index. */
void onr_warn(onr_registry *registry, onrep_event about, onrep_result code, const char *format, ...)
    ONR_PRINTF(4, 5);

/* Returns those faults that this field has not yet had a warning for, and counts them as had. */
uint32_t onr_take_first_faults(onr_registry *registry, const onr_class *type,
                               const onr_field *field, uint32_t faults);

/* Warns of those. */
void onr_warn_of_faults(onr_registry *registry, const onr_actor *actor, const onr_field *field,
                        uint32_t faults);

#endif

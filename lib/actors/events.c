/* Makes events, and queues those that change nothing. */
#include "actors/events.h"

#include <string.h>

enum { MAX_WAITING_WARNINGS = 1024 };

typedef struct notice {
    onr_task task;
    onrep_event event;
    size_t size;
    char text[];
} notice;

onrep_event onr_make_event(const onr_registry *registry, uint32_t type, const onr_actor *actor) {
    onrep_event event = {.size = sizeof event, .type = type, .text = ""};
    event.class_id = event.index = event.element = ONREP_NO_INDEX;
    if (!actor) return event;
    event.actor = actor->handle;
    event.class_id = actor->type->id;
    event.tick = onr_tick_of(registry, actor);
    return event;
}

onrep_event *onr_give_event(onr_registry *registry, uint32_t type, onr_actor *actor) {
    registry->events.event = onr_make_event(registry, type, actor);
    registry->events.departed = actor && actor->flags & ONR_ACTOR_DEAD ? actor : NULL;
    return &registry->events.event;
}

static bool run_notice(onr_registry *registry, onr_task *task) {
    registry->events.event = ((notice *)task)->event;
    return true;
}

static void release_notice(onr_registry *registry, onr_task *task) {
    notice *done = (notice *)task;
    if (done->event.type == ONREP_EVENT_WARNING) registry->events.waiting_warnings--;
    onr_free(registry->heap, done, done->size);
}

bool onr_post(onr_registry *registry, const onrep_event *event) {
    static const onr_task_type notice_task = {.run = run_notice, .release = release_notice};
    size_t text_size = strlen(event->text) + 1;
    notice *posted = onr_alloc(registry->heap, sizeof *posted + text_size);
    if (!posted) return false;
    posted->event = *event;
    posted->event.text = memcpy(posted->text, event->text, text_size);
    posted->size = sizeof *posted + text_size;
    if (event->type == ONREP_EVENT_WARNING) registry->events.waiting_warnings++;
    onr_queue(&registry->events.inbox, &posted->task, &notice_task);
    return true;
}

void onr_take_back_post(onr_registry *registry) {
    onr_node *node = registry->events.inbox.last;
    onr_list_remove(&registry->events.inbox, node);
    release_notice(registry, ONR_CONTAINER(node, onr_task, node));
}

void onr_log(const onr_registry *registry, uint32_t level, const char *format, ...) {
    if (!registry->log) return;
    onrep_error line;
    va_list values;
    va_start(values, format);
    onr_vfail(&line, ONREP_OK, format, values);
    va_end(values);
    registry->log(registry->log_context, level, line.message);
}

void onr_warn(onr_registry *registry, onrep_event about, onrep_result code, const char *format,
              ...) {
    onrep_error line;
    va_list values;
    va_start(values, format);
    onr_vfail(&line, code, format, values);
    va_end(values);
    registry->stats.warnings++;
    onr_log(registry, ONREP_LOG_WARNING, "%s", line.message);
    about.type = ONREP_EVENT_WARNING;
    about.code = code;
    about.text = line.message;
    if (registry->events.waiting_warnings < MAX_WAITING_WARNINGS) onr_post(registry, &about);
}

uint32_t onr_take_first_faults(onr_registry *registry, const onr_class *type,
                               const onr_field *field, uint32_t faults) {
    uint8_t *warned = &registry->warned[type->first_field + field->index];
    faults &= ~(uint32_t)(*warned | ONR_FAULT_ODD_REAL);
    *warned |= (uint8_t)faults;
    return faults;
}

void onr_warn_of_faults(onr_registry *registry, const onr_actor *actor, const onr_field *field,
                        uint32_t faults) {
    faults = onr_take_first_faults(registry, actor->type, field, faults);
    onrep_event about = onr_make_event(registry, ONREP_EVENT_WARNING, actor);
    about.index = field->index;
    for (; faults; faults &= faults - 1) {
        onr_warn(registry, about, ONREP_ERROR_VALUE, "class \"%s\", field \"%s\": %s",
                 actor->type->desc->name, field->desc->name,
                 onr_fault_text(1U << onr_lowest_bit(faults)));
    }
}

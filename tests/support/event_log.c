/* Copies events out of a world, and answers questions about them. */
#include "support/event_log.h"

#include <stdio.h>

#include "support/machine.h"

static const onrep_class_desc *class_in(const onrep_world *world, const onrep_event *event) {
    return onrep_schema_class(onrep_world_settings(world)->schema, event->class_id, NULL);
}

static size_t old_value_size(const onrep_world *world, const onrep_event *event) {
    if (event->index == ONREP_NO_INDEX) return sizeof(onrep_actor); /* an owner or a parent */
    const onrep_field_desc *field =
        onrep_struct_field(class_in(world, event)->state, event->index, NULL);
    bool is_whole_array = event->type == ONREP_EVENT_ON_REP && field->capacity > 0;
    return (size_t)field->element_size * (is_whole_array ? field->capacity : 1);
}

static void *copy_of(const void *bytes, size_t size) {
    if (!bytes) return NULL;
    if (size > LOGGED_BYTES) size = LOGGED_BYTES;
    return memcpy(must_exist(malloc(size + 1)), bytes, size);
}

static void free_copy(const void *copy) {
    void *block;
    memcpy((void *)&block, (const void *)&copy, sizeof block);
    free(block);
}

void event_log_add(event_log *log, onrep_world *world, const onrep_event *event) {
    if (log->count == log->capacity) {
        log->capacity = log->capacity * 2 + 16;
        log->items = must_exist(realloc((void *)log->items, log->capacity * sizeof(void *)));
    }
    logged_event *entry = must_exist(malloc(sizeof *entry));
    *entry = (logged_event){.event = *event, .local_tick = onrep_current_tick(world)};
    log->items[log->count++] = entry;

    entry->event.text = copy_of(event->text, strlen(event->text) + 1);
    entry->event.data = copy_of(event->data, event->data_size);
    entry->event.old_state = NULL;
    if (event->old_value)
        entry->event.old_value = copy_of(event->old_value, old_value_size(world, event));
    if (!event->actor || !onrep_exists(world, event->actor)) return;
    uint32_t class_id = onrep_class_of(world, event->actor);
    const onrep_class_desc *type =
        onrep_schema_class(onrep_world_settings(world)->schema, class_id, NULL);
    entry->state = copy_of(onrep_read(world, event->actor), type->state->struct_size);
    entry->role = onrep_role_of(world, event->actor);
    entry->owner = onrep_owner_of(world, event->actor);
}

void event_log_free(event_log *log) {
    for (size_t i = 0; i < log->count; i++) {
        logged_event *entry = log->items[i];
        free_copy(entry->event.text);
        free_copy(entry->event.data);
        free_copy(entry->event.old_value);
        free_copy(entry->state);
        free(entry);
    }
    free((void *)log->items);
    *log = (event_log){0};
}

const event_log *log_of(const onrep_world *world) {
    return &machine_of(world)->log;
}

static bool is_about(const onrep_event *event, onrep_actor actor) {
    return !actor || event->actor == actor;
}

static size_t count_matches(const onrep_world *world, uint32_t type, onrep_actor actor,
                            uint32_t index) {
    const event_log *log = log_of(world);
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++) {
        const onrep_event *event = &log->items[i]->event;
        count += event->type == type && is_about(event, actor) &&
                 (index == ONREP_NO_INDEX || event->index == index);
    }
    return count;
}

size_t count_events(const onrep_world *world, uint32_t type, onrep_actor actor) {
    return count_matches(world, type, actor, ONREP_NO_INDEX);
}

size_t count_on_reps(const onrep_world *world, onrep_actor actor, uint32_t field) {
    return count_matches(world, ONREP_EVENT_ON_REP, actor, field);
}

size_t count_rpcs(const onrep_world *world, onrep_actor actor, uint32_t rpc) {
    return count_matches(world, ONREP_EVENT_RPC, actor, rpc);
}

size_t count_warnings(const onrep_world *world, onrep_result code) {
    const event_log *log = log_of(world);
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++) {
        const onrep_event *event = &log->items[i]->event;
        count += event->type == ONREP_EVENT_WARNING && event->code == code;
    }
    return count;
}

const logged_event *nth_event(const onrep_world *world, uint32_t type, onrep_actor actor,
                              size_t n) {
    const event_log *log = log_of(world);
    size_t seen = 0;
    for (size_t i = 0; i < log->count; i++) {
        const logged_event *entry = log->items[i];
        if (entry->event.type == type && is_about(&entry->event, actor) && seen++ == n)
            return entry;
    }
    print_error("too few events of type %u in \"%s\"\n", (unsigned)type, story_of(world, actor));
    return must_exist(NULL);
}

const logged_event *only_event(const onrep_world *world, uint32_t type, onrep_actor actor) {
    if (count_events(world, type, actor) > 1)
        fail_msg("several events of type %u in \"%s\"", (unsigned)type, story_of(world, actor));
    return nth_event(world, type, actor, 0);
}

const logged_event *last_event(const onrep_world *world, uint32_t type, onrep_actor actor) {
    return nth_event(world, type, actor, count_events(world, type, actor) - 1);
}

static const char *word_for(const onrep_world *world, const onrep_event *event) {
    static const char *const words[] = {[ONREP_EVENT_PEER_JOINED] = "joined",
                                        [ONREP_EVENT_PEER_LEFT] = "left",
                                        [ONREP_EVENT_PEER_REFUSED] = "refused",
                                        [ONREP_EVENT_PEER_ASKS] = "asks",
                                        [ONREP_EVENT_PEER_READY] = "ready",
                                        [ONREP_EVENT_SPAWN] = "spawn",
                                        [ONREP_EVENT_DESPAWN] = "despawn",
                                        [ONREP_EVENT_ROLE] = "role",
                                        [ONREP_EVENT_SYNCED] = "synced",
                                        [ONREP_EVENT_WARNING] = "warning",
                                        [ONREP_EVENT_RELEVANCY] = "relevancy",
                                        [ONREP_EVENT_ELEMENT_ADDED] = "added",
                                        [ONREP_EVENT_ELEMENT_CHANGED] = "changed",
                                        [ONREP_EVENT_ELEMENT_REMOVED] = "removed",
                                        [ONREP_EVENT_LEVEL] = "level",
                                        [ONREP_EVENT_CALL_REFUSED] = "refusal",
                                        [ONREP_EVENT_OWNER] = "owner",
                                        [ONREP_EVENT_PARENT] = "parent"};
    if (event->type == ONREP_EVENT_ON_REP)
        return onrep_struct_field(class_in(world, event)->state, event->index, NULL)->name;
    if (event->type == ONREP_EVENT_RPC)
        return onrep_class_rpc(class_in(world, event), event->index, NULL)->name;
    return event->type < ONREP_COUNT(words) && words[event->type] ? words[event->type] : "other";
}

const char *story_of(const onrep_world *world, onrep_actor actor) {
    event_log *log = &machine_of(world)->log;
    size_t length = 0;
    log->story[0] = '\0';
    for (size_t i = 0; i < log->count && length < sizeof log->story; i++) {
        const onrep_event *event = &log->items[i]->event;
        if (!is_about(event, actor)) continue;
        length += (size_t)snprintf(log->story + length, sizeof log->story - length, "%s%s",
                                   length ? " " : "", word_for(world, event));
    }
    return log->story;
}

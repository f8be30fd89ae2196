/* What each world of a match has told its game, kept for a test to look through afterwards. */
#ifndef ONREP_TESTS_SUPPORT_EVENT_LOG_H
#define ONREP_TESTS_SUPPORT_EVENT_LOG_H

#include "support/test.h"

/* Copies hold no more than the start of a bigger value. */
enum { LOGGED_BYTES = 2048 };

/* An event, and its actor as it stood during it. */
typedef struct logged_event {
    onrep_event event; /* `data`, `old_value` and `text` point to copies; `old_state` is NULL */
    const void *state; /* NULL if the actor could not be read */
    uint32_t role;
    onrep_peer owner;
    uint64_t local_tick;
} logged_event;

typedef struct event_log {
    logged_event **items;
    size_t count, capacity;
    char story[1024];
} event_log;

void event_log_add(event_log *log, onrep_world *world, const onrep_event *event);
void event_log_free(event_log *log);

const event_log *log_of(const onrep_world *world);

/* In each of these, a null `actor` matches any. */
size_t count_events(const onrep_world *world, uint32_t type, onrep_actor actor);
size_t count_on_reps(const onrep_world *world, onrep_actor actor, uint32_t field);
size_t count_rpcs(const onrep_world *world, onrep_actor actor, uint32_t rpc);
size_t count_warnings(const onrep_world *world, onrep_result code);

/* These fail the test if there is no such event; `only_event` also if there are more. */
const logged_event *nth_event(const onrep_world *world, uint32_t type, onrep_actor actor, size_t n);
const logged_event *only_event(const onrep_world *world, uint32_t type, onrep_actor actor);
const logged_event *last_event(const onrep_world *world, uint32_t type, onrep_actor actor);

/* The events as words, such as "spawn life shout despawn", where an OnRep or an RPC goes by its
 * name. It lasts until the next call for that world. */
const char *story_of(const onrep_world *world, onrep_actor actor);

#endif

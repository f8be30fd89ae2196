/* Gives events to the game: by polling, or through its callbacks. */
#include "world/dispatch.h"

#include "actors/events.h"
#include "actors/poll.h"
#include "motion/cues.h"
#include "replay/playback.h"
#include "world/checks.h"
#include "world/recording.h"

void onr_run_callback(onrep_world *world, onrep_event_fn callback, const onrep_event *event) {
    world->context.callback_depth++;
    callback(world, event);
    world->context.callback_depth--;
    onr_forget_last_call(world->client);
}

const onrep_event *onrep_poll(onrep_world *world) {
    if (!onr_need_no_callback(world, __func__)) return NULL;
    onr_forget_last_call(world->client);
    if (world->client && world->client->receiver.timeline) onr_follow_views(&world->motion);
    const onrep_event *event = onr_next_event(&world->registry);
    if (world->client) onr_client_polled(world->client, event);
    if (world->playback) onr_playback_polled(world->playback, event);
    if (world->recorders.first && world->client) onr_record_event(world, event);
    return event;
}

static onrep_event_fn table_callback(const onrep_schema *schema, const onrep_event *event) {
    if (event->class_id == ONREP_NO_INDEX) return NULL;
    const onr_class *type = &schema->classes[event->class_id];
    switch (event->type) {
    case ONREP_EVENT_SPAWN:
        return type->desc->on_spawn;
    case ONREP_EVENT_DESPAWN:
        return type->desc->on_despawn;
    case ONREP_EVENT_ROLE:
        return type->desc->on_role;
    case ONREP_EVENT_RELEVANCY:
        return type->desc->on_relevancy;
    case ONREP_EVENT_RPC:
        return type->rpcs[event->index].desc->handler;
    case ONREP_EVENT_ON_REP:
    case ONREP_EVENT_ELEMENT_ADDED:
    case ONREP_EVENT_ELEMENT_CHANGED:
    case ONREP_EVENT_ELEMENT_REMOVED:
        return type->state.fields[event->index].desc->on_rep;
    default:
        return NULL;
    }
}

onrep_result onrep_dispatch(onrep_world *world) {
    if (!onr_need_no_callback(world, __func__)) return onr_failure(world);
    world->has_dispatched = true;
    for (const onrep_event *event; (event = onrep_poll(world)) != NULL;) {
        onrep_event_fn callback = table_callback(world->registry.schema, event);
        if (!callback) callback = world->settings.on_event;
        if (callback) onr_run_callback(world, callback, event);
    }
    return ONREP_OK;
}

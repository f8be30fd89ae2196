/* Gives events to the game: by polling, or through its callbacks. */
#include "actors/events.h"
#include "base/text.h"
#include "world/client.h"

void onr_run_callback(onrep_world *world, onrep_event_fn callback, const onrep_event *event) {
    world->callback_depth++;
    callback(world, event);
    world->callback_depth--;
    onr_forget_last_call(world);
}

const onrep_event *onrep_poll(onrep_world *world) {
    if (!onr_need_frame(world, __func__)) return NULL;
    onr_forget_last_call(world);
    const onrep_event *event = onr_next_event(&world->registry);
    if (world->client) onr_drop_at_fault(world->client);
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
    if (!onr_need_frame(world, __func__)) return onr_failure(world);
    world->has_dispatched = true;
    for (const onrep_event *event; (event = onrep_poll(world)) != NULL;) {
        onrep_event_fn callback = table_callback(world->registry.schema, event);
        if (!callback) callback = world->settings.on_event;
        if (callback) onr_run_callback(world, callback, event);
    }
    return ONREP_OK;
}

onrep_event onr_peer_event(uint32_t type, const onr_peer *peer) {
    onrep_event event = onr_make_event(NULL, type, NULL);
    event.peer = peer->handle;
    bool tells_readiness = type == ONREP_EVENT_PEER_JOINED || type == ONREP_EVENT_PEER_READY;
    if (tells_readiness && peer->is_ready) event.flags = ONREP_EVENT_IS_READY;
    return event;
}

onrep_event *onr_give_peer_event(onr_registry *registry, uint32_t type, const onr_peer *peer) {
    if (type == ONREP_EVENT_PEER_JOINED)
        onr_log(registry, ONREP_LOG_INFO, "peer %u joined", onr_index_of(peer->handle));
    registry->events.event = onr_peer_event(type, peer);
    return &registry->events.event;
}

void onr_set_farewell(onr_farewell *farewell, uint32_t reason, const char *text) {
    if (!text || !*text) text = onrep_reason_name(reason);
    farewell->reason = reason;
    onr_copy_printable(farewell->text, sizeof farewell->text, text, strlen(text));
}

void onr_give_farewell(onr_registry *registry, uint32_t type, const onr_peer *peer,
                       const onr_farewell *farewell) {
    onr_log(registry, ONREP_LOG_INFO, "peer %u %s (%s): %s", onr_index_of(peer->handle),
            type == ONREP_EVENT_PEER_LEFT ? "left" : "was refused",
            onrep_reason_name(farewell->reason), farewell->text);
    onrep_event *event = onr_give_peer_event(registry, type, peer);
    event->reason = farewell->reason;
    event->text = farewell->text;
    if (farewell->is_ended_here) event->flags |= ONREP_EVENT_IS_ENDED_HERE;
}

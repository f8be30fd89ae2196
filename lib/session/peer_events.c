/* Fills in and logs the events about peers. */
#include "session/peer_events.h"

#include <string.h>

#include "actors/events.h"
#include "base/text.h"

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

void onr_set_disconnect(onr_disconnect *disconnect, uint32_t reason, const char *text) {
    if (!text || !*text) text = onrep_reason_name(reason);
    disconnect->reason = reason;
    onr_copy_printable(disconnect->text, sizeof disconnect->text, text, strlen(text));
}

void onr_give_disconnect(onr_registry *registry, uint32_t type, const onr_peer *peer,
                         const onr_disconnect *disconnect) {
    onr_log(registry, ONREP_LOG_INFO, "peer %u %s (%s): %s", onr_index_of(peer->handle),
            type == ONREP_EVENT_PEER_LEFT ? "left" : "was refused",
            onrep_reason_name(disconnect->reason), disconnect->text);
    onrep_event *event = onr_give_peer_event(registry, type, peer);
    event->reason = disconnect->reason;
    event->text = disconnect->text;
    if (disconnect->is_ended_here) event->flags |= ONREP_EVENT_IS_ENDED_HERE;
}

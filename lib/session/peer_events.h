/* The events that tell the game of a peer's coming and going. */
#ifndef ONR_SESSION_PEER_EVENTS_H
#define ONR_SESSION_PEER_EVENTS_H

#include "actors/registry.h"
#include "onrep/peer.h"

/* Why a connection ended, kept until the game has polled it. */
typedef struct onr_disconnect {
    onr_task task;
    uint32_t reason;
    bool is_ended_here;
    char text[ONREP_MAX_TEXT_BYTES + 1];
} onr_disconnect;

/* With no text, the reason's name stands in. */
void onr_set_disconnect(onr_disconnect *disconnect, uint32_t reason, const char *text);

onrep_event onr_peer_event(uint32_t type, const onr_peer *peer);

/* Both are for a task that runs. */
onrep_event *onr_give_peer_event(onr_registry *registry, uint32_t type, const onr_peer *peer);
void onr_give_disconnect(onr_registry *registry, uint32_t type, const onr_peer *peer,
                         const onr_disconnect *disconnect);

#endif

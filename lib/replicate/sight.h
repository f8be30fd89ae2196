/* Turns relevancy into slots: actors come into a client's sight, and go out of it. */
#ifndef ONR_REPLICATE_SIGHT_H
#define ONR_REPLICATE_SIGHT_H

#include "replicate/sender.h"

extern const onr_relevancy_hooks onr_sight_hooks;

/* Before a tick's changes are captured, so that a client that loses sight of an actor gets the last
 * state that it could see. */
void onr_settle_sight(onr_sender *sender);

/* After the tick's calls: the despawns of what left one client's sight, and of what ended. */
void onr_despawn_leaving(onr_sender *sender, onr_remote *remote);
void onr_despawn_ended(onr_sender *sender);

/* Brings back an actor that ended while a call on it waited. Its despawn follows the calls. */
const onr_observer *onr_show_ended(onr_sender *sender, onr_remote *remote, onr_replica *replica);

/* Whether the client has been sent the actor, and not yet its despawn. */
bool onr_was_shown(const onr_actor *actor, const onr_remote *remote);

#endif

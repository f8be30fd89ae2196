/* A server's placed actors. Each is dormant, with no slot on any client, until there is something
 * to say of it that the level does not. From then on it is an actor that is kept when irrelevant.
 */
#ifndef ONR_REPLICATE_LEVEL_WRITER_H
#define ONR_REPLICATE_LEVEL_WRITER_H

#include "actors/level.h"
#include "replicate/sender.h"

/* Gives the level its handles and creates its actors, with no events. False when memory runs out,
 * and then nothing changed. */
bool onr_create_placed(onr_sender *sender, onr_level *level);

/* Does nothing to an actor that is not dormant. */
void onr_wake_placed(onr_registry *registry, onr_actor *actor);

/* Before a tick's relevancy is settled, so that those that wake find their observers in it. */
void onr_wake_changed(onr_sender *sender);

/* As a client starts watching, before any spawn: the level's first handle, and what is gone. */
void onr_send_level(onr_sender *sender, onr_remote *remote);

/* After one client's despawns: that it is to clear its level, or that it has another one. */
void onr_tell_of_level(onr_sender *sender, onr_remote *remote);

/* After the despawns of what ended in this tick, for the clients that had no slot for it. */
void onr_send_gone(onr_sender *sender);

#endif

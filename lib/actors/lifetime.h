/* The beginning and the end of actors, and the end of a tick. */
#ifndef ONR_ACTORS_LIFETIME_H
#define ONR_ACTORS_LIFETIME_H

#include "actors/mirror.h"
#include "base/jobs.h"

/* Queues the spawn event of an actor that this Authority has just created. */
void onr_announce(onr_registry *registry, onr_actor *actor);

/* Creates a client's copy of an actor, or returns NULL when memory runs out. The caller gives its
 * event and begins its report. */
onr_actor *onr_mirror_spawn(onr_registry *registry, const onr_class *type, onrep_actor handle,
                            const onr_image *image);

/* Ends an actor and the children that follow it, and queues their despawn events. */
void onr_destroy(onr_registry *registry, onr_actor *actor, uint32_t reason);

/* Before the game writes to a destroyed actor in one of its last events: sets aside the state that
 * clients have yet to get. Writing cannot fail, so without memory they get the write too. */
void onr_keep_final_state(onr_registry *registry, const onr_actor *actor);

/* On a server. False when memory runs out, and then nothing changed. */
bool onr_tear_off(onr_registry *registry, onr_actor *actor);

/* After a peer's "left" event on a server: its actors go or become unowned, and it is stale. */
void onr_retire_peer(onr_registry *registry, onr_peer *peer);

/* The end of a tick has two halves, between which a server replicates `changed` and `ended`. The
 * first adds the classes that are compared in every tick, and heals references. */
void onr_collect_changes(onr_registry *registry);
void onr_clear_changes(onr_registry *registry, const onr_jobs *jobs);

#endif

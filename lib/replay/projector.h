/* Gives a recording's entries to a client's receiver, as a server's messages would be. What they
 * change is queued as tasks, in their order. Without memory the receiver gets a fault. */
#ifndef ONR_REPLAY_PROJECTOR_H
#define ONR_REPLAY_PROJECTOR_H

#include "replay/entries.h"
#include "session/client.h"

typedef struct onr_late_ending {
    uint32_t slot;
    onr_recorded_ending ending;
} onr_late_ending;

typedef struct onr_projector {
    onr_client *client;
    onr_entry_reader reader;
    /* Those at the end of a delta wait until its tick is shown, since views draw from the arrivals.
     */
    ONR_VECTOR(onr_late_ending) endings;
    onr_recorded_level level; /* as of the events that have been taken */
} onr_projector;

/* Both show the reader's cast at its tick: all of it, or what an entry has changed. */
void onr_project_cast(onr_projector *projector);
void onr_project_entry(onr_projector *projector, const onr_entry *entry);

void onr_project_endings(onr_projector *projector);

/* Despawns every actor that came from the recording, now. No task of theirs is left waiting. */
void onr_clear_projection(onr_projector *projector);

/* Gives the world's level the recording's handles, if it is the same one. */
void onr_bind_level(const onr_projector *projector);

/* At an actor's spawn: gives it what only its placement in the world's level has. */
void onr_bind_placed(const onr_projector *projector, onr_actor *actor);

#endif

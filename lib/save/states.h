/* Reads the fields of a save's actors into the game's structs. A function that returns false has
 * left an error. */
#ifndef ONR_SAVE_STATES_H
#define ONR_SAVE_STATES_H

#include "save/loading.h"

/* Makes the scratch memory for the rest. */
bool onr_begin_states(onr_load *load);

/* Gives a spawned actor the defaults that its class had when it was saved. */
bool onr_load_defaults(onr_load *load, const onr_class_pair *pair, onr_actor *actor);

/* A NULL actor skips them. */
bool onr_load_fields(onr_load *load, const onr_class_pair *pair, onr_actor *actor);

/* Once all actors exist: resolves the actor's references, and turns those to players into claims.
 */
bool onr_load_references(onr_load *load, onr_actor *actor);

#endif

/* One load in progress. Until it is complete its actors give no event and are on no list of the
 * tick's, so that a failure can take them all back. */
#ifndef ONR_SAVE_LOADING_H
#define ONR_SAVE_LOADING_H

#include "actors/level.h"
#include "save/absent.h"

/* What an actor gets once all of them exist. */
typedef struct onr_loaded {
    onr_actor *actor;
    onrep_actor parent;
    onr_absent_player *owner;
} onr_loaded;

typedef struct onr_load {
    onr_registry *registry;
    onr_absent *absent;
    onrep_error *error;
    onr_reader body;
    onr_translator *translator;
    bool is_same_schema;
    const void **bases; /* by the save's class: its defaults as our struct; NULL until needed */
    void *element;      /* room for an element of any of the save's collections */
    uint64_t weight;    /* of all elements so far */

    onr_level *level; /* or NULL */
    onrep_actor saved_first;
    ONR_VECTOR(uint32_t) ranks; /* by the save's rank: ours, or ONREP_NO_INDEX */
    ONR_VECTOR(onr_absent_player *) players;
    ONR_VECTOR(onr_loaded) actors;

    uint32_t dropped;               /* actors that the game has no class or no placement for */
    const onr_class *first_dropped; /* the save's */
    const onr_class *unfit_class;
    const onr_field *unfit_field; /* the first whose value was clamped or cut */
} onr_load;

/* Both leave the error, and return false. */
static inline bool onr_load_lacks_memory(const onr_load *load) {
    onr_fail(load->error, ONREP_ERROR_MEMORY, "out of memory");
    return false;
}

static inline bool onr_load_is_damaged(const onr_load *load, const char *what) {
    onr_fail(load->error, ONREP_ERROR_FILE, "the save is damaged: %s", what);
    return false;
}

/* What a handle of the save's is here. Only those of a level that has changed differ. */
static inline onrep_actor onr_loaded_handle(const onr_load *load, onrep_actor saved) {
    if (saved - load->saved_first >= load->ranks.count) return saved;
    uint32_t rank = load->ranks.items[saved - load->saved_first];
    return rank == ONREP_NO_INDEX ? 0 : load->level->first + rank;
}

#endif

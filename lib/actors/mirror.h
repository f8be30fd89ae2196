/* A client's copy of a replicated actor: the server's values, with predictions laid over them. */
#ifndef ONR_ACTORS_MIRROR_H
#define ONR_ACTORS_MIRROR_H

#include "actors/registry.h"

/* What a client knows of an actor beside its fields. */
typedef struct onr_standing {
    onrep_peer owner;
    onrep_actor parent;
    onr_field_set inactive;
    uint32_t view;
    bool has_own_owner;
} onr_standing;

/* The server's word on an actor at one tick. A NULL blob is the field's default. */
typedef struct onr_image {
    uint64_t tick;
    const uint32_t *lanes;
    onr_blob *const *blobs;
    const onr_standing *standing; /* NULL if it is as before */
} onr_image;

typedef struct onr_mirror {
    uint64_t tick;
    onr_standing standing;
    uint64_t prediction; /* the one that unexamined writes belong to, or 0 */
    uint32_t slot;
    bool is_written; /* since it was last examined */
    bool is_ending;  /* it shows its last state, so no receipt can end a prediction */
    bool is_away;    /* kept while irrelevant */
    void *expected;  /* the state as the library last left it */
    uint64_t *tags;  /* by field: 0 if it shows the server's value, or what shows instead */
    onr_blob **blobs;
    uint32_t *lanes;
} onr_mirror;

/* Whether a peer receives a field after the spawn. `inactive` may be NULL. */
static inline bool onr_receives(const onr_field *field, uint32_t view,
                                const onr_field_set *inactive) {
    return onr_condition_holds(field->desc->condition, view) &&
           !onr_set_has(inactive, field->index);
}

/* The callers of these three begin the actor's report. Spawning returns NULL when memory runs out.
 */
onr_actor *onr_mirror_spawn(onr_registry *registry, const onr_class *type, onrep_actor handle,
                            const onr_image *image);
void onr_mirror_apply(onr_registry *registry, onr_actor *actor, const onr_image *image);

/* Ends the predictions that are numbered up to `last`. */
void onr_mirror_end_predictions(onr_registry *registry, onr_actor *actor, uint64_t last);

/* Judges what the game wrote, and resolves references anew. */
void onr_mirror_check(onr_registry *registry, onr_actor *actor);

/* The game is about to write: plainly, or for the prediction with this number. */
void onr_mirror_open(onr_registry *registry, onr_actor *actor, uint64_t prediction);

bool onr_is_predicted(const onr_actor *actor, uint32_t field);

/* Whether the field follows the server, and neither a prediction nor this client's own writes. */
bool onr_shows_server_value(const onr_actor *actor, const onr_field *field);

/* The actor is kept out of sight. An owner never loses sight, so this client is not its owner. */
void onr_mirror_lose_sight(onr_registry *registry, onr_actor *actor);

/* Makes this machine the actor's Authority. */
void onr_mirror_tear_off(onr_registry *registry, onr_actor *actor);

void onr_mirror_release(onr_registry *registry, onr_actor *actor);

#endif

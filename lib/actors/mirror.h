/* A client's copy of a replicated actor: the server's values, with predictions laid over them. */
#ifndef ONR_ACTORS_MIRROR_H
#define ONR_ACTORS_MIRROR_H

#include "actors/registry.h"

/* The server's word on an actor at one tick. A NULL blob is the field's default. */
typedef struct onr_image {
    uint64_t tick;
    const uint32_t *lanes;
    onr_blob *const *blobs;
    /* NULL if it is as before. The mirror takes over its set of inactive fields, so that no lack of
     * memory can make a field that is off pass for one that was sent. */
    onr_standing *standing;
    bool lacks_streamed; /* those fields have yet to come, and stay as they are */
} onr_image;

/* Whether a peer receives a field after the spawn. `inactive` may be NULL. */
static inline bool onr_receives(const onr_field *field, uint32_t audience,
                                const uint64_t *inactive) {
    return onr_condition_holds(field->desc->condition, audience) && !onr_is_off(inactive, field);
}

/* The field as the server declares it, or NULL if the server has none such. */
static inline const onr_field *onr_source_of(const onr_mirror *mirror, const onr_field *field) {
    return mirror->sources ? mirror->sources[field->index] : field;
}

/* Whether this client runs ahead of the server with the actor, as its owner or by prediction. Its
 * state is then wanted on arrival. */
static inline bool onr_runs_ahead(const onr_mirror *mirror) {
    return mirror->standing.audience & ONR_AUDIENCE_OWNER || mirror->is_added;
}

/* Whether this client receives the field now. */
bool onr_reaches_here(const onr_mirror *mirror, const onr_field *field);

/* Makes the predicted fields this client's to move, though it may not own them, or ends that. */
void onr_mirror_set_added(onr_registry *registry, onr_actor *actor, bool is_added);

/* Those who call a function below that changes the state also begin the actor's report. */
void onr_mirror_apply(onr_registry *registry, onr_actor *actor, const onr_image *image);

/* The highest numbers of the predictions that end: for fields that are not streamed, and for those
 * that are, whose values from the server come in their own time. */
typedef struct onr_ended_predictions {
    uint64_t unstreamed, streamed;
} onr_ended_predictions;

#define ONR_ALL_PREDICTIONS ((onr_ended_predictions){UINT64_MAX, UINT64_MAX})

void onr_mirror_end_predictions(onr_registry *registry, onr_actor *actor,
                                onr_ended_predictions ended);

/* Judges what the game wrote, and resolves references anew. */
void onr_mirror_check(onr_registry *registry, onr_actor *actor);

/* Resolves one reference anew, and no other. If that changes it, returns true and its `handle`. */
bool onr_mirror_follow(onr_registry *registry, const onr_reference *reference, uint64_t *handle);

/* The writes that follow are plain, or for the prediction with this number. */
void onr_mirror_expect_writes(onr_registry *registry, onr_actor *actor, uint64_t prediction);

/* A client edits a collection for an open prediction, or because it does not receive it. */
bool onr_mirror_may_edit(const onr_actor *actor, const onr_field *field);

/* Shows this leaf under the key, or none if it is NULL. False when memory runs out. */
bool onr_mirror_edit(onr_registry *registry, onr_actor *actor, const onr_field *field, uint64_t key,
                     onr_blob *leaf);

bool onr_is_predicted(const onr_actor *actor, uint32_t field);

/* Whether an open prediction has touched the key of this element of a keyed field. */
bool onr_is_element_predicted(const onr_actor *actor, const onr_field *field, const void *element);

/* Whether the field follows the server, and neither a prediction nor this client's own writes. */
bool onr_shows_server_value(const onr_actor *actor, const onr_field *field);

/* The actor is kept out of sight. An owner never loses sight, so this client is not its owner.
 * Returns whether it was until now. */
bool onr_mirror_lose_sight(onr_registry *registry, onr_actor *actor);

/* Forgets the motion that this client has made ahead of the server. */
void onr_mirror_start_anew(onr_registry *registry, onr_actor *actor);

/* Makes this machine the actor's Authority. */
void onr_mirror_tear_off(onr_registry *registry, onr_actor *actor);

#endif

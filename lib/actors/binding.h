/* State that lives in the game's own memory.
 *
 * The library works on `actor->state` alone. Fields that are bound one by one are gathered into it
 * before that work, and scattered back after it. */
#ifndef ONR_ACTORS_BINDING_H
#define ONR_ACTORS_BINDING_H

#include "actors/actor.h"

void onr_copy_bound_fields(onr_actor *actor, bool is_gathering);

static inline void onr_gather(onr_actor *actor) {
    if (actor->bindings) onr_copy_bound_fields(actor, true);
}

static inline void onr_scatter(onr_actor *actor) {
    if (actor->bindings) onr_copy_bound_fields(actor, false);
}

/* Where the game sees the byte at this offset in the state, which is among the field's values. */
void *onr_place_in_game(const onr_actor *actor, const onr_field *field, uint32_t offset);

/* NULL memory unbinds. */
void onr_bind(onr_actor *actor, void *state);
bool onr_bind_field(onr_heap *heap, onr_actor *actor, const onr_field *field, onr_binding binding);

/* Takes all of the state back, so that the game's memory is never touched again. */
void onr_unbind(onr_heap *heap, onr_actor *actor);

/* Forgets the fields' bindings, and reads nothing. */
void onr_release_bindings(onr_heap *heap, onr_actor *actor);

#endif

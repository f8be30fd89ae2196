/* Changes the elements that a collection shows to the game. A reference in one is null unless its
 * target is here. Each function returns false when memory runs out. */
#ifndef ONR_ACTORS_SHOWN_H
#define ONR_ACTORS_SHOWN_H

#include "actors/collection.h"
#include "actors/registry.h"

/* Shows this leaf under the key, or none if it is NULL. A failure changes nothing. */
bool onr_show_element(onr_registry *registry, onr_actor *actor, const onr_field *field,
                      uint64_t key, onr_blob *leaf);

/* For a mirror: shows the server's elements, but for the keys that a prediction after `last` has
 * touched. The field's tag is zero unless there is such a prediction. */
bool onr_show_servers_elements(onr_registry *registry, onr_actor *actor, const onr_field *field,
                               uint64_t last);

/* Resolves anew the references of the woken elements. */
bool onr_heal_elements(onr_registry *registry, onr_actor *actor, const onr_field *field);

#endif

/// @file
/// Collections: keyed elements that the library stores, with no declared capacity.
///
/// `field` is the index of a field of type ONREP_COLLECTION, and an element is the struct that its
/// `members` describe. Elements are copied in and out, so no pointer goes stale. A key is the value
/// of the key member; a uint64_t goes bit for bit.
#ifndef ONREP_COLLECTION_H
#define ONREP_COLLECTION_H

#include "base.h"

ONREP_BEGIN

/// Adds an element, or replaces the one with its key. Fails with ONREP_ERROR_VALUE if a member does
/// not fit its declaration. A client may change a collection that it receives only as a prediction,
/// after onrep_predict on this actor; at any other time it gets ONREP_ERROR_ROLE.
ONREP_API onrep_result onrep_set_element(onrep_world *world, onrep_actor actor, uint32_t field,
                                         const void *element);

/// Removes the element with this key, if there is one. A client may do so when it may set one.
ONREP_API onrep_result onrep_remove_element(onrep_world *world, onrep_actor actor, uint32_t field,
                                            int64_t key);

/// Returns whether an element has this key, and copies it to `element` unless that is NULL. Returns
/// zero on failure too.
ONREP_API int32_t onrep_get_element(onrep_world *world, onrep_actor actor, uint32_t field,
                                    int64_t key, void *element);

/// Returns the number of elements, or zero on failure.
ONREP_API uint32_t onrep_count_elements(onrep_world *world, onrep_actor actor, uint32_t field);

/// Copies up to `capacity` elements to `elements` in the order of their keys, and returns how many;
/// zero on failure. They are those whose keys are above that of the element `after`, or all if
/// `after` is NULL. That one may have been removed since, and may lie within `elements`.
ONREP_API uint32_t onrep_list_elements(onrep_world *world, onrep_actor actor, uint32_t field,
                                       const void *after, void *elements, uint32_t capacity);

ONREP_END
#endif

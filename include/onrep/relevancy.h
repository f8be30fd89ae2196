/// @file
/// Which peers get which actors, and which go first. Server only; a change takes effect when the
/// tick ends.
#ifndef ONREP_RELEVANCY_H
#define ONREP_RELEVANCY_H

#include "base.h"

ONREP_BEGIN

/// The limits of relevancy.
enum onrep_relevancy_limit {
    ONREP_MAX_VIEWPOINTS = 16 ///< Viewpoints of one peer.
};

/// What onrep_set_override does to one actor for one peer. Its owner always has it.
enum onrep_override {
    ONREP_OVERRIDE_NONE = 0, ///< The class, or the parent, decides.
    ONREP_OVERRIDE_SHOW = 1, ///< Relevant whenever the peer is ready.
    ONREP_OVERRIDE_HIDE = 2  ///< Not relevant.
};

/// Puts an actor in a group: any number of the game's choosing, such as a room's or a team's. Zero
/// is no group. It decides ONREP_RELEVANT_TO_GROUP and ONREP_COND_GROUP.
ONREP_API onrep_result onrep_set_group(onrep_world *world, onrep_actor actor, uint64_t group);

/// Returns the actor's group.
ONREP_API uint64_t onrep_group_of(onrep_world *world, onrep_actor actor);

/// Adds a peer to a group. It can be in any number of them.
ONREP_API onrep_result onrep_join_group(onrep_world *world, onrep_peer peer, uint64_t group);

/// Takes a peer out of a group, if it is in it.
ONREP_API onrep_result onrep_leave_group(onrep_world *world, onrep_peer peer, uint64_t group);

/// Returns 1 if the peer is in the group, and otherwise 0.
ONREP_API int32_t onrep_is_in_group(onrep_world *world, onrep_peer peer, uint64_t group);

/// Shows an actor to one peer or hides it, whatever its class says. `mode` is an onrep_override.
ONREP_API onrep_result onrep_set_override(onrep_world *world, onrep_actor actor, onrep_peer peer,
                                          uint32_t mode);

/// Makes viewpoint number `index` of a peer follow an actor whose class has an ONREP_POSITION
/// field. A free camera is a local actor. Null, or the actor's end, removes the viewpoint.
ONREP_API onrep_result onrep_set_viewpoint(onrep_world *world, onrep_peer peer, uint32_t index,
                                           onrep_actor actor);

/// Sets one ONREP_RELEVANT_NEARBY actor's radius, from 1e-9 to 1e15; zero returns to its class's.
/// It is always relevant within the radius, and never more than a tenth beyond it. The margin stops
/// flicker.
ONREP_API onrep_result onrep_set_radius(onrep_world *world, onrep_actor actor, double radius);

/// Multiplies the class's priority for one actor. It starts at 1, and must be above zero.
ONREP_API onrep_result onrep_set_priority(onrep_world *world, onrep_actor actor, double priority);

/// Returns 1 if the actor is relevant to the peer, and otherwise 0. Distance counts as it stood
/// when the last tick ended. A client can ask of itself, to tell a kept actor from one in sight.
ONREP_API int32_t onrep_is_relevant(onrep_world *world, onrep_actor actor, onrep_peer peer);

ONREP_END
#endif

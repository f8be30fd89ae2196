/// @file
/// Spawning actors, reading and writing their state, and who owns them.
#ifndef ONREP_ACTOR_H
#define ONREP_ACTOR_H

#include "base.h"

ONREP_BEGIN

/// What one machine is to one actor.
enum onrep_role {
    ONREP_ROLE_NONE = 0,       ///< The handle is stale.
    ONREP_ROLE_AUTHORITY = 1,  ///< Any actor on the server; a local actor; a torn-off actor.
    ONREP_ROLE_AUTONOMOUS = 2, ///< On a client: an actor that this client owns.
    ONREP_ROLE_SIMULATED = 3   ///< On a client: any other replicated actor.
};

/// The limits of actors.
enum onrep_actor_limit {
    ONREP_MAX_ANCESTORS = 32 ///< Parents above one actor.
};

/// The bits of onrep_spawn_desc::flags.
enum onrep_spawn_flag {
    ONREP_SPAWN_LOCAL = 1, ///< The actor never replicates. Any world can spawn one.
    /// `state` is the game's own, writable memory, and the actor lives there as it stands: see
    /// onrep_bind.
    ONREP_SPAWN_BOUND = 2
};

/// How an actor starts.
typedef struct onrep_spawn_desc {
    uint32_t size;      ///< sizeof(onrep_spawn_desc).
    uint32_t flags;     ///< A set of onrep_spawn_flag.
    onrep_peer owner;   ///< See onrep_set_owner.
    onrep_actor parent; ///< See onrep_set_parent.
    uint64_t group;     ///< See onrep_set_group.
    const void *state;  ///< A state struct to copy. NULL means the class's defaults.
    void *user;         ///< See onrep_user_of.
} onrep_spawn_desc;

/// Creates an actor and returns it, or null. `desc` may be NULL. Its state can be written until the
/// tick ends, and clients get it as it then stands. A client can spawn only local actors.
ONREP_API onrep_actor onrep_spawn(onrep_world *world, uint32_t class_id,
                                  const onrep_spawn_desc *desc);

/// Destroys an actor and its children, on the Authority. Their final state is taken now, and their
/// handles are stale from now on, except during their own remaining events.
ONREP_API onrep_result onrep_destroy(onrep_world *world, onrep_actor actor);

/// Stops replicating an actor and its children when this tick ends. Each machine that holds it gets
/// its final state, becomes its Authority, and destroys it when it likes. Server only.
ONREP_API onrep_result onrep_tear_off(onrep_world *world, onrep_actor actor);

/// Returns 1 if the handle names an actor here, and otherwise 0, which is no error.
ONREP_API int32_t onrep_exists(onrep_world *world, onrep_actor actor);

/// Returns the actor's state for reading, or NULL if the handle is stale. The address holds for the
/// actor's life, unless it is bound.
ONREP_API const void *onrep_read(onrep_world *world, onrep_actor actor);

/// Returns the actor's state for writing, and marks it to be compared at the end of this tick.
/// Call it again in each tick that writes. Returns NULL if the handle is stale. On a client, a
/// write to a field that it still receives is put back, with a warning: see onrep_predict.
ONREP_API void *onrep_write(onrep_world *world, onrep_actor actor);

/// Rounds and clamps the actor's fields to what clients will receive, so that simulations that
/// start from them start equal. Authority only.
ONREP_API onrep_result onrep_round(onrep_world *world, onrep_actor actor);

/// Keeps the actor's state struct in the game's own memory, which no other actor may share, and
/// which onrep_read and onrep_write then return. The first bind copies the state there, over what
/// was there: see ONREP_SPAWN_BOUND. A later one says that the game has moved it, and copies
/// nothing. A NULL `state` takes it back into the library, which also happens when the actor is
/// destroyed or, on a client, just before the despawn event.
ONREP_API onrep_result onrep_bind(onrep_world *world, onrep_actor actor, void *state);

/// Like onrep_bind, for one field, which a NULL `value` takes back. `count` is NULL unless it is
/// where a counted field keeps its count. Write a bound field where it lives, and call onrep_write
/// to say so. onrep_read shows a copy.
ONREP_API onrep_result onrep_bind_field(onrep_world *world, onrep_actor actor, uint32_t field,
                                        void *value, void *count);

/// Turns a field with ONREP_COND_CUSTOM off or on for this actor. It starts on. Server only.
ONREP_API onrep_result onrep_set_field_active(onrep_world *world, onrep_actor actor, uint32_t field,
                                              int32_t is_active);

/// Returns the actor's class, or ONREP_NO_INDEX if the handle is stale.
ONREP_API uint32_t onrep_class_of(onrep_world *world, onrep_actor actor);

/// Returns 1 if the actor is of this class or of one derived from it, and otherwise 0. A null or
/// stale handle gives 0, which is no error.
ONREP_API int32_t onrep_is_a(onrep_world *world, onrep_actor actor, uint32_t class_id);

/// Returns an onrep_role.
ONREP_API uint32_t onrep_role_of(onrep_world *world, onrep_actor actor);

/// Returns 1 if the local player owns the actor, in every mode, and otherwise 0.
ONREP_API int32_t onrep_is_mine(onrep_world *world, onrep_actor actor);

/// Returns the actor's owner, its own or its parent's, or null. A client gets other players too.
ONREP_API onrep_peer onrep_owner_of(onrep_world *world, onrep_actor actor);

/// Gives the actor an owner of its own. Null takes that away, so that it follows its parent's, if
/// it has one. Authority only.
ONREP_API onrep_result onrep_set_owner(onrep_world *world, onrep_actor actor, onrep_peer owner);

/// Returns the actor's parent, or null if it has none or the parent is absent here.
ONREP_API onrep_actor onrep_parent_of(onrep_world *world, onrep_actor actor);

/// Makes the actor follow a parent's relevancy, owner and lifetime; null frees it. A child with an
/// owner of its own keeps that owner, and outlives the parent. A replicated actor's parent must be
/// replicated too. Authority only.
ONREP_API onrep_result onrep_set_parent(onrep_world *world, onrep_actor actor, onrep_actor parent);

/// Returns the pointer that the game keeps with the actor on this machine, or NULL.
ONREP_API void *onrep_user_of(onrep_world *world, onrep_actor actor);

/// Sets that pointer.
ONREP_API onrep_result onrep_set_user(onrep_world *world, onrep_actor actor, void *user);

/// Returns the class's next actor after `after`, oldest first, or null at the end. Start with null.
/// Those of derived classes follow, class by class.
/// Any actor may be destroyed on the way, `after` too, but do not poll or tick within the loop.
ONREP_API onrep_actor onrep_next_actor(onrep_world *world, uint32_t class_id, onrep_actor after);

/// Like onrep_next_actor, for the actors that a peer owns. Owners may change on the way.
ONREP_API onrep_actor onrep_next_owned(onrep_world *world, onrep_peer owner, onrep_actor after);

/// Like onrep_next_actor, for the children of an actor that are here, on a client too. Parents may
/// change on the way.
ONREP_API onrep_actor onrep_next_child(onrep_world *world, onrep_actor parent, onrep_actor after);

/// Returns the oldest actor of this class or a derived one that a peer owns, such as its character,
/// or else null. A null or stale peer owns nothing, which is no error. A client can ask only of its
/// own peer.
ONREP_API onrep_actor onrep_find_owned(onrep_world *world, onrep_peer owner, uint32_t class_id);

ONREP_END
#endif

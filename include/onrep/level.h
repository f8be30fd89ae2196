/// @file
/// Levels, and the placed actors that every machine loads from them for itself.
#ifndef ONREP_LEVEL_H
#define ONREP_LEVEL_H

#include "base.h"

ONREP_BEGIN

/// The limits of levels.
enum onrep_level_limit {
    ONREP_MAX_LEVEL_NAME_BYTES = 255, ///< Bytes in a level's name.
    ONREP_MAX_PLACEMENTS = 1 << 21    ///< Placed actors in one level. See also `max_actors`.
};

/// One actor of a level. In an array of them, each `size` is the stride.
typedef struct onrep_placement_desc {
    uint32_t size;     ///< sizeof(onrep_placement_desc).
    uint32_t class_id; ///< Its class.
    uint64_t key;      ///< Any number that no other actor of the level has.
    const void *state; ///< A state struct to copy, with null references. NULL means the defaults.
    void *user;        ///< See onrep_user_of.
} onrep_placement_desc;

/// A level. Two are the same if their names, keys, classes and declared fields are, in any order.
typedef struct onrep_level_desc {
    uint32_t size;                          ///< sizeof(onrep_level_desc).
    uint32_t placement_count;               ///< May be zero.
    const char *name;                       ///< Required: UTF-8, and not empty.
    const onrep_placement_desc *placements; ///< In any order.
} onrep_level_desc;

/// What this machine knows of a placed actor.
enum onrep_placed_status {
    ONREP_PLACED_UNKNOWN = 0,    ///< The level has no such key.
    ONREP_PLACED_WAITING = 1,    ///< On a client: it spawns once the client is ready.
    ONREP_PLACED_AS_LOADED = 2,  ///< It is unchanged or, on a client, not yet seen to change.
    ONREP_PLACED_CURRENT = 3,    ///< It replicates like any actor, and is in sight here.
    ONREP_PLACED_IRRELEVANT = 4, ///< On a client: it is kept as it was last seen.
    ONREP_PLACED_GONE = 5        ///< It was destroyed or torn off.
};

/// Replaces the world's level, whose placed actors despawn; a NULL `desc` leaves it with none. A
/// server spawns the new ones now. A client spawns them before ONREP_EVENT_SYNCED, and counts as
/// unready while its level is not the server's: see ONREP_EVENT_LEVEL. A failure changes nothing.
ONREP_API onrep_result onrep_load_level(onrep_world *world, const onrep_level_desc *desc);

/// Returns the name of this world's level, or "" if it has none; never NULL. It lasts as long as
/// the level.
ONREP_API const char *onrep_level_name(const onrep_world *world);

/// Returns the placed actor with this key, or null if it is not here, which is no error.
ONREP_API onrep_actor onrep_find_placed(onrep_world *world, uint64_t key);

/// Returns an onrep_placed_status, which tells a destroyed actor from one that is not relevant.
ONREP_API uint32_t onrep_placed_status_of(onrep_world *world, uint64_t key);

/// Returns 1 if the actor was placed by the present level, and otherwise 0, which is no error. Its
/// key is then left in `key`, which may be NULL.
ONREP_API int32_t onrep_is_placed(onrep_world *world, onrep_actor actor, uint64_t *key);

ONREP_END
#endif

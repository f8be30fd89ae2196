/// @file
/// Reading back what a game has set for an actor or a peer.
#ifndef ONREP_SETTINGS_H
#define ONREP_SETTINGS_H

#include "base.h"

ONREP_BEGIN

/// What this machine has set for one actor. A client fills in only `is_predicted`.
typedef struct onrep_actor_settings {
    uint32_t size;          ///< The bytes that this version of the library fills in.
    uint32_t override_mode; ///< An onrep_override, for the peer that was named.
    double radius;          ///< From onrep_set_radius, or else its class's.
    double priority;        ///< From onrep_set_priority.
    /// The fields that onrep_set_field_active has turned off, lowest first: `inactive_count`.
    const uint32_t *inactive_fields;
    void *reserved_ptr;      ///< NULL.
    uint32_t inactive_count; ///< The number of those fields.
    int32_t is_predicted;    ///< From onrep_set_predicted. Zero on a server.
    /// After onrep_load: the id of the player who owns the actor, until it returns; or else zero.
    uint64_t awaited_player_id;
} onrep_actor_settings;

/// How one peer is served.
typedef struct onrep_peer_settings {
    uint32_t size; ///< The bytes that this version of the library fills in.
    /// From onrep_set_budget, or else the world's. Zero for a host's own player.
    uint32_t budget;
    /// ONREP_MAX_VIEWPOINTS actors, from onrep_set_viewpoint. Those that are not in use are null.
    /// Never NULL.
    const onrep_actor *viewpoints;
    void *reserved_ptr; ///< NULL.
} onrep_peer_settings;

/// Returns a replicated actor's settings, which last until the next such call, or NULL. `peer` may
/// be null, and a client ignores it.
ONREP_API const onrep_actor_settings *onrep_get_actor_settings(onrep_world *world,
                                                               onrep_actor actor, onrep_peer peer);

/// Returns a peer's settings, which last until the next such call, or NULL. A client asks with its
/// own peer.
ONREP_API const onrep_peer_settings *onrep_get_peer_settings(onrep_world *world, onrep_peer peer);

ONREP_END
#endif

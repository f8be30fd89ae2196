/// @file
/// The players of a world: admitting, listing and removing them.
#ifndef ONREP_PEER_H
#define ONREP_PEER_H

#include "base.h"

ONREP_BEGIN

/// The limits of peers.
enum onrep_peer_limit {
    ONREP_MAX_TICKET_BYTES = 4096, ///< Bytes in a ticket.
    /// Bytes in a password, without its terminator. The text of a kick, a close or a refusal is cut
    /// to as many.
    ONREP_MAX_TEXT_BYTES = 255
};

/// Returns this machine's player: null on a dedicated server, and on a client until it has joined.
ONREP_API onrep_peer onrep_local_peer(const onrep_world *world);

/// Returns the next joined peer after `after`, or null at the end. Start with null. Peers may be
/// kicked on the way. A client lists only itself.
ONREP_API onrep_peer onrep_next_peer(onrep_world *world, onrep_peer after);

/// Returns the id that admission gave the peer, or zero.
ONREP_API uint64_t onrep_player_id_of(onrep_world *world, onrep_peer peer);

/// Returns the pointer that the game keeps with the peer, from when it asks to join or joins, until
/// its ONREP_EVENT_PEER_LEFT or ONREP_EVENT_PEER_REFUSED has passed.
ONREP_API void *onrep_peer_user_of(onrep_world *world, onrep_peer peer);

/// Sets that pointer.
ONREP_API onrep_result onrep_set_peer_user(onrep_world *world, onrep_peer peer, void *user);

/// Returns 1 if the peer is ready, and otherwise 0.
ONREP_API int32_t onrep_is_ready(onrep_world *world, onrep_peer peer);

/// Says whether the local player is ready. Nothing is relevant to a client that is not, so its
/// actors despawn once the server has heard, and its reliable Client RPCs wait. Send once before
/// blocking to load a level, so that the server allows `loading_timeout`.
ONREP_API onrep_result onrep_set_ready(onrep_world *world, int32_t is_ready);

/// Lets in a peer that asked to join. A `player_id` of zero keeps the one from its ticket. If the
/// server has filled up meanwhile, the peer is refused, and the result is ONREP_ERROR_LIMIT.
ONREP_API onrep_result onrep_admit(onrep_world *world, onrep_peer peer, uint64_t player_id);

/// Removes a remote peer, or refuses one that asked to join. It gets the reliable RPCs that were
/// called before, then `text`, which may be NULL. None of its own RPCs runs from now on.
ONREP_API onrep_result onrep_kick(onrep_world *world, onrep_peer peer, const char *text);

/// Sets the most that is sent to one peer, in place of onrep_world_desc::send_bytes_per_second.
/// Zero leaves it to congestion control. A client names its own peer, for what it sends.
ONREP_API onrep_result onrep_set_budget(onrep_world *world, onrep_peer peer,
                                        uint32_t bytes_per_second);

ONREP_END
#endif

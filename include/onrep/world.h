/// @file
/// Creating a world, ticking it and closing it.
///
/// A call on a world that fails, or returns NULL or null for a bad handle, leaves its cause in
/// onrep_last_error, and changes nothing else. The questions, onrep_exists and those that start
/// with onrep_is or onrep_find, answer a null or stale handle with zero, which is no error.
#ifndef ONREP_WORLD_H
#define ONREP_WORLD_H

#include "event.h"

ONREP_BEGIN

/// What a world is.
enum onrep_mode {
    /// A server with a local player: single player until it listens, a listen server from then on.
    ONREP_MODE_HOST = 0,
    ONREP_MODE_DEDICATED = 1, ///< A server without a player.
    ONREP_MODE_CLIENT = 2     ///< A player on another machine's server.
};

/// The bits of onrep_world_desc::flags.
enum onrep_world_flag {
    /// The local player is not ready until it calls onrep_set_ready.
    ONREP_WORLD_START_UNREADY = 1,
    /// The server asks the game about each client that passes its own checks: see
    /// ONREP_EVENT_PEER_ASKS.
    ONREP_WORLD_MANUAL_ADMISSION = 2,
    /// For a transport that itself encrypts and authenticates. Both sides must set it.
    ONREP_WORLD_NO_ENCRYPTION = 4,
    /// For debugging: compares every replicated actor in every tick, and warns, once for each
    /// field, of state that was written without onrep_write. The write then counts as announced.
    ONREP_WORLD_CHECK_WRITES = 8,
    /// For a server without accounts: a client's ticket is a secret of its own choosing, of 8 bytes
    /// or more, and its player id is a hash of that, the same in every version. No ticket is id 0.
    ONREP_WORLD_GUEST_IDS = 16,
    /// A peer that joins with the player id of a remote peer replaces it: the earlier one is kicked
    /// first, even from a full server.
    ONREP_WORLD_UNIQUE_IDS = 32,
    /// The server takes clients whose schema differs from its own, as long as they can convert
    /// between the two: see onrep_schema_compare.
    ONREP_WORLD_ALLOW_PATCHES = 64,
    /// A client applies each change of an actor, with its events, when that actor's view reaches
    /// it, and runs RPCs at onrep_view_time. What it owns or predicts is still applied on arrival.
    /// A server accepts the flag and is unaffected.
    ONREP_WORLD_TIMELINE = 128,
    /// For a game that moves bodies after their steps, as a physics engine does: gives
    /// ONREP_EVENT_PHYSICS and ONREP_EVENT_RESTORE.
    ONREP_WORLD_PHYSICS = 256
};

/// The axes of a position along which relevancy measures distance. One of two components lies in
/// the plane that is named, or in x and y.
enum onrep_axes {
    ONREP_AXES_XYZ = 0, ///< All three.
    ONREP_AXES_XY = 1,  ///< The ground, where z is up.
    ONREP_AXES_XZ = 2   ///< The ground, where y is up.
};

/// A world's settings. Only `schema` is required. Times are in seconds.
typedef struct onrep_world_desc {
    uint32_t size;  ///< sizeof(onrep_world_desc).
    uint32_t mode;  ///< An onrep_mode.
    double timeout; ///< The silence that ends a connection. Default 10.
    /// The same for a peer that is not ready, and so may be loading a level; and at both ends, from
    /// the server's onrep_load_level until the client's ONREP_EVENT_SYNCED. Default 120.
    double loading_timeout;
    /// How long a client keeps trying to reach the server. Default 5.
    double connect_timeout;
    /// How long a server waits for onrep_admit or onrep_kick before it refuses. Default 30.
    double admission_timeout;
    /// For tickets. Zero takes the wall clock from the UDP driver or onrep_set_unix_time. Any other
    /// value is the seconds since 1970 at the world's first time, and the world counts on from it.
    double unix_time;
    uint64_t player_id;               ///< On a host: the local player's id.
    const onrep_schema *schema;       ///< Required. The world holds on to it.
    const onrep_allocator *allocator; ///< NULL means malloc and free.
    onrep_log_fn log;                 ///< Optional.
    void *log_context;                ///< For `log`.
    onrep_event_fn on_event; ///< Optional. Gets the dispatched events that have no other callback.
    void *user;              ///< The game's: see onrep_world_user.
    /// Optional. On a server, what clients must know; on a client, what it presents. At most 255
    /// bytes.
    const char *password;
    /// On a server: ONREP_KEY_BYTES, its secret key. NULL makes a new one for this world alone.
    const uint8_t *secret_key;
    /// On a client: ONREP_KEY_BYTES, the public key that the server must have. NULL accepts any.
    const uint8_t *pinned_key;
    /// On a server: ONREP_KEY_BYTES, the public key of the matchmaker whose tickets clients need.
    /// NULL trusts none.
    const uint8_t *issuer_key;
    /// On a client: `ticket_size` bytes to present, from onrep_ticket_issue or the game's own.
    const void *ticket;
    void *reserved_ptr;   ///< NULL.
    uint32_t ticket_size; ///< At most ONREP_MAX_TICKET_BYTES.
    uint32_t flags;       ///< A set of onrep_world_flag.
    uint32_t tick_rate;   ///< Ticks a second, 1 to 1,000. Default 30. A client takes the server's.
    uint32_t axes;        ///< An onrep_axes.
    uint32_t max_peers;   ///< Players, the local one included. Default 64; at most 65,535.
    uint32_t max_actors;  ///< Default 1,048,576; at most 16,777,215.
    /// The argument bytes in use in one reliable RPC. Default 1 MiB; at most 16 MiB. Set it alike
    /// on both sides.
    uint32_t max_rpc_bytes;
    /// Unacknowledged bytes for one peer above which calls to it return ONREP_ERROR_BUSY; at four
    /// times as many it is too slow, and is disconnected. Also the bytes from one peer that may
    /// wait to be polled. Default 2 MiB; at most 128 MiB.
    uint32_t max_queued_bytes;
    /// The most that is sent to each peer, headers included. Zero leaves it to congestion control.
    uint32_t send_bytes_per_second;
    /// The most that a server takes from each client. Default 2 MiB.
    uint32_t receive_bytes_per_second;
    /// The most RPCs that a server takes from each client, with ten seconds' worth at once.
    /// Reliable ones above it wait, and unreliable ones are dropped. Default 2,000.
    uint32_t receive_rpcs_per_second;
    /// Connections that are not yet admitted. Default 256; at most 65,535.
    uint32_t max_pending_peers;
    /// How far back onrep_rewind goes, so how late a player's hit can still land. Default 0.5; at
    /// most 0.9.
    double max_rewind;
} onrep_world_desc;

/// How a world stands with the network.
enum onrep_status {
    ONREP_STATUS_OFFLINE = 0,    ///< It has not listened or connected yet.
    ONREP_STATUS_CONNECTING = 1, ///< A client on its way in.
    ONREP_STATUS_ONLINE = 2,     ///< A server that listens, or a client that has joined.
    /// It is delivering its last words, or its connection has ended and the game has yet to poll
    /// that event: keep running frames.
    ONREP_STATUS_CLOSING = 3,
    /// Every connection has ended, and the game has been told. Its actors can still be read.
    ONREP_STATUS_CLOSED = 4
};

/// Creates a world, or returns NULL.
ONREP_API onrep_world *onrep_world_create(const onrep_world_desc *desc, onrep_error *error);

/// Frees a world and its actors at once, with no events and no goodbye: see onrep_close. It leaves
/// its simulator or its socket. Fails from within a callback. Does nothing with NULL.
ONREP_API onrep_result onrep_world_destroy(onrep_world *world);

/// Returns the cause of the newest failure, never NULL. Calls that succeed leave it as it is.
ONREP_API const onrep_error *onrep_last_error(const onrep_world *world);

/// Returns the world's settings, never NULL, with defaults filled in and without its secrets and
/// ticket.
ONREP_API const onrep_world_desc *onrep_world_settings(const onrep_world *world);

/// Returns the descriptor's `user`.
ONREP_API void *onrep_world_user(const onrep_world *world);

/// Returns 1 on a host or a dedicated server, and 0 on a client.
ONREP_API int32_t onrep_is_server(const onrep_world *world);

/// Returns an onrep_status.
ONREP_API uint32_t onrep_world_status(const onrep_world *world);

/// Ends the tick in progress, if any, and returns 1 if it began another. Call it until it returns
/// 0, and step the game after each 1. What is written between ticks belongs to the next one. After
/// a stall it catches up by at most a quarter of a second, or two ticks.
ONREP_API int32_t onrep_next_tick(onrep_world *world);

/// Returns the number of the tick in progress, or else of the last one. Each world counts from 1.
ONREP_API uint64_t onrep_current_tick(const onrep_world *world);

/// Returns the length of a tick in seconds.
ONREP_API double onrep_tick_seconds(const onrep_world *world);

/// Ends every connection gracefully: final state and pending reliable RPCs are delivered first.
/// Keep running frames until the status is ONREP_STATUS_CLOSED. `text` may be NULL. Further calls
/// do nothing.
ONREP_API onrep_result onrep_close(onrep_world *world, const char *text);

ONREP_END
#endif

/// @file
/// Counters, for a game's overlay and its tests.
#ifndef ONREP_STATS_H
#define ONREP_STATS_H

#include "base.h"

ONREP_BEGIN

/// A world's totals since it was created.
typedef struct onrep_world_stats {
    uint32_t size;               ///< The bytes that this version of the library fills in.
    uint32_t actors;             ///< Actors here now.
    uint64_t bytes_sent;         ///< In datagrams, without the transport's own headers.
    uint64_t bytes_received;     ///< Likewise, dropped datagrams included.
    uint64_t datagrams_sent;     ///< Handshakes included.
    uint64_t datagrams_received; ///< Dropped ones included.
    uint64_t datagrams_dropped;  ///< Damaged, forged, repeated, unexpected or over a limit.
    uint64_t spawns_sent;        ///< Once for each client.
    uint64_t updates_sent;       ///< Updates of one actor for one client, repeats included.
    uint64_t updates_deferred;   ///< Those that a budget put off to a later tick.
    uint64_t rpcs_sent;          ///< Once for each machine that they go to.
    uint64_t rpcs_received;      ///< From other machines, dropped ones included.
    uint64_t rpcs_dropped;       ///< After the call returned. Each gives a warning.
    uint64_t warnings;           ///< All of them, though at most 1,024 wait as events at a time.
    double unix_time; ///< The wall clock by which a server judges tickets; zero if it has none.
    /// Given up for lost, on all connections, ended ones included. Unlike a peer's figure it never
    /// falls, so it keeps those that turn out to have been late.
    uint64_t datagrams_lost;
    /// Refusals for ONREP_REASON_VERSION. This and the next three give no event on the server, and
    /// count a client again each time that it repeats its request.
    uint64_t refused_version;
    uint64_t refused_encryption; ///< Likewise, for ONREP_REASON_ENCRYPTION.
    uint64_t refused_closing;    ///< Likewise, after onrep_close.
    uint64_t refused_crowded;    ///< Likewise, for no room among `max_pending_peers`.
    uint32_t threads;            ///< Of the job system from onrep_set_jobs; 1 if it has none.
    uint32_t reserved;           ///< Zero.
} onrep_world_stats;

/// One connection. Times are in seconds.
typedef struct onrep_peer_stats {
    uint32_t size;               ///< The bytes that this version of the library fills in.
    uint32_t reserved;           ///< Zero.
    double round_trip;           ///< Smoothed.
    double jitter;               ///< The mean deviation of the round trip.
    double loss;                 ///< The recent share of sent datagrams that were lost, 0 to 1.
    double send_rate;            ///< The bytes a second that congestion control allows now.
    uint64_t bytes_sent;         ///< In datagrams, without the transport's own headers.
    uint64_t bytes_received;     ///< Likewise.
    uint64_t datagrams_sent;     ///< Since the handshake.
    uint64_t datagrams_received; ///< Likewise.
    uint64_t datagrams_lost;     ///< Of those sent.
    uint64_t queued_bytes;       ///< Reliable bytes that wait, or are not yet acknowledged.
} onrep_peer_stats;

/// Returns the world's totals, never NULL. They are the library's, and last until the next such
/// call.
ONREP_API const onrep_world_stats *onrep_get_world_stats(onrep_world *world);

/// Returns the figures of a peer's connection, which last until the next such call, or NULL if the
/// handle is stale. A client asks with its own peer. A host's own player has zeros.
ONREP_API const onrep_peer_stats *onrep_get_peer_stats(onrep_world *world, onrep_peer peer);

ONREP_END
#endif

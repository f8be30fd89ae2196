/// @file
/// Where the bytes that a world sends go: by peer, class, field and RPC.
#ifndef ONREP_PROFILE_H
#define ONREP_PROFILE_H

#include "base.h"

ONREP_BEGIN

/// What a row of a profile counts. Later versions may add kinds.
enum onrep_profile_kind {
    ONREP_PROFILE_SPAWNS = 1,   ///< A class's spawns, with the fields that come with them.
    ONREP_PROFILE_UPDATES = 2,  ///< A class's updates, without their fields' values.
    ONREP_PROFILE_DESPAWNS = 3, ///< A class's despawns.
    ONREP_PROFILE_FIELD = 4,    ///< One field's values, after the spawn.
    ONREP_PROFILE_RPC = 5,      ///< One RPC's calls, with their arguments.
    /// All else: headers, encryption, acks, joining, and reliable bytes that are sent again.
    ONREP_PROFILE_OVERHEAD = 6
};

/// One kind of traffic.
typedef struct onrep_profile_row {
    uint32_t size;     ///< The bytes that this version of the library fills in.
    uint32_t kind;     ///< An onrep_profile_kind.
    uint32_t class_id; ///< ONREP_NO_INDEX for the overhead.
    uint32_t index;    ///< The field or the RPC, or else ONREP_NO_INDEX.
    uint64_t bits;     ///< What it took.
    uint64_t count;    ///< How often it was sent, once for each peer. For the overhead, datagrams.
} onrep_profile_row;

/// What was sent to one peer, or to all, while the profile ran.
typedef struct onrep_profile {
    uint32_t size;      ///< The bytes that this version of the library fills in.
    uint32_t row_count; ///< See onrep_get_profile_row.
    /// The sum of the rows, which is 8 times the bytes sent. Reliable messages count when they are
    /// queued, so behind a long queue it is more.
    uint64_t bits;
    double seconds; ///< How long the profile has run.
} onrep_profile;

/// Starts counting what this world sends, from zero. It changes nothing that is sent.
ONREP_API onrep_result onrep_start_profile(onrep_world *world);

/// Stops counting. The figures can still be read.
ONREP_API onrep_result onrep_stop_profile(onrep_world *world);

/// Returns the profile of one peer's connection or, for a null peer, of all, those that have ended
/// included. It and its rows last until the next such call, or the next start or formatting.
/// Returns NULL if no profile was started, or the handle is stale.
ONREP_API const onrep_profile *onrep_get_profile(onrep_world *world, onrep_peer peer);

/// Returns a row of the profile that was last got, or NULL if there is no such row. The largest is
/// first, and what was never sent has none.
ONREP_API const onrep_profile_row *onrep_get_profile_row(onrep_world *world, uint32_t index);

/// Returns that profile as a table of text, which lasts until the next such call or start, or NULL.
ONREP_API const char *onrep_format_profile(onrep_world *world, onrep_peer peer);

ONREP_END
#endif

/// @file
/// Recording a match, and playing it back in a client world that has no server.
#ifndef ONREP_RECORDING_H
#define ONREP_RECORDING_H

#include "base.h"

ONREP_BEGIN

/// The limits of recordings.
enum onrep_recording_limit {
    ONREP_MAX_MARKER_BYTES = 255,   ///< Bytes in a marker's text.
    ONREP_MAX_PLAYBACK_SPEED = 1000 ///< Where 1 is the match's own speed.
};

/// What to record.
typedef struct onrep_recording_desc {
    uint32_t size;     ///< sizeof(onrep_recording_desc).
    uint32_t reserved; ///< Zero.
    /// On a server: records only what this peer may see, and its Client RPCs. Null records every
    /// replicated actor and field, and the Multicasts. A client always records what it gets.
    onrep_peer peer;
    /// The most seconds between keyframes. Zero spaces them only by the bytes written.
    double keyframe_interval;
} onrep_recording_desc;

/// What a part of a recording is. Later versions may add kinds: pass those on like a delta.
enum onrep_part_kind {
    ONREP_PART_HEADER = 1, ///< The first part.
    /// The header, and then the parts from any one of these on, are a recording too.
    ONREP_PART_KEYFRAME = 2,
    ONREP_PART_DELTA = 3, ///< What happened in one tick.
    ONREP_PART_MARKER = 4 ///< From onrep_add_marker.
};

/// A piece of a recording. The recording is the bytes of its parts, one after another.
typedef struct onrep_part {
    uint32_t size;      ///< The bytes that this version of the library fills in.
    uint32_t kind;      ///< An onrep_part_kind.
    uint64_t tick;      ///< The server's.
    const void *data;   ///< Its bytes.
    void *reserved_ptr; ///< NULL.
    uint32_t data_size; ///< How many.
    uint32_t reserved;  ///< Zero.
} onrep_part;

/// Starts a recording, and returns its number, or 0. `desc` may be NULL. A world can make several
/// at once, and a client can once it has joined. If memory runs out for one, it warns, skips what
/// it could not keep, and goes on.
ONREP_API uint32_t onrep_start_recording(onrep_world *world, const onrep_recording_desc *desc);

/// Returns the recording's next part, which lasts until the next such call, poll or tick; or NULL
/// when none is left. Parts wait until they are taken.
ONREP_API const onrep_part *onrep_next_part(onrep_world *world, uint32_t recording);

/// Marks the present tick of a recording with a text in UTF-8.
ONREP_API onrep_result onrep_add_marker(onrep_world *world, uint32_t recording, const char *text);

/// Ends a recording, and frees the parts that were not taken. A recording needs no last part.
ONREP_API onrep_result onrep_stop_recording(onrep_world *world, uint32_t recording);

/// Where playback stands.
typedef struct onrep_playback {
    uint32_t size;         ///< The bytes that this version of the library fills in.
    uint32_t marker_count; ///< In what has been fed.
    uint64_t first_tick;   ///< Zero until a keyframe has been fed.
    uint64_t last_tick;    ///< Of what has been fed.
    uint64_t tick;         ///< The one that the actors show, once the events have been taken.
    double speed;          ///< From onrep_set_playback_speed.
    /// The bytes of a part that is not whole yet. After all of a file, they say that it was cut
    /// short.
    uint64_t waiting_bytes;
} onrep_playback;

/// Gives a client world that has never connected the next bytes of a recording, cut anywhere. It
/// keeps a copy, and plays from the first tick as onrep_set_time moves its clock, up to the last
/// that it has. After a failure it plays what came before the fault, and takes no more.
ONREP_API onrep_result onrep_feed(onrep_world *world, const void *bytes, uint64_t size);

/// Goes to a tick of the recording, or to its nearer end. Every actor despawns with
/// ONREP_REASON_UNREADY, those of that tick spawn, and ONREP_EVENT_SYNCED follows.
ONREP_API onrep_result onrep_seek(onrep_world *world, uint64_t tick);

/// Sets how fast a recording plays, up to ONREP_MAX_PLAYBACK_SPEED. It starts at 1; 0 pauses it.
ONREP_API onrep_result onrep_set_playback_speed(onrep_world *world, double speed);

/// Returns where playback stands, which lasts until the next such call; or NULL if the world has
/// been fed nothing.
ONREP_API const onrep_playback *onrep_get_playback(onrep_world *world);

/// Returns the text of a marker, counted from 0, which lasts as long as the world; or NULL. Its
/// tick is left in `tick`, which may be NULL.
ONREP_API const char *onrep_get_marker(onrep_world *world, uint32_t index, uint64_t *tick);

ONREP_END
#endif

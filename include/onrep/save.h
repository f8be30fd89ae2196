/// @file
/// A server's world as bytes, from which a new server carries on.
#ifndef ONREP_SAVE_H
#define ONREP_SAVE_H

#include "level.h"

ONREP_BEGIN

/// What a file holds.
enum onrep_file_kind {
    ONREP_FILE_SAVE = 1,     ///< The bytes of onrep_save.
    ONREP_FILE_RECORDING = 2 ///< The parts of onrep_next_part.
};

/// What the start of a save or a recording says.
typedef struct onrep_file_info {
    uint32_t size;          ///< sizeof(onrep_file_info), which the caller sets.
    uint32_t kind;          ///< An onrep_file_kind.
    uint64_t tick;          ///< The tick in which it was saved, or began to be recorded.
    uint32_t version;       ///< Of its format.
    uint32_t tick_rate;     ///< Of the server that it is from.
    uint32_t schema_offset; ///< Where its schema lies in it, for onrep_schema_read.
    uint32_t schema_size;   ///< The bytes of that.
    char level[256];        ///< The name of the level at that tick, or "".
} onrep_file_info;

/// Returns the server's world as it stands, with exact values, as `*size` bytes; or NULL. They last
/// until the next save, or the end of a tick. Only declared fields are saved, and nothing with
/// ONREP_TRANSIENT or ONREP_TRANSIENT_CLASS. A save takes at most 2 GiB.
ONREP_API const void *onrep_save(onrep_world *world, uint64_t *size);

/// Fills a new server, which has had no tick, actor, level or client, from a save. `level` is NULL
/// if onrep_peek_file names none, and else that one, in place of onrep_load_level. Each actor gives
/// a spawn event without ONREP_EVENT_IS_NEW. A player's actors have no owner until it joins again
/// with its player id. A failure changes nothing.
ONREP_API onrep_result onrep_load(onrep_world *world, const void *bytes, uint64_t size,
                                  const onrep_level_desc *level);

/// Fills in `info` from the start of a save or a recording, or fails with ONREP_ERROR_FILE.
ONREP_API onrep_result onrep_peek_file(const void *bytes, uint64_t size, onrep_file_info *info,
                                       onrep_error *error);

ONREP_END
#endif

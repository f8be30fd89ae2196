/// @file
/// A schema as bytes or as JSON, and whether two schemas can play together. See also
/// ONREP_WORLD_ALLOW_PATCHES.
#ifndef ONREP_PATCH_H
#define ONREP_PATCH_H

#include "base.h"

ONREP_BEGIN

/// The forms in which a schema is written. Both are the same on every platform, so neither has
/// offsets or callbacks.
enum onrep_schema_format {
    ONREP_SCHEMA_BYTES = 1, ///< For onrep_schema_read, in this version or any later one.
    ONREP_SCHEMA_JSON = 2   ///< For people, tools and bindings: UTF-8, and a terminator.
};

/// Writes a schema in `format`, an onrep_schema_format, and returns the bytes that it takes, or 0
/// on failure. A NULL `buffer` only asks for that size. One that is too small gives
/// ONREP_ERROR_LIMIT.
ONREP_API uint32_t onrep_schema_write(const onrep_schema *schema, uint32_t format, void *buffer,
                                      uint32_t capacity, onrep_error *error);

/// Builds a schema from ONREP_SCHEMA_BYTES, or returns NULL. It has the hash of the one that was
/// written, and structs without padding. The bytes may come from anyone: a schema that would take
/// over 256 MiB of memory is refused. `allocator` may be NULL.
ONREP_API onrep_schema *onrep_schema_read(const void *bytes, uint32_t size,
                                          const onrep_allocator *allocator, onrep_error *error);

/// Returns ONREP_OK if a client with the one schema can join a server with the other that has
/// ONREP_WORLD_ALLOW_PATCHES, and otherwise ONREP_ERROR_SCHEMA with the first cause. `report`,
/// which may be NULL, gets a line for each difference, and a terminator. One that a class inherits
/// has only its base's line. The lines of causes start with "refused: ", and a last line of "..."
/// says that more did not fit.
ONREP_API onrep_result onrep_schema_compare(const onrep_schema *server, const onrep_schema *client,
                                            char *report, uint32_t capacity, onrep_error *error);

ONREP_END
#endif

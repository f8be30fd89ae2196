/// @file
/// Reading and writing values by index, for tools and languages that have no C struct.
///
/// `data` is a state struct, an argument struct, an input struct or an event's `old_state`.
#ifndef ONREP_VALUE_H
#define ONREP_VALUE_H

#include "schema.h"

ONREP_BEGIN

/// Names one value within a struct.
typedef struct onrep_path {
    uint32_t size;  ///< sizeof(onrep_path).
    uint32_t depth; ///< The number of `steps`.
    /// Required: a class's `state` or `input`, or an RPC's `args`, as onrep_schema_class gives
    /// them.
    const onrep_struct_desc *layout;
    /// A field's index; then, as far as they apply, an element of that array, a member of that
    /// struct and so on; last, a component of that vector or quaternion.
    const uint32_t *steps;
} onrep_path;

/// Reads a bool, an integer or a reference. A uint64_t is returned bit for bit.
ONREP_API onrep_result onrep_get_int(const void *data, const onrep_path *path, int64_t *value,
                                     onrep_error *error);

/// Writes a bool, an integer or a reference. Fails if its C type cannot hold the value.
ONREP_API onrep_result onrep_set_int(void *data, const onrep_path *path, int64_t value,
                                     onrep_error *error);

/// Reads a float, a double, an angle, or a component of a vector or a quaternion.
ONREP_API onrep_result onrep_get_real(const void *data, const onrep_path *path, double *value,
                                      onrep_error *error);

/// Writes a float, a double, an angle, or a component of a vector or a quaternion.
ONREP_API onrep_result onrep_set_real(void *data, const onrep_path *path, double value,
                                      onrep_error *error);

/// Points `bytes` at a string or at bytes within `data`, and gives the length without a terminator.
ONREP_API onrep_result onrep_get_bytes(const void *data, const onrep_path *path, const void **bytes,
                                       uint32_t *length, onrep_error *error);

/// Writes a string, or bytes and their count. Fails if they do not fit, or a string is not UTF-8.
ONREP_API onrep_result onrep_set_bytes(void *data, const onrep_path *path, const void *bytes,
                                       uint32_t length, onrep_error *error);

/// Reads how many elements of an array are in use.
ONREP_API onrep_result onrep_get_count(const void *data, const onrep_path *path, uint32_t *count,
                                       onrep_error *error);

/// Sets how many elements of a counted array are in use. Fails above its capacity.
ONREP_API onrep_result onrep_set_count(void *data, const onrep_path *path, uint32_t count,
                                       onrep_error *error);

ONREP_END
#endif

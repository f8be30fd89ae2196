/* A schema as bytes, which saves, recordings and joins carry. docs/patches.md has the format. */
#ifndef ONR_SCHEMA_STORED_H
#define ONR_SCHEMA_STORED_H

#include "schema/schema.h"

#define ONR_SCHEMA_MAGIC "onrep schema"
enum {
    ONR_SCHEMA_VERSION = 1,
    ONR_MAX_READ_SCHEMA_BYTES = 256 << 20,
    ONR_MAX_READ_SCHEMA_VALUES = 64000000
};

/* Returns the size of the whole, and writes what fits of it. Allocates nothing. */
uint64_t onr_write_schema(const onrep_schema *schema, uint8_t *bytes, size_t capacity);

/* Takes bytes from anyone. Reading may take as much memory again as the schema. Returns NULL after
 * leaving an error. */
onrep_schema *onr_read_schema(const void *bytes, size_t size, const onrep_allocator *allocator,
                              onr_schema_limits limits, onrep_error *error);

#endif

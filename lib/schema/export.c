/* The public functions that write a schema, and read one back. */
#include "onrep/patch.h"
#include "schema/json.h"
#include "schema/stored.h"

static uint64_t write_as_json(const onrep_schema *schema, char *buffer, uint32_t capacity) {
    onr_text text = {.capacity = capacity};
    text.bytes = buffer;
    onr_append_schema(&text, schema);
    return (uint64_t)text.length + 1;
}

uint32_t onrep_schema_write(const onrep_schema *schema, uint32_t format, void *buffer,
                            uint32_t capacity, onrep_error *error) {
    if (!schema || (format != ONREP_SCHEMA_BYTES && format != ONREP_SCHEMA_JSON)) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "%s: %s", __func__,
                 schema ? "format is not an onrep_schema_format" : "the schema is NULL");
        return 0;
    }
    if (!buffer) capacity = 0;
    uint64_t size = format == ONREP_SCHEMA_JSON ? write_as_json(schema, buffer, capacity)
                                                : onr_write_schema(schema, buffer, capacity);
    uint32_t most = buffer ? capacity : UINT32_MAX;
    if (size <= most) return (uint32_t)size;
    onr_fail(error, ONREP_ERROR_LIMIT, "%s: the schema takes %llu bytes, and there is room for %u",
             __func__, (unsigned long long)size, most);
    return 0;
}

onrep_schema *onrep_schema_read(const void *bytes, uint32_t size, const onrep_allocator *allocator,
                                onrep_error *error) {
    onr_schema_limits limits = {ONR_MAX_READ_SCHEMA_BYTES, ONR_MAX_READ_SCHEMA_VALUES};
    if (bytes) return onr_read_schema(bytes, size, allocator, limits, error);
    onr_fail(error, ONREP_ERROR_ARGUMENT, "%s: bytes is NULL", __func__);
    return NULL;
}

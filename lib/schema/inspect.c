/* Reading a schema back. */
#include "schema/schema.h"

static bool has_item(const void *parent, const char *parent_name, const char *noun, uint32_t index,
                     uint32_t count, onrep_error *error) {
    if (!parent) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "the %s is NULL", parent_name);
    } else if (index >= count) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "there is no %s %u: the %s has %u", noun, index,
                 parent_name, count);
    }
    return parent && index < count;
}

uint64_t onrep_schema_hash(const onrep_schema *schema) {
    return schema ? schema->hash : 0;
}

uint32_t onrep_schema_class_count(const onrep_schema *schema) {
    return schema ? schema->class_count : 0;
}

const onrep_class_desc *onrep_schema_class(const onrep_schema *schema, uint32_t class_id,
                                           onrep_error *error) {
    uint32_t count = onrep_schema_class_count(schema);
    if (!has_item(schema, "schema", "class", class_id, count, error)) return NULL;
    return schema->classes[class_id].desc;
}

const onrep_rpc_desc *onrep_class_rpc(const onrep_class_desc *type, uint32_t index,
                                      onrep_error *error) {
    if (!has_item(type, "class", "RPC", index, type ? type->rpc_count : 0, error)) return NULL;
    return &type->rpcs[index];
}

const onrep_field_desc *onrep_struct_field(const onrep_struct_desc *layout, uint32_t index,
                                           onrep_error *error) {
    uint32_t count = layout ? layout->field_count : 0;
    if (!has_item(layout, "struct", "field", index, count, error)) return NULL;
    return &layout->fields[index];
}

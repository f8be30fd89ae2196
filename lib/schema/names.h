/* The names of one table of classes, fields or RPCs, present and former, sorted for look-up. */
#ifndef ONR_SCHEMA_NAMES_H
#define ONR_SCHEMA_NAMES_H

#include "base/vector.h"
#include "schema/schema.h"

typedef struct onr_name {
    const char *text; /* not terminated */
    uint32_t index;   /* of its bearer in the table */
    uint16_t length;
    bool is_former;
} onr_name;

/* All zeros is an empty one. ONR_RELEASE frees it. */
typedef ONR_VECTOR(onr_name) onr_names;

/* Each replaces what `names` held. False when memory runs out. */
bool onr_list_class_names(onr_heap *heap, onr_names *names, const onrep_schema *schema);
bool onr_list_field_names(onr_heap *heap, onr_names *names, const onr_layout *layout);
bool onr_list_rpc_names(onr_heap *heap, onr_names *names, const onr_class *type);

/* The index of the one that has this name now, or ONREP_NO_INDEX. `name` may be NULL. */
uint32_t onr_index_of_name(const onr_name_table *table, const char *name);

/* The order that they are sorted in, for two onr_name. */
int onr_order_names(const void *a, const void *b);

#endif

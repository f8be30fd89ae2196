/* Splits lists of former names, and sorts them with the present ones. */
#include "schema/names.h"

#include <stdlib.h>
#include <string.h>

int onr_order_names(const void *a, const void *b) {
    const onr_name *first = a;
    const onr_name *second = b;
    if (first->length != second->length) return first->length < second->length ? -1 : 1;
    return memcmp(first->text, second->text, first->length);
}

uint32_t onr_index_of_name(const onr_name_table *table, const char *name) {
    if (!name || strlen(name) > ONREP_MAX_NAME_BYTES || table->count == 0) return ONREP_NO_INDEX;
    onr_name wanted = {.text = name, .length = (uint16_t)strlen(name)};
    const onr_name *found =
        bsearch(&wanted, table->items, table->count, sizeof wanted, onr_order_names);
    return found && !found->is_former ? found->index : ONREP_NO_INDEX;
}

static bool list_bearer(onr_heap *heap, onr_names *names, uint32_t index, const char *present,
                        const char *former) {
    onr_name name = {present, index, (uint16_t)strlen(present), false};
    if (!ONR_PUSH(heap, names, name)) return false;
    name.is_former = true;
    for (const char *next = former; next;) {
        name.text = next + strspn(next, " ");
        name.length = (uint16_t)strcspn(name.text, ",");
        next = name.text[name.length] ? name.text + name.length + 1 : NULL;
        while (name.length > 0 && name.text[name.length - 1] == ' ') name.length--;
        if (name.length > 0 && !ONR_PUSH(heap, names, name)) return false;
    }
    return true;
}

static bool sort_names(onr_names *names) {
    if (names->count > 0) qsort(names->items, names->count, sizeof(onr_name), onr_order_names);
    return true;
}

bool onr_list_class_names(onr_heap *heap, onr_names *names, const onrep_schema *schema) {
    names->count = 0;
    for (uint32_t id = 0; id < schema->class_count; id++) {
        const onrep_class_desc *desc = schema->classes[id].desc;
        if (!list_bearer(heap, names, id, desc->name, desc->former_names)) return false;
    }
    return sort_names(names);
}

bool onr_list_field_names(onr_heap *heap, onr_names *names, const onr_layout *layout) {
    names->count = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onrep_field_desc *desc = layout->fields[i].desc;
        if (!list_bearer(heap, names, i, desc->name, desc->former_names)) return false;
    }
    return sort_names(names);
}

bool onr_list_rpc_names(onr_heap *heap, onr_names *names, const onr_class *type) {
    names->count = 0;
    for (uint32_t i = 0; i < type->desc->rpc_count; i++) {
        const onrep_rpc_desc *desc = type->rpcs[i].desc;
        if (!list_bearer(heap, names, i, desc->name, desc->former_names)) return false;
    }
    return sort_names(names);
}

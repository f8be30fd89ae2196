/* The memory of a schema, and messages that say where in it a fault lies. */
#include "schema/builder.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "base/text.h"

bool onr_refuse_desc(onr_builder *builder, const char *format, ...) {
    va_list values;
    va_start(values, format);
    onr_vfail(&builder->error, ONREP_ERROR_SCHEMA, format, values);
    va_end(values);
    return false;
}

bool onr_out_of_memory(onr_builder *builder) {
    onr_fail(&builder->error, ONREP_ERROR_MEMORY, "out of memory");
    return false;
}

bool onr_check_limit(onr_builder *builder, const char *what, uint64_t amount, uint32_t limit) {
    if (amount <= limit) return true;
    onr_fail(&builder->error, ONREP_ERROR_LIMIT, "%" PRIu64 " %s are over the limit of %u", amount,
             what, limit);
    return false;
}

void *onr_keep(onr_builder *builder, size_t size) {
    return onr_arena_alloc(&builder->schema->arena, size, &builder->error);
}

const char *onr_keep_text(onr_builder *builder, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = onr_keep(builder, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void onr_enter(onr_builder *builder, const char *noun, uint32_t index, const char *name) {
    builder->places[builder->place_count++] = (onr_place){noun, name, index};
}

void onr_leave(onr_builder *builder) {
    builder->place_count--;
}

bool onr_take_name(onr_builder *builder, const char **name) {
    if (!*name || !**name) return onr_refuse_desc(builder, "it has no name");
    size_t length = strlen(*name);
    if (!onr_check_limit(builder, "bytes of name", length, ONREP_MAX_NAME_BYTES)) return false;
    char shown[ONREP_MAX_NAME_BYTES + 1];
    onr_copy_printable(shown, sizeof shown, *name, length);
    if (strcmp(shown, *name) != 0)
        return onr_refuse_desc(builder, "the name \"%s\" is not printable UTF-8", shown);
    *name = onr_keep_text(builder, *name);
    builder->places[builder->place_count - 1].name = *name;
    return *name != NULL;
}

bool onr_take_former_names(onr_builder *builder, const char **names) {
    if (!*names) return true;
    size_t length = strlen(*names);
    if (!onr_check_limit(builder, "bytes of former_names", length, ONREP_MAX_FORMER_NAMES_BYTES))
        return false;
    char shown[ONREP_MAX_FORMER_NAMES_BYTES + 1];
    onr_copy_printable(shown, sizeof shown, *names, length);
    if (strcmp(shown, *names) != 0)
        return onr_refuse_desc(builder, "its former_names are not printable UTF-8");
    *names = onr_keep_text(builder, *names);
    return *names != NULL;
}

bool onr_keep_names(onr_builder *builder, bool is_listed, const char *noun, onr_name_table *table) {
    if (!is_listed) return onr_out_of_memory(builder);
    for (uint32_t i = 1; i < builder->names.count; i++) {
        const onr_name *name = &builder->names.items[i];
        if (onr_order_names(name - 1, name) != 0) continue;
        if (!name->is_former && !name[-1].is_former) {
            onr_enter(builder, noun, name->index, name->text);
            return onr_refuse_desc(builder, "the name is used twice");
        }
        return onr_refuse_desc(builder,
                               "the former name \"%.*s\" is in use, or is given twice; a name "
                               "keeps one meaning in all versions",
                               (int)name->length, name->text);
    }
    if (builder->names.count == 0) return true;
    size_t size = builder->names.count * sizeof(onr_name);
    onr_name *kept = onr_keep(builder, size);
    if (kept)
        *table = (onr_name_table){memcpy(kept, builder->names.items, size), builder->names.count};
    return kept != NULL;
}

bool onr_read_element(onr_builder *builder, void *copy, size_t size, const void *array,
                      uint32_t index, const char *type_name) {
    /* The first was read before, so its size is sound. */
    uint32_t stride = (uint32_t)onr_load_unsigned(array, sizeof stride);
    const uint8_t *element = (const uint8_t *)array + (size_t)index * stride;
    uint32_t own = (uint32_t)onr_load_unsigned(element, sizeof own);
    if (own == stride)
        return onr_read_desc(copy, size, element, type_name, &builder->error) == ONREP_OK;
    onr_fail(&builder->error, ONREP_ERROR_ARGUMENT,
             "%s: size is %u, but the first in its array has %u; check its size and their count",
             type_name, own, stride);
    return false;
}

/* Leaves in `key` the name's own, or else the free one that it would get. */
static const onr_class *probe_class_names(const onr_builder *builder, const char *name,
                                          uint64_t *key) {
    *key = XXH3_64bits(name, strlen(name));
    for (const onr_class *other; (other = onr_map_get(&builder->class_names, *key)); ++*key) {
        if (strcmp(other->desc->name, name) == 0) return other;
    }
    return NULL;
}

const onr_class *onr_built_class(const onr_builder *builder, const char *name) {
    uint64_t key;
    return probe_class_names(builder, name, &key);
}

bool onr_claim_class_name(onr_builder *builder, onr_class *type) {
    uint64_t key;
    if (probe_class_names(builder, type->desc->name, &key))
        return onr_refuse_desc(builder, "the name is used twice");
    return onr_map_put(&builder->schema->heap, &builder->class_names, key, type) ||
           onr_out_of_memory(builder);
}

void onr_explain(const onr_builder *builder, onrep_error *error) {
    const onrep_error *fault = &builder->error;
    char where[ONR_MAX_PLACES * (ONREP_MAX_NAME_BYTES + 16)] = "";
    size_t used = 0;
    for (uint32_t i = 0; i < builder->place_count; i++) {
        const onr_place *place = &builder->places[i];
        const char *comma = i > 0 ? ", " : "";
        size_t left = sizeof where - used;
        int added =
            place->name
                ? snprintf(where + used, left, "%s%s \"%s\"", comma, place->noun, place->name)
                : snprintf(where + used, left, "%s%s %u", comma, place->noun, place->index);
        used += (size_t)ONR_MAX(added, 0);
    }
    /* Where both do not fit, the place gives way to the fault. */
    size_t taken = strlen(fault->message) + sizeof "...: ";
    size_t room = taken < sizeof fault->message ? sizeof fault->message - taken : 0;
    const char *joint = used > room ? "...: " : ": ";
    onr_fail(error, fault->code, "%.*s%s%s", (int)ONR_MIN(used, room), where, used ? joint : "",
             fault->message);
}

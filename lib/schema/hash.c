/* Hashes what travels. Each struct, each class and the schema is written in a canonical form, with
 * the hashes of its parts, and that is given to XXH3. Every number in it is little-endian: 4 bytes
 * for a lane, and 8 for any other. A name is its length, then its bytes. */
#include <xxhash.h>

#include "schema/builder.h"
#include "schema/properties.h"

/* Before 0.8.0, XXH3 gave other hashes, so no other machine would take our packets or files. */
#define LEAST_XXHASH 800
#if XXH_VERSION_NUMBER < LEAST_XXHASH
#error "onrep needs xxHash 0.8.0 or later: this xxhash.h is older, and hashes differently."
#endif

/* The old ones have the same soname, so a program may be run with one that it was not built for. */
bool onr_check_xxhash(onrep_error *error) {
    unsigned version = XXH_versionNumber();
    if (version >= LEAST_XXHASH) return true;
    onr_fail(error, ONREP_ERROR_SYSTEM,
             "onrep needs xxHash 0.8.0 or later, but is linked with 0.%u.%u", version / 100,
             version % 100);
    return false;
}

static void put_name(onr_writer *form, const char *name) {
    onr_put64(form, strlen(name));
    onr_put_bytes(form, name, strlen(name));
}

static void put_real(onr_writer *form, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    onr_put64(form, value == 0 ? 0 : bits);
}

static void put_lanes(onr_writer *form, const uint32_t *lanes, uint32_t count) {
    onr_put64(form, count);
    for (uint32_t i = 0; i < count; i++) onr_put(form, lanes[i], 32);
}

static void put_field(onr_writer *form, const onr_field *field) {
    const onrep_field_desc *desc = field->desc;
    put_name(form, desc->name);
    onr_put64(form, desc->type);
    put_real(form, desc->min);
    put_real(form, desc->max);
    put_real(form, desc->step);
    onr_put64(form, (uint64_t)desc->int_min);
    onr_put64(form, (uint64_t)desc->int_max);
    /* A struct's size depends on its padding and on members that do not travel. */
    onr_put64(form, field->members ? field->members->hash : desc->element_size);
    onr_put64(form, desc->capacity);
    onr_put64(form, desc->count_size != 0);
    onr_put64(form, field->key ? field->key->index + 1 : 0);
    onr_put64(form, desc->condition);
    onr_put64(form, desc->flags & onr_compared_flags(onr_field_properties()));
}

static bool finish_hash(onr_builder *builder, uint64_t *hash) {
    onr_writer *form = &builder->canonical;
    if (form->has_failed) return onr_out_of_memory(builder);
    *hash = XXH3_64bits(form->bytes, onr_writer_size(form));
    onr_writer_rewind(form, 0);
    return true;
}

bool onr_hash_layout(onr_builder *builder, onr_layout *layout) {
    onr_put64(&builder->canonical, layout->field_count);
    for (uint32_t i = 0; i < layout->field_count; i++)
        put_field(&builder->canonical, &layout->fields[i]);
    return finish_hash(builder, &layout->hash);
}

bool onr_hash_class(onr_builder *builder, onr_class *type) {
    onr_writer *form = &builder->canonical;
    put_name(form, type->desc->name);
    onr_put64(form, type->desc->flags & onr_compared_flags(onr_class_properties()));
    onr_put64(form, type->state.hash);
    put_lanes(form, type->default_lanes, type->state.lane_count);
    for (uint32_t i = 0; i < type->state.blob_count; i++)
        put_lanes(form, type->default_blobs[i]->lanes, type->default_blobs[i]->count);
    onr_put64(form, type->desc->rpc_count);
    for (uint32_t i = 0; i < type->desc->rpc_count; i++) {
        const onr_rpc *rpc = &type->rpcs[i];
        put_name(form, rpc->desc->name);
        onr_put64(form, rpc->desc->kind);
        onr_put64(form, rpc->desc->flags);
        onr_put64(form, rpc->args.hash);
    }
    if (type->desc->input) onr_put64(form, type->input.hash);
    return finish_hash(builder, &type->hash);
}

bool onr_hash_schema(onr_builder *builder) {
    onrep_schema *schema = builder->schema;
    onr_put64(&builder->canonical, schema->class_count);
    for (uint32_t i = 0; i < schema->class_count; i++)
        onr_put64(&builder->canonical, schema->classes[i].hash);
    return finish_hash(builder, &schema->hash);
}

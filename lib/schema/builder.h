/* What the steps of building a schema share. */
#ifndef ONR_SCHEMA_BUILDER_H
#define ONR_SCHEMA_BUILDER_H

#include "base/bits.h"
#include "base/map.h"
#include "base/vector.h"
#include "schema/names.h"
#include "schema/types.h"

/* A class, an RPC, a field, and a member at each level and one too many. */
enum { ONR_MAX_PLACES = ONREP_MAX_NESTING + 4 };

/* An override has a type or a kind of zero, and is taken for a declaration if there is no base. */
#define ONR_NEEDS_BASE "; to override, give the class a base"

typedef struct onr_place {
    const char *noun;
    const char *name; /* NULL until it is known to be fit to show */
    uint32_t index;
} onr_place;

/* A step that fails returns false or NULL, with the fault in `error` and without leaving its place.
 * The message is put together from both at the end. */
typedef struct onr_builder {
    onrep_schema *schema;
    uint64_t most_values;
    onrep_error error;
    onr_place places[ONR_MAX_PLACES];
    uint32_t place_count;
    const onrep_struct_desc *open[ONREP_MAX_NESTING + 1]; /* being built, the outermost first */
    uint32_t open_count;
    onr_map nested;          /* layouts by the address of the caller's descriptor */
    onr_layout *last_nested; /* the one with the highest number */
    onr_names names;         /* of the table that was built last */
    onr_map class_names;     /* classes by the hash of their name */
    onr_writer canonical;    /* what is about to be hashed */
    /* The tables of the derived class that is being built, merged with its base's. */
    onrep_struct_desc merged_state;
    ONR_VECTOR(onrep_field_desc) merged_fields;
    ONR_VECTOR(onrep_rpc_desc) merged_rpcs;
} onr_builder;

/* Takes a descriptor of this version. */
onrep_schema *onr_build_schema(const onrep_schema_desc *desc, onr_schema_limits limits,
                               onrep_error *error);

/* Both return false. */
bool onr_refuse_desc(onr_builder *builder, const char *format, ...) ONR_PRINTF(2, 3);
bool onr_out_of_memory(onr_builder *builder);

/* Refuses an `amount` of something that is above its limit. */
bool onr_check_limit(onr_builder *builder, const char *what, uint64_t amount, uint32_t limit);

/* Zeroed memory that lasts as long as the schema. */
void *onr_keep(onr_builder *builder, size_t size);
const char *onr_keep_text(onr_builder *builder, const char *text);

void onr_enter(onr_builder *builder, const char *noun, uint32_t index, const char *name);
void onr_leave(onr_builder *builder);

/* Checks the name of the innermost place, and replaces it with the schema's copy. */
bool onr_take_name(onr_builder *builder, const char **name);

/* The same for its former names, which may be NULL. */
bool onr_take_former_names(onr_builder *builder, const char **names);

/* Copies the builder's `names` to `table`, unless memory ran out for those or one is there twice.
 */
bool onr_keep_names(onr_builder *builder, bool is_listed, const char *noun, onr_name_table *table);

/* Copies one of a caller's array of descriptors, whose stride is their size. */
bool onr_read_element(onr_builder *builder, void *copy, size_t size, const void *array,
                      uint32_t index, const char *type_name);
#define ONR_READ_ELEMENT(builder, type, copy, array, index)                                        \
    onr_read_element(builder, copy, sizeof(type), array, index, #type)

/* The class of this name among those that are built or being built, or NULL. */
const onr_class *onr_built_class(const onr_builder *builder, const char *name);

/* Lets that find the class. Refuses a name that is taken. */
bool onr_claim_class_name(onr_builder *builder, onr_class *type);

/* Gives the caller the fault and its place. */
void onr_explain(const onr_builder *builder, onrep_error *error);

typedef enum onr_use { ONR_USE_STATE, ONR_USE_ARGUMENTS, ONR_USE_MEMBERS } onr_use;

/* `desc` may be NULL, for an empty struct. */
bool onr_build_layout(onr_builder *builder, onr_layout *layout, const onrep_struct_desc *desc,
                      onr_use use);

/* Each checks that a caller's table can be read. */
bool onr_check_struct(onr_builder *builder, const onrep_struct_desc *desc, onr_use use);
bool onr_check_rpc_table(onr_builder *builder, const onrep_class_desc *desc);

/* Each checks a field's descriptor: its options, and then where it lies among `earlier` ones. */
bool onr_check_options(onr_builder *builder, const onrep_field_desc *desc, onr_use use);
bool onr_check_storage(onr_builder *builder, onrep_field_desc *desc, const onr_layout *earlier);

/* Replaces the caller's defaults in `desc` with the schema's, and gives the class their lanes. */
bool onr_build_defaults(onr_builder *builder, onr_class *type, onrep_class_desc *desc);

/* Before a class is built: finds its base, if it has one, and fills in `desc` from it. */
bool onr_inherit(onr_builder *builder, onr_class *type, onrep_class_desc *desc);

/* Once it is built: checks that code written for its base can use it. */
bool onr_check_overrides(onr_builder *builder, const onr_class *type);

/* Once all are built: orders them for onr_is_a. */
bool onr_rank_classes(onr_builder *builder, onr_class *classes, uint32_t count);

/* After the class's state. */
bool onr_build_motion(onr_builder *builder, onr_class *type, onrep_class_desc *desc);

bool onr_check_xxhash(onrep_error *error);

/* Each needs the hashes of its parts. */
bool onr_hash_layout(onr_builder *builder, onr_layout *layout);
bool onr_hash_class(onr_builder *builder, onr_class *type);
bool onr_hash_schema(onr_builder *builder);

#endif

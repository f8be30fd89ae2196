/* The plain members of descriptors, as tables. Writing a schema, reading one and comparing two all
 * go by them, so a new member or flag is added here and nowhere else. */
#ifndef ONR_SCHEMA_PROPERTIES_H
#define ONR_SCHEMA_PROPERTIES_H

#include "schema/schema.h"

typedef enum onr_property_kind {
    ONR_PROPERTY_TEXT,   /* const char * */
    ONR_PROPERTY_NUMBER, /* uint32_t, as are the next three */
    ONR_PROPERTY_BOOL,
    ONR_PROPERTY_CHOICE,
    ONR_PROPERTY_FLAGS,
    ONR_PROPERTY_BOUND, /* int64_t, or unsigned in a field of ONREP_U64 */
    ONR_PROPERTY_REAL   /* double */
} onr_property_kind;

typedef struct onr_enumerator {
    const char *name; /* NULL ends a list */
    uint32_t value;
} onr_enumerator;

typedef struct onr_property {
    const char *name; /* NULL ends a table */
    size_t offset;
    onr_property_kind kind;
    uint64_t compared; /* the bits of it that both machines must know of, and the hash covers */
    const onr_enumerator *enumerators; /* of a choice or of flags */
} onr_property;

/* A property's place in its table is its number in stored schemas, so tables only grow at the end.
 */
const onr_property *onr_class_properties(void);
const onr_property *onr_field_properties(void);
const onr_property *onr_rpc_properties(void);

/* The flags that a table has names for, and those of them that are compared. */
uint32_t onr_known_flags(const onr_property *table);
uint32_t onr_compared_flags(const onr_property *table);

/* A text, or NULL. */
const char *onr_property_text(const onr_property *property, const void *desc);

/* Any other kind, as bits. A real's are those of its double, with -0 as 0. */
uint64_t onr_property_bits(const onr_property *property, const void *desc);

/* Whether it is not zero or NULL. */
bool onr_has_property(const onr_property *property, const void *desc);

/* Copies of descriptors, with only what holds on every platform and without a game's code. */
onrep_field_desc onr_portable_field(const onr_field *field);
onrep_class_desc onr_portable_class(const onr_class *type);

/* A struct's name is not checked when it is declared, so this makes it fit to write. May be "". */
void onr_portable_name(const onr_layout *layout, char name[ONREP_MAX_NAME_BYTES + 1]);

#endif

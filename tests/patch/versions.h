/* Random schemas, and random patches to them.
 *
 * Each class, field and RPC has an id that no patch changes, which is the number in its name. So a
 * test knows what stands for what without asking the library. */
#ifndef ONREP_TESTS_PATCH_VERSIONS_H
#define ONREP_TESTS_PATCH_VERSIONS_H

#include "support/test.h"

/* Every version has the class with id 0. Every class, and every RPC, has a field with id 0: an
 * ONREP_U32 without a range or a condition, for a test to number its writes and calls in. */
enum { STAMP_ID = 0 };

typedef struct version {
    onrep_schema_desc desc;
    onrep_schema *schema;
    struct version_block *blocks;
} version;

typedef struct dice {
    uint64_t state;
    uint32_t last_id;
} dice;

/* From 0 to below `count`. */
uint32_t roll(dice *d, uint32_t count);

version *random_version(dice *d);

/* Makes only changes that a server can allow. `old` must outlive it. */
version *patched_version(dice *d, const version *old);
void free_version(version *v);

uint32_t id_of(const char *name);

/* Each returns ONREP_NO_INDEX, or NULL, if there is none with the id. */
uint32_t class_with_id(const version *v, uint32_t id);
uint32_t rpc_with_id(const onrep_class_desc *type, uint32_t id);
const onrep_field_desc *field_with_id(const onrep_struct_desc *layout, uint32_t id);

/* Gives a field of the struct at `data` a random valid value. References become `actor`. */
void fill_field(dice *d, const onrep_field_desc *field, void *data, onrep_actor actor);

bool is_integer(const onrep_field_desc *field);

/* What the field's range or else its type allows. Values stay far below 64 bits. */
void integer_bounds(const onrep_field_desc *field, int64_t *least, int64_t *most);
int64_t integer_at(const onrep_field_desc *field, const uint8_t *value);

/* The elements or bytes in use. */
uint32_t count_of(const onrep_field_desc *field, const void *data);

#endif

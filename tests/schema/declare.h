/* Small schemas for tests, and the trip of a value through its lanes. */
#ifndef ONREP_TESTS_SCHEMA_DECLARE_H
#define ONREP_TESTS_SCHEMA_DECLARE_H

#include "schema/lanes.h"
#include "support/test.h"

/* A field "x" at offset 0, unless the other members say otherwise. */
#define FIELD_X(...)                                                                               \
    ((onrep_field_desc){.size = sizeof(onrep_field_desc), .name = "x", __VA_ARGS__})

/* Each makes one class, "thing", and returns NULL if it is refused. */
onrep_schema *try_class(onrep_class_desc type, onrep_error *error);
onrep_schema *try_fields(const onrep_field_desc *fields, uint32_t count, uint32_t struct_size,
                         const void *defaults, onrep_error *error);

/* Fails the test if it is refused. The field has no defaults, and lies in a struct of `size`. */
onrep_schema *schema_of(onrep_field_desc field, size_t size);
const onr_field *first_field(const onrep_schema *schema);

/* Captures the field of `from` and restores it into `to`. Checks that its lanes fit its shape and
 * that the receiver finds no fault of its own. Returns the sender's faults. */
uint32_t carry(const onr_field *field, const void *from, void *to);

const onr_lane *lane_shape(const onr_field *field, uint32_t lane);

#endif

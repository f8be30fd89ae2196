/* The model of a patch: what a value in one version must be in another. It shares no code with the
 * library's conversion. */
#ifndef ONREP_TESTS_PATCH_EXPECT_H
#define ONREP_TESTS_PATCH_EXPECT_H

#include "versions.h"

/* One field of the struct at `data`. */
typedef struct field_view {
    const onrep_field_desc *field;
    const uint8_t *data;
} field_view;

typedef struct expectation {
    /* The receiver, on which a reference is null while its target is absent. */
    onrep_world *world;
    bool has_misfit;   /* a value that was sent had to be clamped or cut */
    const char *fault; /* the name of the first field or member that is wrong, or NULL */
} expectation;

/* Checks that `got` is what `sent` converts to. What `sent` lacks must be as it is in `defaults`,
 * which is a struct like that of `got`, or else zero if that is NULL. A NULL `sent.field` lacks
 * all.
 */
void expect_field(expectation *e, field_view sent, field_view got, const uint8_t *defaults);

#endif

/* Lets a world read what is coded in another schema: a server's, or a recording's. */
#ifndef ONR_PATCH_TRANSLATOR_H
#define ONR_PATCH_TRANSLATOR_H

#include "actors/actor.h"
#include "patch/pairs.h"
#include "schema/types.h"

typedef struct onr_translator {
    onrep_schema *theirs;
    onr_schema_pair schemas;
    /* By the number of a field in our schema: their field that converts to it, or NULL. */
    const onr_field **sources;

    /* Scratch, which each call below may overwrite. */
    void *values[ONR_SIDES];    /* any state or arguments of that side */
    uint32_t *lanes[ONR_SIDES]; /* any field's of that side */
    uint32_t *inline_lanes;     /* any state's of ours, for the caller */
} onr_translator;

/* Takes their schema as bytes, from anyone. Whether the two go together well enough is for
 * differences.h to say. Returns NULL after leaving an error. */
onr_translator *onr_translator_create(onr_heap *heap, const onrep_schema *ours, const void *bytes,
                                      size_t size, onrep_error *error);

/* Takes NULL. */
void onr_translator_destroy(onr_translator *translator);

/* The next two take one of a class's own fields that converts, and add to `faults`. Their result
 * ends in no zero, and lasts until the next call with that target. */

/* From a whole state of the other side to lanes of `target`. */
onr_source onr_translate_value(onr_translator *translator, const onr_class_pair *owner,
                               const onr_field_pair *pair, onr_side target, const void *state,
                               uint32_t *faults);

/* From their lanes to ours. */
onr_source onr_translate_lanes(onr_translator *translator, const onr_class_pair *owner,
                               const onr_field_pair *pair, onr_source theirs, uint32_t *faults);

/* Writes all of an inline field's lanes among those of its struct. */
void onr_place_lanes(const onr_field *field, onr_source source, uint32_t *lanes);

/* Fills in `to` as a receiver would get it: in range, and zero where the other side has no such
 * argument. Returns the first argument that did not fit, or NULL. */
const onr_field *onr_translate_args(const onr_rpc_pair *pair, onr_side target, const void *from,
                                    void *to);

#endif

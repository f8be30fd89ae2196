/* The pieces of a save's body, each writer beside its reader, on plain values.
 *
 *   body   = generation* placed_before [level] player* (actor fields)... 0
 *   level  = first age key*
 *   player = id claim*
 *   fields = (gap value)... 0 */
#ifndef ONR_SAVE_LAYOUT_H
#define ONR_SAVE_LAYOUT_H

#include "actors/field_sets.h"
#include "save/file.h"

/* What a player gets back when it returns. A save lists only the first three with their player. */
typedef enum onr_claim_kind {
    ONR_CLAIM_GROUP,     /* `number` is the group */
    ONR_CLAIM_VIEWPOINT, /* its index */
    ONR_CLAIM_OVERRIDE,  /* the mode */
    ONR_CLAIM_ACTOR,     /* the player owns `actor` */
    ONR_CLAIM_REFERENCE  /* in a collection, the element's key */
} onr_claim_kind;

typedef struct onr_claim {
    onr_claim_kind kind;
    uint32_t field, offset; /* of a reference, within the state or the element */
    onrep_actor actor;
    uint64_t number;
} onr_claim;

void onr_put_claim(onr_writer *writer, const onr_claim *claim);
onr_claim onr_get_claim(onr_reader *reader);

/* An actor, without its fields. What is zero is left out. */
typedef struct onr_saved_actor {
    onrep_actor handle; /* 0 ends the list */
    const onr_class *type;
    uint64_t age;    /* in ticks, as of the tick after the save's */
    uint64_t player; /* the number of its own owner, from 1 */
    onrep_actor parent;
    uint64_t group;
    float radius, priority;
    bool is_torn_off;
    bool has_inactive;
    onr_field_set inactive; /* only if it has any */
} onr_saved_actor;

void onr_put_saved_actor(onr_writer *writer, const onr_saved_actor *actor);

/* False at the end of the list, or if the reader has failed. */
bool onr_get_saved_actor(onr_reader *reader, const onrep_schema *schema, onr_saved_actor *actor);

/* Says that a field's value follows. `previous` is NULL at first, and `field` at the end. */
static inline void onr_put_field_gap(onr_writer *writer, const onr_field *previous,
                                     const onr_field *field) {
    onr_put_number(writer, !field     ? 0
                           : previous ? field->index - previous->index
                                      : field->index + 1);
}

static inline const onr_field *onr_get_field_gap(onr_reader *reader, const onr_layout *layout,
                                                 const onr_field *previous) {
    uint32_t passed = previous ? previous->index + 1 : 0;
    uint64_t gap = onr_get_at_most(reader, layout->field_count - passed);
    return gap ? &layout->fields[passed + gap - 1] : NULL;
}

/* Reads the header and checks the body, to which it points `body`. */
onrep_result onr_open_save(const void *bytes, uint64_t size, onr_file_header *header,
                           onr_reader *body, onrep_error *error);

#endif

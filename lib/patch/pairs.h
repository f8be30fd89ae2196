/* Two schemas side by side: which of their classes, fields, members and RPCs stand for one another.
 *
 * "Theirs" is the schema of a server, a save or a recording, and may come from anyone. "Ours" is
 * the game's own. Things are paired by name, present or former, in any order. */
#ifndef ONR_PATCH_PAIRS_H
#define ONR_PATCH_PAIRS_H

#include "schema/schema.h"

typedef enum onr_side { ONR_THEIRS, ONR_OURS, ONR_SIDES } onr_side;

static inline onr_side onr_other_side(onr_side side) {
    return side == ONR_THEIRS ? ONR_OURS : ONR_THEIRS;
}

/* How two tables pair up. */
typedef struct onr_partners {
    uint32_t *of[ONR_SIDES]; /* by index on that side: the index on the other, or ONREP_NO_INDEX */
    uint32_t count[ONR_SIDES];
    /* A name that would give one thing two partners, and so was ignored. Not terminated. */
    const char *ambiguous;
    uint32_t ambiguous_length;
} onr_partners;

/* In each kind of pair, ours is NULL where we have none, and the rest is then zero. */
typedef struct onr_field_pair {
    const onr_field *field[ONR_SIDES];
    const struct onr_struct_pair *members; /* if both are structs */
    const char *obstacle; /* the name of the property that keeps values from converting, or NULL */
    bool is_alike;        /* equal lanes mean equal values */
} onr_field_pair;

typedef struct onr_struct_pair {
    const onr_layout *layout[ONR_SIDES];
    onr_partners partners;
    const onr_field_pair *fields; /* by their index */
    bool is_alike;                /* every field is, and in the same place */
} onr_struct_pair;

typedef struct onr_rpc_pair {
    const onr_rpc *rpc[ONR_SIDES];
    onr_struct_pair args;
} onr_rpc_pair;

typedef struct onr_class_pair {
    const onr_class *type[ONR_SIDES];
    onr_struct_pair state, input;
    onr_partners rpc_partners;
    const onr_rpc_pair *rpcs; /* by their index */
} onr_class_pair;

typedef struct onr_schema_pair {
    onr_arena arena;
    const onrep_schema *schema[ONR_SIDES];
    onr_partners partners;
    const onr_class_pair *classes; /* by their id */
} onr_schema_pair;

/* Pairs what can be paired; differences.h says whether that is good enough. Both schemas must
 * outlive it. Release it even if this fails, which is only for want of memory. */
onrep_result onr_pair_schemas(onr_schema_pair *schemas, onr_heap *heap, const onrep_schema *theirs,
                              const onrep_schema *ours, onrep_error *error);
void onr_release_pairs(onr_schema_pair *schemas);

/* Each of these returns NULL for a thing of ours that they lack. */
static inline const onr_class_pair *onr_pair_of_class(const onr_schema_pair *schemas,
                                                      const onr_class *ours) {
    uint32_t id = schemas->partners.of[ONR_OURS][ours->id];
    return id == ONREP_NO_INDEX ? NULL : &schemas->classes[id];
}

static inline const onr_field_pair *onr_pair_of_field(const onr_struct_pair *pair,
                                                      const onr_field *ours) {
    uint32_t index = pair->partners.of[ONR_OURS][ours->index];
    return index == ONREP_NO_INDEX ? NULL : &pair->fields[index];
}

static inline const onr_rpc_pair *onr_pair_of_rpc(const onr_class_pair *pair, const onr_rpc *ours) {
    uint32_t index = pair->rpc_partners.of[ONR_OURS][ours->index];
    return index == ONREP_NO_INDEX ? NULL : &pair->rpcs[index];
}

static inline bool onr_converts(const onr_field_pair *pair) {
    return pair->field[ONR_OURS] && !pair->obstacle;
}

#endif

/* A schema as the library uses it.
 *
 * Every value has a canonical form as 32-bit lanes: what is compared, kept in history and coded. A
 * small field of fixed size lies in its struct's inline lanes. Any other (a string, anything
 * counted or holding a string or a count, over ONR_MAX_INLINE_LANES, streamed) is a blob of its
 * own. */
#ifndef ONR_SCHEMA_SCHEMA_H
#define ONR_SCHEMA_SCHEMA_H

#include "base/arena.h"
#include "onrep/schema.h"

enum { ONR_MAX_INLINE_LANES = 256 };

/* Within these, the squares of distances are ordinary floats. */
#define ONR_MIN_RADIUS 1e-9
#define ONR_MAX_RADIUS 1e15

/* What a lane holds, as far as a codec cares. */
typedef enum onr_lane_kind {
    ONR_LANE_DISCRETE, /* a bool, an integer, a count, bytes */
    ONR_LANE_SMOOTH,   /* a real, which tends to go on as it went; wraps at 2^bits or not at all */
    ONR_LANE_CYCLIC,   /* an angle: smooth, and wraps from `max` to 0 */
    ONR_LANE_HANDLE    /* half of a reference: the low 24 bits, then the other 29 */
} onr_lane_kind;

typedef struct onr_lane {
    uint32_t max; /* its values are 0 to this */
    uint8_t bits; /* enough for `max`; may be 0 */
    uint8_t kind;
} onr_lane;

/* One version of a field, immutable and shared. Lanes from `count` on are zero and left out, as are
 * unused elements. */
typedef struct onr_blob {
    uint32_t holders;
    uint32_t count;
    uint32_t lanes[];
} onr_blob;

/* A blob may be a fork of a trie instead: see trie.h. Its `count` is then ONR_FORK plus the number
 * of leaves below it, and this lies in place of its lanes. */
typedef struct onr_fork {
    uint64_t low;         /* the least key that may lie under it */
    uint16_t digits;      /* a bit for each that has a child */
    uint8_t shift;        /* where that digit lies in a key */
    uint8_t width, room;  /* the children that it has, and that it could have */
    onr_blob *children[]; /* held, in order */
} onr_fork;

#define ONR_FORK 0x80000000U

static inline bool onr_is_fork(const onr_blob *blob) {
    return blob->count >= ONR_FORK;
}

static inline onr_fork *onr_fork_of(const onr_blob *blob) {
    return (onr_fork *)(void *)blob->lanes;
}

struct onr_field;

/* Overwrites the lanes of `count` values of a fixed size, and returns the faults. */
typedef uint32_t onr_capture_fn(const struct onr_field *field, const uint8_t *values,
                                uint32_t count, uint32_t *lanes);

/* How a number becomes a whole one from 0 to `span`. */
typedef struct onr_scale {
    uint64_t span;
    uint64_t sign_bit, least; /* an integer's: flipping `sign_bit` orders its values as unsigned */
    double min, max;          /* a real's bounds, as its C type holds them */
    double step, per_step;
    double first; /* the steps from zero to the value that 0 stands for */
} onr_scale;

typedef struct onr_field {
    const onrep_field_desc *desc; /* the schema's own copy, with defaults filled in */
    const struct onr_layout *members;
    uint32_t index;
    uint32_t storage_bytes; /* at desc->offset, without its count */
    bool is_blob;
    bool is_collection;  /* a blob with no units and no lanes, whose versions are tries */
    bool has_references; /* actors or peers, at any depth */
    bool notifies;       /* has on_rep, ONREP_NOTIFY or ONREP_NOTIFY_AUTHORITY */
    uint32_t first;      /* its first inline lane, or its number among the blobs */
    uint32_t lane_count; /* at full capacity */
    uint32_t collection; /* its number among the collections */
    /* Its lanes are `head_lanes` of `shape` (a count, or nothing), then the next `element_lanes` of
     * `shape` over and over. */
    const onr_lane *shape;
    uint32_t head_lanes, element_lanes;
    uint32_t key_lane,
        key_lanes; /* within an element; `key_lanes` is 0 unless the array is keyed */

    /* The rest is for this folder. A unit is what a count counts: an element, or else a byte. */
    const struct onr_form *form;
    onr_capture_fn *capture; /* the form's, one load nearer */
    uint32_t offset, units, unit_size;
    uint32_t value_lanes;         /* of one element, or of the only value */
    uint32_t lane_offset;         /* the lanes of all earlier fields, blobs included */
    uint32_t components;          /* the numbers in one value */
    const struct onr_field *key;  /* among `members` */
    const onr_blob *default_blob; /* for a class's own field */
    onr_scale scale;
} onr_field;

/* The present and former names of some classes, fields or RPCs, sorted: see names.h. */
typedef struct onr_name_table {
    const struct onr_name *items;
    uint32_t count;
} onr_name_table;

typedef struct onr_layout {
    const onrep_struct_desc *desc;
    const onr_field *fields;
    uint32_t field_count, struct_size;
    const onr_lane *lanes; /* the inline ones, in the order of the fields */
    uint32_t lane_count, blob_count, collection_count;
    bool has_references;
    bool is_dense;        /* every byte of the struct is declared */
    uint32_t total_lanes; /* with full blobs */
    uint32_t nesting;     /* the levels of structs within it */
    /* A struct that fields nest has a number, above those of the structs within it. */
    uint32_t number;
    const struct onr_layout *next_nested;
    uint64_t hash;
    onr_name_table names;
    uint32_t declared_end; /* of the last byte that a field or a count takes */
    uint32_t values;       /* of fields and members at any depth, with arrays full */
} onr_layout;

typedef struct onr_rpc {
    const onrep_rpc_desc *desc;
    onr_layout args;
    uint32_t index;
    uint32_t number; /* among all of the schema's RPCs */
    /* Numbers the schema's RPCs that need a memory for each peer: those with a rate limit, and the
     * unreliable ordered ones. ONREP_NO_INDEX for the rest. */
    uint32_t limiter;
} onr_rpc;

/* An audience is the bits that decide which conditions hold for one peer and one actor. */
enum { ONR_AUDIENCE_OWNER = 1, ONR_AUDIENCE_GROUP = 2, ONR_AUDIENCES = 4 };

typedef struct onr_class {
    onr_layout state;
    const onrep_class_desc *desc; /* `defaults` is never NULL, and priority never 0 */
    uint32_t id;
    /* Its place in the schema's `ranked`, and how many classes from there on are it or derive from
     * it. */
    uint32_t rank, family_size;
    const struct onr_class *base; /* or NULL */
    uint32_t first_field;         /* fields of earlier classes, to number all of the schema's */
    uint32_t conditions;          /* 1 << condition for each that a field has */
    uint32_t audience_bits;       /* those of an audience on which some field depends */
    const onr_rpc *rpcs;
    const onr_field *position; /* with ONREP_POSITION, or NULL */
    const uint32_t *default_lanes;
    const onr_blob *const *default_blobs; /* never counted in `holders`, as worlds share them */
    /* By audience: a bit for each inline lane, lowest first, set if it is sent after the spawn.
     * Custom fields count as sent. */
    const uint8_t *audience_lanes[ONR_AUDIENCES];
    bool notifies, notifies_authority, has_streamed;
    uint32_t motion; /* the flags of motion that any of its fields has */
    onr_layout input;
    onr_name_table rpc_names;
    uint64_t hash;
} onr_class;

struct onrep_schema {
    onr_heap heap;
    const onr_class *classes;
    const onr_class *const *ranked; /* the classes, each followed by all that derive from it */
    uint32_t class_count, field_count, rpc_count, limiter_count;
    uint32_t max_state_size, max_args_size; /* the largest structs, in bytes */
    uint32_t max_lanes;                     /* the most inline lanes of any state or arguments */
    uint32_t max_total_lanes;               /* the same with full blobs */
    bool has_collections;
    long worlds;     /* that use it, less one once the game has destroyed it */
    onr_arena arena; /* all of its blocks */
    const onr_layout *first_nested;
    uint32_t nested_count;
    onr_name_table class_names;
    uint64_t values; /* of all classes' states */
    uint64_t hash;
};

/* What a schema from elsewhere may take. Building one takes time in proportion to these, as each
 * default value is checked, and a few bytes can declare millions. */
typedef struct onr_schema_limits {
    size_t bytes;
    uint64_t values;
} onr_schema_limits;

/* For a world, which lets go with onrep_schema_destroy. The count is all that ever changes. */
static inline onrep_schema *onr_hold_schema(const onrep_schema *schema) {
    onrep_schema *held = (onrep_schema *)schema;
    onr_add_shared(&held->worlds, 1);
    return held;
}

/* The bytes of each number in a real, a vector, an angle or a quaternion. */
static inline uint32_t onr_real_size(const onr_field *field) {
    return field->unit_size == field->components * sizeof(double) ? sizeof(double) : sizeof(float);
}

static inline bool onr_notifies_relations(const onr_class *type) {
    return type->desc->flags & ONREP_NOTIFY_RELATIONS;
}

static inline bool onr_is_a(const onr_class *type, const onr_class *base) {
    return type->rank - base->rank < base->family_size;
}

/* Whether a peer with this audience receives a field after the spawn, a custom one being active. */
static inline bool onr_condition_holds(uint32_t condition, uint32_t audience) {
    switch (condition) {
    case ONREP_COND_INITIAL_ONLY:
    case ONREP_COND_NEVER:
        return false;
    case ONREP_COND_OWNER_ONLY:
    case ONREP_COND_INITIAL_OR_OWNER:
        return audience & ONR_AUDIENCE_OWNER;
    case ONREP_COND_SKIP_OWNER:
        return !(audience & ONR_AUDIENCE_OWNER);
    case ONREP_COND_GROUP:
        return audience & ONR_AUDIENCE_GROUP;
    default:
        return true;
    }
}

#endif

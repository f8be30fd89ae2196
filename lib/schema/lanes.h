/* Values to lanes and back, and other walks over a field. `data` is always the whole struct that
 * the field lies in, and `lanes` the field's own first lane. */
#ifndef ONR_SCHEMA_LANES_H
#define ONR_SCHEMA_LANES_H

#include "schema/schema.h"

/* What was wrong with a value. Functions return a set of these. */
enum {
    ONR_FAULT_RANGE = 1,      /* clamped: a number, or a count above its capacity */
    ONR_FAULT_NOT_FINITE = 2, /* has a range, so the whole value kept the lanes that it had */
    ONR_FAULT_TEXT = 4,       /* cut where it stops being terminated UTF-8 */
    ONR_FAULT_ODD_REAL = 8,   /* exact and not finite: fine in a field, but not in an argument */
    ONR_FAULT_KEY = 16,       /* two elements of a keyed array have one key; found when matching */
    ONR_FAULT_UNANNOUNCED = 32, /* written without onrep_write; found by the debug option */
    ONR_FAULT_PATCH = 64 /* the server's value does not fit this schema; found when translating */
};

/* Says in a few words what the first of the faults is, for a message that names the field. */
const char *onr_fault_text(uint32_t faults);

/* A handle with this bit names a local actor, and becomes null in lanes. */
#define ONR_HANDLE_LOCAL ((uint64_t)1 << 52)

/* Overwrites an inline field's previous lanes, and returns the faults. */
uint32_t onr_capture(const onr_field *field, const void *data, uint32_t *lanes);

/* The same for every inline field, into the struct's inline lanes. It runs for each written actor
 * in each tick, so it is the hot one. */
uint32_t onr_capture_inline(const onr_layout *layout, const void *data, uint32_t *lanes);

/* Writes a blob field's lanes to `scratch`, which has room for `lane_count`, and returns how many a
 * blob keeps. Adds to `faults`. `previous` may be NULL. Costs what is in use, not the capacity. */
uint32_t onr_capture_blob(const onr_field *field, const void *data, const onr_blob *previous,
                          uint32_t *scratch, uint32_t *faults);

/* Writes the field, and its count, from `count` lanes followed by zeros. Unused elements become
 * zero; members that are not declared stay. Whatever the lanes hold, the value is in range and
 * valid, but for ONR_FAULT_ODD_REAL; the faults say what no honest sender would have sent. */
uint32_t onr_restore(const onr_field *field, const uint32_t *lanes, uint32_t count, void *data);

/* Rounds and clamps the field to what a receiver would get. Leaves references alone. */
void onr_round(const onr_field *field, void *data);

/* Whether two structs' values of the field differ as lanes, or in a reference, even to a local
 * actor. A quantised value that is not finite in `after` is no change. Quick if the bytes agree. */
bool onr_differs(const onr_field *field, const void *before, const void *after);

/* Sets the field's count, if it has one, and zeroes the units in reach from there on. */
void onr_set_count(const onr_field *field, void *data, uint32_t count);

/* How many units to copy or compare between two runs of a field's values, of which at most `used`
 * are in use. It takes in the unused ones up to the first kilobyte in which the runs agree, so a
 * short array counts whole, and a long one costs what has been written. `other` NULL is zeros. */
uint32_t onr_units_in_reach(const onr_field *field, const void *one, const void *other,
                            uint32_t used);

/* Copy and compare the field's count and the bytes in reach, but no nested member that is not
 * declared. */
void onr_copy_field(const onr_field *field, void *to, const void *from);
bool onr_same_bytes(const onr_field *field, const void *a, const void *b);

/* The same for each field of a struct. */
void onr_copy_members(const onr_layout *layout, void *to, const void *from);
bool onr_same_members(const onr_layout *layout, const void *a, const void *b);

/* The bytes of all fields that are in use: elements up to their count, strings up to their end. */
size_t onr_bytes_in_use(const onr_layout *layout, const void *data);

/* Replaces each non-null reference in use within the field with what `visit` returns. `type` is
 * ONREP_ACTOR or ONREP_PEER. Writes only those that change. */
typedef uint64_t onr_reference_fn(void *context, uint32_t type, uint64_t handle);
void onr_visit_references(const onr_field *field, void *data, onr_reference_fn *visit,
                          void *context);

/* The same walk, which says where each one lies, at any alignment, and writes nothing itself. */
typedef void onr_place_fn(void *context, uint32_t type, uint8_t *place, uint64_t handle);
void onr_locate_references(const onr_field *field, void *data, onr_place_fn *visit, void *context);

/* A blob with one holder, or NULL. `lanes` NULL leaves them unset. */
onr_blob *onr_blob_create(onr_heap *heap, const uint32_t *lanes, uint32_t count);
bool onr_blob_equals(const onr_blob *blob, const uint32_t *lanes, uint32_t count);

/* A fork with one holder, room for so many children and none yet, or NULL. */
onr_blob *onr_fork_create(onr_heap *heap, uint32_t room, uint32_t leaves);

/* The bytes that releasing it would free. Takes NULL. */
size_t onr_blob_own_bytes(const onr_blob *blob);

/* Both take NULL, which everywhere stands for the field's default. */
onr_blob *onr_blob_hold(onr_blob *blob);
void onr_blob_release(onr_heap *heap, onr_blob *blob);

/* Holds `blob` in `place`, and releases what was there. */
void onr_blob_assign(onr_heap *heap, onr_blob **place, onr_blob *blob);

/* An element's key as its lanes have it, which keeps the order of keys. */
uint64_t onr_key_of(const onr_field *field, const void *element);

/* One version of a keyed array. */
typedef struct onr_keyed_side {
    const uint8_t *elements;
    uint32_t count;
    uint32_t *partners;            /* each element's index on the other side, or ONREP_NO_INDEX */
    struct onr_key_entry *entries; /* by key, then by index */
} onr_keyed_side;

typedef struct onr_matching {
    onr_keyed_side before, after;
    uint32_t faults; /* of `after` */
} onr_matching;

/* Pairs the elements of two structs' keyed arrays; those that share a key are paired in order.
 * False when memory runs out, and then there is nothing to release. */
bool onr_match_keys(onr_heap *heap, const onr_field *field, const void *before, const void *after,
                    onr_matching *match);
void onr_release_matching(onr_heap *heap, onr_matching *match);

static inline const uint8_t *onr_element_at(const onr_field *field, const onr_keyed_side *side,
                                            uint32_t index) {
    return side->elements + (size_t)index * field->unit_size;
}

/* How a keyed array changed between two structs: removals from the highest index down, then
 * additions and changes in order. */
typedef struct onr_element_change {
    uint32_t type;                 /* an ONREP_EVENT_ELEMENT_ type */
    uint32_t old_index, new_index; /* ONREP_NO_INDEX where there is none */
} onr_element_change;

/* `changes` has room for the elements of both. Returns how many it holds, or ONREP_NO_INDEX when
 * memory runs out. Adds to `faults`; elements that share a key are matched in order. */
uint32_t onr_keyed_changes(onr_heap *heap, const onr_field *field, const void *before,
                           const void *after, onr_element_change *changes, uint32_t *faults);

#endif

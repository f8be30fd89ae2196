/* Sets of one class's fields. Neither kind makes a narrow class pay for a wide one. */
#ifndef ONR_ACTORS_FIELD_SETS_H
#define ONR_ACTORS_FIELD_SETS_H

#include <string.h>

#include "schema/schema.h"

/* Room for a set of any class's fields, a bit for each. Only the words that the class needs are
 * used, so a set is passed as a pointer to them, and never copied whole. */
typedef uint64_t onr_field_set[ONREP_MAX_CLASS_FIELDS / 64];

static inline size_t onr_set_words(const onr_layout *layout) {
    return (layout->field_count + 63) / 64;
}

static inline size_t onr_set_bytes(const onr_layout *layout) {
    return onr_set_words(layout) * sizeof(uint64_t);
}

static inline void onr_set_clear(uint64_t *set, const onr_layout *layout) {
    set[0] = 0;
    if (layout->field_count > 64) memset(set, 0, onr_set_bytes(layout));
}

static inline bool onr_set_has(const uint64_t *set, uint32_t field) {
    return set[field / 64] >> field % 64 & 1;
}

static inline void onr_set_put(uint64_t *set, uint32_t field, bool is_member) {
    uint64_t bit = (uint64_t)1 << field % 64;
    set[field / 64] = (set[field / 64] & ~bit) | (is_member ? bit : 0);
}

static inline bool onr_set_has_any(const uint64_t *set, const onr_layout *layout) {
    uint64_t any = 0;
    for (size_t i = 0; i < onr_set_words(layout); i++) any |= set[i];
    return any != 0;
}

/* `inactive` is the set of the custom fields that are off, or NULL for none. */
static inline bool onr_is_off(const uint64_t *inactive, const onr_field *field) {
    return inactive && onr_set_has(inactive, field->index);
}

#endif

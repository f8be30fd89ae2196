/* Sets of one class's fields. Neither kind makes a narrow class pay for a wide one. */
#ifndef ONR_ACTORS_FIELD_SETS_H
#define ONR_ACTORS_FIELD_SETS_H

#include <string.h>

#include "base/assert.h"
#include "schema/schema.h"

/* Room for a set of any class's fields, a bit for each. Only the words that the class needs are
 * used, so a set is passed as a pointer to them, and never copied whole. */
typedef uint64_t onr_field_set[ONREP_MAX_CLASS_FIELDS / 64];

static inline size_t onr_set_words(const onr_layout *layout) {
    return (layout->field_count + 63) / 64;
}

static inline void onr_set_clear(uint64_t *set, const onr_layout *layout) {
    set[0] = 0;
    if (layout->field_count > 64) memset(set, 0, onr_set_words(layout) * sizeof *set);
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

/* The custom fields that are off, by their `switch_number`. Bit 0 is never set. */
typedef struct onr_switches {
    uint64_t words[(ONREP_MAX_FIELDS + 1) / 64];
} onr_switches;

/* `inactive` may be NULL. */
static inline bool onr_is_off(const onr_switches *inactive, const onr_field *field) {
    return inactive && onr_set_has(inactive->words, field->switch_number);
}

static inline void onr_set_off(onr_switches *inactive, const onr_field *field, bool is_off) {
    ONR_ASSERT(field->switch_number > 0);
    onr_set_put(inactive->words, field->switch_number, is_off);
}

#endif

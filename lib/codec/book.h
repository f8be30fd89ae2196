/* A book is how one class is coded in one edition: each lane's prediction, and all its codes. */
#ifndef ONR_CODEC_BOOK_H
#define ONR_CODEC_BOOK_H

#include "codec/code.h"
#include "schema/schema.h"

enum {
    ONR_GROUP_LANES = 8, /* a pattern says which of so many lanes differ from their prediction */
    ONR_PATTERN_CONTEXTS = 16,
    ONR_RESIDUAL_CONTEXTS = 8,
    ONR_FULL_GAIN = 4,
    ONR_LANE_WIDTHS = 32,
    ONR_SMALL_RESIDUALS = 7, /* these have a symbol each; the rest, one for each doubling */
    ONR_SYMBOL_OVER_WIDTH = 4
};

typedef struct onr_code_set {
    onr_code *codes;
    const uint32_t *words;         /* the first code's; the others' follow, `stride` apart */
    uint32_t stride, context_mask; /* both 0 where one code serves all contexts */
} onr_code_set;

static inline onr_code *onr_code_in(const onr_code_set *set, uint32_t context) {
    return &set->codes[context & set->context_mask];
}

/* An array for each property of a lane, so that four lanes can be worked on at once. */
typedef struct onr_book {
    uint32_t *masks, *signs; /* of the lane's bits, and the highest of them */
    uint32_t *gains;         /* how many quarters of its past speed the lane is taken to keep */
    uint32_t *periods;       /* of an angle that does not wrap at a power of two; else 0 */
    onr_code_set *residuals;
    onr_code_set *patterns; /* by group */
    uint8_t *public_lanes;  /* by group: a bit for each that every client receives */
    onr_code *codes;        /* all that the sets name; none in a built-in book */
    bool has_periods;
    uint32_t lane_count, group_count, code_count;
    uint32_t edition, gains_edition; /* that last changed anything, and any gain */
    size_t bytes;
} onr_book;

/* The codes of edition 0, by the number of lanes or of bits, less one. */
typedef struct onr_built_in_codes {
    onr_code patterns[ONR_GROUP_LANES], residuals[ONR_LANE_WIDTHS];
    uint32_t *room;
    size_t room_bytes;
} onr_built_in_codes;

bool onr_built_in_codes_open(onr_heap *heap, onr_built_in_codes *codes);
void onr_built_in_codes_close(onr_heap *heap, onr_built_in_codes *codes);

/* Both return NULL when memory runs out. A copy has codes of its own for every context. */
onr_book *onr_book_built_in(onr_heap *heap, const onr_layout *layout, onr_built_in_codes *codes);
onr_book *onr_book_clone(onr_heap *heap, const onr_book *from);
void onr_book_destroy(onr_heap *heap, onr_book *book);

/* `to` is a clone of some book of the same class. */
void onr_book_copy(onr_book *to, const onr_book *from);

/* What changed after edition `known`. Reading changes a clone, which stays usable if it fails. */
void onr_put_book(onr_writer *writer, const onr_book *book, uint32_t known);
void onr_get_book(onr_reader *reader, onr_book *book);

#endif

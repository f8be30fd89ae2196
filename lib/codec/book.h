/* A book is how one class is coded in one edition: each lane's prediction, and all its codes.
 *
 * A book only points to its codes. So a lane that never changes keeps the built-in code, and costs
 * no tables of its own. */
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

/* What a record is predicted from: the lanes of `age` ticks before, and of `span` ticks before
 * that. With a `span` of 0, `older` is `newer`. */
typedef struct onr_basis {
    const uint32_t *newer, *older;
    uint32_t age;  /* 1 to 1,023 */
    uint32_t span; /* 0 to 31 */
} onr_basis;

/* An array for each property of a lane, so that several can be worked on at once. Zeros fill up the
 * last group. */
typedef struct onr_book {
    uint32_t *masks, *signs; /* of the lane's bits, and the highest of them */
    uint32_t *gains;         /* how many quarters of its past speed the lane is taken to keep */
    uint32_t *periods;       /* of an angle that does not wrap at a power of two; else 0 */
    onr_code **codes;        /* held: by group and context for patterns, and then `residuals` */
    onr_code **residuals;    /* by lane and context */
    uint8_t *public_lanes;   /* by group: a bit for each that every client receives */
    bool has_periods;
    uint32_t lane_count, group_count, code_count;
    uint32_t edition, gains_edition; /* that last changed anything, and any gain */
    size_t bytes;
} onr_book;

/* Where the codes for a group's patterns, and for a lane's residuals, are among `codes`. */
static inline size_t onr_pattern_index(uint32_t group, uint32_t context) {
    return (size_t)group * ONR_PATTERN_CONTEXTS + context;
}

static inline size_t onr_residual_index(const onr_book *book, uint32_t lane, uint32_t context) {
    return onr_pattern_index(book->group_count, 0) + (size_t)lane * ONR_RESIDUAL_CONTEXTS + context;
}

/* The codes of edition 0, by the number of lanes or of bits, less one. */
typedef struct onr_built_in_codes {
    onr_code *patterns[ONR_GROUP_LANES], *residuals[ONR_LANE_WIDTHS];
} onr_built_in_codes;

/* They start as zeros. Close them even if opening fails for want of memory. */
bool onr_built_in_codes_open(onr_heap *heap, onr_built_in_codes *codes);
void onr_built_in_codes_close(onr_heap *heap, onr_built_in_codes *codes);

/* Both return NULL when memory runs out. */
onr_book *onr_book_built_in(onr_heap *heap, const onr_layout *layout, onr_built_in_codes *codes);
onr_book *onr_book_clone(onr_heap *heap, const onr_book *from);
void onr_book_destroy(onr_heap *heap, onr_book *book);

/* Both are of the same class. */
void onr_book_copy(onr_heap *heap, onr_book *to, const onr_book *from);

/* Gives the book a new code, of its edition. False when memory runs out, and then nothing changed.
 */
bool onr_book_set_code(onr_heap *heap, onr_book *book, uint32_t index, const onr_lengths *lengths);

/* What changed after edition `known`. Reading fails the reader if it is malformed, and returns
 * false if memory ran out. The book stays usable either way. */
void onr_put_book(onr_writer *writer, const onr_book *book, uint32_t known);
bool onr_get_book(onr_heap *heap, onr_reader *reader, onr_book *book);

#endif

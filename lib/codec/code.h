/* A canonical Huffman code for a small alphabet. A symbol without a word of its own is written as
 * the escape's word and then its number, so every code can write every symbol. */
#ifndef ONR_CODEC_CODE_H
#define ONR_CODEC_CODE_H

#include "base/bits.h"

enum { ONR_MAX_SYMBOLS = 256, ONR_MAX_WORD_BITS = 15 };

/* The length of each symbol's own word, or 0, and then the escape's: 0 if it is the only word. */
typedef struct onr_lengths {
    uint8_t of[ONR_MAX_SYMBOLS + 1];
} onr_lengths;

typedef struct onr_code {
    uint32_t *words;  /* by symbol: its bits << ONR_WORD_SHIFT | their number */
    uint16_t *sorted; /* the symbols that have words, and the escape, shortest first */
    uint32_t edition; /* that last changed it */
    uint16_t size;    /* of the alphabet; also the escape's number */
    uint16_t per_length[ONR_MAX_WORD_BITS + 1];
} onr_code;

enum { ONR_WORD_SHIFT = 8 };

static inline uint32_t onr_word_length(uint32_t word) {
    return word & ((1U << ONR_WORD_SHIFT) - 1);
}

/* The room that a code's tables take, a multiple of 4. */
size_t onr_code_bytes(uint32_t size);

/* Lays the tables at `room`, unfilled, and returns the end of them. */
uint32_t *onr_code_place(onr_code *code, uint32_t size, uint32_t *room);
void onr_code_copy(onr_code *to, const onr_code *from);

/* The best lengths for symbols that were seen so many times. */
void onr_lengths_fit(onr_lengths *lengths, const uint16_t *counts, uint32_t size);
void onr_code_build(onr_code *code, const onr_lengths *lengths);

/* The bits that writing the counted symbols takes. */
uint32_t onr_lengths_cost(const onr_lengths *lengths, const uint16_t *counts, uint32_t size);
uint32_t onr_code_cost(const onr_code *code, const uint16_t *counts);

/* A symbol below the code's size, even when the reader fails. */
uint32_t onr_get_symbol(onr_reader *reader, const onr_code *code);

/* The code itself. A malformed one fails the reader and leaves `code` as it was. */
void onr_put_code(onr_writer *writer, const onr_code *code);
void onr_get_code(onr_reader *reader, onr_code *code);

#endif

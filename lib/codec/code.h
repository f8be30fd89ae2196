/* A canonical Huffman code for a small alphabet. A symbol without a word of its own is written as
 * the escape's word and then its number, so every code can write every symbol. */
#ifndef ONR_CODEC_CODE_H
#define ONR_CODEC_CODE_H

#include "base/bits.h"

enum { ONR_MAX_SYMBOLS = 256, ONR_MAX_WORD_BITS = 15, ONR_SHORT_WORD_BITS = 6 };

/* The length of each symbol's own word, or 0, and then the escape's: 0 if it is the only word. */
typedef struct onr_lengths {
    uint8_t of[ONR_MAX_SYMBOLS + 1];
} onr_lengths;

/* Once built it never changes, and is shared by every book that has it. */
typedef struct onr_code {
    uint32_t holders;
    uint32_t edition; /* that brought it */
    uint16_t size;    /* of the alphabet; also the escape's number */
    uint16_t per_length[ONR_MAX_WORD_BITS + 1];
    /* By the next few bits: the symbol of the word that they start with, and its length, or 0 if
     * the word or the symbol is too long for that. */
    uint8_t short_words[1 << ONR_SHORT_WORD_BITS];
    /* By symbol: its bits << ONR_WORD_SHIFT | their number. Behind them, as 16-bit numbers, are the
     * symbols that have words, and the escape, shortest first. */
    uint32_t words[];
} onr_code;

enum { ONR_WORD_SHIFT = 8 };

static inline uint32_t onr_word_length(uint32_t word) {
    return word & ((1U << ONR_WORD_SHIFT) - 1);
}

/* A code with one holder, or NULL when memory runs out. */
onr_code *onr_code_create(onr_heap *heap, uint32_t size, const onr_lengths *lengths);

static inline onr_code *onr_code_hold(onr_code *code) {
    code->holders++;
    return code;
}

/* Takes NULL. */
void onr_code_release(onr_heap *heap, onr_code *code);

/* The best lengths for symbols that were seen so many times. */
void onr_lengths_fit(onr_lengths *lengths, const uint16_t *counts, uint32_t size);

/* The bits that writing the counted symbols takes. */
uint32_t onr_lengths_cost(const onr_lengths *lengths, const uint16_t *counts, uint32_t size);
uint32_t onr_code_cost(const onr_code *code, const uint16_t *counts);

/* A symbol below the code's size, even when the reader fails. */
uint32_t onr_get_symbol(onr_reader *reader, const onr_code *code);

/* The code itself, which is read as its lengths. A malformed one fails the reader. */
void onr_put_code(onr_writer *writer, const onr_code *code);
void onr_get_code(onr_reader *reader, uint32_t size, onr_lengths *lengths);

#endif

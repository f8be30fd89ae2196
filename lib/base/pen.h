/* A writer's position, held in registers through a loop that is known to have room. */
#ifndef ONR_BASE_PEN_H
#define ONR_BASE_PEN_H

#include "base/bits.h"

typedef struct onr_pen {
    uint8_t *at;
    uint64_t word;
    size_t filled;
} onr_pen;

static inline onr_pen onr_pen_take(const onr_writer *writer) {
    return (onr_pen){writer->bytes + writer->bits / 8, writer->last_byte, writer->bits % 8};
}

/* Like onr_put. It stores eight bytes. */
static inline void onr_pen_put(onr_pen *pen, uint64_t value, uint32_t count) {
    uint64_t word = pen->word | value << pen->filled;
    size_t filled = pen->filled + count;
    onr_store64(pen->at, word);
    *pen = (onr_pen){pen->at + filled / 8, word >> (filled & 56), filled % 8};
}

/* Copies so many bits. It may read eight bytes from the last of theirs. */
static ONR_ALWAYS_INLINE void onr_pen_copy(onr_pen *pen, const uint8_t *bytes, uint32_t count) {
    for (; count > ONR_MAX_BITS_AT_ONCE;
         count -= ONR_MAX_BITS_AT_ONCE, bytes += ONR_MAX_BITS_AT_ONCE / 8)
        onr_pen_put(pen, onr_low_bits(onr_load64(bytes), ONR_MAX_BITS_AT_ONCE),
                    ONR_MAX_BITS_AT_ONCE);
    onr_pen_put(pen, onr_low_bits(onr_load64(bytes), count), count);
}

static inline void onr_pen_return(onr_pen pen, onr_writer *writer) {
    writer->bits = (size_t)(pen.at - writer->bytes) * 8 + pen.filled;
    writer->last_byte = pen.word;
}

#endif

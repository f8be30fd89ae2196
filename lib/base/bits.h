/* Writing and reading bits, lowest first. A failure sticks, so callers check once at the end. */
#ifndef ONR_BASE_BITS_H
#define ONR_BASE_BITS_H

#include <string.h>

#include "base/heap.h"

enum { ONR_MAX_BITS_AT_ONCE = 56 };

static inline uint64_t onr_little_endian(uint64_t value) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(value);
#else
    return value;
#endif
}

static inline uint64_t onr_load64(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return onr_little_endian(word);
}

static inline void onr_store64(uint8_t *bytes, uint64_t value) {
    uint64_t word = onr_little_endian(value);
    memcpy(bytes, &word, sizeof word);
}

/* `count` is below 64. */
static inline uint64_t onr_low_bits(uint64_t value, uint32_t count) {
    return value & (((uint64_t)1 << count) - 1);
}

/* Grows as needed. Set `heap`, and leave the rest zero. Eight bytes can be read from any byte that
 * has been written. */
typedef struct onr_writer {
    onr_heap *heap;
    uint8_t *bytes;
    size_t bits;
    uint64_t last_byte; /* what has been written of the unfinished one */
    uint32_t capacity;
    bool has_failed; /* memory ran out */
} onr_writer;

bool onr_writer_reserve(onr_writer *writer, size_t more_bytes);
void onr_writer_release(onr_writer *writer);

/* Forgets all but the first `bits` bits. Rewinding to zero also forgets a failure. */
void onr_writer_rewind(onr_writer *writer, size_t bits);

static inline size_t onr_writer_size(const onr_writer *writer) {
    return (writer->bits + 7) / 8;
}

/* `value` has no bit set above `count`, which is at most ONR_MAX_BITS_AT_ONCE. */
static inline void onr_put(onr_writer *writer, uint64_t value, uint32_t count) {
    size_t bits = writer->bits;
    if (bits / 8 + 16 > writer->capacity && !onr_writer_reserve(writer, 16)) return;
    uint64_t word = writer->last_byte | value << bits % 8;
    uint8_t *at = writer->bytes + bits / 8;
    writer->last_byte = word >> ((bits % 8 + count) & ~(size_t)7);
    writer->bits = bits + count;
    onr_store64(at, word);
}

/* The Exp-Golomb code of an order up to 32: `order` + 1 bits for a value below 2^order, and two
 * more for each doubling. `value` is below 2^55. */
void onr_put_golomb(onr_writer *writer, uint64_t value, uint32_t order);

/* A few bits and their number. */
typedef struct onr_code_word {
    uint64_t bits;
    uint32_t length;
} onr_code_word;

/* That code, for a value that keeps it within 64 bits: as many zeros as the value has doublings, a
 * one, then the value without its top bit. */
static inline onr_code_word onr_golomb_word(uint64_t value, uint32_t order) {
    uint64_t biased = value + ((uint64_t)1 << order);
    uint32_t width = onr_bit_length(biased | 1) - 1, zeros = width - order;
    return (onr_code_word){((biased ^ (uint64_t)1 << width) * 2 + 1) << zeros, zeros + 1 + width};
}

static inline onr_code_word onr_join_words(onr_code_word first, onr_code_word second) {
    return (onr_code_word){first.bits | second.bits << first.length, first.length + second.length};
}

void onr_put64(onr_writer *writer, uint64_t value);
void onr_put_bytes(onr_writer *writer, const void *bytes, size_t size);

/* Copies `count` bits of another writer, from its bit `first`. */
void onr_put_copy(onr_writer *writer, const onr_writer *source, size_t first, size_t count);

static inline uint32_t onr_golomb_bits(uint64_t value, uint32_t order) {
    return 2 * onr_bit_length((value >> order) + 1) - 1 + order;
}

/* Counts the signed numbers 0, -1, 1, -2, ... as 0, 1, 2, 3, ... */
static inline uint64_t onr_zigzag(int64_t value) {
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static inline int64_t onr_unzigzag(uint64_t code) {
    return code & 1 ? -(int64_t)(code >> 1) - 1 : (int64_t)(code >> 1);
}

/* Past the end it gives zeros, and has failed. */
typedef struct onr_reader {
    const uint8_t *bytes;
    size_t size;
    size_t bits; /* read so far */
} onr_reader;

static inline onr_reader onr_reader_of(const void *bytes, size_t size) {
    return (onr_reader){bytes, size, 0};
}

static inline bool onr_reader_failed(const onr_reader *reader) {
    return reader->bits > reader->size * 8;
}

/* For input that is malformed. */
static inline void onr_reader_fail(onr_reader *reader) {
    reader->bits = reader->size * 8 + 1;
}

static inline size_t onr_reader_bits_left(const onr_reader *reader) {
    return onr_reader_failed(reader) ? 0 : reader->size * 8 - reader->bits;
}

/* Whether all went well, and only the last byte's padding is left. */
static inline bool onr_reader_is_done(const onr_reader *reader) {
    return (reader->bits + 7) / 8 == reader->size;
}

uint64_t onr_peek_tail(const onr_reader *reader);

/* Returns at least the next ONR_MAX_BITS_AT_ONCE bits, and takes none. */
static inline uint64_t onr_peek(const onr_reader *reader) {
    size_t at = reader->bits / 8;
    if (at + 8 > reader->size) return onr_peek_tail(reader);
    return onr_load64(reader->bytes + at) >> reader->bits % 8;
}

static inline uint64_t onr_get(onr_reader *reader, uint32_t count) {
    uint64_t value = onr_low_bits(onr_peek(reader), count);
    reader->bits += count;
    return value;
}

uint64_t onr_get_golomb(onr_reader *reader, uint32_t order);
uint64_t onr_get64(onr_reader *reader);
void onr_get_bytes(onr_reader *reader, void *bytes, size_t size);

#endif

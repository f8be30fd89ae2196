/* The parts of bit I/O that are not worth inlining. */
#include "base/bits.h"

#include "base/vector.h"

enum { SLACK_BYTES = 16, BYTES_AT_ONCE = ONR_MAX_BITS_AT_ONCE / 8 };

bool onr_writer_reserve(onr_writer *writer, size_t more_bytes) {
    size_t wanted = onr_writer_size(writer) + more_bytes + SLACK_BYTES;
    if (wanted <= writer->capacity) return true;
    if (writer->has_failed) return false;
    writer->has_failed = !onr_grow(writer->heap, &writer->bytes, &writer->capacity, wanted, 1);
    return !writer->has_failed;
}

void onr_writer_release(onr_writer *writer) {
    onr_free(writer->heap, writer->bytes, writer->capacity);
    *writer = (onr_writer){.heap = writer->heap};
}

void onr_writer_rewind(onr_writer *writer, size_t bits) {
    writer->bits = bits;
    writer->last_byte = 0;
    if (bits == 0) writer->has_failed = false;
    if (bits % 8 == 0) return;
    writer->last_byte = onr_low_bits(writer->bytes[bits / 8], (uint32_t)(bits % 8));
    writer->bytes[bits / 8] = (uint8_t)writer->last_byte;
}

void onr_put_golomb(onr_writer *writer, uint64_t value, uint32_t order) {
    if (value < 1 << 24 && order <= 24) {
        onr_code_word word = onr_golomb_word(value, order);
        onr_put(writer, word.bits, word.length);
        return;
    }
    uint64_t biased = value + ((uint64_t)1 << order);
    uint32_t width = onr_bit_length(biased >> 1);
    uint32_t zeros = width - order;
    onr_put(writer, (uint64_t)1 << zeros, zeros + 1);
    onr_put(writer, onr_low_bits(biased, width), width);
}

void onr_put64(onr_writer *writer, uint64_t value) {
    onr_put(writer, value & UINT32_MAX, 32);
    onr_put(writer, value >> 32, 32);
}

void onr_put_bytes(onr_writer *writer, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    if (!onr_writer_reserve(writer, size)) return;
    for (; size >= 8; size -= BYTES_AT_ONCE, next += BYTES_AT_ONCE)
        onr_put(writer, onr_low_bits(onr_load64(next), ONR_MAX_BITS_AT_ONCE), ONR_MAX_BITS_AT_ONCE);
    for (size_t i = 0; i < size; i++) onr_put(writer, next[i], 8);
}

void onr_put_copy(onr_writer *writer, const onr_writer *source, size_t first, size_t count) {
    while (count > 0) {
        uint32_t taken = (uint32_t)ONR_MIN(count, ONR_MAX_BITS_AT_ONCE);
        uint64_t word = onr_load64(source->bytes + first / 8) >> first % 8;
        onr_put(writer, onr_low_bits(word, taken), taken);
        first += taken;
        count -= taken;
    }
}

uint64_t onr_peek_tail(const onr_reader *reader) {
    uint8_t tail[8] = {0};
    size_t at = reader->bits / 8;
    if (at < reader->size) memcpy(tail, reader->bytes + at, reader->size - at);
    return onr_load64(tail) >> reader->bits % 8;
}

uint64_t onr_get_golomb(onr_reader *reader, uint32_t order) {
    uint32_t zeros = onr_lowest_bit(onr_peek(reader) | (uint64_t)1 << ONR_MAX_BITS_AT_ONCE);
    uint32_t width = zeros + order;
    if (width >= ONR_MAX_BITS_AT_ONCE) {
        onr_reader_fail(reader);
        return 0;
    }
    reader->bits += zeros + 1;
    return (onr_get(reader, width) | (uint64_t)1 << width) - ((uint64_t)1 << order);
}

uint64_t onr_get64(onr_reader *reader) {
    uint64_t low = onr_get(reader, 32);
    return low | onr_get(reader, 32) << 32;
}

void onr_get_bytes(onr_reader *reader, void *bytes, size_t size) {
    uint8_t *next = bytes;
    for (; size >= 8; size -= BYTES_AT_ONCE, next += BYTES_AT_ONCE)
        onr_store64(next, onr_get(reader, ONR_MAX_BITS_AT_ONCE));
    for (size_t i = 0; i < size; i++) next[i] = (uint8_t)onr_get(reader, 8);
}

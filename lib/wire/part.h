/* A long message travels in parts, so that other messages can go between them. Several can be under
 * way at once, each on a channel of its own.
 *
 *   PART = channel is-last bytes */
#ifndef ONR_WIRE_PART_H
#define ONR_WIRE_PART_H

#include "wire/wire.h"

enum { ONR_CHANNEL_BITS = 4, ONR_CHANNELS = 1 << ONR_CHANNEL_BITS };

/* No part is longer, and a message that is longer is sent in parts. */
enum { ONR_MAX_PART_BYTES = 1024 };

typedef struct onr_part {
    uint32_t channel;
    bool is_last;
    size_t size;
} onr_part;

static inline void onr_put_part(onr_writer *writer, onr_part part, const uint8_t *bytes) {
    onr_put_kind(writer, ONR_PART);
    onr_put(writer, part.channel, ONR_CHANNEL_BITS);
    onr_put(writer, part.is_last, 1);
    onr_put_bytes(writer, bytes, part.size);
}

/* Leaves the reader at the part's bytes. */
static inline onr_part onr_get_part(onr_reader *reader) {
    onr_part part = {.channel = (uint32_t)onr_get(reader, ONR_CHANNEL_BITS)};
    part.is_last = onr_get(reader, 1);
    part.size = onr_reader_bits_left(reader) / 8;
    return part;
}

#endif

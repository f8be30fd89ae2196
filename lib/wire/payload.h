/* The unreliable calls and notes at the start of a payload. A batch may follow them.
 *
 *   payload = (1 size bytes)* 0 batch?        zeros at the end may be left out */
#ifndef ONR_WIRE_PAYLOAD_H
#define ONR_WIRE_PAYLOAD_H

#include "base/payload_size.h"
#include "wire/wire.h"

enum { ONR_PAYLOAD_CALL_SIZE_ORDER = 4, ONR_PAYLOAD_CALL_HEADER_BYTES = 3 };

static inline void onr_put_payload_call(onr_writer *writer, const uint8_t *bytes, size_t size) {
    onr_put(writer, 1, 1);
    onr_put_golomb(writer, size, ONR_PAYLOAD_CALL_SIZE_ORDER);
    onr_put_bytes(writer, bytes, size);
}

static inline void onr_end_payload_calls(onr_writer *writer) {
    onr_put(writer, 0, 1);
}

/* Reads the next into `call`, which has ONR_MAX_PAYLOAD_BYTES of room, and returns its size; 0
 * after the last. */
static inline size_t onr_get_payload_call(onr_reader *reader, uint8_t *call) {
    if (onr_reader_bits_left(reader) == 0 || !onr_get(reader, 1)) return 0;
    uint64_t size = onr_get_golomb(reader, ONR_PAYLOAD_CALL_SIZE_ORDER);
    if (size == 0 || size > ONR_MAX_PAYLOAD_BYTES || size * 8 > onr_reader_bits_left(reader)) {
        onr_reader_fail(reader);
        return 0;
    }
    onr_get_bytes(reader, call, (size_t)size);
    return (size_t)size;
}

#endif

/* The layout of a packet, and its protection. */
#include "link/packet.h"

#include <string.h>
#include <xxhash.h>

#include "base/bits.h"
#include "link/noise.h"

/* The top bits of a chunk's offset, and of its size. */
enum { CHUNK_HAS_SIZE = 1 << ONR_OFFSET_BITS, CHUNK_HAS_NEXT = 1 << 15 };

/* Stops strays, damage and truncation. It is no defence against a forger. */
static uint32_t checksum(const uint8_t *key, uint64_t number, const uint8_t *bytes, size_t size) {
    return (uint32_t)(XXH3_64bits(bytes, size) ^ onr_load64(key) ^ number >> 16);
}

uint32_t onr_packet_seal(const onr_agreement *session, uint64_t number, uint32_t flags,
                         const onr_acks *acks, uint8_t *datagram, uint32_t size) {
    uint64_t start = (flags | ONR_FLAG_PACKET) | session->id << 8;
    onr_store64(datagram, start | (number & 0xFFFF) << 32 | (uint64_t)acks->newest << 48);
    onr_wire_put(datagram + 8, acks->bits | (uint32_t)acks->delay << ONR_HEADER_ACKS, 4);
    if (session->is_encrypted) {
        onr_noise_seal(session->send_key, number, datagram, ONR_HEADER_BYTES,
                       datagram + ONR_HEADER_BYTES, size - ONR_HEADER_BYTES);
    } else {
        onr_wire_put(datagram + size, checksum(session->send_key, number, datagram, size),
                     ONR_CHECKSUM_BYTES);
    }
    return size + onr_tag_bytes(session);
}

const uint8_t *onr_packet_unseal(const onr_agreement *session, uint64_t number,
                                 const uint8_t *datagram, size_t size, uint8_t *plain) {
    if (size < ONR_HEADER_BYTES + onr_tag_bytes(session)) return NULL;
    const uint8_t *frames = datagram + ONR_HEADER_BYTES;
    if (session->is_encrypted) {
        bool is_sound = onr_noise_open(session->receive_key, number, datagram, ONR_HEADER_BYTES,
                                       frames, size - ONR_HEADER_BYTES, plain);
        return is_sound ? plain : NULL;
    }
    size -= ONR_CHECKSUM_BYTES;
    uint32_t expected = checksum(session->receive_key, number, datagram, size);
    return onr_wire_get(datagram + size, ONR_CHECKSUM_BYTES) == expected ? frames : NULL;
}

/* A failure sticks. */
typedef struct cursor {
    const uint8_t *at;
    size_t left;
    bool has_failed;
} cursor;

static const uint8_t *take(cursor *from, size_t size) {
    if (size > from->left) {
        from->has_failed = true;
        return NULL;
    }
    from->at += size;
    from->left -= size;
    return from->at - size;
}

static uint32_t take_number(cursor *from, size_t size) {
    const uint8_t *bytes = take(from, size);
    return bytes ? onr_wire_get(bytes, size) : 0;
}

static bool parse_chunks(onr_packet *packet, cursor *from) {
    for (bool has_next = true; has_next;) {
        uint32_t word = take_number(from, 3);
        uint32_t size = word & CHUNK_HAS_SIZE ? take_number(from, 2) : (uint32_t)from->left;
        has_next = size >= CHUNK_HAS_NEXT;
        size %= CHUNK_HAS_NEXT;
        if (size == 0 || packet->chunk_count == ONR_MAX_CHUNKS) return false;
        packet->chunks[packet->chunk_count++] =
            (onr_chunk){word & (CHUNK_HAS_SIZE - 1), size, take(from, size)};
    }
    return true;
}

bool onr_packet_parse(onr_packet *packet, const uint8_t *header, const uint8_t *frames,
                      size_t size) {
    cursor from = {frames, size, false};
    uint32_t flags = header[0];
    packet->flags = flags;
    packet->acks = (onr_acks){.newest = (uint16_t)onr_wire_get(header + 6, 2),
                              .bits = onr_wire_get(header + 8, 3),
                              .delay = header[11]};
    if (flags & ONR_FLAG_MORE_ACKS) {
        packet->acks.more_size = (uint8_t)take_number(&from, 1);
        packet->acks.more = take(&from, packet->acks.more_size);
    }
    packet->probe = flags & ONR_FLAG_PROBE ? take(&from, ONR_TOKEN_BYTES) : NULL;
    packet->echo = flags & ONR_FLAG_ECHO ? take(&from, ONR_TOKEN_BYTES) : NULL;
    packet->text = NULL;
    if (flags & ONR_FLAG_GOODBYE) {
        packet->reason = take_number(&from, 1);
        packet->text_size = take_number(&from, 1);
        packet->text = take(&from, packet->text_size);
    }
    packet->chunk_count = 0;
    if (flags & ONR_FLAG_STREAM && !parse_chunks(packet, &from)) return false;
    packet->payload = flags & ONR_FLAG_PAYLOAD ? from.at : NULL;
    packet->payload_size = (uint32_t)from.left;
    return !from.has_failed && (from.left > 0) == (packet->payload != NULL);
}

uint8_t *onr_write_goodbye(uint8_t *at, uint32_t reason, const char *text) {
    size_t size = strlen(text);
    *at++ = (uint8_t)reason;
    *at++ = (uint8_t)size;
    for (size_t i = 0; i < size; i++) *at++ = (uint8_t)text[i];
    return at;
}

uint8_t *onr_write_chunk_header(uint8_t *at, uint64_t offset, uint32_t size, bool has_size,
                                bool has_next) {
    uint64_t word = onr_low_bits(offset, ONR_OFFSET_BITS);
    if (has_size) word |= CHUNK_HAS_SIZE;
    if (has_next) size |= CHUNK_HAS_NEXT;
    at = onr_wire_put(at, word, 3);
    return has_size ? onr_wire_put(at, size, 2) : at;
}

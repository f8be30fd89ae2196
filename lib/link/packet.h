/* The layout of a packet, and its protection. docs/protocol.md specifies both.
 *
 *     flags 1 | id 3 | number 2 | ack 2 | ack bits 3 | ack delay 1 | frames ... | tag 16 or 4
 *
 * The frames follow in the order of their flags. */
#ifndef ONR_LINK_PACKET_H
#define ONR_LINK_PACKET_H

#include "base/compiler.h"
#include "onrep/transport.h"

enum {
    ONR_FLAG_MORE_ACKS = 0x01,
    ONR_FLAG_PROBE = 0x02,
    ONR_FLAG_ECHO = 0x04,
    ONR_FLAG_GOODBYE = 0x08,
    ONR_FLAG_STREAM = 0x10,
    ONR_FLAG_PAYLOAD = 0x20,
    ONR_FLAG_PING = 0x40,
    ONR_FLAG_PACKET = 0x80, /* clear in the messages of the handshake */
    ONR_FLAGS_WANTING_ACK = ONR_FLAG_STREAM | ONR_FLAG_PAYLOAD | ONR_FLAG_PING
};

enum {
    ONR_HEADER_BYTES = 12,
    ONR_CIPHER_TAG_BYTES = 16,
    ONR_CHECKSUM_BYTES = 4,
    ONR_HEADER_ACKS = 24,
    ONR_UNKNOWN_DELAY = 255,
    ONR_TOKEN_BYTES = 8,
    ONR_MAX_GOODBYE_TEXT = 255,
    ONR_MAX_CHUNKS = 16,
    ONR_CHUNK_HEADER_BYTES = 5, /* or 3, for one that runs to the end of its packet */
    ONR_OFFSET_BITS = 23,
    ONR_STREAM_WINDOW = 2 << 20 /* how far a sender may run ahead of what is acknowledged */
};

/* What the handshake agrees on. */
typedef struct onr_agreement {
    uint32_t id;
    bool is_encrypted;
    uint8_t send_key[32], receive_key[32];
} onr_agreement;

typedef struct onr_acks {
    uint16_t newest;
    uint8_t delay; /* in milliseconds */
    uint8_t more_size;
    uint32_t bits;       /* bit i stands for packet newest - 1 - i */
    const uint8_t *more; /* further bits */
} onr_acks;

/* A piece of the stream. On the wire, and so after parsing, only the offset's low bits are set. */
typedef struct onr_chunk {
    uint32_t offset, size;
    const uint8_t *bytes;
} onr_chunk;

/* A received packet. The pointers of absent frames are NULL. */
typedef struct onr_packet {
    uint64_t number;
    uint32_t flags, chunk_count;
    onr_acks acks;
    const uint8_t *probe, *echo, *text, *payload;
    uint32_t reason, text_size, payload_size;
    onr_chunk *chunks; /* set by the caller, with room for ONR_MAX_CHUNKS */
} onr_packet;

static inline uint32_t onr_wire_get(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static inline uint8_t *onr_wire_put(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
    return bytes + size;
}

/* The number that ends in the `bits` low bits of `low` and lies nearest to `near`. */
static inline uint64_t onr_widen(uint64_t near, uint32_t low, uint32_t bits) {
    uint64_t span = (uint64_t)1 << bits;
    uint64_t above = near + ((low - near) & (span - 1));
    return above - near >= span / 2 && above >= span ? above - span : above;
}

static inline uint32_t onr_tag_bytes(const onr_agreement *session) {
    return session->is_encrypted ? ONR_CIPHER_TAG_BYTES : ONR_CHECKSUM_BYTES;
}

/* `header` has ONR_HEADER_BYTES. */
static inline uint32_t onr_packet_id(const uint8_t *header) {
    return onr_wire_get(header + 1, 3);
}

static inline uint64_t onr_packet_number(const uint8_t *header, uint64_t newest_seen) {
    return onr_widen(newest_seen, onr_wire_get(header + 4, 2), 16);
}

/* Writes the header before `size` - ONR_HEADER_BYTES bytes of frames, protects them in place, and
 * returns the size of the datagram. */
uint32_t onr_packet_seal(const onr_agreement *session, uint64_t number, uint32_t flags,
                         const onr_acks *acks, uint8_t *datagram, uint32_t size);

/* Checks the tag, and returns the frames: within `datagram`, or decrypted at `plain`. NULL if the
 * datagram is not this session's packet of that number. */
const uint8_t *onr_packet_unseal(const onr_agreement *session, uint64_t number,
                                 const uint8_t *datagram, size_t size, uint8_t *plain);

/* Fills in all but `number`. False if the frames are malformed. */
bool onr_packet_parse(onr_packet *packet, const uint8_t *header, const uint8_t *frames,
                      size_t size);

/* These return the end of what they wrote. */
uint8_t *onr_write_goodbye(uint8_t *at, uint32_t reason, const char *text);
uint8_t *onr_write_chunk_header(uint8_t *at, uint64_t offset, uint32_t size, bool has_size,
                                bool has_next);

#endif
